"""Working out a rule's formulas during a turn, where there are dice and a moderator to ask."""

from decimal import Decimal
from fractions import Fraction

from rules.core.dice import Roll
from rules.core.dice.checks import at_least
from rules.core.model import FactionId
from rules.core.turns.events import only
from rules.core.turns.rulings import Ruling
from rules.core.wording.words import write_number
from rules.homebrew.engine.consequences import Consequences, EffectCalculator
from rules.homebrew.engine.nation_changes import request_nation_change
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.throws import Throw
from rules.homebrew.engine.turn import position_in, work_of
from rules.homebrew.engine.wording import in_figures
from rules.homebrew.formulas.functions import LARGEST, FormulaError, Value
from rules.homebrew.house.sections.nations import NationEffect
from rules.homebrew.house.sections.shared import Effects
from rules.homebrew.house.stats import Visible
from rules.homebrew.house.vocabulary import ANYTHING, ENEMY, SIDE
from rules.homebrew.state.world import HomebrewTurn


class TurnScope(Scope):
    """A scope in which no formula can fail: the moderator is asked for its value instead."""

    def __init__(
        self, turn: HomebrewTurn, own: FactionPosition, title: str, label: str, target: FactionId | None = None
    ) -> None:
        super().__init__(own, position_in(turn, target) if target else None, work_of(turn))
        self.turn = turn
        self.title = title
        self.label = label
        self._rolls: list[Roll] = []
        self._public = False
        self._ruled: dict[str, Fraction] = {}

    @classmethod
    def of(
        cls, turn: HomebrewTurn, faction: FactionId, title: str, label: str, target: FactionId | None = None
    ) -> "TurnScope":
        """A scope for a faction as it stands now.

        `label` says what is being done, for the dice. The faction is added to it.
        """
        return cls(turn, position_in(turn, faction), title, f"{label}/{faction}", target)

    def throw(self, times: int, sides: int, hits_on: int | None = None) -> tuple[int, ...]:
        self.work.spend(times)
        roll = self.turn.dice.roll(self.label, sides, times, public=self._public)
        if hits_on is not None:
            roll = roll.judged(self.title, at_least(hits_on, "hit", "missed"), each=True)
        self._rolls.append(roll)
        return roll.faces

    def roll(self, formula: str, *, public: bool, for_itself: bool = False) -> Throw:
        """Work out a formula, and keep its dice.

        The caller must show the dice to everyone if they are `public`. `for_itself` says that no rival sees them.
        """
        self._rolls = []
        self._public = public
        total = self.number(formula)
        rolls = self._rolls
        self._rolls = []
        self._public = False
        return Throw(total, rolls, self._is_open(formula, for_itself))

    def _is_open(self, formula: str, for_itself: bool) -> bool:
        vocabulary = self.book.vocabulary
        if vocabulary.is_secret(formula, self.bindings):
            return False
        terms = vocabulary.terms_of(formula, ANYTHING, self.bindings)
        private = [name.partition(".") for name, term in terms.items() if term.visible is not Visible.PUBLIC]
        if for_itself:
            return all(not dot or subject in self.book.stats for subject, dot, _ in private)
        return all(dot and subject in (SIDE, ENEMY) for subject, dot, _ in private)

    def value(self, formula: str, default: Fraction = Fraction(0)) -> Value:
        try:
            return super().value(formula)
        except FormulaError as error:
            if formula not in self._ruled:
                self._ruled[formula] = self._ask(formula, error, default)
            return self._ruled[formula]

    def _ask(self, formula: str, error: FormulaError, default: Fraction) -> Fraction:
        ruling = Ruling(
            key=f"formula/{self.label}",
            question=f"{self.title}: what should `{formula}` come to for {self.own.nation.name}?",
            audience=only(self.own.faction),
            default=write_number(in_figures(default)),
            bounds=(Decimal(-LARGEST), Decimal(LARGEST)),
            context=f"The formula {error}. For a condition, 1 is yes and 0 is no.",
            about=f"On {self.title}:",
        )
        return Fraction(self.turn.ask(ruling))

    def request_nation_change(self, effect: NationEffect) -> None:
        request_nation_change(self.turn, self, effect)

    def work_out(self, *rules: Effects, cause: str = "") -> Consequences:
        """Work out the rules' effects and change nothing yet, so that several factions can act at the same moment.

        The caller then uses `commit` for each faction that it tells itself, and `follow_through` for the rest.
        """
        return EffectCalculator(self, cause or self.title).of(*rules)
