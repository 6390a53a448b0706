"""Making the rulings that a moderator has answered in the file of `/mod orders`, all at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.games.access import Moderator, action
from bot.games.campaign import Campaign
from bot.games.cycle.cases import Case, raised_cases, update_cases
from bot.games.cycle.holds import keep_holding
from bot.games.cycle.review import in_words, progress, turn_buttons
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.desk.answer_blanks import Blanks, FilledIn, read_blanks
from bot.games.desk.editing import factions_in, require_playable
from bot.games.desk.effect_text import read_effects
from bot.games.desk.judging import knock_on
from bot.games.desk.trial import Trial
from bot.games.desk.verdicts import unless_none
from bot.games.shared import audit
from bot.games.shared.notices import readers
from bot.games.storage.positions import Position
from bot.messages import Message
from bot.text import Story
from rules.core.errors import Refused
from rules.core.history.changes import Verdict
from rules.core.history.edits import apply_edits, require_distinct_names
from rules.core.turns.post_rulings import poster_of
from rules.core.turns.rulings import Ruling
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, shortened
from rules.core.wording.words import slug

_LONGEST_STORY_SHOWN = 300


@dataclass(frozen=True, slots=True)
class _Answered:
    case: Case
    verdict: Verdict
    new_effects: str
    """As they were typed, and not yet in the verdict."""
    replaces_unseen: bool
    """The ruling has been answered otherwise since the file was made."""
    differences: Sequence[str] = ()


@dataclass(slots=True)
class _FiledAnswers:
    answered: list[_Answered] = field(default_factory=list)
    problems: dict[int, str] = field(default_factory=dict)
    """Why a ruling is left out, by its number."""


@action(Moderator)
def take(moderator: Moderator, text: str) -> Message:
    """Make the rulings that a file answers, after a preview.

    One that cannot be made is left out, and the others are made.
    """
    campaign = moderator.campaign
    campaign.require_started()
    before = raised_cases(campaign)
    batch = _read(campaign, read_blanks(text), before)
    rulings: Sequence[Ruling] = [case.ruling for case in before]
    if batch.answered:
        batch, rulings, plain, edited = campaign.workers.run(
            _work_out, TurnInputs.of(campaign), campaign.position, batch
        )
        if effects := [edit for one in batch.answered if one.new_effects for edit in one.verdict.effects]:
            require_playable(Trial(edited=factions_in(effects)), plain, edited, campaign.workers)
    left_out = Section("Left out", [Line(why, f"⚠️ Ruling {number}") for number, why in sorted(batch.problems.items())])
    if not batch.answered:
        lead = "" if batch.problems else "The file has no answer that I do not have already."
        return Message(Page("Nothing has changed", lead, [left_out]))
    made = count(len(batch.answered), "ruling")
    previews = [_preview(campaign, one) for one in batch.answered]
    moderator.confirm(f"Make {made}?", Message(Page("Your answers", "", [*previews, left_out])))
    # The batch has come back from a worker, with copies of the rows.
    rows = {case.number: case.row for case in before}
    for one in batch.answered:
        row = rows[one.case.number]
        row.verdict = one.verdict.model_dump(mode="json")
        row.settled = True
        row.unread_effects = ""
    cases = update_cases(campaign, rulings)
    keep_holding(campaign)
    for one in batch.answered:
        audit.record(campaign, moderator.caller, _summary(one))
    page = Page(f"Made {made}", progress(cases), [Section("", knock_on(before, cases)), left_out])
    return Message(page, turn_buttons(campaign, cases))


def _read(campaign: Campaign, filled: Sequence[FilledIn], cases: Sequence[Case]) -> _FiledAnswers:
    """Pick out the rulings whose blanks have been changed."""
    if not filled:
        raise Refused("That file has no rulings. `/mod orders` by itself gives the file to fill in.")
    if other := next((one for one in filled if one.turn != campaign.state.turn), None):
        raise Refused(f"That file is for turn {other.turn}, and it is now turn {campaign.state.turn}.")
    batch = _FiledAnswers()
    by_number = {case.number: case for case in cases}
    for one in filled:
        case = by_number.get(one.number)
        if one.blanks.stamp == one.blanks_stamp:
            continue
        if case is None or case.stamp != one.question_stamp:
            batch.problems[one.number] = "It has changed, or no longer arises. `/mod orders` gives a new file."
            continue
        try:
            answered = _answered(case, one)
        except Refused as refusal:
            batch.problems[one.number] = str(refusal)
            continue
        if answered.new_effects or answered.verdict != case.verdict or not case.row.settled:
            batch.answered.append(answered)
    return batch


def _answered(case: Case, filled: FilledIn) -> _Answered:
    blanks = filled.blanks
    standing = Blanks.of(case)
    story = unless_none(blanks.story)
    effects = unless_none(blanks.effects)
    if poster_of(case.ruling):
        # A post has no answer but its reply.
        value = case.answer
        story = "\n".join(filter(None, (blanks.answer, story)))
    elif slug(blanks.answer) == "default":
        value = case.ruling.default
    elif blanks.answer:
        value = case.ruling.read(blanks.answer)
    else:
        value = case.answer_for_a_story if story or effects else case.answer
    verdict = Verdict(value=value, story=story)
    replaces_unseen = standing.stamp != filled.blanks_stamp
    if case.verdict and effects == standing.effects and not case.row.unread_effects:
        verdict = verdict.model_copy(update={"effects": case.verdict.effects})
        effects = ""
    return _Answered(case, verdict, effects, replaces_unseen and case.verdict is not None)


def _work_out(
    inputs: TurnInputs, position: Position, batch: _FiledAnswers
) -> tuple[_FiledAnswers, Sequence[Ruling], Position, Position]:
    """The batch with its effects read, what the turn then asks, and its result without those effects and with them."""
    verdicts = {one.case.ruling.key: one.verdict for one in batch.answered}
    worked = replace(inputs, verdicts={**inputs.verdicts, **verdicts}).work_out(position)
    rules = position.rules
    state = worked.after.state
    answered: list[_Answered] = []
    problems: dict[int, str] = {}
    for one in batch.answered:
        if not one.new_effects:
            answered.append(one)
            continue
        try:
            effects = read_effects(rules, state, one.new_effects, one.case.ruling.audience.factions)
            edited = apply_edits(rules, state, effects)
            require_distinct_names(state, edited.state)
        except Refused as refusal:
            problems[one.case.number] = str(refusal)
            continue
        state = edited.state
        verdict = one.verdict.model_copy(update={"effects": effects})
        answered.append(replace(one, verdict=verdict, differences=[f"{each}." for each in edited.differences]))
    if problems:
        # Without those answers the turn may go otherwise, so the rest are tried again.
        rest = [one for one in batch.answered if one.case.number not in problems]
        return _work_out(inputs, position, _FiledAnswers(rest, batch.problems | problems))
    return _FiledAnswers(answered, batch.problems), worked.record.rulings, worked.after, Position(rules, state)


def _preview(campaign: Campaign, one: _Answered) -> Section:
    ruling = one.case.ruling
    story = one.verdict.story
    lines: list[str | Line] = [ruling.question]
    if not poster_of(ruling):
        lines.append(Line(shortened(in_words(ruling, one.verdict.value), 200), "Answer"))
    lines += (Line(difference, "Effect") for difference in one.differences)
    if story:
        label = f"To {readers(campaign, ruling.audience)}"
        shown = story if len(story) <= _LONGEST_STORY_SHOWN else f"{story[:_LONGEST_STORY_SHOWN]}…"
        lines.append(Line(count(len(story.split()), "word"), label, quote=Story(shown)))
    if one.replaces_unseen and one.case.verdict:
        since = f"⚠️ It replaces an answer given since the file was made: {in_words(ruling, one.case.answer)}."
        lines.append(Line(since, quote=one.case.verdict.story))
    return Section(f"Ruling {one.case.number}", lines)


def _summary(one: _Answered) -> str:
    ruling = one.case.ruling
    verdict = one.verdict
    story = f"Story: {verdict.story}" if verdict.story else ""
    answer = f"{shortened(in_words(ruling, verdict.value), 200)}."
    return " ".join([f"Ruling {one.case.number}. {ruling.question}", answer, *one.differences, story]).strip()
