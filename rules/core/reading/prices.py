"""The prices that players write beside an order, as in `$1 - embassy` and `2 armies (8 EP)`."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

from rules.core.errors import Refused
from rules.core.money import Currency
from rules.core.orders import Draft
from rules.core.wording.words import read_number, write_number

_NUMBER = r"\d{1,9}(?:[.,]\d{1,4}| \d{3}\b){0,3}"
_COST = r"(?:(?:total |at a )?(?:costs?|costing|price)(?: of)?:? ?)"


@dataclass(frozen=True, slots=True)
class Priced:
    """The words of an order, and the price that was written beside them."""

    order: str
    price: str

    @property
    def is_bare(self) -> bool:
        """Whether the price names no currency, and so may be no price at all."""
        return bool(re.fullmatch(_NUMBER, self.price))

    @property
    def amounts(self) -> list[Decimal]:
        """The price's amounts, from the least. Empty if one of them could be read two ways."""
        try:
            return sorted(amount for digits in re.findall(_NUMBER, self.price) if (amount := read_number(digits)))
        except Refused:
            return []


def names_of(currency: Currency) -> list[str]:
    """What a currency is called: each side of its unit, its name, and its initial as in `9c`."""
    sides = (side.strip() for side in currency.pattern.split("{}"))
    name = re.sub(r"[-_]", " ", currency.id)
    return [word for word in dict.fromkeys((*sides, name, name.removesuffix("s"), name[:1])) if word]


def money_words(draft: Draft[Any]) -> tuple[str, ...]:
    return _words_for(tuple(draft.budget))


@lru_cache(maxsize=64)
def _words_for(currencies: tuple[Currency, ...]) -> tuple[str, ...]:
    return (*(word for currency in currencies for word in names_of(currency)), "points", "pts")


def write_money(currency: Currency, amount: Decimal | int) -> str:
    """An amount exactly, as an order would have it."""
    return currency.pattern.replace("{}", write_number(amount))


@lru_cache(maxsize=64)
def _patterns(units: tuple[str, ...]) -> list[re.Pattern[str]]:
    unit = "|".join(map(re.escape, sorted({"$", *units}, key=len, reverse=True)))
    amount = rf"[-+−~]?(?:[$£€] ?{_NUMBER}(?: ?(?:{unit})(?![\w$£€]| ?\d))?|{_NUMBER} ?(?:{unit})(?!\w))"
    money = rf"{amount}(?:(?:,| and| ?\+)? ?{amount}){{0,3}}(?: each| total| in all)?"
    end = r"[\s.!*_]{0,8}$"
    forms = (
        rf"^[*_(\[]{{0,3}}(?P<price>{money})[*_)\]]{{0,3}} ?(?:[-–—:=]>?|→|(?<=[)\]])|\b(?:for|on|into|towards?)\b)",
        rf"^(?:(?:i|we) (?:will )?)?(?:spend|pay|invest|put|use) (?P<price>{money}) (?:on|for|in|into|to|towards?)\b",
        rf"[(\[]{_COST}?(?P<price>{money}|{_NUMBER})[)\]]",
        rf"(?:[=:,]|\s[-–—]|\bfor|\s(?={_COST})) ?{_COST}?(?P<price>{money}){end}",
        rf"(?:= ?|\s[-–—] |\b{_COST})(?P<price>{_NUMBER}){end}",
        rf"(?<!\bto)(?<!\bby)\s(?P<price>{money}){end}",
    )
    return [re.compile(form, re.I) for form in forms]


def split_price(text: str, units: tuple[str, ...]) -> Priced | None:
    """The text without its price, if it has something in a price's place."""
    for pattern in _patterns(units):
        if found := pattern.search(text):
            return Priced(f"{text[: found.start()]} {text[found.end() :]}".strip(), found["price"])
    return None
