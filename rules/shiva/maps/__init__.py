"""What `/map` draws: the world as far as a nation knows it, and each known region close up."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from rules.core.maps.palette import colours_for
from rules.core.maps.pictures import GREY, Caption, Key, Map, Marker, Route, Scenery, Shape, Symbol
from rules.core.model import FactionId
from rules.core.wording.prose import count, listed
from rules.shiva.accounts import output
from rules.shiva.geography import uncharted, unexplored_overland
from rules.shiva.house import ep
from rules.shiva.maps.frame import KNOWN, UNKNOWN, MapFrame, sea_lane
from rules.shiva.maps.globe import Province, provinces_for, the_globe
from rules.shiva.pages.nation import town_marks
from rules.shiva.state import CityOrLand, PlaceId, PublishedStats, World
from rules.shiva.terms import Region
from rules.shiva.view import ShivaView

_SHORT_NAMES = {
    Region.ENA: "E. North America",
    Region.WNA: "W. North America",
    Region.ESA: "E. South America",
    Region.WSA: "W. South America",
}
_MEANINGS: dict[Symbol, str] = {
    "star": "Capital",
    "circle": "City",
    "square": "Colony or conquest",
    "diamond": "Your trading post",
    "cross": "An enemy's",
    "ring": "Nobody's",
}
_VOYAGE = Key("Voyage", "#2f4f86", "line")
_OVERLAND = Key("Overland route", "#7a5230", "dashes")
_NATIONS_IN_LEGEND = 18


def maps(view: ShivaView) -> dict[str, Callable[[ShivaView], Map]]:
    return {"world": world_map, **{str(region): partial(region_map, region) for region in view.markets}}


@dataclass(frozen=True, slots=True)
class _PlacePainter:
    """Where places are drawn, and in what colours. Neither depends on who is looking."""

    provinces: Mapping[PlaceId, Province]
    colours: Mapping[FactionId, str]
    capitals: Collection[PlaceId]

    @classmethod
    def of(cls, view: ShivaView) -> Self:
        places = {city.id: city for city in _cities(view.foreign)} | view.places
        capitals = {view.nation.capital, *(published.capital for published in view.foreign.values())}
        return cls(provinces_for(places.values()), colours_for(view.founders), capitals)

    def marker(self, place: CityOrLand, frame: MapFrame, size: float) -> Marker:
        at = frame.point(self.provinces[place.id].at)
        if not place.owner:
            return Marker(at, GREY, "ring", size, place.label)
        if place.id in self.capitals:
            return Marker(at, self.colours[place.owner], "star", size * 1.5, place.label)
        return Marker(at, self.colours[place.owner], "circle" if place.is_city else "square", size, place.label)

    def scenery(self, frame: MapFrame, known: Iterable[Region], places: Iterable[CityOrLand]) -> Scenery:
        by_id = sorted(places, key=lambda place: place.id)
        return frame.scenery(known, [(self.provinces[one.id], self.colours[one.owner]) for one in by_id if one.owner])


def _cities(stats_by_nation: Mapping[FactionId, PublishedStats]) -> Iterator[CityOrLand]:
    for faction, published in sorted(stats_by_nation.items()):
        for key, city in sorted(published.cities.items()):
            yield CityOrLand(key, city.name, city.region, faction, is_city=True)


def _own_first(view: ShivaView, places: Iterable[CityOrLand]) -> list[CityOrLand]:
    """The places with the nation's own first, since earlier markers choose room for their words first."""
    return sorted(
        places, key=lambda one: (one.owner != view.faction, one.id not in view.nation.posts, one.is_city, one.id)
    )


def _marker(view: ShivaView, painter: _PlacePainter, place: CityOrLand, frame: MapFrame, size: float) -> Marker:
    marker = replace(painter.marker(place, frame, size), label=place.colony or place.name, note=_note(view, place))
    if place.owner in view.wars:
        return replace(marker, symbol="cross", size=max(marker.size, 0.7))
    if place.id in view.nation.posts and place.owner != view.faction:
        return replace(marker, symbol="diamond", colour=painter.colours[view.faction])
    return marker


def _note(view: ShivaView, place: CityOrLand) -> str:
    nation = view.nation
    notes = []
    if colony := nation.colonies.get(place.id):
        notes.append(str(colony))
    if town := nation.towns.get(place.id):
        notes += [mark for mark in town_marks(nation, view.house, place.id, town) if mark != "capital"]
    if garrison := nation.garrisons.get(place.id):
        notes.append(count(garrison.size, "division"))
    return ", ".join(notes)


def _legend(
    view: ShivaView, painter: _PlacePainter, places: Sequence[CityOrLand], markers: Sequence[Marker]
) -> list[Key]:
    owners = {place.owner for place in places if place.owner}
    settlers = {place.owner for place in places if not place.is_city}
    ranked = sorted(owners, key=lambda key: (key != view.faction, key not in view.wars, key not in settlers, key))
    keys = [Key(view.name_of(key), painter.colours[key], "area") for key in ranked[:_NATIONS_IN_LEGEND]]
    drawn = {marker.symbol for marker in markers}
    own = painter.colours[view.faction]
    return keys + [
        Key(meaning, own if symbol == "diamond" else GREY, symbol)
        for symbol, meaning in _MEANINGS.items()
        if symbol in drawn
    ]


