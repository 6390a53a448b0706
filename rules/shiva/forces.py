"""What a force is worth in battle."""

from collections.abc import Mapping
from decimal import Decimal

from rules.shiva.house import ShivaHouse
from rules.shiva.state import Troops
from rules.shiva.terms import Stat


def boosted(strength: Decimal | int, percent: Decimal | int) -> Decimal:
    """A strength raised by a percentage, or lowered by a negative one."""
    return max(Decimal(strength) * (100 + percent) / 100, Decimal(0))


def _commanded(units: Decimal, stats: Mapping[Stat, int], skill: int, house: ShivaHouse) -> Decimal:
    """A strength with the bonus for Military Leadership, Army Confidence and the leader's skill."""
    command = stats.get(Stat.MILITARY, 0) + stats.get(Stat.MORALE, 0) + skill
    return boosted(units, house.strength_per_command * command)


def land_strength(troops: Troops, stats: Mapping[Stat, int], skill: int, house: ShivaHouse) -> Decimal:
    regulars = boosted(troops.regulars, house.strength_per_quality * stats.get(Stat.ARMY, 0))
    hired = boosted(troops.hired, house.strength_per_quality * house.hired_quality)
    return _commanded(regulars + hired, stats, skill, house)


def sea_strength(squadrons: int, stats: Mapping[Stat, int], skill: int, house: ShivaHouse) -> Decimal:
    return _commanded(boosted(squadrons, house.strength_per_quality * stats.get(Stat.NAVY, 0)), stats, skill, house)
