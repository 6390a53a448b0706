"""Surveying for ore."""

from collections.abc import Collection, Iterator
from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.slots import Several
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, listed
from rules.new_edo.assets import AssetId, Unit
from rules.new_edo.blanks import ORE, Zone, home_zones, own_unit
from rules.new_edo.geography import ZoneId
from rules.new_edo.mechanics.deployment import places_of, require_crewed, require_unplaced, send
from rules.new_edo.plan import Plan, SettlingOrder
from rules.new_edo.state import Colony, EdoTurn, Find, Setting, colonies, ground, where
from rules.new_edo.supply import allot
from rules.new_edo.terms import ORES, Good, UnitKind
from rules.new_edo.view import EdoDraft

SECTION = "Surveys"
MOST_ATTEMPTS = 100
"""In a turn, whatever a moderator puts in the table of units."""


def surveyors(colony: Colony, setting: Setting) -> dict[AssetId, Unit]:
    return {key: unit for key, unit in colony.units.items() if any(setting.house.units[unit.kind].surveys)}


def attempts(unit: Unit, zone: ZoneId, setting: Setting) -> int:
    return min(setting.house.units[unit.kind].surveys[ground(setting, zone).difficulty - 1], MOST_ATTEMPTS)


def open_ores(colony: Colony, unit: Unit, zone: ZoneId) -> list[Good]:
    """What this unit could still find there."""
    ruled_out = colony.ruled_out_deep if unit.kind is UnitKind.ADVANCED_SURVEY else colony.ruled_out
    return [ore for ore in ORES if ore not in ruled_out.get(zone, ())]


def _unfinished(colony: Colony, unit: Unit, zone: ZoneId) -> bool:
    return any(ore in (unit.seeking or ORES) for ore in open_ores(colony, unit, zone))


def _unsurveyed(draft: EdoDraft) -> list[ZoneId]:
    view = draft.view
    units = surveyors(view.colony, view).values()
    zones = [zone for zone in home_zones(draft) if any(open_ores(view.colony, unit, zone) for unit in units)]
    return sorted(zones, key=lambda zone: view.continent.distance(zone, view.colony.base))


class Survey(SettlingOrder):
    """Give a survey unit zones to search, one after another. Name an ore for each attempt, or one for them all."""

    kind = "survey"
    form = "survey {zones} [for {ores}] [with {unit}]"
    verbs = ("prospect", "explore", "search")
    extra_words = "using looking send zone sector have use"
    example = "survey B3, D3"

    zones: Annotated[tuple[ZoneId, ...], Several("zone", Zone("zone", _unsurveyed))]
    ores: Annotated[tuple[Good, ...], Several("ore", ORE)] = ()
    unit: Annotated[AssetId | None, own_unit("survey unit", lambda row: any(row.surveys))] = None

    def settles(self) -> set[str]:
        return places_of(self.unit) if self.unit else set()

    def _surveyor(self, colony: Colony, setting: Setting) -> AssetId:
        units = surveyors(colony, setting)
        log = colony.this_turn
        if self.unit and self.unit not in units:
            raise Refused(f"{colony.units[self.unit].name} cannot survey.")
        if not units:
            raise Refused("You have no survey unit. A Training Centre can `train Survey Team`.")
        free = [key for key in units if key not in (*log.moved_from, *log.spent)]
        if not self.unit and not free:
            raise Refused("Every survey unit has its order this turn. List several zones in one: `survey B3, D3`.")
        if self.unit:
            return self.unit
        stopped = allot(colony, setting.house).stopped
        return min(free, key=lambda key: (key in stopped, bool(units[key].route), bool(units[key].aboard)))

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        colony = draft.projected(Plan).colony
        key = self._surveyor(colony, view)
        require_unplaced(draft, key)
        require_crewed(draft, key)
        unit = colony.units[key].model_copy(update={"seeking": list(self.ores)})
        zones = [zone for zone in self.zones if _unfinished(colony, unit, zone)]
        if not zones:
            raise Refused(f"{unit.name} has nothing more to find there.")
        onward = f" Then it goes on to {listed(map(view.where, zones[1:]))}." if zones[1:] else ""
        tries = count(attempts(unit, zones[0], view), "attempt")
        sought = f" for {listed(dict.fromkeys(self.ores))}" if self.ores else ""
        return Quote(f"{unit.name} surveys {view.where(zones[0])}{sought}, {tries} a turn, until it is sure.{onward}")

    def apply(self, colony: Colony, setting: Setting) -> None:
        key = self._surveyor(colony, setting)
        unit = colony.units[key]
        unit.seeking = list(self.ores)
        unit.route = [zone for zone in dict.fromkeys(self.zones) if _unfinished(colony, unit, zone)]
        send(colony, key, unit.route[0])


