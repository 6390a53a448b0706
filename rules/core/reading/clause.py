"""Reads one clause as one order, or says why it is none.

Every word must be the verb, a value or filler. A tie between readings is a question, and a reading that needs a
misspelling is only a suggestion.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from rules.core.errors import Refused
from rules.core.orders import Draft, Order, scores
from rules.core.orders.forms import Form, form_of, write_order
from rules.core.orders.slots import Number, Text
from rules.core.reading.plans import is_no_plan
from rules.core.reading.prices import money_words
from rules.core.reading.search import PROSE_WORDS, Attempt, attempts_at
from rules.core.reading.shorthand import may_show_intent, shows_intent
from rules.core.reading.values import LONGEST_COMMAND, build_order
from rules.core.state import SETUP_TURN
from rules.core.wording.harmless import FILLERS
from rules.core.wording.hedges import EXPLANATIONS, Hedge, hedge_in, hedges_in, is_fragment
from rules.core.wording.prose import indefinite, listed, shortened
from rules.core.wording.words import Token, stems, tokenise, verb_stems

_SHORTEST_PLAN = 2
_UNDOING = frozenset(stems("end stop cancel break lift cease halt suspend abandon"))
_AUXILIARIES = frozenset(stems("to will shall would is are going want wish plan"))
_SOURCE = re.compile(r"\b(from|by) [^\W\d](?!.{0,80}\bto\b)", re.I)
_BEFORE_A_SUBJECT = frozenset(stems("the and then also now we i want wish would i'd we'd like let please order make"))


class NotAnOrder(Refused):
    """The line has no order's verb in it."""

    @classmethod
    def for_prose(cls, text: str) -> "NotAnOrder":
        """The refusal of prose.

        It offers to send the words to the moderator, if there are enough of them to be a plan.
        """
        suggestion = f"free: {text}" if len(re.findall(r"[^\W\d]{2,}", text[:200])) >= _SHORTEST_PLAN else ""
        return cls("That is not an order that I know. `/help` lists them.", suggestion=suggestion)


class Withheld(NotAnOrder):
    """The line speaks of an order without giving it."""

    def __init__(self, hedge: Hedge, text: str) -> None:
        super().__init__(f"That is not an order for now. {EXPLANATIONS[hedge]}", suggestion=f"free: {text}")
        self.hedge = hedge


class Unclear(Refused):
    """Every word was read, and they do not come to one valid order."""


def read_order(line: str, kinds: Sequence[type[Order]], draft: Draft[Any], *, suggest: bool = True) -> Order:
    """The order that the line spells, or `Refused` with the cause. Finding a suggestion for it is the slow part."""
    tokens = tokenise(line)
    forms = [form_of(kind) for kind in kinds]
    attempts = _attempts(line, tokens, forms, draft)
    if orders := _best_orders(attempts, line, tokens, draft):
        if len(orders) > 1:
            options = listed((f"`{shortened(write_order(order, draft), 80)}`" for order in orders), "or", most=4)
            raise Unclear(f"That could mean {options}. Which is it?")
        return orders[0]
    attempts = [one for one in attempts if not one.reading.is_shorthand and not _is_reversed(one, tokens)]
    attempts = [one for one in attempts if not _is_a_stray_verb(one, tokens)]
    furthest = max(attempts, key=_progress, default=None)
    hedge = _open_hedge(line, furthest.form if furthest else None)
    if hedge not in (None, Hedge.CONDITION, Hedge.STRUCK, Hedge.QUESTION) and not _has_verb_or_number(tokens, forms):
        raise NotAnOrder.for_prose(line)
    if hedge:
        raise Withheld(hedge, line)
    if suggest and (meant := _guess(line, tokens, forms, draft)):
        raise Refused(f"Did you mean `{shortened(meant, 200)}`?", suggestion=meant)
    if furthest:
        as_prose = f"free: {line}" if len(tokens) >= PROSE_WORDS else ""
        raise Refused(_what_is_wrong(furthest, tokens, draft), suggestion=as_prose)
    raise NotAnOrder.for_prose(line)


