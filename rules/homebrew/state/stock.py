"""Keeping the places and ages of a faction's things in step with the list that counts them.

Anything may change that list: an effect, a gift, a deal or a moderator. None of them need know of places or ages.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.homebrew.formulas.functions import LARGEST
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.stats import StatType
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.provinces import Province
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.things import AgeGroup

_Ages = defaultdict[str, list[AgeGroup]]


@dataclass(frozen=True, slots=True)
class Capture:
    """Things that went with the place in which they stand, or are being built."""

    loser: FactionId
    winner: FactionId | None
    place: PlaceId
    name: str
    count: int


def things_of(book: RuleBook, nation: Nation) -> dict[str, int]:
    """The list that counts a faction's things, by name."""
    assert book.catalogue is not None
    return nation.lists[book.catalogue.stat]


def held_by_key(book: RuleBook, nation: Nation) -> Counter[str]:
    """How many of each thing a faction owns, by its row's key."""
    held: Counter[str] = Counter()
    for name, count in things_of(book, nation).items():
        held[key_of(name)] += count
    return held


def being_built(nation: Nation, key: str, place: PlaceId = "") -> int:
    """How many of a thing a faction is building, anywhere or in one place."""
    return sum(batch.count for batch in nation.building if batch.item == key and place in ("", batch.place))


def add_things(book: RuleBook, nation: Nation, name: str, count: int) -> None:
    """Give a faction some of a thing, or take some away, down to none."""
    things = things_of(book, nation)
    name = next((held for held in things if key_of(held) == key_of(name)), name)
    things[name] = min(things.get(name, 0) + count, LARGEST)
    if things[name] <= 0:
        del things[name]


def add_to_site(nation: Nation, key: str, place: PlaceId, count: int) -> None:
    """Say where some of its things stand, or no longer do."""
    sites = nation.sites.setdefault(key, {})
    sites[place] = sites.get(place, 0) + count
    if sites[place] <= 0:
        del sites[place]
    if not sites:
        del nation.sites[key]


def note_discount(nation: Nation, key: str, share: Decimal) -> None:
    """Keep the least share of the listed price that a faction has paid for a thing."""
    nation.discounts[key] = min(share, nation.discounts.get(key, share))


def tidy(book: RuleBook, rows: CatalogueRows, nation: Nation, capital: PlaceId | None, since: int) -> None:
    """Bring the places and ages of one faction's things up to date. What it has gained is new in the turn `since`."""
    _drop_lost(book, rows, nation, capital, defaultdict(list))
    _record_gained(book, rows, nation, capital, since, defaultdict(list))


def tidy_all(
    book: RuleBook,
    rows: CatalogueRows,
    nations: Mapping[FactionId, Nation],
    places: Mapping[PlaceId, Province],
    since: int,
) -> list[Capture]:
    """Do as `tidy` for every faction, and return what went with the land.

    What one faction has lost and another gained has changed hands, and keeps its age.
    """
    # Proofreading, which comes later, tells of a catalogue whose stat is no list.
    if book.catalogue is None or book.stats[book.catalogue.stat].type is not StatType.LIST:
        return []
    loose_ages = _Ages(list)
    captures = [one for faction in sorted(nations) for one in _follow_the_land(book, rows, nations, places, faction)]
    capitals = {province.owner: place for place, province in places.items() if province.capital}
    for faction, nation in sorted(nations.items()):
        _drop_lost(book, rows, nation, capitals.get(faction), loose_ages)
    for faction, nation in sorted(nations.items()):
        _record_gained(book, rows, nation, capitals.get(faction), since, loose_ages)
    return captures


