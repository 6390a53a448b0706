"""Numbers that move a figure which the faction already has, where `by 1` and `to 1` are different orders."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, ClassVar

from rules.core.errors import Refused
from rules.core.orders import scores
from rules.core.orders.order import Draft
from rules.core.orders.slots import Match, Number, Typed
from rules.core.wording.words import Token, stems

_UP = """raise raising rise increase increasing up more hike boost bump improve tighten add extra another additional
    higher"""
_DOWN = "lower lowering reduce reducing decrease decreasing down less cut cutting drop slash relax loosen"
DIRECTIONS = dict.fromkeys(stems(_UP), 1) | dict.fromkeys(stems(_DOWN), -1)
_ALWAYS_BY = frozenset(stems("up down more less add extra another additional higher"))


@dataclass(frozen=True, slots=True)
class Movement:
    """What was typed about a figure, before it is compared with where the figure stands."""

    amount: Decimal
    relation: str
    """`by`, `to`, or empty if the player did not say."""
    direction: int
    """1, -1, or 0 if the player did not say."""
    start: Decimal | None = None


def read_movement(number: Number, typed: Typed, at: int) -> Iterator[Match]:
    """Read `3%`, `by 1%`, `+1%` or `from 2% to 3%` as a `Movement`."""
    tokens = typed.tokens
    directions = {DIRECTIONS[token.stem] for token in tokens if token.stem in DIRECTIONS}
    direction = sum(directions)
    opening = tokens[at].stem
    first = at + 1 if opening in ("by", "from") else at
    if first == len(tokens):
        return
    for match in Number.read(number, typed, first):
        if match.end + 1 < len(tokens) and tokens[match.end].stem == "to" and opening != "by":
            for target in Number.read(number, typed, match.end + 1):
                yield Match(Movement(target.value, "to", direction, match.value), target.end, scores.MARKED)
        if opening == "from":
            continue
        previous = tokens[at - 1].stem if at else ""
        if previous in ("to", "at") and opening != "by":
            movement = Movement(match.value, "to", direction)
        elif tokens[first].text[0] in "+-−–":
            sign = -1 if match.value < 0 else 1
            movement = Movement(abs(match.value), "by", sign if direction != -sign else 0)
        elif (
            opening == "by"
            or _is_size_of_change(tokens, at, match.end)
            or any(token.stem in _ALWAYS_BY for token in tokens)
        ):
            movement = Movement(match.value, "by", direction)
        else:
            movement = Movement(match.value, "", direction)
        yield replace(match, value=movement)


def _is_size_of_change(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Whether the number says how far a figure moves, as in `a rise of 1%` and `a 1% tax cut`."""
    follows_of = start > 1 and tokens[start - 1].stem == "of" and tokens[start - 2].stem in DIRECTIONS
    return follows_of or any(token.stem in ("cut", "rise", "hike", "increase") for token in tokens[end : end + 2])


def level_after(movement: Movement, now: Decimal, show: Callable[[Decimal], str]) -> Decimal:
    """Where the figure ends up, or `Refused` if the words allow two answers or contradict where it stands."""
    amount = movement.amount
    direction = movement.direction
    if movement.start not in (None, now):
        raise Refused(f"It stands at {show(now)}, not {show(movement.start)}. Say what it should become.")
    moved = now + direction * amount
    goes_that_way = (amount - now) * direction >= 0
    if movement.relation == "by":
        if not direction:
            raise Refused(f"Up or down by {show(amount)}? It stands at {show(now)}. Say what it should become.")
        return moved
    if movement.relation == "to" and not goes_that_way:
        raise Refused(f"It stands at {show(now)}, so {show(amount)} is the other way. Say what it should become.")
    if movement.relation == "to" or not direction or moved == amount or (moved < 0 and goes_that_way):
        return amount
    if goes_that_way:
        raise Refused(f"By {show(amount)}, or to {show(amount)}? It stands at {show(now)}. Say `by` or `to`.")
    return moved


@dataclass(frozen=True, eq=False)
class Level(Number):
    """The figure that something is set to, such as a tax rate. Players may also say how far it moves."""

    noted_stems: ClassVar[frozenset[str]] = frozenset(
        {*DIRECTIONS, *stems("change adjust go keep leave stay remain maintain")}
    )

    now: Callable[[Draft[Any]], Decimal | int] = field(kw_only=True)

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        return read_movement(self, typed, at)

    def settle(self, value: Any, others: Mapping[str, Any], draft: Draft[Any]) -> Any:
        if not isinstance(value, Movement):
            return value
        return level_after(value, Decimal(self.now(draft)), lambda amount: self.write(amount, draft))


@dataclass(frozen=True, eq=False)
class Rise(Number):
    """How far something is raised, such as a harbour's depth. Players may also say what it should reach."""

    now: Callable[[Draft[Any], Mapping[str, Any]], Decimal | int] = field(kw_only=True)
    """Given the order's other values."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        if typed.tokens[at].stem != "to":
            yield from read_movement(self, typed, at)
        elif at + 1 < len(typed.tokens):
            yield from read_movement(self, typed, at + 1)

    def settle(self, value: Any, others: Mapping[str, Any], draft: Draft[Any]) -> Any:
        if not isinstance(value, Movement):
            return value
        if value.relation != "to":
            return -value.amount if value.direction < 0 else value.amount
        if not others:
            raise Refused(f"Give the {self.noun} to add.")
        now = Decimal(self.now(draft, others))
        if value.amount <= now:
            raise Refused(f"It stands at {self.write(now, draft)} already.")
        return level_after(value, now, lambda amount: self.write(amount, draft)) - now
