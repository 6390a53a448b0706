"""The world of Nova Terra between two turns."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.model import Count, FactionId, Frozen, Model
from rules.core.state import Faction, State
from rules.core.turns.turn import Turn
from rules.nova_terra.assets import Force, Harbour, PlaceId, Ship, UnitId
from rules.nova_terra.design.figures import Design, DesignId, Sketch, Tech
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.terms import Industry, Matter, Stat

CityId = PlaceId
SiteId = PlaceId
Position = tuple[int, int]
"""Nautical miles east and south of the middle of the chart."""

HIGHEST_STAT = 99


Culture = dict[Stat, Annotated[int, Field(ge=0, le=HIGHEST_STAT)]]


class ChartedPlace(Model):
    """A city or a site, with its position on the chart."""

    name: str
    at: Position = (0, 0)
    depth_m: int | None = Field(default=None, ge=0)
    """Sounded when the first port or yard is bought there."""


class City(ChartedPlace):
    output: Decimal = Field(ge=0)
    export: str = ""
    industry: Industry | None = None
    calibres: list[str] = Field(default_factory=list)
    """What its Arsenal makes, such as `203 mm guns`."""
    idle_until: int = 0
    """The turn in which its Arsenal works again, after retooling."""
    for_destroyers: bool = False
    """Its Machinery Plant makes engines for destroyer hulls, and not for those of full strength."""
    site: SiteId | None = None
    """Where it was founded, if that was away from the nation's other cities."""
    founded: int = 0
    """The year in which it was built; 0 for the first cities."""


class HeldCity(City):
    """An occupied city. It is kept by its occupier, so its industry and harbour serve nobody."""

    owner: FactionId
    culture: Culture
    swayed: dict[Stat, int] = Field(default_factory=dict)
    harbour: Harbour | None = None
    open_to: list[FactionId] = Field(default_factory=list)
    """Other nations that may spread propaganda there."""
    partner_turns: int | None = None
    """How long it has been its occupier's partner, if it is."""


class Site(ChartedPlace):
    """A spot on the hostile land, which can be terraformed and built on."""

    terraformed_km2: int = Field(default=0, ge=0)


class CityEntry(Frozen):
    """A city as the encyclopedia gives it."""

    name: str
    at: Position
    output: Decimal
    """As of the last Economic Report, so that a sponsor cannot check whether its sabotage really worked."""
    export: str
    industry: Industry | None
    calibres: tuple[str, ...] = ()
    owner: FactionId | None = None
    """Set while it is occupied."""


class ShipEntry(Frozen):
    """A ship as the encyclopedia gives it."""

    name: str
    design: DesignId
    launched: bool
    finished: bool


class EncyclopediaEntry(Frozen):
    """A nation's page in the encyclopedia: all that other nations know of it."""

    npc: bool = False
    motto: str = ""
    culture: Culture = Field(default_factory=dict)
    economy: Decimal = Decimal(0)
    trade_base: Decimal = Decimal(0)
    tax: Decimal = Decimal(0)
    cities: dict[CityId, CityEntry] = Field(default_factory=dict)
    capital: CityId = ""
    home: Position = (0, 0)
    held: dict[CityId, CityEntry] = Field(default_factory=dict)
    harbours: dict[PlaceId, str] = Field(default_factory=dict)
    ships: dict[UnitId, ShipEntry] = Field(default_factory=dict)
    designs: dict[DesignId, Design] = Field(default_factory=dict)
    """Its own designs of which a ship is afloat."""
    outlines: dict[DesignId, str] = Field(default_factory=dict)
    """Those that are only on the slip."""
    technology: tuple[Tech, ...] = ()
    patron: FactionId | None = None
    treaties: dict[FactionId, str] = Field(default_factory=dict)
    score: int = 0
    """As of the last Economic Report, in a game that has a final year."""

    @property
    def output(self) -> Decimal:
        return sum((city.output for city in self.cities.values()), Decimal(0))

    def afloat(self, house: NovaHouse) -> list[Design]:
        """The design of each finished ship."""
        keys = (ship.design for ship in self.ships.values() if ship.finished)
        return [design for key in keys if (design := self.designs.get(key) or house.stock_designs.get(key))]


class CallToArms(Frozen):
    """An ally's call to arms, which lapses with the alliance unless answered by the end of turn `due`."""

    ally: FactionId
    enemy: FactionId
    due: int


class YearSummary(Frozen):
    """A year's tax and growth, in percent, for the Economic Report."""

    tax: int
    growth: Decimal


