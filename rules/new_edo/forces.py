"""What a side can bring to a zone: how strong it is, how strong it looks, and at which tier it arrives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from rules.core.model import FactionId
from rules.new_edo.assets import AssetId
from rules.new_edo.geography import ZoneId, map_of
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Colony, Stance, World
from rules.new_edo.supply import Supply, allot
from rules.new_edo.tables import UNARMED, Arms, UnitRow
from rules.new_edo.terms import Agility, Attitude, Building, UnitKind
from rules.new_edo.wording import tally

LARGEST_MILITIA = 200
"""Each volunteer rolls a die, so a moderator's slip must not call out millions."""

_TIERS = {
    (Agility.FLYER, 0): 1,
    (Agility.AGILE, 0): 2,
    (Agility.MOBILE, 0): 3,
    (Agility.AGILE, 1): 5,
    (Agility.MOBILE, 1): 6,
    (Agility.LUMBERING, 0): 7,
}


def tier_of(agility: Agility, maps_away: int) -> int:
    """The tier of a face-off at which a unit arrives."""
    return _TIERS.get((agility, maps_away), 4 if agility is Agility.FLYER else 8)


def total(arms: Iterable[Arms]) -> Arms:
    each = list(arms)
    return Arms(**{figure: sum(getattr(one, figure) for one in each) for figure in Arms.model_fields})


class FighterKind(Enum):
    UNIT = auto()
    TURRET = auto()
    MILITIA = auto()


@dataclass(frozen=True, slots=True)
class Fighter:
    """One die's worth of a force: a unit with its passengers, a turret, or a colonist under arms."""

    sort: FighterKind
    key: AssetId
    looks: str
    real: Arms
    apparent: Arms
    airborne: bool = False
    grounded: bool = True
    """A flyer that sets passengers down is both."""
    sham: bool = False
    """A decoy or a fake turret."""
    seen_through_by: frozenset[FactionId] = frozenset()


def unit_fighter(colony: Colony, key: AssetId, house: EdoHouse, supply: Supply, *, transformed: bool) -> Fighter:
    """A unit with its passengers, as it fights and as it looks.

    A Transformer shows its arms only once `transformed`.
    """
    unit = colony.units[key]
    if unit.poses_as and (unit.kind is UnitKind.DECOY or not transformed):
        sham = unit.kind is UnitKind.DECOY
        row = house.units[unit.poses_as]
        real = Arms() if sham else UNARMED
        return Fighter(
            FighterKind.UNIT,
            key,
            unit.looks,
            real=real,
            apparent=row.arms,
            airborne=row.flies,
            grounded=not row.flies,
            sham=sham,
        )
    row = house.units[unit.kind]
    own = row.arms if key in supply.working else UNARMED
    # An armed vehicle's figures already count its crew.
    passengers = [] if row.needs_team else colony.passengers(key)
    riders = [unit_fighter(colony, one, house, supply, transformed=transformed) for one in passengers]
    looks = f"{unit.kind} (until now {tally([unit.poses_as])})" if unit.poses_as else str(unit.kind)
    return Fighter(
        FighterKind.UNIT,
        key,
        f"{looks} carrying {tally(one.looks for one in riders)}" if riders else looks,
        real=total([own, *(one.real for one in riders)]),
        apparent=total([own, *(one.apparent for one in riders)]),
        airborne=row.flies or any(one.airborne for one in riders),
        grounded=not row.flies or any(one.grounded for one in riders),
    )


def turrets(colony: Colony, zone: ZoneId, house: EdoHouse, supply: Supply) -> Iterator[Fighter]:
    for key, one in colony.structures.items():
        arms = house.structures[one.poses_as or one.kind].arms
        if one.zone == zone and arms.armed and key in supply.working:
            sham = one.kind is Building.FAKE
            knowing = frozenset(one.known_to)
            real = Arms() if sham else arms
            yield Fighter(FighterKind.TURRET, key, one.looks, real, arms, sham=sham, seen_through_by=knowing)


