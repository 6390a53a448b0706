"""Dice that people roll by hand. Inside a game each one is logged, and can be checked like the game's own."""

import secrets
from collections.abc import Sequence

from sqlmodel import col, func, select

from bot import limits
from bot.games import places
from bot.games.access import Visitor, action, query
from bot.messages import Message
from bot.store.tables import LoggedRoll, Phase
from bot.text import code
from rules.core.dice.notation import Thrown, throw
from rules.core.dice.pools import POOL
from rules.core.dice.typed_rolls import TypedRoll, read_roll
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, shortened

UNLOGGED = "No game has logged this, and no moderator was told. For that, roll in one of the game's channels."
_ROLLS_LISTED = 50


def roll_label(number: int) -> str:
    return f"roll/{number}"


def _outcome(thrown: Thrown) -> str:
    """A throw in words: `17`, `3 hits`, or `17, a success`."""
    total = count(thrown.total, "hit") if thrown.counted else f"{thrown.total:,}"
    if thrown.success is None:
        return total
    return f"{total}, a success" if thrown.success else f"{total}, a failure"


def _page(roller: str, throws: Sequence[Thrown], reason: str, note: str) -> Page:
    [first, *more] = throws
    if more:
        title = f"🎲 {roller} rolled {len(throws)} times"
        lines = [Line(thrown.working, _outcome(thrown)) for thrown in throws]
    else:
        title = f"🎲 {roller} rolled {_outcome(first)}"
        lines = [Line(first.working)]
    if first.counted:
        total = "" if more else f" They add up to {sum(first.counted):,}."
        lines.append(Line(f"That counts the dice that pass.{total} To test a sum, bracket it: `(2d6) >= 7`."))
    return Page(title, "", [Section("", [*lines, Line(quote=reason, note=note)])])


def _reason(typed: TypedRoll, reason: str) -> str:
    return "\n".join(filter(None, (reason, typed.comment)))


def roll_freely(roller: str, dice: str, reason: str, note: str = "") -> Message:
    """Roll outside any game, with nothing logged."""
    typed = read_roll(dice)
    throws = [throw(typed.notation, secrets.token_hex(32), "roll") for _ in range(typed.repeats)]
    return Message(_page(roller, throws, _reason(typed, reason), note))


@action(Visitor)
def roll(visitor: Visitor, dice: str, reason: str, *, secret: bool) -> Message:
    """Roll from the turn's secret, and log it. Each repeat is logged as a roll of its own."""
    campaign = visitor.campaign
    person = visitor.caller.person
    game = campaign.game
    if game.phase is Phase.ENDED:
        return roll_freely(person.name, dice, reason)
    typed = read_roll(dice)
    turn = campaign.rows.turn()
    shared = {place.discord_id for key, place in campaign.rows.places().items() if key in places.PUBLIC}
    public = not secret and visitor.caller.channel_id in shared
    # Once a turn is locked its open secret is about to be published, if it has not been already.
    sealed = not (public and game.phase is Phase.OPEN)
    own = select(func.count()).where(col(LoggedRoll.turn_id) == turn.id, col(LoggedRoll.user_id) == person.id)
    if campaign.session.exec(own).one() + typed.repeats > limits.ROLLS_A_TURN:
        raise Refused(f"That would be over {limits.ROLLS_A_TURN:,} rolls this turn, which is the most.")
    last = select(func.max(LoggedRoll.number)).where(LoggedRoll.game_id == game.id)
    first = (campaign.session.exec(last).one() or 0) + 1
    throws = {
        number: throw(typed.notation, turn.sealed_secret if sealed else turn.open_secret, roll_label(number))
        for number in range(first, first + typed.repeats)
    }
    campaign.session.add_all(
        LoggedRoll(
            game_id=game.id,
            number=number,
            turn_id=turn.id,
            user_id=person.id,
            roller=person.name,
            notation=typed.notation,
            reason=_reason(typed, reason),
            working=thrown.working,
            total=str(thrown.total),
            public=public,
            sealed=sealed,
        )
        for number, thrown in throws.items()
    )
    note = f"Rolls {first} to {max(throws)} of {game.name}." if typed.repeats > 1 else f"Roll {first} of {game.name}."
    if secret:
        note += " Only you and the moderators see it."
    message = Message(_page(person.name, list(throws.values()), _reason(typed, reason), note), author=person.id)
    if secret:
        campaign.outbox.post(places.DESK, message)
    return message


@query(Visitor)
def show_log(visitor: Visitor) -> Message:
    """List the latest rolls. A moderator sees all; anyone else, their own and those made in public."""
    logged = select(LoggedRoll).where(LoggedRoll.game_id == visitor.campaign.game.id)
    if not visitor.is_moderator:
        logged = logged.where(col(LoggedRoll.public) | (col(LoggedRoll.user_id) == visitor.caller.person.id))
    rolls = visitor.campaign.session.exec(logged.order_by(col(LoggedRoll.number).desc()).limit(_ROLLS_LISTED))
    lines = [_log_line(one) for one in rolls]
    return Message(Page("The latest rolls", "" if lines else "Nobody has used `/roll` yet.", [Section("", lines)]))


def _log_line(logged: LoggedRoll) -> Line:
    counted = any(pool["test"] for pool in POOL.finditer(logged.working))
    total = count(int(logged.total), "hit") if counted else logged.total
    text = f"{logged.roller} rolled {total} on {code(logged.notation)}"
    return Line(text, f"#{logged.number}", shortened(logged.reason, 100))
