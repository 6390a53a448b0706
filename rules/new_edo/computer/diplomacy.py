"""The computer's Head of Diplomacy: it trades what it can spare for what it lacks, and minds who attacks whom."""

from random import Random

from rules.core.model import FactionId
from rules.core.orders import Offer
from rules.core.orders.responses import Accept, Decline
from rules.new_edo.computer.outlook import WINDING_DOWN, credit_points, left_to_spend, outlook_of, turns_left
from rules.new_edo.mechanics.stances import Befriend, Unfriend
from rules.new_edo.mechanics.trade import Bundle, Give, Swap
from rules.new_edo.terms import Building, Good
from rules.new_edo.view import EdoDraft, EdoView

_SHORT = {Good.MINERALS: 10, Good.MERCURY: 4}
"""With less than this, building waits for the ore."""
_PREMIUM = 0.4
"""What it pays above export value for ore that it is short of."""
_LEAD_TOLERATED = 1.25
"""It does not help a colony whose share price is further ahead of its own than this."""
_EAGERNESS = 0.6
_BID = 0.85
"""The share of what ore is worth to it that it offers."""
_AID = 5


def _will_deal(view: EdoView, rival: FactionId) -> bool:
    return rival not in view.censures and view.prices[rival] <= _LEAD_TOLERATED * view.colony.share_price


def propose(draft: EdoDraft, random: Random) -> None:
    """Now and then, offer a trade to a colony that is neither far ahead nor far behind."""
    view = draft.view
    partners = [rival for rival in sorted(view.others) if _will_deal(view, rival)]
    partners = [rival for rival in partners if view.colony.share_price <= _LEAD_TOLERATED * view.prices[rival]]
    if not partners or turns_left(view) <= 1 or random.random() >= _EAGERNESS:
        return
    if terms := _terms(draft):
        gives, wants = terms
        # Those that trail have the poorest export boosts, and so the cheapest ore.
        partner = (
            min(partners, key=lambda key: view.prices[key]) if gives[1] is Good.CREDITS else random.choice(partners)
        )
        draft.try_add(Swap(gives=(gives,), to=partner, wants=(wants,)))


def _terms(draft: EdoDraft) -> tuple[tuple[int, Good], tuple[int, Good]] | None:
    """What it would give and get: minerals that it lacks, or ore that its boosts make worth more to it."""
    view = draft.view
    if left_to_spend(draft, Good.MINERALS) < _SHORT[Good.MINERALS] and turns_left(view) > WINDING_DOWN:
        can_pay = left_to_spend(draft, Good.MERCURY) >= _SHORT[Good.MERCURY] + 2
        return ((2, Good.MERCURY), (4, Good.MINERALS)) if can_pay else None
    if view.colony.having(Building.SPACEPORT) and credit_points(view):
        price = round(_BID * outlook_of(draft).points({Good.MERCURY: 2}) / credit_points(view))
        if 0 < price <= left_to_spend(draft, Good.CREDITS):
            return (price, Good.CREDITS), (2, Good.MERCURY)
    return None


def play(draft: EdoDraft, savings: int) -> None:
    """Answer offers, break with attackers and aid their victims.

    `savings` is the credits that its next plans will take.
    """
    view = draft.view
    for offer in draft.offers:
        if _welcomes(draft, offer, savings) and draft.try_add(Accept(offer=offer.key)):
            if offer.proposer not in view.colony.friends:
                draft.try_add(Befriend(rival=offer.proposer))
        else:
            draft.try_add(Decline(offer=offer.key))
    for rival, censure in sorted(view.censures.items()):
        if rival in view.colony.friends:
            draft.try_add(Unfriend(rival=rival))
        if censure.until == view.turn - 1 + view.house.censure_turns:
            for victim in censure.victims:
                if victim in view.colony.friends and victim in view.others and _will_deal(view, victim):
                    draft.try_add(Give(gives=((_AID, Good.BIOMASS),), to=victim))


def _welcomes(draft: EdoDraft, offer: Offer, savings: int) -> bool:
    swap = offer.proposal
    if not isinstance(swap, Swap) or offer.proposer not in draft.view.others:
        return False
    for amount, what in swap.wants:
        if what is Good.CREDITS:
            spare = left_to_spend(draft, Good.CREDITS) - savings
        elif isinstance(what, Good) and what in _SHORT:
            spare = left_to_spend(draft, what) - max(_SHORT[what] - outlook_of(draft).mining(what), 0)
        else:
            spare = 0
        if amount > spare:
            return False
    gain = _worth(draft, swap.gives) + _relief(draft, swap.gives) - _worth(draft, swap.wants)
    return _will_deal(draft.view, offer.proposer) and gain > 0


def _relief(draft: EdoDraft, bundle: Bundle) -> float:
    """The premium on what it is short of. It pays that once a turn, and only while it is still building."""
    if draft.earlier(Accept) or turns_left(draft.view) <= WINDING_DOWN:
        return 0
    needed = {
        what: min(amount, max(_SHORT[what] - left_to_spend(draft, what), 0))
        for amount, what in bundle
        if isinstance(what, Good) and what in _SHORT
    }
    return _PREMIUM * outlook_of(draft).points(needed)


def _worth(draft: EdoDraft, bundle: Bundle) -> float:
    """What a bundle is worth in share points.

    Kits that it did not ask for are worth nothing, and so are credits that come too late.
    """
    goods = {what: amount for amount, what in bundle if isinstance(what, Good)}
    credits = goods.get(Good.CREDITS, 0) if turns_left(draft.view) > 0 else 0
    return outlook_of(draft).points(goods) + credits * credit_points(draft.view)
