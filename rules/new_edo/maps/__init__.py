"""The zones as one team knows them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.core.maps import pictures
from rules.core.maps.pictures import Area, Caption, Colour, Key, Map, Marker, Point, Route, Shape
from rules.core.model import FactionId
from rules.new_edo.geography import MapId, ZoneId, ZoneSide, cell_of, map_of
from rules.new_edo.maps import contents, terrain
from rules.new_edo.maps.ring import master_map, world_map
from rules.new_edo.state import Sighting
from rules.new_edo.terms import EDGE_WORKS
from rules.new_edo.view import EdoView

__all__ = ["maps", "world_map"]

_MARGIN = 0.3
"""Below the grid, in cells."""
_OWN = pictures.BLUE
_RIVALS = (pictures.WINE, pictures.GREEN, pictures.INDIGO, pictures.PINK)


def maps(view: EdoView) -> dict[str, Callable[[EdoView], Map]]:
    """The maps that a team can ask for. Home, the maps beside it and any that it has been to come first."""
    continent = view.continent
    colony = view.colony
    known = map(map_of, sorted({*colony.zones(), *colony.sightings, *colony.ruled_out}))
    regions = [*(continent.next_map(colony.home, way) for way in (-1, 1)), *known, *continent.ring]
    abroad = {continent.maps[key].name: partial(region_map, key) for key in regions if key != colony.home}
    return {"home": partial(region_map, colony.home), "continent": master_map, **abroad}


def _own_sightings(view: EdoView) -> dict[ZoneId, Sighting]:
    colony = view.colony
    found = dict[ZoneId, Sighting]()
    for one in colony.structures.values():
        seen = found.setdefault(one.zone, Sighting(turn=view.turn))
        if one.kind in EDGE_WORKS and one.to:
            seen.links.append(one.to)
        elif one.kind in EDGE_WORKS:
            seen.fences.append(one.side or "")
        else:
            seen.structures.append(one.kind)
    for unit in colony.units.values():
        found.setdefault(unit.zone, Sighting(turn=view.turn)).units.append(unit.kind)
    for role, marker in colony.markers.items():
        found.setdefault(marker.zone, Sighting(turn=view.turn)).units.append(role)
    return found


def region_map(region: MapId, view: EdoView) -> Map:
    continent = view.continent
    side = view.continent.side
    own = _own_sightings(view)
    zones = continent.zones(region)
    rivals = sorted({owner for zone in zones for owner in view.colony.sightings.get(zone, ())} & view.others.keys())
    colours = {view.faction: _OWN} | {key: _RIVALS[place % len(_RIVALS)] for place, key in enumerate(rivals)}
    known = {
        zone: ({view.faction: own[zone]} if zone in own else {})
        | {owner: seen for owner, seen in view.colony.sightings.get(zone, {}).items() if owner in colours}
        for zone in zones
    }
    west, east = (continent.maps[continent.next_map(region, way)].name for way in (-1, 1))
    held = {zone: _contents(view, zone, known[zone], colours) for zone in zones}
    shapes: list[Shape] = [_cell(view, zone) for zone in zones]
    for zone in zones:
        shapes += terrain.signs(continent.terrain(zone), cell_of(zone), empty=not held[zone])
    shapes += [route for zone in zones for route in _edges_under_way(view, zone)]
    shapes += [
        route
        for zone in zones
        for owner, seen in known[zone].items()
        for route in _edges(view, zone, seen, colours[owner])
    ]
    shapes += [marker for zone in zones for marker in held[zone]]
    shapes += [Caption((0.8, side + _MARGIN / 2), f"← {west}"), Caption((side - 0.8, side + _MARGIN / 2), f"{east} →")]
    name = continent.maps[region].name
    last_seen = max(
        (seen.turn for zone in zones for seen in view.colony.sightings.get(zone, {}).values()), default=view.turn
    )
    stale = f", as seen in turn {last_seen}" if last_seen < view.turn - 1 else ""
    return Map(
        f"The {name} map{stale}",
        _alt_text(view, name, known),
        (side, side + _MARGIN),
        shapes,
        _legend(view, zones, shapes, colours),
    )


def _cell(view: EdoView, zone: ZoneId) -> Area:
    return Area(terrain.square(cell_of(zone)), terrain.COLOURS[view.continent.terrain(zone)], zone[-2:].upper())


def _edges(view: EdoView, zone: ZoneId, seen: Sighting, colour: Colour) -> Iterator[Route]:
    """A zone's links and fences.

    A link is a bridge over the edge, away from the cell's words, and a fence runs along it.
    """
    x, y = cell_of(zone)
    bridges: dict[ZoneSide, tuple[Point, Point]] = {
        ZoneSide.NORTH: ((x + 0.9, y - 0.16), (x + 0.9, y + 0.16)),
        ZoneSide.SOUTH: ((x + 0.9, y + 0.84), (x + 0.9, y + 1.16)),
        ZoneSide.WEST: ((x - 0.2, y + 0.26), (x + 0.2, y + 0.26)),
        ZoneSide.EAST: ((x + 0.8, y + 0.26), (x + 1.2, y + 0.26)),
    }
    corners = [(x + 0.02, y + 0.02), (x + 0.98, y + 0.02), (x + 0.98, y + 0.98), (x + 0.02, y + 0.98)]
    around = view.continent.neighbours(zone)
    for place, side in enumerate(ZoneSide):
        if around.get(side) in seen.links:
            yield Route(*bridges[side], colour)
        if side in seen.fences:
            yield Route(corners[place], corners[(place + 1) % 4], colour, dashed=True)


def _edges_under_way(view: EdoView, zone: ZoneId) -> Iterator[Route]:
    jobs = filter(contents.is_on_an_edge, view.colony.jobs.values())
    places = [job.place for job in jobs if job.place and job.place.zone == zone]
    links = [one.to for one in places if one.to]
    fences = [str(one.side) for one in places if one.side]
    return _edges(view, zone, Sighting(turn=view.turn, links=links, fences=fences), contents.UNDER_WAY)


def _contents(
    view: EdoView, zone: ZoneId, known: dict[FactionId, Sighting], colours: dict[FactionId, int]
) -> list[Marker]:
    entries = [entry for owner, seen in known.items() for entry in contents.sighted(seen, colours[owner])]
    return contents.markers(zone, [*entries, contents.work_in(zone, view.colony), *contents.ore_in(zone, view.colony)])


def _legend(
    view: EdoView, zones: Sequence[ZoneId], shapes: Sequence[Shape], colours: dict[FactionId, int]
) -> list[Key]:
    drawn: set[tuple[Colour, str]] = {(one.colour, one.symbol) for one in shapes if isinstance(one, Marker)}
    drawn |= {(one.colour, "dashes" if one.dashed else "line") for one in shapes if isinstance(one, Route)}
    keys = [Key(ore, *look) for ore, look in contents.ORE_LOOKS.items()]
    for owner, colour in colours.items():
        whose = f"{view.others[owner]}'s" if owner in view.others else "your"
        keys += [
            Key(f"{whose} structures", colour, "square"),
            Key(f"{whose} units", colour, "triangle"),
            Key(f"{whose} link", colour, "line"),
            Key(f"{whose} fence", colour, "dashes"),
        ]
    keys += [
        Key("work under way", contents.UNDER_WAY, "ring"),
        Key("link being laid", contents.UNDER_WAY, "line"),
        Key("fence being built", contents.UNDER_WAY, "dashes"),
    ]
    ground = terrain.keys(map(view.continent.terrain, zones))
    return [key for key in keys if (key.colour, key.symbol) in drawn] + ground


def _alt_text(view: EdoView, name: str, known: dict[ZoneId, dict[FactionId, Sighting]]) -> str:
    held: dict[FactionId, list[str]] = {}
    for zone, owners in known.items():
        for owner in owners:
            held.setdefault(owner, []).append(zone[-2:].upper())
    finds = [f"{find.ore} in {find.zone[-2:].upper()}" for find in view.colony.finds.values() if find.zone in known]
    parts = [f"{view.name_of(owner)} is in {', '.join(zones)}." for owner, zones in held.items()]
    if finds:
        parts.append(f"Finds: {', '.join(finds)}.")
    return " ".join([f"The zones of the {name} map.", *parts])
