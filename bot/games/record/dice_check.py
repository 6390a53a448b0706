"""Anyone's check of a published turn's open dice."""

from itertools import islice

from sqlmodel import col, select

from bot.games.access import Visitor, query
from bot.games.playing.rolls import roll_label
from bot.games.storage.stored import read_record
from bot.messages import Message
from bot.render.markup import code
from bot.store.tables import LoggedRoll, Snapshot, Turn
from rules.core.dice import Roll, commitment, faces
from rules.core.dice.notation import throw
from rules.core.errors import Refused
from rules.core.turns.turn import Record
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed

_MOST_LISTED = 25


def rolled_again(roll: Roll, secret: str) -> tuple[int, ...]:
    return tuple(islice(faces(secret, roll.label, roll.sides), len(roll.faces)))


@query(Visitor)
def check(visitor: Visitor, turn_id: int) -> Message:
    campaign = visitor.campaign
    session = campaign.session
    turn = session.get(Turn, turn_id)
    if turn is None or turn.game_id != campaign.game.id or turn.result_id is None:
        raise Refused("That turn has not been published, so its secret is not out.")
    stored = session.exec(select(Snapshot.record).where(Snapshot.id == turn.result_id)).one()
    secret = turn.open_secret
    record = read_record(stored)
    checked = []
    for roll in (roll for roll in record.rolls if roll.public):
        # A label may hold a faction's name.
        name = f"d{roll.sides}" if campaign.rules.hides_factions else f"{code(roll.label)}, d{roll.sides}"
        shown, again = (listed(map(str, dice), most=30) for dice in (roll.faces, rolled_again(roll, secret)))
        checked.append((roll.faces == rolled_again(roll, secret), name, shown, again))
    by_hand = (
        select(LoggedRoll)
        .join(Turn, col(Turn.id) == LoggedRoll.turn_id)
        .where(LoggedRoll.game_id == turn.game_id, Turn.open_secret == secret, ~col(LoggedRoll.sealed))
    )
    for one in session.exec(by_hand.order_by(col(LoggedRoll.number))):
        again = str(throw(one.notation, secret, roll_label(one.number)).total)
        checked.append((again == one.total, f"{one.roller}'s {code(one.notation)}", one.total, again))
    wrong = [
        f"❌ {name} was shown as {shown}, and comes out as {again}." for ok, name, shown, again in checked if not ok
    ]
    right = [f"{name}: {shown}" for ok, name, shown, _ in checked if ok]
    unlisted = [f"And {len(right) - _MOST_LISTED} more."] * (len(right) > _MOST_LISTED)
    proof = Line(
        f"The secret's SHA-256 is {code(commitment(secret))}. Compare it with the hash posted when the turn opened.",
        note=f"Rolls that could have stayed private{_among(record)} use the sealed secret, out when the game ends.",
    )
    sections = [Section("", wrong), Section("", [*right[:_MOST_LISTED], *unlisted]), Section("", [proof])]
    return Message(Page(f"The open dice of turn {turn.number}", _finding(len(checked), len(wrong)), sections))


def _among(record: Record) -> str:
    shown = {roll for event in record.events if event.audience.public for roll in event.rolls if not roll.public}
    return f", including {len(shown)} in the gazette," * bool(shown)


def _finding(rolls: int, wrong: int) -> str:
    if not rolls:
        return "No roll this turn used the open secret."
    outcome = f"{wrong} came out differently" if wrong else "every die came out the same"
    return f"I made {count(rolls, 'roll')} again from the published secret, and {outcome}."
