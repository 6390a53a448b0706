"""New Edo's figures. `topics.toml` explains each, and `tables.toml` holds the tables."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.model import Count, Percent, Positive
from rules.core.state import House
from rules.new_edo.goods import Price
from rules.new_edo.tables import TABLES, Arms, Recipe, StructureRow, TerrainRow, UnitRow
from rules.new_edo.terms import Building, Good, JobItem, Kind, Terrain, UnitKind

LAST_TIER = 9
Face = Annotated[int, Field(ge=0, le=7)]


class EdoHouse(House):
    turns_per_year: Positive = 4
    last_turn: Positive = 24

    terrain: dict[Terrain, TerrainRow] = Field(default=TABLES["terrain"], validate_default=True)
    structures: dict[Building, StructureRow] = Field(default=TABLES["structures"], validate_default=True)
    units: dict[UnitKind, UnitRow] = Field(default=TABLES["units"], validate_default=True)
    products: dict[Good, Recipe] = Field(default=TABLES["products"], validate_default=True)
    export_values: dict[Good, Count] = Field(default=TABLES["export_values"], validate_default=True)

    map_side: int = Field(default=5, ge=4, le=5)
    zone_room: Positive = 12
    second_site_chance: Percent = 50
    deep_site_chance: Percent = 15
    site_dice: int = Field(default=2, ge=1, le=20)
    mineral_site_size: Positive = 8
    mercury_site_size: Positive = 5
    deep_site_factor: Positive = 2
    digging_die: Positive = 6
    survey_roll: Face = 4
    advanced_survey_roll: Face = 3

    starting_stock: Price = "25B 15R 30M"
    starting_colonists: Positive = 10
    starting_assets: tuple[Kind, ...] = (
        Building.COMMAND_CENTRE,
        Building.SMC,
        Building.BIOMASS_PLANT,
        Building.POWER_PLANT,
        Building.HABDOME,
        Building.HABDOME,
        Building.LINK,
        UnitKind.BUILDER,
        UnitKind.SECURITY_TEAM,
    )
    extras: Count = 2
    extras_on_offer: dict[Kind, Count] = Field(
        default={
            UnitKind.SECURITY_TEAM: 2,
            UnitKind.SURVEY_TEAM: 2,
            Building.POWER_PLANT: 1,
            Building.LINK: 1,
            Building.HABDOME: 1,
            UnitKind.BULK_CARRIER: 1,
            Building.FENCE: 1,
        }
    )
    default_extras: tuple[Kind, ...] = (UnitKind.SURVEY_TEAM, UnitKind.SURVEY_TEAM)

    resident_food: Count = 2
    farm_food: Count = 10
    orbital_food: Count = 5
    famine_step: Positive = 5
    certificate_turns: Positive = 3

    longest_queue: Positive = 20
    hauling_turns: Count = 1
    rebuild_price: Price = "1M"
    repair_price: Price = "1M"
    scrap_percent: Percent = 50
    warehouse_kits: Count = 20
    weather_die: Positive = 20

    kept_food_turns: Count = 2
    kept_stock: Price = "6R 20M"
    station_percent: Count = 200
    station_building_percent: Count = 50
    value_per_credit: Positive = 5
    credits_per_point: Count = 10
    requisition_limit: Count = 10
    requisition_percent: Positive = 75
    shuttle_freight: Count = 10

    starting_price: Positive = 100
    lowest_price: Count = 1
    value_per_point: Positive = 20
    grace_turns: Count = 4
    no_export_penalty: Count = 2
    management_points: Count = 1
    diversity_points: Count = 1
    technology_points: Count = 2
    vision_points: Count = 1
    vision_length: Positive = 100
    vision_turns: Positive = 4
    vision_promises: Count = 2
    broken_promise_points: Count = 8
    market_swing: Count = 1
    reward_step: Positive = 100
    warning_turns: Positive = 4
    closing_turns: Positive = 12
    import_share_price: Count = 120

    censure_turns: Count = 4
    censure_points: Count = 5
    relief_crew: Count = 6
    relief_stock: Price = "25B 6M"
    relief_garrison: Count = 2
    bailout_points: Count = 10

    recruit_die: Positive = 6
    people_per_police: Positive = 20
    people_per_recreation: Positive = 40
    chaos_penalty: Count = 1
    demoralised_penalty: Count = 2
    disadvantaged_penalty: Count = 1
    demoralising_losses: Positive = 3
    disadvantage_gap: Positive = 2

    fake_tests: Count = 2
    fake_roll: Face = 5
    decoys: Count = 3
    marker_roll: Face = 1

    default_tier: int = Field(default=3, ge=0, le=LAST_TIER)
    default_ratio: Positive = 2
    rout_ratio: Positive = 2
    winner_loss_roll: Face = 1
    loser_loss_roll: Face = 2
    military_bonus: Count = 1
    militia: Arms = Arms(ground=1, defence=1)
    prison_turns: Positive = 4
    hit_points: int = Field(default=2, ge=2)
    cover_hit_points: Count = 5
    space_air_power: Count = 12
    space_roll: Face = 4

    @model_validator(mode="after")
    def _tables_are_whole(self) -> Self:
        self.require_rows(terrain=Terrain, structures=Building, units=UnitKind)
        return self

    def recipe(self, item: JobItem) -> Recipe:
        if isinstance(item, Building):
            return self.structures[item]
        return self.units[item] if isinstance(item, UnitKind) else self.products[item]

    @property
    def plans(self) -> dict[Kind, int]:
        """The price of each plan, the cheapest first."""
        kinds: list[Kind] = [*Building, *UnitKind]
        prices = {kind: self.recipe(kind).plan for kind in kinds}
        return {kind: prices[kind] for kind in sorted(kinds, key=lambda kind: prices[kind]) if prices[kind]}

    def date_of(self, turn: int) -> str:
        year, part = divmod(turn - 1, self.turns_per_year)
        return f"Q{part + 1} of year {year + 1}" if turn else "The landing"
