"""What the orders that spend EP have in common, and the bank."""

from dataclasses import replace
from typing import ClassVar

from rules.core.errors import Refused
from rules.core.instalments import Instalments
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Order, Quote
from rules.core.orders.forms import write_order
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.shiva.blanks import Payment, StatedPrice
from rules.shiva.house import EP, ep
from rules.shiva.state import Nation, OrderContext, ShivaTurn
from rules.shiva.view import ShivaDraft

SPENDING_WORDS = "spend pay paying buy put allocate contribute invest toward towards cost costing"


def costing(amount: int) -> Purse:
    """A price in EP, as a quote holds it."""
    return {EP: amount} if amount else {}


class SpendingOrder(Order):
    """An order that costs EP, which a contingency order may divert."""

    section: ClassVar[str]
    """The heading that it is reported under."""

    @property
    def purpose(self) -> str:
        """Its line in the ledger, and the name by which a contingency order diverts it."""
        return self.section

    def quote(self, draft: ShivaDraft) -> Quote:
        """What it means and costs, or `Refused`."""
        raise NotImplementedError

    def check(self, draft: ShivaDraft) -> Quote:
        return self.quote(draft)


class FixedPrice(SpendingOrder):
    """An order whose price the rules set.

    Players write their own sums (`3 EP: voyage to West Africa`), and are told when one is wrong.
    """

    ep: StatedPrice = None

    def check(self, draft: ShivaDraft) -> Quote:
        quote = self.quote(draft)
        price = quote.cost.get(EP, 0)
        if self.ep is None or self.ep == price:
            return quote
        correction = f"That costs {ep(price)}, not {ep(self.ep)}."
        if self.ep < price:
            raise Refused(correction, suggestion=write_order(self.model_copy(update={"ep": None}), draft))
        return replace(quote, warning=f"{correction} {quote.warning}".strip())


class PredictableOrder(SpendingOrder):
    """An order whose effect on its own nation needs no dice, so that a forecast can apply it as the turn will."""

    weight: ClassVar[Weight] = Weight.ROUTINE

    def apply(self, nation: Nation, context: OrderContext) -> str:
        """Change the nation, and say what happened."""
        raise NotImplementedError

    def judge_story(self, turn: ShivaTurn, faction: FactionId) -> None:
        """Put its story, if it has one, to the moderator."""


class ByInstalments(PredictableOrder):
    """An order whose price may be paid over several turns."""

    ep: Payment = None

    def pay_toward(self, draft: ShivaDraft, account: Instalments[int], what: str, outcome: str) -> Quote:
        """The quote for this order's payment. `outcome` is what the last payment brings about."""
        taken = account.taken(self.ep)
        left = int(draft.left[EP])
        after = account.after(self.ep)
        if taken > left > 0:
            part = write_order(self.model_copy(update={"ep": left}), draft)
            problem = f"That costs {ep(taken)}, and you have {ep(left)} left. You can pay part now and the rest later."
            raise Refused(problem, suggestion=part)
        warning = f"Only {ep(taken)} is needed." if self.ep and self.ep > taken else ""
        return Quote(outcome if after.complete else f"An instalment toward {what} ({after}).", costing(taken), warning)


class Bank(Order):
    """Set EP aside, so that later orders cannot spend them. What you do not spend is banked anyway, up to a limit."""

    kind = "bank"
    form = "bank [{ep}]"
    verbs = ("save", "banked")
    extra_words = "rest remainder remaining leftover left over everything else all what whatever it EP next later"
    example = "bank the rest"
    one_per = ()

    ep: StatedPrice = None

    def check(self, draft: ShivaDraft) -> Quote:
        cap = draft.view.house.bank_cap
        left = max(int(draft.left[EP]), 0)
        if not self.ep:
            return Quote(f"Bank whatever your other orders leave, up to {ep(cap)}.")
        reserved = min(self.ep, left, cap)
        warning = ""
        if reserved < self.ep:
            warning = f"Your orders so far leave only {ep(left)}." if left < cap else f"The bank holds only {ep(cap)}."
        return Quote(f"Set {ep(reserved)} aside for the bank.", costing(reserved), warning)


def unspent(draft: ShivaDraft) -> int:
    """What the orders so far leave, with what they set aside for the bank."""
    reserved = (entry.quote.cost.get(EP, 0) for entry in draft.entries if entry.quote and type(entry.order) is Bank)
    return int(draft.left[EP] + sum(reserved))


def open_turn(turn: ShivaTurn) -> None:
    """Drop the wars of nations that have left the game, and begin each nation's turn."""
    world = turn.state
    world.wars = [war for war in world.wars if all(map(world.is_in_play, war.sides))]
    for nation in world.factions.values():
        nation.begin_turn()


def require_funded(turn: ShivaTurn, given: Given[SpendingOrder]) -> None:
    """Refuse an order whose nation has fallen, or whose EP were diverted or are gone."""
    nation = turn.state.factions[given.faction]
    if not nation.active:
        raise Refused("Your nation had fallen by then.")
    if given.quote.cost and given.order.purpose in nation.so_far.diverted:
        raise Refused("Your contingency order took its EP to raise troops.")
    turn.require(given.faction, given.quote.cost)


def spend(turn: ShivaTurn, given: Given[SpendingOrder]) -> None:
    """Pay for an order, or refuse it."""
    require_funded(turn, given)
    turn.charge(given, given.order.purpose)


def pay_and_apply(turn: ShivaTurn, given: Given[PredictableOrder]) -> None:
    """Pay for an order, apply it, report it, and put its story to the moderator."""
    spend(turn, given)
    order = given.order
    news = order.apply(turn.state.factions[given.faction], turn.state)
    turn.tell(only(given.faction), order.kind, order.section, news, weight=order.weight)
    order.judge_story(turn, given.faction)
