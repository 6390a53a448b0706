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
from rules.homebrew.engine.consequences import Reckoning
from rules.homebrew.engine.effects import Shift, describe
from rules.homebrew.engine.turn import position_in
from rules.homebrew.engine.turn_scope import Clerk
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.syntax import BRACES
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.upkeep import RandomEvent, Step
from rules.homebrew.state.milestones import is_spent, key_of_step, record
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import Proofreader
from rules.homebrew.toolkit.topic_writer import SECRET, Chapter, TopicWriter
from rules.homebrew.view import HomebrewDraft

StepT = TypeVar("StepT", bound=Step)

SECTION = "End of the turn"
EVENTS = "Events"
_CHANCE_DIE = 10_000
"""Chances count to a hundredth of a percent."""
_IN_PERCENT = re.compile(r"[\d.]+ ?%")


def due(steps: Iterable[StepT], turn: int) -> Iterator[StepT]:
    return (step for step in steps if turn % step.every == 0)


def _clerks(turn: HomebrewTurn, faction: FactionId, step: Step, label: str) -> Iterator[Clerk]:
    """One for the faction or, if the step runs by place, one for each of its places."""
    if is_spent(turn.state, step, faction):
        return
    if not step.place:
        yield Clerk.of(turn, faction, step.name, label)
        return
    position = position_in(turn, faction)
    for place in position.map.owned(faction):
        yield Clerk(turn, position, f"{step.name} in {position.map.name(place)}", f"{label}/{place}/{faction}").at(
            place
        )


def draw_events(turn: HomebrewTurn) -> None:
    for event in due(turn.state.house.events, turn.number):
        label = f"event-{slug(event.name)}"
        clerks = [clerk for faction in turn.factions for clerk in _clerks(turn, faction, event, label)]
        exposed = [clerk for clerk in clerks if clerk.holds(event.when)]
        if event.everyone:
            struck = exposed if exposed and _happens(exposed[0], event, label) else []
        else:
            struck = [clerk for clerk in exposed if _happens(clerk, event, clerk.label)]
        for clerk in struck:
            with_news = not event.everyone or clerk is struck[0]
            if line := _line(clerk.book, event, _run(clerk, event, EVENTS, with_news=with_news)):
                turn.tell(only(clerk.own.faction), "random-event", EVENTS, sentences(line), weight=Weight.NOTABLE)


def _happens(clerk: Clerk, event: RandomEvent, label: str) -> bool:
    return clerk.turn.dice.roll(f"chance/{label}", _CHANCE_DIE).total <= clerk.number(event.chance) * _CHANCE_DIE / 100


def run_steps(turn: HomebrewTurn) -> None:
    for faction in turn.factions:
        lines = []
        for step in due(turn.state.house.steps, turn.number):
            clerks = _clerks(turn, faction, step, f"step-{slug(step.name)}")
            shifts = [shift for clerk in clerks if clerk.holds(step.when) for shift in _run(clerk, step, SECTION)]
            lines.append(_line(turn.state.house, step, shifts))
        if any(lines):
            turn.tell(only(faction), "steps", SECTION, sentences(*lines))


def _title(step: Step) -> str:
    return UNEXPLAINED if step.secret else step.name


def _line(book: RuleBook, step: Step, shifts: Iterable[Shift]) -> str:
    changed = describe(book, shifts)
    return f"{_title(step)}: {changed}" if changed else ""


def _run(clerk: Clerk, step: Step, section: str, *, with_news: bool = True) -> list[Shift]:
    """A step with a text of its own is told at once. Any other gives back what it did, for the caller to tell."""
    turn = clerk.turn
    faction = clerk.own.faction
    consequences = clerk.work_out(step, cause=step.name)
    record(turn.state, step, faction)
    shifts = commit(turn, faction, consequences.changes, _title(step))
    changed = describe(clerk.book, shifts)
    follow_through(turn, faction, consequences, step.name, is_secret=step.secret)
    if with_news:
        announce(turn, "News", consequences.news)
    if step.secret and changed:
        turn.tell(MODERATORS, "secret-step", "Hidden stats", f"{step.name} struck {clerk.own.nation.name}: {changed}.")
    if not consequences.text:
        return shifts
    turn.tell(only(faction), "step-told", section, sentences(consequences.text, changed), weight=Weight.NOTABLE)
    return []


def foresee_steps(draft: HomebrewDraft, coming: Forecast) -> None:
    position = coming.position
    for step in due(position.book.steps, position.turn):
        if step.secret or key_of_step(step) in draft.view.spent:
            continue
        places = position.map.owned(position.faction) if step.place else ("",)
        reckonings = [Reckoning(coming.scope().at(place), step.name, position.faction) for place in places]
        coming.expect(step.name, *(reckoning.provided(step.when, step) for reckoning in reckonings))


def _proofread(reader: Proofreader) -> None:
    milestones: dict[str, str] = {}
    for section, steps in (("steps", reader.book.steps), ("events", reader.book.events)):
        for row, step in enumerate(steps, 1):
            where = f"{section}.{row}"
            about = reader.subjects(where, place=step.place)
            reader.formula(f"{where}.when", step.when, about)
            reader.effects(where, step, about)
            if step.once and (first := milestones.setdefault(key_of_step(step), where)) != where:
                reader.problems.append(f"{where}.name: {first} has it too, and what happens `once` needs its own")
            if isinstance(step, RandomEvent):
                reader.formula(f"{where}.chance", step.chance, about)
                reader.not_negative(f"{where}.chance", step.chance)
                if _IN_PERCENT.fullmatch(step.chance):
                    percent = step.chance.rstrip("% ")
                    reader.problems.append(f"{where}.chance: it is in percent already, so write `chance = {percent}`")
                if step.everyone:
                    reader.about_the_world(where, step.chance, *BRACES.findall(step.news))


def write_step(writer: TopicWriter, step: Step) -> str:
    if step.secret and not writer.sees_all:
        return ""
    terms = [f"every {number(step.every)} turns"] if step.every > 1 else []
    if isinstance(step, RandomEvent):
        chance = "a secret chance" if (shown := writer.formula(step.chance)) == SECRET else f"{shown}%"
        terms.append(f"{chance} for {'the whole world' if step.everyone else 'each faction'}")
    if step.place:
        terms.append("in each place")
    if step.once:
        terms.append("once for each faction" if step.once == "each" else "only for the first to get it")
    if step.when:
        terms.append(f"if {writer.formula(step.when)}")
    title = f"{step.name} ({listed(terms)})" if terms else step.name
    return f"{title}: {writer.effects(step) or 'no change to your stats'}."


def _topics(writer: TopicWriter) -> Iterator[Chapter]:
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


MECHANIC = Mechanic(proofread=_proofread, topics=_topics, carry_over=_carry_over, on_split=_on_split)
