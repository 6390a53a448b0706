"""Dance of Shiva's figures. `topics.toml` explains each. Chances and shares are in percent, prices in EP."""

from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.model import Count, Frozen, Percent, Positive
from rules.core.money import Currency
from rules.core.state import House
from rules.core.wording.prose import listed, signed
from rules.shiva.terms import Continent, Heading, Region, Stat

EP = Currency("ep", "{} EP", decimals=0)
ep = EP.show


class Ladder(Frozen):
    """The levels that a stat can have, and the price of moving between them."""

    lowest: int | None
    highest: int
    price: Count = 0
    per: Literal["level", "Population", "colony"] = "level"
    names: tuple[str, ...] = ()
    """From the lowest level up."""
    numbered: bool = True
    """Whether a level's number means anything to a player."""

    def holds(self, level: int) -> bool:
        """Whether the level is on the ladder."""
        return (self.lowest is None or self.lowest <= level) and level <= self.highest

    def show(self, level: int) -> str:
        """A level as players read it: `+1`, `Good (+2)` or `Temples`."""
        rung = level - (self.lowest or 0)
        if not 0 <= rung < len(self.names):
            return signed(level)
        return f"{self.names[rung]} ({signed(level)})" if self.numbered else self.names[rung]

    def __str__(self) -> str:
        if self.names:
            return ", ".join(self.show(rung + (self.lowest or 0)) for rung in range(len(self.names)))
        start = "up" if self.lowest is None else signed(self.lowest)
        return f"{start} to {signed(self.highest)}"


def _rungs(names: str, price: int, per: Literal["level", "Population"] = "level") -> Ladder:
    rungs = tuple(names.split(", "))
    return Ladder(lowest=0, highest=len(rungs) - 1, price=price, per=per, names=rungs, numbered=False)


_LEADERSHIP = Ladder(
    lowest=-2,
    highest=4,
    price=3,
    names=("Corrupted", "Incompetent", "Poor", "Average", "Good", "Very Good", "Excellent"),
)
_RELIGIONS = "Altars, Shrines, Temples, Secular, State Religion, Religious Education, Converting, Jihad/Inquisition"
_LADDERS = {
    Stat.CIVIL: _LEADERSHIP,
    Stat.MILITARY: _LEADERSHIP,
    Stat.COLONIAL: Ladder(lowest=None, highest=3, price=1, per="colony"),
    Stat.EDUCATION: Ladder(lowest=-2, highest=5, price=1, per="Population"),
    Stat.INFRASTRUCTURE: Ladder(lowest=-1, highest=5, price=1, per="Population"),
    Stat.AGRICULTURE: Ladder(lowest=-1, highest=5, price=1, per="Population"),
    Stat.RELIGION: _rungs(_RELIGIONS, 1, "Population"),
    Stat.FREEDOM: Ladder(lowest=0, highest=5, price=3),
    Stat.CONTROL: Ladder(lowest=0, highest=5, price=3),
    Stat.ARMY: _rungs("Rabble, Warriors, Conscripts, Recruits, Professional, Veteran, Elite", 3),
    Stat.NAVY: _rungs("Pirates, Recruits, Professional, Veteran, Elite", 3),
    Stat.MORALE: Ladder(lowest=0, highest=5, names=("None", "Poor", "Average", "Improving", "Very Good", "Excellent")),
}
_STARTING_STATS = {
    Stat.CIVIL: 0,
    Stat.MILITARY: 0,
    Stat.COLONIAL: 0,
    Stat.EDUCATION: 1,
    Stat.INFRASTRUCTURE: 1,
    Stat.AGRICULTURE: 1,
    Stat.RELIGION: 2,
    Stat.FREEDOM: 2,
    Stat.CONTROL: 2,
    Stat.ARMY: 2,
    Stat.NAVY: 1,
    Stat.MORALE: 2,
}


class RegionRule(Frozen):
    """A region's worth, and the regions that it is linked to."""

    value: Count
    grey: bool
    """No state rules its lands, so nobody's leave is needed to trade or settle there."""
    by_sea: tuple[Region, ...]
    by_land: tuple[Region, ...]

    def __str__(self) -> str:
        text = f"base value {self.value}"
        if self.grey:
            text += ", grey"
        if self.by_sea:
            text += f"; by sea to {listed(self.by_sea)}"
        if self.by_land:
            text += f"; by land to {listed(self.by_land)}"
        return text


