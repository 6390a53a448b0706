"""Declares an order kind for each action, from which its typing, its form and its help all follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from rules.core.maps.atlas import PlaceId
from rules.core.orders import Route
from rules.core.orders.attachments import Picture
from rules.core.orders.slots import Name, NewName, Slot, other_faction
from rules.core.wording.words import read_number
from rules.homebrew.formulas.functions import LARGEST
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.actions import Action
from rules.homebrew.house.sections.blanks import ActionBlank, BlankType
from rules.homebrew.mechanics.actions.answers import field_of, numbers_among
from rules.homebrew.mechanics.actions.numbers import number_slots
from rules.homebrew.mechanics.actions.orders import ActionOrder
from rules.homebrew.mechanics.actions.slots import ActionAmount, items_of
from rules.homebrew.mechanics.actions.wording import ActionWording, wording_of
from rules.homebrew.toolkit.blanks import OrderText, OtherFaction, money_words
from rules.homebrew.toolkit.place_blanks import PlaceName, known_places
from rules.homebrew.toolkit.rule_orders import STOCK_IDEA, declare

_WRITTEN = ":"
"""Stands for the text of an action that is `written`, among its blanks' keys."""
_NATION_EXAMPLE = "Corvane"
_PLACE_EXAMPLE = "Oxmouth"
_WORDS_ROUND_NUMBERS = "over using worth take get request ask need out some another more about"
_WORDS_BEFORE_CHOICES = "by via through using as"
_SOURCES = "from bank banker lender market"
_SLOT_NUMBERS = "1 2 3 4 5 6 7 8 9"
"""Players number their slots, as in `Civil 2: build a mint`."""


@dataclass(frozen=True, slots=True)
class _Field:
    name: str
    annotation: Any
    example: str
    default: Any = None


def order_kinds(book: RuleBook) -> Iterator[type[ActionOrder]]:
    return (_declare(book, key, rule) for key, rule in book.actions.items())


def _declare(book: RuleBook, key: str, rule: Action) -> type[ActionOrder]:
    wording = wording_of(rule)
    fields = dict(_fields(book, key, rule, wording))
    form, example = _form_and_example(rule, wording, fields)
    is_only_prose = rule.written and len(fields) == 1
    extra_words = _SLOT_NUMBERS if is_only_prose else _extra_words(book, rule, wording)
    own_verbs = (wording.verb, rule.name.lower()) if rule.form or rule.blanks else ()
    return declare(
        ActionOrder,
        rule.help or f"Try {rule.name}. `/rules` tells what may come of it.",
        __annotations__={field.name: field.annotation for field in fields.values()},
        **{field.name: field.default for field in fields.values() if field.default is not None},
        kind=f"do-{key}",
        key=key,
        rule=rule,
        form=form,
        verbs=(*own_verbs, *rule.aliases),
        extra_words=f"against {extra_words}",
        example=example,
        route=Route.COVERT if rule.covert else Route.ORDER,
        takes_any_plan=is_only_prose,
    )


def _form_and_example(rule: Action, wording: ActionWording, fields: dict[str, _Field]) -> tuple[str, str]:
    form = [wording.verb]
    example = [wording.verb]
    for gap in wording.gaps:
        field = fields[gap.key]
        part = " ".join((*gap.before, f"{{{field.name}}}"))
        form.append(part if field.default is None else f"[{part}]")
        example += [*gap.before, field.example]
    form += wording.ending
    example += wording.ending
    prose = [fields[_WRITTEN]] if rule.written else []
    for key, blank in rule.blanks.items():
        if blank.type is BlankType.PICTURE:
            form.append(f"[{{{fields[key].name}}}]")
        elif blank.type is BlankType.TEXT:
            prose.append(fields[key])
    if not prose:
        return " ".join(form), " ".join(example)
    [text] = prose
    ending = f": {{{text.name}}}"
    if text.default is not None:
        ending = f"[{ending}]"
    return " ".join(form) + ending, f"{' '.join(example)}: {text.example}"


def _extra_words(book: RuleBook, rule: Action, wording: ActionWording) -> str:
    words = [blank.name for blank in rule.blanks.values()]
    if any(blank.options or blank.of for blank in rule.blanks.values()):
        words.append(_WORDS_BEFORE_CHOICES)
    for _, blank in numbers_among(rule.blanks):
        words += [_WORDS_ROUND_NUMBERS, *money_words(book), blank.unit.replace("{}", " ")]
    words += [book.stats[blank.of].name for blank in rule.blanks.values() if blank.of in book.stats]
    if rule.blanks and not _names_a_party(rule):
        words.append(_SOURCES)
    return " ".join([*words, *(unit.replace("{}", " ") for unit in wording.units.values())])


def _names_a_party(rule: Action) -> bool:
    """Whether it asks for a nation, a place or a choice, in front of which `from` could turn the order round."""
    parties = (BlankType.NATION, BlankType.PLACE, BlankType.CHOICE, BlankType.NAME)
    return rule.target or rule.place or any(blank.type in parties for blank in rule.blanks.values())


def _fields(book: RuleBook, action: str, rule: Action, wording: ActionWording) -> Iterator[tuple[str, _Field]]:
    """The fields of an action's order, in the order in which the first release stored them."""
    idea = next(iter(rule.ideas), STOCK_IDEA)
    if rule.written:
        yield _WRITTEN, _Field("text", Annotated[str, OrderText("plan")], idea)
    if rule.target:
        yield "target", _Field("target", OtherFaction, _NATION_EXAMPLE)
    if rule.place:
        yield "place", _Field("place", Annotated[PlaceId, PlaceName("place", known_places)], _PLACE_EXAMPLE)
    things = {key: _slot_of(book, blank, idea)[0] for key, blank in rule.blanks.items() if blank.of or blank.options}
    amounts = number_slots(book, action, wording, things)
    for key, blank in rule.blanks.items():
        if key in amounts:
            yield key, _number_field(key, blank, amounts[key])
        else:
            slot, example = _slot_of(book, blank, idea)
            default = "" if blank.type is BlankType.PICTURE else blank.default
            yield key, _Field(field_of(key), Annotated[str, slot], example, default)


def _number_field(key: str, blank: ActionBlank, slot: ActionAmount) -> _Field:
    bounds = Field(ge=-LARGEST, le=LARGEST, decimal_places=blank.decimals)
    figures = (read_number(figure) for figure in (blank.default, blank.min, blank.max) if figure)
    example = next((figure for figure in figures if figure), Decimal(2))
    default = read_number(blank.default) if blank.default else None
    return _Field(field_of(key), Annotated[Decimal, slot, bounds], slot.show(example), default)


def _slot_of(book: RuleBook, blank: ActionBlank, idea: str) -> tuple[Slot, str]:
    """The slot that reads a blank which is no number, and an example for it."""
    noun = blank.name.lower()
    if blank.of:
        stat = book.stats.get(blank.of)
        return Name(noun, partial(items_of, blank.of)), next(iter(stat.items if stat else ()), f"<{noun}>")
    if blank.options:
        options = {name: name for name in blank.options}
        return Name(noun, lambda _: options), next(iter(options))
    slots: dict[BlankType, tuple[Slot, str]] = {
        BlankType.NATION: (other_faction(noun), "Dunmark"),
        BlankType.PLACE: (PlaceName(noun, known_places), "Ashmere"),
        BlankType.NAME: (NewName(noun), '"New Dawn"'),
        BlankType.TEXT: (OrderText(noun), idea),
        BlankType.PICTURE: (Picture(noun), ""),
    }
    return slots[blank.type]
