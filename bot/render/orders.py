"""Orders as they are echoed, listed and explained."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from bot.text import code
from rules.core.money import show_purse
from rules.core.orders import Draft, DraftEntry, Order, Quote, Route
from rules.core.orders.forms import form_of, write_order
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import shortened

_HEADINGS = {Route.ORDER: "Orders", Route.COVERT: "Covert operations"}


def order_text(order: Order, draft: Draft[Any]) -> str:
    return code(shortened(write_order(order, draft), 200))


def _outlay(quote: Quote) -> str:
    return show_purse({currency: amount for currency, amount in quote.cost.items() if amount > 0})


def price_tag(quote: Quote) -> str:
    return "" if quote.forgone else _outlay(quote)


def priced(quote: Quote) -> str:
    """The quote's meaning, with what it costs and frees."""
    sentences = [quote.meaning]
    if outlay := _outlay(quote):
        sentences.append(f"Takes {outlay} off your budget." if quote.forgone else f"Costs {outlay}.")
    if gains := {currency: -amount for currency, amount in quote.cost.items() if amount < 0}:
        sentences.append(f"Adds {show_purse(gains)} to your budget.")
    return " ".join(sentences)


def entry_lines(number: int, entry: DraftEntry, draft: Draft[Any], note: str = "") -> list[Line]:
    first = Line(order_text(entry.order, draft), f"#{number}")
    if entry.quote is None:
        return [first, Line(f"⚠️ This will fail as things stand. {entry.problem}", note=note)]
    warning = f" ⚠️ {entry.quote.warning}" if entry.quote.warning else ""
    return [first, Line(priced(entry.quote) + warning, note=note)]


def budget_left(draft: Draft[Any]) -> Section:
    return Section("", [Line(show_purse(draft.left), "Left to spend")] if draft.left else [])


def kind_page(kind: type[Order]) -> Page:
    lines = [Line(code(form_of(kind).usage), "Form"), Line(code(kind.example), "Example")]
    return Page(f"Order: {form_of(kind).verb}", kind.help(), [Section("", lines)])


def heading_of(kind: type[Order]) -> str:
    return "Before the start" if kind.before_start else _HEADINGS.get(kind.route, "Diplomacy")


def by_heading(kinds: Iterable[type[Order]]) -> dict[str, list[type[Order]]]:
    groups = defaultdict(list)
    for kind in kinds:
        groups[heading_of(kind)].append(kind)
    return groups


def bare_verb(kind: type[Order]) -> str:
    """The verb, less the word that only leads into a blank."""
    words = form_of(kind).verb.split()
    return " ".join(words[:-1] if len(words) > 1 and words[-1] in ("to", "on", "with", "in", "at", "of") else words)


def gist(kind: type[Order]) -> str:
    """The first sentence of its help, without the full stop."""
    return kind.help().partition(". ")[0].rstrip(".")
