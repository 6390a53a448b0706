"""What a moderator sends to change a game's map, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.maps.model import MapPicture
from bot.messages import File
from rules.core.maps.atlas import Atlas


@dataclass(frozen=True, slots=True)
class MapUpload:
    """What a moderator sent at once. At least one is there."""

    picture: File | None
    sheet: File | None
    painted: File | None


@dataclass(frozen=True, slots=True)
class RevisedMap:
    """A game's map as an upload leaves it."""

    atlas: Atlas
    picture: MapPicture | None
    """None if the rules draw the map themselves."""
    warnings: Sequence[str]