class Nation(Faction):
    motto: str = ""
    culture: Culture
    cities: dict[CityId, City]
    capital: CityId
    home: Position = (0, 0)
    """The middle of its waters."""
    held: dict[CityId, HeldCity] = Field(default_factory=dict)
    tax: Decimal = Field(ge=0, le=100)
    """Percent of the economy a turn. It can only rise within a year, so it is also the year's highest rate."""
    opening_output: Decimal
    trade_base: Decimal
    """City output at the start of last year, which is what partners trade with."""
    growth_due: Decimal = Decimal(0)
    """Rolled as a year closes, and allotted among cities as the next one opens."""
    last_year: YearSummary | None = None
    swayed: dict[Stat, int] = Field(default_factory=dict)
    """Points that propaganda has moved each stat this year."""
    calls: list[CallToArms] = Field(default_factory=list)
    harbours: dict[PlaceId, Harbour] = Field(default_factory=dict)
    designs: dict[DesignId, Design] = Field(default_factory=dict)
    sketches: dict[DesignId, Sketch] = Field(default_factory=dict)
    """Designs that still lack some figures."""
    ships: dict[UnitId, Ship] = Field(default_factory=dict)
    forces: dict[UnitId, Force] = Field(default_factory=dict)
    spare_parts: Decimal = Field(default=Decimal(0), ge=0)
    """The worth of the fittings that it has kept from refits and scrapped ships."""
    scrap_due: Decimal = Field(default=Decimal(0), ge=0)
    research: dict[Tech, Count] = Field(default_factory=dict)
    """The turns still to go; 0 for what is known."""
    terraformed_km2: Count = 0
    """What its own marines have cleared."""
    entry: EncyclopediaEntry = EncyclopediaEntry()

    @property
    def output(self) -> Decimal:
        return sum((city.output for city in self.cities.values()), Decimal(0))

    @property
    def technology(self) -> list[Tech]:
        return sorted(tech for tech, turns in self.research.items() if not turns)

    def working(self, industry: Industry, house: NovaHouse) -> list[City]:
        """The cities where an industry is not dormant."""
        return [one for one in self.cities.values() if one.industry is industry and one.output >= house.industry_output]

    def designs_in_use(self) -> set[DesignId]:
        """The designs that its ships are built to, or are being refitted to."""
        refits = {ship.job.design for ship in self.ships.values() if ship.job and ship.job.design}
        return refits | {ship.design for ship in self.ships.values()}

    def design_of(self, ship: Ship, house: NovaHouse) -> Design:
        return self.designs.get(ship.design) or house.stock_designs[ship.design]


class Pact(Model):
    last_turn: int | None = None


class Trade(Model):
    owed: dict[FactionId, Decimal] = Field(default_factory=dict)
    """What is left of each side's start-up fee."""
    first_turn: int | None = None
    embargoed: bool = False


class Partnership(Model):
    patron: FactionId
    turns: int = 0
    """Unbroken turns so far."""


class Relation(Model):
    """How two nations stand. With nothing set they are informal."""

    war: bool = False
    embassy: bool = False
    suspended: bool = False
    pact: Pact | None = None
    trade: Trade | None = None
    alliance: bool = False
    partnership: Partnership | None = None

    @property
    def formal(self) -> bool:
        return self.embassy and not self.suspended

    @property
    def allied(self) -> bool:
        return self.formal and self.alliance

    @property
    def partnered(self) -> bool:
        return self.formal and self.partnership is not None

    def trades_in(self, turn: int) -> bool:
        trade = self.trade
        if trade is None or trade.first_turn is None:
            return False
        return self.formal and not trade.embargoed and trade.first_turn <= turn

    def __str__(self) -> str:
        if self.war:
            return "at war"
        if not self.formal:
            return "relations suspended" if self.suspended else "informal"
        trade = "trade embargoed" if self.trade and self.trade.embargoed else "trade"
        held = {"pact": self.pact, trade: self.trade, "alliance": self.alliance, "partnership": self.partnership}
        return ", ".join(["embassy", *(name for name, treaty in held.items() if treaty)])


class PropagandaCampaign(Frozen):
    """Propaganda that waits for its roll."""

    buyer: FactionId
    nation: FactionId
    matter: Matter
    stat: Stat
    partner: FactionId | None
    points: Decimal
    """Positive helps the matter along."""


class Limpet(Frozen):
    """A mine on a hull, which waits for its time and place."""

    nation: FactionId
    ship: UnitId
    place: PlaceId | None
    after_battle: bool
    roll: int


