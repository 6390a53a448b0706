"""Reading one side of a deal: `20 gold a turn for 5 turns, 3 riders and Lisbon`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any

from rules.core.errors import Refused
from rules.core.orders import Draft, Order, Projection, Quote, scores
from rules.core.orders.slots import Match, Name, Options, Slot, Typed, other_faction
from rules.core.reading.search import word_before
from rules.core.wording.prose import count, listed, number
from rules.core.wording.words import stems
from rules.homebrew.formulas.functions import LARGEST
from rules.homebrew.house.stats import StatType, Visible
from rules.homebrew.mechanics.deals.goods import GOODS
from rules.homebrew.mechanics.deals.listing import TRADABLES, exists
from rules.homebrew.mechanics.deals.wording import say_lot, say_lots
from rules.homebrew.state.deals import Lot
from rules.homebrew.state.geography import INDEXED_LETTERS
from rules.homebrew.view import HomebrewDraft, HomebrewView

MOST_LOTS = 12
LONGEST_TERM = 100
_MOST_SUGGESTED = 12
"""Of each `Tradable`."""
_ARTICLES = frozenset(stems("a an the our my your their its"))
_EACH = ("a", "per", "each", "every")
_PERIODS = frozenset(stems("year season month week"))
"""Each is read as a turn, since only the calendar's words say how long one is."""
_TURNS = frozenset(stems("turn round")) | _PERIODS
_STARTING = frozenset(stems("starting beginning from"))
SECRECY = ("in secret", "secret", "secretly")
_KEPT = ""
"""In place of a `Tradable`'s kind, for a thing that cannot change hands. Its key is then the reason."""
_FACTION = other_faction("faction")

_Spellings = dict[tuple[str, str, str], str]
"""Names, by their thing's kind, its key and themselves."""


class _NameIndex(Projection[HomebrewView]):
    """Everything that the faction can name, indexed since a map and a catalogue may hold thousands.

    It is kept beside the `Plan` rather than in it, because only deals know what can be traded.
    """

    def __init__(self, view: HomebrewView) -> None:
        super().__init__(view)
        self.whole: _Spellings = {
            (tradable.kind, key, name): name
            for tradable in TRADABLES.values()
            for key, names in tradable.names(view).items()
            for name in names
        }
        self.by_opening: defaultdict[str, _Spellings] = defaultdict(dict)
        for spelling, name in self.whole.items():
            for word in stems(name):
                self.by_opening[word[:INDEXED_LETTERS]][spelling] = name

    def take(self, order: Order, quote: Quote) -> None:
        """Do nothing, since no order changes what things are called."""


def _named_in_offers(draft: HomebrewDraft) -> _Spellings:
    """The things in offers to the faction, which a counter can name even if only the other side knew of them."""
    own = draft.view.own
    sides = (getattr(offer.proposal, side, ()) for offer in draft.offers for side in ("gives", "gets"))
    names = {
        (one.ware, one.key): TRADABLES[one.ware].name(own, one.key)
        for lots in sides
        for one in lots
        if exists(own, one)
    }
    return {(*thing, name): name for thing, name in names.items()}


def _things(typed: Typed, at: int) -> Iterator[Match]:
    """Match the name of a thing. Each value is a `Tradable`'s kind and a key."""
    if at >= len(typed.tokens):
        return
    index = typed.draft.projected(_NameIndex)
    known = index.whole if typed.guessing else index.by_opening.get(typed.stem(at)[:INDEXED_LETTERS], {})
    spellings = known | _named_in_offers(typed.draft)
    for match in Name("thing", lambda _: spellings).read(typed, at):
        kind, key, name = match.value
        if match.end > at + 1 or not _asks_for_secrecy(typed, at, name):
            yield Match((kind, key), match.end, match.score)


def _asks_for_secrecy(typed: Typed, at: int, name: str) -> bool:
    """Whether the word asks for a secret deal, and so is not short for a thing such as a Secret Pact."""
    word = typed.stem(at)
    return (word,) in map(stems, SECRECY) and (stems(name) != (word,) or word_before(typed.tokens, at) == "in")


def _kept_things(draft: HomebrewDraft) -> dict[str, str]:
    """The name of each thing that can be counted but not traded, by the reason."""
    book = draft.view.house
    stats = (
        stat
        for stat in book.stats_of(StatType.MONEY, StatType.NUMBER).values()
        if stat.visible is not Visible.MODERATOR
    )
    names = [stat.name for stat in stats if not (stat.transferable or stat.teachable)]
    kept = {f"The rules do not let {name} change hands.": name for name in names}
    for unit in book.units.values():
        kept[f"Units on the map, such as {unit.plural_name}, cannot change hands in a deal."] = unit.name
    return kept


