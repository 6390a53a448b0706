"""News that is written once, and says "Aurelia" in the gazette and "you" in Aurelia's own report.

A `Who` puts a fork into a sentence, and `Turn.tell` takes one branch of it for each reader. A fork cannot be stored,
so one that is left anywhere else in the state or the record takes the third person as the turn ends.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel
from pydantic_core import PydanticSerializationError

from rules.core.model import FactionId
from rules.core.wording.prose import listed

M = TypeVar("M", bound=BaseModel)

# Lone surrogates, which no stored text can hold, so that nobody can type a fork.
_OPEN = "\ud800"
_OR = "\ud801"
_CLOSE = "\ud802"
_INNERMOST_FORK = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_PIECE_OF_A_FORK = re.compile(f"{_OR}[^{_OPEN}{_CLOSE}]*|[{_OPEN}{_CLOSE}]")
"""What is left of one in a text that was cut short."""


def _fork(to_others: str, to_readers: Mapping[FactionId, str]) -> str:
    branches = (f"{_OR}{reader}{_OR}{words}" for reader, words in to_readers.items())
    return f"{_OPEN}{to_others}{''.join(branches)}{_CLOSE}"


@dataclass(frozen=True, slots=True)
class Who:
    """A faction in a sentence: `f"{who.has} paid {who.its} debt"`."""

    faction: FactionId
    name: str

    def __str__(self) -> str:
        return self.either(self.name, "you")

    def either(self, to_others: str, to_itself: str) -> str:
        """Words that read one way to this faction, and another to everyone else."""
        return _fork(to_others, {self.faction: to_itself})

    @property
    def whose(self) -> str:
        return self.either(f"{self.name}'s", "your")

    @property
    def its(self) -> str:
        return self.either("its", "your")

    @property
    def has(self) -> str:
        return self.either(f"{self.name} has", "you have")

    @property
    def is_(self) -> str:
        return self.either(f"{self.name} is", "you are")

    @property
    def was(self) -> str:
        return self.either(f"{self.name} was", "you were")


def together(parties: Iterable[Who]) -> str:
    """Several factions in a sentence: `Aurelia and Meridia`, and to Meridia `you and Aurelia`."""
    names = {who.faction: who.name for who in parties}
    to_each = {reader: listed(["you", *(name for key, name in names.items() if key != reader)]) for reader in names}
    return _fork(listed(names.values()), to_each)


def their(parties: Iterable[Who]) -> str:
    """The possessive of several factions: `Aurelia and Meridia's`, and to either of them `your`."""
    names = {who.faction: who.name for who in parties}
    return _fork(f"{listed(names.values())}'s", dict.fromkeys(names, "your"))


def as_read_by(text: str, reader: FactionId | None) -> str:
    """The text with each fork resolved for that reader. With no reader, it is all in the third person."""

    def branch(fork: re.Match[str]) -> str:
        to_others, *rest = str(fork[1]).split(_OR)
        to_readers = dict(zip(rest[::2], rest[1::2], strict=False))
        if reader not in to_readers:
            return to_others
        words = to_readers[reader]
        before = fork.string[: fork.start()]
        opens_a_sentence = not before or before.endswith(". ")
        return words[:1].upper() + words[1:] if opens_a_sentence else words

    forks = 1
    while forks:
        text, forks = _INNERMOST_FORK.subn(branch, text)
    return _PIECE_OF_A_FORK.sub("", text)


def in_storable_form(model: M) -> M:
    """The model itself if it can be stored, and else a copy with every text in the third person."""
    try:
        model.model_dump_json()
    except PydanticSerializationError:
        return model.model_validate(_in_the_third_person(model.model_dump()))
    return model


def _in_the_third_person(value: object) -> object:
    if isinstance(value, str):
        return as_read_by(value, None)
    if isinstance(value, dict):
        return {_in_the_third_person(key): _in_the_third_person(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return type(value)(map(_in_the_third_person, value))
    return value
