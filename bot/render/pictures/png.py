"""Writing pixels as a PNG file, whole or from strips that were compressed apart.

Pillow and OpenCV take ten times as long, nearly all of it in zlib, and neither can be given another compressor.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_CHANNEL = 8
_TRUE_COLOUR = 2
_ZLIB_HEADER = b"\x78\x01"
_LAST_DEFLATE_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521


class PackedRows(NamedTuple):
    """Rows of pixels, compressed so that they can follow any others."""

    width: int
    height: int
    chunk: bytes
    checksum: int
    """The Adler-32 of what was compressed."""


def png_of(pixels: NDArray[np.uint8]) -> bytes:
    """Rows of RGB pixels as a PNG file. It is not quantised: a palette would merge fills as close as ice and paper."""
    return png_of_strips([pack_rows(pixels)])


def pack_rows(pixels: NDArray[np.uint8]) -> PackedRows:
    height, width, _ = pixels.shape
    rows = np.empty((height, _row_bytes(width)), np.uint8)
    # A row starts with the number of its filter. Flat colours pack best with none, which is 0.
    rows[:, 0] = 0
    rows[:, 1:] = pixels.reshape(height, -1)
    deflater = isal_zlib.compressobj(2, wbits=-isal_zlib.MAX_WBITS)
    deflated = deflater.compress(rows.data) + deflater.flush(isal_zlib.Z_SYNC_FLUSH)
    return PackedRows(width, height, _chunk(b"IDAT", deflated), isal_zlib.adler32(rows.data))


def png_of_strips(strips: Sequence[PackedRows]) -> bytes:
    """Strips of one width, from the top down, as a PNG file."""
    height = sum(strip.height for strip in strips)
    header = struct.pack(">2I5B", strips[0].width, height, _BITS_A_CHANNEL, _TRUE_COLOUR, 0, 0, 0)
    return b"".join(
        [
            _SIGNATURE,
            _chunk(b"IHDR", header),
            _chunk(b"IDAT", _ZLIB_HEADER),
            *(strip.chunk for strip in strips),
            _chunk(b"IDAT", _LAST_DEFLATE_BLOCK + _joint_checksum(strips)),
            _chunk(b"IEND", b""),
        ]
    )


def _joint_checksum(strips: Sequence[PackedRows]) -> bytes:
    """The Adler-32 of all the strips' rows, from that of each. It is two running sums, as RFC 1950 defines them."""
    first_sum = 1
    second_sum = 0
    for strip in strips:
        own_second, own_first = divmod(strip.checksum, 2**16)
        second_sum += own_second + (first_sum - 1) * strip.height * _row_bytes(strip.width)
        first_sum += own_first - 1
    return struct.pack(">2H", second_sum % _ADLER_MODULUS, first_sum % _ADLER_MODULUS)


def _row_bytes(width: int) -> int:
    return 1 + width * 3


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
