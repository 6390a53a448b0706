"""`[nations]`, and the `nation` of an effect."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.core.wording.prose import listed
from rules.homebrew.house.parts import ANY_CASE, FEW, Formula, Formulas, Key, Label, Labels, RuleFilePart, Sentence

MOST_QUESTIONS = 12
LONGEST_QUESTION = 100
COLOUR = "colour"
ALWAYS = "TRUE"

_OPERATIONS = ("add", "split", "merge", "rename", "retire")
FactionOrTarget = Annotated[Literal["faction", "target"], ANY_CASE]


def _with_conditions(entries: Any) -> Any:
    """Give each name of a list such as `["motto", "colour"]` a condition that always holds."""
    is_list_of_names = isinstance(entries, list) and all(isinstance(entry, str) for entry in entries)
    return dict.fromkeys(entries, ALWAYS) if is_list_of_names else entries


class Nations(RuleFilePart):
    """The rules for applicants, ministers, splits and what players set for themselves."""

    questions: tuple[Annotated[str, Field(min_length=1, max_length=LONGEST_QUESTION)], ...] = Field(
        default=(), max_length=MOST_QUESTIONS
    )
    """What `/game apply` asks."""
    players_set: Annotated[Formulas, BeforeValidator(_with_conditions)] = Field(default_factory=dict)
    """The stats that players write themselves, each with the condition on which they may."""
    divided: Annotated[tuple[Key, ...], FEW] = ()
    copied: Annotated[tuple[Key, ...], FEW] = ()
    """These two overrule what a stat's type says of it in a split or a merger."""
    ministers: Annotated[dict[Label, Annotated[Labels, Field(min_length=1)]], FEW] = Field(default_factory=dict)
    """Each one's title, and the orders that they may give."""


def _any_of(operations: tuple[str, ...]) -> str:
    return listed((f"`{operation}`" for operation in operations), "or")


class NationEffect(RuleFilePart):
    """An effect that adds, splits, merges, renames or retires a nation."""

    add: Sentence | None = None
    split: Sentence | None = None
    """Each of these is the new nation's name. An empty one is made up."""
    rename: Sentence | None = None
    merge: FactionOrTarget | None = None
    """The side that the other absorbs."""
    retire: FactionOrTarget | None = None
    of: FactionOrTarget = "faction"
    """The side that splits or is renamed."""
    share: Formula | None = None
    """In percent, of a split."""
    land: Formula | None = None
    """How many places an added nation gets."""
    moderator: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(getattr(self, operation) is not None for operation in _OPERATIONS) != 1:
            raise ValueError(f"it needs exactly one of {_any_of(_OPERATIONS)}")
        suits = {"of": ("split", "rename"), "share": ("split",), "land": ("add",), "moderator": ("add", "split")}
        for setting, operations in suits.items():
            if (
                self.operation not in operations
                and getattr(self, setting) != NationEffect.model_fields[setting].default
            ):
                raise ValueError(f"`{setting}` goes only with {_any_of(operations)}")
        if self.rename == "":
            raise ValueError("`rename` needs the new name")
        return self

    @property
    def operation(self) -> str:
        return next(operation for operation in _OPERATIONS if getattr(self, operation) is not None)

    @property
    def name(self) -> str:
        return self.add or self.split or self.rename or ""

    @property
    def in_words(self) -> str:
        """What it does, as `/rules` says it."""
        is_the_target = "target" in (self.of, self.merge, self.retire)
        subject, other = ("the target", "your nation") if is_the_target else ("your nation", "the target")
        return {
            "add": "a new nation is founded",
            "split": f"a new nation breaks away from {subject}",
            "merge": f"{subject} becomes part of {other}",
            "rename": f"{subject} is renamed",
            "retire": f"{subject} is out of the game",
        }[self.operation]

    @property
    def needs_a_target(self) -> bool:
        return self.merge is not None or "target" in (self.retire, self.of)
