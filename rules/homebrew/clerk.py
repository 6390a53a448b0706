"""Carrying out a rule during a turn, where there are dice, a ledger, and a moderator to ask."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from rules.core.dice import Roll
from rules.core.dice.checks import at_least
from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS, Audience, Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import once_a_turn
from rules.core.wording.prose import sentence
from rules.core.wording.words import write_number
from rules.homebrew.consequences import Consequences, Reckoning
from rules.homebrew.effects import Change, Shift, change_place, describe, shift_of, stat_of, store
from rules.homebrew.formulas.functions import LARGEST, FormulaError, Value
from rules.homebrew.formulas.work import TurnWork
from rules.homebrew.house import Effects
from rules.homebrew.land.board import Board
from rules.homebrew.nations.pending import call_for
from rules.homebrew.pending import MOST_KEPT, Pending
from rules.homebrew.scope import Position, Scope, in_figures, position_of
from rules.homebrew.sections.nations import NationEffect
from rules.homebrew.state import HomebrewTurn
from rules.homebrew.stats import StatType, Visible
from rules.homebrew.throws import Throw
from rules.homebrew.vocabulary import ANYTHING, ENEMY, SIDE

UNEXPLAINED = "Unexplained"
"""What a ledger says where the reason is a secret."""


@once_a_turn
def work_of(turn: HomebrewTurn) -> TurnWork:
    """One count for the whole turn."""
    return TurnWork()


@once_a_turn
def board_in(turn: HomebrewTurn) -> Board | None:
    """One board for the whole turn, through which every change to the map is made."""
    return turn.state.board()


def forget_board(turn: HomebrewTurn) -> None:
    """After the nations have changed, which a board does not follow."""
    turn.forget(board_in)


def map_in(turn: HomebrewTurn) -> Board:
    """For steps that only a game with a map comes to."""
    board = board_in(turn)
    assert board is not None
    return board


def position_in(turn: HomebrewTurn, faction: FactionId) -> Position:
    return position_of(turn.state, faction, board_in(turn))


def witnesses(turn: HomebrewTurn, *concerned: FactionId) -> Audience:
    """Who hears of a change on the map: everyone, unless there is fog."""
    territory = turn.state.house.map
    return only(*concerned) if territory and territory.sight else everyone(*concerned)


def require_work_within_limit(turn: HomebrewTurn) -> None:
    """The last step. Orders that failed only because the turn ran out of work must not be published as failed."""
    work_of(turn).require_within_limit()


class Clerk(Scope):
    """A scope in which no formula can fail: the moderator is asked for its value instead."""

    def __init__(
        self, turn: HomebrewTurn, own: Position, title: str, label: str, target: FactionId | None = None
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
    ) -> "Clerk":
        """`label` says what is being done, for the dice. The faction is added to it."""
        return cls(turn, position_in(turn, faction), title, f"{label}/{faction}", target)

    def throw(self, times: int, sides: int, hits_on: int | None = None) -> tuple[int, ...]:
        self.work.spend(times)
        roll = self.turn.dice.roll(self.label, sides, times, public=self._public)
        if hits_on is not None:
            roll = roll.judged(self.title, at_least(hits_on, "hit", "missed"), each=True)
        self._rolls.append(roll)
        return roll.faces

    def roll(self, formula: str, *, public: bool, for_itself: bool = False) -> Throw:
        """The caller must show the dice to everyone if they are `public`. `for_itself` says that no rival sees them."""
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

    def call_for(self, effect: NationEffect) -> None:
        call_for(self.turn, self, effect)

    def work_out(self, *rules: Effects, cause: str = "") -> Consequences:
        """Without changing anything yet, so that several factions can act at the same moment.

        The caller then uses `commit` for each faction that it tells itself, and `follow_through` for the rest.
        """
        return Reckoning(self, cause or self.title).of(*rules)


def commit(turn: HomebrewTurn, faction: FactionId, changes: Iterable[Change], reason: str) -> list[Shift]:
    """Make those of the changes that are the faction's, and give back the ones that it may know of."""
    book = turn.state.house
    nation = turn.state.factions[faction]
    seen: list[Shift] = []
    hidden: list[Shift] = []
    for change in changes:
        if change.faction == faction and change.place:
            _commit_to_place(turn, change, seen, hidden)
        elif change.faction == faction:
            stat = book.stats[change.stat]
            shift = shift_of(book, nation, change)
            if stat.type is StatType.MONEY:
                turn.earn(faction, book.currency(change.stat), Decimal(shift.after) - Decimal(shift.before), reason)
            else:
                store(book, nation, shift)
            (hidden if stat.visible is Visible.MODERATOR else seen).append(shift)
    if secrets := describe(book, hidden):
        turn.tell(MODERATORS, "hidden-change", "Hidden stats", f"{nation.name}: {secrets}.")
    return seen


