"""Drawing a chart. Lines are named where they end, and differ in dash and symbol as well as colour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from bot.opencv import plain_memory_errors
from bot.render.pictures.axes import figure, turn_ticks, value_ticks
from bot.render.pictures.canvas import Canvas, PictureTitle
from bot.render.pictures.chart import NO_FIGURES, Chart, Series
from bot.render.pictures.colours import INK, PALETTE, blend, rgb
from bot.render.pictures.geometry import MARGIN, WIDTH, Box
from bot.render.pictures.lettering import WORD_SPACE, Block, Style, TextLine, shortened, wrapped
from bot.render.pictures.symbols import draw_symbol
from rules.core.maps.pictures import PAPER, Colour, Point, Symbol

_PAPER = rgb(PAPER)
_GRID = blend(_PAPER, INK, 0.09)
_CROWD = blend(_PAPER, INK, 0.2)
_AXIS = blend(_PAPER, INK, 0.45)
_TICK = Style(10, soft=True)
_PLOT_HEIGHT = 240
_TAG_HEIGHT = 30
_TAG_INDENT = 24
_WIDEST_TAG = 104


class _LineLook(NamedTuple):
    colour: Colour
    symbol: Symbol
    pattern: Sequence[float]


_SYMBOLS: Sequence[Symbol] = ("circle", "square", "triangle", "diamond", "cross", "star", "ring", "square")
_PATTERNS = ((), (7, 3), (2, 2), (8, 2.5, 2, 2.5), (4, 3), (13, 3), (2, 4), (7, 2, 2, 2, 2, 2))
_LOOKS = [_LineLook(index, _SYMBOLS[index], _PATTERNS[index]) for index in range(len(PALETTE))]


class _NamedLine(NamedTuple):
    """A line that stands out from the crowd."""

    series: Series
    look: _LineLook
    tag: Block


@dataclass(frozen=True)
class _Plot:
    box: Box
    first_turn: int
    last_turn: int
    ticks: Sequence[Decimal]

    def x(self, turn: int) -> float:
        span = self.last_turn - self.first_turn
        return self.box.left + self.box.width * ((turn - self.first_turn) / span if span else 0.5)

    def y(self, value: Decimal | int) -> float:
        return self.box.bottom - self.box.height * float((value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]))

    def path(self, series: Series) -> list[Point]:
        return [(self.x(turn), self.y(value)) for turn, value in series.points]


@plain_memory_errors()
def draw_chart(chart: Chart) -> bytes:
    heading = PictureTitle(chart.title)
    ranked = chart.ranked()
    top = heading.bottom + 8
    canvas = Canvas(top + (_PLOT_HEIGHT + 32 if ranked else 24), _PAPER)
    heading.draw(canvas)
    if not ranked:
        canvas.write((MARGIN, heading.bottom), TextLine(NO_FIGURES, Style(12, soft=True)))
        return canvas.png()

    named = _named(ranked[: len(_LOOKS)], chart.colours)
    crowd = ranked[len(_LOOKS) :]
    footnote = TextLine(f"{len(crowd)} more in grey" if crowd else "", _TICK)
    plot = _lay_out(ranked, named, top)
    _draw_axes(canvas, plot)
    for series in crowd:
        path = plot.path(series)
        canvas.line(path, _CROWD, 0.75)
        canvas.disc(path[-1], 1.25, _CROWD)
    canvas.write((WIDTH - MARGIN - footnote.width, plot.box.bottom + 16), footnote)
    _draw_tags(canvas, plot, named)
    for line in reversed(named):
        _draw_line(canvas, plot, line)
    return canvas.png()


def _named(leaders: Sequence[Series], colours: Mapping[str, str]) -> list[_NamedLine]:
    """Give each line its look: by position and not by rank, so that it keeps its look when it is overtaken."""
    in_order = sorted(leaders, key=lambda series: series.position)
    return [
        _NamedLine(series, look._replace(colour=colours.get(series.name, look.colour)), _tag(series))
        for series, look in zip(in_order, _LOOKS, strict=False)
    ]


def _tag(series: Series) -> Block:
    """The name over the latest value. A long name runs on to share the value's row."""
    style = Style(10.5, bold=series.own)
    value = TextLine(figure(series.latest.value), _TICK)
    first, *rest = wrapped(series.name, style, _WIDEST_TAG, most_lines=2) or [TextLine("", style)]
    run_on = [shortened(line.words, style, _WIDEST_TAG - value.width - WORD_SPACE) for line in rest]
    return Block.of([first], [*run_on, value])


