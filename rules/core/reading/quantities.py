"""Spells out `all sloops`, `the rest` and `2x` as the wordings that they stand for."""

import re
from collections.abc import Iterator
from typing import Any

from rules.core.arithmetic import whole_cents
from rules.core.errors import Refused
from rules.core.orders import Draft, Order
from rules.core.orders.forms import form_of
from rules.core.orders.slots import Name, Slot
from rules.core.reading.prices import names_of, write_money
from rules.core.reading.shorthand import as_purchase, has_own_verb
from rules.core.reading.situation import Situation
from rules.core.wording.harmless import FILLERS
from rules.core.wording.words import read_number, stems, tokenise

MOST_REPEATS = 50
_OURS = r"(?:of )?(?:(?:the|our|my) )?"
_THE_REST = r"(?:the )?(?:rest|remainder)|(?:everything|all) else|what(?:ever)?(?:['’]s| is) left(?: over)?"
_GROUP = re.compile(rf"\b(all|both|every|each|two|2|(?:the |our |my )?(?:whole|entire)) {_OURS}", re.I)
_EXCEPT = re.compile(r",? \(?(?:except(?: for)?|but(?: not)?|apart from|other than|excluding) ", re.I)
_TIMES = re.compile(r"(?<!\w)(?:[x×] ?(\d{1,3})|(\d{1,3}) ?[x×]|(\w+) times|twice)(?!\w)", re.I)


def with_what_is_left(text: str, draft: Draft[Any]) -> str:
    """The text with `the rest` or `all our gold` written as the amount that is unspent."""
    for currency, left in draft.left.items():
        names = [re.escape(name) for name in names_of(currency) if len(name) > 1 or name in currency.pattern]
        is_only = len(draft.left) == 1
        unit = "|".join([*names, "money", "funds", "cash", "treasury"] if is_only else names)
        pattern = rf"(?:all|(?:the )?(?:rest|remainder|remaining|leftover)) {_OURS}(?:remaining |leftover )?(?:{unit})"
        if is_only:
            pattern += rf"|{_THE_REST}|(?:everything|all)(?= (?:on|in|into|to|towards?)\b)"
        found = re.search(rf"\b(?:{pattern})(?!\w)", text, re.I)
        if found and whole_cents(left) > 0:
            return f"{text[: found.start()]}{write_money(currency, whole_cents(left))}{text[found.end() :]}"
    return text


def each_member(text: str, situation: Situation) -> Iterator[list[str]]:
    """Ways to word `all transports except Transport 1`: as one order that lists them, or as one order for each."""
    found = _GROUP.search(text)
    if not found or situation.draft is None:
        return
    before = text[: found.start()]
    after = text[found.end() :]
    wants_a_pair = found[1].lower() in ("both", "two", "2")
    for token in reversed(tokenise(after)[:3]):
        for members in _groups(after[: token.end], situation.slots, situation.draft):
            chosen, rest = _without_exceptions(members, after[token.end :])
            if 0 < len(chosen) <= MOST_REPEATS and (not wants_a_pair or len(members) == 2):
                yield [f"{before}{', '.join(chosen)}{rest}"]
                yield [f"{before}{member}{rest}" for member in chosen]


def _groups(group: str, slots: list[Slot], draft: Draft[Any]) -> list[tuple[str, ...]]:
    """Each set of things that the words could stand for, the largest first."""
    found = dict.fromkeys(tuple(slot.names_in_group(group, draft)) for slot in slots)
    return sorted(filter(None, found), key=len, reverse=True)


def _without_exceptions(members: tuple[str, ...], rest: str) -> tuple[list[str], str]:
    """The members that are not excepted, and the words that are left. None are chosen if an exception is unknown."""
    found = _EXCEPT.search(rest)
    if not found:
        return list(members), rest
    tail = rest[found.end() :]
    chosen = list(members)
    tokens = tokenise(tail)
    at = 0
    end = 0
    while at < len(tokens):
        ahead = tuple(token.stem for token in tokens[at:])
        named = max((one for one in chosen if ahead[: len(stems(one))] == stems(one)), key=len, default=None)
        if named:
            chosen.remove(named)
            at += len(stems(named))
            end = tokens[at - 1].end
        elif ahead[0] in ("and", "the"):
            at += 1
        else:
            break
    if end == 0:
        chosen = []
    return chosen, rest[: found.start()] + tail[end:]


def repeated(text: str, situation: Situation) -> list[Order]:
    """The orders that `2 Habdomes` or `raid Corvane twice` come to, for a kind that has no blank for how many."""
    try:
        counts = list(_counts(text, situation))
    except Refused:
        # A number that could be read two ways is no count.
        return []
    for wording, times, needs_countable in counts:
        order = situation.outcome(wording)
        if isinstance(order, Order) and order.one_per is None and 0 < times <= MOST_REPEATS:
            slots = (blank.slot for blank in form_of(type(order)).blanks)
            is_countable = any(isinstance(slot, Name) and slot.countable for slot in slots)
            if is_countable or (not needs_countable and has_own_verb(order, text)):
                return [order] * times
    return []


def _counts(text: str, situation: Situation) -> Iterator[tuple[str, int, bool]]:
    """The text without a count, the count, and whether only its place shows that it is one."""
    if found := _TIMES.search(text):
        times = read_number(next(filter(None, found.groups()), "two"))
        if times is not None:
            yield as_purchase(f"{text[: found.start()]} {text[found.end() :]}"), int(times), False
        return
    tokens = tokenise(text)
    at = next((at for at, token in enumerate(tokens[:-1]) if read_number(token.text) is not None), None)
    if at is None or not all(token.stem in FILLERS or token.stem in situation.verbs for token in tokens[:at]):
        return
    is_money = any(stems(unit) == (tokens[at + 1].stem,) for unit in situation.money)
    if tokens[at].text.isalnum() and not is_money and tokens[at + 1].stem not in FILLERS - {"new"}:
        rest = re.sub(r"^ more\b", "", text[tokens[at].end :])
        yield as_purchase(text[: tokens[at].start] + rest), int(read_number(tokens[at].text) or 0), True
