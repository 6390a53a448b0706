"""A design's figures as a player types them: `destroyer, normal 1500 t, 34 knots, guns 127 mm`."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from rules.core.arithmetic import rounded
from rules.core.errors import Refused
from rules.core.wording.prose import shortened
from rules.core.wording.words import nearest, read_number, stems, tokenise, write_number
from rules.nova_terra.design.figures import ShipType, Sketch, Tech

METRES_A_FOOT = Decimal("0.3048")
MM_AN_INCH = Decimal("25.4")


@dataclass(frozen=True, slots=True)
class FigureLabel:
    """How a figure is typed: its name, its unit, and other names for it."""

    text: str
    unit: str = ""
    synonyms: tuple[str, ...] = ()


LABELS = {
    "light_t": FigureLabel("light", "t", ("light displacement",)),
    "normal_t": FigureLabel("normal", "t", ("normal displacement", "displacement", "tonnage")),
    "speed_kn": FigureLabel("speed", "kn", ("top speed",)),
    "length_m": FigureLabel("length", "m", ("waterline", "waterline length", "long")),
    "beam_m": FigureLabel("beam", "m", ("wide",)),
    "draught_m": FigureLabel("draught", "m", ("draft",)),
    "shafts": FigureLabel("shafts"),
    "engine_year": FigureLabel("engine year", synonyms=("engine",)),
    "guns_mm": FigureLabel("guns", "mm", ("main gun",)),
    "barbettes": FigureLabel("barbettes", synonyms=("turrets",)),
    "torpedoes_mm": FigureLabel("torpedoes", "mm", ("torpedo", "tubes")),
    "torpedo_length_m": FigureLabel("torpedo length", "m"),
    "armament_t": FigureLabel("armament", "t"),
    "armour_t": FigureLabel("armour", "t", ("armor",)),
    "machinery_t": FigureLabel("machinery", "t"),
    "stores_t": FigureLabel("stores", "t", ("fuel",)),
    "misc_t": FigureLabel("misc", "t", ("miscellaneous", "misc weight", "miscellaneous weight")),
    "ordnance_t": FigureLabel("ordnance", "t"),
    "boats_t": FigureLabel("boats", "t", ("extra boats", "landing craft")),
    "radars": FigureLabel("radars"),
    "block_coefficient": FigureLabel("block coefficient", synonyms=("block", "bc")),
    "stability": FigureLabel("stability"),
    "seakeeping": FigureLabel("seakeeping", synonyms=("seaboat quality",)),
    "cross_sectional_strength": FigureLabel("cross-sectional strength", synonyms=("cross-sectional", "cshs")),
    "composite_strength": FigureLabel("strength", synonyms=("hull strength", "composite strength", "overall", "hs")),
}
_FLAGS = {"gun_armour_only": "gun armour only", "mines": "mines"}
_LISTS = ("guns_mm", "torpedoes_mm")
_WHOLE = ("light_t", "normal_t", "armament_t", "armour_t", "machinery_t", "stores_t", "misc_t", "boats_t")
# Each word for a unit: the unit that it counts in, and how many of those it is.
_UNITS = {
    stems(word)[0]: (unit, Decimal(factor))
    for unit, factor, words in (
        ("t", 1, "t ton tonne"),
        ("kn", 1, "kn kt kts knot"),
        ("m", 1, "m metre meter"),
        ("m", METRES_A_FOOT, "ft foot feet"),
        ("mm", 1, "mm"),
        ("mm", 10, "cm"),
        ("mm", MM_AN_INCH, "in inch inches"),
    )
    for word in words.split()
}
_UNLABELLED = {"t": "normal_t", "kn": "speed_kn"}
_FILLERS = frozenset(stems("a an of with and is type"))
_BETWEEN_ITEMS = re.compile(r"[;\n]|,(?!\d)|(?<!\d),|\.(?=\s|$)")


def _words(phrase: str) -> tuple[str, ...]:
    return tuple(word for word in stems(phrase) if word not in _FILLERS)


_FIELDS = {_words(name): field for field, label in LABELS.items() for name in (label.text, *label.synonyms)}
_STATEMENTS: dict[tuple[str, ...], tuple[str, Any]] = {
    **{_words(kind): ("type", kind) for kind in ShipType},
    **{_words(tech): ("technology", tech) for tech in Tech},
    **{_words(text): (field, True) for field, text in _FLAGS.items()},
    _words("civilian"): ("type", ShipType.AUXILIARY),
    _words("no armour"): ("armour_t", 0),
    _words("no guns"): ("guns_mm", 0),
    _words("no torpedoes"): ("torpedoes_mm", 0),
}


def read_figures(text: str) -> Sketch:
    """Read typed figures, or refuse and name the one that cannot be read."""
    found: dict[str, Any] = {}
    for item in filter(tokenise, _BETWEEN_ITEMS.split(re.sub(r"(?<=\d)[\"”″]", " in", text))):
        field, value = _read_item(item.strip())
        if field in (*_LISTS, "technology"):
            found[field] = (*found.get(field, ()), *filter(None, [value]))
        elif found.setdefault(field, value) != value:
            raise Refused(f"“{shortened(item, 40)}” contradicts a figure before it.")
    return sketch_of(found)


def sketch_of(figures: dict[str, Any]) -> Sketch:
    """A sketch of those figures. Refuses one that no ship can have."""
    try:
        return Sketch(**figures)
    except ValidationError as error:
        problem = error.errors()[0]
        label = LABELS[str(problem["loc"][0])].text
        raise Refused(f"No ship can have {label} {problem['input']}.") from None


def _read_item(item: str) -> tuple[str, Any]:
    if statement := _STATEMENTS.get(_words(item)):
        return statement
    tokens = [token for token in tokenise(item) if token.stem not in _FILLERS]
    numbers = [value for token in tokens if (value := read_number(token.text)) is not None]
    unit, factor = next((_UNITS[token.stem] for token in tokens if token.stem in _UNITS), ("", Decimal(1)))
    words = tuple(token.stem for token in tokens if token.stem not in _UNITS and read_number(token.text) is None)
    field = _FIELDS.get(words) if words else _UNLABELLED.get(unit)
    shown = shortened(item, 40)
    if len(numbers) > 1:
        raise Refused(f"“{shown}” has more than one number. Put a comma and a space after each figure.")
    if field is None:
        guess = nearest(" ".join(words), (label.text for label in LABELS.values()))
        hint = f"Did you mean {guess}?" if guess else "`/rules ship-design` lists the figures."
        raise Refused(f"I did not understand “{shown}”. {hint}")
    label = LABELS[field]
    if not numbers or unit not in ("", label.unit):
        pattern = f"{label.text} <number> {label.unit}".strip()
        raise Refused(f"Write “{shown}” as `{pattern}`.")
    value = numbers[0]
    if factor != 1:
        value = rounded(value * factor, 2 if unit == "m" else 0)
    return field, rounded(value) if field in _WHOLE else value


def write_figures(sketch: Sketch) -> str:
    """A sketch's figures in a form that `read_figures` reads back."""
    items: list[str] = [sketch.type] if sketch.type else []
    for field, label in LABELS.items():
        value = getattr(sketch, field)
        if value == ():
            items.append(f"no {label.text}")
        elif value is not None:
            values = value if field in _LISTS else [value]
            items += [f"{label.text} {write_number(one)} {label.unit}".strip() for one in values]
    items += [text for field, text in _FLAGS.items() if getattr(sketch, field)]
    return ", ".join([*items, *(sketch.technology or ())])
