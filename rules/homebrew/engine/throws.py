"""A formula's dice, made to explain themselves without giving away a stat that their readers may not know."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.core.dice import Roll
from rules.core.dice.checks import Band
from rules.homebrew.engine.wording import in_figures, in_words
from rules.homebrew.house.sections.actions import ActionOutcome


@dataclass(frozen=True, slots=True)
class Throw:
    """What a formula with dice came to, and its rolls."""

    total: Fraction
    rolls: Sequence[Roll]
    """Those of `HITS` already have a check."""
    is_open: bool
    """Whoever is shown the dice may know all else in the formula."""

    @property
    def _is_one_sum(self) -> bool:
        return len(self.rolls) == 1 and self.rolls[0].check is None

    def by(self, thrower: str) -> list[Roll]:
        """The rolls as they are shown: who threw what, and what it came to."""
        if not self.is_open:
            return [roll.judged(f"{thrower}, before secret modifiers", each=True) for roll in self.rolls]
        if self._is_one_sum:
            (roll,) = self.rolls
            return [roll.judged(thrower, modifiers={"modifiers": in_figures(self.total - roll.total)})]
        is_plain_hits = all(roll.check for roll in self.rolls) and self.total == sum(roll.hits for roll in self.rolls)
        title = thrower if is_plain_hits else f"{thrower}, {in_words(self.total)} in all"
        return [roll.judged(title, roll.check.bands if roll.check else (), each=True) for roll in self.rolls]

    def toward(self, outcomes: Sequence[ActionOutcome], thrower: str, opposition: "Throw") -> list[Roll]:
        """As `by`, with the outcome that it leads to where that can be shown as one open sum against whole marks."""
        if self.is_open and not opposition.is_open:
            return self.by(f"{thrower}, against a secret score")
        figures = [self.total, opposition.total, *(Fraction(outcome.up_to or 0) for outcome in outcomes)]
        if not (outcomes and self.is_open and self._is_one_sum and all(figure.denominator == 1 for figure in figures)):
            return self.by(thrower)
        (roll,) = self.rolls
        bands = [Band(one.name, None if one.up_to is None else int(one.up_to)) for one in outcomes]
        modifiers = {"modifiers": int(self.total) - roll.total, "opposition": -int(opposition.total)}
        return [roll.judged(thrower, bands, modifiers)]
