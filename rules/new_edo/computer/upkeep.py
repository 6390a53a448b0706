"""The computer's housekeeping: repairs, priorities, the harvest, recruiting, and winding down at the end."""

from rules.new_edo.computer.outlook import outlook_of, turns_left
from rules.new_edo.mechanics.construction import Repair
from rules.new_edo.mechanics.factories import Scrap
from rules.new_edo.mechanics.jobs import Cancel
from rules.new_edo.mechanics.population import Recruit, StopRecruiting, policed, population
from rules.new_edo.mechanics.production import Harvest, Priority
from rules.new_edo.plan import Plan
from rules.new_edo.state import ground
from rules.new_edo.supply import networks
from rules.new_edo.terms import Building, Task, UnitKind
from rules.new_edo.view import EdoDraft

_FIRST = (
    Building.HABDOME,
    Building.DENSE_HABDOME,
    Building.COMMAND_CENTRE,
    Building.BIOMASS_PLANT,
    Building.TRADING_STATION,
    Building.SPACEPORT,
    Building.SMC,
    Building.SECURITY_STATION,
)
"""Only the SMC can make the power plant or dome that would end a shortage."""


def play(draft: EdoDraft) -> None:
    view = draft.view
    if turns_left(view) > 1:
        for key, one in view.colony.structures.items():
            if one.damage:
                draft.try_add(Repair(structure=key))
    else:
        _wind_down(draft)
    if not view.colony.priority:
        draft.try_add(Priority(first=_FIRST))
    _choose_harvest(draft)
    _recruit(draft)


def _choose_harvest(draft: EdoDraft) -> None:
    """Strip the outlying jungle first, since a raid can cut the link to it."""
    view = draft.view
    outlook = outlook_of(draft)
    colony = view.colony
    rate = outlook.best_harvest
    plants = colony.having(Building.BIOMASS_PLANT).values()
    reach = networks(colony, view.house).around(colony.base)
    ample = [
        zone
        for zone, stock in outlook.lush_zones.items()
        if zone in reach and ground(view, zone).harvest == rate and stock >= rate * len(plants)
    ]
    outlying = next((zone for zone in ample if view.continent.distance(zone, colony.base) > 1), None)
    if any(plant.harvesting != outlying for plant in plants):
        draft.try_add(Harvest(zone=outlying))


def _recruit(draft: EdoDraft) -> None:
    """Recruit, but not after losses, when the roll may drive people away, nor beyond what the police can handle."""
    house = draft.view.house
    colony = draft.view.colony
    supply = draft.projected(Plan).supply
    people = population(colony, house)
    limit = policed(colony, house, supply.working)
    crowding = people <= limit < people + min(supply.beds - colony.colonists, house.recruit_die)
    wanted = colony.last_turn.people_lost < 3 and not (crowding and supply.idle)
    if wanted != colony.recruiting:
        draft.try_add(Recruit() if wanted else StopRecruiting())


def _wind_down(draft: EdoDraft) -> None:
    """Turn what can no longer be of use back into ore for the last shuttle."""
    colony = draft.view.colony
    for key, job in colony.jobs.items():
        if job.task is not Task.REPAIR and not job.done and job.cost:
            draft.try_add(Cancel(job=key))
    spare = [key for key, unit in colony.units.items() if unit.kind is UnitKind.BUILDER]
    if spare and turns_left(draft.view) == 0:
        draft.try_add(Scrap(vehicle=spare[-1]))
