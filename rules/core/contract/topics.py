"""The rule book as `/rules` tells it: topics whose figures are today's house rules."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from rules.core.state import House
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import number

_FIGURE = re.compile(r"\{([\w. -]+)\}")


@dataclass(frozen=True, slots=True)
class Topic:
    """One entry of the rule book."""

    id: str
    title: str
    rule: str
    """What the game's author says, in our words."""
    ours: str = ""
    """Our defaults, where the book is silent or contradicts itself."""
    secret: str = ""
    """What the game keeps from its players."""

    def page(self, *, moderator: bool) -> Page:
        sections = [Section("", self.rule.splitlines()), Section("Turnkeeper's default", self.ours.splitlines())]
        if moderator:
            sections.append(Section("For moderators only", self.secret.splitlines()))
        return Page(self.title, sections=sections)


@cache
def topic_templates(package: str) -> dict[str, dict[str, str]]:
    """A package's `topics.toml`, before its figures are filled in."""
    return tomllib.loads((files(package) / "topics.toml").read_text(encoding="utf-8"))


def topics_of(package: str) -> Callable[[House], Sequence[Topic]]:
    """Topics from a package's `topics.toml`, where `{name}` or `{table.row.column}` stands for a house rule."""

    def topics(house: House) -> list[Topic]:
        def fill(text: str) -> str:
            return _FIGURE.sub(lambda found: _show(_look_up(house, found[1])), text).strip()

        return [
            Topic(key, **{part: fill(text) for part, text in parts.items()})
            for key, parts in topic_templates(package).items()
        ]

    return topics


def _look_up(value: object, path: str) -> object:
    for part in path.split("."):
        if isinstance(value, Mapping):
            value = {str(key): item for key, item in value.items()}[part]
        elif isinstance(value, Sequence):
            value = value[int(part)]
        else:
            value = getattr(value, part)
    return value


def _show(value: object) -> str:
    """A house rule in words. A table becomes a line per row; a row says how it reads by defining `__str__`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal | int):
        return str(value) if isinstance(value, int) and abs(value) < 10_000 else number(value)
    if isinstance(value, Mapping):
        between = "\n" if any(isinstance(row, BaseModel | Mapping) for row in value.values()) else ", "
        return between.join(f"{key}: {_show(row)}" for key, row in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_show, value))
    return str(value)
