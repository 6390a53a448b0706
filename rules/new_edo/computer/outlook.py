"""What the computer has or has ordered, and what things are worth to it in share points."""

from collections import Counter

from rules.core.caching import cached_property
from rules.core.orders import Order, Projection, Quote
from rules.new_edo.accounts import biomass_left
from rules.new_edo.geography import ZoneId
from rules.new_edo.goods import CURRENCIES, Goods
from rules.new_edo.mechanics.exports import export_value
from rules.new_edo.mechanics.jobs import Cancel, JobOrder
from rules.new_edo.mechanics.production import Reopen, Shut
from rules.new_edo.mechanics.siting import places_to_be
from rules.new_edo.plan import Plan
from rules.new_edo.state import ground
from rules.new_edo.supply import networks_to_be
from rules.new_edo.terms import Building, Good, JobItem, Task, UnitKind
from rules.new_edo.view import EdoDraft, EdoView

Links = list[tuple[ZoneId, ZoneId]]

WINDING_DOWN = 4
"""With no more turns left than this, it starts little and sells off its stock."""
_SAMPLE = 1000


def turns_left(view: EdoView) -> int:
    """How many turns follow this one."""
    return view.house.last_turn - view.turn


def left_to_spend(draft: EdoDraft, good: Good) -> int:
    """What the orders so far leave to spend."""
    return int(draft.left.get(CURRENCIES[good], 0))


def credit_points(view: EdoView) -> float:
    """What a credit fetches as a dividend."""
    return 1 / view.house.credits_per_point if view.house.credits_per_point else 0


class Outlook:
    """The colony as it will be once the jobs now on its list are done."""

    def __init__(self, draft: EdoDraft) -> None:
        self.view = draft.view
        self.house = draft.view.house
        self.colony = draft.projected(Plan).colony
        self.places = places_to_be(self.colony)
        self.network = networks_to_be(self.colony).around(self.colony.base)
        self.kinds: Counter[JobItem] = Counter(item for item, _ in self.places)
        self.kinds.update(unit.kind for unit in self.colony.units.values())
        self.kinds.update(job.item for job in self.colony.jobs.values() if job.task is Task.MAKE and not job.place)
        self._ways: dict[ZoneId, Links] = {}
        sample = export_value({Good.MINERALS: _SAMPLE}, [kind for kind in Building if self.kinds[kind]], self.house)
        boost = sample / max(self.house.export_values.get(Good.MINERALS, 0) * _SAMPLE, 1)
        self.points_per_value = boost * (
            1 / self.house.value_per_point + credit_points(self.view) / self.house.value_per_credit
        )
        """The share points that exporting goods of a value of 1 brings, directly and through credits."""

    def count(self, *kinds: JobItem) -> int:
        return sum(self.kinds[kind] for kind in kinds)

    def points(self, goods: Goods) -> float:
        """What exporting the goods would bring."""
        values = self.house.export_values
        return self.points_per_value * sum(values.get(good, 0) * amount for good, amount in goods.items())

    def total(self, figure: str) -> int:
        """A column of the table of structures, summed over all but those that are shut."""
        rows = self.house.structures
        shut = sum(getattr(rows[one.kind], figure) for one in self.colony.structures.values() if one.shut)
        return int(sum(getattr(row, figure) * self.kinds[kind] for kind, row in rows.items()) - shut)

    def jobs_to_fill(self) -> int:
        return self.total("staff") + sum(row.crew * self.kinds[kind] for kind, row in self.house.units.items())

    def mining(self, ore: Good) -> int:
        """What it will mine a turn, from sites that are not about to run out."""
        mined = 0
        for item, place in self.places:
            find = self.colony.finds.get(place.site or "")
            if find and find.ore is ore and isinstance(item, Building):
                row = self.house.structures[item]
                mined += row.mines if find.left is None or find.left > 2 * row.mines else row.trickle
        return mined

    @cached_property
    def best_harvest(self) -> int:
        return max(row.harvest for row in self.house.terrain.values())

    @cached_property
    def lush_zones(self) -> dict[ZoneId, int]:
        """The zones at home that are worth harvesting, and the biomass that it knows or takes them to have."""
        view = self.view
        zones = view.continent.zones(self.colony.home)
        lush = (zone for zone in zones if 2 * ground(view, zone).harvest > self.best_harvest)
        return {zone: biomass_left(view, view.harvested, zone) for zone in lush}

    def output(self) -> dict[Good, int]:
        """What it will have to spare each turn."""
        food = self.count(Building.BIOMASS_PLANT) * self.best_harvest - self.total("food")
        return {Good.BIOMASS: max(food, 0), **{ore: self.mining(ore) for ore in (Good.MERCURY, Good.MINERALS)}}

    def way_to(self, zone: ZoneId) -> Links:
        """The links that would join a zone to the network."""
        if zone not in self._ways:
            self._ways[zone] = [] if zone in self.network else self._find_way(zone)
        return self._ways[zone]

    def _find_way(self, zone: ZoneId) -> Links:
        view = self.view
        continent = view.continent
        start = min(self.network, key=lambda one: (continent.distance(one, zone), ground(view, one).difficulty, one))
        links = []
        while start != zone:
            steps = continent.neighbours(start).values()
            step = min(steps, key=lambda one: (continent.distance(one, zone), ground(view, one).difficulty))
            links.append((start, step))
            start = step
        return links

    def linking_turns(self, links: Links) -> int:
        return sum(min(ground(self.view, zone).difficulty for zone in link) for link in links)

    def backlog(self) -> float:
        """The turns of field work that each Construction Vehicle has ahead of it."""
        turns = 0
        for job in self.colony.jobs.values():
            if job.zone:
                turns += max(job.turns - job.done, 1)
            if job.place and job.task in (Task.MAKE, Task.DISMANTLE):
                turns += ground(self.view, job.place.zone).difficulty
        return turns / max(self.count(UnitKind.BUILDER), 1)


class _CachedOutlook(Projection[EdoView]):
    """The computer's last outlook, kept for as long as no order changes it, since one is slow to work out."""

    outlook: Outlook | None = None

    def take(self, order: Order, quote: Quote) -> None:
        if isinstance(order, JobOrder | Cancel | Shut | Reopen):
            self.outlook = None


def outlook_of(draft: EdoDraft) -> Outlook:
    """The outlook after the orders so far."""
    cached = draft.projected(_CachedOutlook)
    if cached.outlook is None:
        cached.outlook = Outlook(draft)
    return cached.outlook
