"""Two orders that are both wanted, where the later would replace the earlier."""

from rules.core.orders import Order
from rules.core.reading.clause import Unclear
from rules.core.reading.situation import Situation


def merged(earlier: Order, later: Order) -> Order | None:
    """One order for both, if they are the same or differ only in a list, as two lines under `Exports:` do."""
    if type(earlier) is not type(later):
        return None
    differing = [name for name in type(later).model_fields if getattr(earlier, name) != getattr(later, name)]
    if not differing:
        return later
    first = getattr(earlier, differing[0])
    second = getattr(later, differing[0])
    if len(differing) > 1 or not isinstance(first, tuple):
        return None
    return later.model_copy(update={differing[0]: first + second})


def overrules(later: Order, earlier: Order) -> bool:
    """Whether the later order replaces the earlier and keeps less than all of it."""
    if not later.replaces(earlier):
        return False
    pairs = ((getattr(earlier, name), getattr(later, name, None)) for name in type(earlier).model_fields)
    return not all(new == old or (isinstance(new, tuple) and new[: len(old)] == old) for old, new in pairs)


def only_one_of(earlier: Order, later: Order, situation: Situation) -> Unclear:
    """The refusal that asks the player to choose between the two."""
    both = " or ".join(f"`{text}`" for text in map(situation.written, (earlier, later)) if text)
    return Unclear(f"One would replace the other, so give only {both or 'one of them'} this turn.")
