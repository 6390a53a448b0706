"""The steps by which a rule set reads what its earlier releases stored. They work on plain JSON data.

A path has dots between its keys, and `*` for every entry of a table or list: `factions.*.ships.*.name`.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python

from rules.core.orders import Filed

EVERY = "*"


def _found_at(data: Any, keys: Sequence[str]) -> Iterator[Any]:
    if not keys:
        yield data
    elif isinstance(data, dict | list):
        for key in _matching(data, keys[0]):
            yield from _found_at(data[key], keys[1:])


def _matching(holder: Any, key: str) -> list[Any]:
    if isinstance(holder, list):
        return list(range(len(holder))) if key == EVERY else []
    if not isinstance(holder, dict):
        return []
    return [name for name in holder if key in (EVERY, name)]


@dataclass(frozen=True)
class FieldStep:
    """A change to the stored data at a path."""

    path: str

    @property
    def keys(self) -> list[str]:
        return self.path.split(".")

    def is_on(self, path: str) -> bool:
        """Whether a path leads to this field, or through it."""
        keys = path.split(".")
        return len(keys) >= len(self.keys) and all(
            mine in (EVERY, key) for mine, key in zip(self.keys, keys, strict=False)
        )

    def apply(self, data: dict[str, Any]) -> None:
        """Make the change, in place, wherever the path leads."""
        *above, last = self.keys
        for holder in _found_at(data, above):
            self._change(holder, last)

    def _change(self, holder: Any, key: str) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Added(FieldStep):
    """A new field, house rule or row of a table. Stored games take `old`, the value that plays as they always have."""

    old: Any

    def _change(self, holder: Any, key: str) -> None:
        if isinstance(holder, dict):
            holder.setdefault(key, to_jsonable_python(self.old))


@dataclass(frozen=True)
class Renamed(FieldStep):
    """A field or key with a new name: the path's last key is now `to`."""

    to: str

    def _change(self, holder: Any, key: str) -> None:
        if isinstance(holder, dict) and key in holder:
            # It keeps its place, since a table's order can decide a turn.
            entries = [(self.to if name == key else name, value) for name, value in holder.items()]
            holder.clear()
            holder.update(entries)

    def follow(self, path: str) -> str:
        """Where a path that goes through this field now leads."""
        keys = path.split(".")
        if self.is_on(path):
            keys[len(self.keys) - 1] = self.to
        return ".".join(keys)


@dataclass(frozen=True)
class Removed(FieldStep):
    """A field or house rule that the game no longer has."""

    def _change(self, holder: Any, key: str) -> None:
        if isinstance(holder, dict):
            holder.pop(key, None)


@dataclass(frozen=True)
class Converted(FieldStep):
    """Any other change: `convert` is given each stored value, and returns today's. The path `""` is the whole."""

    convert: Callable[[Any], Any]

    def apply(self, data: dict[str, Any]) -> None:
        if self.path:
            super().apply(data)
            return
        converted = to_jsonable_python(self.convert(dict(data)))
        data.clear()
        data.update(converted)

    def _change(self, holder: Any, key: str) -> None:
        for name in _matching(holder, key):
            holder[name] = to_jsonable_python(self.convert(holder[name]))


@dataclass(frozen=True)
class NewDefault(FieldStep):
    """New games start with another value here, outside the house rules. Stored games keep theirs.

    It tells `verify` that an earlier set-up or edit would now come out otherwise. Turns are still replayed.
    """

    def _change(self, holder: Any, key: str) -> None:
        """What is stored stays as it is."""


@dataclass(frozen=True)
class RenamedOrder:
    """An order kind that is now `to`."""

    kind: str
    to: str


@dataclass(frozen=True)
class InOrder:
    """A step on the fields of one order kind."""

    kind: str
    step: FieldStep


Upgrade = FieldStep | RenamedOrder | InOrder


def state_steps(upgrades: Iterable[Upgrade]) -> list[FieldStep]:
    return [step for step in upgrades if isinstance(step, FieldStep)]


def order_steps(upgrades: Iterable[Upgrade]) -> list[RenamedOrder | InOrder]:
    return [step for step in upgrades if isinstance(step, RenamedOrder | InOrder)]


def renamings(upgrades: Iterable[Upgrade]) -> list[Renamed]:
    return [step for step in upgrades if isinstance(step, Renamed)]


def upgraded_state(text: bytes | str, steps: Sequence[FieldStep]) -> bytes | str:
    """A stored state's JSON after those steps, none of which may change a balance."""
    if not steps:
        return text
    state = json.loads(text)
    before = balances_in(state)
    for step in steps:
        step.apply(state)
    if balances_in(state) != before:
        raise ValueError("an upgrade step changes a balance, which only a ledger line may do")
    return json.dumps(state)


def balances_in(state: dict[str, Any]) -> dict[tuple[str, str], Decimal]:
    """Every balance but those of zero, by faction and currency, from any game's stored state."""
    held = (
        (faction, currency, Decimal(amount))
        for faction, holder in state["factions"].items()
        for currency, amount in holder["funds"].items()
    )
    return {(faction, currency): amount for faction, currency, amount in held if amount}


def upgraded_order(filed: Filed, upgrades: Iterable[Upgrade]) -> tuple[str, dict[str, Any]]:
    """A stored order's kind and fields, as they would be stored today."""
    steps = order_steps(upgrades)
    if filed.version > len(steps):
        raise ValueError("the order was stored by a newer release")
    kind = filed.kind
    fields = filed.fields
    for upgrade in steps[filed.version :]:
        if isinstance(upgrade, RenamedOrder) and upgrade.kind == kind:
            kind = upgrade.to
        elif isinstance(upgrade, InOrder) and upgrade.kind == kind:
            fields = deepcopy(fields)
            upgrade.step.apply(fields)
    return kind, fields
