"""A faction's maps, and the claims that its players paint on them."""

from collections.abc import Sequence
from typing import Any

from bot.games.access import Player
from bot.games.shared import map_files
from bot.games.storage.positions import Position
from bot.maps import jobs
from bot.maps.model import MapPicture, MapToPaint
from bot.messages import File
from bot.uploads import is_picture
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.maps.paintings import Painting, told_apart
from rules.core.maps.pictures import Map
from rules.core.model import FactionId
from rules.core.wording.words import slug

_ASKS_TO_CLAIM = ("", "claim", "claims", "my-claims")


def map_names(rules: AnyRuleSet, view: Any) -> list[str]:
    """The names of a faction's maps. The first comes with each report."""
    return [*rules.maps(view), *rules.paintings(view)]


def map_called(name: str, rules: AnyRuleSet, view: Any, picture: MapPicture | None) -> Map | MapToPaint:
    maps = rules.maps(view)
    return maps[name](view) if name in maps else MapToPaint(rules.paintings(view)[name](view), picture)


def first_map(position: Position, faction: FactionId, picture: MapPicture | None) -> Map | MapToPaint | None:
    """The map that comes with a faction's report."""
    rules = position.rules
    view = position.view(faction)
    return next((map_called(name, rules, view, picture) for name in map_names(rules, view)), None)


def public_map(position: Position, picture: MapPicture | None) -> Map | MapToPaint | None:
    """The world as anyone may know it, if the game allows that."""
    world = position.rules.whole_map(position.state, with_secrets=False)
    return MapToPaint(world, picture) if isinstance(world, Painting) else world


def name_for_number(typed: str | None, rules: AnyRuleSet, view: Any) -> str | None:
    """The name of the map of the place whose number was typed. Anything else stays as typed."""
    if not typed or not typed.strip().removeprefix("#").isdecimal():
        return typed
    painting = _own_painting(rules, view)
    if painting and (place := painting.atlas.numbered(typed)):
        name = painting.atlas.places[place].name
        return told_apart(name) if told_apart(name) in rules.paintings(view) else name
    return typed


def _own_painting(rules: AnyRuleSet, view: Any) -> Painting | None:
    return next((make(view) for make in rules.paintings(view).values()), None)


def with_painted_claims(player: Player, text: str, files: Sequence[File]) -> tuple[str, Sequence[File]]:
    """A painted map that is sent by itself, or with just the word `claim`, becomes the orders that it shows.

    With other words it may be a battle plan, so it stays a picture for the moderator.
    """
    map_rules = player.campaign.rules.map_rules
    if map_rules is None or not files or slug(text) not in _ASKS_TO_CLAIM:
        return text, files
    own = _own_painting(player.campaign.rules, player.view)
    if own is None:
        return text, files
    public = map_rules.overview(player.campaign.state, False)
    shown = [own, public] if public else [own]
    picture = map_files.picture_of(player.campaign)
    places: list[PlaceId] = []
    others = []
    for file in files:
        painted = player.campaign.workers.run(jobs.read_claims, file, shown, picture) if is_picture(file.data) else None
        if painted is None:
            others.append(file)
        elif painted:
            places += painted
        else:
            raise Refused(f"I found no new paint in {file.name}. Fill each place, or put a bold dab in it.")
    if not places:
        return text, files
    return "\n".join(map_rules.claim(player.view, list(dict.fromkeys(places)))), others
