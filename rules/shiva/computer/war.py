"""The computer's attacks, on its enemies and on whoever is ahead of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from rules.core.arithmetic import divide_up
from rules.core.dice.contests import winning_chance
from rules.core.model import FactionId
from rules.core.orders import Order
from rules.core.orders.responses import Accept
from rules.shiva.blanks import MOST_UNITS
from rules.shiva.computer.outlook import appointment, ep_left, has_time, lead_of
from rules.shiva.forces import boosted, land_strength, sea_strength
from rules.shiva.geography import needs_ships
from rules.shiva.mechanics.attacks import Attack
from rules.shiva.mechanics.deployment import BuildShips, Hire
from rules.shiva.mechanics.wars import ProposePeace
from rules.shiva.plan import Plan
from rules.shiva.state import CityOrLand, PublishedStats, Troops
from rules.shiva.terms import Office
from rules.shiva.view import ShivaDraft, ShivaView

_LEAST_FUNDS = 8
_LEAST_ODDS = 35
_USUAL_ATTACK_CHANCE = 0.05
_ATTACK_CHANCE_PER_LEAD = 4
"""A rival that leads by a quarter is attacked in every turn that there is money for it."""
_NAVAL_MARGIN = Decimal("1.5")
_PLACES_WEIGHED = 6


@dataclass(frozen=True, slots=True)
class _AttackPlan:
    """An attack that the money would pay for, and its chance in percent."""

    orders: list[Order]
    odds: int


def make_war(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Attack one place of one rival, if there is money for an attack with fair odds."""
    view = draft.view
    funds = ep_left(draft) - view.house.bank_cap // 2
    if funds < _LEAST_FUNDS or not has_time(view, 2):
        return
    victim = _choose_victim(draft, random)
    if victim is None:
        return
    published = view.foreign[victim]
    targets = sorted(key for key, place in view.places.items() if place.owner == victim)
    targets = [key for key in targets if key != published.capital or len(published.cities) == 1]
    weighed = random.sample(targets, min(len(targets), _PLACES_WEIGHED))
    attacks = [_plan_attack(draft, view.place(key), published, funds) for key in weighed]
    # Not the very best, which its rivals would pick too, and a place sees only one battle a turn.
    chosen = next((attack for attack in attacks if attack and attack.odds >= _LEAST_ODDS), None)
    trial = draft.copy()
    if chosen and all(trial.try_add(order) for order in chosen.orders):
        yield from appointment(view, Office.GENERAL, random)
        yield from chosen.orders


def _choose_victim(draft: ShivaDraft, random: Random) -> FactionId | None:
    view = draft.view
    spared = {order.to for order in draft.earlier(ProposePeace)}
    spared |= {order.answers(draft).proposer for order in draft.earlier(Accept)}
    rivals = sorted(key for key in view.foreign if key not in spared)
    if not rivals:
        return None
    leader = max(rivals, key=lambda key: lead_of(view, key))
    if random.random() < _ATTACK_CHANCE_PER_LEAD * lead_of(view, leader):
        return leader
    if enemies := [key for key in rivals if key in view.wars]:
        return random.choice(enemies)
    return random.choice(rivals) if random.random() < _USUAL_ATTACK_CHANCE else None


def _expected_defence(view: ShivaView, published: PublishedStats, place: CityOrLand) -> Decimal:
    """The strength that it expects to meet.

    Garrisons and contingencies are not published, so it supposes that half of an income goes on hired troops.
    """
    house = view.house
    hired = max(published.economy, 0) // 2 * house.hired_per_ep
    if place.region is published.home:
        troops = Troops(standing=max(published.divisions, 0), hired=hired)
    else:
        troops = Troops(standing=house.colony_guard, hired=hired // 2)
    return boosted(land_strength(troops, published.forces, 0, house), house.home_ground)


def _plan_attack(draft: ShivaDraft, place: CityOrLand, published: PublishedStats, funds: int) -> _AttackPlan | None:
    """The ships and hired troops that the funds would send against a place, or None if they could not attack it."""
    view = draft.view
    nation = draft.projected(Plan).nation
    house = view.house
    orders: list[Order] = []
    squadrons = None
    sea_odds = 100
    if needs_ships(nation, house, place.region):
        if place.region not in view.coasts:
            return None
        lacking = int(published.squadrons * _NAVAL_MARGIN) + 1 - nation.squadrons
        price = max(min(divide_up(lacking, house.squadrons_per_ep), funds // 2), 0)
        if price:
            orders.append(BuildShips(ep=price))
        funds -= price
        squadrons = nation.squadrons + price * house.squadrons_per_ep
        fleet = sea_strength(squadrons, nation.stats, nation.skill(Office.CAPTAIN), house)
        sea_odds = winning_chance(fleet, sea_strength(published.squadrons, published.forces, 0, house))
    hired = funds * house.hired_per_ep
    if place.region is not nation.home:
        hired = hired * house.overseas_per_ep // (house.hired_per_ep + house.overseas_per_ep)
    hired = min(hired - hired % house.hired_per_ep, MOST_UNITS)
    if not hired or not sea_odds:
        return None
    strength = land_strength(Troops(hired=hired), nation.stats, nation.skill(Office.GENERAL), house)
    orders += [Hire(divisions=hired), Attack(target=place.id, divisions=hired, squadrons=squadrons)]
    return _AttackPlan(orders, sea_odds * winning_chance(strength, _expected_defence(view, published, place)) // 100)
