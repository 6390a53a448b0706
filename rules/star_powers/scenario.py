"""Star Powers' scenario file, and the galaxy that is made from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, cycle, islice, product
from math import ceil, dist, sqrt
from random import Random
from typing import Annotated

from pydantic import Field

from rules.core.contract.scenario import MOST_SEATS, Scenario, require_distinct
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.model import Frozen
from rules.core.wording.names import NameParts
from rules.core.wording.words import SHORTEST_PREFIX, slug
from rules.star_powers.accounts import guard_ships
from rules.star_powers.house import MOST_ALIENS_PER_SEAT, REPUTATION, TREASURY, StarHouse
from rules.star_powers.mechanics.sightings import chart_worlds
from rules.star_powers.names import POWER_NAMES, REAL_STARS, STAR_NAMES
from rules.star_powers.state import Galaxy, JoiningScores, Posture, Power, Star, World, WorldId
from rules.star_powers.terms import Attitude, Colour, Tech, UnitKind, WorldKind

Point = tuple[int, int]
GivenName = Annotated[str, Field(min_length=1, max_length=40)]

_PLACING_ATTEMPTS = 20
_NAMES_DRAWN = MOST_SEATS * (1 + MOST_ALIENS_PER_SEAT)
_FIRST_LEVELS_IN_TRAVEL = 2


class PowerPlan(Frozen):
    """One seat as a scenario file gives it."""

    name: GivenName
    colour: Colour | None = None


class StarScenario(Scenario):
    powers: list[PowerPlan] = Field(default_factory=list)
    """Seats are filled from the top. Any beyond the list are made up, as are the aliens."""
    stars: tuple[GivenName, ...] = REAL_STARS
    """Names to use before any are made up. They are dealt at random, so that a name says nothing of its world."""
    power_names: NameParts = POWER_NAMES
    star_names: NameParts = STAR_NAMES


def set_up(scenario: StarScenario, seats: int, dice: Dice) -> Galaxy:
    """Make the galaxy before the start: its stars, the seats' homeworlds and the aliens."""
    house = scenario.house_rules(StarHouse)
    random = dice.random("galaxy")
    plans = scenario.powers[:seats]
    require_distinct([plan.name for plan in plans], "powers")
    require_distinct(scenario.stars, "stars")
    aliens = seats * house.aliens_per_seat
    kinds = [WorldKind.FECUND] * (seats + aliens)
    kinds += [kind for kind in WorldKind for _ in range(seats * house.worlds[kind].empty_per_seat)]
    names = list(islice(chain(scenario.stars, scenario.star_names.names(random, scenario.stars)), len(kinds)))
    random.shuffle(names)
    keys = [slug(name) for name in names]
    points = _scatter(seats, len(kinds), house, random)
    galaxy = Galaxy(
        house=house,
        factions={},
        stars={key: Star(name=name, x=x, y=y) for key, name, (x, y) in sorted(zip(keys, names, points, strict=True))},
        worlds={key: World(kind=kind) for key, kind in sorted(zip(keys, kinds, strict=True))},
    )
    powers = _powers(plans, scenario.power_names.names(random, (plan.name for plan in plans)), random)
    for home in keys[:seats]:
        _seat(galaxy, next(powers), home)
    # The worlds straight after the homeworlds are their empty neighbours, so the aliens take the last fecund ones.
    fecund = kinds.count(WorldKind.FECUND)
    for home in keys[fecund - aliens : fecund]:
        _alien(galaxy, next(powers), home, random)
    chart_worlds(galaxy, galaxy.presence(), galaxy.turn)
    return galaxy


def _scatter(seats: int, worlds: int, house: StarHouse, random: Random) -> list[Point]:
    """Distinct points: the homeworlds, then a neighbour for each, then the rest."""
    side = ceil(house.galaxy_scale * sqrt(worlds))
    grid = [(x, y) for x, y in product(range(side), range(side))]
    for _ in range(_PLACING_ATTEMPTS):
        random.shuffle(grid)
        homes: list[Point] = []
        for point in grid:
            if len(homes) < seats and all(dist(point, home) >= house.homeworld_spacing for home in homes):
                homes.append(point)
        placed = dict.fromkeys(homes)
        for home in homes:
            near = (point for point in grid if dist(point, home) <= house.neighbour_within and point not in placed)
            placed[next(near, home)] = None
        if len(placed) == 2 * seats:
            return list(placed | dict.fromkeys(grid))[:worlds]
    raise Refused(
        f"{seats} homeworlds do not fit {house.homeworld_spacing} apart in this galaxy. "
        "Lower homeworld_spacing or raise galaxy_scale."
    )


def _powers(plans: Sequence[PowerPlan], names: Iterator[str], random: Random) -> Iterator[Power]:
    colours = cycle(random.sample(list(Colour), len(Colour)))
    for plan in chain(plans, (PowerPlan(name=name) for name in _unlike_first(names))):
        yield Power(name=plan.name, colour=plan.colour or next(colours))


def _unlike_first(names: Iterator[str]) -> Iterator[str]:
    """The names, with those that begin like an earlier one put last, since they are easy to confuse."""
    openings: Counter[str] = Counter()

    def repeats(name: str) -> int:
        openings[name[:SHORTEST_PREFIX]] += 1
        return openings[name[:SHORTEST_PREFIX]]

    return iter(sorted(islice(names, _NAMES_DRAWN), key=repeats))


def _settle(galaxy: Galaxy, power: Power, home: WorldId, people: int) -> None:
    faction = slug(power.name)
    world = galaxy.worlds[home]
    galaxy.factions[faction] = power
    power.homeworld = home
    world.ruler = faction
    world.people = {faction: people}


def _seat(galaxy: Galaxy, power: Power, home: WorldId) -> None:
    house = galaxy.house
    _settle(galaxy, power, home, house.starting_people)
    galaxy.entries[slug(power.name)] = JoiningScores()
    power.funds = {TREASURY.id: Decimal(house.starting_treasury), REPUTATION.id: Decimal(house.starting_reputation)}
    power.tech = dict(house.starting_tech)
    power.public_works = house.starting_works
    for kind, amount in house.starting_units.items():
        for _ in range(amount):
            power.add_unit(kind, home, xeno_tech=power.level(Tech.XENO))


def _alien(galaxy: Galaxy, power: Power, home: WorldId, random: Random) -> None:
    house = galaxy.house
    _settle(galaxy, power, home, random.randint(1, 6) * house.alien_people_per_pip)
    power.seat = False
    power.posture = Posture(attitude=Attitude.UNCONTACTED)
    for level in range(random.randint(1, 6) - house.alien_tech_offset):
        tech = Tech.INTERPLANETARY if level < _FIRST_LEVELS_IN_TRAVEL else random.choice(list(Tech))
        power.tech[tech] = min(power.level(tech) + 1, house.highest_level)
    for _ in range(random.randint(1, 6)):
        power.add_unit(UnitKind.ARMY, home, xeno_tech=power.level(Tech.XENO))
    for _ in range(guard_ships(power, galaxy.worlds[home].population, house)):
        power.add_unit(UnitKind.WARSHIP, home)
