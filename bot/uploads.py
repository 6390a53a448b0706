"""Reading a text file, however it was saved, and telling it from a picture."""

import codecs
import re

from charset_normalizer import from_bytes

from rules.core.errors import Refused

_BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
# Western text has a few accents; a file in which more bytes than this are not ASCII is in another alphabet.
_MOST_ACCENTS = 0.25


def is_picture(data: bytes) -> bool:
    """Whether the data starts as a PNG, JPEG, GIF, BMP or WebP file does."""
    return bool(re.match(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP", data, re.DOTALL))


def decode_text(data: bytes, name: str) -> str:
    text = data.decode(_encoding(data), errors="replace")
    if "\0" in text or data.startswith((b"PK\3\4", b"%PDF", b"{\\rtf")):
        raise Refused(f"{name} is not plain text. Save it as a .txt file, or paste what it says.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if len(data) > 3 and high_bytes.count(0) > 0.8 * len(high_bytes):
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        western = sum(byte > 127 for byte in data) <= _MOST_ACCENTS * len(data)
        guess = None if western else from_bytes(data).best()
        return guess.encoding if guess else "cp1252"
    return "utf-8"
