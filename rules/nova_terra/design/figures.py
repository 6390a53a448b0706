"""The figures of a ship design, whole or in part."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.model import Frozen
from rules.core.wording.prose import indefinite, listed, number

DesignId = str

_Tons = Annotated[int, Field(ge=0, le=1_000_000)]
_Displacement = Annotated[int, Field(gt=0, le=1_000_000)]
_Size = Annotated[Decimal, Field(gt=0, le=10_000)]
_Measure = Annotated[Decimal, Field(ge=0, le=100_000)]
_Count = Annotated[int, Field(ge=0, le=10_000)]


class ShipType(StrEnum):
    WARSHIP = "warship"
    DESTROYER = "destroyer"
    SUBMARINE = "submarine"
    MTB = "MTB"
    AUXILIARY = "auxiliary"

    @property
    def with_article(self) -> str:
        return "an MTB" if self is ShipType.MTB else indefinite(self)


class Tech(StrEnum):
    """What nobody may use until it has been unlocked and researched."""

    TORPEDO_BULKHEADS = "torpedo bulkheads"
    CAPPED_SHELLS = "capped shells"
    AA_GUNS = "AA and DP guns"
    RADAR_FIRE_CONTROL = "radar fire control"
    MISSILES = "missiles and rockets"
    ASW_MORTARS = "ASW mortars"
    AIRCRAFT = "aircraft"
    WELL_DECKS = "well decks"
    LONG_RANGE_RADAR = "long-range radar"
    LONG_RANGE_SONAR = "long-range sonar"
    MAGNETIC_MINES = "magnetic mines"
    UNDERWAY_REFUELLING = "underway refuelling"
    LARGER_DESTROYERS = "larger destroyers"
    NEWER_MTBS = "newer MTBs"


class ShipPart(StrEnum):
    """The groups of weight that a refit is priced by."""

    ARMAMENT = "armament"
    MACHINERY = "machinery"
    ARMOUR = "armour"
    FITTINGS = "fittings"
    STORES = "stores"


def tons(weight: Decimal | int) -> str:
    return f"{number(weight, 0)} t"


class Sketch(Frozen):
    """Whatever is known of a design. None is a figure that was not given, which is never the same as 0."""

    name: str = ""
    type: ShipType | None = None
    light_t: _Displacement | None = None
    normal_t: _Displacement | None = None
    speed_kn: _Measure | None = None
    length_m: _Size | None = None
    """At the waterline."""
    beam_m: _Size | None = None
    draught_m: _Size | None = None
    shafts: _Count | None = None
    engine_year: _Count | None = None
    guns_mm: tuple[_Size, ...] | None = None
    """The main battery first."""
    barbettes: _Count | None = None
    torpedoes_mm: tuple[_Size, ...] | None = None
    torpedo_length_m: _Size | None = None
    armament_t: _Tons | None = None
    armour_t: _Tons | None = None
    machinery_t: _Tons | None = None
    stores_t: _Tons | None = None
    misc_t: _Tons | None = None
    ordnance_t: _Measure | None = None
    """Torpedoes, mines and depth charges, which must be allowed for again in the miscellaneous weight."""
    boats_t: _Tons | None = None
    radars: _Count | None = None
    block_coefficient: _Measure | None = None
    stability: _Measure | None = None
    seakeeping: _Measure | None = None
    cross_sectional_strength: _Measure | None = None
    composite_strength: _Measure | None = None
    gun_armour_only: bool | None = None
    mines: bool | None = None
    technology: tuple[Tech, ...] | None = None

    @property
    def hull_armour(self) -> bool:
        return bool(self.armour_t) and not self.gun_armour_only

    def weight(self, part: ShipPart) -> int:
        weights = {
            ShipPart.ARMAMENT: self.armament_t,
            ShipPart.MACHINERY: self.machinery_t,
            ShipPart.ARMOUR: self.armour_t,
            ShipPart.FITTINGS: self.misc_t,
            ShipPart.STORES: self.stores_t,
        }
        return weights[part] or 0

    def amended(self, changes: "Sketch") -> "Sketch":
        """This sketch with every figure that the other gives, but for its name."""
        return Sketch(**{**self.model_dump(), **changes.model_dump(exclude_none=True, exclude={"name"})})


class Design(Sketch):
    """A design with every figure that the rules need."""

    name: str = Field(min_length=1, max_length=60)
    type: ShipType
    normal_t: _Displacement
    speed_kn: _Measure
    length_m: _Size
    beam_m: _Size
    draught_m: _Size

    @property
    def outline(self) -> str:
        """What must be made public when the first ship is laid down."""
        size = " × ".join(number(figure, 1) for figure in (self.length_m, self.beam_m, self.draught_m))
        noun = "barbette" if self.barbettes == 1 else "barbettes"
        return f"{size} m, {self.barbettes or 'no'} {noun}"

    def __str__(self) -> str:
        weapons = [
            f"{'/'.join(map(number, sizes))} mm {weapon}"
            for weapon, sizes in (("guns", self.guns_mm), ("torpedoes", self.torpedoes_mm))
            if sizes
        ]
        armour = [f"{tons(self.armour_t or 0)} of armour"] if self.hull_armour else []
        carrying = f", with {listed([*weapons, *armour])}" if weapons or armour else ""
        return f"{self.type.with_article} of {tons(self.normal_t)} and {number(self.speed_kn)} knots{carrying}"
