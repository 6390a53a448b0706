"""Every value in a state has a dotted path, such as `factions.aurelia.funds.dollars`. Lists count from 1."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.core.errors import Refused
from rules.core.wording.prose import listed, shortened
from rules.core.wording.words import nearest, slug, write_number

NOTHING = "none"
"""How an empty optional value is written."""
_DECIMAL = re.compile(r"-?\d+(\.\d+)?(E[-+]?\d\d?)?")


@dataclass(frozen=True, slots=True)
class ValueAtPath:
    """A value in a state's JSON form, with what the state's types say that it may be."""

    value: Any
    types: tuple[Any, ...]
    keys: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """The keys as a person would say them."""
    parent: "ValueAtPath | None" = None

    @property
    def path(self) -> str:
        return ".".join(self.keys)

    @property
    def label(self) -> str:
        """The path in words, starting from the faction if it has one."""
        is_in_a_faction = self.keys[0] == "factions" and len(self.keys) > 1
        return " › ".join(self.names[1:] if is_in_a_faction else self.names)

    @property
    def is_leaf(self) -> bool:
        return not isinstance(self.value, dict | list)

    @property
    def is_record(self) -> bool:
        """Whether its entries are fixed fields, so that none can be added or removed."""
        return isinstance(self.value, dict) and bool(_models(self.types))

    @property
    def is_balance(self) -> bool:
        return len(self.keys) == 4 and (self.keys[0], self.keys[2]) == ("factions", "funds")

    @property
    def is_number(self) -> bool:
        if isinstance(self.value, bool) or not self.is_leaf or self.options:
            return False
        if isinstance(self.value, int | float):
            return True
        # A decimal is text in JSON, and an empty optional number is None.
        return str not in self.types and (int in self.types or Decimal in self.types)

    @property
    def options(self) -> tuple[str, ...]:
        """The words that it can be, if it is a matter of choosing."""
        if isinstance(self.value, bool) or self.types[:1] == (bool,):
            return ("yes", "no")
        enums = [kind for kind in self.types if isinstance(kind, type) and issubclass(kind, Enum)]
        values = [member.value for kind in enums for member in kind]
        values += [value for kind in self.types if get_origin(kind) is Literal for value in get_args(kind)]
        return () if str in self.types else tuple(value for value in values if isinstance(value, str))

    @property
    def optional(self) -> bool:
        return NoneType in self.types

    @property
    def text(self) -> str:
        """The value as a moderator would type it."""
        if self.value is None:
            return NOTHING
        if isinstance(self.value, bool):
            return "yes" if self.value else "no"
        if self.is_leaf:
            plain = str(self.value)
            return write_number(Decimal(plain)) if self.is_number and _DECIMAL.fullmatch(plain) else plain
        if isinstance(self.value, list):
            return "[" + ", ".join(child.text for child in self.children()) + "]"
        return "{" + ", ".join(f"{child.keys[-1]}: {child.text}" for child in self.children()) + "}"

    def child(self, key: str) -> "ValueAtPath":
        value = self.value[int(key) - 1] if isinstance(self.value, list) else self.value[key]
        name = value.get("name") if isinstance(value, dict) and not self.is_record else None
        said = name if isinstance(name, str) and name else key.replace("_", " ")
        return ValueAtPath(value, _types_within(self.types, key), (*self.keys, key), (*self.names, said), self)

    def children(self) -> Iterator["ValueAtPath"]:
        if isinstance(self.value, dict):
            yield from map(self.child, self.value)
        elif isinstance(self.value, list):
            yield from (self.child(str(index + 1)) for index in range(len(self.value)))

    def leaves(self) -> Iterator["ValueAtPath"]:
        if self.is_leaf:
            yield self
        for child in self.children():
            yield from child.leaves()

    def find(self, path: str) -> "ValueAtPath":
        """The value at a path of keys or names, in any letter case. It never guesses."""
        place = self
        parts = path.strip().split(".")
        while parts:
            place, parts = place._step(parts)
        return place

    def _step(self, parts: list[str]) -> tuple["ValueAtPath", list[str]]:
        """The child that the path's first parts name, and the parts that are left."""
        if isinstance(self.value, Mapping) and parts[0] in self.value:
            return self.child(parts[0]), parts[1:]
        children = list(self.children())
        # A key or a name may itself hold dots.
        for length in range(1, min(len(parts), 4) + 1):
            typed = ".".join(parts[:length])
            found = [one for one in children if one.keys[-1] == typed]
            if not found:
                found = [one for one in children if slug(typed) in (slug(one.keys[-1]), slug(one.names[-1]))]
            if len(found) == 1:
                return found[0], parts[length:]
        keys = [one.keys[-1] for one in children]
        where = f"`{self.path}`" if self.keys else "The game"
        if guess := nearest(parts[0], keys):
            hint = f" Did you mean `{'.'.join((*self.keys, guess))}`?"
        else:
            hint = f" It has {listed(keys, most=12)}." if keys else ""
        raise Refused(f"{where} has no “{shortened(parts[0], 60)}”.{hint}")


def root_of(model: BaseModel) -> ValueAtPath:
    """The top of a copy of the model's data, which may be changed freely."""
    return ValueAtPath(model.model_dump(mode="json"), (type(model),))


def _alternatives(annotation: Any) -> tuple[Any, ...]:
    if get_origin(annotation) is Annotated:
        return _alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return tuple(kind for member in get_args(annotation) for kind in _alternatives(member))
    return (annotation,)


def _models(types: tuple[Any, ...]) -> list[type[BaseModel]]:
    return [kind for kind in types if not get_origin(kind) and isinstance(kind, type) and issubclass(kind, BaseModel)]


@lru_cache(maxsize=4096)
def _types_within(types: tuple[Any, ...], key: str) -> tuple[Any, ...]:
    """The types that the entry `key` may have, inside a value of those types."""
    inner = [model.model_fields[key].annotation for model in _models(types) if key in model.model_fields]
    for kind in types:
        members = [member for member in get_args(kind) if member is not Ellipsis]
        if get_origin(kind) is tuple and key.isdigit() and int(key) <= len(members):
            inner.append(members[int(key) - 1])
        elif members and get_origin(kind) is not Literal:
            inner.append(members[-1])
    return tuple(kind for annotation in inner for kind in _alternatives(annotation))
