"""Nova Terra's figures. `topics.toml` explains each. Rates and chances are in percent, prices in dollars."""

import math
from decimal import Decimal
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from rules.core.model import Frozen
from rules.core.money import Currency
from rules.core.state import House
from rules.nova_terra.assets import Companies
from rules.nova_terra.design.figures import Design, DesignId, ShipPart, ShipType, tons
from rules.nova_terra.design.stock import STOCK_DESIGNS
from rules.nova_terra.tactics import Tactics
from rules.nova_terra.terms import Company, Readiness

DOLLARS = Currency("dollars", "${}")
dollars = DOLLARS.show


def share(percent: Decimal | int, amount: Decimal) -> Decimal:
    """That percent of an amount."""
    return amount * percent / 100


class YardSize(Frozen):
    price: Decimal = Field(ge=0)
    capacity_t: int = Field(ge=1)
    largest_ship_t: int | None = None
    simple_ships_only: bool = False
    """No destroyers, MTBs, submarines, carriers or armoured hulls."""

    def __str__(self) -> str:
        largest = f", ships up to {tons(self.largest_ship_t)}" if self.largest_ship_t else ""
        simple = ", and no destroyer, MTB, submarine, carrier or armoured hull" if self.simple_ships_only else ""
        return f"{dollars(self.price)}, {tons(self.capacity_t)} a turn{largest}{simple}"


class PortSize(Frozen):
    price: Decimal = Field(ge=0)
    supports_t: int = Field(ge=0)

    def __str__(self) -> str:
        return f"{dollars(self.price)}, supports {tons(self.supports_t)}"


class CompanyType(Frozen):
    price: Decimal = Field(ge=0)
    weight_t: int = Field(ge=1)
    attack: int = Field(ge=0)
    defence: int = Field(ge=0)

    def __str__(self) -> str:
        return f"{dollars(self.price)}, {tons(self.weight_t)}, attack {self.attack}, defence {self.defence}"


def _by_readiness(mobilized: str, active: str, reserve: str) -> dict[Readiness, Decimal]:
    return dict(zip(Readiness, map(Decimal, (mobilized, active, reserve)), strict=True))


