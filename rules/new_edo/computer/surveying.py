"""The computer's Head of Exploration: each turn it sends every survey unit to the most promising zone."""

from rules.new_edo.assets import Unit
from rules.new_edo.computer.outlook import WINDING_DOWN, Outlook, outlook_of, turns_left
from rules.new_edo.computer.projects import need_for
from rules.new_edo.geography import ZoneId
from rules.new_edo.mechanics.surveys import Survey, attempts, open_ores, surveyors
from rules.new_edo.plan import Plan
from rules.new_edo.state import ground
from rules.new_edo.terms import ORES, Good, UnitKind
from rules.new_edo.view import EdoDraft


def play(draft: EdoDraft) -> None:
    view = draft.view
    outlook = outlook_of(draft)
    if turns_left(view) <= WINDING_DOWN:
        return
    worth = {ore: outlook.points({ore: 1}) * need_for(outlook, ore) for ore in ORES}
    effort = {
        zone: 3 + 1.5 * outlook.linking_turns(outlook.way_to(zone)) + ground(view, zone).difficulty
        for zone in view.continent.zones(view.colony.home)
    }
    for key, unit in surveyors(view.colony, view).items():
        promise = {
            (zone, ore): _chance(outlook, unit, zone, ore) * worth[ore] * attempts(unit, zone, view) ** 0.5 / turns
            for zone, turns in effort.items()
            for ore in open_ores(view.colony, unit, zone)
        }
        if promise and key not in draft.projected(Plan).colony.this_turn.spent:
            zone, ore = max(promise, key=lambda choice: promise[choice])
            on_its_way = unit.route[:1] == [zone] and unit.seeking == [ore]
            if on_its_way or draft.try_add(Survey(zones=(zone,), ores=(ore,), unit=key)):
                del effort[zone]


def _chance(outlook: Outlook, unit: Unit, zone: ZoneId, ore: Good) -> float:
    """The percentage chance that the unit has a site to find there."""
    view = outlook.view
    colony = outlook.view.colony
    house = outlook.house
    row = ground(view, zone)
    found = {find.zone for find in colony.finds.values() if find.ore is ore}
    chance: float = row.mercury if ore is Good.MERCURY else row.minerals
    beside_base = set(view.continent.neighbours(colony.base).values())
    if ore in colony.ruled_out.get(zone, ()):
        chance = 0
    elif zone in found:
        chance *= house.second_site_chance / 100
    elif zone in beside_base and found.isdisjoint(beside_base):
        # One of them is sure to have a site.
        chance += 60 / sum(ore not in colony.ruled_out.get(one, ()) for one in beside_base)
    if unit.kind is UnitKind.ADVANCED_SURVEY:
        chance += house.deep_site_chance * house.deep_site_factor / row.difficulty
    return chance
