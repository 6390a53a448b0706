"""Unhappy worlds rise, and rebels become new powers."""

from collections import Counter

from rules.core.dice import Roll
from rules.core.dice.checks import at_most
from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.core.wording.names import unused_name
from rules.core.wording.prose import listed
from rules.core.wording.words import slug
from rules.star_powers.accounts import percent_up
from rules.star_powers.forces import SIDES
from rules.star_powers.mechanics.sightings import introduce
from rules.star_powers.round import PowerAtStart, Round
from rules.star_powers.state import Power, Unit, WorldId
from rules.star_powers.terms import Cargo, Colour, Mood, UnitKind
from rules.star_powers.wording import amounts_in_words


def raise_revolts(round_: Round) -> None:
    """Roll for a revolt on each world of each unhappy power."""
    house = round_.house
    for faction, realm in sorted(round_.galaxy.realms().items()):
        if not realm or round_.mood(faction) is not Mood.UNHAPPY:
            continue
        for key, world in realm.items():
            if not world.people or (key == round_.powers[faction].homeworld and not house.homeworlds_revolt):
                continue
            chance = house.revolt_chance
            if round_.opening[faction].villain:
                chance += house.revolt_under_villain
            if world.people.keys() - {faction}:
                chance += house.revolt_with_foreigners
            roll = round_.dice.roll(f"revolt/{key}", house.revolt_die)
            roll = roll.judged(f"The people of {round_.place(key)}", at_most(chance, "revolt", "calm"))
            if roll.passed:
                _revolt(round_, faction, key, roll)


def _revolt(round_: Round, ruler: FactionId, key: WorldId, roll: Roll) -> None:
    """Hand some of a world's people and forces to another nationality there, or to new rebels."""
    power = round_.powers[ruler]
    world = round_.worlds[key]
    where = round_.place(key)
    people = percent_up(round_.house.revolt_share, world.people.get(ruler, 0))
    armies = [army for army in power.landed(key, UnitKind.ARMY) if _defects(round_, key, army)]
    ships = {name: ship for name, ship in power.ships_at(key).items() if _defects(round_, key, ship)}
    if not (people or armies or ships):
        round_.tell(
            ruler, "revolt", "Worlds", f"{where} rose, but your forces stayed loyal.", Weight.NOTABLE, rolls=[roll]
        )
        return
    sides = [*sorted(world.people.keys() - {ruler}), None]
    side = round_.dice.pick(f"revolt-side/{key}", sides)
    if side is None:
        side = found_rebels(round_, ruler, key)
    world.add_people(ruler, -people)
    world.add_people(side, people)
    power.withdraw(key, armies)
    round_.powers[side].station(key, armies)
    for name, ship in ships.items():
        del power.ships[name]
        ship.route = []
        ship.unloading = []
        round_.powers[side].add_ship(ship)
    witnesses = sorted({*round_.met_at[key], side})
    round_.met_at[key] = witnesses
    units = amounts_in_words(Counter(unit.kind for unit in (*armies, *ships.values())))
    defectors = listed(filter(None, (amounts_in_words({Cargo.CIVILIAN: people}), units)))
    news = f"{where} revolted against {round_.turn.who(ruler)}: {defectors} went over to {round_.turn.who(side)}."
    round_.tell(witnesses, "revolt", "Worlds", news, Weight.MAJOR, rolls=[roll])
    introduce(round_, key, witnesses)


def _defects(round_: Round, key: WorldId, unit: Unit) -> bool:
    grade = round_.house.grades[unit.grade(round_.house, round_.number)]
    chance = grade.ship_defects if unit.kind.is_ship else grade.army_defects
    return chance > 0 and round_.dice.roll(f"defect/{key}/{unit.kind}", SIDES).total <= chance


def found_rebels(round_: Round, ruler: FactionId, key: WorldId) -> FactionId:
    """Create an autonomous power that is named for a world and has its ruler's technology."""
    name = unused_name(f"Free {round_.place(key)}", lambda taken: taken in round_.powers)
    colours = [colour for colour in Colour if colour is not round_.powers[ruler].colour]
    colour = round_.dice.random(f"rebel-colour/{key}").choice(colours)
    rebels = Power(name=name, seat=False, colour=colour, tech=round_.powers[ruler].tech)
    round_.powers[slug(name)] = rebels
    round_.opening[slug(name)] = PowerAtStart.of(rebels, {})
    return slug(name)
