"""Star Powers' figures. `topics.toml` explains each. Rates are in percent, prices in treasury points."""

from typing import Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from rules.core.model import Count, Frozen, Percent
from rules.core.money import Currency
from rules.core.state import House
from rules.star_powers.terms import Attitude, Cargo, Grade, Tech, UnitKind, WorldKind

TREASURY = Currency("treasury", "{} TP", decimals=0)
VP = Currency("vp", "{} VP", decimals=0)
REPUTATION = Currency("reputation", "{} reputation", decimals=0)
tp = TREASURY.show

MOST_ALIENS_PER_SEAT = 3
MOST_ORDERED = 1000
"""The most units in a build order, and so the most that a world finishes in a turn."""

Few = Annotated[int, Field(ge=0, le=20)]
PostureTable = Annotated[tuple[Attitude, ...], Field(min_length=1)]
"""The posture for each face of a die."""


class WorldType(Frozen):
    """The figures of one kind of world."""

    empty_per_seat: Annotated[int, Field(ge=0, le=5)]
    vp: int
    colonising_vp: Count
    most_people: PositiveInt
    growth: Percent
    supported_per_point: Count
    """How many people 1 TP of life support keeps alive; 0 where they need none."""
    landing_reputation: Count


class TerraformingProject(Frozen):
    """What terraforming one kind of world needs and gives."""

    becomes: WorldKind
    level: Count
    price: Count
    vp: int

    def __str__(self) -> str:
        return f"to {self.becomes} for {self.vp} VP; needs Terraforming {self.level} and {self.price} TP a turn"


class UnitType(Frozen):
    """The figures of one kind of unit."""

    price: PositiveInt
    upkeep: Count = 0
    dice: Few = 0
    hits: Count = 0

    def __str__(self) -> str:
        return f"price {self.price}, upkeep {self.upkeep}, attack dice {self.dice}, hits {self.hits}"


class GradeType(Frozen):
    """The figures of one grade of experience."""

    battles: Count
    extra_dice: Few
    army_defects: Count
    ship_defects: Count

    def __str__(self) -> str:
        return f"battles survived {self.battles}, extra dice {self.extra_dice}"


class ReputationBand(Frozen):
    """The least reputation for a standing, and the VP that it earns."""

    least: int
    vp: Count

    def __str__(self) -> str:
        return f"{self.least} or more, {self.vp} VP"


def _postures(*names: str) -> tuple[Attitude, ...]:
    return tuple(map(Attitude, names))


