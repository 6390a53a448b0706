"""Gifts and swaps between teams."""

from typing import Annotated, Any

from pydantic import AfterValidator

from rules.core.arithmetic import added_up
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Proposal, Quote, Route
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.responses import Accept
from rules.core.orders.slots import Options
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import listed
from rules.new_edo.blanks import Rival, amounts, show_amount
from rules.new_edo.goods import CURRENCIES, purse
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.construction import PREFABRICATED, spare_kits
from rules.new_edo.plan import Plan
from rules.new_edo.state import Colony, EdoTurn
from rules.new_edo.supply import allot
from rules.new_edo.terms import RAW_GOODS, SYNONYMS, Building, Good
from rules.new_edo.view import EdoDraft

SECTION = "Trade"

Bundle = tuple[tuple[int, Good | Building], ...]


def _merged(bundle: Bundle) -> Bundle:
    """The bundle added up and sorted, so that two teams who mean the same swap have written the same."""
    if not (totals := added_up(bundle)):
        raise ValueError("name at least one thing to hand over")
    return tuple((amount, what) for what, amount in sorted(totals.items()))


def _wares(draft: EdoDraft) -> Options:
    return {**{good: str(good) for good in Good}, **{kind: f"{kind} kit" for kind in PREFABRICATED}}


def _is_worth_suggesting(draft: EdoDraft, what: Any) -> bool:
    colony = draft.view.colony
    if isinstance(what, Building):
        return bool(spare_kits(colony, what))
    return what in (*RAW_GOODS, Good.CREDITS) or bool(colony.stock(what))


_NAMES = {
    key: tuple(f"{name} kit" if isinstance(key, Building) else name for name in names)
    for key, names in SYNONYMS.items()
}
_WARE = FilteredName("good", _wares, _NAMES, sensible=_is_worth_suggesting)
Offered = Annotated[Bundle, amounts("amount to give", _WARE), AfterValidator(_merged)]
Wanted = Annotated[Bundle, amounts("amount to get", _WARE), AfterValidator(_merged)]


def _shown(bundle: Bundle) -> str:
    return listed(show_amount(*entry) for entry in bundle)


def _goods(bundle: Bundle) -> dict[Good, int]:
    return {what: amount for amount, what in bundle if isinstance(what, Good)}


def _bulk(bundle: Bundle) -> int:
    """The room that a bundle takes. Credits take none."""
    return sum(amount for amount, what in bundle if what is not Good.CREDITS)


def _require_deliverable(colony: Colony, house: EdoHouse, bundle: Bundle, promised: int) -> None:
    working = allot(colony, house).working
    spent = colony.this_turn.spent
    room = house.shuttle_freight + sum(
        house.units[unit.kind].goods for key, unit in colony.units.items() if key in working and key not in spent
    )
    if _bulk(bundle) and promised + _bulk(bundle) > room:
        raise Refused(
            f"{colony.name} has room for {max(room - promised, 0)} goods this turn, not {_bulk(bundle)}. "
            "A crewed Bulk Carrier makes more, and credits need none."
        )
    for amount, what in bundle:
        if isinstance(what, Building) and len(spare_kits(colony, what)) < amount:
            raise Refused(f"{colony.name} does not have {show_amount(amount, what)} to spare.")


def _promised_bulk(draft: EdoDraft) -> int:
    """The goods and kits that the earlier gifts, offers and acceptances would send."""
    keys = {order.offer for order in draft.earlier(Accept)}
    accepted = (offer.proposal for offer in draft.offers if offer.key in keys)
    return draft.projected(Plan).promised_bulk + sum(_bulk(swap.wants) for swap in accepted if isinstance(swap, Swap))


def _handing_over(draft: EdoDraft, bundle: Bundle, meaning: str) -> Quote:
    if _bulk(bundle):
        _require_deliverable(draft.projected(Plan).colony, draft.view.house, bundle, _promised_bulk(draft))
    return Quote(meaning, purse(_goods(bundle)))