def _attempts(
    line: str, tokens: Sequence[Token], forms: Sequence[Form], draft: Draft[Any], *, guessing: bool = False
) -> list[Attempt]:
    needs_verb = not may_show_intent(line, tokens, _money_stems(draft))
    return list(attempts_at(line, tokens[:LONGEST_COMMAND], forms, draft, guessing=guessing, needs_verb=needs_verb))


def _money_stems(draft: Draft[Any]) -> frozenset[str]:
    return frozenset(word for phrase in money_words(draft) for word in stems(phrase))


def _is_a_stray_verb(attempt: Attempt, tokens: Sequence[Token]) -> bool:
    """Whether only a verb matched, as in `we join the feast`, which is prose and no slip in an order that gives way."""
    is_one_word = len(attempt.form.phrases[0]) == 1
    return attempt.form.kind.gives_way and is_one_word and not attempt.reading.values and attempt.reached < len(tokens)


def _progress(attempt: Attempt) -> tuple[int, bool, int, float]:
    return attempt.reached, not attempt.form.kind.gives_way, -len(attempt.missing), attempt.reading.score


def _has_verb_or_number(tokens: Sequence[Token], forms: Sequence[Form]) -> bool:
    """Whether the line has a verb of the game's, or a number.

    Without either, a `no` or a `later` is part of a story, and holds no order back.
    """
    words = {word for token in tokens for word in verb_stems(token.stem)}
    return any(map(str.isdecimal, words)) or any(words.issuperset(phrase) for form in forms for phrase in form.phrases)


def _guess(line: str, tokens: Sequence[Token], forms: Sequence[Form], draft: Draft[Any]) -> str:
    """The order that the line may be a misspelling of, written out; or nothing."""
    try:
        attempts = _attempts(line, tokens, forms, draft, guessing=True)
        orders = _best_orders(attempts, line, tokens, draft)
    except Refused:
        return ""
    meant = write_order(orders[0], draft) if orders else ""
    if _loses_direction(line, meant):
        return ""
    # A number that the guess leaves out, as that of `in year 2`, is no misspelling.
    return meant if _count_of_figures(tokenise(meant)) >= _count_of_figures(tokens) else ""


def _loses_direction(line: str, meant: str) -> bool:
    """Whether the guess would turn the line round, as a transfer to Corvane does `loan $5 from Corvane`."""
    found = _SOURCE.search(line)
    return found is not None and found[1].lower() not in stems(meant)


def _count_of_figures(tokens: Sequence[Token]) -> int:
    """How many numbers the tokens hold. A 1 is left out, since an order is written without it."""
    figures = [token.text for token in tokens if token.text[-1].isdecimal() and not token.text[0].isalpha()]
    return len(figures) - figures.count("1")


def _best_orders(attempts: Iterable[Attempt], line: str, tokens: Sequence[Token], draft: Draft[Any]) -> list[Order]:
    """The orders of the best attempts that account for every word. More than one is a tie."""
    whole = [one for one in attempts if _is_whole(one, len(tokens)) and not _is_reversed(one, tokens)]
    money = _money_stems(draft)
    whole = [one for one in whole if not one.reading.is_shorthand or shows_intent(one, line, tokens, money)]
    if for_this_stage := [one for one in whole if one.form.kind.before_start == (draft.view.turn == SETUP_TURN)]:
        whole = for_this_stage
    if preferred := [one for one in whole if not one.form.kind.gives_way]:
        whole = preferred
    top = max((attempt.reading.score for attempt in whole), default=scores.PLAIN)
    orders: list[Order] = []
    tied = [attempt for attempt in whole if top - attempt.reading.score < scores.TIE]
    for attempt in tied:
        if hedge := _hedge_on(attempt, line, tokens, draft):
            raise Withheld(hedge, line)
        if attempt.reading.values and is_no_plan(attempt, line, tokens[attempt.reading.values[-1].start].start):
            advice = f"If it is one, write it as `{attempt.form.usage}`, with the colon."
            raise NotAnOrder(f"That may be no order. {advice}", suggestion=f"free: {line}")
        if (order := _order_of(attempt, tokens, draft)) not in orders:
            orders.append(order)
    return orders


