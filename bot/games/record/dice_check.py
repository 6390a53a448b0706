"""Anyone's check of a published turn's open dice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from sqlmodel import col, select

from bot.games.access import Visitor, query
from bot.games.campaign import Campaign
from bot.games.playing.rolls import roll_label
from bot.games.storage.stored import read_record
from bot.messages import Message
from bot.store.tables import LoggedRoll, Snapshot, Turn
from bot.text import code
from rules.core.dice import Roll, commitment, faces
from rules.core.dice.notation import throw
from rules.core.errors import Refused
from rules.core.turns.turn import Record
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed

_MOST_LISTED = 25


def rolled_again(roll: Roll, secret: str) -> tuple[int, ...]:
    return tuple(islice(faces(secret, roll.label, roll.sides), len(roll.faces)))


@dataclass(frozen=True, slots=True)
class _CheckedRoll:
    name: str
    shown: str
    again: str
    holds: bool


@query(Visitor)
def check(visitor: Visitor, turn_id: int) -> Message:
    """Make a published turn's open rolls again from its secret, and say whether they come out the same."""
    campaign = visitor.campaign
    turn = campaign.session.get(Turn, turn_id)
    if turn is None or turn.game_id != campaign.game.id or turn.result_id is None:
        raise Refused("That turn has not been published, so its secret is not out.")
    record = read_record(campaign.session.exec(select(Snapshot.record).where(Snapshot.id == turn.result_id)).one())
    secret = turn.open_secret
    checked = [*_check_rules_rolls(campaign, record, secret), *_check_logged_rolls(campaign, secret)]
    wrong = [
        f"❌ {one.name} was shown as {one.shown}, and comes out as {one.again}." for one in checked if not one.holds
    ]
    right = [f"{one.name}: {one.shown}" for one in checked if one.holds]
    if len(right) > _MOST_LISTED:
        right = [*right[:_MOST_LISTED], f"And {len(right) - _MOST_LISTED} more."]
    proof = Line(
        f"The secret's SHA-256 is {code(commitment(secret))}. Compare it with the hash posted when the turn opened.",
        note=f"Rolls that could have stayed private{_among(record)} use the sealed secret, out when the game ends.",
    )
    sections = [Section("", wrong), Section("", right), Section("", [proof])]
    return Message(Page(f"The open dice of turn {turn.number}", _finding(len(checked), len(wrong)), sections))


def _check_rules_rolls(campaign: Campaign, record: Record, secret: str) -> Iterator[_CheckedRoll]:
    for roll in record.rolls:
        if roll.public:
            # A label may hold a faction's name.
            name = f"d{roll.sides}" if campaign.rules.hides_factions else f"{code(roll.label)}, d{roll.sides}"
            again = rolled_again(roll, secret)
            yield _CheckedRoll(name, _in_words(roll.faces), _in_words(again), holds=again == roll.faces)


def _in_words(dice: Iterable[int]) -> str:
    return listed(map(str, dice), most=30)


def _check_logged_rolls(campaign: Campaign, secret: str) -> Iterator[_CheckedRoll]:
    by_hand = (
        select(LoggedRoll)
        .join(Turn, col(Turn.id) == LoggedRoll.turn_id)
        .where(LoggedRoll.game_id == campaign.game.id, Turn.open_secret == secret, ~col(LoggedRoll.sealed))
    )
    for one in campaign.session.exec(by_hand.order_by(col(LoggedRoll.number))):
        again = str(throw(one.notation, secret, roll_label(one.number)).total)
        yield _CheckedRoll(f"{one.roller}'s {code(one.notation)}", one.total, again, holds=again == one.total)


def _among(record: Record) -> str:
    shown = {roll for event in record.events if event.audience.public for roll in event.rolls if not roll.public}
    return f", including {len(shown)} in the gazette," if shown else ""


def _finding(rolls: int, wrong: int) -> str:
    if not rolls:
        return "No roll this turn used the open secret."
    outcome = f"{wrong} came out differently" if wrong else "every die came out the same"
    return f"I made {count(rolls, 'roll')} again from the published secret, and {outcome}."
