"""Reads one sentence under its headings: as one order, as a list of them, or as orders among other words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.orders.forms import form_of, given_blanks
from rules.core.orders.slots import Text
from rules.core.reading.clashes import merged, only_one_of
from rules.core.reading.clause import NotAnOrder, Unclear, Withheld
from rules.core.reading.doubts import doubt_about, is_report
from rules.core.reading.headings import LABEL, Heading, is_pleasantry, is_saving, is_sum, read_heading
from rules.core.reading.lists import ListedOrder, parts_of, read_list
from rules.core.reading.phrases import LONGEST_REWORDED, Meaning, may_swallow, price_note, read_phrase, wordings
from rules.core.reading.placings import without_placing
from rules.core.reading.refusals import refusal_of
from rules.core.reading.shorthand import as_purchase, has_own_verb, starts_with_verb
from rules.core.reading.situation import Situation
from rules.core.wording.hedges import Hedge, hedge_in
from rules.core.wording.prose import shortened
from rules.core.wording.words import stems

_MOST_HEADINGS = 5
_IMPERATIVES = frozenset(
    stems(
        """keep hold tell fortify host bank save send build raise buy improve ask call warn prepare announce celebrate
        defend attack move train recruit continue maintain invite offer write thank bribe explore expand
        establish found develop promote encourage reform patrol protect guard secure occupy"""
    )
)
_MULTIPLE = re.compile(r"(\d{1,3}) ?[x×] (\D{1,40})|(\D{1,40}) [x×] ?(\d{1,3})", re.I)
_REFERS_BACK = frozenset(
    stems("it them that this those these her him yet so one off back until wait sorry oops actually")
)


@dataclass(frozen=True, slots=True)
class Statement:
    """Some of a sentence's words, and the wording to book for them. With no wording or refusal, they need nobody."""

    text: str
    wording: str = ""
    meaning: Meaning | None = None
    refusal: Refused | None = None
    standing: bool = False
    note: str = ""


def has_text(order: Order) -> bool:
    """Whether the order carries words of the player's own."""
    return any(isinstance(blank.slot, Text) for blank in given_blanks(order))


def read_sentence(text: str, headings: Sequence[Heading], situation: Situation) -> list[Statement]:
    """The sentence as orders, or else as one statement that says why it is none."""
    if found := understood(text, headings, situation):
        return found
    if is_sum(text) or is_saving(text, situation) or is_pleasantry(text):
        return [Statement(text)]
    if len(text) <= LONGEST_REWORDED:
        found = _partly(text, headings, situation) or _placed(text, headings, situation)
        if found and not situation.is_on_a_page(text):
            return found
    return [Statement(text, refusal=refusal_of(text, headings, situation))]


def understood(text: str, headings: Sequence[Heading], situation: Situation) -> list[Statement]:
    """The whole sentence as orders, with every word of it and of its headings accounted for; or nothing."""
    found = _under(text, headings, situation)
    if question := _doubt(text, found, headings, situation):
        # `Income: 5 EP` is the player's own sum, even in a game where income can be bought.
        return [] if is_sum(text) and "+" not in text else [Statement(text, refusal=question)]
    label = LABEL.match(text)
    if not found and label and len(headings) < _MOST_HEADINGS:
        found = understood(text[label.end() :], [*headings, read_heading(label[1], situation)], situation)
        return [replace(found[0], text=text)] if len(found) == 1 else found
    if any(heading.is_standing for heading in headings):
        return [replace(statement, standing=True) for statement in found]
    return found


