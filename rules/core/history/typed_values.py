"""Reads the value of an edit as a moderator types it. `Edit` says what can be typed."""

import json
from decimal import Decimal
from typing import Any

from rules.core.arithmetic import rounded
from rules.core.contract.scenario import read_toml
from rules.core.errors import Refused
from rules.core.history.paths import NOTHING, ValueAtPath
from rules.core.wording.prose import shortened
from rules.core.wording.words import pick, read_number, slug

PERCENT = " percent"
_YES_OR_NO = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}


def read_typed_value(place: ValueAtPath, typed: str, share_places: int) -> Any:
    """The JSON data that the typed value puts at that place. A change by a share is rounded to `share_places`."""
    literal = typed.startswith("=")
    text = typed.removeprefix("=").strip()
    if place.optional and text.lower() in (NOTHING, "") and not (literal and place.value == text):
        return None
    if place.is_number:
        relative = not literal and text.startswith(("+", "-", "−", "–"))
        return _read_number(place, text, share_places, relative=relative)
    if place.options == ("yes", "no"):
        return pick(_YES_OR_NO.get(slug(text), text), {"yes": "yes", "no": "no"}, "answer") == "yes"
    if place.options:
        return pick(text, {option: option for option in place.options}, "choice")
    if place.is_leaf and (str in place.types or not text.startswith(("{", "["))):
        return text
    return _read_whole(text)


def _read_number(place: ValueAtPath, text: str, share_places: int, *, relative: bool) -> int | str:
    by_share = relative and text.endswith(PERCENT)
    figure = text.removesuffix(PERCENT) if by_share else text
    amount = read_number(figure.replace("%", ""))
    if amount is None:
        raise Refused(f"“{shortened(text, 40)}” is not a number. Write `12` to set it, or `+5` or `-5` to change it.")
    present = Decimal(str(place.value or 0))
    if by_share:
        places = share_places if Decimal in place.types else 0
        amount = rounded(abs(present) * amount / 100, places)
    if relative:
        amount += present
    if Decimal in place.types or amount != amount.to_integral_value():
        return f"{amount:f}"
    return int(amount)


def _read_whole(text: str) -> Any:
    """A whole table or list, written in JSON or TOML."""
    try:
        value = json.loads(text, parse_float=str)
    except (ValueError, RecursionError):
        value = read_toml(f"value = {text}")["value"] if text.startswith(("{", "[")) else None
    if not isinstance(value, dict | list):
        raise Refused('That holds several values. Edit one of them, or write it whole, as in `{ name = "Ur" }`.')
    return json.loads(json.dumps(value, default=str))
