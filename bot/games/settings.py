"""How a game is run, as against what its rules are. A new setting is a field here and an option in `cogs/game.py`."""

from datetime import timedelta
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from bot.schedule.durations import read_duration
from bot.schedule.recurrence import LONGEST, SHORTEST
from bot.store.tables import Game
from rules.core.model import Frozen


def _typed_span(value: object) -> object:
    if not isinstance(value, str):
        return value
    words = value.strip().lower()
    if words in ("auto", "automatic", "default"):
        return None
    if words in ("none", "off", "no", "0"):
        return timedelta(0)
    if (span := read_duration(words)) is None or span > LONGEST:
        raise ValueError("should be a length of time up to a year, such as `30m` or `2h`, or `auto` or `none`")
    return span


Span = Annotated[timedelta | None, BeforeValidator(_typed_span)]
"""Typed as `2h`. `auto` is None, which leaves it to the length of the turn, and `none` is zero."""


class Review(StrEnum):
    """When a locked turn is held for the moderators."""

    NEEDED = "needed"
    ALWAYS = "always"
    NEVER = "never"


class GameSettings(Frozen, ser_json_timedelta="float"):
    """What `/game settings` changes. Each description is also its option's, so it has at most 100 characters."""

    early: bool = Field(True, description="Whether a turn resolves as soon as every player is ready.")
    reminders: bool = Field(True, description="Whether factions that are not ready are reminded before the deadline.")
    grace: Span = Field(
        None, description="How long a deadline waits for a silent faction. Auto is a tenth of the turn, up to an hour."
    )
    graces: int = Field(2, ge=0, le=99, description="How many times in the game it waits for each faction.")
    takeover: int = Field(
        3, ge=0, le=99, description="The computer takes a seat after this many turns missed in a row. 0 is never."
    )
    review: Review = Field(
        Review.NEEDED, description="When a turn is held for the moderators: if a ruling needs one, always, or never."
    )
    hold: Span = Field(
        None,
        description="How long a held turn waits, then takes the defaults. Auto is a quarter of the turn, up to a day.",
    )

    @field_validator("hold")
    @classmethod
    def _runs_out(cls, hold: timedelta | None) -> timedelta | None:
        if hold is not None and not SHORTEST <= hold <= LONGEST:
            raise ValueError("should be from a minute to a year. To hold no turns, set `review` to never")
        return hold


DESCRIPTIONS = {name: field.description or "" for name, field in GameSettings.model_fields.items()}


def settings_of(game: Game) -> GameSettings:
    return GameSettings.model_validate(game.settings)
