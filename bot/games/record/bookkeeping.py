"""The checks of an exported game that need no rules: its secrets, its dice and its ledgers."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from bot.games.playing.rolls import roll_label
from bot.games.record.archive_format import ArchivedRoll, ArchivedSnapshot, ArchivedTurn
from bot.games.record.dice_check import rolled_again
from rules.core.contract.upgrades import balances_in
from rules.core.dice import commitment
from rules.core.dice.notation import throw
from rules.core.errors import Refused
from rules.core.history.changes import Resolved, SetUp
from rules.core.model import FactionId
from rules.core.state import SETUP_TURN
from rules.core.turns.turn import Record

# A die is drawn from 256 bits, so one with more sides would never land.
_MOST_SIDES = 2**255


@dataclass(frozen=True, slots=True)
class Books:
    """What can be read from any game's state, under any release."""

    turn: int
    factions: frozenset[FactionId]
    balances: Mapping[tuple[FactionId, str], Decimal]

    @classmethod
    def of(cls, snapshot: ArchivedSnapshot) -> "Books":
        state = snapshot.state
        try:
            return cls(int(state["turn"]), frozenset(state["factions"]), balances_in(state))
        except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError):
            raise Refused("its state lacks the turn, factions and funds that every game has.") from None


def check_secrets(turn: ArchivedTurn) -> None:
    if (commitment(turn.open_secret), commitment(turn.sealed_secret)) != (turn.open_hash, turn.sealed_hash):
        raise Refused("its secrets do not match its hashes.")


def check_logged_roll(roll: ArchivedRoll, turn: ArchivedTurn) -> None:
    thrown = throw(roll.notation, turn.sealed_secret if roll.sealed else turn.open_secret, roll_label(roll.number))
    name = f"Roll {roll.number} ({roll.notation})"
    if str(thrown.total) != roll.total:
        raise Refused(f"{name} is recorded as {roll.total}, and comes out as {thrown.total}.")
    if re.findall(r"\d+", thrown.working) != re.findall(r"\d+", roll.working):
        raise Refused(f"{name} is recorded as {roll.working}, and comes out as {thrown.working}.")


def check_entry(snapshot: ArchivedSnapshot, turn: ArchivedTurn, opening: Books | None) -> Books:
    """Check one entry of the history against its parent's books, and return its own."""
    closing = Books.of(snapshot)
    _check_place(snapshot, turn, opening, closing)
    _check_rolls(snapshot.record, turn)
    if opening is not None:
        _check_ledger(snapshot.record, opening, closing)
    return closing


def _check_place(snapshot: ArchivedSnapshot, turn: ArchivedTurn, opening: Books | None, closing: Books) -> None:
    """Check that an entry belongs where it stands among the turns."""
    resolves = isinstance(snapshot.change, Resolved)
    if isinstance(snapshot.change, SetUp) != (opening is None):
        raise Refused("a game is set up once, at its start.")
    if resolves != (turn.result_id == snapshot.id):
        raise Refused("its result is not the one that was published.")
    before = opening.turn if opening else SETUP_TURN
    if before != turn.number:
        raise Refused(f"its dice were used on the state of turn {before}.")
    after = before + 1 if resolves else before
    if closing.turn != after:
        raise Refused(f"state.turn is recorded as {closing.turn}, and comes out as {after}.")


def _check_rolls(record: Record, turn: ArchivedTurn) -> None:
    for roll in record.rolls:
        if not 1 <= roll.sides <= _MOST_SIDES:
            raise Refused(f"the roll “{roll.label}” is of a die that cannot be.")
        again = rolled_again(roll, turn.open_secret if roll.public else turn.sealed_secret)
        if again != roll.faces:
            raise Refused(f"the roll “{roll.label}” is recorded as {list(roll.faces)}, and comes out as {list(again)}.")
    made = set(record.rolls)
    shown = [roll for event in record.events for roll in event.rolls]
    for roll in shown + [roll for ruling in record.rulings for roll in ruling.rolls]:
        if roll not in made:
            raise Refused(f"the roll “{roll.label}” is shown as {list(roll.faces)}, which is not how it was rolled.")


def _check_ledger(record: Record, opening: Books, closing: Books) -> None:
    """Check that the ledger leads from the opening balances to the closing.

    A faction that has just arisen may start with any.
    """
    sums = defaultdict(Decimal, opening.balances)
    try:
        for line in record.ledger:
            sums[line.faction, line.currency.id] += line.amount
        arisen = closing.factions - opening.factions
        for faction, currency in sorted(sums.keys() | closing.balances.keys()):
            recorded = closing.balances.get((faction, currency), Decimal(0))
            summed = sums[faction, currency]
            if recorded != summed and faction not in arisen:
                path = f"state.factions.{faction}.funds.{currency}"
                raise Refused(f"{path} is recorded as {recorded}, and its ledger comes to {summed}.")
    except ArithmeticError:
        raise Refused("its ledger holds an amount that cannot be added up.") from None
