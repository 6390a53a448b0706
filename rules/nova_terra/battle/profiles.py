"""What a design brings to a battle, and what its weapons do to another."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rules.core.arithmetic import float_sum
from rules.nova_terra.design.figures import Design, ShipType, Tech
from rules.nova_terra.tactics import Range, Tactics

FLEET_WIDE = frozenset({Tech.CAPPED_SHELLS, Tech.RADAR_FIRE_CONTROL, Tech.LONG_RANGE_RADAR, Tech.LONG_RANGE_SONAR})
"""What every ship has once her nation knows it. The rest must be in her design."""

_USUAL_KN = 25
_USUAL_TORPEDO_MM = 533
_QUICKEST_GUN_MM = 76
_EASY_TORPEDO_TARGET_T = 12_000
_OCEAN_GOING_T = 4000
_BEST_SEAKEEPING = 1.5
_UPPERWORKS = 0.08
"""The share of a shell's harm that no armour keeps out."""
_DEPTH_CHARGES = 0.03
"""The most of her displacement that an escort can use against submarines."""


class Weapon(StrEnum):
    GUNS = "gunfire"
    TORPEDOES = "torpedoes"
    DEPTH_CHARGES = "depth charges"
    MISSILES = "missiles"
    MINES = "mines"


@dataclass(frozen=True, slots=True)
class Battery:
    """A ship's guns of one calibre."""

    mm: float
    tons: float
    """Less than its weight, if that is too few guns for a salvo, or they are too large for her."""


@dataclass(frozen=True, eq=False)
class Profile:
    """A design as it fights. It is compared by identity, so that it is a cheap key."""

    design: Design
    tactics: Tactics
    technology: frozenset[Tech]
    hull_t: float
    """The harm that sinks her."""
    knots: float
    armour_mm: float
    batteries: tuple[Battery, ...]
    torpedoes_t: float
    depth_charges_t: float
    seaworthiness: float
    """1 for a sound cruiser."""
    overload_t: float
    """The arms and armour on paper that her hull cannot work."""

    @property
    def is_submarine(self) -> bool:
        return self.design.type is ShipType.SUBMARINE

    @property
    def is_armed(self) -> bool:
        return bool(self.batteries or self.torpedoes_t)

    def bonus(self, tech: Tech, percent: int) -> float:
        """The factor that a technology gives: 1 if she lacks it."""
        return 1 + percent / 100 if tech in self.technology else 1


def propulsion(normal_t: float, knots: float) -> float:
    """The figure that the weight of a ship's machinery is in proportion to."""
    return float(normal_t ** (2 / 3) * knots**3)


def gun_weight_t(mm: float) -> float:
    """The weight of one gun with its mounting."""
    return 4 * (mm / 100) ** 3


def fleet_wide(known: Iterable[Tech]) -> frozenset[Tech]:
    return FLEET_WIDE.intersection(known)


@lru_cache(maxsize=1024)
def profile_of(design: Design, tactics: Tactics, fleet_technology: frozenset[Tech] = frozenset()) -> Profile:
    """Work out how a design fights, from its figures and its nation's technology."""
    tons = design.normal_t
    kind = design.type
    knots = min(float(design.speed_kn), tactics.top_speed_kn)
    seakeeping = min(float(1 if design.seakeeping is None else design.seakeeping), _BEST_SEAKEEPING)
    armament = (design.armament_t or 0) + float(design.ordnance_t or 0)
    armour = (design.armour_t or 0) if design.hull_armour and kind is not ShipType.SUBMARINE else 0
    most = tactics.most_submarine_armament if kind is ShipType.SUBMARINE else tactics.most_armament
    working = min(armament, tons * most / 100)
    borne = min(_payload_t(design, knots, seakeeping, tactics) / (working + armour), 1) if working + armour else 1
    working *= borne
    overload_t = armament - working + armour * (1 - borne)
    hull_t = float(tons)
    if kind is ShipType.AUXILIARY:
        hull_t = tons * tactics.merchant_hull / 100
        working = working * tactics.merchant_fire / 100
    torpedoes_t = _torpedoes_t(design, working, tactics)
    is_escort = kind in (ShipType.WARSHIP, ShipType.DESTROYER) and tons <= tactics.largest_escort_t
    batteries = _batteries(design, working - torpedoes_t, tactics)
    return Profile(
        design=design,
        tactics=tactics,
        technology=fleet_technology.union(design.technology or ()),
        hull_t=hull_t,
        knots=knots,
        armour_mm=tactics.armour_mm * armour * borne / tons ** (2 / 3) + tons ** (1 / 3),
        batteries=batteries,
        torpedoes_t=torpedoes_t,
        depth_charges_t=min(working, tons * _DEPTH_CHARGES) if is_escort and (batteries or torpedoes_t) else 0,
        seaworthiness=1 if kind is ShipType.SUBMARINE else seakeeping * min(tons / _OCEAN_GOING_T, 1) ** (1 / 6),
        overload_t=overload_t,
    )


