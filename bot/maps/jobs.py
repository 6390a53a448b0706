"""The work on maps that the bot hands to its workers. NumPy is loaded by the worker, and never by the bot itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.maps.model import Corrections, MapPicture, MapToPaint
from bot.maps.uploads import MapUpload, RevisedMap
from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.maps.paintings import Outlines, Painting
from rules.core.maps.pictures import Point

if TYPE_CHECKING:
    from bot.messages import File


def take_in(upload: MapUpload, today: Atlas | None, picture: MapPicture | None) -> RevisedMap:
    from bot.maps import intake

    return intake.take_in(upload, today, picture)


def numbered_picture(atlas: Atlas, picture: MapPicture) -> bytes:
    from bot.maps.drawing import numbered

    return numbered.numbered_picture(atlas, picture)


def write_places_sheet(atlas: Atlas, corrections: Corrections, extension: str) -> bytes:
    from bot.maps import sheet_writing

    return sheet_writing.write_places_sheet(atlas, corrections, as_csv=extension == "csv")


def paint(picture: MapToPaint) -> bytes:
    from bot.maps.drawing import painter

    return painter.paint(picture.painting, picture.picture)


def read_claims(file: File, shown: Sequence[Painting], picture: MapPicture | None) -> list[PlaceId] | None:
    from bot.maps.drawing import claims

    return claims.read_claims(file.data, file.name, shown, picture)


def trace(picture: MapPicture) -> tuple[Outlines, list[list[Point]]]:
    from bot.maps import tracing

    return tracing.trace(picture)


def backdrop(atlas: Atlas, picture: MapPicture) -> bytes:
    from bot.maps import tracing

    return tracing.backdrop(atlas, picture)