def _is_whole(attempt: Attempt, length: int) -> bool:
    values = attempt.reading.values
    ends_in_text = bool(values) and isinstance(values[-1].blank.slot, Text)
    return (attempt.reached == length or ends_in_text) and not attempt.missing


def _is_reversed(attempt: Attempt, tokens: Sequence[Token]) -> bool:
    """Whether the line undoes what the kind does: `end trade` is an embargo, and `end the embargo` is none."""
    verb = attempt.form.phrases[0]
    if not verb or not _UNDOING.isdisjoint(verb):
        return False
    in_values = {at for value in attempt.reading.values for at in range(value.start, value.end)}
    words = [token.stem for at, token in enumerate(tokens[: attempt.reached]) if at not in in_values]
    words = [word for word in words if word not in ("the", "our", "my", "all")]
    return any(word in _UNDOING and verb[0] in words[at + 1 : at + 3] for at, word in enumerate(words))


def _order_of(attempt: Attempt, tokens: Sequence[Token], draft: Draft[Any]) -> Order:
    values = attempt.reading.values
    if plural := _uncounted_plural(attempt, tokens, draft):
        raise Unclear(f"How many {plural}? Give the number.")
    as_read = {one.blank.name: one.value for one in values}
    try:
        settled = {one.blank.name: one.blank.slot.settle(one.value, as_read, draft) for one in values}
        return build_order(attempt.form.kind, settled)
    except Refused as refusal:
        raise Unclear(str(refusal)) from None


def _uncounted_plural(attempt: Attempt, tokens: Sequence[Token], draft: Draft[Any]) -> str:
    """The `sloops` of `build sloops`, where no number would mean one."""
    form = attempt.form
    values = attempt.reading.values
    first = form.blanks[0].slot if form.blanks else None
    has_count = isinstance(first, Number) and first.pattern == "{}" and bool(form.shorthands)
    if not has_count or any(isinstance(one.blank.slot, Number | Text) for one in values):
        return ""
    singular = " ".join((form.verb, *(one.blank.slot.write(one.value, draft) for one in values)))
    nouns = {token.stem for token in tokenise(singular)[1:] if not token.text.endswith("s")}
    return next((token.text for token in tokens if token.stem in nouns and token.text.endswith("s")), "")


def _hedge_on(attempt: Attempt, line: str, tokens: Sequence[Token], draft: Draft[Any]) -> Hedge | None:
    """What holds back a reading that accounts for every word, such as a question mark or someone else as subject."""
    outside_values = line
    for one in reversed(attempt.reading.values):
        start = tokens[one.start].start
        # The `in 3 turns` of a form that asks for a delay puts nothing off.
        if isinstance(one.blank.slot, Number) and not one.blank.slot.may_be_a_delay:
            continue
        if not isinstance(one.blank.slot, Text):
            outside_values = f"{outside_values[:start]}…{outside_values[tokens[one.end - 1].end :]}"
        elif hedge := _hedge_in_text(attempt, one.value, announced=":" in line[:start]):
            return hedge
        else:
            outside_values = outside_values[:start]
    if _is_done_by_another(attempt, line, tokens, draft) or _is_a_mention(attempt, tokens, draft):
        return Hedge.QUOTATION
    return _open_hedge(outside_values, attempt.form)


def _hedge_in_text(attempt: Attempt, text: str, *, announced: bool) -> Hedge | None:
    """The hedge that an order's free text may set on the order itself. Otherwise free text may say anything."""
    has_other_values = len(attempt.reading.values) > 1
    # A note such as `until spring` gives the terms of what is done now.
    if has_other_values and is_fragment(text) and not text.lower().startswith("until"):
        return hedge_in(text)
    if announced:
        return None
    label, colon, _ = text.partition(":")
    if colon or has_other_values:
        return hedge_in(label)
    return next((hedge for hedge, _ in hedges_in(text) if hedge in (Hedge.OTHER_TURN, Hedge.QUESTION)), None)


