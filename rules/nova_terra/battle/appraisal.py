"""How a design would fare in battle, in words for its designer."""

from functools import lru_cache

from rules.core.arithmetic import float_sum
from rules.core.wording.prose import listed
from rules.nova_terra.battle.engagement import rate_of_harm
from rules.nova_terra.battle.profiles import Profile, profile_of
from rules.nova_terra.design.figures import Design, ShipType, tons
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.tactics import Range

_CLEAR_EDGE = 1.25
_NOTABLE_OVERLOAD = 0.005
"""As a share of her displacement."""


def fresh_ships_a_dollar(design: Design, house: NovaHouse) -> float:
    """How many ships of a design a dollar buys."""
    return 1000 / max(float(house.ship_prices[design.type]), 0.001) / design.normal_t


def exchange(one: dict[Profile, float], other: dict[Profile, float]) -> tuple[float, float]:
    """The rates at which each of two fleets would destroy the other, in a fair sea with no edge in speed."""
    return (
        float_sum(rate_of_harm(one, other, distance) for distance in Range),
        float_sum(rate_of_harm(other, one, distance) for distance in Range),
    )


@lru_cache(maxsize=4096)
def _single_combat(one: Profile, other: Profile) -> tuple[float, float]:
    return exchange({one: 1}, {other: 1})


def battle_notes(design: Design, house: NovaHouse) -> list[str]:
    """Sentences on a design's armour and overload, and on the stock designs that it beats or should fear."""
    profile = profile_of(design, house.battle)
    if not profile.is_armed:
        return [] if design.type is ShipType.AUXILIARY else ["It is unarmed, and counts for nothing in battle."]
    notes = []
    if design.hull_armour:
        notes.append(f"Its armour counts as {profile.armour_mm:.0f} mm.")
    if profile.overload_t > max(design.normal_t * _NOTABLE_OVERLOAD, 1):
        notes.append(f"{tons(round(profile.overload_t))} of its arms and armour is more than its hull can work.")
    beats = []
    fears = []
    for stock in house.stock_designs.values():
        rival = profile_of(stock, house.battle)
        dealt, taken = _single_combat(profile, rival)
        # Numbers count twice over: more ships fire, and there are more to sink.
        dealt *= (fresh_ships_a_dollar(design, house) / fresh_ships_a_dollar(stock, house)) ** 2
        if rival.is_armed and dealt > taken * _CLEAR_EDGE:
            beats.append(stock.name)
        elif taken > dealt * _CLEAR_EDGE:
            fears.append(stock.name)
    if beats:
        notes.append(f"For the money it outfights the {listed(beats)}.")
    if fears:
        notes.append(f"It should fear the {listed(fears)}.")
    return notes
