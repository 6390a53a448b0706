"""Lines whose every word fits an order, and which may still mean something else. Each is put back as a question."""

import re

from rules.core.orders import Order
from rules.core.orders.forms import form_of, given_blanks
from rules.core.orders.slots import Name, Number
from rules.core.reading.headings import Heading, is_sum
from rules.core.reading.shorthand import has_own_verb
from rules.core.reading.situation import Situation
from rules.core.wording.words import read_number, stems

_PAYS_UPKEEP = re.compile(
    r"\b(?:pay|spend)\s+(?:the|our|my|(?P<count>\w+))\s+(?P<thing>[^\W\d]+)(?: [^\W\d]+)?\W*$", re.I
)
_NUMBERED = re.compile(r"(?<![\w-])(?P<noun>[^\W\d]+) (?P<mark>#|no\.? )?(?P<number>\d{1,3})\W*$", re.I)
_DRILLS = re.compile(r"\b(?:train (?:our|my|the) |(?:upgrade|improve|fund) (?:our|my|the) \w+men\b)", re.I)
_STATE = re.compile(r"\W*(?P<label>[^\W\d]+(?P<ending>ed|ing))[*_]*:", re.I)
_PRICE_TAG = re.compile(r"[^\d:]{1,40}:[*_ ]*\$?\d")
_ENDS_IN_PRICE = re.compile(r"(?:\$\d[\d.,]*|\d ?[A-Z]\w*)\W*$")
_RELATIONS = frozenset(stems("relations relationships treaties standing"))
_RECEIVED = re.compile(r"^[^\d:]{1,40}:?[*_ ]*\+\$?\d[\d.,]* ?(?P<unit>[^\W\d]*)\W*$")


def doubt_about(text: str, order: Order, situation: Situation) -> str:
    """What else the words of a purchase may mean, if anything."""
    if not form_of(type(order)).shorthands or situation.draft is None:
        return ""
    if _is_upkeep(text, situation):
        return "That may be upkeep, which needs no order."
    if _DRILLS.search(text) and _is_counted(order) and not _has_figure(order):
        return "That may be about those that you have, and this order buys another."
    if _is_numbered_name(text, order, situation):
        return "That number may be a name, or how many."
    return ""


def _is_counted(order: Order) -> bool:
    """Whether it buys things by the piece."""
    slots = [blank.slot for blank in form_of(type(order)).blanks]
    return any(slot.noun.startswith("number") or (isinstance(slot, Name) and slot.countable) for slot in slots)


def _has_figure(order: Order) -> bool:
    return any(isinstance(blank.slot, Number) for blank in given_blanks(order))


def _is_upkeep(text: str, situation: Situation) -> bool:
    """Whether it is like `pay 2 armies` or `pay the navy`, and not like `pay 2 gold` or `pay Corvane 2`."""
    found = _PAYS_UPKEEP.search(text)
    if not found or (found["count"] and read_number(found["count"]) is None):
        return False
    is_money = any(stems(unit) == stems(found["thing"]) for unit in situation.money)
    return not is_money and found["thing"].lower() not in ("to", "for", "on", "in", "into", "toward", "towards", "rest")


def _is_numbered_name(text: str, order: Order, situation: Situation) -> bool:
    """Whether it is like `build Scout 2`, for a faction that has a Scout 1."""
    found = _NUMBERED.search(text)
    if not found or found["noun"].endswith("s") or found["number"] == "1":
        return False
    written = stems(situation.written(order))
    noun = stems(found["noun"])[0]
    is_a_count = f" {found['number']} {noun} " in f" {' '.join(written)} "
    return is_a_count and (bool(found["mark"]) or (noun, "1") in map(stems, situation.labels))


def is_report(text: str, order: Order, heading: Heading | None, situation: Situation) -> bool:
    """Whether the line may only tell how things stand: it is on the faction's own pages, or is a sum or an income."""
    if heading and heading.gives_orders:
        return False
    if not has_own_verb(order, text) and (is_sum(text) or _is_income(text, situation)):
        return True
    if _is_state(text, situation) or _is_relation(text, order, heading, situation):
        return True
    if not situation.is_on_a_page(text) and not _is_price_tag(text, order):
        return False
    # A subject of the player's own, such as `Military`, shows that the list under it was not copied.
    if heading is None or heading.is_holdings:
        return True
    return situation.is_a_page_heading(heading.text) or situation.is_on_a_page(heading.text)


def _is_state(text: str, situation: Situation) -> bool:
    """Whether it is like `Banked: 2 EP`, or the `Exporting: 9R` that starts a line of `/status`."""
    found = _STATE.match(text)
    if not found:
        return False
    return is_sum(text) if found["ending"].lower() == "ed" else situation.is_a_page_label(found["label"])


def _is_relation(text: str, order: Order, heading: Heading | None, situation: Situation) -> bool:
    """Whether it is like `Corvane: war`, or like `Corvane: embassy` under `Relations`."""
    words = stems(text)
    names = map(stems, situation.draft.view.others.values()) if situation.draft else ()
    relation = next((words[len(name) :] for name in names if words[: len(name)] == name), ())
    if not relation or len(given_blanks(order)) > 1:
        return False
    if relation in (("war",), ("at", "war"), ("at", "peace")):
        return True
    is_listed = heading is not None and not _RELATIONS.isdisjoint(stems(heading.text))
    return is_listed and form_of(type(order)).phrases[0][0] not in relation


def _is_price_tag(text: str, order: Order) -> bool:
    """Whether it is like `Cutter: $0.45`, with no verb and no count."""
    is_labelled = bool(_PRICE_TAG.match(text)) and not has_own_verb(order, text)
    return is_labelled and _is_counted(order) and not _has_figure(order) and bool(_ENDS_IN_PRICE.search(text))


def _is_income(text: str, situation: Situation) -> bool:
    """Whether it is like `Farms: +4 Gold`, which tells what something brings in."""
    found = _RECEIVED.match(text)
    return found is not None and ("+$" in text or any(stems(unit) == stems(found["unit"]) for unit in situation.money))
