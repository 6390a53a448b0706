"""What a new places sheet or picture would change, for the moderator to confirm."""

from collections.abc import Iterator

from rules.core.model import FactionId
from rules.core.wording.prose import count, listed
from rules.homebrew.house.stats import Visible
from rules.homebrew.state.board import Board
from rules.homebrew.state.geography import Geography
from rules.homebrew.state.world import World

_MOST_NAMED = 12


def map_changes(before: World, after: World) -> Iterator[str]:
    """A line for each way in which the map differs after an amendment."""
    old = before.board()
    new = after.board()
    assert new is not None
    yield f"It has {count(len(new.geography.land), 'place')} of land and {count(len(new.geography.seas), 'sea')}."
    lists = _of_geography(old.geography, new.geography) | _of_provinces(old, new) if old else {}
    lists |= _of_stats(before, after)
    yield from (f"{what} {listed(names, most=_MOST_NAMED)}." for what, names in lists.items() if names)
    if old:
        yield from _of_the_picture(old.geography, new.geography)
    for faction in after.active:
        if changes := "; ".join(_of_a_faction(old, new, faction)):
            yield f"{after.name_of(faction)} {changes}."


def _of_geography(old: Geography, new: Geography) -> dict[str, list[str]]:
    names = new.names
    kept = [place for place in new.names if place in old.names]

    def borders(only_in: Geography, not_in: Geography) -> list[str]:
        return [
            f"{names[place]}–{names[other]}"
            for place in kept
            for other in only_in.borders[place]
            if int(other) > int(place) and other in not_in.names and other not in not_in.borders[place]
        ]

    return {
        "Places that go:": [name for place, name in old.names.items() if place not in names],
        "New places:": [name for place, name in names.items() if place not in old.names],
        "New names:": [f"{old.names[place]} → {names[place]}" for place in kept if old.names[place] != names[place]],
        "Now sea:": [names[place] for place in kept if place in new.seas and place not in old.seas],
        "Now land:": [names[place] for place in kept if place in old.seas and place not in new.seas],
        "New terrain:": [
            f"{names[place]} ({new.terrain(place)})" for place in kept if old.terrain(place) != new.terrain(place)
        ],
        "New borders:": borders(new, old),
        "Borders that go:": borders(old, new),
    }


def _of_provinces(old: Board, new: Board) -> dict[str, list[str]]:
    kept = {new.name(place): (old.places[place], now) for place, now in new.places.items() if place in old.places}
    return {
        "Units change in": [name for name, (then, now) in kept.items() if then.units != now.units],
        "Stats change in": [name for name, (then, now) in kept.items() if then.stats != now.stats],
    }


def _of_stats(before: World, after: World) -> dict[str, list[str]]:
    assert after.house.map is not None
    added = [stat for key, stat in after.house.map.stats.items() if key not in before.house.place_stats]
    return {
        "New columns that players can read:": [stat.name for stat in added if stat.visible is Visible.PUBLIC],
        "New columns that only moderators can read:": [one.name for one in added if one.visible is Visible.MODERATOR],
    }


def _of_the_picture(old: Geography, new: Geography) -> Iterator[str]:
    if old.atlas.wraps != new.atlas.wraps:
        yield "The east edge now meets the west." if new.atlas.wraps else "The east edge no longer meets the west."
    if old.atlas.lettered != new.atlas.lettered:
        when = "no longer" if new.atlas.lettered else "now"
        yield f"I will {when} write the places' names on it."


def _of_a_faction(old: Board | None, new: Board, faction: FactionId) -> Iterator[str]:
    had = set(old.owned(faction) if old else ())
    has = set(new.owned(faction))
    if has - had:
        yield f"gains {listed(map(new.name, sorted(has - had, key=int)), most=6)}"
    if old and had - has:
        yield f"loses {listed(map(old.name, sorted(had - has, key=int)), most=6)}"
    if (troops := new.all_troops(faction)) != (old.all_troops(faction) if old else {}):
        yield f"now has {new.say(troops) or 'no units'}"
    capital = new.capital(faction)
    if old and capital and capital != old.capital(faction):
        yield f"has {new.name(capital)} as its capital"
