"""Reading who owns what from a copy of the map that is painted in the nations' colours."""

from collections import Counter
from collections.abc import Mapping

import cv2
import numpy as np
from PIL import ImageColor

from bot.maps.arrays import Labels, Numbers, Pixels, colour_gap
from bot.maps.decoding import decode
from bot.maps.labels import paints_of, unpack_labels
from bot.maps.model import GameMap
from rules.core.errors import Refused
from rules.core.maps.atlas import Atlas
from rules.core.wording.names import unused_name
from rules.core.wording.words import slug

RGB = tuple[int, int, int]

_SAME_COLOUR = 14
_MOST_NATIONS = 60
_COLOUR_NAMES = (
    "Red Maroon Orange Brown Gold Yellow Olive Lime Green Teal Cyan Blue Navy Indigo Purple Magenta Violet Pink Salmon "
    "Tan Grey Black"
)


def has_same_shape(pixels: Pixels, size: tuple[int, int]) -> bool:
    height, width, _ = pixels.shape
    return bool(abs(width * size[1] / (height * size[0]) - 1) < 0.01)


def read_owners(game_map: GameMap, painted: bytes, name: str, today: Atlas | None = None) -> Atlas:
    """The atlas with an owner, or nobody, for all land. `today` is the game's map, if its nations exist already."""
    atlas = game_map.atlas
    pixels = decode(painted, name)
    if not has_same_shape(pixels, atlas.size):
        raise Refused(f"{name} is not the shape of the map, which is {atlas.size[0]} × {atlas.size[1]} pixels.")
    nations = _nations(game_map, pixels)
    if not nations:
        raise Refused(f"I found no place painted in {name}.")
    if len(nations) > _MOST_NATIONS:
        raise Refused(f"{name} has {len(nations)} colours of land. Give each nation one, and leave the rest white.")
    names = _name_nations(nations, atlas, today)
    owners = {key: names[colour] for colour, keys in nations.items() for key in keys}
    colours = {owner: "#" + bytes(colour).hex() for colour, owner in names.items()}
    places = {
        key: place if place.sea else place.model_copy(update={"owner": place.owner or owners.get(key, "")})
        for key, place in atlas.places.items()
    }
    return atlas.model_copy(update={"places": places, "colours": colours | atlas.colours})


def is_painted_copy(game_map: GameMap, pixels: Pixels, revised: Atlas) -> bool:
    """Whether a picture is the same map in other colours. `revised` is what it would make of the map otherwise."""
    old = game_map.atlas.places
    if not has_same_shape(pixels, game_map.atlas.size) or len(revised.places.keys() - old.keys()) > 0.02 * len(old):
        return False
    labels = unpack_labels(game_map.picture.labels)
    repainted = _repainted(game_map, labels, _paints(labels, pixels))
    nations = _nations(game_map, pixels) if repainted else {}
    is_restyled = len(nations) == 1 and len(repainted) == sum(not place.sea for place in old.values())
    return 0 < len(nations) <= _MOST_NATIONS and not is_restyled and old.keys() - revised.places.keys() <= repainted


def _paints(labels: Labels, pixels: Pixels) -> dict[int, Numbers]:
    return paints_of(labels, cv2.resize(pixels, labels.shape[::-1], interpolation=cv2.INTER_NEAREST))


def _repainted(game_map: GameMap, labels: Labels, paints: Mapping[int, Numbers]) -> set[str]:
    """The keys of the land whose paint differs from the game's own picture."""
    before = paints_of(labels, decode(game_map.picture.picture, "The map"))
    land = [int(key) for key, place in game_map.atlas.places.items() if not place.sea and int(key) in paints]
    return {str(number) for number in land if colour_gap(paints[number], before[number]) > _SAME_COLOUR}


def _nations(game_map: GameMap, pixels: Pixels) -> dict[RGB, list[str]]:
    """The places in each colour. White and pale grey are nobody's, as is any land that was left as it was."""
    labels = unpack_labels(game_map.picture.labels)
    paints = _paints(labels, pixels)
    land = [key for key, place in game_map.atlas.places.items() if not place.sea and int(key) in paints]
    # If nothing differs, the map itself was sent in the nations' colours.
    repainted = _repainted(game_map, labels, paints) or set(land)
    nations: dict[RGB, list[str]] = {}
    for key in land:
        paint = paints[int(key)]
        if key not in repainted or (paint.min() >= 185 and np.ptp(paint) <= 20):
            continue
        red, green, blue = paint.tolist()
        alike = [one for one in nations if _distance(one, (red, green, blue)) <= _SAME_COLOUR]
        nations.setdefault(alike[0] if alike else (red, green, blue), []).append(key)
    return nations


def _name_nations(nations: Mapping[RGB, list[str]], atlas: Atlas, today: Atlas | None) -> dict[RGB, str]:
    """The name of the nation that each colour stands for.

    A colour is the nation's that the sheet gives its places, else that has the colour, else that holds the land.
    """
    names = {colour: owner for colour, keys in nations.items() if (owner := _usual_owner(keys, atlas))}
    known = {**(today.colours if today else {}), **atlas.colours}

    def is_taken(key: str) -> bool:
        return key in map(slug, names.values())

    def offer(colour: RGB, name: str | None) -> None:
        if name and colour not in names and not is_taken(slug(name)):
            names[colour] = name

    pairs = [(_distance(one, ImageColor.getrgb(code)), one, name) for one in nations for name, code in known.items()]
    for distance, colour, name in sorted(pairs):
        if distance <= 3 * _SAME_COLOUR:
            offer(colour, name)
    if today:
        for colour, keys in nations.items():
            offer(colour, _usual_owner(keys, today))
        for _, colour, name in sorted(pairs):
            offer(colour, name)
    for colour in nations:
        word = min(_COLOUR_NAMES.split(), key=lambda name: _distance(colour, ImageColor.getrgb(name)))
        if today and colour not in names:
            raise Refused(
                f"The copy has {len(nations)} colours, and no faction is left for the {word.lower()} of "
                f"{atlas.places[nations[colour][0]].name}. Name that place's owner in a places sheet sent with it."
            )
        offer(colour, unused_name(word, is_taken))
    return names


def _usual_owner(keys: list[str], atlas: Atlas) -> str | None:
    votes = Counter(atlas.places[key].owner for key in keys if key in atlas.places and atlas.places[key].owner)
    return votes.most_common(1)[0][0] if votes else None


def _distance(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return max(abs(mine - theirs) for mine, theirs in zip(one, other, strict=True))
