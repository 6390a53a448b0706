"""What a places sheet says, and the map that a game keeps. Nothing here needs NumPy."""

import hashlib
from dataclasses import dataclass, field
from typing import Self

from rules.core.maps.atlas import Atlas
from rules.core.maps.paintings import Painting
from rules.core.model import Frozen


class Pin(Frozen):
    """A point in a region, and what the region is. The pins of a map are enough to read its picture again."""

    point: tuple[int, int]
    number: int = 0
    """Its place's, or 0 if the region is dropped."""
    cuts: bool = False
    """It gets a place even if that takes a border that the picture lacks."""


class Corrections(Frozen):
    """How a map's places differ from what its picture alone gives. Places go by number."""

    pins: tuple[Pin, ...] = ()
    """Each place's own first, then those of the regions joined to it."""
    straits: tuple[tuple[int, int], ...] = ()
    barriers: tuple[tuple[int, int], ...] = ()
    last_number: int = 0
    """The highest that any place has had, so that a new place never takes the number of one that is gone."""


@dataclass(frozen=True, slots=True)
class MapPicture:
    """What is stored once for a game, and named by its atlas."""

    picture: bytes
    """The moderator's file, as it came."""
    labels: bytes
    """The number of the place at each pixel, as `pack_labels` writes it."""
    corrections: Corrections

    @property
    def files(self) -> dict[str, bytes]:
        """The files to store, by digest. The picture is apart, so that a new places sheet does not store it again."""
        tracing = self.corrections.model_dump_json().encode() + b"\n" + self.labels
        return {digest_of(data): data for data in (self.picture, tracing)}

    @property
    def key(self) -> str:
        return "-".join(self.files)

    @classmethod
    def from_files(cls, picture: bytes, tracing: bytes) -> Self:
        corrections, _, labels = tracing.partition(b"\n")
        return cls(picture, labels, Corrections.model_validate_json(corrections))


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digests_in(key: str) -> list[str]:
    """The digests of the files that an atlas's `picture` names."""
    return key.split("-") if key else []


@dataclass(frozen=True, slots=True)
class MapToPaint:
    """A painting, with the uploaded picture that it is painted on, if there is one."""

    painting: Painting
    picture: MapPicture | None

    @property
    def title(self) -> str:
        return self.painting.title

    @property
    def alt_text(self) -> str:
        return self.painting.alt_text


@dataclass(frozen=True, slots=True)
class GameMap:
    """An uploaded map: its picture and its places."""

    picture: MapPicture
    atlas: Atlas


@dataclass(frozen=True, slots=True)
class PlaceRow:
    """A line of the places sheet. None is a blank cell, which changes nothing."""

    address: str
    """Such as `Row 4`."""
    number: int | None = None
    name: str | None = None
    point: tuple[int, int] | None = None
    sea: bool | None = None
    owner: str | None = None
    terrain: str | None = None
    dropped: bool = False
    straits: tuple[str, ...] | None = None
    barriers: tuple[str, ...] | None = None
    """Both are None only if the sheet has no such column."""
    columns: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PlacesSheetContents:
    """All that a moderator's spreadsheet of places says: its rows, and what it sets for the whole map."""

    rows: tuple[PlaceRow, ...] = ()
    wraps: bool | None = None
    colours: dict[str, str] = field(default_factory=dict)
    """Owners' colours as `#rrggbb`, by name."""
    warnings: tuple[str, ...] = ()
    lettered: bool | None = None
