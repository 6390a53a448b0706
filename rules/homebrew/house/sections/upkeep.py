"""`[[steps]]` and `[[events]]`."""

from typing import Annotated, Literal

from pydantic import Field

from rules.homebrew.house.parts import ANY_CASE, Formula, Label
from rules.homebrew.house.sections.shared import Effects


class Step(Effects):
    """Effects that each faction gets as a turn ends, such as its income."""

    name: Label
    when: Formula | None = None
    every: int = Field(default=1, ge=1)
    once: Annotated[Literal["each", "first"] | None, ANY_CASE] = None
    """It happens in only one turn: of each faction's game, or of the whole game."""
    secret: bool = False
    place: bool = False
    """It runs for each place that the faction owns."""


class RandomEvent(Step):
    """A step that happens by chance."""

    chance: Formula
    """In percent, each turn."""
    everyone: bool = False
    """One roll for the whole world."""
