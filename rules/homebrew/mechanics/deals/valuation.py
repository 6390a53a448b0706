"""Whether a computer player takes a deal."""

from contextlib import suppress
from fractions import Fraction

from rules.core.model import FactionId
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.mechanics.deals.listing import TRADABLES, exists
from rules.homebrew.mechanics.deals.treaties import Treaties
from rules.homebrew.mechanics.treaties.mechanic import welcomes_treaty
from rules.homebrew.state.deals import DealTerms, Lot
from rules.homebrew.toolkit.computer_player import ComputerPlayer


def is_worth_taking(computer: ComputerPlayer, other: FactionId, terms: DealTerms) -> bool:
    """Whether the computer gains, and at no stage is out of pocket, since the other side may stop paying."""
    if terms.clauses or not all(exists(computer.draft.view.own, lot) for lot in terms.lots):
        return False
    values = []
    for giving, lots in ((True, terms.gives), (False, terms.gets)):
        for lot in lots:
            if (value := _value(computer, other, lot, giving=giving)) is None:
                return False
            values.append((lot, value))
    if sum(value for lot, value in values if lot.times is None) < 0:
        return False
    balance = Fraction(0)
    for stage in range(max((lot.wait + (lot.times or 1) for lot in terms.lots), default=0)):
        balance += sum(value for lot, value in values if lot.is_due(stage))
        if balance < 0:
            return False
    return balance > 0


def _value(computer: ComputerPlayer, other: FactionId, lot: Lot, *, giving: bool) -> Fraction | None:
    """What one delivery adds to its wealth. None for what it will not agree to at any price."""
    scope = computer.scope(other)
    worth = None
    with suppress(FormulaError):
        worth = TRADABLES[lot.ware].worth(scope, lot.key, giving=giving)
    if lot.ware == Treaties.kind:
        # A treaty binds it just the same, whichever side offers it.
        if worth is None and welcomes_treaty(computer, scope.book.treaties[lot.key], other):
            return Fraction(0)
        return worth
    if worth is None:
        return None if giving else Fraction(0)
    return (-worth if giving else worth) * Fraction(lot.amount)
