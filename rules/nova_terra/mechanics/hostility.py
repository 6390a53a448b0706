"""What a nation can do without consent: embargo, suspend, renounce and declare war."""

from enum import StrEnum
from typing import Annotated, ClassVar

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote, Route
from rules.core.orders.slots import choice
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.nova_terra.blanks import OtherNation
from rules.nova_terra.house import dollars
from rules.nova_terra.mechanics.culture import culture_roll
from rules.nova_terra.mechanics.treaties import SECTION
from rules.nova_terra.state import CallToArms, NovaTurn, Relation, World
from rules.nova_terra.terms import Matter, Stat
from rules.nova_terra.view import NovaDraft


class HostileOrder(Order):
    """An order against another nation, which needs no consent."""

    route = Route.BREAK
    one_per: ClassVar[tuple[str, ...] | None] = ("nation",)
    extra_words = "against"

    nation: OtherNation


class Embargo(HostileOrder):
    """Stop trade for both sides. Reopening it takes new rolls but no fee, and counts from the next year."""

    kind = "embargo"
    form = "embargo {nation}"
    verbs = ("break trade", "stop trade", "cancel trade", "end trade")
    extra_words = "impose place put declare trade"
    example = "embargo Corvane"

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        trade = view.relation(self.nation).trade
        if trade is None or trade.embargoed:
            raise Refused(f"You have no trade with {view.others[self.nation]} to stop.")
        warning = f"Your economy loses {dollars(view.trade[self.nation])}." if self.nation in view.trade else ""
        return Quote(f"Stop all trade with {view.others[self.nation]}.", warning=warning)


class Suspend(HostileOrder):
    """Suspend formal relations, which freezes every treaty with that nation until a new `propose embassy` passes."""

    kind = "suspend"
    form = "suspend relations with {nation}"
    verbs = ("suspend", "break embassy", "close embassy", "break relations")
    example = "suspend relations with Corvane"

    def check(self, draft: NovaDraft) -> Quote:
        if not draft.view.relation(self.nation).formal:
            raise Refused(f"You have no formal relations with {draft.view.others[self.nation]}.")
        return Quote(f"Suspend relations with {draft.view.others[self.nation]}, freezing your treaties.")


class BreakableTreaty(StrEnum):
    PACT = "pact"
    ALLIANCE = "alliance"
    PARTNERSHIP = "partnership"


class Renounce(HostileOrder):
    """End a pact, an alliance or a partnership, in public. A partnership ends with its alliance."""

    kind = "renounce"
    form = "break {treaty} with {nation}"
    verbs = ("renounce", "end", "cancel", "leave")
    example = "break alliance with Corvane"
    one_per = ("nation", "treaty")

    treaty: Annotated[
        BreakableTreaty, choice("treaty", BreakableTreaty, {BreakableTreaty.PACT: ("non-aggression pact",)})
    ]

    def check(self, draft: NovaDraft) -> Quote:
        name = draft.view.others[self.nation]
        if not getattr(draft.view.relation(self.nation), self.treaty):
            raise Refused(f"You have no {self.treaty} with {name}.")
        return Quote(f"End your {self.treaty} with {name}.")


class DeclareWar(HostileOrder):
    """Go to war. It voids every treaty between you, and the victim's allies are called to arms."""

    kind = "war"
    form = "declare war on {nation}"
    verbs = ("war",)
    extra_words = "go upon"
    example = "declare war on Corvane"

    def check(self, draft: NovaDraft) -> Quote:
        name = draft.view.others[self.nation]
        relation = draft.view.relation(self.nation)
        if relation.war:
            raise Refused(f"You are already at war with {name}.")
        return Quote(f"Declare war on {name}.", warning=f"That voids your {relation}." if relation.formal else "")


def _partners(world: World, faction: FactionId) -> list[FactionId]:
    return [other for other, relation in world.relations_of(faction).items() if relation.partnered]


def impose_embargoes(turn: NovaTurn) -> None:
    """Stop the embargoed trade. It comes before tax, because an embargo already costs this turn's trade."""
    world = turn.state
    for given in turn.orders(Embargo):
        target = given.order.nation
        for side in (given.faction, *_partners(world, given.faction)):
            if side != target and (trade := world.between(side, target).trade):
                trade.embargoed = True
                news = f"{turn.who(side)} closed {turn.who(side).its} ports to {turn.who(target)}."
                turn.tell(everyone(side, target), "embargo", SECTION, news, weight=Weight.NOTABLE)


def break_treaties(turn: NovaTurn) -> None:
    turn.carry_out(Suspend, _suspend)
    turn.carry_out(Renounce, _renounce)
    _declare_wars(turn)
    _settle_calls(turn)


