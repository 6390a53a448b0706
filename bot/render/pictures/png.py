"""Writing pixels as a PNG file.

Pillow and OpenCV take ten times as long, nearly all of it in zlib, and neither can be given another compressor.
"""

import struct

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_CHANNEL = 8
_TRUE_COLOUR = 2


def png_of(pixels: NDArray[np.uint8]) -> bytes:
    """Rows of RGB pixels as a PNG file. It is not quantised: a palette would merge fills as close as ice and paper."""
    height, width, _ = pixels.shape
    # A row starts with the number of its filter. Flat colours pack best with none, which is 0.
    rows = np.zeros((height, 1 + width * 3), np.uint8)
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">2I5B", width, height, _BITS_A_CHANNEL, _TRUE_COLOUR, 0, 0, 0)
    chunks = [(b"IHDR", header), (b"IDAT", isal_zlib.compress(rows.data, 2)), (b"IEND", b"")]
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
