"""Signing deals, keeping them, and what comes of a default."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Offer
from rules.core.orders.responses import Accept, Decline
from rules.core.turns.events import Audience, Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given, once_a_turn
from rules.core.wording.persons import together
from rules.core.wording.prose import listed
from rules.homebrew.engine.enactment import enact
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.turn import position_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.mechanics.deals.listing import TRADABLES, exists, is_had, is_outgrown
from rules.homebrew.mechanics.deals.orders import MOST_IN_FORCE, DealOrder, EndDeal
from rules.homebrew.mechanics.deals.tradable import SECTION
from rules.homebrew.mechanics.deals.wording import a_deal, say_lots, say_openly, what_remains
from rules.homebrew.state.deals import Deal, Delivery, Lot, serve_in_rounds
from rules.homebrew.state.world import HomebrewTurn, World

_OWED = "owed"
_ENDED = "ended"
_FORGIVEN = "forgiven"
_VERDICTS = {_OWED: "It is still owed", _ENDED: "The deal ends", _FORGIVEN: "This turn's part is forgiven"}


@once_a_turn
def _gained(turn: HomebrewTurn) -> set[tuple[FactionId, str]]:
    """Who has had something that a faction can gain only once in a turn."""
    return set()


def drop_deals_of_the_departed(world: World) -> None:
    world.deals = [deal for deal in world.deals if all(world.factions[side].active for side in deal.sides)]


def make_deals(turn: HomebrewTurn) -> None:
    """End the deals that are called off, and sign those that are agreed."""
    drop_deals_of_the_departed(turn.state)
    turn.carry_out(EndDeal, _end)
    table = {(given.faction, given.order.to): given for given in turn.orders(DealOrder)}
    accepted = {given.order.offer for given in turn.orders(Accept)}
    declined = {given.order.offer for given in turn.orders(Decline)}
    settled: set[tuple[FactionId, FactionId]] = set()
    for sides, given in table.items():
        reply = table.get(sides[::-1])
        if reply is None:
            if turn.agreed(given):
                _try_to_sign(turn, given)
        elif sides not in settled:
            settled.add(sides[::-1])
            _settle_pair(turn, (given, reply), accepted, declined)


def _key(given: Given[DealOrder]) -> str:
    return Offer(given.faction, given.order).key


def _settle_pair(turn: HomebrewTurn, pair: Sequence[Given[DealOrder]], accepted: set[str], declined: set[str]) -> None:
    """Settle the deals that two factions have put to each other. The same terms are consent, and a counter answers."""
    first, second = pair
    if first.order.offered == second.order.offered.from_the_other_side():
        agreed = [given for given in pair if _key(given) in accepted]
        if not agreed and declined.isdisjoint(map(_key, pair)):
            agreed = [first]
    elif first.order.is_counter or second.order.is_counter:
        agreed = [given for given in pair if _key(given) in accepted]
        agreed.sort(key=lambda given: not given.order.is_counter)
    else:
        for given in filter(turn.agreed, pair):
            _try_to_sign(turn, given)
        return
    if agreed:
        _try_to_sign(turn, agreed[0])
    else:
        names = together(turn.who(given.faction) for given in pair)
        turn.tell(only(first.faction, second.faction), "proposal-declined", SECTION, f"{names} did not come to terms.")


def _try_to_sign(turn: HomebrewTurn, given: Given[DealOrder]) -> None:
    world = turn.state
    deal = Deal(proposer=given.faction, recipient=given.order.to, signed=turn.number, terms=given.order.offered)
    if obstacles := _bars_to_signing(turn, deal) or _obstacles(turn, deal.due()):
        for side in deal.sides:
            other = world.name_of(deal.other_than(side))
            why = obstacles.get(side, f"{other} could not do its part.")
            text = f"Your deal with {other} fell through, and nothing changed hands. {why}"
            turn.tell(only(side), "deal-failed", SECTION, text, weight=Weight.NOTABLE)
        return
    _announce(turn, deal)
    _deliver(turn, deal, deal.due())
    if not deal.is_fulfilled:
        world.deals.append(deal)


def _bars_to_signing(turn: HomebrewTurn, deal: Deal) -> dict[FactionId, str]:
    world = turn.state
    bars = {}
    for side in deal.sides:
        other = deal.other_than(side)
        if not TurnScope.of(turn, side, SECTION, f"deal/{other}", other).holds(world.house.deals.requires):
            bars[side] = "By then the rules did not let you make it."
        elif sum(side in one.sides for one in world.deals) >= MOST_IN_FORCE:
            bars[side] = f"By then you had {MOST_IN_FORCE} deals in force."
    for delivery in _too_soon(turn, deal.due()):
        bars[delivery.taker] = "You can be taught only one level of a thing in a turn."
    return bars


def _gain_of(delivery: Delivery) -> tuple[FactionId, str]:
    """The taker, and what it can gain only once in a turn, which is empty for most things."""
    return delivery.taker, TRADABLES[delivery.lot.ware].one_a_turn(delivery.lot.key)


def _too_soon(turn: HomebrewTurn, due: Sequence[Delivery]) -> list[Delivery]:
    """The deliveries whose taker has had its one for the turn."""
    gained = set(_gained(turn))
    early = []
    for delivery in due:
        taker, thing = _gain_of(delivery)
        if thing and ((taker, thing) in gained or delivery.lot.amount > 1):
            early.append(delivery)
        gained.add((taker, thing))
    return early


def _obstacles(turn: HomebrewTurn, due: Sequence[Delivery]) -> dict[FactionId, str]:
    """Why each giver cannot do its part. Only that giver may be told, as the cause may be its secret."""
    obstacles: dict[FactionId, str] = {}
    for delivery in due:
        giver = position_in(turn, delivery.giver)
        taker = position_in(turn, delivery.taker)
        try:
            if not exists(giver, delivery.lot):
                raise Refused("It names something that the game no longer has.")
            TRADABLES[delivery.lot.ware].require(giver, taker, delivery.lot)
        except Refused as refusal:
            obstacles.setdefault(delivery.giver, str(refusal))
    return obstacles


def _deliver(turn: HomebrewTurn, deal: Deal, due: Sequence[Delivery]) -> None:
    for delivery in due:
        TRADABLES[delivery.lot.ware].hand_over(turn, delivery)
        _gained(turn).add(_gain_of(delivery))
    deal.stage += 1
    deal.defaults = 0


def _audience(deal: Deal) -> Audience:
    return only(*deal.sides) if deal.terms.secret else everyone(*deal.sides)


def _who_gives_what(turn: HomebrewTurn, deal: Deal, say: Callable[[FactionPosition, Iterable[Lot]], str]) -> list[str]:
    position = position_in(turn, deal.proposer)
    gifts = ((turn.who(side), deal.gifts_of(side)) for side in deal.sides)
    return [f"{giver} {giver.either('gives', 'give')} {say(position, lots)}" for giver, lots in gifts if lots]


def _announce(turn: HomebrewTurn, deal: Deal) -> None:
    terms = deal.terms
    in_full = _who_gives_what(turn, deal, say_lots)
    parts = in_full if terms.secret else _who_gives_what(turn, deal, say_openly)
    opening = f"{together([turn.who(side) for side in deal.sides])} made {a_deal(terms)}"
    text = sentences(opening, *parts)
    turn.tell(_audience(deal), "deal-signed", SECTION, text, weight=Weight.NOTABLE, quote=terms.clauses)
    if parts != in_full:
        turn.tell(only(*deal.sides), "deal-terms", SECTION, sentences(*in_full))


def _end(turn: HomebrewTurn, given: Given[EndDeal]) -> None:
    world = turn.state
    deal = next((deal for deal in world.deals if deal.key == given.order.deal), None)
    if deal is None:
        return
    position = position_in(turn, given.faction)
    ender = turn.who(given.faction)
    if sum(one.order.deal == deal.key for one in turn.orders(EndDeal)) == len(deal.sides):
        text = f"{together([turn.who(side) for side in deal.sides])} agreed to end the deal of turn {deal.signed}."
        turn.tell(_audience(deal), "deal-ended", SECTION, text, weight=Weight.NOTABLE)
    elif debts := listed(what_remains(position, deal, deal.debts_of(given.faction))):
        verdicts = {key: _VERDICTS[key] for key in (_ENDED, _OWED)}
        if _default(turn, deal, {given.faction: f"{ender} walked away, still owing {debts}."}, verdicts) == _OWED:
            return
    else:
        text = f"{ender} ended {ender.its} deal with {turn.who(deal.other_than(given.faction))}."
        turn.tell(_audience(deal), "deal-ended", SECTION, text, weight=Weight.NOTABLE)
    world.deals.remove(deal)


def keep_deals(turn: HomebrewTurn) -> None:
    """Make this turn's payments under earlier deals.

    The oldest deal is paid first, and nobody defaults until every deal that can be paid has been.
    """
    world = turn.state
    drop_deals_of_the_departed(world)
    earlier = [deal for deal in world.deals if deal.signed < turn.number]
    unpaid = serve_in_rounds(earlier, partial(_keep, turn))
    # All causes are found first, since a penalty may change them.
    for deal, causes in [(deal, _obstacles(turn, _owed(turn, deal))) for deal in unpaid]:
        verdict = _default(turn, deal, causes, _VERDICTS)
        if verdict == _ENDED:
            world.deals.remove(deal)
        elif verdict == _FORGIVEN:
            deal.stage += 1
            deal.defaults = 0
    for deal in [deal for deal in world.deals if deal.is_fulfilled]:
        world.deals.remove(deal)
        text = f"The deal of turn {deal.signed} between {together(map(turn.who, deal.sides))} is complete."
        turn.tell(only(*deal.sides), "deal-fulfilled", SECTION, text)


def _owed(turn: HomebrewTurn, deal: Deal) -> list[Delivery]:
    return [delivery for delivery in deal.due() if not is_had(position_in(turn, delivery.taker), delivery)]


def _keep(turn: HomebrewTurn, deal: Deal) -> bool:
    """Make this turn's payments. False if a side cannot."""
    name_of = turn.state.name_of
    due = _owed(turn, deal)
    for one in due:
        if is_outgrown(position_in(turn, one.giver), position_in(turn, one.taker), one.lot):
            text = f"Your deal waits until {name_of(one.giver)} has a level to teach {name_of(one.taker)}."
            turn.tell(only(*deal.sides), "deal-delayed", SECTION, text)
            return True
    if _obstacles(turn, due):
        return False
    if early := _too_soon(turn, due):
        text = f"Your deal waits a turn, as {name_of(early[0].taker)} can be taught only one level in each."
        turn.tell(only(*deal.sides), "deal-delayed", SECTION, text)
        return True
    position = position_in(turn, deal.proposer)
    payments = []
    for side in deal.sides:
        if lots := [delivery.lot for delivery in due if delivery.giver == side]:
            payments.append(f"{turn.who(side)} gave {turn.who(deal.other_than(side))} {say_lots(position, lots)}")
    _deliver(turn, deal, due)
    if payments:
        turn.tell(only(*deal.sides), "deal-kept", SECTION, sentences(*payments))
    return True


