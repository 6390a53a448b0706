"""`[nations]`, and the `nation` of an effect."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.core.wording.prose import listed
from rules.homebrew.house.parts import ANY_CASE, FEW, Formula, Formulas, Key, Label, Labels, Part, Sentence

MOST_QUESTIONS = 12
LONGEST_QUESTION = 100
COLOUR = "colour"
ALWAYS = "TRUE"

_DEEDS = ("add", "split", "merge", "rename", "retire")
Side = Annotated[Literal["faction", "target"], ANY_CASE]


def _with_conditions(entries: Any) -> Any:
    """So that `["motto", "colour"]` needs no conditions."""
    is_list_of_names = isinstance(entries, list) and all(isinstance(entry, str) for entry in entries)
    return dict.fromkeys(entries, ALWAYS) if is_list_of_names else entries


class Nations(Part):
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


class NationEffect(Part):
    add: Sentence | None = None
    split: Sentence | None = None
    """Each of these is the new nation's name. An empty one is made up."""
    rename: Sentence | None = None
    merge: Side | None = None
    """The side that the other absorbs."""
    retire: Side | None = None
    of: Side = "faction"
    """The side that splits or is renamed."""
    share: Formula | None = None
    """In percent, of a split."""
    land: Formula | None = None
    """How many places an added nation gets."""
    moderator: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(getattr(self, deed) is not None for deed in _DEEDS) != 1:
            raise ValueError(f"it needs exactly one of {listed((f'`{deed}`' for deed in _DEEDS), 'or')}")
        suits = {"of": ("split", "rename"), "share": ("split",), "land": ("add",), "moderator": ("add", "split")}
        for setting, deeds in suits.items():
            if self.deed not in deeds and getattr(self, setting) != NationEffect.model_fields[setting].default:
                raise ValueError(f"`{setting}` goes only with {listed((f'`{deed}`' for deed in deeds), 'or')}")
        if self.rename == "":
            raise ValueError("`rename` needs the new name")
        return self

    @property
    def deed(self) -> str:
        return next(deed for deed in _DEEDS if getattr(self, deed) is not None)

    @property
    def name(self) -> str:
        return self.add or self.split or self.rename or ""

    @property
    def in_words(self) -> str:
        """For `/rules`."""
        is_the_target = "target" in (self.of, self.merge, self.retire)
        subject, other = ("the target", "your nation") if is_the_target else ("your nation", "the target")
        return {
            "add": "a new nation is founded",
            "split": f"a new nation breaks away from {subject}",
            "merge": f"{subject} becomes part of {other}",
            "rename": f"{subject} is renamed",
            "retire": f"{subject} is out of the game",
        }[self.deed]

    @property
    def needs_a_target(self) -> bool:
        return self.merge is not None or "target" in (self.retire, self.of)
