"""Making the atlas: what the picture shows, overruled by what the map had and then by the places sheet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.maps.model import PlaceRow
from bot.maps.sheet_reading import find_place
from rules.core.errors import Refused
from rules.core.maps.atlas import AtlasPlace
from rules.core.wording.names import unused_name
from rules.core.wording.words import slug

Pair = tuple[int, int]


def pair(one: int, other: int) -> Pair:
    """Two place numbers, the lower first."""
    return min(one, other), max(one, other)


def stand_in_name(number: int, *, sea: bool) -> str:
    """What a place is called until a moderator names it."""
    return f"Sea {number}" if sea else f"Place {number}"


def is_stand_in(number: int, name: str) -> bool:
    return name in (stand_in_name(number, sea=False), stand_in_name(number, sea=True))


def with_rows(places: Mapping[int, AtlasPlace], rows: Sequence[tuple[PlaceRow, int]]) -> dict[int, AtlasPlace]:
    """The places as the rows describe them. Of several rows about one place, the first to fill a cell counts."""
    result = dict(places)
    for row, number in reversed(rows):
        if number in result:
            cells = {"name": row.name, "sea": row.sea, "owner": row.owner, "terrain": row.terrain}
            given: dict[str, object] = {key: value for key, value in cells.items() if value is not None}
            result[number] = result[number].model_copy(update=given | {"columns": result[number].columns | row.columns})
    _make_names_distinct(result, {number: row for row, number in rows if row.name})
    return result


def _make_names_distinct(places: dict[int, AtlasPlace], named_by: Mapping[int, PlaceRow]) -> None:
    """Rename each stand-in name that is taken, and refuse a name that two places were given."""
    holders: dict[str, int] = {}
    for number in sorted(places, key=lambda one: (is_stand_in(one, places[one].name), one in named_by)):
        name = places[number].name
        if is_stand_in(number, name):
            name = unused_name(stand_in_name(number, sea=places[number].sea), lambda one: one in holders, "{}-{}")
            places[number] = places[number].model_copy(update={"name": name})
        elif slug(name) in holders:
            raise Refused(
                f"{named_by[number].address}: place {holders[slug(name)]} is already called {name}. "
                "To join the two, give each a row with that name."
            )
        holders[slug(name)] = number


@dataclass(frozen=True, slots=True)
class BorderChanges:
    """The borders that a moderator has added to the picture's, and those that they have removed."""

    straits: set[Pair]
    barriers: set[Pair]


def border_changes(
    kept: BorderChanges, rows: Sequence[tuple[PlaceRow, int]], places: Mapping[int, AtlasPlace]
) -> BorderChanges:
    """The changes that were kept from before, as the rows revise them."""
    names = {number: place.name for number, place in places.items()}
    present = [(row, number) for row, number in rows if number in places]
    straits = _listed(kept.straits, [(row, number, row.straits) for row, number in present], names)
    barriers = _listed(kept.barriers, [(row, number, row.barriers) for row, number in present], names)
    for one, other in straits & barriers:
        if (one, other) in kept.straits:
            straits.remove((one, other))
        elif (one, other) in kept.barriers:
            barriers.remove((one, other))
        else:
            raise Refused(f"The sheet both adds and removes the border of {names[one]} and {names[other]}.")
    return BorderChanges(straits, barriers)


def _listed(
    kept: set[Pair], cells: Sequence[tuple[PlaceRow, int, tuple[str, ...] | None]], names: Mapping[int, str]
) -> set[Pair]:
    """The pairs that were kept, revised by one column's cells.

    A pair is written in the row of its lower number, so clearing that cell takes it away.
    """
    restated = {number for _, number, cell in cells if cell is not None}
    pairs = {(one, other) for one, other in kept if one in names and other in names and one not in restated}
    for row, number, cell in cells:
        others = [find_place(typed, names, row.address) for typed in _split(cell or (), names)]
        pairs.update(pair(number, other) for other in others if other != number)
    return pairs


def _split(entries: Sequence[str], names: Mapping[int, str]) -> list[str]:
    """The names in a cell's entries. Commas part names too, unless they are in one."""
    known = {slug(name) for name in names.values()} if any("," in entry for entry in entries) else set()
    parts = []
    for entry in entries:
        parts += [entry] if slug(entry) in known else entry.split(",")
    return [part.strip() for part in parts if part.strip()]


def with_borders(places: Mapping[int, AtlasPlace], borders: Iterable[Pair]) -> dict[str, AtlasPlace]:
    """The places by key, each with its neighbours."""
    neighbours: defaultdict[int, list[int]] = defaultdict(list)
    for one, other in borders:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return {
        str(number): places[number].model_copy(update={"borders": tuple(map(str, sorted(neighbours[number])))})
        for number in sorted(places)
    }
