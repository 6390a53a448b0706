"""Negotiating treaties, paying for them, and absorbing a puppet."""

from decimal import Decimal

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.persons import together
from rules.core.wording.prose import count
from rules.core.wording.words import slug
from rules.nova_terra.accounts import economy, treaty_upkeep
from rules.nova_terra.blanks import OtherNation
from rules.nova_terra.house import DOLLARS, dollars
from rules.nova_terra.mechanics.culture import ROLLS, culture_roll
from rules.nova_terra.mechanics.occupation import hand_over
from rules.nova_terra.mechanics.proposals import Treaty
from rules.nova_terra.names import next_force_name, ship_names
from rules.nova_terra.state import NovaTurn, Relation, World
from rules.nova_terra.terms import Matter
from rules.nova_terra.view import NovaDraft

SECTION = "Diplomacy"


class Amalgamate(Order):
    """Absorb a minor nation that has been your puppet for long enough. Its cities and forces become yours."""

    kind = "amalgamate"
    form = "amalgamate {nation}"
    verbs = ("absorb", "annex")
    example = "amalgamate Corvane"
    one_per = ("nation",)

    nation: OtherNation

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        name = view.others[self.nation]
        partnership = view.relation(self.nation).partnership
        if not view.foreign[self.nation].npc or partnership is None:
            raise Refused("Only a minor nation that is your partner can be absorbed.")
        if (wait := view.house.amalgamation_years * view.house.turns_per_year - partnership.turns) > 0:
            raise Refused(f"{name} must stay your partner for {count(wait, 'more turn')}.")
        return Quote(f"Absorb {name} and its cities.")


def negotiate(turn: NovaTurn) -> None:
    """Roll for each treaty that has consent, once for each pair of nations and matter."""
    tried: set[tuple[Matter, frozenset[FactionId]]] = set()

    def once_a_pair(turn: NovaTurn, given: Given[Treaty]) -> None:
        attempt = (given.order.matter, frozenset((given.faction, given.order.to)))
        if attempt not in tried and (not turn.state.factions[given.order.to].seat or turn.agreed(given)):
            _negotiate(turn, given)
            tried.add(attempt)

    turn.carry_out(Treaty, once_a_pair)


def _negotiate(turn: NovaTurn, given: Given[Treaty]) -> None:
    world = turn.state
    treaty = given.order
    proposer = given.faction
    relation = world.between(proposer, treaty.to)
    _require_still_possible(turn, given, relation)
    fees = _fees(turn, given, relation)
    sides = {proposer: treaty.to, treaty.to: proposer}
    rolls = [
        culture_roll(turn, side, treaty.matter, stat, other)
        for side, other in sides.items()
        for stat in ROLLS[treaty.matter]
        if treaty.matter is not Matter.PEACE or not world.factions[side].seat
    ]
    pair = together(map(turn.who, sides))
    if not all(roll.passed for roll in rolls):
        news = f"Talks between {pair} on {treaty.described} broke down."
        turn.tell(everyone(*sides), "treaty-failed", SECTION, news, rolls=rolls)
        return
    for side, fee in fees.items():
        turn.pay(side, DOLLARS, fee, f"Treaties: {treaty.subject} with {world.name_of(sides[side])}")
    treaty.sign(world, proposer, relation)
    world.relate(proposer, treaty.to, relation)
    news = f"{pair} {'signed' if treaty.matter is Matter.TRADE else 'agreed on'} {treaty.described}."
    weight = _weight(treaty, world)
    turn.tell(everyone(*sides), f"{treaty.kind}-signed", SECTION, news, weight=weight, rolls=rolls)


def _weight(treaty: Treaty, world: World) -> Weight:
    if treaty.matter in (Matter.PEACE, Matter.PARTNERSHIP):
        return Weight.MAJOR
    is_everyday = treaty.matter in (Matter.EMBASSY, Matter.TRADE) and not world.factions[treaty.to].seat
    return Weight.ROUTINE if is_everyday else Weight.NOTABLE


def _require_still_possible(turn: NovaTurn, given: Given[Treaty], relation: Relation) -> None:
    world = turn.state
    treaty = given.order
    if treaty.obstacle(relation, turn.number):
        now = "you were at war" if relation.war else f"your relations had changed ({relation})"
        raise Refused(f"By then {now}.")
    if treaty.matter is Matter.PARTNERSHIP and world.patron_of(treaty.to):
        raise Refused(f"{world.name_of(treaty.to)} has just become another nation's puppet.")


