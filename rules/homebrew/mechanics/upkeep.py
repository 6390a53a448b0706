"""The end of a turn: random events, and the rule book's own steps such as income and upkeep."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TypeVar

from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS, Weight, only
from rules.core.wording.prose import listed, number
from rules.core.wording.words import slug
from rules.homebrew.engine.committing import UNEXPLAINED, announce, commit, follow_through
from rules.homebrew.engine.consequences import EffectCalculator
from rules.homebrew.engine.effects import AppliedChange, describe
from rules.homebrew.engine.turn import position_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.syntax import BRACES
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.upkeep import RandomEvent, Step
from rules.homebrew.state.milestones import is_spent, key_of_step, record
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import SECRET, TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft

StepT = TypeVar("StepT", bound=Step)

SECTION = "End of the turn"
EVENTS = "Events"
_CHANCE_DIE = 10_000
"""Chances count to a hundredth of a percent."""
_IN_PERCENT = re.compile(r"[\d.]+ ?%")


def due(steps: Iterable[StepT], turn: int) -> Iterator[StepT]:
    """The steps that happen in that turn."""
    return (step for step in steps if turn % step.every == 0)


def _scopes_for(turn: HomebrewTurn, faction: FactionId, step: Step, label: str) -> Iterator[TurnScope]:
    """A scope for the faction or, if the step runs by place, one for each of its places."""
    if is_spent(turn.state, step, faction):
        return
    if not step.place:
        yield TurnScope.of(turn, faction, step.name, label)
        return
    position = position_in(turn, faction)
    for place in position.map.owned(faction):
        title = f"{step.name} in {position.map.name(place)}"
        yield TurnScope(turn, position, title, f"{label}/{place}/{faction}").at(place)


def draw_events(turn: HomebrewTurn) -> None:
    for event in due(turn.state.house.events, turn.number):
        label = f"event-{slug(event.name)}"
        scopes = [scope for faction in turn.factions for scope in _scopes_for(turn, faction, event, label)]
        exposed = [scope for scope in scopes if scope.holds(event.when)]
        if event.everyone:
            struck = exposed if exposed and _happens(exposed[0], event, label) else []
        else:
            struck = [scope for scope in exposed if _happens(scope, event, scope.label)]
        for scope in struck:
            with_news = not event.everyone or scope is struck[0]
            if line := _line(scope.book, event, _run(scope, event, EVENTS, with_news=with_news)):
                turn.tell(only(scope.own.faction), "random-event", EVENTS, sentences(line), weight=Weight.NOTABLE)


def _happens(scope: TurnScope, event: RandomEvent, label: str) -> bool:
    return scope.turn.dice.roll(f"chance/{label}", _CHANCE_DIE).total <= scope.number(event.chance) * _CHANCE_DIE / 100


def run_steps(turn: HomebrewTurn) -> None:
    for faction in turn.factions:
        lines = []
        for step in due(turn.state.house.steps, turn.number):
            scopes = _scopes_for(turn, faction, step, f"step-{slug(step.name)}")
            applied_changes = []
            for scope in scopes:
                if scope.holds(step.when):
                    applied_changes += _run(scope, step, SECTION)
            lines.append(_line(turn.state.house, step, applied_changes))
        if any(lines):
            turn.tell(only(faction), "steps", SECTION, sentences(*lines))


def _title(step: Step) -> str:
    return UNEXPLAINED if step.secret else step.name


def _line(book: RuleBook, step: Step, applied_changes: Iterable[AppliedChange]) -> str:
    changed = describe(book, applied_changes)
    return f"{_title(step)}: {changed}" if changed else ""


def _run(scope: TurnScope, step: Step, section: str, *, with_news: bool = True) -> list[AppliedChange]:
    """Carry out a step. One with a text of its own is told at once; any other returns what it did, to be told."""
    turn = scope.turn
    faction = scope.own.faction
    consequences = scope.work_out(step, cause=step.name)
    record(turn.state, step, faction)
    applied_changes = commit(turn, faction, consequences.changes, _title(step))
    changed = describe(scope.book, applied_changes)
    follow_through(turn, faction, consequences, step.name, is_secret=step.secret)
    if with_news:
        announce(turn, "News", consequences.news)
    if step.secret and changed:
        turn.tell(MODERATORS, "secret-step", "Hidden stats", f"{step.name} struck {scope.own.nation.name}: {changed}.")
    if not consequences.text:
        return applied_changes
    turn.tell(only(faction), "step-told", section, sentences(consequences.text, changed), weight=Weight.NOTABLE)
    return []


def foresee_steps(draft: HomebrewDraft, forecast: Forecast) -> None:
    position = forecast.position
    for step in due(position.book.steps, position.turn):
        if step.secret or key_of_step(step) in draft.view.spent:
            continue
        places = position.map.owned(position.faction) if step.place else ("",)
        calculators = [EffectCalculator(forecast.scope().at(place), step.name, position.faction) for place in places]
        forecast.expect(step.name, *(calculator.provided(step.when, step) for calculator in calculators))


def _check_rules(checker: RuleChecker) -> None:
    milestones: dict[str, str] = {}
    for section, steps in (("steps", checker.book.steps), ("events", checker.book.events)):
        for row, step in enumerate(steps, 1):
            where = f"{section}.{row}"
            about = checker.subjects(where, place=step.place)
            checker.formula(f"{where}.when", step.when, about)
            checker.effects(where, step, about)
            if step.once and (first := milestones.setdefault(key_of_step(step), where)) != where:
                checker.problems.append(f"{where}.name: {first} has it too, and what happens `once` needs its own")
            if isinstance(step, RandomEvent):
                checker.formula(f"{where}.chance", step.chance, about)
                checker.not_negative(f"{where}.chance", step.chance)
                if _IN_PERCENT.fullmatch(step.chance):
                    percent = step.chance.rstrip("% ")
                    checker.problems.append(f"{where}.chance: it is in percent already, so write `chance = {percent}`")
                if step.everyone:
                    checker.about_the_world(where, step.chance, *BRACES.findall(step.news))


def write_step(writer: TopicWriter, step: Step) -> str:
    """A step's line in `/rules`."""
    if step.secret and not writer.sees_all:
        return ""
    terms = [f"every {number(step.every)} turns"] if step.every > 1 else []
    if isinstance(step, RandomEvent):
        shown = writer.formula(step.chance)
        chance = "a secret chance" if shown == SECRET else f"{shown}%"
        terms.append(f"{chance} for the whole world" if step.everyone else f"{chance} for each faction")
    if step.place:
        terms.append("in each place")
    if step.once:
        terms.append("once for each faction" if step.once == "each" else "only for the first to get it")
    if step.when:
        terms.append(f"if {writer.formula(step.when)}")
    title = f"{step.name} ({listed(terms)})" if terms else step.name
    return f"{title}: {writer.effects(step) or 'no change to your stats'}."


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    if events := writer.book.events:
        yield "Random events", ["Each is rolled for as a turn ends.", *(write_step(writer, event) for event in events)]


def _carry_over(old: World, new: World) -> Iterable[Loss]:
    kept = {key_of_step(step) for step in (*new.house.steps, *new.house.events) if step.once}
    new.happened = {key: dict(turns) for key, turns in old.happened.items() if key in kept}
    return ()


def _on_split(world: World, parent: FactionId, child: FactionId, share: Fraction) -> None:
    """What has happened once to the parent has happened to the child, so that a split earns no second prize."""
    for turns in world.happened.values():
        if parent in turns:
            turns[child] = turns[parent]


MECHANIC = Mechanic(check_rules=_check_rules, topics=_topics, carry_over=_carry_over, on_split=_on_split)
