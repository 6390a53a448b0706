"""Buying and selling copies of maps."""

from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Proposal, Quote
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.shiva import blanks
from rules.shiva.blanks import PRICE, OtherNation
from rules.shiva.geography import contacts, maps_held, uncharted, unexplored_overland
from rules.shiva.house import EP, ep
from rules.shiva.mechanics.spending import costing
from rules.shiva.state import Nation, PublishedStats, ShivaTurn
from rules.shiva.terms import Region
from rules.shiva.view import ShivaDraft, ShivaView

_Price = Annotated[int, PRICE, Field(ge=0)]


def _not_held(draft: ShivaDraft, region: Region) -> str:
    return "" if region in maps_held(draft.view.nation) else f"You have no map of a route to {region.the}."


def _not_needed(draft: ShivaDraft, region: Region) -> str:
    nation = draft.view.nation
    return f"You already have the chart of {region.the}." if region in (nation.home, *nation.voyages) else ""


def _adds_to(buyer: Nation | PublishedStats, seller: Nation | PublishedStats, region: Region) -> bool:
    """Whether the seller has a route to the region that the buyer lacks."""
    by_sea = region in seller.voyages and region not in buyer.voyages
    overland = region in seller.overland_routes and region not in buyer.overland_routes
    return region is not buyer.home and (by_sea or overland)


def _selling(view: ShivaView, buyer: FactionId, region: Region, price: int) -> Quote:
    if not _adds_to(view.foreign[buyer], view.nation, region):
        raise Refused(f"You have no map of {region.the} that {view.others[buyer]} lacks.")
    copy = f"a copy of your map of {region.the}"
    return Quote(f"Sell {view.others[buyer]} {copy} for {ep(price)}, paid with next turn's income.")


def _buying(draft: ShivaDraft, seller: FactionId, region: Region, price: int) -> Quote:
    view = draft.view
    published = view.foreign[seller]
    if not _adds_to(view.nation, published, region):
        raise Refused(f"{view.others[seller]} has no map of {region.the} that you lack.")
    by_sea = region in published.voyages and region in uncharted(view.nation, view.house)
    overland = region in published.overland_routes and region in unexplored_overland(view.nation, view.house)
    near = region in view.markets or by_sea or overland
    warning = "" if near else "It will be of no use until your other routes reach that far."
    return Quote(f"Buy the map of {region.the} from {view.others[seller]}.", costing(price), warning)


class MapDeal(Proposal):
    """A proposal that one nation sell another a map."""

    extra_words = "propose offer map chart VoD OTR route copy"

    to: OtherNation
    region: Region
    price: _Price

    def parties(self, proposer: FactionId) -> tuple[FactionId, FactionId]:
        """The seller and the buyer."""
        raise NotImplementedError


class SellMap(MapDeal):
    """Offer a nation a copy of one of your routes, at any price. You keep the route."""

    kind = "sell-map"
    form = "sell map of {region} to {to} for {price}"
    verbs = ("sell", "map sale")
    example = "sell map of West Africa to Castile for 2 EP"
    subject = "map sale"

    region: Annotated[Region, blanks.region(_not_held)]

    def parties(self, proposer: FactionId) -> tuple[FactionId, FactionId]:
        return proposer, self.to

    def check(self, draft: ShivaDraft) -> Quote:
        return _selling(draft.view, self.to, self.region, self.price)

    def terms(self, draft: ShivaDraft, proposer: FactionId) -> Quote:
        return _buying(draft, proposer, self.region, self.price)


class BuyMap(MapDeal):
    """Ask a nation for a copy of one of its routes, at any price. You pay only if they agree."""

    kind = "buy-map"
    form = "buy map of {region} from {to} for {price}"
    verbs = ("buy", "purchase")
    example = "buy map of West Africa from Castile for 2 EP"
    subject = "map purchase"

    region: Annotated[Region, blanks.region(_not_needed)]

    def parties(self, proposer: FactionId) -> tuple[FactionId, FactionId]:
        return self.to, proposer

    def check(self, draft: ShivaDraft) -> Quote:
        return _buying(draft, self.to, self.region, self.price)

    def terms(self, draft: ShivaDraft, proposer: FactionId) -> Quote:
        return _selling(draft.view, proposer, self.region, self.price)


def trade_maps(turn: ShivaTurn) -> None:
    turn.carry_out(MapDeal, _trade)


def _trade(turn: ShivaTurn, given: Given[MapDeal]) -> None:
    world = turn.state
    region = given.order.region
    price = given.order.price
    seller_id, buyer_id = given.order.parties(given.faction)
    seller = world.factions[seller_id]
    buyer = world.factions[buyer_id]
    if not turn.agreed(given):
        return
    if not (seller.active and buyer.active):
        raise Refused("One of the two nations had fallen by then.")
    pairs = ((seller.voyages, buyer.voyages), (seller.overland_routes, buyer.overland_routes))
    lacking = [bought for held, bought in pairs if region in held and region not in bought]
    if not lacking:
        raise Refused(f"{buyer.name} had that map already, so nothing was paid.")
    if not buyer.can_pay(EP, price):
        raise Refused(f"{buyer.name} could no longer pay.")
    turn.pay(buyer_id, EP, price, "Maps bought")
    seller.so_far.map_sales += price
    for routes in lacking:
        routes.append(region)
    news = f"{turn.who(seller_id)} sold {turn.who(buyer_id)} a map of {region.the} for {ep(price)}."
    turn.tell(only(seller_id, buyer_id), "map-sold", "Diplomacy", news, weight=Weight.NOTABLE)
    if region not in contacts(buyer, world.house):
        news = f"Your map of {region.the} lies unused until your other routes reach that far."
        turn.tell(only(buyer_id), "map-dormant", "Diplomacy", news)