def _amounts(typed: Typed, at: int) -> Iterator[Match]:
    """Match an amount of a thing. Each value is a kind, a key and the amount, which is None with no number."""
    book = typed.draft.view.house
    for thing in _things(typed, at):
        times = typed.number(thing.end) if typed.stem(thing.end) == "x" or "×" in typed.before(thing.end) else None
        amount, end = times or (None, thing.end)
        yield Match((*thing.value, amount), end, thing.score)
    has_sign = typed.stem(at) == "$"
    if (found := typed.number(at + 1 if has_sign else at)) is None:
        return
    amount, end = found
    if book.currencies and GOODS.exists(typed.draft.view.own, book.currency().id):
        money = book.currency().id
        if has_sign:
            money = next((key for key, one in book.currencies.items() if "$" in one.pattern), money)
        yield Match((GOODS.kind, money, amount), end, scores.UNLIKELY)
    for thing in _things(typed, end + 1 if typed.stem(end) == "of" else end):
        yield Match((*thing.value, amount), thing.end, thing.score + scores.LIKELY)
    for thing in Name("thing", _kept_things).read(typed, end):
        yield Match((_KEPT, thing.value, amount), thing.end, scores.UNLIKELY)


def _turns_after(typed: Typed, at: int, *lead_ins: str) -> tuple[Decimal, int] | None:
    """The `5` of `for 5 turns`, and where those words end."""
    if typed.stem(at) not in lead_ins:
        return None
    found = (Decimal(1), at + 2) if typed.stem(at + 1) == "a" else typed.number(at + 1)
    return (found[0], found[1] + 1) if found and typed.stem(found[1]) in _TURNS else None


def _timing(typed: Typed, at: int) -> tuple[Decimal | None, Decimal, int]:
    """How many times a lot is given, how long after the signing, and where the words for that end."""
    times: Decimal | None = Decimal(1)
    if typed.stem(at) in _EACH and typed.stem(at + 1) in _TURNS:
        times, at = _turns_after(typed, at + 2, "for") or (None, at + 2)
    elif typed.stem(at) in _TURNS and "/" in typed.before(at):
        times, at = _turns_after(typed, at + 1, "for") or (None, at + 1)
    elif typed.stem(at) == "now":
        return times, Decimal(0), at + 1
    elif (typed.stem(at), typed.stem(at + 1)) == ("at", "once"):
        return times, Decimal(0), at + 2
    start = at + 1 if typed.stem(at) in _STARTING else at
    if start > at and typed.stem(start) == "next" and typed.stem(start + 1) in _TURNS:
        return times, Decimal(1), start + 2
    wait, end = _turns_after(typed, start, "in", "after") or (Decimal(0), at)
    return times, wait, end


@dataclass(frozen=True, slots=True)
class _TypedLot:
    """A lot whose numbers have yet to be checked."""

    ware: str
    key: str
    amount: Decimal | None
    times: Decimal | None
    wait: Decimal
    periods: frozenset[str]
    """Those of `_PERIODS` that the whole line counts in."""

    def checked(self, view: HomebrewView) -> Lot:
        if self.ware == _KEPT:
            raise Refused(self.key)
        if len(self.periods) > 1:
            raise Refused(
                f"I read {listed(f'a {one}' for one in sorted(self.periods))} alike, as one turn. Count in turns."
            )
        tradable = TRADABLES[self.ware]
        if not tradable.exists(view.own, self.key):
            raise Refused("That cannot be part of a deal in this game.")
        if self.amount is None and tradable is GOODS and self.key in view.house.stats:
            raise Refused(f"Say how much {tradable.name(view.own, self.key)}.")
        if self.amount is not None and not 0 < self.amount <= LARGEST:
            raise Refused(f"An amount is more than 0, and at most {number(LARGEST)}.")
        if self.times not in (None, *range(1, LONGEST_TERM + 1)) or self.wait not in range(LONGEST_TERM + 1):
            raise Refused(f"A term is a whole number of turns, from 1 to {LONGEST_TERM}.")
        amount = self.amount or Decimal(1)
        times = None if self.times is None else int(self.times)
        _require_divisible(view, self.ware, self.key, amount)
        return Lot(ware=self.ware, key=self.key, amount=amount, times=times, wait=int(self.wait))