def _linked(region: Region, links: str) -> tuple[Region, ...]:
    """The regions that pairs such as `EUR-WAF` join to this one."""
    pairs = [link.split("-") for link in links.split()]
    return tuple(Region[other if one == region.name else one] for one, other in pairs if region.name in (one, other))


_SEA = "EUR-WAF EUR-ENA WAF-ESA WAF-IOS ENA-ESA ESA-WSA WSA-WNA IOS-IP IP-EAS IP-ANZ EAS-WNA ANZ-WSA"
_LAND = "EUR-WAF EUR-IOS EUR-EAS IOS-EAS ENA-WNA ESA-WSA"
_BASE_VALUES = {
    Region.EUR: 8,
    Region.WAF: 4,
    Region.IOS: 10,
    Region.IP: 8,
    Region.EAS: 12,
    Region.ANZ: 1,
    Region.ENA: 2,
    Region.WNA: 3,
    Region.ESA: 3,
    Region.WSA: 4,
}
_REGIONS = {
    region: RegionRule(
        value=value,
        grey=region.continent is Continent.AMERICAS or region in (Region.WAF, Region.ANZ),
        by_sea=_linked(region, _SEA),
        by_land=_linked(region, _LAND),
    )
    for region, value in _BASE_VALUES.items()
}


class CircumnavigationGates(Frozen):
    """The regions of which a nation must know one to sail round the world, for each heading."""

    west: tuple[Region, ...]
    east: tuple[Region, ...]

    def toward(self, heading: Heading) -> tuple[Region, ...]:
        return self.west if heading is Heading.WEST else self.east

    def __str__(self) -> str:
        return "; ".join(
            f"{way} once {listed((one.the for one in self.toward(way)), 'or')} is known" for way in Heading
        )


_GATES = {
    Continent.EUROPE: CircumnavigationGates(west=(Region.ESA,), east=(Region.IP, Region.ANZ)),
    Continent.AFRICA: CircumnavigationGates(west=(Region.ESA,), east=(Region.IP, Region.ANZ)),
    Continent.ASIA: CircumnavigationGates(west=(Region.ESA,), east=(Region.WNA, Region.WSA)),
    Continent.AMERICAS: CircumnavigationGates(west=(Region.IOS,), east=(Region.IOS,)),
}


