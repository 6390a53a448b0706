"""The computer's treaties and spies."""

from decimal import Decimal
from random import Random

from rules.core.arithmetic import rounded
from rules.core.model import FactionId
from rules.core.orders import Offer
from rules.core.orders.responses import answer_offers
from rules.nova_terra.accounts import fees_owed
from rules.nova_terra.computer.judgment import is_hawk, menaces, rolls_under, runaway_leader, turns_left, wants_peace
from rules.nova_terra.house import DOLLARS, share
from rules.nova_terra.mechanics.covert import Watch
from rules.nova_terra.mechanics.culture import ROLLS, chance, chance_of_die
from rules.nova_terra.mechanics.espionage import Secret, Spy
from rules.nova_terra.mechanics.hostility import BreakableTreaty, DeclareWar, Embargo, Renounce, Suspend
from rules.nova_terra.mechanics.missions import Sabotage
from rules.nova_terra.mechanics.propaganda import Propaganda, PropagandaSide
from rules.nova_terra.mechanics.proposals import (
    ProposeAlliance,
    ProposeEmbassy,
    ProposePact,
    ProposePartnership,
    ProposePeace,
    ProposeTrade,
    Treaty,
)
from rules.nova_terra.mechanics.treaties import Amalgamate
from rules.nova_terra.terms import Matter, Stat
from rules.nova_terra.view import NovaDraft, NovaView

_MOST_FRIENDS = 12
_ENVOYS_A_TURN = 4
_MOST_PUPPETS = 3
_WORTH_TRYING = 8
"""The lowest odds, in percent, on which it bothers to propose."""
_WORTH_PROPAGANDA = 75
"""The odds on one die under which it pays to improve them."""
_TURNS_TO_TRADE = 2
_MISSIONS_AGAINST_A_LEADER = 2


def propose(draft: NovaDraft, random: Random) -> None:
    """Propose peace, embassies, trade and closer treaties, as the turn opens."""
    view = draft.view
    for enemy in view.enemies:
        if wants_peace(view, enemy, random):
            _propose_with_propaganda(draft, ProposePeace(to=enemy))
    shunned = menaces(view)
    known = view.others if len(view.relations) < _MOST_FRIENDS else view.relations
    on_terms = {other for other, relation in view.relations.items() if relation.formal or relation.war}
    envoys = sorted(known.keys() - on_terms - shunned)
    for other in random.sample(envoys, min(_ENVOYS_A_TURN, len(envoys))):
        draft.try_add(ProposeEmbassy(to=other))
    if turns_left(view) < _TURNS_TO_TRADE:
        return
    for other in trade_wanted(view)[:2]:
        if draft.left[DOLLARS] > 0 and other not in shunned:
            _propose_with_propaganda(draft, ProposeTrade(to=other))
    friends = [other for other, one in view.relations.items() if one.trades_in(view.turn) and other not in shunned]
    if treaty := _next_step_to_a_puppet(view, [other for other in friends if view.foreign[other].npc]):
        _propose_with_propaganda(draft, treaty)
    if powers := [other for other in friends if not view.foreign[other].npc]:
        power = random.choice(powers)
        treaty = ProposeAlliance(to=power) if rolls_under(view, Stat.MILITARISM, random) else ProposePact(to=power)
        if treaty.odds(view, power) >= _WORTH_TRYING:
            draft.try_add(treaty)


def trade_wanted(view: NovaView) -> list[FactionId]:
    """The nations with which it has an embassy and no trade, the richest first."""
    trading = {other for other, one in view.relations.items() if one.war or (one.trade and not one.trade.embargoed)}
    formal = [other for other, one in view.relations.items() if one.formal and other not in trading]
    return sorted(formal, key=lambda other: (-view.foreign[other].trade_base, other))


def _next_step_to_a_puppet(view: NovaView, minors: list[FactionId]) -> Treaty | None:
    """The next step towards making a puppet of the most promising minor nation."""
    free = [other for other in minors if not view.foreign[other].patron]
    if not free or sum(one.partnered for one in view.relations.values()) >= _MOST_PUPPETS:
        return None

    def promise(other: FactionId) -> tuple[bool, Decimal]:
        entry = view.foreign[other]
        return view.relation(other).allied, entry.output * (chance(Matter.PARTNERSHIP, entry.culture) + 25)

    best = max(free, key=promise)
    return ProposePartnership(to=best) if view.relation(best).allied else ProposeAlliance(to=best)