def _default(turn: HomebrewTurn, deal: Deal, causes: Mapping[FactionId, str], verdicts: Mapping[str, str]) -> str:
    """Report it, apply the penalty and ask the moderator. The first of the verdicts stands unless they rule."""
    world = turn.state
    rules = turn.state.house.deals
    if len(causes) > 1:
        text = f"{together(map(turn.who, deal.sides))} both defaulted on the deal of turn {deal.signed}."
    else:
        defaulter = turn.who(min(causes))
        text = f"{defaulter} defaulted on {defaulter.its} deal with {turn.who(deal.other_than(defaulter.faction))}."
    ruling = Ruling(
        key=f"default/{deal.key}",
        question=f"{text} What comes of it?",
        audience=_audience(deal),
        options=dict(verdicts),
        default=next(iter(verdicts)),
        context=sentences(
            *causes.values(), f"It was signed in turn {deal.signed}", *_who_gives_what(turn, deal, say_lots)
        ),
        quote=deal.terms.clauses,
        about=f"On the deal between {listed(map(world.name_of, deal.sides))}:",
        routine=not rules.judged or deal.defaults > 0,
    )
    verdict = turn.ask(ruling)
    deal.defaults += 1
    turn.tell(
        _audience(deal),
        "deal-defaulted",
        SECTION,
        f"{text} {verdicts[verdict]}.",
        weight=Weight.NOTABLE,
        ruling=ruling.key,
    )
    for side, cause in causes.items():
        other = deal.other_than(side)
        turn.tell(only(side), "deal-shortfall", SECTION, cause)
        scope = TurnScope.of(turn, side, "Default", f"default/{deal.key}", other)
        enact(scope, rules.penalty, SECTION, in_secret=deal.terms.secret)
    return verdict
