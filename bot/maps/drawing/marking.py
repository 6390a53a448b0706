"""The band of light and dark cells along a picture's top edge, which says what the picture shows.

Paint programs and Discord throw away a file's notes, but the band survives them, and scaling and compression too.
"""

import struct
import zlib
from dataclasses import astuple, dataclass

import numpy as np

from bot.maps.arrays import Pixels
from bot.maps.drawing.frames import Frame
from rules.core.maps.paintings import Painting

BAND = 6
_LAYOUT = struct.Struct(">6H")
_BITS = 8 * (_LAYOUT.size + 2)
_DARK = 40
_LIGHT = 110


@dataclass(frozen=True, slots=True)
class EdgeMark:
    """What the band on a picture says."""

    frame: Frame
    edition: int
    """Tells one turn's or one reader's map from another's."""


def edition_of(painting: Painting) -> int:
    shown = (painting.atlas.picture, sorted(painting.looks.items()), list(painting.marches))
    return zlib.crc32(repr(shown).encode()) & 0xFFFF


def draw_mark(picture: Pixels, mark: EdgeMark) -> None:
    data = _LAYOUT.pack(*astuple(mark.frame), mark.edition)
    bits = np.unpackbits(np.frombuffer(data + _checksum(data), np.uint8))
    width = picture.shape[1]
    picture[:BAND] = np.where(bits, _LIGHT, _DARK)[np.arange(width) * _BITS // width, None]


def read_mark(picture: Pixels) -> EdgeMark | None:
    middles = ((np.arange(_BITS) + 0.5) * picture.shape[1] / _BITS).astype(int)
    data = np.packbits(picture[0, middles].mean(axis=1) > (_DARK + _LIGHT) / 2).tobytes()
    if data[-2:] != _checksum(data[:-2]):
        return None
    left, top, width, height, drawn_width, edition = _LAYOUT.unpack(data[:-2])
    return EdgeMark(Frame(left, top, width, height, drawn_width), edition)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)[2:]
