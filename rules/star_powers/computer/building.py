"""What to build, and what to be rid of."""

from collections import Counter

from rules.star_powers import accounts
from rules.star_powers.computer.fleet import crowded, growing, unsettled
from rules.star_powers.computer.invasion import Invasion
from rules.star_powers.computer.judgment import foreign_units, idle, markets, mission_sites, turns_left, warlike
from rules.star_powers.house import MOST_ORDERED
from rules.star_powers.mechanics.production import BuildUnits, StopBuilding
from rules.star_powers.mechanics.upkeep import Disband, Scrap
from rules.star_powers.state import WorldId
from rules.star_powers.terms import Cargo, UnitKind
from rules.star_powers.view import StarDraft, StarView

_MOST_TRANSPORTS = 24
_PEOPLE_PER_TRANSPORT = 900
_MOST_WARSHIPS = 8
_HOME_GUARD = 4
_SPARE_UNITS = 4
"""It puts up with this many too many, since its needs change."""
_LAST_TURNS = 8
"""Nothing that is built in them repays its price."""


def build(draft: StarDraft, invasion: Invasion | None) -> None:
    """Order the units that it lacks, and be rid of those that it has too many of."""
    view = draft.view
    if view.capital is None:
        return
    shortfall = _shortfall(view, view.capital, invasion)
    _build_at_capital(draft, view.capital, shortfall)
    for key in sorted(view.worlds.keys() - {view.capital}):
        _garrison(draft, key)
    _scrap_spare_transport(draft, shortfall)


def _shortfall(view: StarView, capital: WorldId, invasion: Invasion | None) -> dict[UnitKind, int]:
    """How many more of each unit it would like, the most pressing first. A surplus is negative."""
    owned = Counter(ship.kind for ship in view.power.ships.values())
    owned.update({UnitKind(one): view.stock(capital, one) for one in (Cargo.ARMY, Cargo.MISSION, Cargo.LUXURY)})
    holdings = [seen for key, seen in view.power.sightings.items() if key in view.worlds]
    threat = max((foreign_units(view, seen, UnitKind.WARSHIP) for seen in holdings), default=0)
    wanted = {
        UnitKind.SCOUT: 3 if view.turn < 15 else 2,
        UnitKind.TRANSPORT: max(_ferries_wanted(view), invasion.transports + 1 if invasion else 0),
        UnitKind.ARMY: max(invasion.armies if invasion else 0, _HOME_GUARD),
        UnitKind.MISSION: min(len(mission_sites(view)), 1),
        UnitKind.WARSHIP: min(2 * threat + (2 if warlike(view) else 1), _MOST_WARSHIPS),
        UnitKind.LUXURY: 3 * view.house.luxury_lots_paid if markets(view) else 0,
    }
    return {kind: amount - owned[kind] for kind, amount in wanted.items()}


def _ferries_wanted(view: StarView) -> int:
    crowds = sum(view.worlds[key].population for key in crowded(view)) if growing(view) else 0
    return min(4 + min(len(unsettled(view)), 3) + crowds // _PEOPLE_PER_TRANSPORT, _MOST_TRANSPORTS)


def _build_at_capital(draft: StarDraft, capital: WorldId, shortfall: dict[UnitKind, int]) -> None:
    view = draft.view
    under_way = view.worlds[capital].build
    if view.power.treasury < 0 or turns_left(view) < _LAST_TURNS:
        shortfall = {}
    if under_way and shortfall.get(under_way.kind, 0) > 0:
        return
    for kind, short in shortfall.items():
        # Luxuries come in batches, so that they do not take up the capital every turn.
        least = 2 * view.house.luxury_lots_paid if kind is UnitKind.LUXURY else 0
        if short > least and draft.try_add(BuildUnits(quantity=min(short, MOST_ORDERED), unit=kind)):
            return
    if under_way:
        draft.try_add(StopBuilding())


def _garrison(draft: StarDraft, key: WorldId) -> None:
    """Keep just enough armies on a world to hold it."""
    view = draft.view
    world = view.worlds[key]
    seen = view.power.sightings.get(key)
    armies = view.stock(key, Cargo.ARMY)
    intruders = foreign_units(view, seen, UnitKind.ARMY) if seen else 0
    each = max(accounts.army_control(view.house, villain=False), 1)
    outnumbered = max(world.subjects * 5 // 4 - view.stock(key, Cargo.CIVILIAN), 0)
    wanted = min(outnumbered // each + 2 * intruders + 2, MOST_ORDERED)
    if armies > wanted + _SPARE_UNITS:
        draft.try_add(Disband(quantity=armies - wanted, unit=UnitKind.ARMY, world=key))
    elif armies < wanted and world.build is None and view.power.treasury >= 0:
        draft.try_add(BuildUnits(quantity=wanted - armies, unit=UnitKind.ARMY, world=key))


def _scrap_spare_transport(draft: StarDraft, shortfall: dict[UnitKind, int]) -> None:
    """Scrap a transport, if it has many more than it has work for."""
    view = draft.view
    if any(world.terraformed_turns is not None for world in view.worlds.values()):
        return
    spare = [key for key, ship in idle(draft, UnitKind.TRANSPORT).items() if not ship.cargo]
    if spare and shortfall[UnitKind.TRANSPORT] < -_SPARE_UNITS and not growing(view):
        draft.try_add(Scrap(ships=(spare[-1],)))
