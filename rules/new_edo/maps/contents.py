"""What a zone holds, in words that fit its cell: up to four lines of about twelve letters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.maps import pictures
from rules.core.maps.pictures import Colour, Marker, Symbol
from rules.core.wording.prose import count
from rules.new_edo.assets import Job
from rules.new_edo.geography import ZoneId, cell_of
from rules.new_edo.state import Colony, Find, Sighting
from rules.new_edo.terms import EDGE_WORKS, ORES, Building, Good, Role, Task, UnitKind

UNDER_WAY = "#3f9fdc"
ORE_LOOKS: dict[Good, tuple[Colour, Symbol]] = {
    Good.MERCURY: (pictures.RED, "circle"),
    Good.MINERALS: (pictures.AMBER, "diamond"),
}

_LINES = 4
_LONGEST_LINE = 10
_SHORT_NAMES: dict[str, str] = {
    Good.MERCURY: "Mercury",
    Building.MINE: "Mine",
    Building.ADVANCED_MINE: "Mine+",
    Building.COMMAND_CENTRE: "HQ",
    Building.COMMCEN: "HQ+",
    Building.HABDOME: "Dome",
    Building.DENSE_HABDOME: "Dome+",
    Building.POWER_STATION: "Power+",
    Building.WAREHOUSE: "Store",
    Building.DEEP_COVER: "Bunker",
    Building.RESEARCH_STATION: "Lab",
    Building.SECURITY_STATION: "Police",
    Building.LANDING_FIELD: "Airfield",
    Building.RESIDENTIAL_ZONE: "Homes",
    Building.COMMERCIAL_ZONE: "Shops",
    Building.EDUCATION: "School",
    Building.MEDICAL_CENTRE: "Clinic",
    Building.BARRACKS: "Barracks",
    Building.ARMOURY: "Armoury",
    Building.RECREATION_DOME: "Leisure",
    Building.TECHNOLOGY_CENTRE: "Tech lab",
    Building.INDUSTRIAL_UNIT: "Industry",
    Building.SPACE_DEFENCE: "Defence",
    **dict.fromkeys((Building.MISSILE_TURRET, Building.SCA_TURRET), "Turret"),
    **dict.fromkeys((Building.SMC, Building.FLYER_FACTORY, Building.VEHICLE_FACTORY), "Factory"),
    **dict.fromkeys((Building.HSD_FACILITY, Building.HYPERLYNIUM_PLANT), "Plant"),
    UnitKind.BUILDER: "Builder",
    UnitKind.BULK_CARRIER: "Carrier",
    UnitKind.REPAIRER: "Repairer",
    UnitKind.RPV: "Drone",
    UnitKind.SECURITY_TEAM: "Guard",
    UnitKind.SECURITY_ATV: "Patrol",
    UnitKind.GCV: "GCV",
    UnitKind.RIOT_SQUAD: "Riot squad",
    UnitKind.INFANTRY: "Troops",
    UnitKind.ADVANCED_SURVEY: "Survey+",
    UnitKind.HEAVY_AIRTRANS: "AirTrans+",
    **dict.fromkeys((UnitKind.PILOTED_FLYER, UnitKind.SECURITY_FLYER, UnitKind.MILITARY_FLYER), "Flyer"),
    **dict.fromkeys(Role, "Player"),
}
_TASKS = {
    Task.DIG: "Digging",
    Task.REPAIR: "Repairs",
    Task.REFIT: "Refit",
    Task.SCRAP: "Scrapping",
    Task.DEMOLISH: "Razing",
}


@dataclass(frozen=True, slots=True)
class ContentGroup:
    """Things of one sort, which are listed if there is room and else summed up."""

    colour: Colour
    symbol: Symbol
    lines: Sequence[str]
    summary: str

    @classmethod
    def of(cls, colour: Colour, symbol: Symbol, names: Sequence[str], noun: str) -> "ContentGroup":
        lines = [name if many == 1 else f"{name} ×{many}" for name, many in Counter(names).items()]
        summary = count(len(names), noun)
        return cls(colour, symbol, lines if all(len(line) <= _LONGEST_LINE for line in lines) else [summary], summary)


def short_name(kind: str) -> str:
    return _SHORT_NAMES.get(kind) or kind.split()[0]


def sighted(seen: Sighting, colour: Colour) -> list[ContentGroup]:
    return [
        ContentGroup.of(colour, "square", [*map(short_name, seen.structures)], "building"),
        ContentGroup.of(colour, "triangle", [*map(short_name, seen.units)], "unit"),
    ]


def work_in(zone: ZoneId, colony: Colony) -> ContentGroup:
    """The jobs under way in a zone, but for links and fences, which are drawn on the cell's edge."""
    jobs = [job for job in colony.jobs.values() if _zone_of(job, colony) == zone and not is_on_an_edge(job)]
    return ContentGroup.of(UNDER_WAY, "ring", [_job_name(job) for job in jobs], "job")


def is_on_an_edge(job: Job) -> bool:
    return job.item in EDGE_WORKS and job.task is Task.LAY


def _zone_of(job: Job, colony: Colony) -> ZoneId | None:
    """Where a job's result is to stand, or else where it is done."""
    if job.place:
        return job.place.zone
    return job.zone or min((one.zone for one in colony.structures.values() if one.kind is job.factory), default=None)


def _job_name(job: Job) -> str:
    if job.task is Task.DISMANTLE and not job.place:
        return "Packing"
    return _TASKS.get(job.task) or short_name(job.item)


def ore_in(zone: ZoneId, colony: Colony) -> Iterator[ContentGroup]:
    finds = [find for find in colony.finds.values() if find.zone == zone and find.left != 0]
    for ore, (colour, symbol) in ORE_LOOKS.items():
        sites = [_site(find) for find in finds if find.ore is ore]
        summary = count(len(sites), "site")
        yield ContentGroup(colour, symbol, sites if len(set(sites)) == len(sites) else [summary], summary)
    if len(colony.ruled_out.get(zone, ())) == len(ORES) and not finds:
        yield ContentGroup(pictures.GREY, "cross", ["No ore"], "No ore")


def _site(find: Find) -> str:
    if find.buried:
        return "Deep site"
    return f"{find.left} left" if find.left else short_name(find.ore)


def markers(zone: ZoneId, groups: Sequence[ContentGroup]) -> list[Marker]:
    """A cell's contents as rows of markers.

    The longest lists are summed up first, until all of it fits. If it never does, the last row is of signs alone.
    """
    longest_first = sorted((group for group in groups if len(group.lines) > 1), key=lambda group: -len(group.lines))
    for summed in range(len(longest_first) + 1):
        brief = longest_first[:summed]
        lines = [(one, line) for one in groups for line in ([one.summary] if one in brief else one.lines)]
        if len(lines) <= _LINES:
            break
    else:
        lines = [(one, line) for one, line in lines if one.symbol != "cross"]
    x, y = cell_of(zone)
    listed, rest = (lines, []) if len(lines) <= _LINES else (lines[: _LINES - 1], lines[_LINES - 1 :])
    column = [
        Marker((x + 0.09, y + 0.37 + 0.175 * row), one.colour, one.symbol, 0.7, line)
        for row, (one, line) in enumerate(listed)
    ]
    step = min(0.16, 0.86 / max(len(rest), 1))
    last_row = [
        Marker((x + 0.09 + step * place, y + 0.895), one.colour, one.symbol, 0.7, line, fine_print=True)
        for place, (one, line) in enumerate(rest)
    ]
    return column + last_row