class StarHouse(House):
    worlds: dict[WorldKind, WorldType] = Field(
        default={
            WorldKind.FECUND: WorldType(
                empty_per_seat=2,
                vp=4,
                colonising_vp=10,
                most_people=10_000,
                growth=3,
                supported_per_point=0,
                landing_reputation=0,
            ),
            WorldKind.BARREN: WorldType(
                empty_per_seat=2,
                vp=2,
                colonising_vp=4,
                most_people=200,
                growth=1,
                supported_per_point=10,
                landing_reputation=1,
            ),
            WorldKind.HOSTILE: WorldType(
                empty_per_seat=2,
                vp=1,
                colonising_vp=2,
                most_people=20,
                growth=1,
                supported_per_point=2,
                landing_reputation=1,
            ),
        }
    )
    aliens_per_seat: int = Field(default=1, ge=0, le=MOST_ALIENS_PER_SEAT)
    galaxy_scale: int = Field(default=4, ge=2, le=10)
    homeworld_spacing: Count = 8
    neighbour_within: PositiveInt = 4

    starting_people: PositiveInt = 5000
    starting_treasury: int = 500
    starting_works: Count = 10
    starting_tech: dict[Tech, Count] = Field(
        default={Tech.INTERPLANETARY: 2, Tech.INTERSTELLAR: 1, Tech.WEAPONS: 1, Tech.INDUSTRY: 1}
    )
    starting_units: dict[UnitKind, Few] = Field(
        default={UnitKind.SCOUT: 1, UnitKind.TRANSPORT: 2, UnitKind.WARSHIP: 1, UnitKind.ARMY: 2}
    )
    alien_people_per_pip: PositiveInt = 500
    alien_tech_offset: Count = 2
    people_per_garrison: PositiveInt = 500
    people_per_guard_ship: PositiveInt = 2500

    base_speed: PositiveInt = 2
    speed_per_level: Count = 2
    scout_speed: Count = 2
    most_stops: int = Field(default=6, ge=2, le=20)
    hold_per_level: Count = 50
    cargo_sizes: dict[Cargo, PositiveInt] = Field(
        default={Cargo.CIVILIAN: 1, Cargo.LUXURY: 10, Cargo.ARMY: 20, Cargo.MISSION: 20}
    )

    people_per_output: PositiveInt = 20
    output_per_industry: Count = 25
    subject_output: Percent = 50
    growth_per_medicine: Count = 1
    assimilation: Percent = 2
    assimilation_per_xeno: Percent = 1
    units: dict[UnitKind, UnitType] = Field(
        default={
            UnitKind.SCOUT: UnitType(price=30, upkeep=1, hits=1),
            UnitKind.TRANSPORT: UnitType(price=60, upkeep=2, hits=2),
            UnitKind.WARSHIP: UnitType(price=150, upkeep=5, dice=3, hits=3),
            UnitKind.ARMY: UnitType(price=50, upkeep=2, dice=2, hits=2),
            UnitKind.MISSION: UnitType(price=80, upkeep=1, hits=1),
            UnitKind.LUXURY: UnitType(price=10),
        }
    )
    terraforming: dict[WorldKind, TerraformingProject] = Field(
        default={
            WorldKind.HOSTILE: TerraformingProject(becomes=WorldKind.BARREN, level=2, price=100, vp=100),
            WorldKind.BARREN: TerraformingProject(becomes=WorldKind.FECUND, level=3, price=200, vp=200),
        }
    )
    terraforming_turns: PositiveInt = 10

    works_limit: Percent = 50
    people_per_works_point: PositiveInt = 1000
    very_happy_multiple: PositiveInt = 3
    content_people_per_vp: PositiveInt = 5000
    very_happy_people_per_vp: PositiveInt = 2500
    works_vp_from: Count = 20
    works_per_vp: PositiveInt = 10
    borrowing_vp: Count = 1
    """For each `works_per_vp` of new debt, so that public works gain nothing from borrowed money."""
    revolt_die: PositiveInt = 36
    revolt_chance: Count = 1
    revolt_with_foreigners: Count = 2
    revolt_under_villain: Count = 2
    revolt_share: Percent = 50
    homeworlds_revolt: bool = False

    event_chance: Percent = 1
    plague_deaths: Percent = 10
    flare_turns: Count = 3
    boom_multiple: PositiveInt = 2

    highest_level: PositiveInt = 4
    research_price: Count = 400
    research_reserve: PositiveInt = 2
    gift_limit: Percent = 10
    message_lines: PositiveInt = 2
    message_width: PositiveInt = 80
    estranged_turns: Count = 10

    hits_on: int = Field(default=5, ge=1, le=6)
    easiest_hit: int = Field(default=2, ge=1, le=6)
    grades: dict[Grade, GradeType] = Field(
        default={
            Grade.RECRUIT: GradeType(battles=0, extra_dice=0, army_defects=3, ship_defects=2),
            Grade.REGULAR: GradeType(battles=1, extra_dice=1, army_defects=3, ship_defects=1),
            Grade.VETERAN: GradeType(battles=3, extra_dice=2, army_defects=1, ship_defects=0),
            Grade.ACE: GradeType(battles=6, extra_dice=3, army_defects=0, ship_defects=0),
        }
    )
    training_turns: Count = 10
    killed_from_orbit: Count = 20
    killed_on_ground: Count = 10
    fallout_hits: PositiveInt = 5
    fallout_turns: Count = 10
    fallout_deaths: Percent = 5

    army_control: Count = 100
    villain_army_bonus: Count = 100
    mission_control: Count = 10
    loss_share: Percent = 50

    luxury_vp: int = 1
    luxury_reputation: int = 1
    luxury_audience: Count = 10
    luxury_payment: Count = 15
    luxury_lots_paid: Count = 5
    post_price: Count = 200
    post_hits: PositiveInt = 3
    post_income: int = 10
    post_vp: int = 1

    vp_per_level: int = 2
    new_alliance_vp: int = 10
    alliance_vp: int = 2
    betrayal_vp: Count = 20
    atrocity_vp: Count = 5
    killed_per_vp: PositiveInt = 10
    post_attack_vp: Count = 25

    starting_reputation: int = 25
    highest_reputation: int = 50
    rebound: dict[int, int] = Field(default={25: 5, 30: 4, 35: 3, 40: 2, 45: 1})
    """The gain for a reputation below each figure."""
    vp_per_reputation: PositiveInt = 2
    new_alliance_reputation: int = 5
    new_villain_alliance_reputation: int = -10
    alliance_reputation: int = 1
    villain_alliance_reputation: int = -2
    unhappy_reputation: int = -5
    very_happy_reputation: int = 2
    tech_gift_reputation: int = 5
    gift_per_reputation: PositiveInt = 10
    poisoned_landing_reputation: Count = 2
    occupation_reputation: Count = 2
    """For each 1,000 foreigners on worlds that only armies hold."""
    bands: dict[str, ReputationBand] = Field(
        default={
            "spotless": ReputationBand(least=50, vp=3),
            "excellent": ReputationBand(least=40, vp=2),
            "good": ReputationBand(least=25, vp=1),
        }
    )
    people_per_band_vp: PositiveInt = 10_000

    xenophobe_rampage_die: PositiveInt = 6
    gift_improves_die: PositiveInt = 2
    trade_improves_die: PositiveInt = 3
    shock_per_pip: Percent = 10
    shock_less_per_level: Count = 2
    shock_less_for_mission: Count = 2
    shock_vp: tuple[Count, ...] = Field(default=(10, 15, 25, 50, 100, 200), min_length=6, max_length=6)
    civilian_contact: PostureTable = _postures(
        "xenophobes", "hostile", "indifferent", "friendly", "friendly", "worshippers"
    )
    army_contact: PostureTable = _postures(
        "xenophobes", "xenophobes", "hostile", "hostile", "indifferent", "worshippers"
    )
    mission_contact: PostureTable = _postures(
        "xenophobes", "indifferent", "friendly", "friendly", "friendly", "worshippers"
    )
    too_worldly_to_worship: Count = 2
    xeno_insight_dice: tuple[PositiveInt, ...] = (3, 3, 6, 6)
    """For each Xeno-tech level from 0, the die on which a 1 gains a level."""
    posture_hint_level: Count = 2
    posture_exact_level: Count = 4

    winning_vp: PositiveInt = 32_000
    winning_tech: PositiveInt = 35
    winning_tech_vp: Count = 8000
    public_census: bool = True
    last_turn: PositiveInt = 150
    last_player_ends: bool = True

    @model_validator(mode="after")
    def _tables_are_whole(self) -> Self:
        self.require_rows(worlds=WorldKind, units=UnitKind, cargo_sizes=Cargo, grades=Grade)
        if self.starting_units.get(UnitKind.LUXURY):
            raise ValueError("starting_units cannot include luxuries")
        return self
