"""Reading a map: a picture, perhaps with its places sheet, perhaps in place of the map that a game has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.maps import doubts
from bot.maps.cells import with_cells_at
from bot.maps.decoding import decode
from bot.maps.describing import BorderChanges, border_changes, stand_in_name, with_borders, with_rows
from bot.maps.labels import pack_labels
from bot.maps.model import Corrections, GameMap, MapPicture, Pin, PlaceRow, PlacesSheetContents
from bot.maps.numbering import EarlierPlaces, NumberedRows, number_rows
from bot.maps.patches import Patches, find_patches
from bot.maps.pinning import PinnedPatches, patch_at, pin_patches, settle
from bot.maps.places import FoundPlaces, borders_across_the_edge, find_places
from bot.maps.revising import as_it_was, on_new_picture
from bot.opencv import plain_memory_errors
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas, AtlasPlace


@dataclass(frozen=True, slots=True)
class MapReading:
    """A map that was read, and what looks wrong in it."""

    map: GameMap
    warnings: tuple[str, ...]


@plain_memory_errors()
def read_map(
    data: bytes, name: str, sheet: PlacesSheetContents | None = None, before: GameMap | None = None
) -> MapReading:
    """Find a picture's places and borders. Whatever the places sheet does not mention stays as it was `before`."""
    sheet = sheet or PlacesSheetContents()
    patches = find_patches(decode(data, name), name)
    earlier = _earlier(patches, data, name, sheet, before)
    _require_inside(sheet.rows, patches)
    points = [*(row.point for row in sheet.rows if row.point), *(pin.point for pin in earlier.pins)]
    patches = with_cells_at(patches, points)
    numbered = number_rows(_settled(sheet.rows, patches), earlier)
    pinned = pin_patches(patches, _pins(numbered, earlier, patches))
    found = find_places(pinned, numbered.last_number, name)
    game_map = _described(data, found, numbered, sheet, before)
    warnings = [
        *sheet.warnings,
        *doubts.about_rows(sheet.rows, numbered.rows, found, pinned.patches, game_map.atlas),
        *doubts.about_gaps(found.gaps, game_map.atlas),
        *doubts.about_legends(game_map.atlas, found.labels),
        *doubts.about_lonely_places(game_map.atlas),
    ]
    return MapReading(game_map, tuple(warnings))


def _earlier(
    patches: Patches, data: bytes, name: str, sheet: PlacesSheetContents, before: GameMap | None
) -> EarlierPlaces:
    """The places that the rows may refer to: the game's own, or else those that the picture gets by itself."""
    if before and before.picture.picture == data:
        return as_it_was(before)
    if before is None and all(row.point for row in sheet.rows):
        return EarlierPlaces(np.zeros_like(patches.labels), (), {}, 0)
    plain = find_places(PinnedPatches(patches, {}), 0, name)
    if before:
        return on_new_picture(as_it_was(before), plain)
    # Rows without points go by the numbers that the picture gets by itself.
    names = {number: stand_in_name(number, sea=number in plain.seas) for number in plain.middles}
    return EarlierPlaces(plain.labels, plain.pins, names, plain.last_number)


def _require_inside(rows: Sequence[PlaceRow], patches: Patches) -> None:
    height, width = patches.labels.shape
    for row in rows:
        if row.point and not (row.point[0] < width and row.point[1] < height):
            raise Refused(
                f"{row.address}: the point {row.point[0]}, {row.point[1]} is outside the picture, "
                f"which is {width} wide and {height} high."
            )


def _settled(rows: Sequence[PlaceRow], patches: Patches) -> list[PlaceRow]:
    """The rows, with each point that is on a line moved into the paint beside it."""
    points = iter(settle(patches, [row.point for row in rows if row.point]))
    return [replace(row, point=next(points)) if row.point else row for row in rows]


def _pins(numbered: NumberedRows, earlier: EarlierPlaces, patches: Patches) -> list[Pin]:
    """The pins of the rows, then the earlier ones that those do not replace."""
    pointed = [(row, row.point, number) for row, number in numbered.rows if row.point]
    replaced = {(patch_at(patches, point), earlier.number_at(row)) for row, point, _ in pointed}
    return [
        *(Pin(point=point, number=number, cuts=bool(number)) for _, point, number in pointed),
        *(pin for pin, old in numbered.carried if (patch_at(patches, pin.point), old) not in replaced),
    ]


def _described(
    data: bytes, found: FoundPlaces, numbered: NumberedRows, sheet: PlacesSheetContents, before: GameMap | None
) -> GameMap:
    """The map, with its places named and bordered."""
    old_places = before.atlas.places if before else {}
    places = {}
    for number, point in found.middles.items():
        if old := old_places.get(str(number)):
            places[number] = AtlasPlace(name=old.name, point=point, sea=old.sea, terrain=old.terrain)
        else:
            sea = number in found.seas
            places[number] = AtlasPlace(name=stand_in_name(number, sea=sea), point=point, sea=sea)
    places = with_rows(places, numbered.rows)

    kept = before.picture.corrections if before else Corrections()
    changes = border_changes(BorderChanges(set(kept.straits), set(kept.barriers)), numbered.rows, places)
    wraps = bool(before and before.atlas.wraps) if sheet.wraps is None else sheet.wraps
    borders = found.borders | changes.straits | (borders_across_the_edge(found.labels) if wraps else set())
    corrections = Corrections(
        pins=tuple(found.pins),
        straits=tuple(sorted(changes.straits)),
        barriers=tuple(sorted(changes.barriers)),
        last_number=found.last_number,
    )
    picture = MapPicture(data, pack_labels(found.labels), corrections)
    atlas = Atlas(
        picture=picture.key,
        size=(found.labels.shape[1], found.labels.shape[0]),
        wraps=wraps,
        lettered=bool(before and before.atlas.lettered) if sheet.lettered is None else sheet.lettered,
        places=with_borders(places, borders - changes.barriers),
        colours=sheet.colours,
    )
    return GameMap(picture, atlas)
