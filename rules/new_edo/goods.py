"""Goods as balances, and prices as the book writes them: `1B 2R 3M`."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator

from rules.core.money import Currency, Purse
from rules.core.wording.prose import count
from rules.core.wording.words import slug
from rules.new_edo.terms import Good

Goods = Mapping[Good, int]

_LETTERS = {"B": Good.BIOMASS, "R": Good.MERCURY, "M": Good.MINERALS, "G": Good.GENERATOR}
_PATTERNS = {Good.BIOMASS: "{}B", Good.MERCURY: "{}R", Good.MINERALS: "{}M", Good.CREDITS: "{} TC"}
_TERM = re.compile(r"(\d{1,6})\s*([BRMG])")

CURRENCIES = {good: Currency(slug(good), _PATTERNS.get(good, f"{{}} × {good}"), decimals=0) for good in Good}


def _readable(price: str) -> str:
    if _TERM.sub("", price.upper()).strip(" ,"):
        raise ValueError("should be written like 1B 2R 3M")
    return price.upper()


Price = Annotated[str, AfterValidator(_readable)]


def goods_in(price: Price) -> dict[Good, int]:
    return {_LETTERS[letter]: int(amount) for amount, letter in _TERM.findall(price) if int(amount)}


def purse(goods: Goods) -> Purse:
    return {CURRENCIES[good]: amount for good, amount in goods.items() if amount}


def show_good(good: Good, amount: int) -> str:
    return CURRENCIES[good].show(amount) if good in _PATTERNS else count(amount, good)


def show_goods(goods: Goods) -> str:
    return ", ".join(show_good(good, goods[good]) for good in Good if goods.get(good)) or "nothing"
