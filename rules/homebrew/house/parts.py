"""What the sections of a rule file are made of, each checked as it is read."""

import re
from collections.abc import Container, Mapping
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.core.model import Frozen
from rules.core.orders.slots import LONGEST_NAME
from rules.core.wording.prose import listed, shortened
from rules.core.wording.words import MOST_DIGITS, nearest, write_number
from rules.homebrew.formulas.functions import LARGEST, FormulaError
from rules.homebrew.formulas.syntax import BRACES, did_you_mean, key_of, parse

MOST_ENTRIES = 100
"""In any one section or table of a rule file."""
LONGEST_PROSE = 2000
LONGEST_ITEM = 80
ITEM_SIGNS = "'’.&-–/+()#×\"%"

_LABEL = re.compile(r"[^\W_](?:[^\W_]|[ '’.&-])*")
_ITEM = re.compile(rf"[^\W_](?:[^\W_]|[ {re.escape(ITEM_SIGNS)}])*")


class RuleFilePart(Frozen):
    """A table of a rule file. It refuses a setting that it does not know, and suggests the nearest."""

    @model_validator(mode="before")
    @classmethod
    def _only_known_settings(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        settings = cls.model_fields
        for key in data:
            if key not in settings:
                hint = did_you_mean(nearest(key, settings)) or f"; there are {listed(settings)}"
                raise ValueError(f"there is no setting called “{shortened(key, 40)}”{hint}")
        return data


def with_implied_type(data: Any, implied_by: Mapping[str, object]) -> Any:
    """Add the `type` that a table's settings imply, so that one with `rungs` need not say `type = "ladder"`."""
    implied = [kind for setting, kind in implied_by.items() if isinstance(data, Mapping) and setting in data]
    return {"type": implied[0], **data} if implied else data


def misplaced_setting(part: RuleFilePart, kind: object, belongs_to: Mapping[str, Container[object]]) -> str | None:
    """A setting that is given, though it belongs only to other types than the part's."""
    for setting, kinds in belongs_to.items():
        unset = type(part).model_fields[setting].get_default(call_default_factory=True)
        if kind not in kinds and getattr(part, setting) != unset:
            return setting
    return None


def as_text(value: Any) -> Any:
    """A number or a boolean as text, so that a moderator can write `price = 4` as well as `price = "4"`."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | Decimal):
        if not Decimal(value).is_finite() or abs(Decimal(value).adjusted()) >= MOST_DIGITS:
            raise ValueError(f"a number may have at most {MOST_DIGITS} digits")
        return write_number(value)
    return value


def _formula(text: str) -> str:
    try:
        parse(text)
    except FormulaError as error:
        raise ValueError(f"the formula `{shortened(text, 60)}` {error}") from None
    return " ".join(text.split()).removeprefix("=").strip()


def is_never(condition: str | None) -> bool:
    """Whether it is plainly false, as with `requires = false`."""
    return condition is not None and condition.upper() in ("FALSE", "0")


def _sentence(text: str) -> str:
    for formula in BRACES.findall(text):
        _formula(formula)
    if set(BRACES.sub("", text)) & set("{}"):
        raise ValueError("a { or } has no partner")
    return text.strip()


def checked_label(text: str) -> str:
    """A name that can be typed in an order and listed in a cell."""
    label = " ".join(text.split())
    if len(label) > LONGEST_NAME or not _LABEL.fullmatch(label) or not key_of(label):
        allowed = f"up to {LONGEST_NAME} letters, digits, spaces and ' - . &"
        raise ValueError(f"“{shortened(text, 50)}” cannot be a name, which has {allowed}")
    return label


def checked_item(text: str) -> str:
    """The name of an item of a list, which may be a maker's own, such as `F/A-18E (Block III)`."""
    name = " ".join(text.split())
    if len(name) > LONGEST_ITEM or not _ITEM.fullmatch(name) or not key_of(name):
        allowed = f"up to {LONGEST_ITEM} letters, digits, spaces and ' - . & / + ( )"
        raise ValueError(f"“{shortened(text, 50)}” cannot be a name, which has {allowed}")
    return name


def _distinct(labels: tuple[str, ...]) -> tuple[str, ...]:
    seen = set()
    for label in labels:
        if key_of(label) in seen:
            raise ValueError(f"“{label}” is there twice")
        seen.add(key_of(label))
    return labels


def flattened(table: Any, depth: int = 3) -> Any:
    """A table with dotted keys, since TOML reads `target.armies = -1` as a table inside a table."""
    if not isinstance(table, Mapping):
        return table
    flat: dict[str, Any] = {}
    for key, value in table.items():
        name = ".".join(map(key_of, key.split(".")))
        inner = flattened(value, depth - 1) if depth and isinstance(value, Mapping) else {"": value}
        flat |= {f"{name}.{rest}".rstrip("."): item for rest, item in inner.items()}
    return flat


def with_name(key: str, table: Any) -> Any:
    """The table, with its key's words as its `name` unless it gives another."""
    if not isinstance(table, Mapping):
        return table
    words = key.replace("_", " ")
    return {"name": words[:1].upper() + words[1:], **table}


def _named(section: Any) -> Any:
    """Key and name a section's tables: `[stats."Army Size"]` has the key `army_size`."""
    if not isinstance(section, Mapping):
        return section
    _distinct(tuple(section))
    return {key_of(key): with_name(key, part) for key, part in section.items()}


NAMED = BeforeValidator(_named)
ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
FEW = Field(max_length=MOST_ENTRIES)

Label = Annotated[str, AfterValidator(checked_label)]
Labels = Annotated[tuple[Label, ...], Field(max_length=1000), AfterValidator(_distinct)]
Key = Annotated[str, AfterValidator(key_of)]
Figure = Annotated[Decimal, Field(ge=-LARGEST, le=LARGEST, decimal_places=10)]
Prose = Annotated[str, Field(max_length=LONGEST_PROSE)]
CellText = Annotated[str, Field(max_length=20_000), BeforeValidator(as_text)]
"""A stat's value as a stat sheet writes it."""
Formula = Annotated[str, BeforeValidator(as_text), AfterValidator(_formula)]
Sentence = Annotated[Prose, AfterValidator(_sentence)]
"""Prose in which `{a formula}` stands for its value."""
Formulas = Annotated[dict[str, Formula], FEW, BeforeValidator(flattened)]
CellsByName = Annotated[dict[str, CellText], FEW, BeforeValidator(flattened)]
