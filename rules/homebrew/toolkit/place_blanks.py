"""The blanks that orders on a map share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.orders import Draft, scores
from rules.core.orders.slots import Match, Name, Typed
from rules.core.reading.search import DASHES, word_before
from rules.core.wording.words import stems
from rules.homebrew.plan import Plan
from rules.homebrew.state.board import Board
from rules.homebrew.state.geography import INDEXED_LETTERS
from rules.homebrew.view import HomebrewDraft

BY_WAY_OF = frozenset(stems("via through"))
_BEFORE_A_NUMBER = BY_WAY_OF | frozenset(stems("to from in at into place province"))


def named(board: Board, places: Iterable[PlaceId]) -> dict[PlaceId, str]:
    """The places' names, by id."""
    return {place: board.name(place) for place in places}


def own_places(draft: HomebrewDraft) -> dict[PlaceId, str]:
    """The faction's places, the capital first."""
    board = draft.projected(Plan).position.map
    return named(board, board.capital_first(draft.view.faction))


def garrisons(draft: HomebrewDraft) -> dict[PlaceId, str]:
    """The places in which the faction has units."""
    board = draft.projected(Plan).position.map
    return named(board, board.garrisons(draft.view.faction))


def known_places(draft: HomebrewDraft) -> dict[PlaceId, str]:
    """The faction's places, those that its units are in, and all that border them."""
    board = draft.projected(Plan).position.map
    return named(board, board.geography.distances([*own_places(draft), *garrisons(draft)], within=1))


def summary(board: Board, place: PlaceId) -> str:
    """A place in a few words, as in `Prussia's hills; 2 armies`."""
    province = board.places[place]
    kind = "sea" if place in board.geography.seas else board.geography.terrain(place) or "land"
    if not board.sees(place):
        return f"{kind}, out of sight"
    if province.owner:
        owned = "capital" if province.capital else kind
        kind = f"{board.names[province.owner]}'s {owned}"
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
        return summary(draft.projected(Plan).position.map, value)

    def names_in_group(self, group: str, draft: Draft[Any]) -> list[str]:
        return []

    def verify(self, value: PlaceId, draft: Draft[Any]) -> None:
        if value not in _board(draft).places:
            raise Refused("That place is no longer on the map.")


def _leads_on(typed: Typed, end: int) -> bool:
    return typed.stem(end) == "to" or typed.before(end).strip() in DASHES


def _board(draft: HomebrewDraft) -> Board:
    return draft.view.own.map