def _open_hedge(text: str, form: Form | None) -> Hedge | None:
    """The first hedge that is not part of the kind's own wording, as `if` is of `if attacked hire…`."""
    for hedge, found in hedges_in(text):
        words = set(stems(found[0])) - FILLERS - {"turn"}
        is_own = form is not None and bool(words) and words <= form.words
        if hedge is Hedge.OTHER_TURN:
            # `Save it for next turn` is done now. `Save it next turn` is not.
            is_own = is_own and bool(re.search(r"\S\s+for\s+$", text[: found.start()], re.I))
        if not is_own:
            return hedge
    return None


def _is_done_by_another(attempt: Attempt, line: str, tokens: Sequence[Token], draft: Draft[Any]) -> bool:
    """Whether another faction is the subject.

    It is in `Corvane declares war` and `Corvane to pay $5`, but not in `Corvane: embassy` or `Corvane embassy`.
    """
    values = attempt.reading.values
    if not values or values[0].end >= len(tokens):
        return False
    first = values[0]
    # A faction's name can also stand for something of its own, such as its home zone.
    typed = tuple(token.stem for token in tokens[first.start : first.end])
    is_another = any(first.value == other or typed == stems(name) for other, name in draft.view.others.items())
    comes_first = all(token.stem in _BEFORE_A_SUBJECT or token.stem.isdecimal() for token in tokens[: first.start])
    is_made_to = first.start > 0 and tokens[first.start - 1].stem == "get"
    if not is_another or not (comes_first or is_made_to):
        return False
    following = tokens[first.end]
    if following.stem in _AUXILIARIES:
        return following.text.isalpha()
    is_label = bool(line[tokens[first.end - 1].end : following.start].strip(" *_,"))
    is_third_person = following.text.lower().endswith(("s", "ing"))
    goes_on = len(values) > 1 or following.stem in ("declare", "offer", "propose", "break", "end")
    return not is_label and following.text.isalpha() and (is_third_person or goes_on)


def _is_a_mention(attempt: Attempt, tokens: Sequence[Token], draft: Draft[Any]) -> bool:
    """Whether the line speaks of a thing and does not ask for it, as `Our war with Corvane` does."""
    values = attempt.reading.values
    names_only_a_faction = (
        len(values) == 1 and isinstance(values[0].value, str) and values[0].value in draft.view.others
    )
    return names_only_a_faction and tokens[0].stem in ("our", "my", "their", "the") and values[0].start > 1


def _text_took_a_value(attempt: Attempt, draft: Draft[Any]) -> bool:
    """Whether free text took in a missing value, as in `attack Corvane by night`, where all could be the plan."""
    texts = [value.value for value in attempt.reading.values if isinstance(value.blank.slot, Text)]
    if not texts or not attempt.missing or ":" in texts[0]:
        return False
    words = set(stems(texts[0][:200]))
    return any(words.issuperset(stems(name)) for name in (attempt.missing[0].slot.choices(draft) or {}).values())


def _what_is_wrong(attempt: Attempt, tokens: Sequence[Token], draft: Draft[Any]) -> str:
    """What to tell the player of the attempt that got furthest."""
    form = attempt.form
    missing = attempt.missing
    if _text_took_a_value(attempt, draft):
        return f"Put a colon before your own words. Write it as `{form.usage}`."
    if attempt.reached < len(tokens):
        problem = f"I did not understand “{shortened(tokens[attempt.reached].text, 40)}”."
    else:
        problem = f"That also needs {listed(indefinite(blank.slot.noun) for blank in missing)}."
    # A blank whose value comes after the word that was not understood is not the obstacle.
    ahead = {token.stem for token in tokens[attempt.reached + 1 :]}
    options = missing[0].slot.choices(draft) if missing else None
    if options is not None:
        noun = missing[0].slot.noun
        if not options:
            problem += f" You have no {noun} to name."
        elif not any(ahead.issuperset(stems(name)) for name in options.values()):
            problem += f" The {noun} can be {listed(options.values(), 'or', most=8)}."
    return f"{problem} Write it as `{form.usage}`."