def follow_routes(turn: EdoTurn) -> None:
    for _, colony in colonies(turn):
        stopped = allot(colony, turn.state.house).stopped
        for key, unit in colony.units.items():
            if unit.route and unit.route[0] != unit.zone and key not in (*stopped, *colony.this_turn.spent):
                send(colony, key, unit.route[0])


def run_surveys(turn: EdoTurn) -> None:
    world = turn.state
    for faction, colony in colonies(turn):
        log = colony.this_turn
        units = surveyors(colony, world)
        doubts = []
        for key, unit in units.items():
            if key in log.working and key not in log.spent and unit.zone not in log.contested and not log.work_halted:
                answers = dict(_attempts(turn, faction, key))
                if answers:
                    doubts.append(f"{where(world, colony, unit.zone)} {_prospects(answers.values())}")
        for unit in units.values():
            unit.route = [zone for zone in unit.route if _unfinished(colony, unit, zone)]
        if doubts:
            news = f"Your surveyors report that {'; '.join(doubts)}."
            turn.tell(only(faction), "survey", SECTION, news, secret_roll=True)


def _prospects(answers: Collection[tuple[bool, str]]) -> str:
    """What the attempts in a zone came to, such as `has no Minerals, but may have more Red Mercury`."""
    lacking = listed(f"no {ore}" for is_ruled_out, ore in answers if is_ruled_out)
    possible = listed((ore for is_ruled_out, ore in answers if not is_ruled_out), "or")
    return ", but ".join(f"{verb} {ores}" for verb, ores in (("has", lacking), ("may have", possible)) if ores)


def _attempts(turn: EdoTurn, faction: FactionId, key: AssetId) -> Iterator[tuple[Good, tuple[bool, str]]]:
    """Make a unit's attempts. Each yields its ore, whether that is now ruled out, and its name for the report."""
    world = turn.state
    colony = world.factions[faction]
    unit = colony.units[key]
    zone = unit.zone
    advanced = unit.kind is UnitKind.ADVANCED_SURVEY
    needed = world.house.advanced_survey_roll if advanced else world.house.survey_roll
    for attempt in range(attempts(unit, zone, world)):
        if not (possible := open_ores(colony, unit, zone)):
            return
        wanted = (*unit.seeking[attempt:], *reversed(unit.seeking), *possible)
        ore = next(ore for ore in wanted if ore in possible)
        definite = turn.dice.roll(f"survey/{faction}/{key}/{attempt + 1}", 6).total >= needed
        sites = {name: site for name, site in world.sites.get(zone, {}).items() if site.ore is ore}
        unknown = sorted(name for name in sites if name not in colony.finds and (advanced or not sites[name].deep))
        known = any(name in colony.finds for name in sites)
        if definite and unknown:
            name = min(unknown, key=lambda name: sites[name].deep)
            colony.finds[name] = Find(zone=zone, ore=ore, buried=sites[name].deep)
            site = f"{'another' if known else 'a'} {'deep ' if sites[name].deep else ''}site of {ore}"
            news = f"{unit.name} found {site} in {where(world, colony, zone)}."
            turn.tell(only(faction), "site-found", SECTION, news, weight=Weight.NOTABLE)
        elif definite:
            colony.ruled_out[zone] = sorted({*colony.ruled_out.get(zone, ()), ore})
            if advanced:
                colony.ruled_out_deep[zone] = sorted({*colony.ruled_out_deep.get(zone, ()), ore})
        more = "more " if any(name in colony.finds for name in sites) else ""
        yield ore, (definite and not unknown, f"{more}{ore}")
