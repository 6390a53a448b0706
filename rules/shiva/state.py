"""The world of Dance of Shiva between two turns."""

from dataclasses import dataclass
from typing import Protocol, Self

from pydantic import Field, model_validator

from rules.core.model import Count, FactionId, Frozen, Model, Positive
from rules.core.state import Faction, State
from rules.core.turns.turn import Turn
from rules.shiva.house import EP, ShivaHouse
from rules.shiva.terms import Benefit, Centre, Office, Origin, Region, Stat

PlaceId = str
"""A city or a land."""


class Town(Model):
    """A city or a trading post."""

    name: str
    region: Region
    centres: dict[Centre, Origin] = Field(default_factory=dict)
    faith: str = ""
    """That of its religious centre."""
    paid: dict[Centre, Count] = Field(default_factory=dict)
    chartered: bool = False
    """For a post on another nation's soil: that nation lets it become a trade centre."""


class Land(Model):
    """Ground that no player held at the start. It has room for one colony and anyone's trading posts."""

    name: str
    region: Region
    owner: FactionId | None = None


class Colony(Model):
    name: str
    colonists: Count = 1
    wealth: Count
    resources: Count
    times_developed: Count = 0
    governed: bool = False
    allowance: Count = 0
    """The EP that its governor has been paid for this turn's work."""

    def __str__(self) -> str:
        return f"{self.wealth}/{self.resources}"


class Troops(Model):
    """A number of divisions, by kind."""

    standing: Count = 0
    colonial: Count = 0
    """Raised in a colony, and so never overseas."""
    hired: Count = 0

    @property
    def regulars(self) -> int:
        return self.standing + self.colonial

    @property
    def size(self) -> int:
        return self.regulars + self.hired

    def detach(self, divisions: int) -> "Troops":
        """Take out up to that many divisions, the hired first and then colonial troops, and return them."""
        hired = min(divisions, self.hired)
        colonial = min(divisions - hired, self.colonial)
        standing = min(divisions - hired - colonial, self.standing)
        self.standing -= standing
        self.colonial -= colonial
        self.hired -= hired
        return Troops(standing=standing, colonial=colonial, hired=hired)

    def join(self, others: "Troops") -> None:
        self.standing += others.standing
        self.colonial += others.colonial
        self.hired += others.hired


class Garrison(Troops):
    region: Region


class ServiceRecord(Model):
    """The record of the army or of the navy."""

    streak: int = 0
    """Victories in a row, or if negative, defeats."""
    blooded: bool = False
    """It has fought a significant war, and may be trained to Veteran."""


class Contingency(Frozen):
    """A standing order to raise troops when the nation is attacked."""

    divisions: Positive
    standing: bool = False
    sources: tuple[str, ...] = ()
    as_needed: bool = False
    """It raises no more than the attack calls for."""
    on_declaration: bool = False
    """A declaration of war fires it, as well as an attack."""


class Leader(Model):
    name: str
    since: int
    skill: Count = 0


class Project(Model):
    """A great work, and how far it is paid for."""

    name: str
    benefit: Benefit | None
    """None where the moderator sees to its effect."""
    price: Positive
    turns: Positive
    paid: Count = 0
    begun: int | None = None
    finished: bool = False


class PublishedCity(Frozen):
    """A city as other nations know it."""

    name: str
    region: Region


class PublishedStats(Frozen):
    """The part of a stat sheet that is published with each turn."""

    motto: str

    home: Region
    faith: str
    population: int
    economy: int
    culture: int
    confidence: int
    renown: int = 0
    divisions: int
    squadrons: int
    forces: dict[Stat, int]
    voyages: tuple[Region, ...]
    overland_routes: tuple[Region, ...]
    capital: PlaceId
    cities: dict[PlaceId, PublishedCity]


class Expedition(Model):
    """The forces that are away on one attack."""

    troops: Troops
    squadrons: int


