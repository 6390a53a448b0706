"""The blanks that a rule book's orders share."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

from rules.core.model import FactionId
from rules.core.orders import Draft, scores
from rules.core.orders.slots import Match, Number, Text, Typed, other_faction
from rules.core.reading.prices import names_of
from rules.core.wording.words import stems, write_number
from rules.homebrew.house.book import RuleBook

MOST_AT_ONCE = 10**9
_SPENDING = ("spend", "invest", "put", "pay")


def money_words(book: RuleBook) -> list[str]:
    """What players may write beside an amount, such as `EP`, `points` or `$`."""
    stats = (book.stats[key] for key in book.currencies)
    phrases = [phrase for stat in stats for phrase in (stat.name, *map(str.strip, stat.pattern.split("{}")))]
    if len(book.currencies) == 1:
        phrases += names_of(book.currency())
    return [phrase for phrase in dict.fromkeys(phrases) if stems(phrase)]


def _is_money(typed: Typed, start: int, end: int) -> bool:
    units = {stems(phrase)[0] for phrase in money_words(typed.draft.view.house)}
    has_sign = typed.stem(start - 1) == "$" or typed.before(start).endswith(("£", "€", "¥"))
    return has_sign or typed.stem(end) in units - {"$"}


@dataclass(frozen=True, eq=False)
class MoneyAmount(Number):
    """An amount of money. Its unit is left unread, because the kinds that spend take every word for money."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        found = typed.figure(at)
        if found and _is_money(typed, at, found[1]):
            yield Match(*found, scores.MARKED)
        elif typed.tokens[at].text.startswith("+"):
            # `Roads +1` is a level, and no payment of 1.
            return
        elif found and "x" not in (typed.stem(at - 1), typed.stem(found[1])):
            is_spent = typed.stem(at - 1) in _SPENDING and typed.stem(found[1]) in ("on", "in", "into", "toward")
            yield Match(*found, scores.MARKED if is_spent else scores.UNLIKELY)


@dataclass(frozen=True, eq=False)
class Quantity(Number):
    """A blank for a count: `3`, `three` or `x3`, but not `3 points`."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        found = typed.number(at)
        if found and not _is_money(typed, at, found[1]):
            yield Match(*found)

    def write(self, value: Decimal | int, draft: Draft[Any]) -> str:
        return f"×{write_number(value)}"


@dataclass(frozen=True, eq=False)
class OrderText(Text):
    """A blank for prose that wins a tie with a free order, so that a rule book can have its own `focus`."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        return (replace(match, score=match.score + scores.WINS_A_TIE) for match in super().read(typed, at))


Spend = Annotated[Decimal | None, MoneyAmount("amount"), Field(gt=0, decimal_places=2)]
OtherFaction = Annotated[FactionId, other_faction("faction")]
