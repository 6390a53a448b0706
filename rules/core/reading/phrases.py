"""Reads the words of one order, accounting for any price, remark or quantity that stands around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.orders.forms import form_of, given_blanks
from rules.core.orders.slots import Number, Text
from rules.core.reading import remarks
from rules.core.reading.clause import NotAnOrder, Unclear, Withheld
from rules.core.reading.prices import Priced, split_price, write_money
from rules.core.reading.quantities import each_member, repeated, with_what_is_left
from rules.core.reading.shorthand import as_purchase
from rules.core.reading.situation import Situation
from rules.core.reading.values import read_value
from rules.core.wording.words import read_number

LONGEST_REWORDED = 400
"""Anything longer is prose, and is read only as it stands."""
_BARE_FIGURE = re.compile(r"[(\[](\d{1,9})[)\]]")
_GOAL = re.compile(r" to ([^\W\d]+(?: [^\W\d]+)?)[.!]?$", re.I)
_BARE_COST = re.compile(r"\bcost (\d{1,9})\b(?! ?\w)", re.I)


@dataclass(frozen=True, slots=True)
class Wording:
    """Some words, and what was set aside to reach them."""

    text: str
    standing: bool = False
    priced: Priced | None = None
    has_origin: bool = False


@dataclass(frozen=True, slots=True)
class Meaning:
    """The orders that some words give, whether they are to stand, and any note for the player."""

    orders: tuple[Order, ...]
    standing: bool = False
    note: str = ""


def read_phrase(text: str, situation: Situation) -> Meaning | Refused:
    """What the words order. Failing that, the refusal of the wording that came nearest."""
    nearest: Meaning | Refused | None = None
    for wording in wordings(text, situation):
        outcome = _orders_in(wording.text, situation)
        if isinstance(outcome, Refused):
            if nearest is None or (isinstance(outcome, Unclear) and not isinstance(nearest, Withheld | Meaning)):
                nearest = outcome
        elif meaning := _meaning(wording, outcome, situation):
            if meaning.note and isinstance(nearest, Meaning) and type(nearest.orders[0]).gives_way:
                # `Give Corvane 3 iron for 5 gold` is a bargain, and no gift with a wrong price.
                return nearest
            order = meaning.orders[0]
            if situation.is_for_this_stage(order) and not may_swallow(order, text) and not type(order).gives_way:
                return _unless_a_price(text, meaning, situation)
            if not isinstance(nearest, Meaning):
                nearest = meaning
    return nearest or NotAnOrder.for_prose(text)


def may_swallow(order: Order, text: str) -> bool:
    """Whether free text that no colon announces may have taken in a remark, or the rest of a list."""
    blanks = given_blanks(order)
    return ":" not in text and len(blanks) > 1 and blanks[-1].required and isinstance(blanks[-1].slot, Text)


def wordings(text: str, situation: Situation) -> Iterator[Wording]:
    """The text, then the text as each harmless thing around the order is set aside in turn."""
    wording = Wording(_with_currency(text, situation))
    if wording.text != text and not _BARE_COST.search(text.partition(":")[0]):
        # After a colon, `cost 2` may be the player's own words.
        yield Wording(text)
    yield wording
    if len(text) > LONGEST_REWORDED:
        return
    for step in (_drop_standing, _drop_remarks, _drop_price, _drop_remarks, _drop_origin):
        shorter = step(wording, situation)
        if shorter.text != wording.text:
            wording = shorter
            yield wording


def _with_currency(text: str, situation: Situation) -> str:
    """The text with a table's `cost 2` written in the game's money."""
    found = _BARE_COST.search(text)
    if not found or situation.draft is None or len(situation.draft.budget) != 1:
        return text
    price = write_money(next(iter(situation.draft.budget)), read_number(found[1]) or 0)
    return f"{text[: found.start()]}({price}){text[found.end() :]}"


def _drop_standing(wording: Wording, situation: Situation) -> Wording:
    text, standing = remarks.split_standing(wording.text)
    return replace(wording, text=text, standing=standing)


def _drop_remarks(wording: Wording, situation: Situation) -> Wording:
    text = remarks.without_remark(remarks.without_progress(wording.text))
    return replace(wording, text=remarks.without_contrast(text, situation))


def _drop_price(wording: Wording, situation: Situation) -> Wording:
    priced = split_price(wording.text, situation.money)
    if priced is None:
        return wording
    return replace(wording, text=priced.order if priced.is_bare else as_purchase(priced.order), priced=priced)


def _drop_origin(wording: Wording, situation: Situation) -> Wording:
    return replace(wording, text=remarks.without_origin(wording.text, situation), has_origin=True)


def _orders_in(text: str, situation: Situation) -> list[Order] | Refused:
    """The orders that the text gives, with any `all`, `the rest` or `2x` spelt out."""
    outcome = situation.outcome(text)
    if isinstance(outcome, Order):
        return [outcome]
    if len(text) > LONGEST_REWORDED or isinstance(outcome, Withheld):
        return outcome
    spelt_out = list(each_member(text, situation))
    if situation.draft is not None:
        with_amount = with_what_is_left(text, situation.draft)
        if with_amount != text:
            spelt_out.append([with_amount])
    for texts in spelt_out:
        if isinstance(situation.outcome(texts[0]), Order):
            orders = [order for order in map(situation.outcome, texts) if isinstance(order, Order)]
            if len(orders) == len(texts):
                return orders
    return repeated(text, situation) or _with_goal(text, situation) or outcome


def _with_goal(text: str, situation: Situation) -> list[Order]:
    """The order of `upgrade roads to Gravel`, if the game says that Gravel is just what it reaches."""
    found = _GOAL.search(text)
    if not found:
        return []
    order = situation.outcome(text[: found.start()])
    if not isinstance(order, Order):
        return []
    reaches = re.search(rf"→ {re.escape(found[1])}(?: \(\d+\))?(?:[.,](?!\d)|$)", situation.meaning_of(order), re.I)
    return [order] if reaches else []


def _meaning(wording: Wording, orders: list[Order], situation: Situation) -> Meaning | None:
    """The orders, if what was set aside is harmless to them."""
    if wording.has_origin and any(isinstance(blank.slot, Number) for blank in given_blanks(orders[0])):
        return None
    note = price_note(wording.priced, orders, situation)
    return None if note is None else Meaning(tuple(orders), wording.standing, note)


def price_note(priced: Priced | None, orders: list[Order], situation: Situation) -> str | None:
    """What to tell the player of the price that they wrote, or None if it may have been meant as part of an order."""
    if priced is None:
        return ""
    costs = situation.costs(orders)
    if priced.amounts == costs or ("each" in priced.price and priced.amounts == situation.costs(orders[:1])):
        return ""
    if priced.is_bare:
        return None
    if any(_has_blank_for(order, priced.price, situation) for order in orders):
        return None
    return "" if costs is None else f"You wrote {priced.price}, which is not what it costs this turn."


def _has_blank_for(order: Order, price: str, situation: Situation) -> bool:
    if situation.draft is None:
        return False
    for blank in form_of(type(order)).blanks:
        if isinstance(blank.slot, Number):
            try:
                read_value(price.removesuffix(" each"), blank.slot, situation.draft)
            except Refused:
                continue
            if blank.slot.pattern != "{}" or blank in given_blanks(order):
                return True
    return False


def _unless_a_price(text: str, meaning: Meaning, situation: Situation) -> Meaning | Refused:
    """The meaning, or a question if a figure in brackets may be the price or how many, as in `army (4)`."""
    figure = _BARE_FIGURE.search(text)
    if not figure:
        return meaning
    single = situation.outcome(text[: figure.start()] + text[figure.end() :])
    if not isinstance(single, Order) or single in meaning.orders or figure[1] == "1":
        return meaning
    price = [read_number(figure[1])]
    if situation.costs([single]) != price or situation.costs(meaning.orders) == price:
        return meaning
    return Unclear(f"Is {figure[1]} the price, or how many?", suggestion=situation.written(single))
