"""The blanks of the orders that units take: which units, and by what way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.core.orders import Draft, scores
from rules.core.orders.slots import Counted, Match, Name, Options, Several, Typed
from rules.core.reading.search import word_before
from rules.core.wording.words import stems
from rules.homebrew.house.book import RuleBook
from rules.homebrew.plan import Plan
from rules.homebrew.state.board import Board
from rules.homebrew.state.geography import INDEXED_LETTERS
from rules.homebrew.toolkit.place_blanks import BY_WAY_OF
from rules.homebrew.unit_planner import ALL, HALF

EVERY_KIND = "*"
_SHARES = {"all": ALL, "half": HALF}
_ANY_UNITS = frozenset(stems("units troops forces"))
_GOING_ON = frozenset(stems("on onward to into move march sail go advance attack invade take"))


def is_more_of_the_way(plan: str, board: Board) -> bool:
    """Whether what was taken for a plan is the rest of a chain, as in `to Metz - Alsace - Baden`.

    It is if it names only one or two places, or opens with two in a row. `Alsace and Baden must not know` is a plan.
    """
    rest = _after_a_place(stems(plan.partition(":")[0]), board)
    if rest is None:
        return False
    if not rest:
        return True
    if rest[0] == "and" or rest[0] in BY_WAY_OF:
        return _after_a_place(rest[1:], board) == ()
    return _after_a_place(rest, board) is not None


def _after_a_place(words: tuple[str, ...], board: Board) -> tuple[str, ...] | None:
    """The words after the place that they open with, or None if they open with none. An arrow reads as `to`."""
    for at, word in enumerate(words):
        names = [stems(name) for name in board.geography.by_opening.get(word[:INDEXED_LETTERS], {}).values()]
        lengths = [len(name) for name in names if words[at : at + len(name)] == name]
        if lengths:
            return words[at + max(lengths) :]
        if word not in ("to", "the"):
            break
    return None


@dataclass(frozen=True, eq=False)
class Waypoints(Several):
    """A blank for places on the way: the Greece of `to Serbia via Greece`, and of `to Greece, then Serbia`."""

    noted_stems = BY_WAY_OF

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        previous = word_before(typed.tokens, at)
        if previous == "from":
            return
        is_marked = previous in BY_WAY_OF or (typed.stem(at - 2), previous) == ("way", "of")
        yield from (match for match in super().read(typed, at) if is_marked or self._goes_on(typed, match.end))

    def _goes_on(self, typed: Typed, after: int) -> bool:
        """Whether a later `then` leads to a place alone. With units or an origin, that is another force's order."""
        then = next((at for at in range(after, len(typed.tokens)) if typed.stem(at) == "then"), None)
        if then is None:
            return False
        at = then + 1
        while typed.stem(at) in _GOING_ON:
            at += 1
        ends = [match.end for match in self.each.read(typed, at)] if at < len(typed.tokens) else []
        stances = {word for stance in typed.draft.view.house.battles.stances for word in stems(stance)}
        return any(":" in typed.before(end) or typed.stem(end) in ("", *stances) for end in ends)


@dataclass(frozen=True, eq=False)
class SomeUnits(Counted):
    """A blank for units: `2 armies`, `all armies`, `half our troops`, or `everything`."""

    def choices(self, draft: Draft[Any]) -> Options:
        held = draft.projected(Plan).position.map.all_troops(draft.view.faction)
        return {kind: name for kind, name in self.what.choices(draft).items() if kind in held}

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        if typed.stem(at) in stems("everything"):
            yield Match((ALL, EVERY_KIND), at + 1, scores.LIKELY)
        if (share := _SHARES.get(typed.stem(at))) is not None:
            start = at + 1
            while typed.stem(start) in ("of", "our", "my", "the"):
                start += 1
            names = list(self.what.read(typed, start)) if start < len(typed.tokens) else []
            if not names and typed.stem(start) in _ANY_UNITS:
                yield Match((share, EVERY_KIND), start + 1, scores.LIKELY)
            elif not names and share == HALF:
                yield Match((HALF, EVERY_KIND), at + 1, scores.LIKELY)
            for name in names:
                yield Match((share, name.value), name.end, name.score + scores.LIKELY)
        for match in super().read(typed, at):
            amount, kind = match.value
            # `Move the armies` means them all, and `move an army` one.
            is_plural = match.end == at + 1 and typed.tokens[at].text.lower().endswith(("s", "men"))
            if amount > 0 and amount == int(amount):
                yield replace(match, value=(ALL if is_plural else int(amount), kind))

    def write(self, value: tuple[Any, str], draft: Draft[Any]) -> str:
        amount, kind = value
        if kind == EVERY_KIND:
            return "half" if amount == HALF else "everything"
        if (unit := draft.view.house.units.get(kind)) is None:
            return f"{amount} {kind}"
        if amount == ALL:
            return f"all {unit.plural_name.lower()}"
        if amount == HALF:
            return f"half the {unit.plural_name.lower()}"
        return f"{amount} {unit.counted(amount).partition(' ')[2]}"

    def verify(self, value: tuple[Any, str], draft: Draft[Any]) -> None:
        if value not in ((ALL, EVERY_KIND), (HALF, EVERY_KIND)):
            self.what.verify(value[1], draft)


def some_units(book: RuleBook) -> SomeUnits:
    names = {key: unit.name for key, unit in book.units.items()}
    synonyms = {key: (unit.plural_name, *unit.aliases) for key, unit in book.units.items()}
    return SomeUnits("units", Name("kind of unit", lambda _: names, synonyms))
