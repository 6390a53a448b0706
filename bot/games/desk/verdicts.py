"""Turning what a moderator typed into a verdict, by working the turn out with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.campaign import Campaign
from bot.games.cycle.cases import Case
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.desk.editing import factions_in, require_playable
from bot.games.desk.effect_text import read_effects
from bot.games.desk.trial import Trial
from bot.games.storage.positions import Position
from rules.core.errors import Refused
from rules.core.history.changes import Verdict
from rules.core.history.edits import Difference, apply_edits, require_distinct_names
from rules.core.turns.rulings import Ruling

_NOTHING = frozenset({"none", "n/a", "-", "–", "—"})


@dataclass(frozen=True, slots=True)
class Reply:
    """What a moderator typed. A part that is None stays as it was."""

    answer: str | None = None
    story: str | None = None
    effects: str | None = None
    in_a_form: bool = False


@dataclass(frozen=True, slots=True)
class TriedVerdict:
    """A verdict, and what the turn came to with it."""

    verdict: Verdict
    rulings: Sequence[Ruling]
    """All that the turn asks, given that verdict."""
    differences: Sequence[Difference] = ()
    problem: str = ""
    effects_between: tuple[Position, Position] | None = None
    """The turn's result without any new effects, and with them."""


def try_reply(campaign: Campaign, case: Case, reply: Reply) -> TriedVerdict:
    """Work the turn out with a moderator's reply.

    What is wrong with it is refused, or noted if that would lose their words.
    """
    inputs = TurnInputs.of(campaign)
    position = campaign.position
    tried = campaign.workers.run(_work_out, inputs, position, case, reply)
    if tried.effects_between:
        try:
            require_playable(Trial(edited=factions_in(tried.verdict.effects)), *tried.effects_between, campaign.workers)
        except Refused as refusal:
            verdict = tried.verdict.model_copy(update={"effects": case.verdict.effects if case.verdict else []})
            tried = TriedVerdict(verdict, tried.rulings, problem=str(refusal))
    # A story or a form may have taken minutes to write, so a mistake does not throw it away.
    if tried.problem and not (reply.in_a_form or (reply.story and tried.verdict.story)):
        raise Refused(tried.problem)
    return tried


def _work_out(inputs: TurnInputs, position: Position, case: Case, reply: Reply) -> TriedVerdict:
    """Read a reply and resolve the turn with it, which is a job for a worker process."""
    ruling = case.ruling
    earlier = case.verdict or Verdict(value=case.answer)
    story = earlier.story if reply.story is None else unless_none(reply.story)
    value = case.answer_for_a_story if story or unless_none(reply.effects or "") else case.answer
    problem = ""
    if reply.answer is not None:
        try:
            value = ruling.read(reply.answer)
        except Refused as refusal:
            problem = str(refusal)
    verdict = Verdict(value=value, story=story)
    # Effects come after every step, so the turn asks the same with them as without.
    worked = replace(inputs, verdicts={**inputs.verdicts, ruling.key: verdict}).work_out(position)
    result = worked.after.state
    between = None
    effects = earlier.effects
    differences: Sequence[Difference] = ()
    if reply.effects is not None and not problem:
        try:
            typed = read_effects(position.rules, result, unless_none(reply.effects), ruling.audience.factions)
            edited = apply_edits(position.rules, result, typed)
            require_distinct_names(result, edited.state)
            effects = typed
            differences = edited.differences
            between = (worked.after, Position(position.rules, edited.state)) if typed else None
        except Refused as refusal:
            problem = str(refusal)
    return TriedVerdict(
        verdict.model_copy(update={"effects": effects}), worked.record.rulings, differences, problem, between
    )


def unless_none(text: str) -> str:
    """The text, or nothing if it is a word such as `none`."""
    return "" if text.strip().lower().removesuffix(".") in _NOTHING else text.strip()
