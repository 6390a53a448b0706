"""Carrying a map's places over to the picture that is being read."""

import numpy as np

from bot.maps.aligning import align
from bot.maps.arrays import Labels
from bot.maps.labels import ISLET, LABEL_COUNT, unpack_labels
from bot.maps.model import GameMap, Pin
from bot.maps.numbering import EarlierPlaces
from bot.maps.places import FoundPlaces


def as_it_was(before: GameMap) -> EarlierPlaces:
    """The map's places, on its own picture."""
    corrections = before.picture.corrections
    names = {int(key): place.name for key, place in before.atlas.places.items()}
    return EarlierPlaces(unpack_labels(before.picture.labels), corrections.pins, names, corrections.last_number)


def on_new_picture(earlier: EarlierPlaces, found: FoundPlaces) -> EarlierPlaces:
    """The earlier places, laid over a revised picture. `found` is what the new picture shows by itself."""
    alignment = align(earlier.labels, found.labels)
    labels = alignment.laid_over(earlier.labels, found.labels)
    height, width = labels.shape
    heirs, sizes = _heirs(labels, found.labels)
    moved = [pin.model_copy(update={"point": alignment.moved(pin.point)}) for pin in earlier.pins]
    pins = [pin for pin in moved if 0 <= pin.point[0] < width and 0 <= pin.point[1] < height]
    for number, heir in heirs.items():
        own = [pin for pin in pins if pin.number == number]
        if all(found.labels[pin.point[1], pin.point[0]] != heir for pin in own):
            # A border has moved past its point.
            pins = [pin for pin in pins if pin not in own[:1]]
            pins.insert(0, Pin(point=found.middles[heir], number=number))
    # Where a line was rubbed out, the larger place takes in the smaller.
    pins.sort(key=lambda pin: -sizes[pin.number] if pin.number else 0)
    return EarlierPlaces(labels, pins, earlier.names, earlier.last_number)


def _heirs(old: Labels, new: Labels) -> tuple[dict[int, int], list[int]]:
    """For each old place, the new one that has the most of it, if that is mostly made of it. And the old sizes."""
    before = old[::3, ::3].ravel().astype(np.int64)
    after = new[::3, ::3].ravel()
    pairs, shared = np.unique(before << 16 | after, return_counts=True)
    new_sizes = np.bincount(after, minlength=LABEL_COUNT)
    most = {int(pairs[index]) >> 16: (int(pairs[index]) & 0xFFFF, shared[index]) for index in np.argsort(shared)}
    heirs = {
        number: heir
        for number, (heir, size) in most.items()
        if 0 < number < ISLET and 0 < heir < ISLET and 2 * size > new_sizes[heir]
    }
    return heirs, np.bincount(before, minlength=LABEL_COUNT).tolist()
