"""Finding room for a map's words: never on a marker or another label, and never off the map."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from bot.render.pictures.geometry import MARGIN, WIDTH, Box, between, encloses, is_upright_rectangle
from bot.render.pictures.ground import Ground
from bot.render.pictures.lettering import Block, Style, wrapped
from bot.render.pictures.space import TakenSpace
from bot.render.pictures.symbols import reach
from rules.core.maps.pictures import Area, Caption, Marker, Point, Route, Shape

_AREA = Style(10.5, bold=True, soft=True)
_NAME = Style(10, bold=True)
_MINOR_NAME = Style(9.5)
_NOTE = Style(9.5, soft=True)
_CAPTION = Style(10, soft=True)

_WIDE = 120
_NARROW = 70
_GAP = 2
_CLEARANCE = 6  # from other markers, lest the label be taken for theirs
_MOST_LEADERS = 16  # more would be mistaken for routes
_LEADER_LENGTHS = (9, 18, 27)
_LARGEST_SIGN = 18  # an area as small as this is an ornament, and has no border to keep words off
_CAPTION_NUDGES = (0, 2, -2, 5, -5, 9, -9)
# Where a label may lie from its marker, best first. It slides along the top and bottom only: slid up or down a
# side, it would seem to belong to the next marker in a column.
_SIDES = (
    *((1, 0), (-1, 0), (0, 1), (0, -1)),
    *((x, y) for y in (1, -1) for x in (0.6, -0.6)),
)
_CORNERS = tuple(product((1, -1), (-1, 1)))


class PlacedLabel(NamedTuple):
    """Words, and the room that was found for them."""

    block: Block
    box: Box
    alignment: float = 0.5
    leader: tuple[Point, Point] | None = None
    """A line to the marker, when there was no room beside it."""


def place_labels(shapes: Sequence[Shape], ground: Ground, radius: float) -> list[PlacedLabel]:
    """Find room for each shape's words.

    Earlier shapes choose first, and what fits nowhere is left out. `radius` is an ordinary marker's.
    """
    placer = _Placer(shapes, ground, radius)
    return [label for shape in shapes if (label := placer.place(shape))]


class _Placer:
    def __init__(self, shapes: Sequence[Shape], ground: Ground, radius: float) -> None:
        self._ground = ground
        self._bounds = Box(3, ground.frame.top - 6, WIDTH - 3, ground.frame.bottom + 6)
        self._between_the_sides = self._bounds._replace(top=-math.inf, bottom=math.inf).grown(-0.5)
        self._radius = radius
        self._leaders = 0
        self._taken = TakenSpace(ground.frame.bottom + MARGIN)
        self._markers = TakenSpace(ground.frame.bottom + MARGIN)
        self._best_avoided = TakenSpace(ground.frame.bottom + MARGIN)
        self._reaches: dict[Point, float] = {}
        for shape in shapes:
            self._reserve(shape)

    def place(self, shape: Shape) -> PlacedLabel | None:
        match shape:
            case Area(fine_print=True) | Marker(fine_print=True):
                label = None
            case Area() if shape.label:
                label = self._best(self._for_area(shape))
            case Marker() if shape.label or shape.note:
                label = self._for_marker(shape)
            case Caption():
                label = next(self._for_caption(shape), None)
            case _:
                label = None
        if label:
            # A line's height includes its leading, so rows of words may touch; words in a row need a gap.
            left, top, right, bottom = label.box
            self._taken.take(Box(left - _GAP, top + 1, right + _GAP, bottom - 1))
        if label and label.leader:
            self._taken.take_line(*label.leader)
            self._leaders += 1
        return label

    def _reserve(self, shape: Shape) -> None:
        match shape:
            case Marker():
                # Markers on one spot, such as a ring round a star, are labelled from outside the largest.
                half = max(reach(shape.symbol, self._radius * shape.size), self._reaches.get(shape.at, 0))
                self._reaches[shape.at] = half
                for space in (self._taken, self._markers):
                    space.take(Box.around(shape.at, 2 * half, 2 * half))
            case Route():
                self._best_avoided.take_line(shape.start, shape.end)
            case Area() if Box.bounding(shape.outline).width > _LARGEST_SIGN:
                for start, end in pairwise([*shape.outline, shape.outline[0]]):
                    self._best_avoided.take_line(start, end)
            case Caption() if label := next(self._for_caption(shape), None):
                self._best_avoided.take(label.box)

    def _fits(self, box: Box) -> bool:
        return self._bounds.holds(box) and self._taken.is_free(box)

    def _best(self, labels: Iterable[PlacedLabel]) -> PlacedLabel | None:
        """The first label that crosses no line, or else the first."""
        first = None
        for label in labels:
            if self._best_avoided.is_free(label.box):
                return label
            first = first or label
        return first

    def _for_caption(self, caption: Caption) -> Iterator[PlacedLabel]:
        x, y = caption.at
        cell = self._ground.cell_at(caption.at)
        room = self._bounds._replace(left=MARGIN + 3, right=WIDTH - MARGIN - 3).grown(-0.5)
        block = Block.stacked(wrapped(caption.text, _CAPTION, max(cell.width - 4, _NARROW) if cell else room.width, 3))
        if not block.rows:
            return
        for nudge in _CAPTION_NUDGES:
            box = Box.around((x, y + nudge), block.width, block.height).moved_into(room)
            if self._fits(box):
                yield PlacedLabel(block, box)

    def _for_area(self, area: Area) -> Iterator[PlacedLabel]:
        """Where an area's name fits: a grid cell's in its corner, which leaves it clear, and others' in the middle."""
        extent = Box.bounding(area.outline)
        widths = (max(extent.width * share - 6, _NARROW) for share in (1, 0.6))
        blocks = _distinct(Block.stacked(wrapped(area.label, _AREA, width, most_lines=3)) for width in widths)
        if is_upright_rectangle(area.outline):
            for block in blocks:
                box = Box(extent.left + 3, extent.top + 2, extent.left + 3 + block.width, extent.top + 2 + block.height)
                if extent.holds(box) and self._fits(box):
                    yield PlacedLabel(block, box, alignment=0)
                    return
        shares = [step / 10 for step in range(1, 10)]
        spots = [(extent.left + extent.width * x, extent.top + extent.height * y) for x, y in product(shares, shares)]
        spots.sort(key=lambda spot: math.dist(spot, extent.centre))
        for spot, block in product(spots, blocks):
            box = Box.around(spot, block.width, block.height)
            if self._fits(box) and encloses(area.outline, spot):
                yield PlacedLabel(block, box)

    def _for_marker(self, marker: Marker) -> PlacedLabel | None:
        """A label beside the marker, or else at the end of a leader. The note is given up before the name."""
        cell = self._ground.cell_at(marker.at)
        gaps = (_GAP, *_LEADER_LENGTHS) if self._leaders < _MOST_LEADERS else (_GAP,)
        style = _NAME if marker.size >= 1 else _MINOR_NAME
        for note in dict.fromkeys([marker.note, ""]):
            blocks = _arrangements(marker.label, style, note, min(cell.width - 4, _NARROW) if cell else _NARROW)
            for gap in gaps:
                if label := self._best(self._beside(marker, blocks, gap, cell)):
                    return label
        return None

    def _beside(self, marker: Marker, blocks: Sequence[Block], gap: float, cell: Box | None) -> Iterator[PlacedLabel]:
        x, y = marker.at
        half = self._reaches[marker.at]
        # Labels face away from the middle of the map, where the routes run.
        facing = 1 if cell or x >= WIDTH / 2 else -1
        for block, (outwards, down) in product(blocks, _SIDES if gap == _GAP else _SIDES + _CORNERS):
            across = outwards * facing
            centre = x + across * (half + gap + block.width / 2), y + down * (half + gap + block.height / 2)
            box = Box.around(centre, block.width, block.height)
            if down and abs(across) < 1:
                box = box.moved_into(self._between_the_sides)
            if not self._fits(box) or (cell and not cell.holds(box)):
                continue
            alignment = (1 - across) / 2 if abs(across) == 1 else 0.5
            if gap > _GAP:
                end = box.nearest(marker.at)
                leader = between(marker.at, end, half / math.dist(marker.at, end)), end
                if self._taken.is_line_free(between(*leader, 0.4), end):
                    yield PlacedLabel(block, box, alignment, leader)
            elif cell or self._markers.is_free_but_for(_surroundings(box), Box.around(marker.at, 2 * half, 2 * half)):
                yield PlacedLabel(block, box, alignment)


@lru_cache(maxsize=2048)
def _arrangements(name: str, style: Style, note: str, narrow: float) -> Sequence[Block]:
    """The ways to set a marker's words, best first: the note under the name, then narrower, then all on one row."""
    wide, tall = (
        wrapped(name, style, width, most_lines=2) + wrapped(note, _NOTE, width, most_lines=3)
        for width in (_WIDE, narrow)
    )
    one_row = [Block.of(wide)] if len(wide) == 2 else []
    return _distinct([Block.stacked(wide), Block.stacked(tall), *one_row])


def _surroundings(label: Box) -> Box:
    """Where another marker would seem to own the label."""
    return Box(label.left - _CLEARANCE, label.top - _GAP - 1, label.right + _CLEARANCE, label.bottom + _GAP + 1)


def _distinct(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in dict.fromkeys(blocks) if block.rows]