def _lay_out(ranked: Sequence[Series], named: Sequence[_NamedLine], top: float) -> _Plot:
    turns, values = zip(*(point for series in ranked for point in series.points), strict=True)
    ticks = value_ticks(values)
    left = MARGIN + max(TextLine(figure(tick), _TICK).width for tick in ticks) + 8
    right = WIDTH - MARGIN - max(line.tag.width for line in named) - _TAG_INDENT
    return _Plot(Box(left, top, right, top + _PLOT_HEIGHT), min(turns), max(turns), ticks)


def _draw_axes(canvas: Canvas, plot: _Plot) -> None:
    box = plot.box
    for tick in plot.ticks:
        y = plot.y(tick)
        text = TextLine(figure(tick), _TICK)
        canvas.line([(box.left - 3, y), (box.right, y)], _GRID if tick else _AXIS, 0.75)
        canvas.write((box.left - 8 - text.width, y - text.height / 2), text)
    for turn in turn_ticks(plot.first_turn, plot.last_turn):
        x = plot.x(turn)
        text = TextLine(str(turn), _TICK)
        canvas.line([(x, box.bottom), (x, box.bottom + 3)], _AXIS, 0.75)
        canvas.write((x - text.width / 2, box.bottom + 5), text)
    caption = TextLine("Turn", _TICK)
    canvas.write((box.centre[0] - caption.width / 2, box.bottom + 16), caption)


def _draw_line(canvas: Canvas, plot: _Plot, line: _NamedLine) -> None:
    path = plot.path(line.series)
    look = line.look
    own = line.series.own
    if own:
        canvas.line(path, _PAPER, 5)
    canvas.line(path, rgb(look.colour), 3 if own else 1.75, look.pattern)
    marked = path if len(path) <= 8 else path[-1:]
    for point in marked:
        draw_symbol(canvas, point, look.symbol, 3.75 if own else 2.75, look.colour, _PAPER)


def _draw_tags(canvas: Canvas, plot: _Plot, named: Sequence[_NamedLine]) -> None:
    from_the_top = sorted(named, key=lambda line: -line.series.latest.value)
    ends = [plot.path(line.series)[-1] for line in from_the_top]
    rows = _spread([y for _, y in ends], plot.box.top, plot.box.bottom - 12)
    left = plot.box.right + _TAG_INDENT
    for line, end, y in zip(from_the_top, ends, rows, strict=True):
        # A line that stops short of the edge is not joined to its name: the join would pass for figures.
        if line.series.latest.turn == plot.last_turn > plot.first_turn:
            canvas.line([end, (left - 8, y)], blend(rgb(line.look.colour), _PAPER, 0.5), 0.5)
        draw_symbol(canvas, (left - 8, y), line.look.symbol, 3.5, line.look.colour, _PAPER)
        canvas.write_block((left, y - line.tag.height / 4), line.tag)


def _spread(wanted: Sequence[float], top: float, bottom: float) -> list[float]:
    """Rows a tag apart and close to the sorted `wanted`: tags that would collide share the move."""

    def start(group: Sequence[float]) -> float:
        height = (len(group) - 1) * _TAG_HEIGHT
        return max(top, min(sum(group) / len(group) - height / 2, bottom - height))

    groups: list[list[float]] = []
    for y in wanted:
        group = [y]
        while groups and start(groups[-1]) + len(groups[-1]) * _TAG_HEIGHT > start(group):
            group = groups.pop() + group
        groups.append(group)
    return [start(group) + row * _TAG_HEIGHT for group in groups for row in range(len(group))]