def militia(colony: Colony, zone: ZoneId, house: EdoHouse, supply: Supply) -> list[Fighter]:
    """The volunteers who stand in a zone. They muster at the oldest working Armoury."""
    armouries = [one.zone for key, one in colony.having(Building.ARMOURY).items() if key in supply.working]
    log = colony.this_turn
    if armouries[:1] != [zone] or not colony.militia_drilled or log.drilling:
        return []
    if not (log.militia_out or colony.stance_in(zone).militia):
        return []
    crews = sum(house.units[unit.kind].crew for key, unit in colony.units.items() if key in supply.working)
    numbers = range(1, min(colony.colonists - crews, LARGEST_MILITIA) + 1)
    return [
        Fighter(FighterKind.MILITIA, f"militia-{one}", "militia volunteer", house.militia, house.militia)
        for one in numbers
    ]


def police(colony: Colony, house: EdoHouse) -> dict[AssetId, int]:
    """The teams that are keeping order where the colonists live, and what each is worth."""
    homes = {one.zone for one in colony.structures.values() if house.structures[one.kind].beds}
    return {
        key: house.units[unit.kind].policing
        for key, unit in colony.units.items()
        if house.units[unit.kind].policing and unit.zone in homes and key not in colony.this_turn.called_from
        if not (unit.aboard and house.units[colony.units[unit.aboard].kind].needs_team)
    }


def reserves(colony: Colony, house: EdoHouse, supply: Supply) -> list[AssetId]:
    """The units that a face-off may call. Carriers answer for their passengers."""
    on_duty = police(colony, house)
    log = colony.this_turn

    def answers(key: AssetId) -> bool:
        unit = colony.units[key]
        if unit.reserve is not None:
            return unit.reserve
        aboard = list(colony.with_contents(key))
        kinds = {kind for one in aboard for kind in (colony.units[one].kind, colony.units[one].looks)}
        armed = any(house.units[kind].arms.armed for kind in kinds)
        return armed and on_duty.keys().isdisjoint(aboard)

    busy = {*log.spent, *log.raiding}
    free = [key for key, unit in colony.units.items() if key in supply.working and not unit.aboard and key not in busy]
    return [key for key in free if answers(key)]


def space_cover(colony: Colony, zone: ZoneId, house: EdoHouse, supply: Supply) -> int:
    """The air power that a colony's Space Defences add against military flyers in a zone."""
    systems = colony.having(Building.SPACE_DEFENCE)
    in_range = [key for key, one in systems.items() if key in supply.working and map_of(one.zone) == map_of(zone)]
    return house.space_air_power * len(in_range)


def air_power_against(
    world: World, faction: FactionId, flyer: UnitRow, zone: ZoneId, present: Iterable[FactionId]
) -> int:
    """The air power that meets an overflight.

    A Space Defence reaches across its map, even where its owner has nothing else.
    """
    house = world.house
    power = 0
    rivals = set(present)
    if flyer.military:
        rivals.update(key for key in world.seats if world.factions[key].having(Building.SPACE_DEFENCE))
    for rival in rivals:
        colony = world.factions[rival]
        attitude = colony.stance_in(zone).attitude
        if faction in (rival, *colony.friends) or attitude in (Attitude.SHARE, Attitude.YIELD):
            continue
        supply = allot(colony, house)
        if flyer.military:
            power += space_cover(colony, zone, house, supply)
        if attitude is Attitude.EVICT or any(one.zone == zone for one in colony.structures.values()):
            units = [key for key, unit in colony.units.items() if unit.zone == zone and not unit.aboard]
            fighters = [unit_fighter(colony, key, house, supply, transformed=False) for key in units]
            power += sum(one.real.air for one in (*fighters, *turrets(colony, zone, house, supply)))
    return power


@dataclass
class Force:
    """One side of a face-off."""

    faction: FactionId
    colony: Colony
    stance: Stance
    enemies: list[FactionId]
    fighters: list[Fighter] = field(default_factory=list)
    tier: int = 0
    """The last that it has called."""
    space_cover: int = 0
    military_flyers: bool = False

    def defence(self, *, real: bool) -> int:
        return sum((one.real if real else one.apparent).defence for one in self.fighters)

    def power_against(self, other: "Force", *, real: bool) -> int:
        """Its attack on another side.

        Air power counts if that has anything in the air, and ground power if it has anything below.
        """
        arms = total(
            one.real if real or other.faction in one.seen_through_by else one.apparent for one in self.fighters
        )
        power = 0
        if any(one.airborne for one in other.fighters):
            power += arms.air
        if any(one.grounded for one in other.fighters) or not other.fighters:
            power += arms.ground
        if other.military_flyers:
            power += self.space_cover
        return power
