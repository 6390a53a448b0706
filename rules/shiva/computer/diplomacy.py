"""The computer's proposals, and its answers to those of others."""

from collections.abc import Iterator
from random import Random

from rules.core.model import FactionId
from rules.core.orders import Offer, Order
from rules.core.orders.responses import Accept
from rules.shiva.computer.outlook import ep_left, has_time, lead_of, open_lands
from rules.shiva.geography import uncharted
from rules.shiva.mechanics.colony_grants import ProposeColony
from rules.shiva.mechanics.explorers import ProposeCharter, ProposePost
from rules.shiva.mechanics.map_sales import BuyMap, SellMap
from rules.shiva.mechanics.wars import ProposePeace
from rules.shiva.terms import Region
from rules.shiva.view import ShivaDraft, ShivaView

_WEARY_AFTER = 3
"""Turns of war, after which it would rather have peace."""


def asking_price(view: ShivaView, region: Region) -> int:
    """What it wants for a map: the voyage that it saves, and more for each land that it opens or puts in danger."""
    at_stake = [land for land in view.lands.values() if land.region is region and land.owner in (None, view.faction)]
    return view.house.voyage_price + (0 if region is Region.EUR else len(at_stake))


def _bid(view: ShivaView) -> int:
    """The most that it gives for a chart, which unlike a voyage cannot fail."""
    return view.house.voyage_price + 1


def proposals(view: ShivaView, random: Random) -> Iterator[Order]:
    """Seek peace where it is wanted, and deal in maps or land with one nation chosen at random."""
    yield from (ProposePeace(to=enemy) for enemy in view.wars if _wants_peace(view, enemy))
    friends = sorted(key for key in view.foreign if key not in view.wars)
    if not friends or not has_time(view, 4):
        return
    friend = random.choice(friends)
    published = view.foreign[friend]
    wanted = [region for region in uncharted(view.nation, view.house) if region in published.voyages]
    if wanted and view.nation.treasury >= 3 * _bid(view):
        yield BuyMap(to=friend, region=random.choice(wanted), price=_bid(view))
    for region in view.nation.voyages:
        is_next = not {published.home, *published.voyages}.isdisjoint(view.house.regions[region].by_sea)
        if is_next and asking_price(view, region) <= _bid(view) and random.random() < 0.3:
            yield SellMap(to=friend, region=region, price=_bid(view))
    if not open_lands(view) and lead_of(view, friend) > 0 and random.random() < 0.5:
        yield from _seek_foothold(view, friend)


def _seek_foothold(view: ShivaView, host: FactionId) -> Iterator[Order]:
    """With no land left to settle, ask for a post in one of a nation's cities, and then for more there."""
    city = view.foreign[host].capital
    if city in view.nation.posts:
        yield ProposeColony(to=host, place=city)
        yield ProposeCharter(to=host)
    else:
        yield ProposePost(to=host, place=city)


def _wants_peace(view: ShivaView, enemy: FactionId) -> bool:
    return view.turn - view.wars[enemy].since >= _WEARY_AFTER or lead_of(view, enemy) < 0


def accepts(draft: ShivaDraft, offer: Offer) -> bool:
    """Whether the computer accepts a proposal."""
    view = draft.view
    proposal = offer.proposal
    if offer.proposer not in view.foreign:
        return False
    if offer.proposer in view.wars:
        return isinstance(proposal, ProposePeace) and _wants_peace(view, offer.proposer)
    if isinstance(proposal, BuyMap):
        return proposal.price >= asking_price(view, proposal.region)
    if isinstance(proposal, SellMap):
        return _would_buy(draft, offer.proposer, proposal)
    if isinstance(proposal, ProposeColony):
        return proposal.place == view.nation.capital and _deserves_land(view, offer.proposer)
    return lead_of(view, offer.proposer) < 0


def _deserves_land(view: ShivaView, suitor: FactionId) -> bool:
    """Whether a nation is behind in the ranking, and has not half as many colonies as far as this one knows."""
    colonies = sum(1 for land in view.lands.values() if land.owner == suitor)
    return lead_of(view, suitor) < 0 and 2 * colonies < len(view.nation.colonies)


def charts_on_order(draft: ShivaDraft) -> set[Region]:
    """The regions whose maps its orders so far may buy."""
    accepted = (order.answers(draft).proposal for order in draft.earlier(Accept))
    bought = [proposal for proposal in accepted if isinstance(proposal, SellMap)]
    return {deal.region for deal in (*bought, *draft.earlier(BuyMap))}


def _would_buy(draft: ShivaDraft, seller: FactionId, sale: SellMap) -> bool:
    view = draft.view
    is_chart = sale.region in view.foreign[seller].voyages and sale.region in uncharted(view.nation, view.house)
    is_cheap = sale.price <= _bid(view) and 3 * sale.price <= ep_left(draft)
    return is_chart and is_cheap and has_time(view, 4) and not charts_on_order(draft)
