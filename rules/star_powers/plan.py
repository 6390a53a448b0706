"""A power's spending as its orders so far leave it."""

from rules.core.orders import Order, Projection, Quote
from rules.star_powers.accounts import TurnPayments
from rules.star_powers.house import TREASURY
from rules.star_powers.view import StarDraft, StarView


class PaymentOrder(Order):
    """An order that changes what is paid as the turn begins, and so may decide whether research is afforded."""

    def changed(self, payments: TurnPayments, view: StarView) -> TurnPayments:
        """The payments as this order leaves them."""
        raise NotImplementedError

    def quote(self, draft: StarDraft, meaning: str, warning: str = "") -> Quote:
        """A quote whose cost is the difference that the order makes to all of those payments."""
        power = draft.view.power
        house = draft.view.house
        before = planned_spending(draft)
        after = self.changed(before, draft.view)
        if before.research is after.research:
            bought = before.research_cost(power, house)
            buys = after.research_cost(power, house)
            if bought and not buys:
                warning = f"{warning} It leaves too little for this turn's research, which waits.".strip()
            elif buys and not bought:
                meaning += " That leaves enough for this turn's research, which is counted in the cost."
        difference = after.total(power, house) - before.total(power, house)
        return Quote(meaning, {TREASURY: difference} if difference else {}, warning, on_credit=True)


class _PlannedSpending(Projection[StarView]):
    def __init__(self, view: StarView) -> None:
        super().__init__(view)
        self.spending = TurnPayments.standing(view.power)

    def take(self, order: Order, quote: Quote) -> None:
        if isinstance(order, PaymentOrder):
            self.spending = order.changed(self.spending, self.view)


def planned_spending(draft: StarDraft) -> TurnPayments:
    return draft.projected(_PlannedSpending).spending
