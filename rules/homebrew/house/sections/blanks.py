"""`[actions.KEY.blanks.KEY]`: something that an order asks the player for."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.core.wording.prose import indefinite, listed
from rules.core.wording.words import read_number
from rules.homebrew.house.parts import (
    ANY_CASE,
    FEW,
    CellText,
    Figure,
    Formula,
    Key,
    Label,
    RuleFilePart,
    misplaced_setting,
    with_implied_type,
)


class BlankType(StrEnum):
    NUMBER = "number"
    CHOICE = "choice"
    ITEM = "item"
    PLACE = "place"
    NATION = "nation"
    NAME = "name"
    TEXT = "text"
    PICTURE = "picture"


_IMPLIED_BY = {"options": BlankType.CHOICE, "of": BlankType.ITEM}
_BELONGS_TO = {
    **{setting: (kind,) for setting, kind in _IMPLIED_BY.items()},
    **dict.fromkeys(("min", "max", "per_turn", "decimals", "unit"), (BlankType.NUMBER,)),
    "default": (BlankType.NUMBER, BlankType.CHOICE, BlankType.NAME, BlankType.TEXT, BlankType.PICTURE),
}


def _as_table(options: Any) -> Any:
    """A choice's options, each with a table of figures.

    A list of names has no figures, and a name with one figure has it as its `value`.
    """
    if isinstance(options, list) and all(isinstance(name, str) for name in options):
        return {name: {} for name in options}
    if isinstance(options, Mapping):
        return {name: row if isinstance(row, Mapping) else {"value": row} for name, row in options.items()}
    return options


class ActionBlank(RuleFilePart):
    """Something that an action's order asks the player for."""

    name: Label
    type: Annotated[BlankType, ANY_CASE] = BlankType.NUMBER
    min: Formula | None = None
    """Without it, a number must be more than 0."""
    max: Formula | None = None
    per_turn: Formula | None = None
    """The most in all of a turn's orders for the action."""
    decimals: int = Field(default=0, ge=0, le=2)
    unit: str = Field(default="", max_length=20)
    options: Annotated[dict[Label, Annotated[dict[Key, Figure], FEW]], FEW, BeforeValidator(_as_table)] = Field(
        default_factory=dict
    )
    """Each with its figures."""
    of: Key | None = None
    """The list stat that an item is of."""
    default: CellText | None = None
    """With one, the blank may be left out."""

    @model_validator(mode="before")
    @classmethod
    def _implied_type(cls, data: Any) -> Any:
        return with_implied_type(data, _IMPLIED_BY)

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if setting := misplaced_setting(self, self.type, _BELONGS_TO):
            raise ValueError(f"{indefinite(self.type)} blank takes no `{setting}`")
        if self.type is BlankType.ITEM and self.of is None:
            raise ValueError('an item needs the list that it is of, as in `of = "arsenal"`')
        if self.type is BlankType.CHOICE:
            self._check_options()
        if self.type is BlankType.NUMBER and self.default is not None:
            usual = read_number(self.default)
            if usual is None or usual != round(usual, self.decimals):
                raise ValueError("its `default` must be a plain number, with no more places than `decimals`")
        return self

    @property
    def figures(self) -> list[str]:
        """The names of the figures that each option of a choice has."""
        return list(next(iter(self.options.values()), ()))

    def _check_options(self) -> None:
        if not self.options:
            raise ValueError('a choice needs its `options`, as in `options = ["land", "sea"]`')
        columns = dict.fromkeys(column for row in self.options.values() for column in row)
        for name, row in self.options.items():
            if lacking := [f"`{column}`" for column in columns if column not in row]:
                raise ValueError(f"the option “{name}” lacks {listed(lacking)}, which another option has")
        if self.default is not None and self.default not in self.options:
            raise ValueError(f"its `default` must be {listed(self.options, 'or', most=8)}")
