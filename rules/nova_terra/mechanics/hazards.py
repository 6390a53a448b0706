"""Damage to ships, and the accidents that befall bad designs and deep hulls."""

from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import number
from rules.nova_terra.assets import UnitId
from rules.nova_terra.guidelines import flaws
from rules.nova_terra.state import Nation, NovaTurn
from rules.nova_terra.terms import Readiness

SECTION = "Fleet"


def damage(nation: Nation, key: UnitId, points: int) -> bool:
    """Take points off a ship's condition, and return whether she sank."""
    if points >= nation.ships[key].condition:
        del nation.ships[key]
        return True
    nation.ships[key].condition -= points
    return False


def mishap(turn: NovaTurn, faction: FactionId, key: UnitId, points: int, what_happened: str) -> None:
    """Damage a ship outside a battle, and report it. Only a sinking is public, and then without its cause."""
    nation = turn.state.factions[faction]
    ship = nation.ships[key]
    sunk = damage(nation, key, points)
    result = "sank" if sunk else f"is down to {ship.condition}%"
    text = f"{ship.name} {what_happened}, and {result}."
    turn.tell(only(faction), "ship-damaged", SECTION, text, weight=Weight.MAJOR if sunk else Weight.NOTABLE)
    if sunk:
        turn.tell(everyone(), "ship-lost", SECTION, f"{nation.name}'s {ship.name} has sunk.", weight=Weight.NOTABLE)


def accident(turn: NovaTurn, faction: FactionId, key: UnitId, what_happened: str) -> None:
    house = turn.state.house
    roll = turn.dice.roll(f"accident/{faction}/{key}", house.accident_die)
    mishap(turn, faction, key, roll.total * house.accident_damage, what_happened)


def run_risks(turn: NovaTurn) -> None:
    """Roll for accidents to mobilized ships with flaws, and to ships that lie in too little water."""
    world = turn.state
    house = world.house
    for faction in turn.factions:
        nation = world.factions[faction]
        if not nation.seat:
            continue
        for key, ship in sorted(nation.ships.items()):
            design = nation.design_of(ship, house)
            place = nation.cities.get(ship.place) or world.sites.get(ship.place)
            risks = {}
            if ship.can_sail and ship.readiness is Readiness.MOBILIZED:
                risks = dict.fromkeys(flaws(design, house), house.incident_chance)
            if ship.launched and place and place.depth_m is not None and design.draught_m > place.depth_m:
                risks[f"the {number(place.depth_m)} m shallows of {place.name}"] = house.grounding_chance
            for cause, chance in risks.items():
                if key in nation.ships and turn.dice.roll(f"risk/{faction}/{key}/{cause}", 100).total <= chance:
                    accident(turn, faction, key, f"came to grief through {cause}")
