"""The blanks that orders on a map share."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.orders import Draft, scores
from rules.core.orders.slots import Counted, Match, Name, Options, Several, Typed
from rules.core.reading.search import DASHES, word_before
from rules.core.wording.words import stems
from rules.homebrew.house import RuleBook
from rules.homebrew.land.board import Board
from rules.homebrew.land.geography import INDEXED_LETTERS
from rules.homebrew.offerings import planned
from rules.homebrew.view import HomebrewDraft

ALL = 0
"""As a number of units: as many as there are."""
HALF = -1
EVERY_KIND = "*"
_SHARES = {"all": ALL, "half": HALF}
_ANY_UNITS = frozenset(stems("units troops forces"))
_BY_WAY_OF = frozenset(stems("via through"))
_BEFORE_A_NUMBER = _BY_WAY_OF | frozenset(stems("to from in at into place province"))
_GOING_ON = frozenset(stems("on onward to into move march sail go advance attack invade take"))


def named(board: Board, places: Iterable[PlaceId]) -> dict[PlaceId, str]:
    return {place: board.name(place) for place in places}


def own_places(draft: HomebrewDraft) -> dict[PlaceId, str]:
    """The capital first."""
    board = planned(draft).map
    return named(board, board.capital_first(draft.view.faction))


def garrisons(draft: HomebrewDraft) -> dict[PlaceId, str]:
    board = planned(draft).map
    return named(board, board.garrisons(draft.view.faction))


def known_places(draft: HomebrewDraft) -> dict[PlaceId, str]:
    """The faction's places, those that its units are in, and all that border them."""
    board = planned(draft).map
    return named(board, board.geography.distances([*own_places(draft), *garrisons(draft)], within=1))


def summary(board: Board, place: PlaceId) -> str:
    """`Prussia's hills; 2 armies`."""
    province = board.places[place]
    kind = "sea" if place in board.geography.seas else board.geography.terrain(place) or "land"
    if not board.sees(place):
        return f"{kind}, out of sight"
    if province.owner:
        kind = f"{board.names[province.owner]}'s {'capital' if province.capital else kind}"
    elif place not in board.geography.seas:
        kind = f"unowned {kind}"
    forces = [
        board.say(troops) if faction == province.owner else f"{board.say(troops)} of {board.names[faction]}"
        for faction, troops in province.units.items()
    ]
    return "; ".join([kind, *forces])


@dataclass(frozen=True, eq=False)
class PlaceName(Name):
    """Any place on the map, by its name or its number. Its `options` are only those worth offering."""

    never_after: str = field(default="", kw_only=True)
    """A word that announces another of the order's places."""
    is_origin: bool = field(default=False, kw_only=True)
    """It needs `from` before it, or `to` or a dash after it, so that `annex Spain and Italy` starts in neither."""
    takes_bare_numbers: bool = field(default=False, kw_only=True)
    """The order has no count that a number could be instead."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        is_marked = not self.is_origin or word_before(typed.tokens, at) in ("from", "in", "at")
        return (match for match in self._places(typed, at) if is_marked or _leads_on(typed, match.end))

    def _places(self, typed: Typed, at: int) -> Iterator[Match]:
        geography = _board(typed.draft).geography
        previous = word_before(typed.tokens, at)
        word = typed.stem(at)
        if self.never_after and previous == self.never_after:
            return
        names = geography.names if typed.guessing else geography.by_opening.get(word[:INDEXED_LETTERS], {})
        yield from Name(self.noun, lambda _: names).read(typed, at)
        is_announced = previous in _BEFORE_A_NUMBER or "#" in typed.before(at)
        if word in geography.names and (self.takes_bare_numbers or is_announced):
            yield Match(word, at + 1, scores.UNLIKELY)

    def write(self, value: PlaceId, draft: Draft[Any]) -> str:
        return _board(draft).geography.names.get(value, value)

    def describe(self, value: PlaceId, draft: Draft[Any]) -> str:
        return summary(planned(draft).map, value)

    def members(self, group: str, draft: Draft[Any]) -> list[str]:
        return []

    def verify(self, value: PlaceId, draft: Draft[Any]) -> None:
        if value not in _board(draft).places:
            raise Refused("That place is no longer on the map.")


def is_more_of_the_way(plan: str, board: Board) -> bool:
    """Whether what was taken for a plan is the rest of a chain, as in `to Metz - Alsace - Baden`."""
    first = stems(re.split(r"\s[-–—]\s", plan)[0])
    names = board.geography.by_opening.get(first[0][:INDEXED_LETTERS], {}) if first else {}
    return any(stems(name) == first for name in names.values())


def _leads_on(typed: Typed, end: int) -> bool:
    return typed.stem(end) == "to" or typed.before(end).strip() in DASHES


@dataclass(frozen=True, eq=False)
class Waypoints(Several):
    """The Greece of `to Serbia via Greece`, and of `to Greece, then Serbia`."""

    words = _BY_WAY_OF

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        previous = word_before(typed.tokens, at)
        if previous == "from":
            return
        is_marked = previous in _BY_WAY_OF or (typed.stem(at - 2), previous) == ("way", "of")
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


def _board(draft: HomebrewDraft) -> Board:
    return draft.view.own.map


@dataclass(frozen=True, eq=False)
class SomeUnits(Counted):
    """`2 armies`, `all armies`, `half our troops`, or `everything`."""

    def choices(self, draft: Draft[Any]) -> Options:
        held = planned(draft).map.all_troops(draft.view.faction)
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
        if amount in (ALL, HALF):
            return f"{'all' if amount == ALL else 'half the'} {unit.plural_name.lower()}"
        return f"{amount} {unit.counted(amount).partition(' ')[2]}"

    def verify(self, value: tuple[Any, str], draft: Draft[Any]) -> None:
        if value not in ((ALL, EVERY_KIND), (HALF, EVERY_KIND)):
            self.what.verify(value[1], draft)


def some_units(book: RuleBook) -> SomeUnits:
    names = {key: unit.name for key, unit in book.units.items()}
    synonyms = {key: (unit.plural_name, *unit.aliases) for key, unit in book.units.items()}
    return SomeUnits("units", Name("kind of unit", lambda _: names, synonyms))
