"""Declaring war and making peace."""

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Proposal, Quote, Route
from rules.core.turns.events import Weight, everyone
from rules.core.turns.turn import Given
from rules.core.wording.persons import together
from rules.core.wording.prose import count
from rules.shiva.blanks import OtherNation
from rules.shiva.mechanics.attacks import Attack
from rules.shiva.state import CityOrLand, ShivaTurn, War, World
from rules.shiva.view import ShivaDraft, ShivaView

SECTION = "War and peace"


class DeclareWar(Order):
    """Go to war, from this turn. Attacking what a nation holds declares war too."""

    kind = "war"
    form = "declare war on {nation}"
    verbs = ("war",)
    extra_words = "go against"
    example = "declare war on Castile"
    route = Route.BREAK
    one_per = ("nation",)

    nation: OtherNation

    def check(self, draft: ShivaDraft) -> Quote:
        if self.nation in draft.view.wars:
            raise Refused(f"You are already at war with {draft.view.others[self.nation]}.")
        return Quote(f"Declare war on {draft.view.others[self.nation]}. They learn of it when the turn resolves.")


class ProposePeace(Proposal):
    """End a war, each side keeping what it holds. If they agree, this turn's attacks on each other are called off."""

    kind = "peace"
    form = "propose peace to {to}"
    verbs = ("peace",)
    extra_words = "offer sue treaty sign seek"
    example = "propose peace to Castile"
    subject = "peace treaty"

    to: OtherNation

    def check(self, draft: ShivaDraft) -> Quote:
        return Quote(f"Propose peace to {_enemy(draft, self.to)}.")

    def terms(self, draft: ShivaDraft, proposer: FactionId) -> Quote:
        return Quote(f"Make peace with {_enemy(draft, proposer)}, each side keeping what it holds.")

    def mirror(self, proposer: FactionId) -> Proposal:
        return ProposePeace(to=proposer)


def _enemy(draft: ShivaDraft, other: FactionId) -> str:
    """The name of a nation that this one is at war with, or `Refused`."""
    if other not in draft.view.wars:
        raise Refused(f"You are not at war with {draft.view.others[other]}.")
    return draft.view.others[other]


def declare_wars(turn: ShivaTurn) -> None:
    """Begin a war for each declaration, and for each attack on a nation at peace."""
    world = turn.state
    declared = [(given.faction, given.order.nation) for given in turn.orders(DeclareWar)]
    attacked = [(given.faction, world.place(given.order.target).owner) for given in turn.orders(Attack)]
    for faction, enemy in (*declared, *attacked):
        if enemy and not world.war_between(faction, enemy):
            world.wars.append(War(sides=(faction, enemy), since=turn.number))
            news = f"{turn.who(faction)} declared war on {turn.who(enemy)}."
            turn.tell(everyone(faction, enemy), "war-declared", SECTION, news, weight=Weight.MAJOR)


def make_peace(turn: ShivaTurn) -> None:
    turn.carry_out(ProposePeace, _make_peace)


def _make_peace(turn: ShivaTurn, given: Given[ProposePeace]) -> None:
    world = turn.state
    sides = (given.faction, given.order.to)
    war = world.war_between(*sides)
    if war and turn.agreed(given):
        world.wars.remove(war)
        length = count((turn.number - war.since) * world.house.years_per_turn, "year")
        news = f"{together(map(turn.who, sides))} made peace after {length} of war."
        turn.tell(everyone(*sides), "peace", SECTION, news, weight=Weight.MAJOR)


def defender_of(world: World, place: CityOrLand, attacker: FactionId) -> FactionId | None:
    """Who defends a place: its owner, or else the enemy with the most troops there.

    With neither it is None, and the natives fight.
    """
    if place.owner:
        return place.owner
    garrisons = []
    for enemy in world.wars_of(attacker):
        troops = world.factions[enemy].garrisons.get(place.id)
        if troops and troops.size:
            garrisons.append((troops.size, enemy))
    _, strongest = max(garrisons, default=(0, None))
    return strongest


def require_peaceful_host(view: ShivaView, host: FactionId, place: CityOrLand) -> None:
    """Refuse a request to a nation for one of its places, if it is an enemy or does not hold the place."""
    if host in view.wars:
        raise Refused(f"You are at war with {view.others[host]}.")
    if place.owner != host:
        raise Refused(f"{view.others[host]} does not hold {place.name}.")


def require_peace(world: World, one: FactionId, other: FactionId) -> None:
    """Refuse an agreement with a nation that has fallen or become an enemy this turn."""
    if not world.factions[other].active:
        raise Refused(f"{world.name_of(other)} had fallen by then.")
    if world.war_between(one, other):
        raise Refused(f"You are at war with {world.name_of(other)}.")