class ShivaHouse(House):
    first_year: int = 1500
    years_per_turn: Positive = 5
    standing_armies_from: Positive = 1
    ocean_ships_from: Positive = 1
    last_turn: Count = 30
    """0 for a game with no end."""

    ranked_by_renown: bool = True
    renown_per_step: Count = 2
    wonder_turns: tuple[Positive, ...] = (15, 20, 25, 30)
    wonder_renown: Count = 40

    starting_population: Positive = 4
    starting_stats: dict[Stat, int] = _STARTING_STATS
    starting_cities: int = Field(default=4, ge=1, le=20)
    starting_divisions: Count = 10
    starting_squadrons: Count = 5
    starting_bank: Count = 0

    ladders: dict[Stat, Ladder] = _LADDERS
    religion_fanaticism: tuple[int, ...] = (0, 0, 0, 0, 0, -1, -2, -3)
    religion_culture: tuple[int, ...] = (0, 0, 1, 2, 3, 2, 3, 4)
    secular_step: int = 3
    civil_in_culture: int = 0

    bank_cap: Count = 12
    least_income: Count = 1
    deserters_per_ep: Count = 5
    domestic_divisor: Positive = 3
    domestic_per_centre: Positive = 4
    freedom_divisor: Positive = 2
    population_per_trade: Positive = 4
    output_per_trade: Positive = 30

    base_growth: int = 2
    growth_per_population: Positive = 10
    outgrown_after: Positive = 2
    outgrown_infrastructure: int = 0
    education_tops_out_after: Positive = 5
    reset_education: int = 1
    reset_culture: int = 1
    discovery_chance: Percent = 5
    discovery_ep: Count = 2

    unrest_per_grievance: Percent = 5
    unrest_per_confidence: Percent = 1
    unrest_cap: Percent = 60
    unrest_cost: Count = 2
    restless_level: int = 3
    revolt_after: Positive = 2
    order_keeping_divisions: Count = 5
    swaying_culture: Positive = 4
    swayed_unrest: Percent = 5
    unswayed_confidence: int = 8
    event_die: int = Field(default=10, ge=2)
    event_ep: Count = 1

    regions: dict[Region, RegionRule] = _REGIONS
    lands_per_region: int = Field(default=4, ge=1, le=20)
    least_output: Percent = 60
    output_die: Positive = 4
    output_per_pip: Percent = 10
    output_lost_to_war: Percent = 20

    divisions_per_ep: Positive = 5
    squadrons_per_ep: Positive = 5
    hired_per_ep: Positive = 8
    hired_quality: Count = 4
    divisions_per_population: Count = 10
    army_upkeep_above: tuple[int, ...] = (20, 40)
    fleet_upkeep_above: tuple[int, ...] = (15, 30)
    overseas_per_ep: Positive = 10
    contingency_shared: bool = True
    needed_per_attacker: Positive = 2

    strength_per_quality: Count = 20
    strength_per_command: Count = 10
    home_ground: Count = 25
    plan_swing: Percent = 20
    loser_losses: Percent = 30
    winner_losses: Percent = 10
    cities_per_population: Positive = 2
    battles_for_veteran: Positive = 2
    wins_for_elite: Positive = 3
    defeats_to_demote: Positive = 3
    native_strength: Decimal = Field(default=Decimal(2), ge=0)
    conquistador_price: Count = 3
    conquistador_strength: Positive = 8

    centre_price: Count = 4
    population_per_centre: Positive = 2
    ruin_chance: Percent = 25

    voyage_price: Count = 3
    voyage_success: int = 31
    voyage_partial: int = 11
    second_try_bonus: Count = 20
    bonus_per_skill: Count = 5
    circumnavigation_price: Count = 4
    circumnavigation_gates: dict[Continent, CircumnavigationGates] = _GATES
    circumnavigation_success: int = 61
    circumnavigation_partial: int = 31
    circumnavigation_finds: Positive = 2
    explorer_price: Count = 1
    overland_success: int = 31
    consent_chance: Percent = 60

    colony_price: Count = 1
    colony_wealth: Count = 2
    colony_resources: Count = 5
    leadership_per_colony: Count = 1
    investment_price: Count = 1
    develop_yield: Count = 4
    develop_limit: Count = 5
    convert_limit: Count = 4
    colonist_resources: Count = 1
    conquest_resources: Count = 2
    colony_revolt_chance: Percent = 10
    colony_revolt_per_culture: Percent = 2
    colony_revolt_loss: Percent = 50
    colony_guard: Count = 5
    militia_per_colonists: Count = 2
    governor_least_arrival: Percent = 50
    assimilating_culture: int = 6
    assimilation_chance: Percent = 10

    great_skill: Positive = 3
    learning_chance: Percent = 50
    death_chance: Percent = 10
    shortest_career: Count = 3
    career_die: Positive = 4

    project_price: Positive = 12
    project_turns: Positive = 3
    project_bonus: Count = 1
    story_ep: Count = 3
    story_points: Percent = 20
    story_resources: Count = 5

    @model_validator(mode="after")
    def _tables_are_whole(self) -> Self:
        self.require_rows(ladders=Stat, starting_stats=Stat, regions=Region, circumnavigation_gates=Continent)
        religion = self.ladders[Stat.RELIGION]
        steps = religion.highest + 1
        if religion.lowest != 0 or len(self.religion_culture) != steps or len(self.religion_fanaticism) != steps:
            raise ValueError("religion_culture and religion_fanaticism need a figure for each step of Religion, from 0")
        return self

    def date_of(self, turn: int) -> str:
        return str(self.first_year + self.years_per_turn * max(turn - 1, 0))

    def lasts_until(self, turn: int) -> bool:
        """Whether that turn will be played."""
        return not self.last_turn or turn <= self.last_turn

    def natives(self, region: Region) -> Decimal:
        """The strength at which a region's natives fight."""
        return self.native_strength * self.regions[region].value
