"""New Edo between two turns."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Protocol, Self

from pydantic import Field, model_validator

from rules.core.model import FactionId, Model
from rules.core.state import Faction, State
from rules.core.turns.turn import Turn
from rules.core.wording.words import slug
from rules.new_edo.assets import AssetId, Job, JobId, Placement, SiteId, Structure, Unit
from rules.new_edo.geography import ORBIT, Continent, MapId, ZoneId, map_of
from rules.new_edo.goods import CURRENCIES
from rules.new_edo.house import LAST_TIER, EdoHouse
from rules.new_edo.tables import TerrainRow
from rules.new_edo.terms import Attitude, Building, Good, Kind, Role, UnitKind


class Site(Model):
    """A deposit of ore, as it really is."""

    ore: Good
    left: int = Field(ge=0)
    deep: bool = False


class Find(Model):
    """A site, as a colony knows it."""

    zone: ZoneId
    ore: Good
    buried: bool = False
    left: int | None = None
    """Known once the colony has had a Mining Unit on it."""


class Sighting(Model):
    """What one rival had in one zone when it was last seen, by appearance."""

    turn: int
    structures: list[str] = Field(default_factory=list)
    links: list[ZoneId] = Field(default_factory=list)
    fences: list[str] = Field(default_factory=list)
    units: list[str] = Field(default_factory=list)


class Stance(Model):
    """How a colony meets rivals: its attitude, the last tier that it raises to, and the odds at which it backs down."""

    attitude: Attitude = Attitude.GUARD
    tier: int | None = Field(default=None, ge=0, le=LAST_TIER)
    ratio: Decimal | None = Field(default=None, gt=0)
    militia: bool = False


class PlayerMarker(Model):
    """A player who has left the base."""

    zone: ZoneId
    riding: AssetId | None = None
    grounded_until: int = 0


class Prisoner(Model):
    kind: UnitKind
    owner: FactionId
    captor: FactionId
    until: int


class Censure(Model):
    """The public blame for an attack."""

    until: int
    victims: list[FactionId]


class TurnLog(Model):
    """What one step of a turn leaves for the later ones, and for the next turn."""

    ordered: list[JobId] = Field(default_factory=list)
    moved_from: dict[AssetId, ZoneId] = Field(default_factory=dict)
    started_in: dict[AssetId, ZoneId] = Field(default_factory=dict)
    """Where each unit that has moved began the turn, for the fences in its way."""
    called_from: dict[AssetId, ZoneId] = Field(default_factory=dict)
    raiding: dict[AssetId, ZoneId] = Field(default_factory=dict)
    spent: list[AssetId] = Field(default_factory=list)
    """Units and factories that can do no more work this turn."""
    withdrawn: list[AssetId] = Field(default_factory=list)
    overflown: list[ZoneId] = Field(default_factory=list)
    evicted_from: list[ZoneId] = Field(default_factory=list)
    contested: list[ZoneId] = Field(default_factory=list)
    """Where enemies under arms held their ground, so that it can neither work nor raid there."""
    militia_out: bool = False
    drilling: bool = False
    working: list[AssetId] = Field(default_factory=list)
    beds: int = 0
    homeless: int = 0
    domes_closed: bool = False
    people_lost: int = 0
    structures_lost: int = 0
    famine: bool = False
    chaotic: bool = False
    disadvantaged: bool = False
    hauled: int = 0
    building_station: bool = False
    shuttle_lost: bool = False
    exported: int = 0
    share_move: int = 0
    dividend_points: int = 0
    victims: list[FactionId] = Field(default_factory=list)
    """The colonies that it attacked away from its own map."""
    attacked: bool = False
    bailed_out: bool = False

    @property
    def work_halted(self) -> bool:
        return self.militia_out or self.drilling


class Colony(Faction):
    sponsor: str = ""
    base: ZoneId
    colonists: int = Field(ge=0)
    structures: dict[AssetId, Structure] = Field(default_factory=dict)
    kits: dict[AssetId, Structure] = Field(default_factory=dict)
    units: dict[AssetId, Unit] = Field(default_factory=dict)
    jobs: dict[JobId, Job] = Field(default_factory=dict)
    serials: dict[str, int] = Field(default_factory=dict)
    """The last number given to each kind, so that no name is used twice."""
    markers: dict[Role, PlayerMarker] = Field(default_factory=dict)

    priority: list[Kind] = Field(default_factory=list)
    keep: dict[Good, int] = Field(default_factory=dict)
    recruiting: bool = True
    stance: Stance = Field(default_factory=Stance)
    zone_stances: dict[ZoneId, Stance] = Field(default_factory=dict)
    friends: list[FactionId] = Field(default_factory=list)

    finds: dict[SiteId, Find] = Field(default_factory=dict)
    ruled_out: dict[ZoneId, list[Good]] = Field(default_factory=dict)
    ruled_out_deep: dict[ZoneId, list[Good]] = Field(default_factory=dict)
    sightings: dict[ZoneId, dict[FactionId, Sighting]] = Field(default_factory=dict)

    plans: list[Kind] = Field(default_factory=list)
    research_turns: int = Field(default=0, ge=0)
    domes_closed: bool = False
    militia_drilled: bool = False

    share_price: int = Field(ge=0)
    rewards: int = Field(default=0, ge=0)
    total_exported: int = Field(default=0, ge=0)
    turns_without_exports: int = Field(default=0, ge=0)
    vision_turn: int | None = None
    promised: list[Building] = Field(default_factory=list)
    """What its vision has yet to deliver."""
    censure: Censure | None = None

    this_turn: TurnLog = Field(default_factory=TurnLog)
    last_turn: TurnLog = Field(default_factory=TurnLog)

    @property
    def home(self) -> MapId:
        return map_of(self.base)

    def stock(self, good: Good) -> int:
        return int(self.balance(CURRENCIES[good]))

    def having(self, *kinds: Building) -> dict[AssetId, Structure]:
        """Its standing structures of those kinds."""
        return {key: one for key, one in self.structures.items() if one.kind in kinds}

    def at_work(self, *kinds: Building) -> list[Structure]:
        """Its structures of those kinds that were given power and staff this turn."""
        return [one for key, one in self.having(*kinds).items() if key in self.this_turn.working]

    def stance_in(self, zone: ZoneId) -> Stance:
        return self.zone_stances.get(zone, self.stance)

    def next_number(self, series: str) -> tuple[str, int]:
        """A new id, and the number in it."""
        key = slug(series)
        self.serials[key] = self.serials.get(key, 0) + 1
        return f"{key}-{self.serials[key]}", self.serials[key]

    def add_structure(self, kind: Building, place: Placement, turn: int) -> AssetId:
        key, number = self.next_number(kind)
        self.structures[key] = Structure(kind=kind, number=number, since=turn, **place.model_dump())
        return key

    def add_unit(self, kind: UnitKind, zone: ZoneId, turn: int) -> AssetId:
        key, number = self.next_number(kind)
        self.units[key] = Unit(kind=kind, number=number, zone=zone, since=turn)
        return key

    def add_job(self, job: Job) -> JobId:
        key, _ = self.next_number("job")
        self.jobs[key] = job
        return key

    def passengers(self, carrier: AssetId) -> list[AssetId]:
        return [key for key, unit in self.units.items() if unit.aboard == carrier]

    def with_contents(self, carrier: AssetId) -> Iterator[AssetId]:
        """A unit and all that it carries."""
        yield carrier
        for passenger in self.passengers(carrier):
            yield from self.with_contents(passenger)

    def outermost(self, key: AssetId) -> AssetId:
        """The unit itself, or whatever it travels in."""
        carrier = self.units[key].aboard
        return self.outermost(carrier) if carrier else key

    def move(self, key: AssetId, zone: ZoneId) -> None:
        """Move a unit, with its passengers and any player who rides with it."""
        moving = list(self.with_contents(key))
        for one in moving:
            self.this_turn.started_in.setdefault(one, self.units[one].zone)
            self.units[one].zone = zone
        for marker in self.markers.values():
            if marker.riding in moving:
                marker.zone = zone

    def remove_unit(self, key: AssetId) -> Unit:
        """Take a unit off the map. Whoever was aboard is left standing."""
        for passenger in self.passengers(key):
            self.units[passenger].aboard = None
        for marker in self.markers.values():
            if marker.riding == key:
                marker.riding = None
        return self.units.pop(key)

    def zones(self) -> set[ZoneId]:
        """The zones where it has a structure, a unit or a player on the ground."""
        things: list[Structure | Unit | PlayerMarker] = [*self.structures.values(), *self.units.values()]
        return {one.zone for one in (*things, *self.markers.values())} - {ORBIT}


class World(State[EdoHouse, Colony]):
    continent: Continent
    sites: dict[ZoneId, dict[SiteId, Site]]
    harvested: dict[ZoneId, int] = Field(default_factory=dict)
    prisoners: list[Prisoner] = Field(default_factory=list)

    @model_validator(mode="after")
    def _everything_is_somewhere(self) -> Self:
        """Refuse a zone or a carrier that is not there, so that a moderator's slip is caught when it is made."""
        for colony in self.factions.values():
            if lost := sorted(zone for zone in (colony.base, *colony.zones()) if not self.continent.holds(zone)):
                home = colony.home if colony.home in self.continent.maps else next(iter(self.continent.maps), "map")
                raise ValueError(f"there is no zone {lost[0]}; a zone is written like {home}-c3")
            for key, unit in colony.units.items():
                if unit.aboard == key or unit.aboard not in (None, *colony.units):
                    raise ValueError(f"{colony.name}'s {unit.name} cannot be aboard {unit.aboard}")
        return self


EdoTurn = Turn[World]


class Setting(Protocol):
    """What the world and a view of it have in common, so that an order means the same to both."""

    @property
    def turn(self) -> int: ...
    @property
    def house(self) -> EdoHouse: ...
    @property
    def continent(self) -> Continent: ...


def ground(setting: Setting, zone: ZoneId) -> TerrainRow:
    """The figures of a zone's terrain."""
    return setting.house.terrain[setting.continent.terrain(zone)]


def where(setting: Setting, colony: Colony, zone: ZoneId) -> str:
    """A zone's name, as that colony calls it."""
    return setting.continent.label(zone, colony.home)


def colonies(turn: EdoTurn) -> list[tuple[FactionId, Colony]]:
    """The colonies that are still open, in an order drawn by lot."""
    return [(faction, turn.state.factions[faction]) for faction in turn.factions]


def occupants(turn: EdoTurn) -> dict[ZoneId, list[FactionId]]:
    """The colonies that have something in each zone."""
    found: dict[ZoneId, list[FactionId]] = {}
    for faction, colony in colonies(turn):
        for zone in colony.zones():
            found.setdefault(zone, []).append(faction)
    return found
