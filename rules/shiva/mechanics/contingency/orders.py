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
    def contingency(self) -> Contingency:
        return Contingency(**self.model_dump(), on_declaration=self.on_declaration)

    def replaces(self, earlier: Order) -> bool:
        return isinstance(earlier, SetContingency)

    def check(self, draft: ShivaDraft) -> Quote:
        if self.standing:
            require_standing_armies(draft.view)
        return Quote(f"{in_words(self.contingency, draft.view.house)} This stands until you change or cancel it.")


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


def divisions_per_ep(contingency: Contingency, house: ShivaHouse) -> int:
    return house.divisions_per_ep if contingency.standing else house.hired_per_ep


def in_words(contingency: Contingency, house: ShivaHouse) -> str:
    """A contingency order with its price, for a quote or the stat sheet."""
    verb = "recruit" if contingency.standing else "hire"
    troops = count(contingency.divisions, "division")
    then = f", then from {listed(contingency.sources)}" if contingency.sources else ""
    when = "If war is declared on you or you are attacked" if contingency.on_declaration else "If attacked"
    sparing = " as needed" if contingency.as_needed else ""
    price = ep(divide_up(contingency.divisions, divisions_per_ep(contingency, house)))
    passage = "" if contingency.standing else f" Overseas they cost 1 EP more for every {house.overseas_per_ep}."
    return f"{when}, {verb} {troops}{sparing} for {price}, from unspent EP{then}.{passage}"


def _confirmation(contingency: Contingency) -> str:
    verb = "recruit" if contingency.standing else "hire"
    troops = count(contingency.divisions, "division")
    if contingency.as_needed:
        troops = f"up to {troops}"
    when = "war is declared on you or you are attacked" if contingency.on_declaration else "you are attacked"
    return f"Your ministers stand ready to {verb} {troops} if {when}."


def set_contingencies(turn: ShivaTurn) -> None:
    """Set and cancel contingency orders, in the order in which each nation gave them."""
    for given in turn.orders(Order):
        if isinstance(given.order, SetContingency | CancelContingency):
            contingency = given.order.contingency if isinstance(given.order, SetContingency) else None
            turn.state.factions[given.faction].contingency = contingency
            news = _confirmation(contingency) if contingency else "Your contingency order is ended."
            turn.tell(only(given.faction), given.order.kind, SECTION, news)
