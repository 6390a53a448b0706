"""What will go wrong if the orders stay as they are."""

from collections.abc import Iterator
from math import ceil

from rules.core.wording.prose import count, listed
from rules.new_edo.accounts import biomass_left, food_bill
from rules.new_edo.forecast import Forecast, forecast
from rules.new_edo.goods import show_goods
from rules.new_edo.mechanics.exports import Export
from rules.new_edo.mechanics.population import policed, population, shaken
from rules.new_edo.mechanics.production import stoppages
from rules.new_edo.mechanics.surveys import open_ores, surveyors
from rules.new_edo.mechanics.vision import due_turn, kept_by
from rules.new_edo.supply import networks
from rules.new_edo.terms import ORES, Building, Good
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

_TURNS_OF_NOTICE = 4
"""How many turns ahead a food shortage is worth a warning."""


def warnings(draft: EdoDraft) -> list[str]:
    expected = forecast(draft)
    return [
        warning for find in (_hunger, _unrest, _stoppages, _exports, _promises) for warning in find(draft, expected)
    ]


def _hunger(draft: EdoDraft, expected: Forecast) -> Iterator[str]:
    view = draft.view
    colony = expected.colony
    ahead = expected.ahead
    bill = food_bill(colony, ahead.supply, view.house)
    harvest = ahead.gathered[Good.BIOMASS]
    grid = networks(colony, view.house)
    reach = {zone for one in colony.having(Building.BIOMASS_PLANT).values() for zone in grid.around(one.zone)}
    standing = sum(biomass_left(view, view.harvested, zone) for zone in reach)
    if ahead.meal.unpaid:
        deaths = count(ahead.meal.deaths, "colonist")
        yield f"Famine: the food will fall {ahead.meal.unpaid}B short, and {deaths} will die."
    elif bill > harvest and ahead.stock[Good.BIOMASS] < (bill - harvest) * _TURNS_OF_NOTICE:
        yield f"You eat {bill}B a turn and harvest {harvest}B, so the food is running out."
    elif bill and 0 < standing <= harvest * _TURNS_OF_NOTICE:
        yield f"The zones that your links reach will be stripped in {count(ceil(standing / harvest), 'turn')}."
    if unfed := [colony.structures[key].name for key, fed in ahead.orbitals.items() if not fed]:
        yield f"{listed(unfed)} will stop for want of biomass."


def _unrest(draft: EdoDraft, expected: Forecast) -> Iterator[str]:
    house = draft.view.house
    colony = expected.colony
    supply = expected.ahead.supply
    people = population(colony, house)
    limit = policed(colony, house, supply.working)
    if people > limit:
        yield f"Chaos: you have {people} people and police for {limit}. Keep more Security Teams where people live."
    if (homeless := colony.colonists - supply.beds) > 0:
        domes_are_closing = supply.domes_closed and not colony.domes_closed
        soon = colony.last_turn.homeless or domes_are_closing
        yield f"{count(homeless, 'colonist')} will leave {'this' if soon else 'next'} turn for want of beds with power."
    if shaken(colony.last_turn, house):
        yield "The colony is demoralised by last turn's losses, and colonists may leave."


def _stoppages(draft: EdoDraft, expected: Forecast) -> Iterator[str]:
    view = draft.view
    colony = expected.colony
    supply = expected.ahead.supply
    if stopped := stoppages(colony, supply):
        stuck = colony.having(Building.SMC) and not supply.count(Building.SMC)
        cure = " No kits are made until the SMC works: `shut` something, or give it `priority`." if stuck else ""
        yield f"Will not work: {'; '.join(stopped)}.{cure}"
    units = [unit for key, unit in surveyors(colony, view).items() if key in supply.working]
    if done := [unit.name for unit in units if not unit.route and not open_ores(colony, unit, unit.zone)]:
        yield f"Nothing is left to find for {listed(done)}. Name new zones to `survey`."
    mines = [
        (one, colony.finds[one.site]) for one in colony.structures.values() if one.site in colony.finds and one.site
    ]
    spent = [
        one.name
        for one, find in mines
        if find.left == 0 and not one.shut and not view.house.structures[one.kind].trickle
    ]
    if spent and not any(job.item is Building.MINE and job.target in colony.structures for job in colony.jobs.values()):
        yield f"No ore is left under {listed(spent)}. `dismantle` or `shut` to free the staff."


def _promises(draft: EdoDraft, expected: Forecast) -> Iterator[str]:
    house = draft.view.house
    colony = expected.colony
    ordered = {basic for job in colony.jobs.values() for basic in kept_by(job.item)}
    if forgotten := [kind for kind in colony.promised if kind not in ordered]:
        due = due_turn(colony.vision_turn or 0, house)
        yield f"Your vision promised {tally(forgotten)} by turn {due}, and you have not ordered that yet."


def _exports(draft: EdoDraft, expected: Forecast) -> Iterator[str]:
    house = draft.view.house
    colony = expected.colony
    if not expected.export_value and colony.turns_without_exports + 1 >= house.warning_turns:
        left = max(house.closing_turns - colony.turns_without_exports, 1)
        yield f"The shuttle will leave empty. Export within {count(left, 'turn')}, or your sponsor closes the colony."
    ore = {good: expected.cargo.get(good, 0) for good in ORES}
    has_said_what_goes = colony.keep or draft.earlier(Export)
    is_mining = any(expected.ahead.gathered[good] for good in ORES)
    if any(ore.values()) and not has_said_what_goes and not is_mining:
        yield f"The shuttle will take {show_goods(ore)}, and you mine none yet. `keep` holds ore back for building."
