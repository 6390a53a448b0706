"""How the outbox stores a message: its compressed JSON, and then each of its files as it is, behind a header.

A picture inside the JSON would be Base64 that has to be compressed again. The first release stored it so, and such a
message simply has nothing after its JSON.
"""

import struct
import zlib
from dataclasses import replace
from io import BytesIO

from isal import isal_zlib
from pydantic import TypeAdapter

from bot.games.storage.stored_form import StoredForm
from bot.render.parts import MessagePart

MESSAGES = StoredForm("message", TypeAdapter(MessagePart), upgrades=[])

_FILE_HEADER = struct.Struct(">II")
"""A file's size and its CRC-32. The JSON needs neither, since zlib checks it."""


def write_message(part: MessagePart) -> bytes:
    emptied = part.model_copy(update={"files": [replace(file, data=b"") for file in part.files]})
    pieces = [MESSAGES.write(emptied)]
    for file in part.files:
        pieces += [_FILE_HEADER.pack(len(file.data), isal_zlib.crc32(file.data)), file.data]
    return b"".join(pieces)


def read_message(blob: bytes) -> MessagePart:
    """Read a stored message, or raise `zlib.error`, `ValueError` or `Unreadable`."""
    unpacker = zlib.decompressobj()
    part = MESSAGES.parse(unpacker.decompress(blob))
    if not unpacker.eof:
        raise ValueError("its text is cut short")
    if unpacker.unused_data:
        stream = BytesIO(unpacker.unused_data)
        part.files = [replace(file, data=_next_file(stream)) for file in part.files]
    return part


def _next_file(stream: BytesIO) -> bytes:
    size, checksum = _FILE_HEADER.unpack(_read_exactly(stream, _FILE_HEADER.size))
    data = _read_exactly(stream, size)
    if isal_zlib.crc32(data) != checksum:
        raise ValueError("a file is damaged")
    return data


def _read_exactly(stream: BytesIO, size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise ValueError("a file is cut short")
    return data
