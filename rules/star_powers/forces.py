"""What battles and strikes share: who can shoot, with how many dice, and where the hits land."""

from collections import Counter
from collections.abc import Sequence

from rules.core.dice import Roll
from rules.core.dice.checks import at_least
from rules.core.model import FactionId
from rules.star_powers.round import Round
from rules.star_powers.state import Unit, WorldId
from rules.star_powers.terms import UnitKind

SIDES = 6


def forces_at(round_: Round, faction: FactionId, world: WorldId, *, in_space: bool) -> list[Unit]:
    """A power's ships at a world, or its troops on it."""
    power = round_.powers[faction]
    return list(power.ships_at(world).values() if in_space else power.troops.get(world, ()))


def armed(round_: Round, units: Sequence[Unit]) -> list[Unit]:
    """The units that roll dice in a fight."""
    return [unit for unit in units if round_.house.units[unit.kind].dice]


def volley(round_: Round, label: str, units: Sequence[Unit], enemy: FactionId, hits_on: int) -> Roll:
    """Roll the dice of some armed units. Only their own power is shown them."""
    house = round_.house
    dice = sum(house.units[one.kind].dice + house.grades[one.grade(house, round_.number)].extra_dice for one in units)
    roll = round_.dice.roll(label, SIDES, dice)
    return roll.judged(f"Your fire on {round_.name(enemy)}", at_least(hits_on, "hit", "missed"), each=True)


def take_hits(round_: Round, faction: FactionId, world: WorldId, hits: int, *, in_space: bool) -> Counter[UnitKind]:
    """Deal hits at random, to armed units first, and return what was destroyed. A ship's cargo goes with it."""
    standing = forces_at(round_, faction, world, in_space=in_space)
    wrecks = []
    for _ in range(hits):
        if not standing:
            break
        exposed = armed(round_, standing) or standing
        unit = round_.dice.break_tie(f"casualty/{world}/{faction}", exposed)
        unit.damage += 1
        if unit.damage >= round_.house.units[unit.kind].hits:
            wrecks.append(unit)
            standing = [one for one in standing if one is not unit]
    power = round_.powers[faction]
    power.withdraw(world, wrecks)
    power.ships = {key: ship for key, ship in power.ships.items() if not any(ship is wreck for wreck in wrecks)}
    return Counter(unit.kind for unit in wrecks)
