"""`[actions.KEY]` and their outcomes."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.core.wording.words import slug
from rules.homebrew.house.parts import FEW, NAMED, Figure, Formula, Formulas, Label, Sentence
from rules.homebrew.house.sections.blanks import ActionBlank, BlankType
from rules.homebrew.house.sections.order_forms import check_form
from rules.homebrew.house.sections.shared import Effects, Ideas, Orderable


class ActionOutcome(Effects):
    """One row of an action's table of outcomes."""

    name: Label
    up_to: Figure | None = None
    """The highest result that gives it. The last outcome takes all that is left."""
    target_text: Sentence = ""
    refund: bool = False


MOST_BLANKS = 6


def _with_types(blanks: Any) -> Any:
    """Spell out `ally = "nation"` as `ally = { type = "nation" }`."""
    if not isinstance(blanks, Mapping):
        return blanks
    return {key: {"type": blank} if isinstance(blank, str) else blank for key, blank in blanks.items()}


class Action(Orderable, Effects):
    """Something that a player can try, which dice or the moderator may decide.

    Its own effects happen whatever the outcome.
    """

    blanks: Annotated[dict[str, ActionBlank], Field(max_length=MOST_BLANKS), NAMED, BeforeValidator(_with_types)] = (
        Field(default_factory=dict)
    )
    form: str = Field(default="", max_length=200)
    """How it is typed, as in `borrow {sum} for {term} years`."""
    fixed: Formulas = Field(default_factory=dict)
    """Values that its other formulas can use by name."""
    target: bool = False
    place: bool = False
    """The order names any place on the map."""
    written: bool = False
    covert: bool = False
    judged: bool = False
    roll: Formula | None = None
    against: Formula | None = None
    """Taken from `roll`, to make a contest."""
    outcomes: Annotated[tuple[ActionOutcome, ...], FEW] = ()
    ideas: Ideas = ()

    @model_validator(mode="after")
    def _can_be_typed(self) -> Self:
        kinds = [blank.type for blank in self.blanks.values()]
        most_text_blanks = 0 if self.written else 1
        if kinds.count(BlankType.TEXT) > most_text_blanks:
            raise ValueError('an order has only one text, which follows its colon; a short one can be a "name"')
        if kinds.count(BlankType.PICTURE) > 1:
            raise ValueError("an order has only one picture")
        if self.form:
            check_form(self.form, self.typed_blanks)
        return self

    @model_validator(mode="after")
    def _table_is_whole(self) -> Self:
        if not self.outcomes:
            if self.judged:
                raise ValueError("it needs `outcomes`")
            if not any(getattr(self, setting) for setting in Effects.model_fields):
                raise ValueError("it needs `outcomes`, or effects of its own")
            return self
        *bands, last = self.outcomes
        limits = [outcome.up_to for outcome in bands if outcome.up_to is not None]
        if len({slug(outcome.name) for outcome in self.outcomes}) < len(self.outcomes):
            raise ValueError("each outcome needs a name of its own")
        if self.roll is None:
            if self.against or limits or (bands and not self.judged):
                raise ValueError("it needs a `roll` to choose among its outcomes")
        elif len(limits) < len(bands):
            lacking = next(outcome for outcome in bands if outcome.up_to is None)
            raise ValueError(f"the outcome “{lacking.name}” needs an `up_to`; only the last goes without")
        elif limits != sorted(set(limits)):
            raise ValueError("each outcome's `up_to` must be higher than the one before")
        if last.up_to is not None:
            raise ValueError(f"the last outcome, “{last.name}”, takes every higher result, so it has no `up_to`")
        return self

    @property
    def in_public(self) -> bool:
        always_news = bool(self.news) or (bool(self.outcomes) and all(outcome.news for outcome in self.outcomes))
        return always_news and not self.covert

    @property
    def is_certain(self) -> bool:
        return self.roll is None and not self.judged

    @property
    def typed_blanks(self) -> list[str]:
        """The keys that its form places. A picture and a text always come last."""
        built_in = [key for key, is_asked in (("target", self.target), ("place", self.place)) if is_asked]
        last = (BlankType.TEXT, BlankType.PICTURE)
        return [*built_in, *(key for key, blank in self.blanks.items() if blank.type not in last)]
