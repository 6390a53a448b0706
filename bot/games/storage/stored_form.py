"""Versions and upgrade steps for the bot's own stored types, such as changes, records and waiting messages."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from bot.store.database import compressed, unpack
from rules.core.contract.upgrades import FieldStep
from rules.core.errors import Refused

T = TypeVar("T")

_VERSION = "version"
_VERSIONED = f'{{"{_VERSION}":'.encode()


class Unreadable(Refused):
    """This installation cannot read something that is stored. It is kept as it is."""


@dataclass
class StoredForm(Generic[T]):
    """How one type is stored: as compressed JSON.

    Its first key is the number of steps that it has had, unless that is 0.
    """

    noun: str
    adapter: TypeAdapter[T]
    upgrades: Sequence[FieldStep]
    """Oldest first. A released step is never edited, moved or taken out."""

    def write(self, value: T) -> bytes:
        text = self.adapter.dump_json(value)
        if self.upgrades:
            text = _VERSIONED + f"{len(self.upgrades)},".encode() + text.removeprefix(b"{")
        return compressed(text)

    def read(self, blob: bytes) -> T:
        return self.parse(unpack(blob))

    def parse(self, text: bytes) -> T:
        if self.upgrades or text.startswith(_VERSIONED):
            text = json.dumps(self.upgraded(json.loads(text))).encode()
        return self.adapter.validate_json(text)

    def upgraded(self, data: Any) -> Any:
        """Stored JSON data, changed in place to what today's type reads. The type reports any other fault."""
        if not isinstance(data, dict):
            return data
        version = data.pop(_VERSION, 0)
        if not isinstance(version, int) or version < 0:
            raise ValueError("its version is not a count")
        if version > len(self.upgrades):
            raise Unreadable(f"A {self.noun} of this game was saved by a newer Turnkeeper.")
        for step in self.upgrades[version:]:
            step.apply(data)
        return data
