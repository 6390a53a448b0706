"""Charts of the Shallow Sea: a nation's own waters, its neighbourhood, and the world's treaties."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from rules.core.maps.pictures import GREY, Key, Map, Marker, Route, Shape, Symbol
from rules.core.model import FactionId
from rules.core.wording.prose import count, listed
from rules.nova_terra.assets import PlaceId
from rules.nova_terra.geography import HOME_WATERS_NM
from rules.nova_terra.maps.base_chart import ChartedSea, ChartFrame
from rules.nova_terra.state import World
from rules.nova_terra.view import NovaView

_SITE = Key("Site", "#4c6630", "triangle")
_MINOR = Key("Minor nation", GREY, "area")
_WAR = Key("War", "#c62828", "line")
_ALLIANCE = Key("Alliance", "#2c8055", "line")
_BONDS = {"at war": _WAR, "alliance": _ALLIANCE, "trade": Key("Your trade", "#a86f0c", "dashes")}
_CITY_KINDS: dict[Symbol, str] = {"star": "Capital", "circle": "City", "cross": "Occupied"}
_NEIGHBOURS = 5
_CROWDED = 24
"""With more nations than this, the world chart leaves out most minor nations' names, and others' alliances."""


def maps(view: NovaView) -> dict[str, Callable[[NovaView], Map]]:
    own: dict[str, Callable[[NovaView], Map]] = {
        "world": world_chart,
        "neighbours": neighbours_chart,
        "home": partial(home_chart, view.faction),
    }
    return own | {name: partial(home_chart, other) for other, name in view.others.items() if name not in own}


def world_chart(view: NovaView) -> Map:
    """The whole sea as one nation sees it, with wars, alliances and its own trade."""
    sea = ChartedSea.known_to(view)
    frame = sea.whole()
    crowded = len(sea.entries) > _CROWDED
    treaties = {key: entry.treaties for key, entry in sea.entries.items()}
    treaties[view.faction] = {other: str(relation) for other, relation in view.relations.items()}
    shown_for_all = [_WAR] if crowded else [_WAR, _ALLIANCE]
    bonds = [
        (one, other, tie)
        for one, other, tie in _bonds(treaties)
        if view.faction in (one, other) or tie in shown_for_all
    ]
    shapes: list[Shape] = [_line(sea, frame, *bond, reader=view.faction) for bond in bonds]
    # Earlier markers choose room for their labels first.
    for faction in sorted(sea.entries, key=lambda key: (key != view.faction, key not in view.relations)):
        shapes.append(_nation_marker(view, sea, frame, faction))
    shapes += [*_sites(sea, frame, fine_print=crowded), *frame.scale_bar()]
    legend = [Key("You", sea.colour(view.faction), "star"), _MINOR, *dict.fromkeys(key for *_, key in bonds), _SITE]
    dealings = (f"{view.others[other]} ({relation})" for other, relation in view.relations.items())
    alt_text = (
        f"A chart of {count(len(sea.entries), 'nation')}. {view.name} deals with {listed(dealings, most=8) or 'none'}."
    )
    return Map("Nations and treaties", alt_text, frame.size, shapes, legend, scenery=sea.scenery(frame))


def _nation_marker(view: NovaView, sea: ChartedSea, frame: ChartFrame, faction: FactionId) -> Marker:
    at = frame.point(sea.entries[faction].home)
    colour = sea.colour(faction)
    name = view.name_of(faction)
    if faction == view.faction:
        return Marker(at, colour, "star", 1.6, name)
    minor = faction not in sea.colours
    if len(sea.entries) > _CROWDED and faction not in view.relations:
        return Marker(at, colour, "circle", 0.4 if minor else 0.6, name, fine_print=minor)
    return Marker(at, colour, "circle", 0.7 if minor else 1, name)


def _bonds(treaties: Mapping[FactionId, Mapping[FactionId, str]]) -> Iterator[tuple[FactionId, FactionId, Key]]:
    """The weightiest tie of each pair of nations that has one."""
    for faction, standings in treaties.items():
        for other, standing in sorted(standings.items()):
            if faction < other and other in treaties:
                ties = [key for word, key in _BONDS.items() if word in standing.split(", ")]
                if ties:
                    yield faction, other, ties[0]


def _line(
    sea: ChartedSea, frame: ChartFrame, one: FactionId, other: FactionId, bond: Key, reader: FactionId = ""
) -> Route:
    """The line for a tie between two nations. Wars and the reader's own alliances are bold."""
    start, end = frame.point(sea.entries[one].home), frame.point(sea.entries[other].home)
    bold = bond is _WAR or (bond is _ALLIANCE and reader in (one, other))
    return Route(start, end, bond.colour, dashed=bond.symbol == "dashes", width=1 if bold else 0.5)


def _sites(sea: ChartedSea, frame: ChartFrame, *, fine_print: bool = False) -> list[Marker]:
    return [
        Marker(frame.point(site.at), _SITE.colour, "triangle", 0.7, site.name, fine_print=fine_print)
        for site in sea.sites
        if frame.shows(site.at)
    ]