class TurnSoFar(Model):
    """What a nation has been through in the turn that is being resolved, for the later steps. It is never stored."""

    opening_leadership: int = 0
    overseas: int = 0
    """The divisions whose overseas upkeep is paid for this turn."""
    afield: dict[PlaceId, Expedition] = Field(default_factory=dict)
    diverted: list[str] = Field(default_factory=list)
    """The kinds of spending whose EP a contingency order took."""
    moved: dict[Stat, int] = Field(default_factory=dict)
    """How many levels each stat has moved."""
    rulers_asked: list[PlaceId] = Field(default_factory=list)
    reached: list[Region] = Field(default_factory=list)
    calmed: int = 0
    """The points that stories take off the chance of unrest."""
    fought: list[tuple[Stat, bool]] = Field(default_factory=list)
    """Each battle's arm, and whether it was won."""
    defeated: bool = False
    conqueror: FactionId | None = None
    """Who took its last city."""
    wealth_home: int = 0
    fortune: int = 0
    """The EP that events, unrest and stories add to next turn's income, or take from it."""
    map_sales: int = 0
    governors_bill: int = 0
    gift: int = 0
    """The EP given as patronage."""
    raised_wonder: bool = False


class Nation(Faction):
    motto: str = ""
    home: Region
    faith: str
    population: Positive
    growth_points: Count = 0
    population_gained: Count = 0
    """Since it last outgrew its Infrastructure."""
    stats: dict[Stat, int]
    paid: dict[Stat, Count] = Field(default_factory=dict)
    bonuses: dict[Benefit, int] = Field(default_factory=dict)
    turns_at_top_education: Count = 0
    turns_of_unrest: Count = 0
    income: dict[str, int] = Field(default_factory=dict)
    """This turn's, term by term, as it was paid."""
    renown: int = 0
    patronage: Count = 0
    """The EP that it has given since it last raised a wonder."""

    capital: PlaceId
    cities: dict[PlaceId, Town]
    cities_lost: Count = 0
    economic_centres: list[PlaceId] = Field(default_factory=list)
    """The oldest first."""
    unplaced_centres: Count = 0
    posts: dict[PlaceId, Town] = Field(default_factory=dict)
    colonies: dict[PlaceId, Colony] = Field(default_factory=dict)

    voyages: list[Region] = Field(default_factory=list)
    overland_routes: list[Region] = Field(default_factory=list)
    half_charted: list[Region] = Field(default_factory=list)

    army: Troops
    """The divisions at home."""
    garrisons: dict[PlaceId, Garrison] = Field(default_factory=dict)
    squadrons: Count
    services: dict[Stat, ServiceRecord] = Field(default_factory=dict)
    contingency: Contingency | None = None
    leaders: dict[Office, Leader] = Field(default_factory=dict)
    projects: dict[str, Project] = Field(default_factory=dict)

    so_far: TurnSoFar = Field(default_factory=TurnSoFar, exclude=True)

    @property
    def treasury(self) -> int:
        return int(self.balance(EP))

    @property
    def divisions(self) -> int:
        """All its divisions but the hired ones, wherever they are."""
        afield = (expedition.troops for expedition in self.so_far.afield.values())
        return sum(troops.regulars for troops in (self.army, *self.garrisons.values(), *afield))

    @property
    def fleet(self) -> int:
        """All its squadrons, with those that are away on an attack."""
        return self.squadrons + sum(expedition.squadrons for expedition in self.so_far.afield.values())

    @property
    def towns(self) -> dict[PlaceId, Town]:
        """Its cities and its trading posts."""
        return self.cities | self.posts

    @property
    def stationed_overseas(self) -> int:
        """The standing divisions outside the home region and the colonies, which cost upkeep."""
        abroad = (troops for key, troops in self.garrisons.items() if key not in self.colonies)
        return sum(troops.standing for troops in abroad if troops.region is not self.home)

    def begin_turn(self) -> None:
        """Start its record of the turn afresh."""
        self.so_far = TurnSoFar(opening_leadership=self.stats[Stat.COLONIAL], overseas=self.stationed_overseas)

    def with_own_forces(self) -> Self:
        """A copy whose forces can be changed, and nothing else."""
        garrisons = {key: troops.model_copy() for key, troops in self.garrisons.items()}
        so_far = self.so_far.model_copy(update={"afield": dict(self.so_far.afield)})
        return self.model_copy(update={"army": self.army.model_copy(), "garrisons": garrisons, "so_far": so_far})

    def militia(self, land: PlaceId, house: ShivaHouse) -> int:
        """The divisions that a colony there turns out in its own defence."""
        return self.colonies[land].colonists * house.militia_per_colonists if land in self.colonies else 0

    def published_cities(self) -> dict[PlaceId, PublishedCity]:
        return {key: PublishedCity(name=city.name, region=city.region) for key, city in self.cities.items()}

    def skill(self, office: Office) -> int:
        return self.leaders[office].skill if office in self.leaders else 0

    def garrison(self, place: "CityOrLand") -> Garrison:
        """Its garrison in a place, which is begun if there is none."""
        return self.garrisons.setdefault(place.id, Garrison(region=place.region))

    def open_post(self, place: "CityOrLand") -> Town:
        """Open a trading post in a place, unless it has one there, and return the post."""
        return self.posts.setdefault(place.id, Town(name=place.name, region=place.region))

    def bring_home(self, troops: Troops) -> None:
        self.army.join(Troops(standing=troops.regulars, hired=troops.hired))


