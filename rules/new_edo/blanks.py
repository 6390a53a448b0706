"""The blanks that several of New Edo's orders share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import scores
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import Counted, Match, Name, Options, Several, Slot, Typed, other_faction
from rules.core.wording.prose import count
from rules.new_edo.assets import AssetId, Structure, Unit
from rules.new_edo.geography import ZoneId, map_of
from rules.new_edo.goods import show_good
from rules.new_edo.plan import Plan
from rules.new_edo.tables import UnitRow
from rules.new_edo.terms import ORES, SYNONYMS, Building, Good, JobItem
from rules.new_edo.view import EdoDraft

MOST_GOODS = 1_000_000

MAP = Name("map", lambda draft: {key: region.name for key, region in draft.view.continent.maps.items()})


def home_zones(draft: EdoDraft) -> list[ZoneId]:
    """The zones of the colony's home map, and wherever else it has something."""
    colony = draft.view.colony
    abroad = colony.zones() | {find.zone for find in colony.finds.values()}
    return [*draft.view.continent.zones(colony.home), *sorted(zone for zone in abroad if map_of(zone) != colony.home)]


def rival_zones(draft: EdoDraft) -> list[ZoneId]:
    """The zones where the colony has seen rivals, and their bases, the nearest first."""
    view = draft.view
    zones = {*view.colony.sightings, *map(view.continent.centre, view.others)}
    return sorted(zones, key=lambda zone: (view.continent.distance(zone, view.colony.base), zone))


def any_zones(draft: EdoDraft) -> list[ZoneId]:
    view = draft.view
    wilds = [view.continent.centre(view.continent.next_map(view.colony.home, way)) for way in (-1, 1)]
    return [*home_zones(draft), *wilds, *rival_zones(draft)]


@dataclass(frozen=True, eq=False)
class Zone(Slot):
    """A blank for any zone: `C3` at home, `Helix C3` on another map, or `Helix` for that map's centre."""

    suggested: Callable[[EdoDraft], Iterable[ZoneId]] = home_zones

    def choices(self, draft: EdoDraft) -> Options:
        return {zone: draft.view.where(zone) for zone in self.suggested(draft)}

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        view = typed.draft.view
        tokens = typed.tokens
        cell = f"{view.colony.home}-{tokens[at].stem}"
        if len(tokens[at].stem) == 2 and view.continent.holds(cell):
            yield Match(cell, at + 1)
        for region in MAP.read(typed, at):
            cell = f"{region.value}-{tokens[region.end].stem}" if region.end < len(tokens) else ""
            if view.continent.holds(cell):
                yield Match(cell, region.end + 1, region.score + scores.LIKELY)
            else:
                yield Match(view.continent.centre(region.value), region.end, region.score)

    def write(self, value: ZoneId, draft: EdoDraft) -> str:
        return draft.view.where(value) if draft.view.continent.holds(value) else value

    def verify(self, value: ZoneId, draft: EdoDraft) -> None:
        if not draft.view.continent.holds(value):
            raise Refused("There is no such zone.")


def kinds(noun: str, among: Iterable[JobItem], sensible: Callable[[EdoDraft, Any], bool] = lambda *_: True) -> Name:
    """A blank for one of some kinds of structure, unit or good. The sensible ones are suggested."""
    options = {kind: str(kind) for kind in among}
    return FilteredName(noun, lambda _: options, SYNONYMS, sensible=sensible, countable=True)


@dataclass(frozen=True, eq=False)
class _Owned(FilteredName):
    """One of the colony's own things, by any name for its kind: `AMU 2`."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        colony = typed.draft.projected(Plan).colony
        assets: Mapping[AssetId, Structure | Unit] = {**colony.structures, **colony.units}
        names = {
            key: tuple(f"{name} {one.number}" for name in SYNONYMS.get(one.kind, ())) for key, one in assets.items()
        }
        options = self.options(typed.draft)
        # Short names such as `CV` are below the length at which the start of a name counts.
        bare = {key: (*names[key], *SYNONYMS.get(assets[key].kind, ())) for key in options}
        return Name(self.noun, lambda _: options, bare).read(typed, at)


def own_structure(noun: str, sensible: Callable[[Structure], bool] = lambda _: True) -> Name:
    return _Owned(
        noun,
        lambda draft: {key: one.name for key, one in draft.projected(Plan).colony.structures.items()},
        sensible=lambda draft, key: sensible(draft.projected(Plan).colony.structures[key]),
    )


def own_unit(noun: str, sensible: Callable[[UnitRow], object] = lambda _: True) -> Name:
    return _Owned(
        noun,
        lambda draft: {key: one.name for key, one in draft.projected(Plan).colony.units.items()},
        sensible=lambda draft, key: bool(
            sensible(draft.view.house.units[draft.projected(Plan).colony.units[key].kind])
        ),
    )


@dataclass(frozen=True, eq=False)
class _Amount(Counted):
    """A blank such as `10M` or `3 red mercury`. Raw goods and credits need their number, which may be 0."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        numbered = typed.number(at) is not None
        bulk = (Good.BIOMASS, *ORES, Good.CREDITS)
        return (match for match in super().read(typed, at) if numbered or match.value[1] not in bulk)

    def write(self, value: tuple[Decimal | int, Any], draft: EdoDraft) -> str:
        return show_amount(int(value[0]), value[1])

    def verify(self, value: tuple[Decimal | int, Any], draft: EdoDraft) -> None:
        if not 0 <= value[0] <= MOST_GOODS:
            raise Refused(f"An amount must be from 0 to {MOST_GOODS:,}.")
        self.what.verify(value[1], draft)


def show_amount(amount: int, what: Good | Building) -> str:
    return show_good(what, amount) if isinstance(what, Good) else count(amount, f"{what} kit")


def amounts(noun: str, what: Name) -> Several:
    return Several(noun, _Amount(noun, what))


ORE = kinds("ore", ORES)
RIVAL = other_faction("colony")

Rival = Annotated[FactionId, RIVAL]
OwnUnits = Annotated[tuple[AssetId, ...], Several("unit", own_unit("unit"))]
