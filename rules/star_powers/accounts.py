"""The sums that both a turn and a forecast need."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil

from rules.core.arithmetic import divide_up
from rules.star_powers.house import MOST_ORDERED, StarHouse
from rules.star_powers.state import Power, Ship, Star, World, WorldId
from rules.star_powers.terms import Mood, Tech, UnitKind, WorldKind

Levels = Mapping[Tech, int]


def percent_up(rate: int, amount: int) -> int:
    """That percentage of an amount, rounded up."""
    return divide_up(rate * amount, 100)


def population(worlds: Iterable[World]) -> int:
    return sum(world.population for world in worlds)


def capital_of(power: Power, populations: Mapping[WorldId, int]) -> WorldId | None:
    """The homeworld, or else the most populous world."""
    if power.homeworld in populations:
        return power.homeworld
    return max(sorted(populations), key=populations.__getitem__, default=None)


def output(world: World, tech: Levels, house: StarHouse) -> int:
    """The TP that a world produces in a turn."""
    rate = 100 + house.output_per_industry * tech.get(Tech.INDUSTRY, 0)
    effort = 100 * (world.population - world.subjects) + house.subject_output * world.subjects
    usual = divide_up(effort * rate, house.people_per_output * 100 * 100)
    return usual * house.boom_multiple if world.booming else usual


def total_output(worlds: Iterable[World], tech: Levels, house: StarHouse) -> int:
    return sum(output(world, tech, house) for world in worlds)


def life_support(world: World, house: StarHouse) -> int:
    """The TP that keep a world's people alive for a turn."""
    supported = house.worlds[world.kind].supported_per_point
    return divide_up(world.population, supported) if supported else 0


def upkeep(power: Power, house: StarHouse) -> int:
    return sum(house.units[unit.kind].upkeep for unit in power.units())


def terraforming_cost(worlds: Iterable[World], house: StarHouse) -> int:
    """What a turn of the projects under way costs."""
    projects = (house.terraforming.get(world.kind) for world in worlds if world.terraformed_turns is not None)
    return sum(project.price for project in projects if project)


def works_for(mood: Mood, people: int, house: StarHouse) -> int:
    """The least spending on public works that gives a mood."""
    multiples = {Mood.UNHAPPY: 0, Mood.CONTENT: 1, Mood.VERY_HAPPY: house.very_happy_multiple}
    return divide_up(people * multiples[mood], house.people_per_works_point)


def mood_of(spent: int, people: int, house: StarHouse) -> Mood:
    return next(mood for mood in reversed(Mood) if spent >= works_for(mood, people, house))


def share_of(treasury: int, rate: int) -> int:
    """A limit that is set as a percentage of the treasury. In debt it is nothing."""
    return max(treasury, 0) * rate // 100


def research_price(level: int, house: StarHouse) -> int:
    return house.research_price * level * level


@dataclass(frozen=True, slots=True)
class TurnPayments:
    """What a power pays as a turn begins: a gift, then public works, then research if enough is left."""

    works: int
    research: Tech | None
    gift: int = 0

    @classmethod
    def standing(cls, power: Power) -> "TurnPayments":
        """What a power pays if it gives no new order."""
        return cls(power.public_works, power.research)

    def research_cost(self, power: Power, house: StarHouse) -> int:
        """What research costs this turn, which is nothing if it must wait."""
        if self.research is None or power.level(self.research) >= house.highest_level:
            return 0
        price = research_price(power.level(self.research) + 1, house)
        return price if power.treasury - self.gift - self.works >= price * house.research_reserve else 0

    def total(self, power: Power, house: StarHouse) -> int:
        return self.gift + self.works + self.research_cost(power, house)


def guard_ships(power: Power, people: int, house: StarHouse) -> int:
    """How many warships aliens keep at a world. Rebels have no posture, and keep none."""
    if power.posture is None or not power.level(Tech.INTERPLANETARY):
        return 0
    return min(divide_up(people, house.people_per_guard_ship), MOST_ORDERED)


def army_control(house: StarHouse, *, villain: bool) -> int:
    """The control points that one army is worth."""
    return house.army_control + house.villain_army_bonus if villain else house.army_control


def occupation_cost(worlds: Iterable[World], house: StarHouse) -> int:
    """The reputation that holding worlds by force costs each turn."""
    return house.occupation_reputation * sum(world.subjects for world in worlds if world.occupied) // 1000


def landing_cost(kind: WorldKind, house: StarHouse, *, poisoned: bool) -> int:
    """The reputation that each civilian who is landed on a world costs."""
    cost = house.worlds[kind].landing_reputation
    return cost + house.poisoned_landing_reputation if poisoned else cost


def band_of(reputation: int, house: StarHouse) -> tuple[str, int]:
    """A player's standing, and its VP for each share of the population."""
    if reputation < 0:
        return "villainous", 0
    reached = [(band.least, name, band.vp) for name, band in house.bands.items() if reputation >= band.least]
    _, name, vp = max(reached, default=(0, "OK", 0))
    return name, vp


def speed(kind: UnitKind, tech: Levels, house: StarHouse) -> int:
    """The distance that a ship covers in a turn."""
    bonus = house.scout_speed if kind is UnitKind.SCOUT else 0
    return house.base_speed + house.speed_per_level * tech.get(Tech.INTERSTELLAR, 0) + bonus


def trip_turns(origin: Star, destination: Star, pace: int) -> int:
    return max(1, ceil(origin.distance(destination) / pace))


def free_hold(ship: Ship, tech: Levels, house: StarHouse) -> int:
    """The room that is left in a ship's hold."""
    if ship.kind is not UnitKind.TRANSPORT:
        return 0
    used = sum(house.cargo_sizes[cargo] * amount for cargo, amount in ship.cargo.items())
    return max(house.hold_per_level * tech.get(Tech.INTERPLANETARY, 0) - used, 0)


def shared_out(room: int, wants: Mapping[str, int]) -> dict[str, int]:
    """Divide the room in whole shares, in proportion to the wants.

    What is left over goes to the largest fractions, and among equals to the first.
    """
    room = max(room, 0)
    total = sum(wants.values())
    if total <= room:
        return dict(wants)
    shares = {key: room * want // total for key, want in wants.items()}
    left_over = room - sum(shares.values())
    by_fraction = sorted(wants, key=lambda key: room * wants[key] % total, reverse=True)
    for key in by_fraction[:left_over]:
        shares[key] += 1
    return shares