class Market(Model):
    """A region's economy this turn."""

    percent: Count
    residents: dict[FactionId, int] = Field(default_factory=dict)
    """The domestic economies of the nations whose home it is."""


class War(Model):
    sides: tuple[FactionId, FactionId]
    since: int
    battles: dict[Stat, Count] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CityOrLand:
    """A city or a land, as anyone who knows its region sees it."""

    id: PlaceId
    name: str
    region: Region
    owner: FactionId | None
    is_city: bool = False
    colony: str = ""

    @property
    def label(self) -> str:
        """Either name finds it in an order."""
        return f"{self.colony} ({self.name})" if self.colony not in ("", self.name) else self.name


class OrderContext(Protocol):
    """What an order needs to know to take effect: the world when the turn resolves, a view in a forecast."""

    @property
    def house(self) -> ShivaHouse: ...

    @property
    def turn(self) -> int: ...

    def place(self, key: PlaceId) -> CityOrLand: ...


class World(State[ShivaHouse, Nation]):
    """The whole state of a game."""

    lands: dict[PlaceId, Land]
    markets: dict[Region, Market] = Field(default_factory=dict)
    wars: list[War] = Field(default_factory=list)
    entries: dict[FactionId, PublishedStats] = Field(default_factory=dict)
    """Each nation's stats as they were last published."""
    battlefields: dict[PlaceId, Region] = Field(default_factory=dict, exclude=True)
    """Where there is fighting in the turn that is being resolved."""

    @model_validator(mode="after")
    def _stats_are_on_their_ladders(self) -> Self:
        for nation in self.factions.values():
            for stat, ladder in self.house.ladders.items():
                if stat not in nation.stats or not ladder.holds(nation.stats[stat]):
                    lowest = "" if ladder.lowest is None else f"at least {ladder.lowest} and "
                    raise ValueError(f"{nation.name}'s {stat} must be {lowest}at most {ladder.highest}")
        return self

    @model_validator(mode="after")
    def _places_exist(self) -> Self:
        """Refuse an edit that names a place that is not there, and republish the cities that an edit changed."""
        places = {*self.lands, *(key for nation in self.factions.values() for key in nation.cities)}
        for faction, nation in self.factions.items():
            if nation.active and nation.capital not in nation.cities:
                raise ValueError(f"{nation.name}'s capital must be one of its cities")
            unknown = ({*nation.posts, *nation.garrisons} - places) | (nation.colonies.keys() - self.lands.keys())
            if unknown:
                raise ValueError(f"{nation.name} would hold something in {min(unknown)}, and there is no such place")
            published = self.entries.get(faction)
            if published and published.cities.keys() != nation.cities.keys():
                self.entries[faction] = published.model_copy(update={"cities": nation.published_cities()})
        return self

    def is_in_play(self, faction: FactionId | None) -> bool:
        """Whether an id names an active nation. A moderator may have retired it, or mistyped the id."""
        return faction in self.factions and self.factions[faction].active

    def place(self, key: PlaceId) -> CityOrLand:
        if land := self.lands.get(key):
            owner = land.owner if self.is_in_play(land.owner) else None
            colony = self.factions[owner].colonies.get(key) if owner else None
            return CityOrLand(key, land.name, land.region, owner, colony=colony.name if colony else "")
        for faction, nation in self.factions.items():
            if city := nation.cities.get(key):
                return CityOrLand(key, city.name, city.region, faction if nation.active else None, is_city=True)
        raise KeyError(key)

    def has_place(self, key: PlaceId) -> bool:
        return key in self.lands or any(key in nation.cities for nation in self.factions.values())

    def wars_of(self, faction: FactionId) -> dict[FactionId, War]:
        """A nation's wars, by enemy."""
        own = [war for war in self.wars if faction in war.sides]
        return {side: war for war in own for side in war.sides if side != faction}

    def war_between(self, one: FactionId, other: FactionId) -> War | None:
        return next((war for war in self.wars if one != other and one in war.sides and other in war.sides), None)


ShivaTurn = Turn[World]
