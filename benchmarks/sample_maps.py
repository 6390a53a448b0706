"""Maps whose places and borders are known: a grid with wavy lines, and sea round its edge. The tests use them too."""

from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import product

import numpy as np
from PIL import Image, ImageFilter

from bot.maps.arrays import Labels, Spot, outlines_of
from bot.render.pictures.colours import RGB

Square = tuple[int, int]
"""A column and a row."""

WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
SEA = (110, 160, 220)


@dataclass(frozen=True, slots=True)
class GridMap:
    columns: int = 7
    rows: int = 5
    side: int = 80

    @property
    def squares(self) -> list[Square]:
        return [(column, row) for row, column in product(range(self.rows), range(self.columns))]

    def is_sea(self, square: Square) -> bool:
        return square[0] in (0, self.columns - 1) or square[1] in (0, self.rows - 1)

    def middle(self, square: Square) -> Spot:
        return square[0] * self.side + self.side // 2, square[1] * self.side + self.side // 2

    def labels(self) -> Labels:
        """Each pixel's index in `squares`."""
        x = np.arange(self.columns * self.side)[None, :]
        y = np.arange(self.rows * self.side)[:, None]
        sway = self.side / 12
        turn = 2 * np.pi / self.side
        column = np.clip((x + (sway * np.sin(y * turn)).astype(int)) // self.side, 0, self.columns - 1)
        row = np.clip((y - (sway * np.sin(x * turn)).astype(int)) // self.side, 0, self.rows - 1)
        indices: Labels = (row * self.columns + column).astype(np.uint16)
        return indices

    def draw(
        self, fills: Mapping[Square, RGB] | None = None, *, sea: RGB = SEA, ink: RGB | None = BLACK, line: int = 1
    ) -> Image.Image:
        """The map's picture. Land is white unless `fills` says otherwise."""
        colours = [(fills or {}).get(one, sea if self.is_sea(one) else WHITE) for one in self.squares]
        labels = self.labels()
        image = Image.fromarray(np.array(colours, np.uint8)[labels])
        if ink:
            lines = Image.fromarray(outlines_of(labels) * 255)
            image.paste(ink, mask=lines.filter(ImageFilter.MaxFilter(line)) if line > 1 else lines)
        return image


def saved(image: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
