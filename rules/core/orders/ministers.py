"""A minister's powers. Each is an order's verb, and any other words that the order must hold: `buy`, `buy army`."""

from collections.abc import Sequence
from typing import Any

from rules.core.orders.forms import given_blanks, write_order
from rules.core.orders.order import Draft, Order
from rules.core.orders.slots import NewName, Text
from rules.core.wording.prose import listed
from rules.core.wording.words import stems

LEADER = "Leader"
"""The role of a nation's first player, who may give any order."""


def is_within(powers: Sequence[str], order: Order, draft: Draft[Any]) -> bool:
    """Whether one of the powers covers the order.

    What the player wrote in their own words does not count, since it could hold any.
    """
    own_words = {blank.name: "" for blank in given_blanks(order) if isinstance(blank.slot, Text | NewName)}
    written = stems(write_order(order.model_copy(update=own_words), draft))
    return any(words[:1] == written[:1] and set(words) <= set(written) for words in map(stems, powers))


def powers_in_words(powers: Sequence[str]) -> str:
    return listed(f"`{power}`" for power in powers)