def _follow_the_land(
    book: RuleBook,
    rows: CatalogueRows,
    nations: Mapping[FactionId, Nation],
    places: Mapping[PlaceId, Province],
    faction: FactionId,
) -> Iterator[Capture]:
    """Hand what a faction has in the places that it has lost to their new owners."""
    nation = nations[faction]
    standing = [(key, place, count) for key, sites in nation.sites.items() for place, count in sites.items()]
    for key, place, count in standing:
        if place not in places or key not in rows or not rows[key].place:
            add_to_site(nation, key, place, -count)
        elif (owner := places[place].owner) != faction:
            add_to_site(nation, key, place, -count)
            # Some may have been destroyed since the sites were last counted.
            if not (left := min(count, held_by_key(book, nation)[key])):
                continue
            add_things(book, nation, rows[key].name, -left)
            if owner:
                add_to_site(nations[owner], key, place, left)
                add_things(book, nations[owner], rows[key].name, left)
            yield Capture(faction, owner, place, rows[key].name, left)
    batches = nation.building
    nation.building = []
    for batch in batches:
        if batch.place not in places:
            nation.building.append(batch.model_copy(update={"place": ""}))
            continue
        if owner := places[batch.place].owner:
            nations[owner].building.append(batch)
        if owner != faction:
            yield Capture(faction, owner, batch.place, f"{rows[batch.item].name} (unfinished)", batch.count)


def _drop_lost(book: RuleBook, rows: CatalogueRows, nation: Nation, capital: PlaceId | None, loose_ages: _Ages) -> None:
    """Forget the places and ages of things that are gone. The oldest go first, and those in the capital last."""
    _use_rows_names(book, rows, nation)
    held = held_by_key(book, nation)
    for key, sites in list(nation.sites.items()):
        for place in sorted(sites, key=lambda one: (one == capital, -sites[one], one)):
            if (excess := sum(sites.values()) - held[key]) > 0:
                add_to_site(nation, key, place, -excess)
    for key, ages in list(nation.ages.items()):
        loose_ages[key] += _take_oldest(ages, sum(one.count for one in ages) - held[key])
        if not ages or key not in rows or not rows[key].lasts:
            del nation.ages[key]
    nation.discounts = {key: one for key, one in nation.discounts.items() if held[key] or being_built(nation, key)}


def _use_rows_names(book: RuleBook, rows: CatalogueRows, nation: Nation) -> None:
    """Spell things as their rows do, so that `3 tanks` in a stat sheet are three of the row Tank."""
    things = things_of(book, nation)
    for name in list(things):
        if (row := rows.called(name)) and row.name != name:
            things[row.name] = things.get(row.name, 0) + things.pop(name)


def _record_gained(
    book: RuleBook, rows: CatalogueRows, nation: Nation, capital: PlaceId | None, since: int, loose_ages: _Ages
) -> None:
    """Give a place and an age to the things that have none."""
    for key, count in held_by_key(book, nation).items():
        if (row := rows.get(key)) is None:
            continue
        if row.place and capital and (unplaced := count - sum(nation.sites.get(key, {}).values())):
            add_to_site(nation, key, capital, unplaced)
        if row.lasts and (undated := count - sum(one.count for one in nation.ages.get(key, ()))):
            used = _take_oldest(loose_ages[key], undated)
            new = AgeGroup(since=since, count=undated - sum(one.count for one in used))
            nation.ages[key] = merged_ages([*nation.ages.get(key, ()), *used, new])


def merged_ages(ages: list[AgeGroup]) -> list[AgeGroup]:
    """The age groups, the oldest first and one for each turn."""
    counts: Counter[int] = Counter()
    for group in ages:
        counts[group.since] += group.count
    return [AgeGroup(since=since, count=count) for since, count in sorted(counts.items()) if count]


def _take_oldest(ages: list[AgeGroup], count: int) -> list[AgeGroup]:
    """Take them out of the list, as far as it goes."""
    taken = []
    while ages and count > 0:
        oldest = ages.pop(0)
        taken.append(AgeGroup(since=oldest.since, count=min(count, oldest.count)))
        if oldest.count > count:
            ages.insert(0, AgeGroup(since=oldest.since, count=oldest.count - count))
        count -= oldest.count
    return taken
