"""Names that hold a value for one rule only: an order's blanks, `fixed` values, and the member of an `each`."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from fractions import Fraction
from types import MappingProxyType
from typing import Self

from pydantic import model_validator

from rules.core.model import Frozen
from rules.homebrew.formulas.functions import Value


class BindingKind(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    ITEM = "item"
    NATION = "nation"
    PLACE = "place"


class Binding(Frozen):
    """The value that a name holds for one rule."""

    kind: BindingKind
    value: str | None = None
    """A fraction, words or an id. None where the reader cannot know it, as when a rule file is only being checked."""
    is_secret: bool = False
    """It rests on something that the faction cannot see."""

    @model_validator(mode="after")
    def _number_is_readable(self) -> Self:
        if self.kind is BindingKind.NUMBER and self.value is not None:
            numerator, _, denominator = self.value.removeprefix("-").partition("/")
            if not numerator.isdecimal() or not (denominator or "1").lstrip("0").isdecimal():
                raise ValueError("a number is written as 3 or 7/2")
        return self

    @classmethod
    def of(cls, value: Value, *, is_secret: bool = False) -> Self:
        return cls(
            kind=BindingKind.TEXT if isinstance(value, str) else BindingKind.NUMBER,
            value=str(value),
            is_secret=is_secret,
        )

    @classmethod
    def unknown_number(cls) -> Self:
        return cls(kind=BindingKind.NUMBER)

    @property
    def subject(self) -> str:
        """What formulas call a thing of its kind, if it has values of its own, as `ally.gold` is like `target.gold`."""
        return _SUBJECTS.get(self.kind, "")

    def plain_value(self) -> Value:
        """The value of a number, a text or an item that is known."""
        assert self.value is not None
        return Fraction(self.value) if self.kind is BindingKind.NUMBER else self.value


_SUBJECTS = {BindingKind.NATION: "target", BindingKind.PLACE: "place", BindingKind.ITEM: "item"}

Bindings = Mapping[str, Binding]
NO_BINDINGS: Bindings = MappingProxyType({})


def general_name(name: str, bindings: Bindings) -> str:
    """What a name would be called without the bindings: `target.gold` for `ally.gold`."""
    first, dot, rest = name.partition(".")
    binding = bindings.get(first)
    return f"{binding.subject}{dot}{rest}" if binding and binding.subject else name


def without(bindings: Bindings, names: Collection[str]) -> Bindings:
    """The bindings, less those with the names and their parts, such as `stance.bonus`."""
    return {name: binding for name, binding in bindings.items() if name.partition(".")[0] not in names}


class BindingHolder:
    """Something that reads formulas, and can be given names for a while."""

    bindings: Bindings = NO_BINDINGS

    def bind(self, bindings: Bindings) -> Self:
        self.bindings = {**self.bindings, **bindings}
        return self

    @contextmanager
    def temporary_bindings(self, bindings: Bindings = NO_BINDINGS) -> Iterator[None]:
        """Bind these names until the block ends. Any that are bound inside it end then too."""
        before = self.bindings
        self.bind(bindings)
        try:
            yield
        finally:
            self.bindings = before
