"""A stat: one column of the moderator's stat sheet."""

from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.core.arithmetic import decimal_of
from rules.core.money import Currency, pattern_for
from rules.core.wording.prose import number
from rules.homebrew.formulas.functions import LARGEST, round_half_up
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.parts import (
    ANY_CASE,
    FEW,
    CellText,
    Figure,
    Formula,
    Label,
    Labels,
    Prose,
    RuleFilePart,
    misplaced_setting,
    with_implied_type,
)


class StatType(StrEnum):
    MONEY = "money"
    NUMBER = "number"
    LADDER = "ladder"
    TEXT = "text"
    LIST = "list"
    FORMULA = "formula"


class Visible(StrEnum):
    """Who may see a stat, from the most open to the most secret."""

    PUBLIC = "public"
    PRIVATE = "private"
    MODERATOR = "moderator"

    def seen_at(self, clearance: "Visible") -> bool:
        """Whether a reader who may see stats as secret as `clearance` sees this one."""
        return _SECRECY[self] <= _SECRECY[clearance]


_SECRECY = {visible: place for place, visible in enumerate(Visible)}
_AMOUNTS = (StatType.MONEY, StatType.NUMBER)
_IMPLIED_BY = {"rungs": StatType.LADDER, "formula": StatType.FORMULA, "items": StatType.LIST, "bank": StatType.MONEY}
_BELONGS_TO = {
    **{setting: (kind,) for setting, kind in _IMPLIED_BY.items()},
    "values": (StatType.LADDER,),
    "min": _AMOUNTS,
    "max": _AMOUNTS,
    "unit": (*_AMOUNTS, StatType.FORMULA),
    "transferable": (*_AMOUNTS, StatType.LIST),
    "teachable": (StatType.NUMBER, StatType.LADDER, StatType.LIST),
    "start": tuple(kind for kind in StatType if kind is not StatType.FORMULA),
}


class Stat(RuleFilePart):
    """Something that every faction has a value of."""

    name: Label
    type: Annotated[StatType, ANY_CASE] = StatType.NUMBER
    visible: Annotated[Visible, ANY_CASE] = Visible.PRIVATE
    help: Prose = ""
    start: CellText = ""
    unit: str = Field(default="", max_length=20)
    """`EP`, or with `{}` for the amount, `${}`."""
    decimals: int = Field(default=2, ge=0, le=2)
    min: Figure | None = None
    max: Figure | None = None
    bank: Formula | None = None
    """How much may be left unspent."""
    transferable: bool = False
    teachable: bool = False
    """A deal can raise another faction by a level, or give it an item, and the giver loses nothing."""
    rungs: Annotated[Labels, FEW] = ()
    values: tuple[Figure, ...] = ()
    """What each rung counts as in a formula; 1, 2, 3 and so on if left out."""
    items: Labels = ()
    """All that the list may hold; anything if left out."""
    formula: Formula | None = None

    @model_validator(mode="before")
    @classmethod
    def _implied_type(cls, data: Any) -> Any:
        return with_implied_type(data, _IMPLIED_BY)

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if setting := misplaced_setting(self, self.type, _BELONGS_TO):
            raise ValueError(f"a {self.type} stat takes no `{setting}`")
        if self.type is StatType.LADDER and len(self.rungs) < 2:
            raise ValueError("a ladder needs at least two `rungs`")
        if self.values and len(self.values) != len(self.rungs):
            raise ValueError(f"there are {len(self.rungs)} rungs and {len(self.values)} values")
        if self.type is StatType.FORMULA and self.formula is None:
            raise ValueError("a formula stat needs a `formula`")
        if self.lowest > self.highest:
            raise ValueError("`min` is more than `max`")
        if self.transferable and self.max is not None:
            raise ValueError("a stat with a `max` cannot be transferable, as a gift over it would vanish")
        if self.transferable and self.teachable:
            raise ValueError("a stat is `transferable`, so that the giver loses it, or `teachable`, but not both")
        if self.visible is Visible.MODERATOR and (self.transferable or self.teachable or self.type is StatType.MONEY):
            raise ValueError("players cannot spend or send a stat that they cannot see")
        return self

    @property
    def is_words(self) -> bool:
        """Whether it is `set` to words rather than to a formula."""
        return self.type in (StatType.TEXT, StatType.LADDER)

    @property
    def lowest(self) -> Decimal:
        return Decimal(-LARGEST) if self.min is None else self.min

    @property
    def highest(self) -> Decimal:
        return Decimal(LARGEST) if self.max is None else self.max

    @property
    def pattern(self) -> str:
        """How an amount is written, such as `{} gold`."""
        unit = self.unit or (self.name if self.type is StatType.MONEY else "")
        return unit if "{}" in unit else f"{{}} {unit}".strip()

    @property
    def smallest(self) -> Decimal:
        """The least amount that is more than nothing."""
        return Decimal(1).scaleb(-self.decimals)

    def rounded(self, amount: Fraction) -> Decimal:
        return decimal_of(round_half_up(amount, self.decimals))

    def within_bounds(self, amount: Decimal) -> Decimal:
        return min(max(amount, self.lowest), self.highest)

    def show(self, amount: Decimal) -> str:
        if self.type is StatType.MONEY:
            return Currency(self.name, self.pattern).show(amount)
        sign = "−" if amount < 0 else ""
        return sign + pattern_for(self.pattern, amount).replace("{}", number(abs(amount)))

    def worth(self, rung: str) -> Decimal:
        """What a rung counts as in a formula."""
        place = self.rungs.index(rung)
        return self.values[place] if self.values else Decimal(place + 1)

    def member(self, key: str) -> str | None:
        """The rung or item that formulas call `key`."""
        return next((name for name in (*self.rungs, *self.items) if key_of(name) == key), None)