def _routes(view: ShivaView) -> Iterator[tuple[Key, Region, Region]]:
    """A line to each known region from the first region through which it can be reached."""
    rules = view.house.regions
    known = list(view.markets)
    for index, region in enumerate(known[1:], 1):
        if region in view.coasts:
            yield _VOYAGE, next(one for one in view.coasts if region in rules[one].by_sea), region
        if region in view.nation.overland_routes:
            starts = [one for one in known[:index] if region in rules[one].by_land]
            if starts:
                yield _OVERLAND, starts[0], region


def _strokes(way: Key, one: Region, other: Region, frame: MapFrame) -> Iterable[Route]:
    if way is _VOYAGE:
        return frame.strokes(sea_lane(one, other), way.colour)
    start, end = (frame.point(the_globe().regions[region].middle) for region in (one, other))
    return [Route(start, end, way.colour, dashed=True, width=0.7)]


def _name(region: Region, frame: MapFrame, mark: str = "") -> Caption:
    return Caption(frame.point(the_globe().regions[region].middle), _SHORT_NAMES.get(region, str(region)) + mark)


def world_map(view: ShivaView) -> Map:
    """The world as far as the nation knows it. It widens as that knowledge does."""
    painter = _PlacePainter.of(view)
    places = _own_first(view, view.places.values())
    routes = list(_routes(view))
    within_reach = dict.fromkeys((*uncharted(view.nation, view.house), *unexplored_overland(view.nation, view.house)))
    rumoured = [region for region in within_reach if region not in view.markets]
    in_sight = [province.at for region in view.markets for province in the_globe().regions[region].provinces]
    in_sight += [the_globe().regions[region].middle for region in rumoured]
    in_sight += [painter.provinces[place.id].at for place in places]
    for way, start, end in routes:
        if way is _VOYAGE:
            in_sight += sea_lane(start, end)
    frame = MapFrame.around(in_sight, margin=150)

    # Land has its owner's colour, so at this scale a city needs no marker unless there is more to say of it.
    marked = [one for one in places if not one.is_city or one.id in (view.nation.capital, *view.nation.posts)]
    markers = [replace(_marker(view, painter, place, frame, 0.55), fine_print=True) for place in marked]
    shapes: list[Shape] = [stroke for route in routes for stroke in _strokes(*route, frame)]
    shapes += [*(_name(region, frame) for region in view.markets), *(_name(one, frame, "?") for one in rumoured)]
    legend = [*_legend(view, painter, places, markers), *dict.fromkeys(way for way, *_ in routes)]
    if len(view.markets) < len(Region):
        legend += [Key("Known", KNOWN, "area"), Key("Unknown", UNKNOWN, "area")]

    title = f"The world as {view.name} knows it, {view.house.date_of(view.turn)}"
    alt_text = f"{title}: {listed(region.the for region in view.markets)}."
    if own := listed(land.label for land in view.lands.values() if land.owner == view.faction):
        alt_text += f" It holds {own}."
    scenery = painter.scenery(frame, view.markets, places)
    return Map(title, alt_text, frame.size, [*shapes, *markers], legend, scenery=scenery)


def region_map(region: Region, view: ShivaView) -> Map:
    """One region close up, with every city and land in it."""
    painter = _PlacePainter.of(view)
    here = _own_first(view, (one for one in view.places.values() if one.region is region))
    spots = [painter.provinces[place.id].at for place in here] or [the_globe().regions[region].middle]
    frame = MapFrame.around(spots, margin=95)
    markers = [_marker(view, painter, place, frame, 0.7) for place in here]
    title = f"{region}: output {ep(output(region, view.markets[region], view.house))}"
    lands = [_described(view, place) for place in here if not place.is_city]
    cities = count(len(here) - len(lands), "city")
    alt_text = f"{title}. Its lands are {listed(lands, most=8)}, and it has {cities} of the nations."
    scenery = painter.scenery(frame, view.markets, here)
    return Map(title, alt_text, frame.size, markers, _legend(view, painter, here, markers), scenery=scenery)


def _described(view: ShivaView, land: CityOrLand) -> str:
    facts = []
    if land.owner:
        facts.append(view.name_of(land.owner))
    if note := _note(view, land):
        facts.append(note)
    if land.id in view.nation.posts and land.owner != view.faction:
        facts.append("your post")
    return f"{land.name} ({', '.join(facts)})" if facts else land.name


def whole_world(world: World, with_secrets: bool) -> Map:
    """The world with each nation's published cities and, for moderators, who holds each land."""
    stats_by_nation = {key: published for key, published in sorted(world.entries.items()) if world.factions[key].active}
    cities = list(_cities(stats_by_nation))
    lands = [world.place(key) for key in sorted(world.lands)]
    capitals = {published.capital for published in stats_by_nation.values()}
    painter = _PlacePainter(provinces_for([*cities, *lands]), colours_for(world.factions), capitals)
    frame = MapFrame.whole()
    shown = [*cities, *lands] if with_secrets else cities
    shapes: list[Shape] = [_name(region, frame) for region in Region]
    for place in shown:
        marker = painter.marker(place, frame, 0.3 if place.is_city and place.id not in capitals else 0.45)
        shapes.append(replace(marker, note=world.name_of(place.owner) if place.owner else "", fine_print=True))
    legend = [Key(world.name_of(faction), painter.colours[faction], "area") for faction in stats_by_nation]
    about = f"The cities of {count(len(stats_by_nation), 'nation')}."
    return Map("The world", about, frame.size, shapes, legend, scenery=painter.scenery(frame, Region, shown))