def _suspend(turn: NovaTurn, given: Given[Suspend]) -> None:
    world = turn.state
    other = given.order.nation
    world.between(given.faction, other).suspended = True
    who = turn.who(given.faction)
    news = f"{who} recalled {who.its} ambassador {turn.who(other).either('from', 'to')} {turn.who(other)}."
    turn.tell(everyone(given.faction, other), "suspended", SECTION, news, weight=Weight.NOTABLE)


def _renounce(turn: NovaTurn, given: Given[Renounce]) -> None:
    world = turn.state
    other = given.order.nation
    bond = given.order.treaty
    relation = world.between(given.faction, other)
    if bond is BreakableTreaty.PACT:
        relation.pact = None
    else:
        relation.partnership = None
        if bond is BreakableTreaty.ALLIANCE:
            relation.alliance = False
    who = turn.who(given.faction)
    news = f"{who} renounced {who.its} {bond} with {turn.who(other)}."
    turn.tell(everyone(given.faction, other), "renounced", SECTION, news, weight=Weight.NOTABLE)


def _declare_wars(turn: NovaTurn) -> None:
    """Start the declared wars, then draw in partners and allies.

    All declarations land before anyone's friends are drawn in, so that their order makes no difference.
    """
    world = turn.state
    wars = [(given.faction, given.order.nation) for given in turn.orders(DeclareWar)]
    treacherous = {war for war in wars if world.between(*war).pact and world.between(*war).formal}
    for attacker, victim in wars:
        world.relate(attacker, victim, Relation(war=True))
        breach = ", in breach of a pact" if (attacker, victim) in treacherous else ""
        news = f"{turn.who(attacker)} declared war on {turn.who(victim)}{breach}."
        turn.tell(everyone(attacker, victim), "war", SECTION, news, weight=Weight.MAJOR)
    for attacker, victim in wars:
        for side, enemy in ((attacker, victim), (victim, attacker)):
            for partner in _partners(world, side):
                _join(turn, partner, side, enemy)
        # Coming to an ally's aid is defence, and calls up nobody on the other side.
        if not any(call.enemy == victim for call in world.factions[attacker].calls):
            _call_allies(turn, victim, attacker)


def _join(turn: NovaTurn, helper: FactionId, friend: FactionId, enemy: FactionId) -> None:
    world = turn.state
    if not world.between(helper, enemy).war:
        world.relate(helper, enemy, Relation(war=True))
        news = f"{turn.who(helper)} joined {turn.who(friend).whose} war against {turn.who(enemy)}."
        turn.tell(everyone(helper, friend, enemy), "war-joined", SECTION, news, weight=Weight.MAJOR)


def _call_allies(turn: NovaTurn, victim: FactionId, attacker: FactionId) -> None:
    world = turn.state
    for ally, relation in world.relations_of(victim).items():
        if not relation.allied or world.between(ally, attacker).war:
            continue
        if world.factions[ally].seat:
            call = CallToArms(ally=victim, enemy=attacker, due=turn.number + 1)
            world.factions[ally].calls.append(call)
            text = call_to_arms(world.name_of(victim), world.name_of(attacker))
            turn.tell(only(ally), "call-to-arms", SECTION, text, weight=Weight.MAJOR)
            continue
        roll = culture_roll(turn, ally, Matter.CALL_TO_ARMS, Stat.MILITARISM, victim)
        news = f"{turn.who(victim)} called {world.name_of(ally)} to arms."
        turn.tell(everyone(victim), "ally-called", SECTION, news, weight=Weight.NOTABLE, rolls=[roll])
        if roll.passed:
            _join(turn, ally, victim, attacker)
        else:
            _desert(turn, ally, victim)


def call_to_arms(ally: str, enemy: str) -> str:
    return f"{ally} calls you to arms. Order `declare war on {enemy}`, or your alliance ends."


def _settle_calls(turn: NovaTurn) -> None:
    """End the alliance of each nation that has let a call to arms run out."""
    world = turn.state
    for faction in turn.factions:
        nation = world.factions[faction]
        for call in nation.calls:
            needed = world.between(call.ally, call.enemy).war and world.between(faction, call.ally).allied
            if call.due <= turn.number and needed and not world.between(faction, call.enemy).war:
                _desert(turn, faction, call.ally)
        nation.calls = [call for call in nation.calls if call.due > turn.number]


def _desert(turn: NovaTurn, deserter: FactionId, ally: FactionId) -> None:
    world = turn.state
    relation = world.between(deserter, ally)
    ended = "alliance and partnership" if relation.partnership else "alliance"
    relation.alliance = False
    relation.partnership = None
    news = f"{turn.who(deserter)} refused {turn.who(ally).whose} call to arms, ending the {ended}."
    turn.tell(everyone(deserter, ally), "call-refused", SECTION, news, weight=Weight.NOTABLE)
