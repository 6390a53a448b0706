"""Placing units and players, carrying one unit in another, and the fences that bar the way."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import choice
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, listed
from rules.new_edo.assets import AssetId
from rules.new_edo.blanks import OwnUnits, Zone, any_zones, own_unit
from rules.new_edo.fences import Fences as Fences
from rules.new_edo.fences import fenced_sides as fenced_sides
from rules.new_edo.geography import ZoneId
from rules.new_edo.plan import ColonyOrder, Plan, SettlingOrder
from rules.new_edo.state import Colony, EdoTurn, PlayerMarker, Setting, World, colonies, where
from rules.new_edo.supply import Stoppage
from rules.new_edo.terms import SYNONYMS, Role, UnitKind
from rules.new_edo.view import EdoDraft

SECTION = "Movement"


def named(colony: Colony, units: tuple[AssetId, ...]) -> str:
    return listed(colony.units[key].name for key in dict.fromkeys(units))


def require_crewed(draft: EdoDraft, *units: AssetId) -> None:
    colony = draft.projected(Plan).colony
    stopped = draft.projected(Plan).supply.stopped
    for key in units:
        if key in stopped:
            cure = "`load` one onto it" if stopped[key] is Stoppage.TEAM else "`shut` something, or give it `priority`"
            raise Refused(f"{colony.units[key].name} has {stopped[key]}: {cure}.")


def require_unplaced(draft: EdoDraft, *units: AssetId) -> None:
    colony = draft.projected(Plan).colony
    for key in units:
        if key in colony.this_turn.moved_from:
            unit = colony.units[key]
            going = f"{unit.name} is already going to {draft.view.where(unit.zone)}"
            raise Refused(f"{going}. Use `/order cancel` on that order first.")


def places_of(*units: AssetId) -> set[str]:
    """The questions of where these units go, as `SettlingOrder.settles` gives them."""
    return {f"place/{key}" for key in units}


def send(colony: Colony, key: AssetId, zone: ZoneId) -> None:
    """Send a unit to a zone on its own. A fence may yet turn it back."""
    unit = colony.units[key]
    colony.this_turn.moved_from.setdefault(key, unit.zone)
    unit.aboard = None
    colony.move(key, zone)


def send_together(colony: Colony, units: tuple[AssetId, ...], zone: ZoneId) -> None:
    """Send units to a zone. A passenger that is named with its carrier stays aboard."""
    for key in units:
        colony.units[key].route = []
        if colony.units[key].aboard not in units:
            send(colony, key, zone)


class Deploy(SettlingOrder):
    """Place units in any zone, where they stay. A carrier takes its passengers; a passenger sent alone gets off."""

    kind = "deploy"
    form = "deploy {units} to {zone}"
    verbs = ("move", "send", "place", "station", "unload", "go", NO_VERB)
    example = "deploy Security Team 1 to C2"

    units: OwnUnits
    zone: Annotated[ZoneId, Zone("zone", any_zones)]

    def settles(self) -> set[str]:
        return places_of(*self.units)

    def check(self, draft: EdoDraft) -> Quote:
        require_unplaced(draft, *self.units)
        require_crewed(draft, *self.units)
        view = draft.view
        rivals = [view.others[key] for key in sorted(view.colony.sightings.get(self.zone, ())) if key in view.others]
        return Quote(
            f"Place {named(draft.projected(Plan).colony, self.units)} in {view.where(self.zone)}.",
            warning=f"You have seen {listed(rivals)} there, so there may be a face-off." if rivals else "",
        )

    def apply(self, colony: Colony, setting: Setting) -> None:
        send_together(colony, self.units, self.zone)
        for key in self.units:
            if setting.house.units[colony.units[key].kind].flies:
                # A passenger that now gets off has been flown over any fence.
                colony.this_turn.started_in.update(dict.fromkeys(colony.with_contents(key), self.zone))


class Load(ColonyOrder):
    """Put teams aboard a carrier, a vehicle in a Heavy Airtrans, or a Security Team in an armed vehicle as crew."""

    kind = "load"
    form = "load {units} onto {carrier}"
    verbs = ("board", "embark", "crew", "put")
    extra_words = "aboard"
    example = "load Security Team 1 onto Bulk Carrier 1"

    units: OwnUnits
    carrier: Annotated[AssetId, own_unit("carrier", lambda row: row.teams)]

    def check(self, draft: EdoDraft) -> Quote:
        require_unplaced(draft, *self.units)
        colony = draft.projected(Plan).colony
        rows = draft.view.house.units
        carrier = colony.units[self.carrier]
        row = rows[carrier.kind]
        aboard = [colony.units[key].kind for key in {*colony.passengers(self.carrier), *self.units}]
        teams = sum(rows[kind].foot for kind in aboard)
        if not row.teams + row.vehicles:
            raise Refused(f"{carrier.name} carries no passengers.")
        if flying := [key for key in self.units if key in colony.this_turn.spent]:
            raise Refused(f"{colony.units[flying[0]].name} is making an overflight this turn.")
        if any(self.carrier in colony.with_contents(key) for key in self.units):
            raise Refused(f"{carrier.name} cannot carry itself, or what it is aboard.")
        if UnitKind.DECOY in aboard:
            raise Refused("A decoy cannot be carried. `deploy` it anywhere.")
        if row.needs_team and set(aboard) != {UnitKind.SECURITY_TEAM}:
            raise Refused(f"{carrier.name} takes only a Security Team, as its crew.")
        if teams > row.teams or len(aboard) - teams > row.vehicles or 0 < teams < len(aboard):
            or_vehicles = f" or {count(row.vehicles, 'vehicle')}" if row.vehicles else ""
            raise Refused(f"{carrier.name} has room for {count(row.teams, 'foot team')}{or_vehicles}.")
        return Quote(f"Load {named(colony, self.units)} onto {carrier.name} in {draft.view.where(carrier.zone)}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        for key in self.units:
            colony.move(key, colony.units[self.carrier].zone)
            colony.units[key].aboard = self.carrier
            colony.units[key].route = []


class Travel(ColonyOrder):
    """Send a player to look at another map, alone or riding with a unit. Being thrown out may ground them."""

    kind = "travel"
    form = "travel {role} [to {zone}] [with {unit}]"
    verbs = ("visit", "send", "move")
    extra_words = "riding"
    example = "travel Security Chief to Kestrel C2"
    one_per = ("role",)

    role: Annotated[Role, choice("role", Role, SYNONYMS)]
    zone: Annotated[ZoneId | None, Zone("zone", any_zones)] = None
    unit: Annotated[AssetId | None, own_unit("unit")] = None

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        colony = draft.projected(Plan).colony
        if self.role in colony.markers and colony.markers[self.role].grounded_until >= view.turn:
            raise Refused(f"The {self.role} is recovering at the base, and cannot travel this turn.")
        if self.unit and self.zone:
            raise Refused("Name a zone or a unit. A player who rides with a unit goes wherever you `deploy` it.")
        if self.unit:
            return Quote(f"The {self.role} rides with {colony.units[self.unit].name}.")
        return Quote(f"The {self.role} goes to {view.where(self.zone or colony.base)}.")

    def apply(self, colony: Colony, setting: Setting) -> None:
        zone = colony.units[self.unit].zone if self.unit else self.zone or colony.base
        colony.markers[self.role] = PlayerMarker(zone=zone, riding=self.unit)


def bar_the_way(turn: EdoTurn) -> None:
    """Turn back whoever was sent across a closed fence on the ground. Raiders go as far as the fence, to attack it."""
    world = turn.state
    fences = Fences(turn)
    for faction, colony in colonies(turn):
        barred = list(_bar_units(world, faction, fences))
        for role, marker in colony.markers.items():
            if not marker.riding and fences.seal(faction, marker.zone):
                barred.append(f"the {role} from {where(world, colony, marker.zone)}")
                marker.zone = colony.base
        if barred:
            turn.tell(only(faction), "barred", SECTION, f"A fence barred {listed(barred)}.", weight=Weight.NOTABLE)


def _bar_units(world: World, faction: FactionId, fences: Fences) -> Iterator[str]:
    """Turn back the units that a fence bars, carriers before their passengers, and say which and from where."""
    colony = world.factions[faction]
    log = colony.this_turn
    for key, start in sorted(log.started_in.items(), key=lambda moved: colony.units[moved[0]].aboard is not None):
        unit = colony.units[key]
        if world.house.units[colony.units[colony.outermost(key)].kind].flies:
            continue
        if fences.bar(faction, start, unit.zone):
            yield f"{unit.name} from {where(world, colony, unit.zone)}"
            unit.aboard = None
            unit.route = unit.route[1:]
            colony.move(key, fences.last_stop(faction, start, unit.zone) if key in log.raiding else start)


def report_placements(turn: EdoTurn) -> None:
    moves: dict[FactionId, dict[ZoneId, list[str]]] = {}
    for given in turn.orders(Deploy):
        colony = turn.state.factions[given.faction]
        for unit in (colony.units[key] for key in given.order.units if key in colony.units):
            if unit.zone == given.order.zone:
                moves.setdefault(given.faction, {}).setdefault(unit.zone, []).append(unit.name)
    for faction, by_zone in moves.items():
        colony = turn.state.factions[faction]
        parts = [f"{listed(names)} went to {where(turn.state, colony, zone)}." for zone, names in by_zone.items()]
        turn.tell(only(faction), "deployed", SECTION, " ".join(parts))
