"""What the book asks of a design: its type, price and build time, and what makes it illegal or accident-prone."""

import math
from collections.abc import Collection, Iterator
from decimal import Decimal

from rules.core.arithmetic import rounded
from rules.core.wording.prose import listed, number, percent
from rules.nova_terra.battle.profiles import gun_weight_t, propulsion
from rules.nova_terra.design.figures import Design, ShipType, Sketch, Tech, tons
from rules.nova_terra.house import NovaHouse

_ALWAYS_NEEDED = ("normal_t", "speed_kn", "length_m", "beam_m", "draught_m")
_SIMULATED = ("shafts", "armament_t", "armour_t", "misc_t", "block_coefficient", "stability", "seakeeping")
_BEYOND_SPRINGSHARP = (ShipType.MTB, ShipType.SUBMARINE)


def arms_share(sketch: Sketch) -> Decimal:
    """Armament and armour, in percent of normal displacement."""
    arms = (sketch.armament_t or 0) + (sketch.armour_t or 0) + (sketch.ordnance_t or 0)
    return 100 * Decimal(arms) / sketch.normal_t if sketch.normal_t else Decimal(0)


def type_of(sketch: Sketch, house: NovaHouse) -> ShipType | None:
    """A design's type: as declared, or else as the weights decide. None while they are not known."""
    if sketch.type or sketch.normal_t is None:
        return sketch.type
    if arms_share(sketch) >= house.warship_arms_share:
        return ShipType.WARSHIP
    return None if None in (sketch.armament_t, sketch.armour_t) else ShipType.AUXILIARY


def price_of(kind: ShipType, normal_t: int, house: NovaHouse) -> Decimal:
    return rounded(house.ship_prices[kind] * normal_t / 1000, 2)


def build_months(kind: ShipType | None, normal_t: int, house: NovaHouse) -> int:
    if kind is ShipType.MTB:
        return house.mtb_build_months
    band = max((least for least in house.build_months if least <= normal_t), default=min(house.build_months))
    beyond = (normal_t - band) // house.further_band_t if band == max(house.build_months) else 0
    return house.build_months[band] + max(beyond, 0) * house.further_band_months


def missing_figures(sketch: Sketch) -> list[str]:
    """The fields that a sketch still needs before it can be built."""
    needed = list(_ALWAYS_NEEDED)
    if sketch.type not in _BEYOND_SPRINGSHARP:
        needed += _SIMULATED
        needed.append("cross_sectional_strength" if sketch.type is ShipType.DESTROYER else "composite_strength")
    if sketch.armament_t and not sketch.torpedoes_mm:
        needed.append("guns_mm")
    return [field for field in needed if getattr(sketch, field) is None]


def finished(sketch: Sketch, house: NovaHouse) -> Design | None:
    """The sketch as a design, or None while it lacks figures."""
    if missing_figures(sketch):
        return None
    return Design(**{**sketch.model_dump(), "type": type_of(sketch, house)})


def allowances_t(sketch: Sketch, house: NovaHouse) -> int:
    """The miscellaneous weight that is spoken for."""
    fitted = (sketch.boats_t or 0) * house.boat_allowance + (sketch.radars or 0) * house.radar_allowance_t
    return math.ceil(sketch.ordnance_t or 0) + fitted


def spare_t(design: Design, house: NovaHouse) -> int:
    """The miscellaneous weight that is left for troops."""
    return max((design.misc_t or 0) - allowances_t(design, house), 0)


def calibre(mm: Decimal | int, weapon: str) -> str:
    """A weapon as arsenals list it, such as `203 mm guns`."""
    return f"{rounded(Decimal(mm))} mm {weapon}"


def calibres_needed(sketch: Sketch, house: NovaHouse) -> set[str]:
    """The weapons of a design that an Arsenal must supply."""
    guns = {calibre(mm, "guns") for mm in sketch.guns_mm or () if mm > house.free_gun_mm}
    return guns | {calibre(mm, "torpedoes") for mm in sketch.torpedoes_mm or ()}


def breaches(sketch: Sketch, house: NovaHouse, known: Collection[Tech], engine_year: int) -> list[str]:
    """Why a design may not be built, as far as its figures show."""
    found = [*_wrong_type(sketch, house, known), *_bad_hull(sketch, house), *_too_advanced(sketch, house, known)]
    found += _impossible(sketch, house)
    if (sketch.engine_year or 0) > engine_year:
        found.append(f"its engines are of {sketch.engine_year}, and yours can be of {engine_year} at the latest")
    return found


def _wrong_type(sketch: Sketch, house: NovaHouse, known: Collection[Tech]) -> Iterator[str]:
    share = arms_share(sketch)
    line = percent(house.warship_arms_share)
    by_weight = type_of(sketch.model_copy(update={"type": None}), house)
    if sketch.type in (ShipType.WARSHIP, ShipType.AUXILIARY) and by_weight not in (None, sketch.type):
        yield f"arms and armour are {percent(share)} of it, and {line} or more is what makes a warship"
    if sketch.type is ShipType.DESTROYER:
        most = house.larger_destroyer_t if Tech.LARGER_DESTROYERS in known else house.largest_destroyer_t
        if sketch.speed_kn is not None and sketch.speed_kn < house.destroyer_knots:
            yield f"a destroyer must make {number(house.destroyer_knots)} knots"
        if (sketch.light_t or sketch.normal_t or 0) > most:
            yield f"a destroyer is at most {tons(most)} light"
    most = house.newer_mtb_t if Tech.NEWER_MTBS in known else house.largest_mtb_t
    if sketch.type is ShipType.MTB and (sketch.normal_t or 0) > most:
        yield f"an MTB is at most {tons(most)}"