def _commit_to_place(turn: HomebrewTurn, change: Change, seen: list[Shift], hidden: list[Shift]) -> None:
    """The owner of another's place is told what changed there, and never by whom."""
    board = map_in(turn)
    owner = board.places[change.place].owner
    stat = stat_of(board.book, change)
    is_own = owner == change.faction or change.stat in board.book.units
    shift = change_place(board, change)
    if is_own:
        is_seen = stat.visible is not Visible.MODERATOR
    else:
        in_sight = board.in_sight_of(change.faction)
        is_seen = stat.visible is Visible.PUBLIC and (in_sight is None or change.place in in_sight)
    (seen if is_seen else hidden).append(shift)
    if owner and not is_own and stat.visible is not Visible.MODERATOR and (said := describe(board.book, [shift])):
        turn.tell(only(owner), "targeted", "At home", sentence(said), weight=Weight.NOTABLE)


def follow_through(
    turn: HomebrewTurn,
    faction: FactionId,
    consequences: Consequences,
    cause: str,
    *,
    besides: Collection[FactionId | None] = (),
    is_secret: bool = False,
    is_covert: bool = False,
) -> None:
    """Keep what is still to come, and change and tell every other faction but those that the caller has `besides`."""
    name = turn.state.name_of(faction)
    for pending in _those_that_fit(turn, faction, consequences.pending, cause):
        hidden = {"is_secret": is_secret or pending.is_secret, "is_covert": is_covert}
        turn.state.pending.append(pending.model_copy(update=hidden))
    reason = UNEXPLAINED if is_secret or is_covert else f"{name}'s {cause}"
    others = dict.fromkeys(change.faction for change in consequences.changes)
    for other in (one for one in others if one != faction and one not in besides):
        if changed := describe(turn.state.house, commit(turn, other, consequences.changes, reason)):
            turn.tell(only(other), "affected", "At home", f"{reason}: {changed}.", weight=Weight.NOTABLE)
    for failure in consequences.failures:
        text = f"Part of {name}'s {cause} did not happen, because a formula {failure}."
        turn.tell(MODERATORS, "effect-failed", "Faults in the rules", text, weight=Weight.NOTABLE)


def _those_that_fit(turn: HomebrewTurn, faction: FactionId, coming: list[Pending], cause: str) -> list[Pending]:
    """Effects that leave more effects would otherwise grow until no turn could be played."""
    if not coming:
        return []
    room = max(MOST_KEPT - sum(one.faction == faction for one in turn.state.pending), 0)
    told = _told_of_overflow(turn)
    if len(coming) > room and faction not in told:
        told.add(faction)
        name = turn.state.name_of(faction)
        text = f"{name} has {MOST_KEPT:,} effects to come, which is the most. Those that {cause} left are dropped."
        turn.tell(MODERATORS, "effect-failed", "Faults in the rules", text, weight=Weight.NOTABLE)
    return coming[:room]


@once_a_turn
def _told_of_overflow(turn: HomebrewTurn) -> set[FactionId]:
    return set()


def announce(turn: HomebrewTurn, section: str, news: str, *concerned: FactionId, rolls: Sequence[Roll] = ()) -> None:
    if news:
        turn.tell(everyone(*concerned), "news", section, news, weight=Weight.MAJOR, rolls=rolls)


def sentences(*parts: str) -> str:
    return " ".join(part if part.endswith(("”", '"')) else sentence(part) for part in parts if part)
