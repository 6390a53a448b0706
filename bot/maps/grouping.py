"""Putting patches together into regions, each of which is one place unless the places sheet says otherwise."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bot.maps.arrays import Numbers, colour_gap
from bot.maps.contacts import PatchContact
from bot.maps.patches import Patches
from bot.maps.seas import find_seas

_NECK = 14
"""Two patches that meet along less line than this are joined by a neck, not parted by a border."""
_POROUS = 0.12
"""Lettering is open for more than this share of its length. A line with a gap in it is not."""
_LETTERED = 0.7
"""A name that runs right across a place parts it along at least this share of clutter."""
_LETTERED_AND_OPEN = 0.5
"""Less will do where paint also flows between its letters."""
_FRAGMENT = 150


@dataclass(frozen=True, slots=True)
class Regions:
    """Patches, grouped. A region goes by the label of its largest patch."""

    of_patch: Numbers
    """0 for what is no place, such as a margin."""
    areas: Numbers
    sea: Numbers
    islets: Numbers
    """Land too small to be a place."""
    gaps: list[PatchContact]
    """Between regions that were kept apart, though paint could flow from one to the other."""


def group_patches(patches: Patches, contacts: list[PatchContact], pins: Mapping[int, int]) -> Regions:
    """Join the patches that no real border parts, and tell sea from land.

    `pins` are the patches that hold the points of a places sheet. Those pinned as different places are never joined.
    """
    merger = _Merger(patches, contacts, pins)
    doubtful = [one for one in contacts if one.gap or (one.lettered and merger.same_paint(one.one, one.other))]
    for contact in sorted(doubtful, key=lambda one: -(2 * one.gap + one.lettered) / (one.length + 4)):
        merger.join_if_open(contact)
    gaps = [
        contact
        for one, touching in enumerate(merger.touching)
        for other, contact in touching.items()
        if one < other and contact.gap and not contact.lettered
    ]
    rim = np.concatenate([patches.labels[[0, -1], :].ravel(), patches.labels[:, [0, -1]].ravel()])
    edges = np.bincount(merger.roots()[rim], minlength=len(merger.areas))
    edges[0] = 0
    sea = find_seas(patches.colours, merger.areas, edges, merger.touching, shaded=patches.walls.is_noisy)
    _join_twins(merger, sea)
    islets = _absorb_specks(merger, sea)
    of_patch = np.where(patches.areas > 0, merger.roots(), 0)
    _drop_margin(of_patch, merger, sea)
    adrift = [one for one in np.flatnonzero(islets).tolist() if not any(sea[other] for other in merger.touching[one])]
    of_patch[np.isin(of_patch, adrift)] = 0
    return Regions(of_patch, merger.areas, sea, islets, gaps)


class _Merger:
    """Regions as they are joined: the area, the pin and the neighbours of each."""

    def __init__(self, patches: Patches, contacts: list[PatchContact], pins: Mapping[int, int]) -> None:
        self.patches = patches
        self.areas = patches.areas.copy()
        self.pins = dict(pins)
        self.touching: list[dict[int, PatchContact]] = [{} for _ in self.areas]
        self._parents = list(range(len(self.areas)))
        for contact in contacts:
            self.touching[contact.one][contact.other] = self.touching[contact.other][contact.one] = contact

    def root(self, patch: int) -> int:
        while self._parents[patch] != patch:
            self._parents[patch] = self._parents[self._parents[patch]]
            patch = self._parents[patch]
        return patch

    def roots(self) -> Numbers:
        return np.array([self.root(patch) for patch in range(len(self.areas))])

    def area_of(self, region: int) -> int:
        return int(self.areas[region])

    def may_join(self, one: int, other: int) -> bool:
        return one not in self.pins or self.pins.get(other, self.pins[one]) == self.pins[one]

    def same_paint(self, one: int, other: int) -> bool:
        return bool(colour_gap(self.patches.colours[one], self.patches.colours[other]) <= self.patches.walls.tolerance)

    def join_if_open(self, first_contact: PatchContact) -> None:
        one = self.root(first_contact.one)
        other = self.root(first_contact.other)
        if one == other or not self.may_join(one, other):
            return
        contact = self.touching[one][other]
        smaller, larger = sorted((one, other), key=self.area_of)
        is_neck = contact.length - contact.gap < _NECK or self.areas[smaller] < _FRAGMENT
        share = _LETTERED_AND_OPEN if contact.gap > 2 else _LETTERED
        is_lettering = contact.lettered >= max(share * contact.length, _NECK)
        if (contact.gap and is_neck) or contact.gap > _POROUS * contact.length or is_lettering:
            self.join(smaller, larger)

    def join(self, guest: int, host: int) -> None:
        self._parents[guest] = host
        self.areas[host] += self.areas[guest]
        self.areas[guest] = 0
        if guest in self.pins:
            self.pins[host] = self.pins.pop(guest)
        for other, contact in self.touching[guest].items():
            del self.touching[other][guest]
            if other != host:
                self.touching[host][other] = self.touching[other][host] = _combined(
                    contact, self.touching[host].get(other)
                )
        self.touching[guest] = {}


def _combined(one: PatchContact, other: PatchContact | None) -> PatchContact:
    if other is None:
        return one
    wider = max(one, other, key=lambda contact: contact.gap)
    return replace(
        wider, length=one.length + other.length, gap=one.gap + other.gap, lettered=one.lettered + other.lettered
    )


def _join_twins(merger: _Merger, sea: Numbers) -> None:
    """Where each province has a colour of its own, join to it an island or a neighbour in that colour."""
    if merger.patches.walls.is_noisy:
        return
    by_colour: defaultdict[bytes, list[int]] = defaultdict(list)
    for region in np.flatnonzero((merger.areas > 0) & ~sea).tolist():
        by_colour[merger.patches.colours[region].tobytes()].append(region)
    sizeable = Counter(int((merger.areas[regions] >= 4 * _FRAGMENT).sum()) for regions in by_colour.values())
    if sizeable[1] < max(8, 0.7 * sum(count * colours for count, colours in sizeable.items())):
        return
    for regions in by_colour.values():
        *islands, mainland = sorted(regions, key=merger.area_of)
        for island in islands:
            is_offshore = all(sea[other] for other in merger.touching[island])
            is_near = not merger.touching[island].keys().isdisjoint({mainland, *merger.touching[mainland]})
            if (is_offshore or is_near) and merger.may_join(island, mainland):
                merger.join(island, mainland)


def _absorb_specks(merger: _Merger, sea: Numbers) -> Numbers:
    """Join holes in letters, town marks and ponds to what surrounds them. Returns which specks are islets."""
    islets = np.zeros(len(sea), bool)
    sizes = merger.areas[merger.areas >= _FRAGMENT]
    smallest = np.clip(0.03 * np.median(sizes), 30, 400) if sizes.size else 0
    is_speck = (merger.areas > 0) & (merger.areas < np.where(merger.patches.wide, smallest, 4 * smallest))
    for speck in sorted(np.flatnonzero(is_speck).tolist(), key=merger.area_of):
        if merger.areas[speck] >= smallest and merger.patches.wide[speck]:
            continue
        host = _host(merger, speck, sea)
        if host is not None:
            merger.join(speck, host)
        elif speck not in merger.pins:
            islets[speck] = True
    return islets


def _host(merger: _Merger, speck: int, sea: Numbers) -> int | None:
    """The neighbour that a speck should join, if any."""
    touching = merger.touching[speck]
    hosts = [one for one in touching if merger.areas[one] >= merger.areas[speck] and (sea[speck] or not sea[one])]
    if not hosts:
        return None
    host = max(hosts, key=lambda one: (merger.same_paint(speck, one), touching[one].length))
    if speck not in merger.pins:
        return host
    # A point may have been put on a town's mark or in a letter. It then means the place round it.
    is_inside = touching[host].length >= 0.75 * sum(contact.length for contact in touching.values())
    return host if merger.may_join(speck, host) and (is_inside or not merger.patches.wide[speck]) else None


def _drop_margin(of_patch: Numbers, merger: _Merger, sea: Numbers) -> None:
    """Take out of the game the land, if any, that holds all four corners of the picture."""
    corners = set(of_patch[merger.patches.labels[[0, 0, -1, -1], [0, -1, 0, -1]]].tolist())
    margin = corners.pop()
    if not corners and not sea[margin] and margin not in merger.pins and np.count_nonzero(merger.areas) > 5:
        of_patch[of_patch == margin] = 0
