"""Checking a map and its places sheet."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from bot.cli.common import read_bytes
from rules.core.errors import Refused

if TYPE_CHECKING:
    from rules.core.maps.atlas import Atlas

PICTURE_SUFFIXES = (".png", ".bmp", ".gif", ".webp", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".svg")


def check_map(file: Path, places: Path | None, painted: Path | None, out: Path | None, *, as_json: bool) -> None:
    """Print a map's places and borders, and write its numbered picture and places sheet to `out`."""
    from bot.maps.owners import read_owners
    from bot.maps.reading import read_map
    from bot.maps.sheet_reading import read_places_sheet

    sheet = read_places_sheet(read_bytes(places), places.name) if places else None
    reading = read_map(read_bytes(file), file.name, sheet)
    atlas = read_owners(reading.map, read_bytes(painted), painted.name) if painted else reading.map.atlas
    if out:
        from bot.maps.drawing.numbered import numbered_picture
        from bot.maps.sheet_writing import write_places_sheet

        picture = reading.map.picture
        _write(out / "places.png", numbered_picture(atlas, picture))
        _write(out / "places.xlsx", write_places_sheet(atlas, picture.corrections))
    if as_json:
        typer.echo(json.dumps(_as_json(atlas) | {"warnings": reading.warnings}, ensure_ascii=False, indent=2))
        return
    for key, place in atlas.places.items():
        neighbours = ", ".join(atlas.places[other].name for other in place.borders) or "nothing"
        typer.echo(f"{key}. {place.name} ({'sea' if place.sea else 'land'}) borders {neighbours}")
    for warning in reading.warnings:
        typer.echo(f"Warning: {warning}")


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None


def _as_json(atlas: Atlas) -> dict[str, object]:
    places = [
        {
            "number": int(key),
            "name": place.name,
            "x": place.point[0],
            "y": place.point[1],
            "sea": place.sea,
            "borders": [atlas.places[other].name for other in place.borders],
            "owner": place.owner or None,
            "terrain": place.terrain or None,
            "columns": place.columns,
        }
        for key, place in atlas.places.items()
    ]
    return {"width": atlas.size[0], "height": atlas.size[1], "wraps": atlas.wraps, "places": places}