def _payload_t(design: Design, knots: float, seakeeping: float, tactics: Tactics) -> float:
    """What a real hull of this size and speed has left for arms and armour, whatever its figures claim."""
    free = 100 - tactics.hull_and_stores - tactics.freeboard * max(seakeeping - 1, 0)
    if design.type is ShipType.MTB:
        return design.normal_t * tactics.most_armament / 100
    if design.type is ShipType.WARSHIP:
        free -= tactics.small_hull * max(1 - design.normal_t / _OCEAN_GOING_T, 0)
    machinery_t = propulsion(design.normal_t, knots) / tactics.engine_rating
    troop_space_t = max((design.misc_t or 0) - float(design.ordnance_t or 0), 0)
    return max(design.normal_t * free / 100 - machinery_t - troop_space_t, 0)


def _torpedoes_t(design: Design, armament_t: float, tactics: Tactics) -> float:
    """The weight of her torpedoes. It is inferred, since a design gives one weight for all her weapons."""
    if not design.torpedoes_mm:
        return 0
    if not design.guns_mm:
        weight = armament_t
    elif design.type is ShipType.SUBMARINE:
        weight = armament_t * 0.8
    elif design.ordnance_t:
        weight = min(2 * float(design.ordnance_t), armament_t / 2)
    else:
        weight = armament_t / 4
    if design.type not in (ShipType.MTB, ShipType.SUBMARINE):
        weight = min(weight, design.normal_t * tactics.most_torpedoes / 100)
    return min(weight, tactics.most_torpedoes_t)


def suitable_mm(design: Design) -> float:
    """The largest gun that a hull of this size can work in full, and the largest that is quick enough to hit it."""
    return float(max(12 * design.normal_t ** (1 / 3), _QUICKEST_GUN_MM))


def _salvo(mm: float, battery_t: float, tactics: Tactics) -> float:
    """The share of a battery's effect that is left when it has too few guns for a full salvo."""
    return float(min(battery_t / gun_weight_t(mm) / tactics.full_salvo, 1) ** 0.5)


def _batteries(design: Design, guns_t: float, tactics: Tactics) -> tuple[Battery, ...]:
    calibres = [float(mm) for mm in (design.guns_mm or ())[:2]]
    secondary = guns_t * tactics.secondary_battery / 100 if len(calibres) > 1 else 0
    return tuple(
        Battery(mm, weight * _salvo(mm, weight, tactics) * min(suitable_mm(design) / mm, 1) ** 2)
        for mm, weight in zip(calibres, (guns_t - secondary, secondary), strict=False)
        if weight > 0
    )


def piercing(shooter: Profile, mm: float, target: Profile, distance: Range) -> float:
    """The share of a shell's harm that gets through the target's armour."""
    tactics = shooter.tactics
    pierced_mm = mm * tactics.at(distance).piercing / 100 * shooter.bonus(Tech.CAPPED_SHELLS, tactics.capped_shells)
    return max(1 / (1 + (target.armour_mm / pierced_mm) ** 3), _UPPERWORKS)


