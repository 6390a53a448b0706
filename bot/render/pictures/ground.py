"""What lies under a point of a map."""

from collections.abc import Sequence

from bot.render.pictures.backdrop import Backdrop
from bot.render.pictures.colours import RGB, rgb
from bot.render.pictures.geometry import Box, encloses, is_upright_rectangle
from rules.core.maps.pictures import Area, Point, Shape

_SMALLEST_CELL = 48  # anything narrower has no room for a marker and a word


class Ground:
    """The areas, scenery and paper that a map's markers and words lie on."""

    def __init__(self, shapes: Sequence[Shape], frame: Box, paper: RGB, backdrop: Backdrop | None = None) -> None:
        self.frame = frame
        self._paper = paper
        self._backdrop = backdrop
        self._from_the_top = [(area, Box.bounding(area.outline)) for area in reversed(shapes) if isinstance(area, Area)]

    def colour_at(self, point: Point) -> RGB:
        if area := self._area_at(point):
            return rgb(area.colour)
        return self._backdrop.colour_at(point) if self._backdrop else self._paper

    def cell_at(self, point: Point) -> Box | None:
        """The zone of a grid that the point is in. An area as wide as the map is not one."""
        area = self._area_at(point)
        if not area or not is_upright_rectangle(area.outline):
            return None
        cell = Box.bounding(area.outline)
        return cell if min(cell.width, cell.height) >= _SMALLEST_CELL and cell.width < self.frame.width - 1 else None

    def _area_at(self, point: Point) -> Area | None:
        for area, extent in self._from_the_top:
            if extent.left <= point[0] <= extent.right and encloses(area.outline, point):
                return area
        return None
