"""The computer's marines ashore: guarding its own cities, and holding on to those that it takes."""

from rules.core.wording.words import slug
from rules.nova_terra.assets import UnitId
from rules.nova_terra.computer.judgment import companies_carried, lift_of, menaces, neighbours, turns_left
from rules.nova_terra.forces import garrison_at, garrison_needed, militia_of
from rules.nova_terra.guidelines import spare_t
from rules.nova_terra.mechanics.marines import Merge, Raise
from rules.nova_terra.mechanics.occupation import Annex, Integrate, Withdraw
from rules.nova_terra.mechanics.propaganda import Direction, Sway
from rules.nova_terra.mechanics.readiness import Activate
from rules.nova_terra.mechanics.voyages import Ferry
from rules.nova_terra.names import next_force_name
from rules.nova_terra.navy import UnitGroup
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import CityId, HeldCity
from rules.nova_terra.terms import Company, Stat
from rules.nova_terra.view import NovaDraft

_LEAST_DRAFT = 25
"""Fewer companies than this are not worth an order."""


def free_lift(draft: NovaDraft) -> int:
    """How many infantry companies its free auxiliaries can carry on a long voyage."""
    navy = draft.projected(Plan).navy
    free = (navy.ship(key) for key in navy.members(UnitGroup.AUXILIARIES) if key not in navy.taken)
    space = sum(spare_t(navy.nation.design_of(ship, navy.house), navy.house) for ship in free if ship.job is None)
    return companies_carried(space, navy.house)


def raise_force(draft: NovaDraft, order: Raise) -> UnitId | None:
    """Order a new force. Returns its id, or None if the order is refused."""
    key = slug(next_force_name(draft.projected(Plan).nation))
    return key if draft.try_add(order) else None


def _garrison_of(draft: NovaDraft, place: CityId) -> list[UnitId]:
    forces = sorted(draft.projected(Plan).nation.forces.items())
    return [key for key, force in forces if force.place == place and set(force.companies) == {Company.LI}]


def _merge_garrison(draft: NovaDraft, place: CityId) -> None:
    if len(garrison := _garrison_of(draft, place)) > 1:
        draft.try_add(Merge(forces=tuple(garrison[1:]), into=garrison[0]))


def guard_home(draft: NovaDraft) -> None:
    """Garrison its cities against the largest landing that an enemy, a menace or a neighbour could make.

    In peace it looks once a year.
    """
    view = draft.view
    nation = view.nation
    house = view.house
    if not view.at_war and not house.opens_year(view.turn):
        return
    feared = {*view.enemies, *menaces(view)}
    wariness = 40 + nation.culture[Stat.DETERMINATION] // 2
    threats = [
        lift_of(view.foreign[key], house) * (150 if key in feared else wariness) for key in {*feared, *neighbours(view)}
    ]
    wanted = max(threats, default=0) // 100
    for key, city in sorted(nation.cities.items()):
        present = garrison_at(nation, key) + militia_of(city.output, nation.culture[Stat.CHAUVINISM], house)
        if wanted - present >= _LEAST_DRAFT and city.output >= house.industry_output:
            draft.try_add(Raise(companies=((wanted - present, Company.LI),), city=key))
            _merge_garrison(draft, key)


def hold_cities(draft: NovaDraft) -> None:
    """Garrison, win over, annex or give up each city that it occupies."""
    view = draft.view
    nation = view.nation
    has_transports = bool(nation.held and draft.projected(Plan).navy.members(UnitGroup.AUXILIARIES))
    for key, city in sorted(nation.held.items()):
        if city.partner_turns is not None:
            draft.try_add(Annex(city=key))
            continue
        _merge_garrison(draft, key)
        short = garrison_needed(city.output, view.house) - garrison_at(nation, key)
        if short <= 0:
            if not draft.try_add(Integrate(city=key)):
                _win_over(draft, key, city)
        elif not has_transports:
            draft.try_add(Withdraw(city=key))
        else:
            _reinforce(draft, key, min(short, free_lift(draft)))


def _reinforce(draft: NovaDraft, city: CityId, companies: int) -> None:
    if companies and (relief := raise_force(draft, Raise(companies=((companies, Company.LI),)))):
        draft.try_add(Activate(units=(UnitGroup.AUXILIARIES.value,)))
        draft.try_add(Ferry(forces=(relief,), place=city))


def _win_over(draft: NovaDraft, key: CityId, city: HeldCity) -> None:
    """Sway an occupied city's culture towards its own, if there is time to close the gap."""
    view = draft.view
    house = view.house
    gaps = {stat: view.nation.culture[stat] - city.culture[stat] for stat in Stat}
    if max(map(abs, gaps.values())) > house.occupied_points_a_year * (turns_left(view) // house.turns_per_year):
        return
    for stat, gap in gaps.items():
        if (points := min(abs(gap), house.occupied_points_a_year - city.swayed.get(stat, 0))) > 0:
            direction = Direction.UP if gap > 0 else Direction.DOWN
            draft.try_add(Sway(stat=stat, direction=direction, points=points, city=key))
