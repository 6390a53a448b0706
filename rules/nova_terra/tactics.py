"""The figures of a naval battle. `topics.toml` explains them. Shares and bonuses are in percent."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.model import Frozen

_Figure = Annotated[int, Field(ge=1, le=100_000)]
_Bonus = Annotated[int, Field(ge=0, le=1000)]
_Share = Annotated[int, Field(ge=0, le=100)]


class Range(StrEnum):
    LONG = "long"
    MEDIUM = "medium"
    CLOSE = "close"


class Gunnery(Frozen):
    """How guns do at one range."""

    least_mm: _Bonus
    """A gun of this size does not reach, and from there its reach grows to the full at `full_mm`."""
    full_mm: _Figure
    accuracy: _Bonus
    piercing: _Figure
    """The armour that a shell pierces half the time, as a share of its calibre."""

    def __str__(self) -> str:
        return (
            f"guns of over {self.least_mm} mm reach, and those of {self.full_mm} mm in full; "
            f"accuracy {self.accuracy}%; a shell pierces {self.piercing}% of its calibre"
        )


class Tactics(Frozen):
    hull_and_stores: _Share = 42
    small_hull: _Share = 12
    """What the hull of the very smallest warship takes on top of that. It is nothing by 4,000 t."""
    engine_rating: _Figure = 8500
    """Speed cubed, times displacement to the power of two thirds, for each tonne of machinery."""
    freeboard: _Share = 10
    """The displacement that each point of seakeeping over 1 takes."""
    most_armament: _Share = 10
    most_submarine_armament: _Share = 4
    most_torpedoes: _Share = 3
    most_torpedoes_t: _Figure = 40
    secondary_battery: _Share = 20
    full_salvo: _Figure = 6
    top_speed_kn: _Figure = 42
    armour_mm: _Bonus = 30
    merchant_hull: Annotated[int, Field(ge=1, le=100)] = 20
    merchant_fire: _Share = 25

    long: Gunnery = Gunnery(least_mm=130, full_mm=300, accuracy=60, piercing=70)
    medium: Gunnery = Gunnery(least_mm=50, full_mm=150, accuracy=100, piercing=100)
    close: Gunnery = Gunnery(least_mm=0, full_mm=40, accuracy=150, piercing=130)
    knots_a_round: _Figure = 3
    gun_damage: _Bonus = 240
    torpedo_damage: _Figure = 1150
    submarine_torpedoes: _Bonus = 140
    mtb_torpedoes: _Bonus = 55
    depth_charge_damage: _Bonus = 170
    largest_escort_t: _Figure = 3000
    shallowest_target_t: _Figure = 300
    mine_damage: _Bonus = 15
    screened: Annotated[int, Field(ge=1, le=100)] = 25
    far_from_home: _Share = 90
    breaking_point: _Share = 50
    luck_a_pip: Annotated[int, Field(ge=0, le=30)] = 8

    bulkheads: _Share = 40
    capped_shells: _Bonus = 25
    aa_guns: _Share = 50
    radar_fire_control: _Bonus = 20
    missiles: _Bonus = 30
    asw_mortars: _Bonus = 60
    radar_kn: _Bonus = 6
    magnetic_mines: _Bonus = 100

    def at(self, distance: Range) -> Gunnery:
        return {Range.LONG: self.long, Range.MEDIUM: self.medium, Range.CLOSE: self.close}[distance]