def neighbours_chart(view: NovaView) -> Map:
    sea = ChartedSea.known_to(view)
    homes = {key: entry.home for key, entry in sea.entries.items()}
    nearest = sorted(homes, key=lambda key: math.dist(view.nation.home, homes[key]))[: _NEIGHBOURS + 1]
    frame = ChartFrame.around([homes[key] for key in nearest], HOME_WATERS_NM * 1.4)
    cities = list(_cities(view, sea, frame, close_up=False))
    names = [sea.name_over(key, _with_standing(view, key), frame) for key in homes if frame.shows(homes[key])]
    shapes = [*names, *cities, *_sites(sea, frame), *frame.scale_bar()]
    alt_text = f"The cities of {listed(map(view.name_of, nearest))}."
    legend = _legend(shapes, sea.colour(view.faction))
    return Map(f"{view.name} and its neighbours", alt_text, frame.size, shapes, legend, scenery=sea.scenery(frame))


def _with_standing(view: NovaView, faction: FactionId) -> str:
    name = view.name_of(faction)
    relation = view.relation(faction)
    if relation.war:
        return f"{name} (enemy)"
    return f"{name} (ally)" if relation.allied else name


def home_chart(faction: FactionId, view: NovaView) -> Map:
    sea = ChartedSea.known_to(view)
    nation = view.geography.nations[faction]
    name = view.name_of(faction)
    frame = ChartFrame.around([nation.home], HOME_WATERS_NM * 1.5)
    shapes = [*_cities(view, sea, frame, close_up=True), *_sites(sea, frame), *frame.scale_bar()]
    alt_text = f"{name}'s cities: {listed(city.name for city in nation.cities.values()) or 'none'}."
    legend = _legend(shapes, sea.colour(faction))
    scenery = sea.scenery(frame, close_up=True)
    return Map(f"{name}'s home waters", alt_text, frame.size, shapes, legend, scenery=scenery)


def _legend(shapes: Sequence[Shape], colour: str) -> list[Key]:
    drawn = {shape.symbol for shape in shapes if isinstance(shape, Marker)}
    keys = [*(Key(label, colour, symbol) for symbol, label in _CITY_KINDS.items()), _SITE]
    return [key for key in keys if key.symbol in drawn]


def _cities(view: NovaView, sea: ChartedSea, frame: ChartFrame, *, close_up: bool) -> Iterator[Marker]:
    """A marker for each city in the frame, in the colour of whoever holds it now."""
    size = 1 if close_up else 0.65
    for faction, nation in sorted(view.geography.nations.items()):
        for key in sorted((*nation.cities, *nation.held)):
            city = nation.cities.get(key) or nation.held[key]
            if not frame.shows(city.at):
                continue
            at = frame.point(city.at)
            colour = sea.colour(faction)
            forces = _own_forces(view, key) if close_up else ""
            if key in nation.held:
                yield Marker(at, colour, "cross", 1, city.name, forces or f"held by {view.name_of(faction)}")
            elif key == nation.capital:
                yield Marker(at, colour, "star", 1.5 * size, city.name, forces)
            else:
                yield Marker(at, colour, "circle", size, city.name, forces, fine_print=not close_up)


def _own_forces(view: NovaView, place: PlaceId) -> str:
    ships = sum(ship.place == place and not ship.unfinished for ship in view.nation.ships.values())
    marines = sum(force.size for force in view.nation.forces.values() if force.place == place)
    return ", ".join(count(amount, noun) for amount, noun in ((ships, "ship"), (marines, "company")) if amount)


def world_map(world: World, with_secrets: bool) -> Map:
    """Every nation's cities, wars and alliances. It is drawn from the encyclopedia, so it has no secrets."""
    sea = ChartedSea.of(world)
    frame = sea.whole()
    crowded = len(sea.entries) > _CROWDED
    bonds = _bonds({key: entry.treaties for key, entry in sea.entries.items()})
    shown = [_WAR] if crowded else [_WAR, _ALLIANCE]
    shapes: list[Shape] = [_line(sea, frame, one, other, tie) for one, other, tie in bonds if tie in shown]
    shapes += [
        sea.name_over(key, world.name_of(key), frame) for key in sea.entries if key in sea.colours or not crowded
    ]
    for faction, entry in sea.entries.items():
        colour = sea.colour(faction)
        name = world.name_of(faction)
        for key, city in sorted((entry.cities | entry.held).items()):
            marker = partial(Marker, frame.point(city.at), colour, label=city.name, fine_print=True)
            if key in entry.held:
                shapes.append(marker("cross", 0.8, note=f"Occupied by {name}"))
            elif key == entry.capital:
                shapes.append(marker("star", 1, note=f"Capital of {name}"))
            else:
                shapes.append(marker("circle", 0.4, note=name))
    shapes += _sites(sea, frame, fine_print=crowded)
    legend = [Key(world.name_of(key), colour, "area") for key, colour in sea.colours.items() if key in sea.entries]
    legend += [_MINOR, *shown, _SITE]
    about = f"The cities of {count(len(sea.entries), 'nation')}."
    return Map("The Shallow Sea", about, frame.size, shapes, legend, scenery=sea.scenery(frame))
