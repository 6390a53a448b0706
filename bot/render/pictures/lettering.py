"""Measuring, wrapping and shaping text in the bundled DejaVu Sans."""

import math
import threading
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple, Self

from PIL import Image, ImageDraw, ImageFont

from bot.render.pictures.geometry import PIXELS_PER_POINT
from rules.core.maps.pictures import Point

WORD_SPACE = 4
BLEED = 4
"""Pixels round a stencil, for tall accents and the halo."""

_LONGEST = 200  # characters; more than any label has room for
_NEVER_A_GLYPH = "\uffff"
_freetype = threading.Lock()  # a FreeType face serves one thread at a time


class Style(NamedTuple):
    size: float
    bold: bool = False
    soft: bool = False


class TextLine(NamedTuple):
    """One line of words in one style."""

    words: str
    style: Style

    @property
    def width(self) -> float:
        return _width(self)

    @property
    def height(self) -> float:
        return math.ceil(self.style.size * 1.15)


class Block(NamedTuple):
    """Rows of text that are placed together. A row may mix styles."""

    rows: tuple[tuple[TextLine, ...], ...]
    width: float
    height: float

    @classmethod
    def of(cls, *rows: Sequence[TextLine]) -> Self:
        width = max((_row_width(row) for row in rows), default=0)
        return cls(tuple(map(tuple, rows)), width, sum(row[0].height for row in rows))

    @classmethod
    def stacked(cls, lines: Sequence[TextLine]) -> Self:
        return cls.of(*([line] for line in lines))

    def positions(self, left: float, top: float, alignment: float = 0) -> Iterator[tuple[Point, TextLine]]:
        """The top left of each text. An alignment of 0 is flush left, and 1 is flush right."""
        for row in self.rows:
            x = left + (self.width - _row_width(row)) * alignment
            for text in row:
                yield (x, top + (row[0].height - text.height) / 2), text
                x += text.width + WORD_SPACE
            top += row[0].height


def shortened(words: str, style: Style, width: float) -> TextLine:
    """One line that fits, ending in an ellipsis if it was cut."""
    whole = TextLine(_drawable(words), style)
    if whole.width <= width:
        return whole

    def cut(length: int) -> TextLine:
        return TextLine(whole.words[:length].rstrip() + "…", style)

    return cut(bisect_right(range(1, len(whole.words)), width, key=lambda length: cut(length).width))


def wrapped(words: str, style: Style, width: float, most_lines: int) -> list[TextLine]:
    lines: list[str] = []
    for word in _drawable(words).split():
        if lines and (len(lines) == most_lines or TextLine(f"{lines[-1]} {word}", style).width <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, style, width) for line in lines]


@lru_cache(maxsize=2048)
def stencil(text: TextLine) -> Image.Image:
    """The text as a mask. Cached, since every faction's map repeats the same names: do not draw on it."""
    width, height = (math.ceil(length * PIXELS_PER_POINT) + 2 * BLEED for length in (text.width, text.height))
    mask = Image.new("L", (width, height))
    with _freetype:
        ImageDraw.Draw(mask).text((BLEED, height // 2), text.words, 255, _font(text.style), anchor="lm")
    return mask


def _row_width(row: Sequence[TextLine]) -> float:
    return sum(text.width for text in row) + WORD_SPACE * (len(row) - 1)


def _drawable(words: str) -> str:
    """The words without line breaks, or emoji that the font lacks. A letter that it lacks stays, as a box."""
    composed = unicodedata.normalize("NFC", words[:_LONGEST])
    return " ".join("".join(char for char in composed if char.isalnum() or char.isspace() or _has_glyph(char)).split())


@lru_cache(maxsize=1024)
def _has_glyph(char: str) -> bool:
    style = Style(10)
    return char.isprintable() and stencil(TextLine(char, style)) != stencil(TextLine(_NEVER_A_GLYPH, style))


@lru_cache(maxsize=8192)
def _width(text: TextLine) -> float:
    with _freetype:
        return _font(text.style).getlength(text.words) / PIXELS_PER_POINT


@cache
def _font(style: Style) -> ImageFont.FreeTypeFont:
    file = files("bot.render.pictures") / "fonts" / ("DejaVuSans-Bold.ttf" if style.bold else "DejaVuSans.ttf")
    return ImageFont.truetype(BytesIO(file.read_bytes()), style.size * PIXELS_PER_POINT)