def _fees(turn: NovaTurn, given: Given[Treaty], relation: Relation) -> dict[FactionId, Decimal]:
    """What each side must pay on the spot. Trade fees are owed instead, and minor nations pay nothing."""
    world = turn.state
    treaty = given.order
    fees = {}
    for side, other in ((given.faction, treaty.to), (treaty.to, given.faction)):
        if world.factions[side].seat and treaty.matter is not Matter.TRADE:
            economies = economy(world, side), economy(world, other)
            fees[side] = treaty.fee(world.house, relation, *economies, proposing=side == given.faction)
            if not world.factions[side].can_pay(DOLLARS, fees[side]):
                raise Refused(f"{world.name_of(side)} could not pay its {dollars(fees[side])}.")
    return fees


def amalgamate(turn: NovaTurn) -> None:
    """Absorb puppets. It comes late in the turn, so that other nations' orders still find their cities and ships."""
    turn.carry_out(Amalgamate, _amalgamate)


def _amalgamate(turn: NovaTurn, given: Given[Amalgamate]) -> None:
    world = turn.state
    puppet = given.order.nation
    nation = world.factions[given.faction]
    absorbed = world.factions[puppet]
    if not world.between(given.faction, puppet).partnered:
        raise Refused("The partnership ended this turn.")
    nation.cities |= absorbed.cities
    nation.harbours |= absorbed.harbours
    for _, ship in sorted(absorbed.ships.items()):
        if slug(ship.name) in (*nation.ships, *nation.forces):
            ship.name = next(ship_names(nation, turn.dice.random(f"ship names/{given.faction}")))
        nation.ships[slug(ship.name)] = ship
    for _, force in sorted(absorbed.forces.items()):
        force.name = next_force_name(nation)
        nation.forces[slug(force.name)] = force
    absorbed.cities = {}
    absorbed.harbours = {}
    absorbed.ships = {}
    absorbed.forces = {}
    absorbed.active = False
    for occupier in turn.factions:
        for key, city in sorted(world.factions[occupier].held.items()):
            if city.owner == puppet:
                city.owner = given.faction
                if occupier == given.faction:
                    hand_over(world, key, occupier, occupier)
    for other in world.relations_of(puppet):
        world.relate(puppet, other, None)
    news = f"{absorbed.name} has become part of {turn.who(given.faction).either(nation.name, 'your nation')}."
    turn.tell(everyone(given.faction), "amalgamated", SECTION, news, weight=Weight.MAJOR)


def pay_treaty_upkeep(turn: NovaTurn) -> None:
    world = turn.state
    for faction in turn.factions:
        nation = world.factions[faction]
        if not nation.seat:
            continue
        for other, relation in world.relations_of(faction).items():
            upkeep = treaty_upkeep(faction, relation, world.house)
            if not nation.can_pay(DOLLARS, upkeep):
                keeps_alliance = (
                    relation.partnership is not None and nation.balance(DOLLARS) >= world.house.alliance_upkeep
                )
                lapsed = "partnership" if keeps_alliance else "alliance"
                relation.partnership = None
                relation.alliance = keeps_alliance
                news = f"{turn.who(faction)} could not pay for the {lapsed} with {turn.who(other)}, which lapsed."
                turn.tell(everyone(faction, other), "treaty-lapsed", SECTION, news, weight=Weight.NOTABLE)
                upkeep = treaty_upkeep(faction, relation, world.house)
            turn.pay(faction, DOLLARS, upkeep, f"Treaties: upkeep with {world.name_of(other)}")


def pay_trade_fees(turn: NovaTurn) -> None:
    """Pay trade agreements' fees as far as each treasury goes.

    It runs before new orders for old debts, and after them for new ones.
    """
    world = turn.state
    for first, second, relation in world.pairs():
        trade = relation.trade
        if trade is None or not trade.owed or not relation.formal:
            continue
        for side, other in ((first, second), (second, first)):
            paid = min(trade.owed.get(side, Decimal(0)), max(world.factions[side].balance(DOLLARS), Decimal(0)))
            turn.pay(side, DOLLARS, paid, f"Treaties: trade agreement with {world.name_of(other)}")
            if left := trade.owed.pop(side, Decimal(0)) - paid:
                trade.owed[side] = left
        if not trade.owed:
            trade.first_turn = turn.number + 1
            text = f"Trade between {together(map(turn.who, (first, second)))} is paid for and starts next turn."
            turn.tell(only(first, second), "trade-opened", SECTION, text)


def age_treaties(turn: NovaTurn) -> None:
    """Count another turn of each partnership, and end the pacts that have run their term."""
    world = turn.state
    for first, second, relation in world.pairs():
        if relation.partnership:
            relation.partnership.turns = relation.partnership.turns + 1 if relation.formal else 0
        if relation.pact and relation.pact.last_turn is not None and relation.pact.last_turn <= turn.number:
            relation.pact = None
            news = f"The pact between {together(map(turn.who, (first, second)))} has run its term."
            turn.tell(everyone(first, second), "pact-expired", SECTION, news)