def _doubt(text: str, found: Sequence[Statement], headings: Sequence[Heading], situation: Situation) -> Refused | None:
    """The question to ask of words that read as orders, and may not be meant as any."""
    if not found or found[0].meaning is None:
        return None
    order = found[0].meaning.orders[0]
    heading = headings[-1] if headings else None
    if is_report(text, order, heading, situation):
        doubt = "That may only say how things stand, as `/status` does."
    elif heading and heading.is_report and stems(text)[:1] != form_of(type(order)).phrases[0][:1]:
        doubt = f"Under “{shortened(heading.text, 40)}”, that may only say how things stand."
    else:
        doubt = doubt_about(text, order, situation)
    if not doubt:
        return None
    if len(found) > 1 or has_text(order):
        return Unclear(f"{doubt} To order it, start with the verb.")
    meant = situation.written(order)
    return Unclear(f"{doubt} Do you want `{meant}` now?", suggestion=meant)


def _under(text: str, headings: Sequence[Heading], situation: Situation) -> list[Statement]:
    """The sentence as orders, with whatever words its headings must lend it; or nothing."""
    lent = " ".join(heading.text for heading in headings if not heading.is_harmless)
    if any(heading.hedge for heading in headings):
        # Only a game's own conditional order, such as `if attacked hire…`, can account for such a heading.
        order = situation.outcome(f"{lent} {text}")
        is_booked = isinstance(order, Order) and not has_text(order)
        return [Statement(text, f"{lent} {text}")] if is_booked else []
    if lent:
        return _as_typed(text, _orders(f"{lent}: {text}", situation))
    alone = _orders(text, situation)
    if not headings or (alone and _is_explicit(alone[0])):
        return alone
    found = _orders(f"{headings[-1].without_budget}: {text}", situation)
    # `Army` can be accounted for as a word, and still not mean `recruit`.
    if found and found[0].meaning and _is_explicit(found[0]) and not has_text(found[0].meaning.orders[0]):
        return _as_typed(text, found)
    if headings[-1].is_holdings:
        return alone if _is_reinforcement(text, headings[-1], situation) else _priced(alone, situation)
    if not alone and any(heading.is_spending for heading in headings):
        return _as_typed(text, _orders(as_purchase(text), situation))
    return alone


def _is_reinforcement(text: str, heading: Heading, situation: Situation) -> bool:
    """Whether it is like `2x Sloop` under `Navy`, for a faction that has some other number of them."""
    found = _MULTIPLE.fullmatch(text)
    if not found or stems(heading.text) not in (("navy",), ("army",)):
        return False
    number = found[1] or found[4]
    thing = found[2] or found[3]
    return not situation.is_within_a_page(f"{number} {thing}") and situation.count_of(thing) != int(number)


def _priced(found: list[Statement], situation: Situation) -> list[Statement]:
    """The statements, if they have a price or a destination.

    Under `Navy`, only that tells an order from a list of what there is.
    """
    marks = {"$", "to", *(word for unit in situation.money for word in stems(unit))}
    return found if found and not marks.isdisjoint(stems(found[0].text)) else []


def _is_explicit(statement: Statement) -> bool:
    return statement.meaning is not None and has_own_verb(statement.meaning.orders[0], statement.wording)


def _as_typed(text: str, found: list[Statement]) -> list[Statement]:
    """Show the player their own words, without those that a heading lent."""
    return [statement if statement.text in text else replace(statement, text=text) for statement in found]


def _orders(text: str, situation: Situation) -> list[Statement]:
    """The text as one order or as a list of them, whichever fits better; or nothing."""
    meaning = read_phrase(text, situation)
    whole = [Statement(text, text, meaning)] if isinstance(meaning, Meaning) else []
    is_free_text = isinstance(meaning, Meaning) and has_text(meaning.orders[0]) and ":" in text
    if len(text) > LONGEST_REWORDED or is_free_text or len(parts_of(text)) < 2:
        return whole
    listed = _listed(text, situation)
    has_verbs = all(one.meaning and starts_with_verb(one.meaning.orders[0], one.text) for one in listed)
    is_doubtful = not isinstance(meaning, Meaning) or may_swallow(meaning.orders[0], text)
    if isinstance(meaning, Meaning) and type(meaning.orders[0]).gives_way:
        is_doubtful = all(one.meaning and not type(one.meaning.orders[0]).gives_way for one in listed)
    return listed if listed and (has_verbs or is_doubtful) else whole


