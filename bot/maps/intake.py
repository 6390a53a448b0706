"""What a moderator's files do to a game's map: a first map, a revision, new owners, or a places sheet's changes."""

import math

from bot.maps.decoding import decode
from bot.maps.describing import BorderChanges, border_changes, pair, with_borders, with_rows
from bot.maps.model import GameMap, MapPicture, PlaceRow, PlacesSheetContents
from bot.maps.owners import is_painted_copy, read_owners
from bot.maps.reading import read_map
from bot.maps.sheet_reading import place_of_row, read_places_sheet
from bot.maps.uploads import MapUpload, RevisedMap
from bot.opencv import plain_memory_errors
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas

_TAKEN_AS_PAINTED = "This is the same map in other colours, so I kept the picture and took the owners from it."


@plain_memory_errors()
def take_in(upload: MapUpload, today: Atlas | None, picture: MapPicture | None) -> RevisedMap:
    """The game's map as the upload leaves it.

    `today` is the game's map, if it has one, and `picture` its picture, if that was uploaded.
    """
    sheet = read_places_sheet(upload.sheet.data, upload.sheet.name) if upload.sheet else None
    before = GameMap(picture, today) if picture and today else None
    painted = upload.painted
    notes = []
    if file := upload.picture:
        reading = read_map(file.data, file.name, sheet, before)
        may_be_a_copy = before and not painted and file.data != before.picture.picture
        if before and may_be_a_copy and is_painted_copy(before, decode(file.data, file.name), reading.map.atlas):
            reading = read_map(before.picture.picture, "The map", sheet, before)
            painted = file
            notes = [_TAKEN_AS_PAINTED]
    elif before:
        reading = read_map(before.picture.picture, "The map", sheet, before)
    elif today and sheet and not painted:
        return RevisedMap(_with_places_sheet(today, sheet), None, sheet.warnings)
    else:
        raise Refused("Send the picture of the map as well.")
    atlas = read_owners(reading.map, painted.data, painted.name, today) if painted else reading.map.atlas
    return RevisedMap(atlas, reading.map.picture, [*notes, *reading.warnings])


def _with_places_sheet(atlas: Atlas, sheet: PlacesSheetContents) -> Atlas:
    """Apply a places sheet to a map that the rules draw, whose places can be described but not reshaped."""
    places = {int(key): place.model_copy(update={"owner": None, "columns": {}}) for key, place in atlas.places.items()}
    names = {number: place.name for number, place in places.items()}

    def number_of(row: PlaceRow) -> int:
        if row.dropped:
            raise Refused(f"{row.address}: only a map that you sent can have places dropped.")
        point = row.point
        if row.number or point is None:
            return place_of_row(row, names)
        return min(places, key=lambda number: math.dist(places[number].point, point))

    rows = [(row, number_of(row)) for row in sheet.rows]
    borders = {pair(number, int(other)) for number, place in places.items() for other in place.borders}
    described = with_rows(places, rows)
    changes = border_changes(BorderChanges(set(), set()), rows, described)
    bordered = with_borders(described, (borders | changes.straits) - changes.barriers)
    return atlas.model_copy(update={"places": bordered, "colours": sheet.colours})
