"""The blanks that several of Nova Terra's orders share."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Annotated

from pydantic import Field

from rules.core.arithmetic import added_up
from rules.core.model import FactionId
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import Counted, Match, Name, Number, Several, Typed, choice, other_faction
from rules.nova_terra.assets import Companies, PlaceId, UnitId
from rules.nova_terra.dockyard import yards_of
from rules.nova_terra.forces import is_auxiliary
from rules.nova_terra.navy import UnitGroup
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import CityId, SiteId
from rules.nova_terra.terms import Company, Industry, Stat
from rules.nova_terra.view import NovaDraft


@dataclass(frozen=True, eq=False)
class CuedAmount(Number):
    """An amount that is read only after one of its `cues` or as `a turn`, since a bare one is the order's price."""

    cues: tuple[str, ...] = ()

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        for match in super().read(typed, at):
            is_a_rate = typed.stem(match.end - 1) == "turn" and typed.stem(match.end - 2) in ("a", "per", "each")
            if is_a_rate or (typed.stem(at - 1) in self.cues and typed.stem(match.end - 1) != "each"):
                yield match


def any_place(draft: NovaDraft) -> dict[PlaceId, str]:
    return draft.view.geography.names()


def _own_cities(draft: NovaDraft) -> dict[CityId, str]:
    return {key: city.name for key, city in draft.view.nation.cities.items()}


def _held_cities(draft: NovaDraft) -> dict[CityId, str]:
    return {key: city.name for key, city in draft.view.nation.held.items()}


def _foreign_cities(draft: NovaDraft) -> dict[CityId, str]:
    entries = draft.view.foreign.values()
    return {
        key: city.name for entry in entries for cities in (entry.cities, entry.held) for key, city in cities.items()
    }


def _sites(draft: NovaDraft) -> dict[SiteId, str]:
    return {key: site.name for key, site in draft.view.sites.items()}


def _yards(draft: NovaDraft) -> dict[PlaceId, str]:
    return {place: draft.view.geography.name(place) for place in yards_of(draft.view.nation)}


def _about_place(draft: NovaDraft, place: PlaceId) -> str:
    view = draft.view
    if (holder := view.geography.holder(place)) is None:
        return "Held by nobody"
    return "Yours" if holder == view.faction else f"Held by {view.others.get(holder, 'another nation')}"


def _is_foreign_city(draft: NovaDraft, city: CityId) -> bool:
    return draft.view.geography.holder(city) not in (None, draft.view.faction)


def _foreign_ships(pattern: str, draft: NovaDraft) -> dict[str, str]:
    return {
        f"{nation}/{key}": pattern.format(ship=ship.name, nation=draft.view.others[nation])
        for nation, entry in draft.view.foreign.items()
        for key, ship in entry.ships.items()
        if ship.launched
    }


def _is_foreign_ship(draft: NovaDraft, value: str) -> bool:
    nation, key = foreign_ship(value)
    ships = draft.view.foreign[nation].ships if nation in draft.view.foreign else {}
    return key in ships and ships[key].launched


def foreign_ship(value: str) -> tuple[FactionId, UnitId]:
    """The nation and the ship that a `ForeignShip` blank names."""
    nation, _, ship = value.partition("/")
    return nation, ship


def tally(counted: tuple[tuple[int, Company], ...]) -> Companies:
    """The companies of a `CompanyList` blank, added up by kind."""
    return dict(added_up(counted))


NATION = other_faction("nation")
STAT = choice("stat", Stat)
PLACE = FilteredName(
    "place", any_place, is_on_offer=lambda draft, place: place in draft.view.geography, about=_about_place
)
SITE = Name("site", _sites)
YARD = FilteredName("yard", _yards, also_reads=any_place)
OWN_CITY = Name("city", _own_cities)
AMOUNT = Number("amount", "${}", ("dollars",))
PACE = Number("amount", "${} a turn", ("dollars", "per", "each"))
INDUSTRY = choice(
    "industry",
    Industry,
    {
        Industry.STEELWORKS: ("steel works", "steel mill"),
        Industry.DIRT_FARM: ("soil",),
        Industry.MACHINERY_PLANT: ("turbine plant",),
    },
)
_FOREIGN_SHIP = FilteredName(
    "ship",
    partial(_foreign_ships, "{ship} of {nation}"),
    also_reads=partial(_foreign_ships, "{nation}'s {ship}"),
    is_on_offer=_is_foreign_ship,
)
_COMPANY_WORDS = {
    Company.HQ: ("headquarters",),
    Company.LI: ("light infantry",),
    Company.HI: ("heavy infantry",),
    Company.GT: ("guntrack", "gun track"),
    Company.ENGINEER: ("engineering", "sappers"),
}
_COMPANY = choice(
    "company",
    Company,
    {
        kind: tuple(
            pattern.format(word)
            for word in (kind, *_COMPANY_WORDS.get(kind, ()))
            for pattern in ("{}", "{} companies", "companies of {}")
        )
        for kind in Company
    },
)

