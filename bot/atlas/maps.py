"""Maps, as the page draws them: a game's own shapes, or places on an atlas."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from bot.atlas.model import Json
from bot.atlas.nations import NationIndex, css
from bot.atlas.pictures import data_address
from bot.atlas.shelf import AtlasShelf, without_blanks, written_line
from bot.maps import jobs
from bot.maps.model import MapPicture, digests_in
from rules.core.contract.map_rules import PlaceFacts
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas, PlaceId
from rules.core.maps.paintings import Outlines, Painting, PlaceLook
from rules.core.maps.pictures import Key, Map, Patch, Point, Scenery, Shape

_STEPS_A_PIXEL = 4
"""An outline is written in whole steps, which are shorter than fractions."""


class MapWriter:
    """Writes maps as the page's JSON."""

    def __init__(self, shelf: AtlasShelf, nations: NationIndex, files: Mapping[str, bytes]) -> None:
        self._shelf = shelf
        self._nations = nations
        self._files = files
        self._atlas: Atlas | None = None
        self._land = 0
        self._backdrops: dict[str, int] = {}
        self._patches: dict[Patch, int] = {}

    def picture_of(self, atlas: Atlas) -> MapPicture | None:
        digests = digests_in(atlas.picture)
        if not self._files.keys() >= set(digests):
            raise Refused("The picture of one of this game's maps is missing.")
        return MapPicture.from_files(*(self._files[digest] for digest in digests)) if digests else None

    def diagram(self, name: str, map: Map) -> Json:
        """A map that a game makes of its own shapes."""
        return {
            **self._heading(name, map.title, map.alt_text, map.legend),
            "size": _rounded(map.size),
            "background": css(map.background),
            "shapes": self._shelf.put([self._shelf.put(_shape(shape)) for shape in map.shapes]),
            "scenery": self._scenery(map.scenery) if map.scenery else None,
        }

    def _scenery(self, scenery: Scenery) -> Json:
        return {
            "colour": css(scenery.colour),
            "origin": _rounded(scenery.origin),
            "patches": self._shelf.put([self._patch(patch) for patch in scenery.patches]),
        }

    def _patch(self, patch: Patch) -> int:
        """Store a patch of scenery. Its outline is kept apart, since a province changes colour and keeps its shape."""
        if patch not in self._patches:
            outline = self._shelf.put(_rounded(patch.outline))
            edge = None if patch.edge is None else css(patch.edge)
            self._patches[patch] = self._shelf.put({"outline": outline, "colour": css(patch.colour), "edge": edge})
        return self._patches[patch]

    def painting(self, name: str, painting: Painting, facts: Mapping[PlaceId, PlaceFacts]) -> Json:
        """A map of places on an atlas. `looks` and `facts` are in the order of the land's places."""
        places = painting.atlas.places
        plain = PlaceLook()
        return {
            **self._heading(name, painting.title, painting.alt_text, painting.legend),
            "size": painting.atlas.size,
            "land": self._land_of(painting),
            "looks": [self._shelf.put(_look(painting.looks.get(place, plain))) for place in places],
            "facts": [self._shelf.put(self._facts(facts.get(place))) for place in places],
            "marches": [[march.start, march.end, css(march.colour)] for march in painting.marches],
            "focus": painting.focus,
        }

    def _heading(self, name: str, title: str, about: str, legend: Sequence[Key]) -> Json:
        keys = [{"label": key.label, "colour": css(key.colour), "symbol": key.symbol} for key in legend]
        return {"name": name, "title": title, "about": about, "legend": self._shelf.put(keys)}

    def _facts(self, facts: PlaceFacts | None) -> Json:
        if facts is None:
            return {}
        owner = self._nations.number(facts.owner) if facts.owner else None
        return without_blanks({"owner": owner, "lines": [written_line(line) for line in facts.lines]})

    def _land_of(self, painting: Painting) -> int:
        """Store what changes only when a moderator revises the map. Tracing is slow, so it is done only then."""
        atlas = painting.atlas
        if atlas == self._atlas:
            return self._land
        outlines: Outlines = painting.outlines
        scenery: Sequence[Sequence[Point]] = ()
        if picture := self.picture_of(atlas):
            outlines, scenery = jobs.trace(picture)
        # The outlines' order is the order of drawing.
        depths = {key: depth for depth, key in enumerate(outlines)}
        places = [
            {
                "id": key,
                "name": place.name,
                "point": place.point,
                "sea": place.sea,
                "terrain": place.terrain,
                "borders": place.borders,
                "depth": depths.get(key, 0),
                "outline": self._shelf.put(_in_steps(outlines.get(key, ()))),
            }
            for key, place in atlas.places.items()
        ]
        land = {
            "places": [self._shelf.put(without_blanks(place)) for place in places],
            "scenery": self._shelf.put(_in_steps(scenery)),
            "step": 1 / _STEPS_A_PIXEL,
            "backdrop": self._backdrop(atlas, picture) if picture else None,
        }
        self._atlas = atlas
        self._land = self._shelf.put(land)
        return self._land

    def _backdrop(self, atlas: Atlas, picture: MapPicture) -> int:
        drawing = digests_in(atlas.picture)[0]
        if drawing not in self._backdrops:
            self._backdrops[drawing] = self._shelf.put(data_address(jobs.backdrop(atlas, picture)))
        return self._backdrops[drawing]


def _in_steps(rings: Sequence[Sequence[Point]]) -> list[list[int]]:
    """Each ring as x, y, x, y…, with each corner measured from the one before."""
    written = []
    for ring in rings:
        flat = [round(axis * _STEPS_A_PIXEL) for corner in ring for axis in corner]
        written.append([here - before for before, here in zip([0, 0, *flat], flat, strict=False)])
    return written


def _look(look: PlaceLook) -> Json:
    return without_blanks(
        {
            "colour": None if look.colour is None else css(look.colour),
            "forces": [{"colour": css(force.colour), "text": force.text} for force in look.forces],
            "capital": look.capital,
            "landmarks": list(look.landmarks),
            "changed": look.changed,
            "battle": look.battle,
            "fogged": look.fogged,
        }
    )


def _shape(shape: Shape) -> Json:
    fields = {name: css(value) if name == "colour" else _rounded(value) for name, value in asdict(shape).items()}
    return without_blanks({"kind": type(shape).__name__, **fields})


def _rounded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_rounded(part) for part in value]
    return round(value, 2) if isinstance(value, float) else value
