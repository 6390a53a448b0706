"""The stars as one power knows them."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random

from rules.core.maps.palette import mixed
from rules.core.maps.pictures import GREY, NIGHT, Key, Map, Marker, Patch, Point, Route, Scenery, Symbol
from rules.core.model import FactionId
from rules.core.wording.prose import count, listed
from rules.star_powers.state import Galaxy, WorldId
from rules.star_powers.terms import Colour, WorldKind
from rules.star_powers.view import StarView
from rules.star_powers.wording import age

_SYMBOLS: dict[WorldKind, Symbol] = {
    WorldKind.FECUND: "circle",
    WorldKind.BARREN: "square",
    WorldKind.HOSTILE: "triangle",
}
_KINDS_OF_WORLD = tuple(Key(kind.capitalize(), GREY, symbol) for kind, symbol in _SYMBOLS.items())
_UNKNOWN_POWER = "#f2f2f2"
_MARGIN = 1.5
_STARS_NEARBY = 24
_POWERS_IN_LEGEND = 12
_CROWDED = 150
"""With more stars than this, a picture names only those that have been charted."""
_DUST = ("#232c47", "#2f3a5c", "#46527a")
_GLOW = ((1.25, 0.9), (0.85, 0.8))
"""The rings of light round a ruled world: each one's radius, and how far its colour has faded into the night."""


def maps(view: StarView) -> dict[str, Callable[[StarView], Map]]:
    return {"nearby": partial(_draw, whole=False), "galaxy": partial(_draw, whole=True)}


def _draw(view: StarView, *, whole: bool) -> Map:
    focus = list(view.stars) if whole else [*view.worlds, *list(view.nearest_stars)[:_STARS_NEARBY]]
    xs = [view.stars[key].x for key in focus]
    ys = [view.stars[key].y for key in focus]
    left = min(xs) - _MARGIN
    top = min(ys) - _MARGIN
    width = max(xs) + _MARGIN - left
    height = max(ys) + _MARGIN - top
    points = {key: (view.stars[key].x - left, view.stars[key].y - top) for key in view.nearest_stars}
    # Earlier markers choose room for their words first.
    shown = sorted(
        (key for key, (x, y) in points.items() if 0 < x < width and 0 < y < height),
        key=lambda key: (key != view.power.homeworld, key not in view.worlds, key not in view.power.sightings),
    )
    lanes = list(_lanes(view, points, (width, height)))
    ships = [Marker(at, _hex(view.power.colour), "diamond", 0.7) for at in _ships_in_flight(view, points)]
    ships = [ship for ship in ships if 0 < ship.at[0] < width and 0 < ship.at[1] < height]
    stars = [_marker(view, key, points[key], crowded=len(shown) > _CROWDED) for key in shown]
    area = "The galaxy" if whole else "Nearby space"
    return Map(
        title=f"{area} as {view.name} knows it, turn {view.turn}",
        alt_text=_alt_text(view, shown),
        size=(width, height),
        shapes=[*lanes, *stars, *ships],
        legend=list(_legend(view, shown, lanes, in_flight=bool(ships))),
        background=NIGHT,
        scenery=_sky((width, height), [star for star in stars if star.colour != GREY]),
    )


def _sky(size: Point, ruled: Sequence[Marker]) -> Scenery:
    """Far-off stars, too faint to be taken for the game's, and each power's glow round its worlds."""
    patches = list(_dust(size))
    for radius, faded in _GLOW:
        patches += [Patch(_disc(one.at, radius, 32), mixed(str(one.colour), NIGHT, faded)) for one in ruled]
    return Scenery(NIGHT, tuple(patches))


@lru_cache(maxsize=32)
def _dust(size: Point) -> tuple[Patch, ...]:
    random = Random(0)
    specks = [(random.uniform(0, size[0]), random.uniform(0, size[1])) for _ in range(100)]
    return tuple(Patch(_disc(speck, max(size) / 450, 4), random.choice(_DUST)) for speck in specks)


@lru_cache(maxsize=2048)
def _disc(centre: Point, radius: float, corners: int) -> tuple[Point, ...]:
    bearings = (math.tau * step / corners for step in range(corners))
    return tuple((centre[0] + radius * math.cos(one), centre[1] + radius * math.sin(one)) for one in bearings)


def _hex(colour: Colour) -> str:
    return f"#{colour.rgb:06x}"


def _colour_of(view: StarView, ruler: FactionId | None) -> str:
    if ruler == view.faction:
        return _hex(view.power.colour)
    if ruler is None:
        return GREY
    return _hex(view.known[ruler].colour) if ruler in view.known else _UNKNOWN_POWER


