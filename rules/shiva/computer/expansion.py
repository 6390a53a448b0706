"""The computer's voyages, trading posts and colonies."""

from collections.abc import Iterator
from random import Random

from rules.core.dice.contests import winning_chance
from rules.core.orders import Order
from rules.shiva.computer.diplomacy import charts_on_order
from rules.shiva.computer.outlook import WELL_OFF, appointment, ep_left, has_time, open_lands
from rules.shiva.geography import uncharted, unexplored_overland
from rules.shiva.mechanics.attacks import SendConquistadors
from rules.shiva.mechanics.colonies import FoundColony, cannot_colonise
from rules.shiva.mechanics.deployment import BuildShips
from rules.shiva.mechanics.explorers import ExploreOverland, SendExplorer
from rules.shiva.mechanics.governors import Govern, governor_tasks
from rules.shiva.mechanics.stats import Improve
from rules.shiva.mechanics.voyages import Circumnavigate, Voyage, VoyageOrder
from rules.shiva.plan import Plan
from rules.shiva.terms import Heading, Office, Region, Stat
from rules.shiva.view import ShivaDraft, ShivaView

_CONQUISTADORS_ODDS = 60
_POSTS_IN_HAND = 2
_LEAST_LEADERSHIP = -1
"""It founds colonies no faster than it can keep Colonial Leadership at this, or they would send nothing home."""


def work_colonies(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Run a first colony by hand, and leave them all to governors once there are more."""
    view = draft.view
    nation = view.nation
    if has_time(view, 2):
        yield Improve(stat=Stat.COLONIAL)
    for land, colony in nation.colonies.items():
        if colony.governed:
            continue
        if len(nation.colonies) > 1:
            yield Govern(colony=land)
        else:
            work = governor_tasks(colony, nation.stats[Stat.COLONIAL], view.house, view.turn)
            yield from (task(colony=land) for task in work)


def settle(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Found colonies where it can, and open posts or send conquistadors to prepare the next ones."""
    view = draft.view
    house = view.house
    if not has_time(view, 2):
        return
    lands = open_lands(view)
    random.shuffle(lands)
    lands.sort(key=lambda land: not house.regions[land.region].grey)
    conquests = [view.place(key) for key, city in view.nation.cities.items() if city.region is not view.nation.home]
    ready = [place for place in (*lands, *conquests) if not cannot_colonise(view, place)]
    founded = ready[: _room_for_colonies(draft)]
    yield from (FoundColony(land=place.id) for place in founded)
    posts_wanted = max(_POSTS_IN_HAND - len(ready) + len(founded), 0)
    for land in [land for land in lands if cannot_colonise(view, land)][:posts_wanted]:
        odds = winning_chance(house.conquistador_strength, house.natives(land.region))
        if odds >= _CONQUISTADORS_ODDS and ep_left(draft) >= house.conquistador_price:
            yield SendConquistadors(land=land.id)
        if draft.projected(Plan).conquistadors_to != land.id:
            yield SendExplorer(lands=(land.id,))


def _room_for_colonies(draft: ShivaDraft) -> int:
    """How many colonies it can found this turn without letting Colonial Leadership fall too far."""
    leadership = draft.view.nation.stats[Stat.COLONIAL]
    if any(order.target is Stat.COLONIAL for order in draft.earlier(Improve)):
        leadership += 1
    # Leadership cannot be raised without a colony, so the first is founded whatever it is.
    return max(leadership - _LEAST_LEADERSHIP, 0 if draft.view.nation.colonies else 1)


def _room_expected(view: ShivaView, region: Region) -> int:
    """How likely a coast is to have room for colonies, from who else has been there."""
    if region is Region.EUR:
        return -len(view.foreign)
    rivals = sum(region is published.home or region in published.voyages for published in view.foreign.values())
    return (1 if view.house.regions[region].grey else 0) - 2 * rivals


def explore(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Make a voyage and seek an overland route, if land is short or there is money to spare."""
    view = draft.view
    nation = view.nation
    house = view.house
    has_land_enough = len(open_lands(view)) > 1
    if not has_time(view, 3) or (has_land_enough and ep_left(draft) < WELL_OFF):
        return
    buying = charts_on_order(draft)
    if seas := [region for region in uncharted(nation, house) if region not in buying]:
        random.shuffle(seas)
        if not nation.squadrons and ep_left(draft) > house.voyage_price:
            yield BuildShips(ep=1)
        if len(seas) > 1 and ep_left(draft) > 3 * house.circumnavigation_price and random.random() < 0.3:
            yield Circumnavigate(heading=random.choice(list(Heading)))
        yield Voyage(region=max(seas, key=lambda region: (_room_expected(view, region), region in nation.half_charted)))
        if draft.earlier(VoyageOrder):
            yield from appointment(view, Office.CAPTAIN, random)
    if roads := [region for region in unexplored_overland(nation, house) if region not in buying]:
        yield ExploreOverland(region=max(roads, key=lambda region: house.regions[region].value))