def _listed(text: str, situation: Situation) -> list[Statement]:
    """The text as a list of orders, or nothing.

    A remark, or `every turn`, at the end of a list covers all of it. A price is first tried as the last part's.
    """
    options = [wording for wording in wordings(text, situation) if not wording.has_origin]
    unpriced = [wording for wording in options if not wording.priced]
    to_try = [unpriced[-1]]
    if options[-1].priced:
        to_try.append(options[-1])
    for wording in to_try:
        if hedge_in(wording.text) in (Hedge.CONDITION, Hedge.OTHER_TURN) and not _ends_by_saving(wording.text):
            continue
        parts = read_list(wording.text, situation)
        note = price_note(wording.priced, [order for part in parts for order in part.meaning.orders], situation)
        if clash := _clash(parts, situation):
            return [Statement(text, refusal=clash)]
        if parts and note is not None:
            return [_statement(part, wording.standing, note if part is parts[-1] else "") for part in parts]
    return []


def _clash(parts: Sequence[ListedOrder], situation: Situation) -> Refused | None:
    for first, second in combinations((part.meaning.orders[0] for part in parts), 2):
        if second.replaces(first) and merged(first, second) is None:
            return only_one_of(first, second, situation)
    return None


def _ends_by_saving(text: str) -> bool:
    saving = re.search(r"\b(?:bank|save)\b[^,]{0,30} for (?:next turn|later)\W*$", text, re.I)
    return saving is not None and hedge_in(text[: saving.start()]) is None


def _statement(part: ListedOrder, standing: bool, note: str) -> Statement:
    return Statement(part.text, part.wording, part.meaning, standing=standing, note=note)


def _partly(text: str, headings: Sequence[Heading], situation: Situation) -> list[Statement]:
    """Orders beside another instruction that cannot change them, as in `disband 5 divisions, keep the navy`."""
    if hedge_in(text) not in (None, Hedge.NEGATION):
        return []
    clauses = list(_clauses(text, situation))
    if len(clauses) < 2:
        return []
    statements: list[Statement] = []
    for at, clause in enumerate(clauses):
        found = understood(clause, headings, situation)
        if not found and at == 0 and not (is_pleasantry(clause) or _is_instruction(clause, situation)):
            return []
        if not found and at > 0 and not _REFERS_BACK.isdisjoint(stems(clause)):
            return []
        if not found and hedge_in(clause):
            rest = ", ".join(clauses[at:])
            statements.append(Statement(rest, refusal=Withheld(Hedge.NEGATION, rest)))
            break
        statements += found or read_sentence(clause, headings, situation)
    return statements if any(statement.wording for statement in statements) else []


def _placed(text: str, headings: Sequence[Heading], situation: Situation) -> list[Statement]:
    """A purchase, and its place as words for the moderator."""
    purchase = without_placing(text, situation)
    found = understood(purchase, headings, situation) if purchase else []
    if not found:
        return []
    cause = "I noted the purchase. These rules keep no place for it, so where it goes is for the moderator."
    return [*found, Statement(text, refusal=NotAnOrder(cause, suggestion=f"free: place what I bought: {text}"))]


def _clauses(text: str, situation: Situation) -> Iterator[str]:
    """The sentence cut before each part that starts an instruction of its own."""
    start = 0
    end = 0
    for part in parts_of(text):
        position = text.index(part, end)
        if end and (_is_instruction(part, situation) or is_sum(part) or is_pleasantry(text[start:end])):
            yield text[start:end]
            start = position
        end = position + len(part)
    yield text[start:]


def _is_instruction(text: str, situation: Situation) -> bool:
    words = stems(re.sub(r"^\W*(?:(?:we|i|will|also|please|do not|don['’]?t|never)\s+)*", "", text, flags=re.I))
    return len(words) > 1 and (words[0] in _IMPERATIVES or words[0] in situation.verbs)