class Discovery(Model):
    """A technology that is open to research."""

    price: Decimal = Field(ge=0)
    turns: int = Field(ge=1)
    only_for: list[FactionId] = Field(default_factory=list)
    """Empty if any nation may research it."""


class World(State[NovaHouse, Nation]):
    sites: dict[SiteId, Site] = Field(default_factory=dict)
    relations: dict[FactionId, dict[FactionId, Relation]] = Field(default_factory=dict)
    """Each pair once, under the id that sorts first."""
    campaigns: list[PropagandaCampaign] = Field(default_factory=list)
    limpets: list[Limpet] = Field(default_factory=list)
    arms_caches: dict[CityId, Count] = Field(default_factory=dict)
    """Companies' worth of weapons that have been smuggled into each occupied city."""
    unlocked: dict[Tech, Discovery] = Field(default_factory=dict)
    naval_battle_this_year: bool = False

    @property
    def homes(self) -> tuple[Position, ...]:
        return tuple(sorted(nation.home for nation in self.factions.values()))

    @property
    def powers(self) -> tuple[FactionId, ...]:
        """The nations that are not minor, in play or not."""
        return tuple(sorted(key for key, nation in self.factions.items() if nation.seat))

    @property
    def city_ids(self) -> set[CityId]:
        """Every city, whether its own nation has it or an enemy holds it."""
        return {key for nation in self.factions.values() for key in (*nation.cities, *nation.held)}

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        """Refuse an id that names nothing, so that a moderator's slip does not break the next turn."""
        nations = self.factions.values()
        house = self.house
        places = {*self.sites, *self.city_ids}
        for nation in nations:
            units = (*nation.ships.values(), *nation.forces.values())
            harbours = nation.harbours
            ports = {size for one in harbours.values() for size in (one.port.size, one.port.planned_size)}
            yards = {size for one in harbours.values() for size in (one.yard.size, one.yard.planned_size)}
            unknown: dict[str, Collection[object]] = {
                "place": {*harbours, *(unit.place for unit in units)} - places,
                "design": nation.designs_in_use() - nation.designs.keys() - house.stock_designs.keys(),
                "nation": {city.owner for city in nation.held.values() if city.owner not in self.factions},
                "port size": ports - {None, *house.ports},
                "yard size": yards - {None, *house.yards},
            }
            for noun, keys in unknown.items():
                if keys:
                    raise ValueError(f"{nation.name} refers to the {noun} “{min(map(str, keys))}”, and there is none")
        return self

    def is_active(self, nation: FactionId) -> bool:
        """Whether a nation is in play. It is not if retired or absorbed, or if a moderator has mistyped its id."""
        return nation in self.factions and self.factions[nation].active

    def between(self, one: FactionId, other: FactionId) -> Relation:
        """How two nations stand. To change how an informal pair stands, use `relate`."""
        first, second = sorted((one, other))
        return self.relations.get(first, {}).get(second) or Relation()

    def relate(self, one: FactionId, other: FactionId, relation: Relation | None) -> None:
        """Set how two nations stand. None makes them informal."""
        first, second = sorted((one, other))
        if relation is None:
            self.relations.get(first, {}).pop(second, None)
        else:
            self.relations.setdefault(first, {})[second] = relation

    def relations_of(self, nation: FactionId) -> dict[FactionId, Relation]:
        """A nation's relations with all but the nations that have been retired."""
        earlier = {first: pairs[nation] for first, pairs in self.relations.items() if nation in pairs}
        relations = sorted({**earlier, **self.relations.get(nation, {})}.items())
        return {other: one for other, one in relations if other not in self.factions or self.factions[other].active}

    def pairs(self) -> Iterator[tuple[FactionId, FactionId, Relation]]:
        for first in sorted(self.relations):
            for second, relation in sorted(self.relations[first].items()):
                yield first, second, relation

    def at_war(self, nation: FactionId) -> bool:
        return any(relation.war for relation in self.relations_of(nation).values())

    def belligerents(self) -> set[FactionId]:
        return {side for first, second, relation in self.pairs() if relation.war for side in (first, second)}

    def patron_of(self, nation: FactionId) -> FactionId | None:
        """The nation whose puppet this is. Only a minor nation can be one."""
        if self.factions[nation].seat:
            return None
        return next((other for other, relation in self.relations_of(nation).items() if relation.partnership), None)

    def puppets_of(self, nation: FactionId) -> list[FactionId]:
        return [other for other in self.relations_of(nation) if self.patron_of(other) == nation]


NovaTurn = Turn[World]