class Give(Order):
    """Hand credits, goods or kits to another colony. A large load of goods or kits needs Bulk Carriers."""

    kind = "give"
    form = "give {gives} to {to}"
    verbs = ("send", "gift", "pay", "transfer")
    example = "give 2 TC to Kestrel"
    route = Route.PROPOSE

    gives: Offered
    to: Rival

    def check(self, draft: EdoDraft) -> Quote:
        return _handing_over(draft, self.gives, f"Give {_shown(self.gives)} to {draft.view.others[self.to]}.")

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.promised_bulk += _bulk(self.gives)


class Swap(Proposal):
    """Offer a trade: all of it happens, or none. Each side needs room for the goods that it sends."""

    kind = "swap"
    form = "offer {gives} to {to} for {wants}"
    verbs = ("trade", "swap", "sell", "propose")
    extra_words = "exchange return"
    example = "offer 5M to Kestrel for 3 TC"
    subject = "trade"

    gives: Offered
    to: Rival
    wants: Wanted

    def check(self, draft: EdoDraft) -> Quote:
        meaning = f"Offer {draft.view.others[self.to]} {_shown(self.gives)} for {_shown(self.wants)}."
        return _handing_over(draft, self.gives, meaning)

    def add_to(self, plan: Plan, quote: Quote) -> None:
        plan.promised_bulk += _bulk(self.gives)

    def terms(self, draft: EdoDraft, proposer: FactionId) -> Quote:
        meaning = f"Give {draft.view.others[proposer]} {_shown(self.wants)} and get {_shown(self.gives)}."
        return _handing_over(draft, self.wants, meaning)

    def mirror(self, proposer: FactionId) -> Proposal:
        return Swap(gives=self.wants, to=proposer, wants=self.gives)


def _require_able(turn: EdoTurn, faction: FactionId, bundle: Bundle) -> None:
    colony = turn.state.factions[faction]
    turn.require(faction, purse(_goods(bundle)))
    _require_deliverable(colony, turn.state.house, bundle, colony.this_turn.hauled)


def _deliver(turn: EdoTurn, sender: FactionId, recipient: FactionId, bundle: Bundle) -> None:
    giver = turn.state.factions[sender]
    taker = turn.state.factions[recipient]
    giver.this_turn.hauled += _bulk(bundle)
    for amount, what in bundle:
        if isinstance(what, Good):
            turn.pay(sender, CURRENCIES[what], amount, f"Trade: to {taker.name}")
            turn.earn(recipient, CURRENCIES[what], amount, f"Trade: from {giver.name}")
            continue
        for old in spare_kits(giver, what)[:amount]:
            key, number = taker.next_number(what)
            arrival = {"number": number, "zone": taker.base, "since": turn.number}
            taker.kits[key] = giver.kits.pop(old).model_copy(update=arrival)


def settle_trades(turn: EdoTurn) -> None:
    settled: set[tuple[FactionId, Proposal]] = set()
    for given in turn.orders(Swap):
        if (given.faction, given.order) not in settled and turn.agreed(given):
            settled.add((given.order.to, given.order.mirror(given.faction)))
            _swap(turn, given)
    turn.carry_out(Give, _give)


def _swap(turn: EdoTurn, given: Given[Swap]) -> None:
    order = given.order
    name = turn.state.name_of
    for side, bundle in ((given.faction, order.gives), (order.to, order.wants)):
        try:
            _require_able(turn, side, bundle)
        except Refused:
            # The cause would tell the other side what is in this one's stores.
            turn.refuse(given, f"{name(side)} could not deliver {_shown(bundle)}.")
            return
    _deliver(turn, given.faction, order.to, order.gives)
    _deliver(turn, order.to, given.faction, order.wants)
    news = (
        f"{turn.who(given.faction)} traded {_shown(order.gives)} for {turn.who(order.to).whose} {_shown(order.wants)}."
    )
    turn.tell(only(given.faction, order.to), "swap", SECTION, news, weight=Weight.NOTABLE)


def _give(turn: EdoTurn, given: Given[Give]) -> None:
    order = given.order
    _require_able(turn, given.faction, order.gives)
    _deliver(turn, given.faction, order.to, order.gives)
    news = f"{turn.who(given.faction)} gave {turn.who(order.to)} {_shown(order.gives)}."
    turn.tell(only(given.faction, order.to), "gift", SECTION, news, weight=Weight.NOTABLE)
