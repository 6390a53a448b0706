"""A long document as attachments: plain, compressed, or cut into numbered pieces. It is never whole in memory."""

import gzip
import lzma
import zlib
from collections.abc import Iterable, Iterator
from io import BufferedIOBase, BytesIO
from itertools import chain

from bot import limits
from bot.messages import File
from rules.core.errors import Refused
from rules.core.wording.prose import listed

DAMAGED = "That file has been damaged or edited"

_PLAIN_UP_TO = 4 * 2**20
_GZIP_TRIED_UP_TO = 64 * 2**20
_XZ_MEMORY = 128 * 2**20
_CHUNK = 2**20
_GZIP = b"\x1f\x8b"
_XZ = b"\xfd7zXZ"


def too_large() -> Refused:
    return Refused("This game is too large to send through Discord. Its host can save it with `turnkeeper backup`.")


def fitted(name: str, chunks: Iterable[bytes]) -> list[File]:
    """Make files of a document that Discord will take.

    A small one is plain. Else it is gzip, which anything opens; else xz, which sees how alike the turns are.
    """
    rest = iter(chunks)
    opening = bytearray()
    for chunk in rest:
        opening += chunk
        if len(opening) > _GZIP_TRIED_UP_TO:
            break
    else:
        if len(opening) <= _PLAIN_UP_TO:
            return [File(name, bytes(opening))]
        if len(packed := gzip.compress(opening, 6)) <= limits.UPLOAD_BYTES:
            return [File(f"{name}.gz", packed)]
    return _cut(f"{name}.xz", _as_xz(chain([bytes(opening)], rest)))


def _as_xz(chunks: Iterable[bytes]) -> bytes:
    packer = lzma.LZMACompressor(preset=2)
    packed = bytearray()
    for chunk in chunks:
        packed += packer.compress(chunk)
        if len(packed) > limits.EXPORT_FILES * limits.UPLOAD_BYTES:
            raise too_large()
    return bytes(packed + packer.flush())


def _cut(name: str, data: bytes) -> list[File]:
    size = limits.UPLOAD_BYTES
    if len(data) <= size:
        return [File(name, data)]
    if len(data) > limits.EXPORT_FILES * size:
        raise too_large()
    starts = enumerate(range(0, len(data), size), 1)
    return [File(f"{name}.{number:03}", data[start : start + size]) for number, start in starts]


def joined(files: Iterable[File]) -> bytes:
    """The pieces of one document, in whatever order they were handed in."""
    pieces = sorted(files, key=lambda file: file.name)
    if len(beginnings := [file.name for file in pieces if _begins_a_game(file.data)]) > 1:
        raise Refused(f"{listed(beginnings, most=3)} each begin a game. Give one game at a time, or all of its pieces.")
    return b"".join(file.data for file in pieces)


def _begins_a_game(data: bytes) -> bool:
    """Whether a file is the start of an export.

    Enough is matched that a later piece will not pass by chance. Zero bytes are dropped for UTF-16.
    """
    return data.startswith((_XZ, _GZIP + b"\x08")) or b'"turnkeeper-game"' in data[:200].replace(b"\0", b"")


def unpacked_chunks(data: bytes) -> Iterator[bytes]:
    """A file's contents in chunks, decompressed if they need it."""
    size = 0
    try:
        for chunk in _from_xz(data) if data.startswith(_XZ) else _from_stream(data):
            size += len(chunk)
            if size > limits.EXPORT_BYTES:
                raise Refused(f"That file holds more than {limits.EXPORT_BYTES // 2**20:,} MB, which is the most.")
            yield chunk
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise Refused(
            f"{DAMAGED}, or was cut short: it cannot be decompressed. If it came in numbered pieces, give them all."
        ) from None


def _from_stream(data: bytes) -> Iterator[bytes]:
    stream: BufferedIOBase = gzip.GzipFile(fileobj=BytesIO(data)) if data.startswith(_GZIP) else BytesIO(data)
    while chunk := stream.read(_CHUNK):
        yield chunk


def _from_xz(data: bytes) -> Iterator[bytes]:
    """Decompress xz in chunks. `lzma.open` would set no limit on memory."""
    unpacker = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
    yield unpacker.decompress(data, _CHUNK)
    while not unpacker.eof:
        if unpacker.needs_input:
            raise EOFError
        yield unpacker.decompress(b"", _CHUNK)
