"""Figures over time, and the same in words for those who cannot see the picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from bot.render.pictures.axes import figure

NO_FIGURES = "No figures yet."

_ALT_TEXT_LIMIT = 1024
_LONGEST_NAME = 120


class DataPoint(NamedTuple):
    turn: int
    value: Decimal | int


class Series(NamedTuple):
    name: str
    position: int
    own: bool
    points: list[DataPoint]

    @property
    def latest(self) -> DataPoint:
        return self.points[-1]


@dataclass(frozen=True)
class Chart:
    title: str
    lines: Mapping[str, Mapping[int, Decimal | int]]
    """Values by turn, under each line's name. The first line is the viewer's own."""
    public: bool = False
    """For everyone at once, so that no line is the viewer's own."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """By a line's name. Any other line is given one."""

    def ranked(self) -> list[Series]:
        """The lines that have figures: the viewer's own, then the rest from the highest latest value down."""
        series = [
            Series(name, position, position == 0 and not self.public, sorted(DataPoint(*one) for one in values.items()))
            for position, (name, values) in enumerate(self.lines.items())
            if values
        ]
        return sorted(series, key=lambda line: (not line.own, -line.latest.value))

    @property
    def alt_text(self) -> str:
        opening = f"Line chart: {_brief(self.title)}."
        sentences = [_in_words(series) for series in self.ranked()] or [NO_FIGURES]
        text = " ".join([opening, *sentences])
        told = len(sentences)
        while len(text) > _ALT_TEXT_LIMIT:
            told -= 1
            text = " ".join([opening, *sentences[:told], f"And {len(sentences) - told} more."])
        return text


def _in_words(series: Series) -> str:
    first = series.points[0]
    last = series.latest
    now = f"{_brief(series.name)}: {figure(last.value)} on turn {last.turn}"
    if first == last:
        return f"{now}."
    if first.value == last.value:
        return f"{now}, as on turn {first.turn}."
    direction = "up" if last.value > first.value else "down"
    return f"{now}, {direction} from {figure(first.value)} on turn {first.turn}."


def _brief(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
