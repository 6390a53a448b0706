"""Standing orders to raise troops in the turn that war comes, at the expense of other spending."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.arithmetic import divide_up
from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Name, Several, flag
from rules.core.turns.events import only
from rules.core.wording.prose import count, listed
from rules.shiva.blanks import DIVISIONS, MOST_UNITS
from rules.shiva.house import ShivaHouse, ep
from rules.shiva.mechanics.deployment import require_standing_armies
from rules.shiva.state import Contingency, ShivaTurn
from rules.shiva.terms import Stat
from rules.shiva.view import ShivaDraft

SECTION = "Forces"
SOURCES = (
    *(str(stat) for stat in Stat if stat is not Stat.MORALE),
    *("Voyages", "Explorers", "Conquistadors", "Centres", "Colonies", "Projects", "Patronage"),
)
_SOURCE = Name(
    "kind of spending",
    lambda _: {source: source for source in SOURCES},
    {"Voyages": ("VoD",), "Centres": ("centers", "TC", "RC", "trade centre", "religious centre")},
)


class SetContingency(Order):
    """Raise troops whenever you are attacked, from unspent EP and then from the spending that you list. It stands."""

    kind = "contingency"
    form = "if attacked hire {divisions} [{standing}] [{as_needed}] [and take it from {sources}]"
    verbs: ClassVar[tuple[str, ...]] = ("if attacked", "if invaded", "when attacked", "case attack", "contingency")
    extra_words = "breaks out starts comes are am recruit raise taking taken EP money funds bank of mercenary divisions"
    example = "If attacked, hire 16 divisions; take it from Education"
    one_per = ()
    on_declaration: ClassVar[bool] = False

    divisions: Annotated[int, DIVISIONS, Field(gt=0, le=MOST_UNITS)]
    standing: Annotated[bool, flag("as standing troops", "standing", "permanent")] = False
    as_needed: Annotated[bool, flag("as needed", "as required")] = False
    sources: Annotated[tuple[str, ...], Several("kinds of spending", _SOURCE)] = ()

    @property
    def plan(self) -> Contingency:
        return Contingency(**self.model_dump(), on_declaration=self.on_declaration)

    def replaces(self, earlier: Order) -> bool:
        return isinstance(earlier, SetContingency)

    def check(self, draft: ShivaDraft) -> Quote:
        if self.standing:
            require_standing_armies(draft.view)
        return Quote(f"{in_words(self.plan, draft.view.house)} This stands until you change or cancel it.")


class SetWarContingency(SetContingency):
    """Like `if attacked`, but it also raises the troops in the turn that war is declared on you."""

    kind = "war-contingency"
    form = "if war breaks out hire {divisions} [{standing}] [{as_needed}] [and take it from {sources}]"
    verbs = ("if war", "case war", "contingency war", "war contingency")
    extra_words = f"{SetContingency.extra_words} contingency declared attacked invaded when"
    example = "If war breaks out, hire 16 divisions; take it from Education"
    on_declaration = True


class CancelContingency(Order):
    """Withdraw your standing contingency order."""

    kind = "no-contingency"
    form = "cancel contingency"
    verbs = ("no contingency", "end contingency")
    extra_words = "standing"
    example = "cancel contingency"
    one_per = ()

    def check(self, draft: ShivaDraft) -> Quote:
        if not draft.view.nation.contingency and not draft.earlier(SetContingency):
            raise Refused("You have no contingency order.")
        return Quote("No troops will be raised if you are attacked.")


def divisions_per_ep(plan: Contingency, house: ShivaHouse) -> int:
    return house.divisions_per_ep if plan.standing else house.hired_per_ep


def in_words(plan: Contingency, house: ShivaHouse) -> str:
    """A contingency order with its price, for a quote or the stat sheet."""
    verb = "recruit" if plan.standing else "hire"
    troops = count(plan.divisions, "division")
    then = f", then from {listed(plan.sources)}" if plan.sources else ""
    when = "If war is declared on you or you are attacked" if plan.on_declaration else "If attacked"
    sparing = " as needed" if plan.as_needed else ""
    price = ep(divide_up(plan.divisions, divisions_per_ep(plan, house)))
    passage = "" if plan.standing else f" Overseas they cost 1 EP more for every {house.overseas_per_ep}."
    return f"{when}, {verb} {troops}{sparing} for {price}, from unspent EP{then}.{passage}"


def _now_standing(plan: Contingency) -> str:
    verb = "recruit" if plan.standing else "hire"
    troops = count(plan.divisions, "division")
    if plan.as_needed:
        troops = f"up to {troops}"
    when = "war is declared on you or you are attacked" if plan.on_declaration else "you are attacked"
    return f"Your ministers stand ready to {verb} {troops} if {when}."


def set_contingencies(turn: ShivaTurn) -> None:
    for given in turn.orders(Order):
        if isinstance(given.order, SetContingency | CancelContingency):
            plan = given.order.plan if isinstance(given.order, SetContingency) else None
            turn.state.factions[given.faction].contingency = plan
            news = _now_standing(plan) if plan else "Your contingency order is ended."
            turn.tell(only(given.faction), given.order.kind, SECTION, news)
