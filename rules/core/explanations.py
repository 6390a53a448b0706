"""What pydantic finds wrong with a file or an edit, in a moderator's words and with the cure."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_LIST = 'should be a list in square brackets, such as ["one", "two"]'
_TABLE = "should be a table of settings, under its own [heading] or as { setting = value }"
_NUMBER = "should be a number, such as 5 or 2.5"
_WHOLE_NUMBER = "should be a whole number"

_CAUSES = {
    "missing": "this is missing, so add it",
    "extra_forbidden": "no such setting",
    "string_type": "should be text in quotes",
    "string_too_short": "should not be empty",
    "string_too_long": "should have at most {max_length} characters",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "int_type": _WHOLE_NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "int_from_float": _WHOLE_NUMBER,
    "int_parsing_size": "has too many digits",
    "decimal_type": _NUMBER,
    "decimal_parsing": _NUMBER,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "decimal_max_places": "should have at most {decimal_places} decimal places",
    "decimal_max_digits": "should have at most {max_digits} digits",
    "greater_than": "should be more than {gt}",
    "greater_than_equal": "should be at least {ge}",
    "less_than": "should be less than {lt}",
    "less_than_equal": "should be at most {le}",
    "too_short": "should list at least {min_length}",
    "too_long": "should list at most {max_length}",
    "list_type": _LIST,
    "tuple_type": _LIST,
    "set_type": _LIST,
    "frozen_set_type": _LIST,
    "dict_type": _TABLE,
    "model_type": _TABLE,
    "model_attributes_type": _TABLE,
    "dataclass_type": _TABLE,
}
"""By pydantic's type of error. Each is filled in from the error's context."""

_WORTH_QUOTING = (_NUMBER, _WHOLE_NUMBER, _CAUSES["bool_type"])
_LONGEST_QUOTE = 30
_PLAIN_TYPES = ("int", "str", "bool", "float", "decimal")
_OUT_OF_BOUNDS = ("finite_number", "greater_than", "less_than")


def explain(error: ValidationError, most: int = 5) -> str:
    """A validation error as a sentence that names each place, such as `factions.2.name`."""
    causes: defaultdict[str, list[str]] = defaultdict(list)
    for problem in error.errors():
        causes[_place(problem)].append(cause_of(problem))
    problems = []
    for place, found in list(causes.items())[:most]:
        cause = ", or ".join(dict.fromkeys(found))
        problems.append(f"{place}: {cause}" if place else cause)
    return "; ".join(problems).rstrip(".") + "."


def _place(problem: ErrorDetails) -> str:
    parts = [str(part + 1) if isinstance(part, int) else part for part in problem["loc"]]
    # Pydantic adds a type's name to a place whose value may be of several types. But `str` may also be Strength.
    if parts and parts[-1] in _PLAIN_TYPES and problem["type"].startswith((parts[-1], *_OUT_OF_BOUNDS)):
        parts.pop()
    return ".".join(part for part in parts if not _describes_a_type(part))


def _describes_a_type(part: str) -> bool:
    return "[" in part or part.startswith("constrained-")


def cause_of(problem: ErrorDetails) -> str:
    """What is wrong, as words that can follow the name of the setting."""
    kind = problem["type"]
    given = problem["input"]
    context = problem.get("ctx", {})
    if kind in ("literal_error", "enum"):
        return f"should be {_in_toml(context['expected'])}{_not(given)}"
    if kind == "string_pattern_mismatch":
        return _pattern_in_words(context["pattern"]) + _not(given)
    if kind not in _CAUSES:
        return problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
    cause = _CAUSES[kind]
    if cause == _LIST:
        return _list_wanted(problem)
    if cause == _TABLE:
        return f"{cause}; a heading in double brackets makes a list" if _is_list_of_tables(given) else cause
    if cause in _WORTH_QUOTING:
        return cause + _not(given)
    return cause.format_map({name: _figure(value) for name, value in context.items()})


def _list_wanted(problem: ErrorDetails) -> str:
    given = problem["input"]
    if isinstance(given, Mapping):
        heading = ".".join(part for part in problem["loc"] if isinstance(part, str) and not _describes_a_type(part))
        return f"should be a list, so head each entry with [[{heading}]] in double brackets, and give it a `name`"
    if isinstance(given, str) and given.strip():
        items = [f'"{item.strip()[:_LONGEST_QUOTE]}"' for item in given.split(",")[:3]]
        return f"should be a list in square brackets, such as [{', '.join(items)}]"
    return _LIST


def _is_list_of_tables(given: object) -> bool:
    return isinstance(given, list) and bool(given) and all(isinstance(entry, Mapping) for entry in given)


def _pattern_in_words(pattern: str) -> str:
    return 'should be a colour such as "#e3a72f"' if "#" in pattern else "is not written in the form that it takes"


def _in_toml(choices: str) -> str:
    return choices.replace("'", '"').replace("True", "true").replace("False", "false")


def _not(given: object) -> str:
    """`, not “lots”`, to follow what a value should be; or nothing if the value is no plain one."""
    if isinstance(given, bool):
        return f", not {str(given).lower()}"
    if isinstance(given, str):
        return f", not “{given[:_LONGEST_QUOTE]}”"
    if isinstance(given, int | float | Decimal):
        return f", not {str(given)[:_LONGEST_QUOTE]}"
    return ""


def _figure(value: object) -> object:
    return f"{value:,}" if isinstance(value, int | Decimal) else value
