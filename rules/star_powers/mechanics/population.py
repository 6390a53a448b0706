"""Growth, radiation, assimilation and planetary events."""

from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.core.wording.prose import count
from rules.star_powers.accounts import percent_up, shared_out
from rules.star_powers.round import Round
from rules.star_powers.state import World, WorldId
from rules.star_powers.terms import PlanetaryEvent, Tech


def grow_populations(round_: Round) -> None:
    for key, world in round_.worlds.items():
        if world.poisoned_turns:
            _suffer_radiation(round_, key, world)
        elif world.people:
            _grow(round_, key, world)


def _ruler_level(round_: Round, world: World, tech: Tech) -> int:
    return round_.opening[world.ruler].tech.get(tech, 0) if world.ruler else 0


def _grow(round_: Round, key: WorldId, world: World) -> None:
    kind = round_.house.worlds[world.kind]
    rate = kind.growth + round_.house.growth_per_medicine * _ruler_level(round_, world, Tech.MEDICINE)
    nationalities = round_.dice.by_lot(f"growth/{key}", world.people) if len(world.people) > 1 else world.people
    births = {one: percent_up(rate, world.people[one]) for one in nationalities}
    for nationality, born in shared_out(kind.most_people - world.population, births).items():
        world.add_people(nationality, born)


def _kill(world: World, rate: int) -> int:
    """Kill a percentage of each nationality on a world, and return how many died."""
    before = world.population
    for nationality, people in list(world.people.items()):
        world.add_people(nationality, -percent_up(rate, people))
    return before - world.population


def _residents(world: World) -> list[FactionId]:
    """The powers that have people on a world, or rule it."""
    return sorted({*world.people, world.ruler} if world.ruler else world.people)


def _suffer_radiation(round_: Round, key: WorldId, world: World) -> None:
    residents = _residents(world)
    dead = _kill(world, round_.house.fallout_deaths)
    world.poisoned_turns -= 1
    outlook = f"It lasts {count(world.poisoned_turns, 'more turn')}." if world.poisoned_turns else "It has now cleared."
    round_.tell(residents, "radiation", "Worlds", f"Radiation killed {dead:,} on {round_.place(key)}. {outlook}")


def assimilate(round_: Round) -> None:
    """Turn a share of each world's foreigners into its ruler's nationals, unless the ruler is a villain."""
    house = round_.house
    for world in round_.worlds.values():
        if world.ruler is None or round_.opening[world.ruler].villain:
            continue
        rate = min(house.assimilation + house.assimilation_per_xeno * _ruler_level(round_, world, Tech.XENO), 100)
        for nationality in sorted(world.people.keys() - {world.ruler}):
            converts = percent_up(rate, world.people[nationality])
            world.add_people(nationality, -converts)
            world.add_people(world.ruler, converts)


def roll_events(round_: Round) -> None:
    chance = round_.house.event_chance
    for key, world in round_.worlds.items():
        if chance and world.people and round_.dice.roll(f"event/{key}", 100).total <= chance:
            event = round_.dice.pick(f"event-kind/{key}", list(PlanetaryEvent))
            homeworld = world.ruler is not None and round_.powers[world.ruler].homeworld == key
            if event is PlanetaryEvent.BOOM or not homeworld:
                residents = _residents(world)
                round_.tell(residents, event.value, "Worlds", _apply_event(round_, key, event), Weight.NOTABLE)


def _apply_event(round_: Round, key: WorldId, event: PlanetaryEvent) -> str:
    """Apply a planetary event to a world, and return the news."""
    world = round_.worlds[key]
    house = round_.house
    where = round_.place(key)
    if event is PlanetaryEvent.PLAGUE:
        return f"Plague killed {_kill(world, house.plague_deaths):,} on {where}."
    if event is PlanetaryEvent.FLARE:
        world.poisoned_turns = max(world.poisoned_turns, house.flare_turns)
        return f"A stellar flare has poisoned {where} for {count(world.poisoned_turns, 'turn')}."
    world.booming = True
    times = "twice" if house.boom_multiple == 2 else f"{house.boom_multiple} times"
    return f"{where} is booming: next turn it produces {times} as much."
