"""What the computer makes of its charts."""

from collections.abc import Iterable
from enum import Enum, auto

from rules.star_powers import accounts
from rules.star_powers.charts import Sighting
from rules.star_powers.plan import Plan
from rules.star_powers.state import Ship, ShipId, WorldId
from rules.star_powers.terms import UnitKind
from rules.star_powers.view import StarDraft, StarView
from rules.star_powers.wording import in_fleet_order

REACH = 18
"""How far from its capital the computer takes an interest."""
_FARTHEST_HORIZON = 45
_TOWN = 50
"""On a smaller world, a trade mission might seize control by accident."""


class Ambition(Enum):
    """How a power means to win: by public works, by the prize for technology, or by taking from the others."""

    BUILDER = auto()
    SCHOLAR = auto()
    WARLORD = auto()


def ambition(view: StarView) -> Ambition:
    """How this power means to win. Its name decides, so that it keeps to one way without a memory."""
    return list(Ambition)[sum(view.faction.encode()) % len(Ambition)]


def warlike(view: StarView) -> bool:
    return ambition(view) is Ambition.WARLORD


def turns_left(view: StarView) -> int:
    """A guess at how long the game will last, from the pace of its leader."""
    house = view.house
    census = view.census
    lead = census.leading_vp if census else view.power.vp
    # Any power may turn its whole production into points, so the leader's last turn can flatter the rest.
    output = accounts.total_output(view.worlds.values(), view.power.tech, house)
    pace = max(census.leading_gain if census else 0, output // house.works_per_vp, 1)
    return min(house.last_turn - view.turn, (house.winning_vp - lead) // pace, _FARTHEST_HORIZON)


def foreign_units(view: StarView, seen: Sighting, kind: UnitKind) -> int:
    """How many of the units there belong to neither it nor its allies."""
    strangers = (one for one in seen.forces if one != view.faction and one not in view.power.allies)
    return sum(seen.forces[one].get(kind, 0) for one in strangers)


def is_guarded(view: StarView, seen: Sighting) -> bool:
    """Whether an unarmed ship would be at the mercy of a stranger's warships there."""
    return foreign_units(view, seen, UnitKind.WARSHIP) > seen.forces.get(view.faction, {}).get(UnitKind.WARSHIP, 0)


def nearest(view: StarView, origin: WorldId, worlds: Iterable[WorldId]) -> WorldId | None:
    return min(worlds, key=lambda key: (view.distance(origin, key), key), default=None)


def neighbours(view: StarView) -> dict[WorldId, Sighting]:
    """The charted worlds within reach that it does not hold."""
    capital = view.capital
    return {
        key: sighting
        for key, sighting in sorted(view.power.sightings.items())
        if capital and key not in view.worlds and view.distance(capital, key) <= REACH
    }


def idle(draft: StarDraft, kind: UnitKind) -> dict[ShipId, Ship]:
    """Its ships of a kind that are not in flight, on a run or under orders."""
    ships = draft.view.power.ships
    moved = draft.projected(Plan).moved
    return {
        key: ships[key]
        for key in in_fleet_order(ships.keys() - moved)
        if ships[key].kind is kind and not ships[key].voyage and not ships[key].route
    }


def markets(view: StarView) -> dict[WorldId, Sighting]:
    """Other powers' worlds where nobody is likely to shoot at visitors."""
    enemies = {attack.enemy for attack in view.power.attacks}
    enemies |= {key for key, one in view.known.items() if "hostile" in one.posture or "xenophobe" in one.posture}
    rivals = {key for key, one in view.known.items() if not one.autonomous}
    hosts = view.others.keys() - enemies
    return {
        key: one
        for key, one in neighbours(view).items()
        if one.ruler in hosts and one.population >= _TOWN and (one.ruler in rivals or not is_guarded(view, one))
    }


def mission_sites(view: StarView) -> list[WorldId]:
    """The markets that have neither a trading post nor a trade mission."""
    return [
        key
        for key, sighting in markets(view).items()
        if not sighting.post and not any(UnitKind.MISSION in units for units in sighting.forces.values())
    ]
