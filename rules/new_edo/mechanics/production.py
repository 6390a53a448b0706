"""Power and staff, the harvest, the mines and the food bill."""

from collections import Counter
from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.slots import Several
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, listed
from rules.new_edo.accounts import biomass_left, harvest_claims, meal, mine_yield, orbitals_fed, working_mines
from rules.new_edo.assets import AssetId
from rules.new_edo.blanks import Zone, kinds, own_structure
from rules.new_edo.geography import ZoneId
from rules.new_edo.goods import CURRENCIES, show_goods
from rules.new_edo.plan import ColonyOrder, Plan, SettlingOrder
from rules.new_edo.state import Colony, EdoTurn, Setting, colonies, ground, where
from rules.new_edo.supply import Stoppage, Supply, allot, networks, networks_to_be
from rules.new_edo.terms import Building, Good, Kind, UnitKind
from rules.new_edo.view import EdoDraft

SECTION = "The colony"
_BIOMASS = CURRENCIES[Good.BIOMASS]


def _owned(draft: EdoDraft, kind: Kind) -> bool:
    colony = draft.view.colony
    return kind in {one.kind for one in colony.structures.values()} | {one.kind for one in colony.units.values()}


class Priority(ColonyOrder):
    """Say what gets power and staff first when they run short. With nothing named, the usual order returns."""

    kind = "priority"
    form = "priority [{first}]"
    verbs = ("prioritise", "prioritize")
    extra_words = "give first"
    example = "priority Habdome, SMC, Survey Team"
    one_per = ()

    first: Annotated[tuple[Kind, ...], Several("kind", kinds("kind", (*Building, *UnitKind), _owned))] = ()

    def check(self, draft: EdoDraft) -> Quote:
        if not self.first:
            return Quote("Power and staff are allotted in the usual order.")
        return Quote(f"From now on, power and staff go first to each {', then each '.join(self.first)}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.priority = list(dict.fromkeys(self.first))


class Shut(SettlingOrder):
    """Switch a structure off, to free its power and staff. An empty dome that is shut eats nothing."""

    kind = "shut"
    form = "shut {structure}"
    verbs = ("close", "switch off", "mothball")
    extra_words = "down"
    example = "shut SMC 1"

    structure: Annotated[AssetId, own_structure("structure", lambda one: not one.shut and not one.to and not one.side)]

    def settles(self) -> set[str]:
        return {f"shut/{self.structure}"}

    def check(self, draft: EdoDraft) -> Quote:
        self.require_unsettled(draft)
        colony = draft.projected(Plan).colony
        rows = draft.view.house.structures
        one = colony.structures[self.structure]
        homes = draft.projected(Plan).supply.homes
        if rows[one.kind].on_site or one.shut:
            raise Refused(f"{one.name} {'is shut already' if one.shut else 'has nothing to switch off'}.")
        others = sum(rows[home.kind].beds for key, home in homes.items() if key != self.structure)
        if self.structure in homes and others < colony.colonists:
            raise Refused(
                f"Only empty housing can be shut, and {count(colony.colonists - others, 'colonist')} need it."
            )
        return Quote(f"{one.name} is shut until you `reopen` it.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.structures[self.structure].shut = True


class Reopen(SettlingOrder):
    """Switch a structure that you shut back on."""

    kind = "reopen"
    form = "reopen {structure}"
    verbs = ("open", "restart")
    example = "reopen SMC 1"

    structure: Annotated[AssetId, own_structure("structure", lambda one: one.shut)]

    def settles(self) -> set[str]:
        return {f"shut/{self.structure}"}

    def check(self, draft: EdoDraft) -> Quote:
        self.require_unsettled(draft)
        one = draft.projected(Plan).colony.structures[self.structure]
        return Quote(f"{one.name} {'opens again' if one.shut else 'stays open'}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.structures[self.structure].shut = False


def _within_reach(draft: EdoDraft) -> list[ZoneId]:
    colony = draft.view.colony
    grid = networks(colony, draft.view.house)
    return sorted({zone for one in colony.having(Building.BIOMASS_PLANT).values() for zone in grid.around(one.zone)})


class Harvest(ColonyOrder):
    """Choose the zone that your Biomass Plants strip. With no zone named, each takes the best that it can reach."""

    kind = "harvest"
    form = "harvest [{zone}] [with {plant}]"
    extra_words = "from biomass using"
    example = "harvest C2"
    one_per = ("plant",)

    zone: Annotated[ZoneId | None, Zone("zone", _within_reach)] = None
    plant: Annotated[AssetId | None, own_structure("plant", lambda one: one.kind is Building.BIOMASS_PLANT)] = None

    def _plants(self, colony: Colony) -> list[AssetId]:
        return [key for key in colony.having(Building.BIOMASS_PLANT) if self.plant in (None, key)]

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        colony = draft.projected(Plan).colony
        plants = [colony.structures[key] for key in self._plants(colony)]
        if not plants:
            raise Refused("Only a Biomass Plant can harvest.")
        names = listed(one.name for one in plants)
        if self.zone is None:
            return Quote(f"{names} will harvest wherever the yield is best.")
        if not any(self.zone in networks_to_be(colony).around(one.zone) for one in plants):
            raise Refused(f"No link leads from {names} to {view.where(self.zone)}.")
        if not biomass_left(view, view.harvested, self.zone):
            raise Refused(f"{view.where(self.zone)} has no biomass.")
        rate = ground(view, self.zone).harvest
        return Quote(f"{names} will harvest {view.where(self.zone)}, at {rate}B a turn, until it is bare.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        for key in self._plants(colony):
            colony.structures[key].harvesting = self.zone


def stoppages(colony: Colony, supply: Supply) -> list[str]:
    """What has stopped that the team did not mean to stop, such as `SMC 1 (no power)`."""
    by_cause: dict[Stoppage, list[str]] = {}
    for key, cause in supply.stopped.items():
        if cause not in (Stoppage.SHUT, Stoppage.OBSOLETE):
            by_cause.setdefault(cause, []).append((colony.structures.get(key) or colony.units[key]).name)
    return [f"{listed(names)} ({cause})" for cause, names in by_cause.items()]


def allot_power_and_staff(turn: EdoTurn) -> None:
    for faction, colony in colonies(turn):
        supply = allot(colony, turn.state.house)
        log = colony.this_turn
        log.working = list(supply.working)
        log.beds = supply.beds
        if supply.domes_closed and not colony.domes_closed:
            colony.domes_closed = True
            log.domes_closed = True
            news = "The Residential Zone has opened, and nobody will live in a dome again."
            turn.tell(only(faction), "domes-closed", SECTION, news, weight=Weight.NOTABLE)
        if stopped := stoppages(colony, supply):
            turn.tell(only(faction), "stopped", SECTION, f"Stopped: {'; '.join(stopped)}.")


def gather_and_eat(turn: EdoTurn) -> None:
    harvests = _harvest(turn)
    for faction, colony in colonies(turn):
        gathered = _mine(turn, faction) + Counter({Good.BIOMASS: harvests[faction]})
        eaten = _eat(turn, faction)
        halt = "With the colonists under arms, all work stopped. " if colony.this_turn.work_halted else ""
        turn.tell(only(faction), "production", SECTION, f"{halt}You gathered {show_goods(gathered)}, and ate {eaten}B.")


def _harvest(turn: EdoTurn) -> Counter[FactionId]:
    world = turn.state
    claims: dict[ZoneId, dict[FactionId, int]] = {}
    for faction, colony in colonies(turn):
        for zone, wanted in harvest_claims(colony, colony.this_turn.working, world, world.harvested).items():
            claims.setdefault(zone, {})[faction] = wanted
    totals: Counter[FactionId] = Counter()
    for zone, wants in claims.items():
        left = biomass_left(world, world.harvested, zone)
        # The smallest claim first, so that what it cannot use is shared among the rest.
        queue = sorted(turn.dice.by_lot(f"harvest/{zone}", wants), key=lambda faction: wants[faction])
        for place, faction in enumerate(queue):
            taken = min(wants[faction], left // (len(queue) - place))
            left -= taken
            world.harvested[zone] = world.harvested.get(zone, 0) + taken
            totals[faction] += taken
            turn.earn(faction, _BIOMASS, taken, f"Harvest: {where(world, world.factions[faction], zone)}")
        if left:
            continue
        for faction in queue:
            news = f"{where(world, world.factions[faction], zone)} is stripped of biomass."
            turn.tell(only(faction), "stripped", SECTION, news, weight=Weight.NOTABLE)
    return totals


def _mine(turn: EdoTurn, faction: FactionId) -> Counter[Good]:
    world = turn.state
    colony = world.factions[faction]
    mined: Counter[Good] = Counter()
    for mine, name in working_mines(colony, colony.this_turn.working):
        site = world.sites[colony.finds[name].zone][name]
        amount = mine_yield(mine, site.left, world.house)
        if 0 < site.left <= amount:
            news = f"{mine.name} has exhausted its {site.ore} in {where(world, colony, mine.zone)}."
            turn.tell(only(faction), "exhausted", SECTION, news, weight=Weight.NOTABLE)
        site.left = max(site.left - amount, 0)
        colony.finds[name].left = site.left
        mined[site.ore] += amount
        turn.earn(faction, CURRENCIES[site.ore], amount, f"Mining: {mine.name}")
    return mined


def _eat(turn: EdoTurn, faction: FactionId) -> int:
    house = turn.state.house
    colony = turn.state.factions[faction]
    log = colony.this_turn
    food = meal(colony, allot(colony, house), house, colony.stock(Good.BIOMASS))
    turn.pay(faction, _BIOMASS, food.eaten, "Food")
    if domes := {key: colony.structures[key] for key in food.mothballed}:
        log.beds -= sum(house.structures[dome.kind].beds for key, dome in domes.items() if key in log.working)
        news = f"To save food, you did without {listed(dome.name for dome in domes.values())} this turn."
        turn.tell(only(faction), "dome-shut", SECTION, news)
    if food.unpaid:
        log.famine = True
        log.people_lost += food.deaths
        colony.colonists -= food.deaths
        news = f"Famine: the food fell {food.unpaid}B short, and {count(food.deaths, 'colonist')} died."
        turn.tell(only(faction), "famine", SECTION, news, weight=Weight.MAJOR)
    orbitals = orbitals_fed(colony, log.working, house, colony.stock(Good.BIOMASS))
    for key, fed in orbitals.items():
        if fed:
            turn.pay(faction, _BIOMASS, house.orbital_food, f"Food: {colony.structures[key].name}")
        else:
            log.working.remove(key)
            news = f"{colony.structures[key].name} stopped for want of {house.orbital_food}B."
            turn.tell(only(faction), "orbital-unfed", SECTION, news, weight=Weight.NOTABLE)
    return food.eaten + sum(orbitals.values()) * house.orbital_food