def _marker(view: StarView, key: WorldId, at: Point, *, crowded: bool) -> Marker:
    if (sighting := view.power.sightings.get(key)) is None:
        return Marker(at, GREY, "ring", 0.6, view.place(key), fine_print=crowded)
    home = key == view.power.homeworld
    when = age(sighting, view.turn)
    if ships := len(view.power.ships_at(key)):
        note = count(ships, "ship")
    else:
        note = "" if when == "now" or crowded else when
    colour = _colour_of(view, sighting.ruler)
    if home:
        return Marker(at, colour, "star", 1.6, view.place(key), note)
    size = 1 if sighting.people else 0.85
    return Marker(at, colour, _SYMBOLS[sighting.kind], size, view.place(key), note)


def _lanes(view: StarView, points: dict[WorldId, Point], size: Point) -> Iterator[Route]:
    """A solid line for each leg of a scheduled run, and a dashed one for any other trip."""
    colour = _hex(view.power.colour)
    for _, ship in sorted(view.power.ships.items()):
        stops = [stop.world for stop in ship.route]
        legs = list(zip(stops, stops[1:] + stops[:1], strict=True))
        if ship.voyage and not legs:
            legs = [(ship.voyage.origin, ship.at)]
        for origin, destination in legs:
            if visible := _clipped(points[origin], points[destination], size):
                yield Route(*visible, colour, dashed=not stops, width=0.6)


def _clipped(start: Point, end: Point, size: Point) -> tuple[Point, Point] | None:
    """The part of a line that is on the map, so that one which leaves it still points the right way."""
    enters = 0.0
    leaves = 1.0
    for begin, finish, limit in zip(start, end, size, strict=True):
        if begin != finish:
            low, high = sorted((-begin / (finish - begin), (limit - begin) / (finish - begin)))
            enters = max(enters, low)
            leaves = min(leaves, high)
        elif not 0 <= begin <= limit:
            return None
    return (_along(start, end, enters), _along(start, end, leaves)) if enters < leaves else None


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _ships_in_flight(view: StarView, points: dict[WorldId, Point]) -> Iterator[Point]:
    for _, ship in sorted(view.power.ships.items()):
        if voyage := ship.voyage:
            flown = (view.turn - voyage.departed) / max(voyage.arrives + 1 - voyage.departed, 1)
            yield _along(points[voyage.origin], points[ship.at], flown)


def _legend(view: StarView, shown: Sequence[WorldId], lanes: Sequence[Route], *, in_flight: bool) -> Iterator[Key]:
    seen = [view.power.sightings[key] for key in shown if key in view.power.sightings]
    rulers = list(dict.fromkeys(one.ruler for one in seen if one.ruler))
    for ruler in [ruler for ruler in rulers if ruler in view.names][:_POWERS_IN_LEGEND]:
        yield Key("You" if ruler == view.faction else view.names[ruler], _colour_of(view, ruler), "area")
    if any(ruler not in view.names for ruler in rulers):
        yield Key("Unknown power", _UNKNOWN_POWER, "area")
    own = _hex(view.power.colour)
    if view.power.homeworld:
        yield Key("Homeworld", own, "star")
    yield from _KINDS_OF_WORLD
    yield Key("Uncharted", GREY, "ring")
    if in_flight:
        yield Key("In flight", own, "diamond")
    if any(not lane.dashed for lane in lanes):
        yield Key("Scheduled run", own, "line")


def _alt_text(view: StarView, shown: Sequence[WorldId]) -> str:
    charted = sum(key in view.power.sightings for key in shown)
    held = listed(map(view.place, view.worlds), most=10) or "no world"
    return f"A map of {count(len(shown), 'star')}, {charted} of them charted. You hold {held}."


def world_map(galaxy: Galaxy, with_secrets: bool) -> Map:
    """The whole galaxy. The public sees only each star's name and place, and moderators also who holds it."""
    stars = []
    legend = {}
    for key, star in sorted(galaxy.stars.items()):
        at = (star.x + _MARGIN, star.y + _MARGIN)
        world = galaxy.worlds[key]
        if not with_secrets:
            stars.append(Marker(at, _UNKNOWN_POWER, "circle", 0.6, star.name))
        elif world.ruler is None:
            stars.append(Marker(at, GREY, _SYMBOLS[world.kind], 0.7, star.name))
        else:
            ruler = galaxy.factions[world.ruler]
            colour = _hex(ruler.colour)
            note = f"Population {world.population}, held by {ruler.name}"
            if key == ruler.homeworld:
                stars.append(Marker(at, colour, "star", 1.7, star.name, note))
            else:
                stars.append(Marker(at, colour, _SYMBOLS[world.kind], 1.2, star.name, note))
            legend[ruler.name] = Key(ruler.name, colour, "area")
    kinds = _KINDS_OF_WORLD if with_secrets else ()
    size = max(star.at[0] for star in stars) + _MARGIN, max(star.at[1] for star in stars) + _MARGIN
    sky = _sky(size, [star for star in stars if star.note])
    about = f"A map of {count(len(stars), 'star')}."
    return Map("The galaxy", about, size, stars, [*legend.values(), *kinds], NIGHT, sky)