def _propose_with_propaganda(draft: NovaDraft, treaty: Treaty) -> None:
    """Propose a treaty, and pay for propaganda on each of its doubtful dice."""
    view = draft.view
    house = view.house
    if not draft.try_add(treaty) or not house.points_per_propaganda_dollar:
        return
    amount = rounded(house.propaganda_cap / house.points_per_propaganda_dollar, 2)
    peoples = {view.faction: view.nation.culture, treaty.to: view.foreign[treaty.to].culture}
    if treaty.matter is Matter.PEACE:
        # Only a minor nation rolls for peace.
        peoples = {treaty.to: peoples[treaty.to]} if view.foreign[treaty.to].npc else {}
    for nation, culture in peoples.items():
        for stat in ROLLS[treaty.matter]:
            paid = any((one.nation, one.matter, one.stat) == (nation, treaty.matter, stat) for one in view.campaigns)
            if amount > 0 and not paid and chance_of_die(treaty.matter, stat, culture) < _WORTH_PROPAGANDA:
                partner = treaty.to if nation == view.faction else None
                draft.try_add(
                    Propaganda(
                        amount=amount,
                        side=PropagandaSide.FOR,
                        matter=treaty.matter,
                        nation=nation,
                        partner=partner,
                        stat=stat,
                    )
                )


def shun_menaces(draft: NovaDraft, random: Random) -> None:
    """Break with a runaway leader or a conqueror, so as neither to make it richer nor to fight for it."""
    view = draft.view
    for other in sorted(menaces(view)):
        relation = view.relation(other)
        if relation.alliance:
            draft.try_add(Renounce(treaty=BreakableTreaty.ALLIANCE, nation=other))
        if relation.trade and not relation.trade.embargoed:
            draft.try_add(Embargo(nation=other))
        elif relation.formal and view.foreign[other].held and rolls_under(view, Stat.CHAUVINISM, random):
            draft.try_add(Suspend(nation=other))


def answer_others(draft: NovaDraft, random: Random) -> None:
    """Answer proposals and calls to arms, and absorb any puppet that can be."""
    view = draft.view
    shunned = menaces(view)
    answer_offers(draft, lambda offer: _welcomes(draft, offer, shunned, random))
    for call in view.nation.calls:
        if call.enemy in shunned or rolls_under(view, Stat.DETERMINATION, random):
            draft.try_add(DeclareWar(nation=call.enemy))
    for other, relation in view.relations.items():
        if relation.partnered:
            draft.try_add(Amalgamate(nation=other))


def _welcomes(draft: NovaDraft, offer: Offer, shunned: set[FactionId], random: Random) -> bool:
    if offer.proposer in shunned and not isinstance(offer.proposal, ProposePeace):
        return False
    view = draft.view
    match offer.proposal:
        case ProposeTrade():
            return fees_owed(view.faction, view.relations) < share(view.house.trade_fee, view.economy)
        case ProposeAlliance() | ProposePartnership():
            return rolls_under(view, Stat.MILITARISM, random)
        case ProposePeace():
            return wants_peace(view, offer.proposer, random) or not rolls_under(view, Stat.DETERMINATION, random)
    return True


def _leader_in_the_last_years(view: NovaView, rivals: list[FactionId]) -> FactionId | None:
    """The rival with the highest score, if the end is near and that rival is ahead of it."""
    leader = max(rivals, key=lambda key: view.foreign[key].score)
    is_ahead = view.foreign[leader].score > view.nation.entry.score
    return leader if is_ahead and turns_left(view) < view.turn else None


def intrigue(draft: NovaDraft, random: Random) -> None:
    """Spy on a rival, watch another, and sabotage a leader or a nation that it is hostile to."""
    view = draft.view
    allies = {other for other, relation in view.relations.items() if relation.allied}
    rivals = [key for key in sorted(view.foreign) if not view.foreign[key].npc and key not in allies]
    if not rivals:
        return
    leader = runaway_leader(view) or _leader_in_the_last_years(view, rivals)
    rival = leader or random.choice(rivals)
    draft.try_add(Spy(nation=rival, secret=random.choice(list(Secret))))
    if rolls_under(view, Stat.CHAUVINISM, random):
        draft.try_add(Watch(nation=random.choice(rivals)))
    hostile = is_hawk(view) and rolls_under(view, Stat.MILITARISM, random) and not view.relation(rival).formal
    cities = sorted(view.foreign[rival].cities)
    if cities and (hostile or leader):
        for city in random.sample(cities, min(_MISSIONS_AGAINST_A_LEADER if leader else 1, len(cities))):
            draft.try_add(Sabotage(city=city))
