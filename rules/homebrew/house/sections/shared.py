"""What several sections have in common: prices, effects, and the terms of an order."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.homebrew.house.parts import (
    FEW,
    CellsByName,
    Formula,
    Formulas,
    Key,
    Label,
    Labels,
    Prose,
    RuleFilePart,
    Sentence,
)
from rules.homebrew.house.sections.nations import NationEffect

MONEY = "money"
"""In a price, the first money stat, whatever its name."""
LONGEST_TERM = 1000
"""In turns, of a delay or of something that recurs."""
DEEPEST_THEN = 5


def _in_money(price: Any) -> Any:
    return price if isinstance(price, Mapping) else {MONEY: price}


Price = Annotated[Formulas, BeforeValidator(_in_money)]
"""One formula, in the game's money, or a table of them by money stat."""
Ideas = Annotated[tuple[Prose, ...], FEW]
OtherNames = Annotated[Labels, Field(max_length=10)]


def _as_list(entries: Any) -> Any:
    return [entries] if isinstance(entries, Mapping) else entries


class Effects(RuleFilePart):
    """What a rule does. All the formulas are worked out before any stat changes."""

    add: Formulas = Field(default_factory=dict)
    set: CellsByName = Field(default_factory=dict)
    """A formula for a number; for a ladder or text, the words themselves."""
    nation: NationEffect | None = None
    text: Sentence = ""
    """Told to the faction."""
    news: Sentence = ""
    """Told to everyone."""
    then: Annotated[tuple["FurtherEffects", ...], FEW, BeforeValidator(_as_list)] = ()


class FurtherEffects(Effects):
    """Effects on a condition, for each of several things, at a later turn or for a term."""

    name: Label | None = None
    """Without one it takes that of its rule."""
    fixed: Formulas = Field(default_factory=dict)
    """Values that are worked out once, before any delay."""
    after: Formula | None = None
    times: Formula | None = None
    every: int = Field(default=1, ge=1, le=LONGEST_TERM)
    each: Key | None = None
    when: Formula | None = None
    """Tested each time that it would happen, and for each member."""
    secret: bool = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.every > 1 and self.times is None:
            raise ValueError("`every` needs `times`, to say how often it happens in all")
        if self.depth > DEEPEST_THEN:
            raise ValueError(f"`then` can be nested at most {DEEPEST_THEN} deep")
        return self

    @property
    def depth(self) -> int:
        return 1 + max((further.depth for further in self.then), default=0)

    @property
    def is_delayed(self) -> bool:
        return self.after is not None or self.times is not None


Effects.model_rebuild()


class Orderable(RuleFilePart):
    """Anything that a player can order."""

    name: Label
    help: Prose = ""
    aliases: OtherNames = ()
    price: Price = Field(default_factory=dict)
    requires: Formula | None = None
    needs: Prose = ""
    """`requires` in words."""
    per_turn: Formula | None = None
    group: Key | None = None
    computer: Formula = "1"
    """How keen the computer is on it, beside the rest. At 0 it never orders it."""