def _bad_hull(sketch: Sketch, house: NovaHouse) -> Iterator[str]:
    if sketch.block_coefficient is not None and sketch.block_coefficient < house.least_block_coefficient:
        yield f"its block coefficient is under {house.least_block_coefficient}"
    if (sketch.shafts or 0) > house.most_shafts:
        yield f"it has more than {house.most_shafts} shafts"
    if sketch.normal_t and sketch.light_t and sketch.light_t > sketch.normal_t:
        yield "its light displacement is more than its normal"
    weights = (sketch.armament_t, sketch.armour_t, sketch.machinery_t, sketch.stores_t, sketch.misc_t)
    if sketch.normal_t and sum(filter(None, weights)) > sketch.normal_t:
        yield "its weights add up to more than its displacement"
    needed = allowances_t(sketch, house)
    if sketch.misc_t is not None and sketch.misc_t < needed:
        yield f"its ordnance, boats and radar need {tons(needed)} of miscellaneous weight"


def least_machinery_t(sketch: Sketch, house: NovaHouse) -> int:
    """The lightest machinery that is believed for her speed.

    It is well under what SpringSharp asks. An MTB planes, so the sum does not hold for her.
    """
    if sketch.type is ShipType.MTB:
        return 0
    usual_t = propulsion(sketch.normal_t or 0, float(sketch.speed_kn or 0)) / house.battle.engine_rating
    return math.ceil(usual_t * float(house.least_machinery_share) / 100)


def _impossible(sketch: Sketch, house: NovaHouse) -> Iterator[str]:
    """Complaints about figures that SpringSharp could not have given."""
    least_t = least_machinery_t(sketch, house)
    if sketch.machinery_t is not None and sketch.machinery_t < least_t:
        yield f"its speed needs at least {tons(least_t)} of machinery"
    weights = (sketch.armament_t, sketch.armour_t, sketch.stores_t, sketch.misc_t)
    load_t = sum(filter(None, weights)) + (least_t if sketch.machinery_t is None else sketch.machinery_t)
    if sketch.normal_t and house.least_hull_share and load_t > sketch.normal_t * (100 - house.least_hull_share) / 100:
        yield f"its engines and other weights leave under {percent(house.least_hull_share)} for the hull itself"
    gun_t = gun_weight_t(float(max(sketch.guns_mm or (), default=0))) * float(house.least_gun_share) / 100
    if sketch.armament_t and sketch.armament_t < gun_t:
        yield f"one of its guns weighs {tons(math.ceil(gun_t))}, which is more than all its armament"


def _too_advanced(sketch: Sketch, house: NovaHouse, known: Collection[Tech]) -> Iterator[str]:
    if max(sketch.guns_mm or (), default=0) > house.largest_gun_mm:
        yield f"guns are at most {house.largest_gun_mm} mm"
    if torpedo := max(sketch.torpedoes_mm or (), default=0):
        length = house.short_torpedo_m if torpedo <= house.short_torpedo_mm else house.long_torpedo_m
        if torpedo > house.largest_torpedo_mm:
            yield f"torpedoes are at most {house.largest_torpedo_mm} mm"
        elif (sketch.torpedo_length_m or length) < length:
            yield f"its torpedoes must be {length} m long"
    if locked := [tech for tech in sketch.technology or () if tech not in known]:
        yield f"it needs research into {listed(locked)}"


def anachronisms(design: Design, house: NovaHouse) -> list[str]:
    """What a design has that no ship had before the game began."""
    found = {
        "torpedoes": bool(design.torpedoes_mm),
        "mines": bool(design.mines),
        "hull armour": design.hull_armour,
        "barbettes": bool(design.barbettes),
        f"guns over {house.free_gun_mm} mm": max(design.guns_mm or (), default=0) > house.free_gun_mm,
        "a destroyer's hull": design.type is ShipType.DESTROYER,
        "an MTB's hull": design.type is ShipType.MTB,
    }
    return [what for what, present in found.items() if present]


def flaws(sketch: Sketch, house: NovaHouse) -> list[str]:
    """A design's legal weaknesses. Each risks an incident in every turn that the ship is mobilized."""
    light_hull = sketch.type is ShipType.DESTROYER
    standard = house.destroyer_standard if light_hull else house.sound_rating
    ratings = {
        "a weak hull": (sketch.cross_sectional_strength if light_hull else sketch.composite_strength, standard),
        "poor stability": (sketch.stability, house.sound_rating),
        "poor seakeeping": (sketch.seakeeping, standard),
    }
    found = [flaw for flaw, (rating, least) in ratings.items() if rating is not None and rating < least]
    if sketch.length_m and sketch.beam_m and sketch.normal_t and sketch.speed_kn is not None:
        nimble = sketch.normal_t < house.large_ship_t and sketch.speed_kn >= house.destroyer_knots
        if sketch.length_m / sketch.beam_m > (house.slimmest_small_ship if nimble else house.slimmest_large_ship):
            found.append("too slim a hull")
    return found
