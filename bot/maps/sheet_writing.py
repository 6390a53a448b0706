"""Writing a map's places sheet, in the form that `sheet_reading.py` reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from bot.maps.model import Corrections
from bot.maps.sheet_reading import stat_heading
from bot.statsheets.files import Rows, write_csv, write_xlsx
from rules.core.maps.atlas import Atlas, AtlasPlace
from rules.core.wording.words import write_number

Cells = dict[str, str | Decimal]

_FIRST = ("number", "name", "x", "y", "sea", "owner", "colour", "terrain")
_LAST = ("drop", "add borders", "remove borders", "wraps", "lettered", "borders found")
_TITLE = "Places. Change what you like and send it with /mod map. A blank cell changes nothing."


def write_places_sheet(atlas: Atlas, corrections: Corrections, *, as_csv: bool = False) -> bytes:
    own = dict.fromkeys(stat_heading(heading) for place in atlas.places.values() for heading in place.columns)
    headings = [*_FIRST, *own, *_LAST]
    lines = list(_lines(atlas, corrections))
    lines[0] |= {"wraps": _yes_or_no(atlas.wraps), "lettered": _yes_or_no(atlas.lettered)}
    table: Rows = [headings, *([line.get(heading, "") for heading in headings] for line in lines)]
    return write_csv({"Places": table}) if as_csv else write_xlsx({"Places": [[_TITLE], *table]})


def _lines(atlas: Atlas, corrections: Corrections) -> Iterator[Cells]:
    """A row for each place, another for each region joined to it, and one for each that was dropped."""
    points: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for pin in corrections.pins:
        points[pin.number].append(pin.point)
    mark = "#" if any(place.name.isdecimal() for place in atlas.places.values()) else ""
    straits = _by_place(corrections.straits, mark)
    barriers = _by_place(corrections.barriers, mark)
    for key, place in atlas.places.items():
        first, *joined = points[int(key)] or [place.point]
        yield {
            **_located(first),
            **_described(place, atlas),
            "number": Decimal(key),
            "add borders": straits.get(int(key), ""),
            "remove borders": barriers.get(int(key), ""),
        }
        yield from ({**_located(point), "name": place.name} for point in joined)
    yield from ({**_located(point), "drop": "yes"} for point in points[0])


def _located(point: tuple[int, int]) -> Cells:
    return {"x": Decimal(point[0]), "y": Decimal(point[1])}


def _described(place: AtlasPlace, atlas: Atlas) -> Cells:
    return {
        **{stat_heading(heading): _as_number(cell) for heading, cell in place.columns.items()},
        "name": place.name,
        "sea": _yes_or_no(place.sea),
        "owner": place.owner or "",
        "colour": atlas.colours.get(place.owner or "", ""),
        "terrain": place.terrain,
        "borders found": "; ".join(atlas.places[other].name for other in place.borders),
    }


def _as_number(cell: str) -> str | Decimal:
    """The cell as a number, if it would be written back just so: `007` stays text."""
    is_plain = len(cell) < 16 and cell.isascii() and cell.removeprefix("-").replace(".", "", 1).isdecimal()
    return Decimal(cell) if is_plain and write_number(Decimal(cell)) == cell else cell


def _by_place(pairs: Iterable[tuple[int, int]], mark: str) -> dict[int, str]:
    """Each place's cell of partners. They go by number, which stays right when a place is renamed."""
    others: defaultdict[int, list[str]] = defaultdict(list)
    for one, other in pairs:
        others[one].append(f"{mark}{other}")
    return {one: "; ".join(numbers) for one, numbers in others.items()}


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"
