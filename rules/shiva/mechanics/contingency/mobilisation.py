"""Contingency orders firing: whom they raise, where the troops muster, and what pays for them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from rules.core.arithmetic import divide_up
from rules.core.model import FactionId
from rules.core.orders import Order
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, listed
from rules.shiva.house import EP, ShivaHouse
from rules.shiva.mechanics.attacks import Attack
from rules.shiva.mechanics.contingency.orders import SECTION, divisions_per_ep
from rules.shiva.mechanics.deployment import Recruit, army_room, troops_in
from rules.shiva.mechanics.spending import Bank, SpendingOrder
from rules.shiva.mechanics.wars import DeclareWar, defender_of
from rules.shiva.state import CityOrLand, Contingency, Nation, PlaceId, ShivaTurn
from rules.shiva.terms import Region

_Fronts = dict[PlaceId | None, int]
"""Divisions by the place overseas that they are at, with None for the whole home region."""


@dataclass
class _Threat:
    """What one nation faces this turn."""

    places: list[CityOrLand] = field(default_factory=list)
    attackers: _Fronts = field(default_factory=dict)
    is_new_war: bool = False

    def add(self, place: CityOrLand, divisions: int, home: Region) -> None:
        """Count an attack on a place."""
        self.places.append(place)
        front = None if place.region is home else place.id
        # The same troops meet every attack on a front, so only the largest counts.
        self.attackers[front] = max(divisions, self.attackers.get(front, 0))


def fire_contingencies(turn: ShivaTurn) -> None:
    """Raise the troops of each contingency order that is set off.

    It comes before anything is paid for, so that what is diverted was never bought.
    """
    budgets: defaultdict[FactionId, Counter[str]] = defaultdict(Counter)
    for given in turn.orders(Order):
        if not isinstance(given.order, Bank):
            purpose = given.order.purpose if isinstance(given.order, SpendingOrder) else ""
            budgets[given.faction][purpose] += int(given.quote.cost.get(EP, 0))
    for faction, threat in _threats(turn).items():
        contingency = turn.state.factions[faction].contingency
        if contingency and (threat.places or (contingency.on_declaration and threat.is_new_war)):
            _fire(turn, faction, contingency, threat, budgets[faction])


def _threats(turn: ShivaTurn) -> dict[FactionId, _Threat]:
    """What each nation faces from this turn's attacks and declarations of war."""
    world = turn.state
    threats: defaultdict[FactionId, _Threat] = defaultdict(_Threat)
    for attack in turn.orders(Attack):
        place = world.place(attack.order.target)
        defender = defender_of(world, place, attack.faction)
        war = world.war_between(attack.faction, defender) if defender else None
        if defender and war:
            threat = threats[defender]
            if war.since == turn.number:
                threat.is_new_war = True
            if attack.order.divisions:
                threat.add(place, attack.order.divisions, world.factions[defender].home)
    for declaration in turn.orders(DeclareWar):
        threats[declaration.order.nation].is_new_war = True
    return threats


def _needs(nation: Nation, contingency: Contingency, threat: _Threat, house: ShivaHouse) -> _Fronts:
    """The fronts that the troops go to, each with the weight of its share."""
    fronts = threat.attackers
    if not fronts:
        return {None: contingency.divisions}
    if not house.contingency_shared:
        main_front = None if None in fronts else next(iter(fronts))
        fronts = {main_front: fronts[main_front]}
    if contingency.as_needed:
        fronts = {
            front: max(house.needed_per_attacker * attackers - troops_in(nation, front).size, 0)
            for front, attackers in fronts.items()
        }
    return fronts


def _shared_out(divisions: int, needs: _Fronts) -> _Fronts:
    """Divide the divisions in proportion to the needs. What does not divide goes to the later fronts."""
    shares = {}
    weight = sum(needs.values())
    for front in sorted(needs, key=lambda front: front or ""):
        shares[front] = divisions * needs[front] // weight if weight else 0
        divisions -= shares[front]
        weight -= needs[front]
    return shares


def _fire(turn: ShivaTurn, faction: FactionId, contingency: Contingency, threat: _Threat, budget: Counter[str]) -> None:
    """Raise as many of a contingency's divisions as the money allows, and report it."""
    nation = turn.state.factions[faction]
    house = turn.state.house
    needs = _needs(nation, contingency, threat, house)
    wanted = min(contingency.divisions, sum(needs.values())) if contingency.as_needed else contingency.divisions
    if not wanted:
        return
    if contingency.standing:
        wanted = min(wanted, _room_left(turn, faction))
        needs = {None: wanted}

    def hiring_price(divisions: int) -> int:
        return divide_up(divisions, divisions_per_ep(contingency, house))

    def passage_price(divisions: int) -> int:
        at_home = _shared_out(divisions, needs).get(None, 0)
        return divide_up(divisions - at_home, house.overseas_per_ep)

    def price(divisions: int) -> int:
        return hiring_price(divisions) + passage_price(divisions)

    spare = _find_money(nation, contingency, budget, price(wanted))
    # The price rises with the number, so a binary search finds the most that can be paid for.
    raised = bisect_right(range(wanted + 1), spare, key=price) - 1
    if raised:
        turn.pay(faction, EP, hiring_price(raised), "Contingency order")
        turn.pay(faction, EP, passage_price(raised), "Overseas expeditions")
        _place_troops(turn, nation, contingency, _shared_out(raised, needs))
        cause = f"{listed(place.name for place in threat.places)} under attack" if threat.places else "war declared"
        expense = f", at the expense of {listed(nation.so_far.diverted)}" if nation.so_far.diverted else ""
        news = f"With {cause}, your contingency order raised {count(raised, 'division')}{expense}."
    else:
        nation.so_far.diverted.clear()
        lacking = "EP to spare" if wanted else "room in the army"
        news = f"Your contingency order raised nobody: there was no {lacking}."
    turn.tell(only(faction), "contingency-fired", SECTION, news, weight=Weight.NOTABLE)


def _find_money(nation: Nation, contingency: Contingency, budget: Counter[str], price: int) -> int:
    """Divert the listed spending until the price is covered, and return the EP that are then free."""
    spare = max(nation.treasury - budget.total(), 0)
    for source in dict.fromkeys(contingency.sources):
        if spare < price and budget[source]:
            nation.so_far.diverted.append(source)
            spare += budget[source]
    return spare


def _place_troops(turn: ShivaTurn, nation: Nation, contingency: Contingency, shares: _Fronts) -> None:
    for front, divisions in shares.items():
        if contingency.standing:
            nation.army.standing += divisions
        elif front:
            nation.garrison(turn.state.place(front)).hired += divisions
        else:
            nation.army.hired += divisions


def _room_left(turn: ShivaTurn, faction: FactionId) -> int:
    """The room in the standing army, once this turn's own recruits are counted."""
    house = turn.state.house
    ordered = sum(given.order.units(house) for given in turn.orders(Recruit) if given.faction == faction)
    return max(army_room(turn.state.factions[faction], house) - ordered, 0)