def _require_divisible(view: HomebrewView, kind: str, key: str, amount: Decimal) -> None:
    tradable = TRADABLES[kind]
    name = tradable.name(view.own, key)
    decimals = tradable.decimals(view.house, key)
    if decimals is None and amount != 1:
        cure = f" Write `{name} a turn for {count(amount, 'turn')}`." if tradable.can_recur(key) else ""
        raise Refused(f"A deal gives {name} just once in a turn, so it takes no number.{cure}")
    if amount != round(amount, decimals or 0):
        raise Refused(f"{name} cannot be split so finely.")


def _is_counted(typed: Typed, at: int) -> bool:
    """Whether a period is counted there, as `a month` and `2 years` are outside the clauses."""
    if not at or ":" in typed.source[: typed.tokens[at].start]:
        return False
    return typed.stem(at - 1) in _EACH or "/" in typed.before(at) or typed.number(at - 1) is not None


def _lots(typed: Typed, at: int) -> Iterator[Match]:
    counted = (index for index in range(len(typed.tokens)) if typed.stem(index) in _PERIODS)
    periods = frozenset(typed.stem(index) for index in counted if _is_counted(typed, index))
    starts = (at, at + 1) if typed.stem(at) in _ARTICLES else (at,)
    for start in starts:
        for match in _amounts(typed, start):
            kind, key, amount = match.value
            times, wait, end = _timing(typed, match.end)
            yield Match(_TypedLot(kind, key, amount, times, wait, periods), end, match.score)


@dataclass(frozen=True, eq=False)
class Lots(Slot):
    """A blank for all that one side of a deal hands over."""

    is_own: bool = field(kw_only=True)
    """It is what the proposer gives."""
    is_first: bool = field(kw_only=True)
    """It is the side that is named first. `for` comes before the other, which is how they are told apart."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        # With no verb it stands alone, in a box of a form.
        if typed.verb and not self._belongs_at(typed, at):
            return
        lots: tuple[_TypedLot, ...] = ()
        score = scores.OUTRANKS_TEXT
        while len(lots) <= MOST_LOTS and (matches := list(_lots(typed, at))):
            yield from (Match((*lots, match.value), match.end, score + match.score) for match in matches)
            best = max(matches, key=lambda match: (match.end, match.score))
            if any((one.end, one.score) == (best.end, best.score) and one.value != best.value for one in matches):
                return
            lots = (*lots, best.value)
            score += best.score
            at = best.end
            if typed.stem(at) in ("and", "plus"):
                at += 1
            elif set(",;+&\n").isdisjoint(typed.before(at)):
                return

    def _belongs_at(self, typed: Typed, at: int) -> bool:
        if typed.stem(at) in _ARTICLES:
            return False
        fors = [token.stem for token in typed.tokens[:at]].count("for")
        follows_for = word_before(typed.tokens, at - 1 if typed.stem(at - 1) in _ARTICLES else at) == "for"
        if self.is_first:
            is_asked_for = not self.is_own and follows_for and fors == 1
            is_in_place = not fors or is_asked_for
        else:
            is_in_place = follows_for
        if not is_in_place:
            return False
        # Most lines with `buy` in them name no faction, and need no lexicon.
        return any(any(_FACTION.read(typed, index)) for index in range(len(typed.tokens)))

    def settle(self, value: Sequence[_TypedLot], others: Any, draft: Draft[Any]) -> tuple[Lot, ...]:
        return tuple(lot.checked(draft.view) for lot in value)

    def write(self, value: Sequence[Lot], draft: Draft[Any]) -> str:
        return say_lots(draft.view.own, value)

    def choices(self, draft: Draft[Any]) -> Options:
        view = draft.view
        lots = (
            lot
            for tradable in TRADABLES.values()
            for lot in islice(tradable.suggestions(view, own=self.is_own), _MOST_SUGGESTED)
        )
        return {(lot,): say_lot(view.own, lot) for lot in lots}

    def verify(self, value: Sequence[Lot], draft: Draft[Any]) -> None:
        require_sound(draft.view, value)


def require_sound(view: HomebrewView, lots: Sequence[Lot]) -> None:
    """Refuse one side's lots if the rules as they now are do not allow them."""
    if len(lots) > MOST_LOTS:
        raise Refused(f"Each side of a deal can give at most {MOST_LOTS} things.")
    for lot in lots:
        if not exists(view.own, lot):
            raise Refused("That deal names something that can no longer change hands.")
        tradable = TRADABLES[lot.ware]
        _require_divisible(view, lot.ware, lot.key, lot.amount)
        if lot.times != 1 and not tradable.can_recur(lot.key):
            raise Refused(f"A deal can give {tradable.name(view.own, lot.key)} only once, and not each turn.")