def tracking(mm: float, target: Profile) -> float:
    """The share of a gun's effect that is left against a target. Heavy guns are too slow for a small one."""
    return float(min(suitable_mm(target.design) / mm, 1) ** 1.5)


def _exposure(target: Profile) -> float:
    """How easy a target is to hit, for her speed. 1 is the usual."""
    return min(_USUAL_KN / max(target.knots, 1), 1.4)


def _gunfire(shooter: Profile, target: Profile, distance: Range) -> float:
    tactics = shooter.tactics
    gunnery = tactics.at(distance)
    harm = 0.0
    for battery in shooter.batteries:
        reach = min(max(battery.mm - gunnery.least_mm, 0) / max(gunnery.full_mm - gunnery.least_mm, 1), 1)
        harm += battery.tons * reach * tracking(battery.mm, target) * piercing(shooter, battery.mm, target, distance)
    if target.design.type is ShipType.MTB:
        harm *= shooter.bonus(Tech.AA_GUNS, tactics.aa_guns)
    aim = gunnery.accuracy / 100 * shooter.bonus(Tech.RADAR_FIRE_CONTROL, tactics.radar_fire_control)
    return harm * aim * _exposure(target) * tactics.gun_damage / 100


def _torpedo_attack(shooter: Profile, target: Profile) -> float:
    tactics = shooter.tactics
    tons = target.design.normal_t
    if not shooter.torpedoes_t or target.is_submarine or tons < tactics.shallowest_target_t:
        return 0
    warhead = (float(max(shooter.design.torpedoes_mm or ())) / _USUAL_TORPEDO_MM) ** 0.5
    hits = min(tons / _EASY_TORPEDO_TARGET_T, 1) ** 0.7 * _exposure(target)
    if shooter.is_submarine:
        hits *= tactics.submarine_torpedoes / 100
    elif shooter.design.type is ShipType.MTB:
        hits *= tactics.mtb_torpedoes / 100
    protection = target.bonus(Tech.TORPEDO_BULKHEADS, -tactics.bulkheads)
    return float(shooter.torpedoes_t * warhead * hits * protection * tactics.torpedo_damage / 100)


@lru_cache(maxsize=16_384)
def attack_on(shooter: Profile, target: Profile, distance: Range, *, ambush: bool = False) -> tuple[float, Weapon]:
    """The harm, in tonnes, that a fresh ship does to another in one round, and the weapon that does most of it."""
    tactics = shooter.tactics
    close = distance is Range.CLOSE
    harm = dict.fromkeys(Weapon, 0.0)
    # A submarine with no torpedoes must come up to use her gun.
    surfaced = not target.is_submarine or (close and not target.torpedoes_t)
    if surfaced and (not shooter.is_submarine or (close and not shooter.torpedoes_t)):
        harm[Weapon.GUNS] = _gunfire(shooter, target, distance)
    if close or (ambush and shooter.is_submarine):
        harm[Weapon.TORPEDOES] = _torpedo_attack(shooter, target)
    if target.is_submarine:
        mortars = shooter.bonus(Tech.ASW_MORTARS, tactics.asw_mortars)
        harm[Weapon.DEPTH_CHARGES] = shooter.depth_charges_t * mortars * tactics.depth_charge_damage / 100
    elif Tech.MISSILES in shooter.technology and not close:
        launchers_t = (
            (float_sum(battery.tons for battery in shooter.batteries) + shooter.torpedoes_t) * tactics.missiles / 100
        )
        harm[Weapon.MISSILES] = launchers_t * target.bonus(Tech.AA_GUNS, -tactics.aa_guns) * tactics.gun_damage / 100
    return float_sum(harm.values()), max(harm, key=lambda weapon: harm[weapon])


def minefield_t(layer: Profile) -> float:
    """The harm that her mines do to an enemy who comes into her own waters."""
    if not layer.design.mines or not layer.is_armed:
        return 0
    mines = layer.tactics.mine_damage / 100 * layer.bonus(Tech.MAGNETIC_MINES, layer.tactics.magnetic_mines)
    return min(float(layer.design.ordnance_t or 0) * 20, layer.hull_t) * mines
