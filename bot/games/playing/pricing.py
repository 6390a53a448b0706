"""Prices a sheet once for each change to it. Its receipt, its panel and every look at it share that work."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from bot.games.storage.positions import Position, PricedOrders
from rules.core.model import FactionId
from rules.core.orders import Draft, Filed, Offer, Proposal

Received = Sequence[tuple[FactionId, Filed]]
"""The proposals that have been put to a faction, each with its proposer."""


def draft_of(position: Position, faction: FactionId, orders: Sequence[Filed], received: Received) -> Draft[Any]:
    """The caller's own draft of those orders."""
    rules = position.rules
    house = position.state.house
    last = position.priced_sheets.get(faction)
    if last is None or last.offers != received:
        draft = rules.draft(position.view(faction), rules.load_orders(house, orders), _offers(position, received))
    elif last.orders == orders:
        return last.draft.copy()
    else:
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(last.orders, orders, strict=False))))
        draft = last.draft.with_orders([*last.draft.orders[:same], *rules.load_orders(house, orders[same:])])
    remember(position, orders, received, draft)
    return draft


def remember(position: Position, orders: Sequence[Filed], received: Received, draft: Draft[Any]) -> None:
    """Keep a draft that has been priced, unless it is of a state that its transaction has since left behind."""
    if draft.view is position.view(draft.view.faction):
        position.priced_sheets[draft.view.faction] = PricedOrders(orders, received, draft.copy())


def _offers(position: Position, received: Received) -> list[Offer]:
    proposals = position.rules.load_orders(position.state.house, (filed for _, filed in received))
    return [
        Offer(proposer, proposal)
        for (proposer, _), proposal in zip(received, proposals, strict=True)
        if isinstance(proposal, Proposal)
    ]
