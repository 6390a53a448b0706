"""The computer as a ruler. It races for land, builds at home, arms against its rivals and makes war on the leader."""

from random import Random

from rules.core.orders.responses import answer_offers
from rules.shiva.computer import defence, diplomacy, expansion, government, war
from rules.shiva.view import ShivaDraft


def propose(draft: ShivaDraft, random: Random) -> None:
    """Add the turn's proposals to other nations."""
    for proposal in diplomacy.proposals(draft.view, random):
        draft.try_add(proposal)


def play(draft: ShivaDraft, random: Random) -> None:
    """Answer the proposals of others, and spend the turn's EP."""
    answer_offers(draft, lambda offer: diplomacy.accepts(draft, offer))
    # What repays its price soonest comes first, since each plan has only what those before it leave.
    plans = (
        defence.stand_ready,
        government.loosen_control,
        expansion.work_colonies,
        expansion.settle,
        government.improve_leadership,
        expansion.explore,
        government.build_at_home,
        government.build_for_later,
        defence.arm,
        war.make_war,
        government.patronise,
    )
    for plan in plans:
        for order in plan(draft, random):
            draft.try_add(order)
