"""Tries a changed game on a copy, with its pages and its next turns, so that no edit can leave it unplayable."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.games.campaign import Campaign
from bot.games.playing import figures
from bot.games.playing.signed_orders import filed_orders
from bot.games.storage.positions import Position
from bot.render.parts import drawn, plain_text
from bot.render.reports import Results
from bot.work.errors import OverLimit
from bot.work.workers import Workers
from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.resolve import Inputs, computer_proposals, resolve, with_computer_orders
from rules.core.model import FactionId
from rules.core.orders import Filed
from rules.core.wording.prose import shortened

# Never the game's own dice, which a refusal could give away.
_DICE = Secrets.from_seed("trial")
_MOST_MAPPED = 2


class WouldBreak(Refused):
    """A change would make the game unplayable. Its words say what would fail, and why."""


@dataclass(frozen=True, slots=True)
class Trial:
    """A trial run of a game, with the orders that it has now."""

    orders: Mapping[FactionId, Sequence[Filed]] = field(default_factory=dict)
    human_seats: Sequence[FactionId] = ()
    edited: Sequence[FactionId] = ()
    """The factions whose maps are drawn. Drawing everyone's would take too long."""

    @classmethod
    def of(cls, campaign: Campaign, edited: Sequence[FactionId]) -> "Trial":
        return cls(filed_orders(campaign), campaign.seating.human_factions(), edited)

    def fault_in(self, position: Position, workers: Workers) -> str:
        """What would fail in that game and why, or nothing."""
        try:
            workers.run_within(workers.allowance.for_a_trial, self.play, position)
        except OverLimit as error:
            return f"the next turn or its pages: they would take {error.excess}"
        except WouldBreak as error:
            return str(error)
        return ""

    def play(self, position: Position) -> None:
        """Play one turn with the orders as they stand, and one in which the computer plays everyone."""
        self._show(position)
        with stage("the next turn"):
            position = _after_a_turn(position, self.orders, self.human_seats)
        with stage("the turn after next"):
            position = _after_a_turn(position, {}, ())
        Trial(edited=self.edited)._show(position)

    def _show(self, position: Position) -> None:
        """Write every page that the game would show, and draw a few maps."""
        rules = position.rules
        state = position.state
        with stage("the standings and charts"):
            rules.standings(state)
            figures.measure(position)
        with stage("the rule book"):
            rules.topics(state.house)
        mapped = [seat for seat in self.edited if seat in state.seats] or state.seats[:1]
        for seat in state.seats:
            with stage(f"{state.name_of(seat)}'s pages"):
                view = position.view(seat)
                draft = rules.draft(view, rules.load_orders(state.house, self.orders.get(seat, ())))
                for page in rules.pages(view).values():
                    plain_text(page(draft))
                rules.warnings(draft)
                rules.voice(view)
            with stage(f"{state.name_of(seat)}'s maps"):
                for make_map in rules.maps(view).values():
                    picture = make_map(view)
                    if seat in mapped[:_MOST_MAPPED]:
                        drawn(picture)


def _after_a_turn(
    position: Position, filed: Mapping[FactionId, Sequence[Filed]], human_seats: Sequence[FactionId]
) -> Position:
    rules = position.rules_sharing_views
    state = position.state
    if state.ending:
        return position
    computer = [seat for seat in state.seats if seat not in human_seats]
    orders = computer_proposals(rules, state, [seat for seat in computer if seat not in filed], _DICE)
    orders |= position.load_orders(filed)
    outcome = resolve(rules, state, Inputs(with_computer_orders(rules, state, orders, computer, _DICE)), Dice(_DICE))
    results = Results(rules, outcome.state, outcome.record)
    for page in (results.gazette(), results.account(), *map(results.report, state.seats)):
        plain_text(page)
    # As it would be stored and read back, which checks its bounds.
    return Position(position.rules, rules.state_type.model_validate_json(outcome.state.model_dump_json()))


@contextmanager
def stage(what: str, *, unless: type[Exception] = MemoryError) -> Iterator[None]:
    """Turn any failure into a refusal that says what it would break."""
    try:
        yield
    except (MemoryError, unless):
        raise
    except Exception as error:
        raise WouldBreak(f"{what}: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error).rstrip(".")
    if isinstance(error, KeyError):
        return f"it refers to {shortened(str(error), 60)}, which does not exist"
    if isinstance(error, ZeroDivisionError):
        return "it would divide by zero"
    if isinstance(error, ArithmeticError):
        return "a figure would be too large or too small to work with"
    if isinstance(error, IndexError | StopIteration):
        return "something that the rules need would be missing"
    return "a figure would be outside what the rules allow for"
