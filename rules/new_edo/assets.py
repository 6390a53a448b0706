"""What a colony owns and has in hand: structures, units and the jobs on its list."""

from pydantic import Field

from rules.core.model import FactionId, Model
from rules.new_edo.geography import ZoneId, ZoneSide
from rules.new_edo.house import EdoHouse
from rules.new_edo.terms import Building, Good, JobItem, Kind, Task, UnitKind

AssetId = str
JobId = str
SiteId = str


class Placement(Model):
    """Where a structure stands, or is to stand."""

    zone: ZoneId
    site: SiteId | None = None
    side: ZoneSide | None = None
    """The edge that a fence closes."""
    to: ZoneId | None = None
    """A link's other end."""
    covered: bool = False


class Structure(Placement):
    """A structure, standing or packed as a kit."""

    kind: Building
    number: int
    since: int = 0
    damage: int = Field(default=0, ge=0)
    shut: bool = False
    dismantled: bool = False
    harvesting: ZoneId | None = None
    poses_as: Building | None = None
    known_to: list[FactionId] = Field(default_factory=list)
    """The rivals that have found out whether it is real."""

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"

    def hit_points(self, house: EdoHouse) -> int:
        cover = house.cover_hit_points if self.covered else 0
        return house.hit_points + cover - self.damage

    def sound(self, house: EdoHouse) -> bool:
        """Whether it is whole enough to work."""
        return self.hit_points(house) > 1

    @property
    def looks(self) -> Building:
        """What rivals take it for."""
        return Building.DEEP_COVER if self.covered else self.poses_as or self.kind

    def seen_by(self, rival: FactionId) -> str:
        exposed = self.kind is Building.FAKE and rival in self.known_to
        return f"fake {self.looks}" if exposed else str(self.looks)


class Unit(Model):
    kind: UnitKind
    number: int
    zone: ZoneId
    since: int = 0
    aboard: AssetId | None = None
    poses_as: UnitKind | None = None
    reserve: bool | None = None
    """Whether a face-off may call it. Unless the team says, armed units that are not policing answer."""
    route: list[ZoneId] = Field(default_factory=list)
    """The zones that it is to survey, in order."""
    seeking: list[Good] = Field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def looks(self) -> UnitKind:
        return self.poses_as or self.kind


class Job(Model):
    """A piece of work on a colony's list, for a factory or a vehicle."""

    task: Task
    item: JobItem
    factory: Building | None = None
    zone: ZoneId | None = None
    """Where a vehicle does it. A job has either this or a factory."""
    target: str = ""
    """The id of the kit, structure, unit or site that it is done to."""
    place: Placement | None = None
    """Where the structure is to stand in the end."""
    poses_as: Kind | None = None
    cost: dict[Good, int] = Field(default_factory=dict)
    paid: bool = True
    turns: int = Field(default=1, ge=0)
    """How long it takes; 0 for digging that has not shown its depth yet."""
    done: int = Field(default=0, ge=0)
    points: int = Field(default=0, ge=0)
    """Damage that a repair has yet to mend."""
