"""Things to read, described without any markup."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Line:
    """A line that is more than a sentence: a label is set in bold, a note small, a quote apart."""

    text: str = ""
    label: str = ""
    note: str = ""
    quote: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    """Some lines under a title. A section without lines is left out."""

    title: str
    lines: Sequence[str | Line]


@dataclass(frozen=True, slots=True)
class Page:
    """A title, an opening sentence and sections, in plain text that is written for a phone.

    `Backticks` mark something to type.
    """

    title: str
    lead: str = ""
    sections: Sequence[Section] = ()
    colour: int | None = None
