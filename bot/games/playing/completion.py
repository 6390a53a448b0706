"""Autocomplete for a typed order. It sees only the player's own draft."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bot.games.access import Player, query
from bot.games.playing.order_sheet import OrderSheet
from bot.render.orders import price_tag
from bot.render.suggestions import with_remark
from rules.core.errors import Refused
from rules.core.orders import Draft, Order
from rules.core.orders.forms import Form, form_of, write_order
from rules.core.reading.clause import read_order
from rules.core.state import SETUP_TURN
from rules.core.wording.words import fold, stems

_MOST = 25


@query(Player)
def complete_order(player: Player, typed: str) -> dict[str, str]:
    """Suggest ways to finish a typed order: the text to send, and the label for each."""
    draft = OrderSheet.of(player.campaign, player.faction).draft
    setting_up = player.view.turn == SETUP_TURN
    kinds = [kind for kind in player.campaign.rules.order_kinds(player.view.house) if kind.before_start == setting_up]
    found = {}
    for text in (typed, *islice(_continuations(typed, kinds, draft), _MOST)):
        try:
            order = read_order(text, kinds, draft, suggest=False)
            price = "" if draft.replaced_by(order) is not None else price_tag(draft.quote(order))
        except Refused:
            continue
        written = write_order(order, draft)
        found[written] = with_remark(written, price)
    if not found:
        found = dict(_impossible(typed, kinds, draft))
    if not found:
        found = {kind.example: with_remark(kind.example, "for example") for kind in kinds if _starts_like(typed, kind)}
    return found


def _impossible(typed: str, kinds: Sequence[type[Order]], draft: Draft[Any]) -> Iterator[tuple[str, str]]:
    """What the line could name in a long list, each with why it cannot be ordered now."""
    for line in islice(_completions(typed, kinds, draft), _MOST):
        try:
            draft.quote(read_order(line, kinds, draft, suggest=False))
        except Refused as refusal:
            yield line, with_remark(line, str(refusal))


def _completions(typed: str, kinds: Sequence[type[Order]], draft: Draft[Any]) -> Iterator[str]:
    slots = (blank.slot for form in _forms_in(typed, kinds) for blank in form.blanks)
    return (line for slot in slots for line in slot.completions(typed, draft))


def _forms_in(typed: str, kinds: Sequence[type[Order]]) -> Iterator[Form]:
    """The forms whose verb has been typed."""
    words = set(stems(typed))
    return (form for form in map(form_of, kinds) if any(set(phrase) <= words for phrase in form.phrases))


def _starts_like(typed: str, kind: type[Order]) -> bool:
    first = next(iter(stems(typed)), "")
    return any(word.startswith(first) for phrase in form_of(kind).phrases for word in phrase)


def _continuations(typed: str, kinds: Sequence[type[Order]], draft: Draft[Any]) -> Iterator[str]:
    """The text with its last word finished, or with one more name added."""
    words = set(stems(typed))
    head, _, tail = typed.rpartition(" ")
    yield from _completions(typed, kinds, draft)
    for form in _forms_in(typed, kinds):
        names = [name for blank in form.blanks for name in (blank.slot.choices(draft) or {}).values()]
        yield from (f"{head} {name}" for name in names if fold(name).startswith(fold(tail)))
        # Discord trims what is typed, so no space tells that the last word is finished.
        known = form.words | {word for name in names for word in stems(name)}
        if all(word in known or not word.isalpha() for word in stems(tail)):
            yield from (f"{typed} {name}" for name in names if not set(stems(name)) <= words)
