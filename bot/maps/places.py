"""From pinned patches to numbered places, with the borders that the picture shows."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from bot.maps.arrays import Labels, Numbers, Spot, as_mask, colour_gap, relabelled
from bot.maps.contacts import PatchContact, find_contacts
from bot.maps.describing import Pair, pair
from bot.maps.grouping import Regions, group_patches
from bot.maps.labels import ISLET, middles
from bot.maps.model import Pin
from bot.maps.numbering import check_number
from bot.maps.patches import Patches
from bot.maps.pinning import PinnedPatches
from rules.core.errors import Refused
from rules.core.maps.atlas import MOST_PLACES

_SHORTEST_BORDER = 4
"""In pixels. Places that share less meet only at a corner."""
_NO_MAP = "I need outlines round flat colours, or a flat colour for each province."


@dataclass(frozen=True, slots=True)
class BorderGap:
    """Two places that paint could flow between."""

    places: Pair
    at: Spot
    has_line: bool


@dataclass(frozen=True, slots=True)
class FoundPlaces:
    """The numbered places of a picture, before they have names."""

    labels: Labels
    middles: dict[int, Spot]
    """By number, for every place."""
    seas: set[int]
    borders: set[Pair]
    gaps: list[BorderGap]
    pins: list[Pin]
    last_number: int


def find_places(pinned: PinnedPatches, last_number: int, name: str) -> FoundPlaces:
    """Group the patches into places, and find their borders.

    Regions without a pin get the next numbers, in reading order.
    """
    patches = pinned.patches
    _check_flat(patches, name)
    contacts = find_contacts(patches)
    regions = group_patches(patches, contacts, {patch: pin.number for patch, pin in pinned.pins.items()})
    pins: dict[int, Pin] = {}
    for patch, pin in pinned.pins.items():
        pins.setdefault(int(regions.of_patch[patch]), pin)
    inner = {region: pin.point for region, pin in pins.items()} | _middles_of_regions(patches, regions)
    unpinned = [one for one in inner if one and one not in pins and not regions.islets[one]]
    _check_count(len(unpinned) + len({pin.number for pin in pins.values()} - {0}), name)
    check_number(last_number + len(unpinned))

    band = max(1, len(patches.labels) // round(2 + len(unpinned) ** 0.5 / 2))
    for region in sorted(unpinned, key=lambda one: (inner[one][1] // band, inner[one][0])):
        last_number += 1
        pins[region] = Pin(point=inner[region], number=last_number)

    of_region = np.where(regions.islets & ~regions.sea, ISLET, 0).astype(np.uint16)
    of_region[list(pins)] = [pin.number for pin in pins.values()]
    of_patch = of_region[regions.of_patch]
    mainlands = {pins[region].number: region for region in sorted(pins, key=lambda one: regions.areas[one])}
    mainlands.pop(0, None)
    return FoundPlaces(
        labels=relabelled(patches.labels, of_patch),
        middles={number: inner[region] for number, region in sorted(mainlands.items())},
        seas={number for number, region in mainlands.items() if regions.sea[region]},
        borders=_borders(contacts, of_patch.tolist()),
        gaps=_gaps(regions.gaps, of_patch.tolist(), is_noisy=patches.walls.is_noisy),
        pins=sorted(pins.values(), key=lambda pin: pin.number),
        last_number=last_number,
    )


def _check_flat(patches: Patches, name: str) -> None:
    labels = patches.labels[::8, ::8]
    pixels = patches.walls.pixels[::8, ::8]
    is_flat = patches.wide[labels] & (labels > 0) & (colour_gap(pixels, patches.colours[labels]) <= 24)
    if is_flat.mean() < 0.4:
        raise Refused(f"{name} does not look like a map: too little of it is in even colours. {_NO_MAP}")


def _check_count(places: int, name: str) -> None:
    if places < 2:
        raise Refused(f"{name} does not look like a map: I found no borders in it. {_NO_MAP}")
    if places > MOST_PLACES:
        raise Refused(f"{name} has {places:,} places, and a map may have up to {MOST_PLACES:,}.")


def _middles_of_regions(patches: Patches, regions: Regions) -> dict[int, Spot]:
    """The middle of each region's roomiest patch, which is clear of its lettering."""
    found = middles(patches.labels, as_mask(patches.depths == 0))
    by_room = sorted(found, key=lambda patch: (regions.of_patch[patch] == patch, found[patch].room))
    return {int(regions.of_patch[patch]): found[patch].point for patch in by_room}


def _borders(contacts: list[PatchContact], numbers: list[int]) -> set[Pair]:
    lengths = Counter[Pair]()
    for contact in contacts:
        # Where lines cross, the places on opposite corners meet inside the ink.
        if contact.length > 0.7 * contact.thinnest:
            lengths[pair(numbers[contact.one], numbers[contact.other])] += contact.length
    return {places for places, length in lengths.items() if _are_places(places) and length >= _SHORTEST_BORDER}


def _are_places(places: Pair) -> bool:
    return 0 < places[0] < places[1] < ISLET


def _gaps(contacts: list[PatchContact], numbers: list[int], *, is_noisy: bool) -> list[BorderGap]:
    gaps = [
        BorderGap(pair(numbers[one.one], numbers[one.other]), one.gap_at, has_line=one.gap < 0.8 * one.length)
        for one in contacts
        if one.gap >= (5 if is_noisy else 1)
    ]
    return [gap for gap in gaps if _are_places(gap.places)]


def borders_across_the_edge(labels: Labels) -> set[Pair]:
    """The borders of a world that wraps: between the first and the last place in each row of pixels.

    That allows for a frame or a rounded world.
    """
    in_play = (labels > 0) & (labels < ISLET)
    rows = np.arange(len(labels))
    west: Numbers = labels[rows, in_play.argmax(axis=1)]
    east: Numbers = labels[rows, -1 - in_play[:, ::-1].argmax(axis=1)]
    lengths = Counter(map(pair, west.tolist(), east.tolist()))
    return {places for places, length in lengths.items() if _are_places(places) and length >= 2 * _SHORTEST_BORDER}
