"""The typed pieces that use cases put in their plain text. Only `bot.render` knows how Discord writes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from rules.core.wording.prose import listed

# What stands in for a user whose data has been erased.
ERASED_ID = 0
ERASED_NAME = "a former player"
UNKNOWN_NAME = "an unknown user"


@dataclass(frozen=True, slots=True)
class PersonName:
    """A person, shown by name. The id goes with it until it is sent, so that erasure can find it."""

    user_id: int
    name: str

    def __str__(self) -> str:
        return ERASED_NAME if self.user_id == ERASED_ID else self.name


@dataclass(frozen=True, slots=True)
class DateAndTime:
    """A moment that each reader sees in their own time zone, with a countdown."""

    when: datetime

    def __str__(self) -> str:
        return self.when.isoformat(timespec="seconds")


@dataclass(frozen=True, slots=True)
class TimeAgo:
    """A moment, shown as how long ago it was."""

    when: datetime

    def __str__(self) -> str:
        return self.when.isoformat(timespec="seconds")


@dataclass(frozen=True, slots=True)
class Emphasis:
    """Words to be shown in bold."""

    text: str

    def __str__(self) -> str:
        return self.text


TextValue = str | int | PersonName | DateAndTime | TimeAgo | Emphasis


class RichText(str):
    """A line of plain text with a value in place of each `{}`. As a string it is just its words.

    The template is the bot's own wording. What a user wrote goes in as a value.
    """

    template: str
    values: tuple[TextValue, ...]

    def __new__(cls, template: str, *values: TextValue) -> Self:
        text = super().__new__(cls, template.format(*values))
        text.template = template
        text.values = values
        return text

    def __reduce__(self) -> tuple[type[Self], tuple[TextValue, ...]]:
        """Pickle the template and the values. By default a copy would take its words for a template."""
        return type(self), (self.template, *self.values)


def spaced(*values: TextValue) -> RichText:
    """The values one after another, with a space between."""
    return RichText(" ".join("{}" for _ in values), *values)


def list_of(values: Sequence[TextValue], most: int | None = None) -> RichText:
    """The values as `A, B and C`, or with `most`, `A, B and 4 more`."""
    return RichText(listed(("{}" for _ in values), most=most), *values)


class Story(str):
    """Markdown that a moderator wrote. As a line's quote it keeps its emphasis, links and lists."""


def code(text: str) -> str:
    """Mark text as something to type, with the backticks that the rules' plain text uses too."""
    return f"`{text.replace('`', 'ˋ')}`"