Dollars = Annotated[Decimal, AMOUNT, Field(gt=0)]
Pace = Annotated[Decimal | None, CuedAmount(PACE.noun, PACE.pattern, PACE.units, ("paying", "at", "with")), Field(gt=0)]
OtherNation = Annotated[FactionId, NATION]
OwnCity = Annotated[CityId, OWN_CITY]
OccupiedCity = Annotated[CityId, FilteredName("occupied city", _held_cities, also_reads=any_place)]
ForeignCity = Annotated[CityId, FilteredName("city", _foreign_cities, is_on_offer=_is_foreign_city, about=_about_place)]
ForeignShip = Annotated[str, _FOREIGN_SHIP]
CompanyList = Annotated[tuple[tuple[int, Company], ...], Several("list of companies", Counted("company", _COMPANY))]

_SHIP_GROUPS = {
    UnitGroup.WARSHIPS: "all warships",
    UnitGroup.AUXILIARIES: "all auxiliaries",
    UnitGroup.SHIPS: "all ships",
}
_MARINE_GROUP = {UnitGroup.MARINES: "all marines"}
_GROUP_SYNONYMS = {
    UnitGroup.WARSHIPS: ("fleet", "whole fleet", "warships", "navy"),
    UnitGroup.AUXILIARIES: ("transports", "all transports", "auxiliaries"),
    UnitGroup.MARINES: ("marines", "troops", "all troops"),
}


def _own_ships(draft: NovaDraft) -> dict[str, str]:
    return {key: ship.name for key, ship in draft.view.nation.ships.items()}


def _own_forces(draft: NovaDraft) -> dict[str, str]:
    return {key: force.name for key, force in draft.projected(Plan).nation.forces.items()}


def _ships_or_groups(draft: NovaDraft) -> dict[str, str]:
    return {**{group.value: name for group, name in _SHIP_GROUPS.items()}, **_own_ships(draft)}


def _forces_or_groups(draft: NovaDraft) -> dict[str, str]:
    return {**{group.value: name for group, name in _MARINE_GROUP.items()}, **_own_forces(draft)}


def _groups_of(draft: NovaDraft, unit: str) -> tuple[str, ...]:
    """The words for the sorts that a unit belongs to, such as `warship` or its design's name."""
    nation = draft.view.nation
    house = draft.view.house
    if unit not in nation.ships:
        return ("marines",) if unit in nation.forces else ()
    ship = nation.ships[unit]
    design = nation.design_of(ship, house).name
    return "ship", "auxiliary" if is_auxiliary(nation, ship, house) else "warship", design, design.split()[-1]


SHIP = Name("ship", _own_ships, groups=_groups_of)
FORCE = FilteredName(
    "marine force", _own_forces, is_on_offer=lambda draft, key: key in draft.projected(Plan).nation.forces
)
OwnShip = Annotated[UnitId, SHIP]
OwnForce = Annotated[UnitId, FORCE]
ShipList = Annotated[
    tuple[str, ...], Several("list of ships", Name("ship", _ships_or_groups, _GROUP_SYNONYMS, groups=_groups_of))
]
ForceList = Annotated[
    tuple[str, ...], Several("list of marine forces", Name("marine force", _forces_or_groups, _GROUP_SYNONYMS))
]
UnitList = Annotated[
    tuple[str, ...],
    Several(
        "list of units",
        Name("unit", lambda one: _ships_or_groups(one) | _forces_or_groups(one), _GROUP_SYNONYMS, groups=_groups_of),
    ),
]