class NovaHouse(House):
    turns_per_year: int = Field(default=3, ge=1, le=12)
    final_year: int = Field(default=0, ge=0)
    """0 for a game with no end."""
    fleet_score: Decimal = Field(default=Decimal(50), ge=0)
    occupied_score: Decimal = Field(default=Decimal(50), ge=0)
    puppet_score: Decimal = Field(default=Decimal(15), ge=0)
    technology_score: Decimal = Field(default=Decimal(50), ge=0)
    land_score: Decimal = Field(default=Decimal(6), ge=0)

    starting_output: Decimal = Field(default=Decimal(4000), gt=0)
    starting_spread: int = Field(default=0, ge=0)
    starting_treasury: Decimal = Decimal(0)
    starting_cities: int = Field(default=8, ge=1, le=20)
    culture_points: int = 210
    fewest_cities: int = 4
    most_cities: int = 12
    smallest_city: Decimal = Decimal(50)
    starting_yard: int = 2
    starting_port: int = 2
    starting_ships_worth: Decimal = Field(default=Decimal(40), ge=0)
    starting_ships: dict[DesignId, int] = Field(
        default={"patrol-cruiser": 4, "sloop": 4, "patrol-submarine": 2, "transport": 2}
    )
    starting_marines_worth: Decimal = Field(default=Decimal(2), ge=0)
    starting_marines: Companies = Field(default={Company.HQ: 10, Company.LI: 90, Company.HI: 60, Company.APC: 10})
    starting_age_die: int = Field(default=10, ge=1)
    npcs_per_seat: int = Field(default=1, ge=0, le=3)
    npc_least_output: int = Field(default=500, ge=1)
    npc_most_output: int = Field(default=2000, ge=1)
    npc_output_per_company: Decimal = Field(default=Decimal(20), gt=0)
    npc_fleet_share: Decimal = Field(default=Decimal(2), ge=0, le=10)
    npc_designs: tuple[DesignId, ...] = ("patrol-cruiser", "sloop", "cutter")

    default_tax: Decimal = Decimal(2)
    safe_tax: Decimal = Decimal(2)
    highest_tax: Decimal = Decimal(10)
    uprising_per_point: Decimal = Decimal(20)
    uprising_cap: Decimal = Decimal(90)
    uprising_at_war: Decimal = Decimal(50)
    uprising_damage: Decimal = Field(default=Decimal(5), ge=0, le=100)
    safe_surplus: Decimal = Decimal(1)

    trend_die: int = Field(default=6, ge=1)
    trend_offset: int = 2
    neutral_yearly_tax: Decimal = Decimal(6)
    growth_per_tax_point: Decimal = Decimal("0.5")
    worst_decline: Decimal = Field(default=Decimal(10), ge=0, le=100)

    city_price: Decimal = Decimal(10)
    city_discount_per_km2: Decimal = Decimal(1)
    lowest_city_price: Decimal = Decimal(5)
    land_city_km2: int = 5
    industry_output: Decimal = Decimal(200)
    industry_price: Decimal = Field(default=Decimal(40), ge=0)
    industry_harbour_size: int = 2
    arsenal_calibres: int = Field(default=2, ge=1)
    retooling_turns: int = Field(default=3, ge=0)
    machinery_plant_years: int = 2
    dirt_farm_km2: int = Field(default=1, ge=0)

    points_per_propaganda_dollar: Decimal = Decimal(5)
    propaganda_cap: int = 25
    culture_point_price: Decimal = Decimal(5)
    culture_points_a_year: int = 5
    occupied_point_price: Decimal = Decimal(1)
    occupied_points_a_year: int = 10

    mission_price: Decimal = Decimal("0.1")
    missions_in_peace: int = 3
    missions_at_war: int = 5
    mission_unseen: int = 50
    mission_noticed: int = 65
    mission_fails: int = 80
    mission_misleads: int = 90
    least_skew: int = 20
    most_skew: int = 50
    sabotage_die: int = Field(default=6, ge=1)
    limpet_die: int = Field(default=6, ge=1)
    limpet_damage: int = 10
    limpet_full_effect_t: int = Field(default=2000, ge=1)
    watch_price: Decimal = Decimal("0.1")
    watch_penalty: int = 20
    watch_reveals: int = 60

    embassy_price: Decimal = Decimal(1)
    trade_fee: Decimal = Decimal(1)
    trade_rate: Decimal = Decimal(5)
    boutique_bonus: Decimal = Decimal(1)
    alliance_price: Decimal = Decimal(1)
    alliance_upkeep: Decimal = Decimal("0.1")
    partnership_fee: Decimal = Decimal(5)
    partnership_upkeep: Decimal = Decimal("4.9")
    amalgamation_years: int = 10

    stock_designs: dict[DesignId, Design] = Field(default_factory=STOCK_DESIGNS.copy)
    most_designs: int = 60
    ship_prices: dict[ShipType, Decimal] = Field(
        default={
            ShipType.WARSHIP: Decimal(1),
            ShipType.DESTROYER: Decimal("1.25"),
            ShipType.SUBMARINE: Decimal(2),
            ShipType.MTB: Decimal(2),
            ShipType.AUXILIARY: Decimal("0.25"),
        }
    )
    warship_arms_share: Decimal = Decimal(2)
    destroyer_knots: Decimal = Decimal(30)
    largest_destroyer_t: int = 2000
    larger_destroyer_t: int = 3000
    largest_mtb_t: int = 249
    newer_mtb_t: int = 499
    build_months: dict[int, PositiveInt] = Field(
        default=dict(
            zip((0, 250, 500, 1000, 2000, 6000, 12_000, 20_000, 30_000, 40_000, 50_000), range(4, 48, 4), strict=True)
        ),
        min_length=1,
    )
    """By the least tonnage of each band."""
    further_band_t: int = Field(default=10_000, ge=1)
    further_band_months: int = Field(default=4, ge=0)
    mtb_build_months: int = Field(default=8, ge=1)
    launch_progress: int = Field(default=50, ge=0, le=100)
    most_ships: int = 300

    engine_year: int = 1950
    least_block_coefficient: Decimal = Decimal("0.40")
    least_hull_share: Decimal = Field(default=Decimal(20), ge=0, le=100)
    least_machinery_share: Decimal = Field(default=Decimal(60), ge=0)
    least_gun_share: Decimal = Field(default=Decimal(50), ge=0)
    most_shafts: int = 4
    sound_rating: Decimal = Decimal(1)
    destroyer_standard: Decimal = Decimal("0.5")
    slimmest_small_ship: Decimal = Decimal(12)
    slimmest_large_ship: Decimal = Decimal(10)
    large_ship_t: int = 6000
    incident_chance: int = 5
    accident_die: int = Field(default=6, ge=1)
    accident_damage: int = Field(default=5, ge=0)
    boat_allowance: int = 2
    radar_allowance_t: int = 25
    short_torpedo_mm: int = 550
    short_torpedo_m: int = 6
    long_torpedo_m: int = 7
    free_gun_mm: int = 155
    largest_gun_mm: int = 450
    largest_torpedo_mm: int = 610
    research_price: Decimal = Field(default=Decimal(20), ge=0)
    research_turns: int = Field(default=3, ge=1)
    aircraft_year: int = 10
    aircraft_bonus: int = 5
    aircraft_bonus_cap: int = 25

    yards: dict[int, YardSize] = Field(
        default={
            0: YardSize(price=Decimal(5), capacity_t=1000, largest_ship_t=999, simple_ships_only=True),
            1: YardSize(price=Decimal(10), capacity_t=2000, largest_ship_t=5999),
            2: YardSize(price=Decimal(25), capacity_t=5000),
            3: YardSize(price=Decimal(50), capacity_t=10_000),
            4: YardSize(price=Decimal(100), capacity_t=20_000),
            5: YardSize(price=Decimal(250), capacity_t=50_000),
        }
    )
    yard_turns_a_level: int = Field(default=2, ge=1)
    expanding_capacity: Decimal = Field(default=Decimal(50), ge=0, le=100)
    ports: dict[int, PortSize] = Field(
        default={
            0: PortSize(price=Decimal(2), supports_t=1000),
            1: PortSize(price=Decimal(4), supports_t=10_000),
            2: PortSize(price=Decimal(16), supports_t=50_000),
            3: PortSize(price=Decimal(25), supports_t=100_000),
            4: PortSize(price=Decimal(100), supports_t=500_000),
            5: PortSize(price=Decimal(200), supports_t=1_000_000),
        }
    )
    port_turns_a_level: int = Field(default=1, ge=1)
    city_port_discount: Decimal = Decimal(2)
    unsupported_surcharge: Decimal = Field(default=Decimal(100), ge=0)
    least_depth_m: int = Field(default=8, ge=0)
    depth_die: int = Field(default=6, ge=1)
    dredging_price: Decimal = Decimal(1)
    grounding_chance: int = 10

    ship_upkeep: dict[Readiness, Decimal] = _by_readiness("4", "2", "0.5")
    neglect_damage: int = Field(default=5, ge=0)
    repair_share: Decimal = Field(default=Decimal(50), ge=0)
    overhaul_years: int = 10
    overhaul_share: Decimal = Field(default=Decimal(10), ge=0)
    overdue_penalty: int = 5
    overdue_penalty_cap: int = Field(default=50, ge=0, le=100)
    yard_time_share: Decimal = Field(default=Decimal(25), ge=0)
    refurbishment_share: Decimal = Field(default=Decimal(20), ge=0)
    reconstruction_share: Decimal = Field(default=Decimal(25), ge=0)
    part_prices: dict[ShipPart, Decimal] = Field(
        default={
            ShipPart.ARMAMENT: Decimal("0.002"),
            ShipPart.MACHINERY: Decimal("0.002"),
            ShipPart.ARMOUR: Decimal("0.001"),
            ShipPart.FITTINGS: Decimal("0.001"),
            ShipPart.STORES: Decimal("0.0005"),
        }
    )
    retrim_price: Decimal = Decimal("0.0002")
    new_hull_price: Decimal = Decimal("0.002")
    waterline_change: int = 10
    lengthening: int = 10
    reconstruction_t_a_month: int = Field(default=1000, ge=1)
    scrap_share: Decimal = Field(default=Decimal(25), ge=0)
    damaged_parts_share: Decimal = Field(default=Decimal(50), ge=0)

    companies: dict[Company, CompanyType] = Field(
        default={
            Company.HQ: CompanyType(price=Decimal("0.02"), weight_t=50, attack=1, defence=1),
            Company.LI: CompanyType(price=Decimal("0.01"), weight_t=50, attack=1, defence=1),
            Company.HI: CompanyType(price=Decimal("0.01"), weight_t=50, attack=2, defence=1),
            Company.APC: CompanyType(price=Decimal("0.03"), weight_t=120, attack=1, defence=2),
            Company.GT: CompanyType(price=Decimal("0.05"), weight_t=120, attack=2, defence=3),
            Company.ENGINEER: CompanyType(price=Decimal("0.02"), weight_t=50, attack=0, defence=1),
        }
    )
    battalion_size: int = 10
    most_forces: int = 60
    marine_upkeep: dict[Readiness, Decimal] = _by_readiness("5", "2.5", "1")
    green_attack: Decimal = Decimal(50)
    short_voyage_nm: int = 360
    short_voyage_weight: int = Field(default=1, ge=1)
    long_voyage_weight: int = Field(default=4, ge=1)

    ship_by_ship: bool = True
    """Otherwise a naval battle is one roll, on what the fleets cost."""
    battle: Tactics = Tactics()
    fleets_sortie: bool = True
    minor_allies_help: bool = True
    fighting_strength: dict[Readiness, Decimal] = _by_readiness("100", "50", "0")
    auxiliary_strength: Decimal = Decimal(10)
    worst_odds_ratio: Decimal = Decimal(2)
    loser_die: int = Field(default=10, ge=1)
    loser_damage: int = Field(default=10, ge=0)
    winner_die: int = Field(default=6, ge=1)
    winner_damage: int = Field(default=5, ge=0)
    weeks_to_win: int = Field(default=3, ge=1, le=20)
    weekly_fatigue: Decimal = Decimal(5)
    landing_attack: Decimal = Decimal(50)
    well_deck_attack: Decimal = Field(default=Decimal(100), ge=0)
    spotting_attack: Decimal = Decimal(125)
    city_defence: Decimal = Decimal(150)
    loser_losses: Decimal = Field(default=Decimal(10), ge=0, le=100)
    winner_losses: Decimal = Field(default=Decimal(5), ge=0, le=100)
    output_per_militia: Decimal = Field(default=Decimal(20), gt=0)
    militia_zeal: Decimal = Field(default=Decimal(1), ge=0, le=2)

    output_per_garrison: Decimal = Field(default=Decimal(2), gt=0)
    occupied_yield: Decimal = Decimal(50)
    revolt_chance: Decimal = Decimal(50)
    revolt_per_delivery: Decimal = Decimal(1)
    output_per_rebel: Decimal = Field(default=Decimal(4), gt=0)

    terraforming_succeeds: int = 80
    terraforming_fails_safely: int = 95
    exploration_finds: int = 30
    exploration_safe: int = 95

    @model_validator(mode="after")
    def _tables_are_whole(self) -> Self:
        self.require_rows(
            stock_designs={*self.starting_ships, *self.npc_designs},
            ship_prices=ShipType,
            part_prices=ShipPart,
            companies=Company,
            yards={*range(len(self.yards)), self.starting_yard},
            ports={*range(len(self.ports)), self.starting_port},
            ship_upkeep=Readiness,
            marine_upkeep=Readiness,
            fighting_strength=Readiness,
        )
        return self

    @property
    def capital_has_large_harbour(self) -> bool:
        return max(self.starting_port, self.starting_yard) >= self.industry_harbour_size

    def turns_in(self, months: Decimal | int) -> int:
        """The turns that so many months take: rounded up, and at least one."""
        return max(math.ceil(Decimal(months) * self.turns_per_year / 12), 1)

    def year_of(self, turn: int) -> int:
        return (turn - 1) // self.turns_per_year + 1

    def opens_year(self, turn: int) -> bool:
        """Whether the economic turn's orders go in with this game turn."""
        return (turn - 1) % self.turns_per_year == 0

    def closes_year(self, turn: int) -> bool:
        return turn % self.turns_per_year == 0

    @property
    def last_turn(self) -> int | None:
        return self.final_year * self.turns_per_year or None

    def next_new_year(self, turn: int) -> int:
        """The turn that opens the next year."""
        return self.year_of(turn) * self.turns_per_year + 1

    def date_of(self, turn: int) -> str:
        part = (turn - 1) % self.turns_per_year
        if self.turns_per_year == 3:
            return f"{('Early', 'Mid', 'Late')[part]} Year {self.year_of(turn)}"
        return f"Year {self.year_of(turn)}, part {part + 1}"
