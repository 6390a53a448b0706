"""Choosing a world to take, and sending the armies."""

from dataclasses import dataclass

from rules.core.arithmetic import divide_up
from rules.star_powers.accounts import army_control
from rules.star_powers.charts import Sighting
from rules.star_powers.computer.judgment import foreign_units, idle, neighbours, turns_left, warlike
from rules.star_powers.mechanics.alliances import BreakAlliance
from rules.star_powers.mechanics.cargo import Carry
from rules.star_powers.mechanics.travel import Send
from rules.star_powers.plan import Plan
from rules.star_powers.state import WorldId
from rules.star_powers.terms import Cargo, Tech, UnitKind, WorldKind
from rules.star_powers.view import StarDraft, StarView

_FRESH_NEWS = 12
_LIKELY_GROWTH = 1.06
_MOST_ARMIES = 130
_WORTH_EACH_TURN = {WorldKind.FECUND: 80, WorldKind.BARREN: 30, WorldKind.HOSTILE: 15}
"""In TP, besides what its people make now."""
_TURNS_OF_UPKEEP = 15
_LEAST_RETURN = 2
_TASTE_FOR_WAR = 1.5


@dataclass(frozen=True, slots=True)
class Invasion:
    """A world to take, and the forces that it needs."""

    target: WorldId
    armies: int
    transports: int
    ready: bool
    """The armies are at the capital, and wait only for transports."""


def plan_invasion(view: StarView) -> Invasion | None:
    """The world that best repays its armies, if any does."""
    per_transport = view.house.hold_per_level * view.power.level(Tech.INTERPLANETARY)
    per_transport //= view.house.cargo_sizes[Cargo.ARMY]
    if view.capital is None or not per_transport:
        return None
    bound = {ship.at for ship in view.power.ships.values() if ship.troops}
    prey = {key: seen for key, seen in neighbours(view).items() if key not in bound and _is_fair_game(view, seen)}
    armies = {key: _armies_needed(view, seen) for key, seen in prey.items()}
    returns = {key: _return_on(view, key, prey[key], armies[key]) for key in prey if 0 < armies[key] <= _MOST_ARMIES}
    target = max(returns, key=returns.__getitem__, default=None)
    if target is None or returns[target] < _LEAST_RETURN:
        return None
    ready = view.stock(view.capital, Cargo.ARMY) >= armies[target]
    return Invasion(target, armies[target], divide_up(armies[target], per_transport), ready)


def _is_fair_game(view: StarView, seen: Sighting) -> bool:
    """Whether it would invade a world. A warlord takes from anyone, and the others from all but their allies."""
    if seen.ruler not in view.others or view.turn - seen.turn > _FRESH_NEWS:
        return False
    return warlike(view) or seen.ruler not in view.power.allies


def _armies_needed(view: StarView, seen: Sighting) -> int:
    """How many more armies would take control of a world, allowing for growth since it was seen."""
    house = view.house
    ruler = seen.ruler or ""
    grown = seen.people.get(ruler, 0) * _LIKELY_GROWTH ** (view.turn - seen.turn + 2)
    held = min(int(grown), house.worlds[seen.kind].most_people)
    held += foreign_units(view, seen, UnitKind.ARMY) * army_control(house, villain=view.known[ruler].villain)
    each = max(army_control(house, villain=False), 1)
    landed = seen.forces.get(view.faction, {}).get(UnitKind.ARMY, 0)
    return max(held * 11 // 10 - seen.people.get(view.faction, 0), 0) // each + 2 - landed


def _return_on(view: StarView, key: WorldId, seen: Sighting, armies: int) -> float:
    """What a world would bring in for the rest of the game, over what taking it costs."""
    house = view.house
    army = house.units[UnitKind.ARMY]
    own = seen.people.get(view.faction, 0)
    workers = own + (seen.population - own) * house.subject_output // 100
    worth = (_WORTH_EACH_TURN[seen.kind] + 2 * workers / house.people_per_output) * (turns_left(view) - 5)
    trip = 10 * view.distance(view.capital or key, key)
    cost = armies * (army.price + army.upkeep * _TURNS_OF_UPKEEP) + trip + 1
    return worth / cost * (_TASTE_FOR_WAR if warlike(view) else 1)


def launch(draft: StarDraft, invasion: Invasion) -> bool:
    """Send all the armies if enough transports are at hand, and say whether they went."""
    view = draft.view
    ships = [key for key, one in idle(draft, UnitKind.TRANSPORT).items() if one.at == view.capital and not one.cargo]
    if len(ships) < invasion.transports:
        return False
    waiting = invasion.armies
    for key in ships[: invasion.transports]:
        load = min(waiting, *draft.projected(Plan).holds.stock_and_room(key, Cargo.ARMY))
        if load and draft.try_add(Carry(amount=load, cargo=Cargo.ARMY, world=invasion.target, ship=key)):
            waiting -= load
    seen = view.power.sightings[invasion.target]
    if seen.ruler in view.power.allies:
        draft.try_add(BreakAlliance(ally=seen.ruler))
    escorts = tuple(key for key, one in idle(draft, UnitKind.WARSHIP).items() if one.at == view.capital)
    if escorts and seen.forces:
        draft.try_add(Send(ships=escorts, world=invasion.target))
    return True
