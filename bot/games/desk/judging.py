"""Answering rulings."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.access import Moderator, action, query
from bot.games.campaign import Campaign
from bot.games.cycle.cases import Case, raised_cases, update_cases
from bot.games.cycle.holds import keep_holding
from bot.games.cycle.review import OnCard, card, in_words, progress, turn_buttons, verdict_lines
from bot.games.desk.verdicts import Reply, try_reply
from bot.games.shared import audit
from bot.messages import Message
from bot.render.suggestions import with_remark
from bot.store.tables import Phase
from bot.text import code
from rules.core.errors import Refused
from rules.core.history.changes import Verdict
from rules.core.turns.post_rulings import poster_of
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, sentence, shortened


def _require_turn(campaign: Campaign, turn_id: int) -> None:
    campaign.require_running()
    if turn_id != campaign.game.turn_id:
        raise Refused("That belonged to a turn that is over, or was rolled back. `/mod queue` shows what waits now.")


def find_case(campaign: Campaign, wanted: str | OnCard) -> Case:
    """The ruling that was typed, or that a card showed if it still asks the same."""
    campaign.require_running()
    cases = {str(case.number): case for case in raised_cases(campaign)}
    if isinstance(wanted, OnCard):
        _require_turn(campaign, wanted.turn_id)
        case = cases.get(str(wanted.number))
        if case is None or case.stamp != wanted.stamp:
            raise Refused(f"Ruling {wanted.number} has changed, or no longer arises. See `/mod queue`.")
        return case
    if not cases:
        raise Refused("There is no ruling to make. They come up when a turn is held, or on `/turn preview`.")
    words = wanted.lower().replace("ruling", "").replace("#", "").split()
    if not words or words[0] not in cases:
        raise Refused(f"There is no ruling “{shortened(wanted, 20)}”. `/mod queue` lists them by number.")
    return cases[words[0]]


@query(Moderator)
def ruling_names(moderator: Moderator) -> dict[str, str]:
    cases = sorted(raised_cases(moderator.campaign), key=lambda case: not case.waits)
    return {str(case.number): f"{case.number} · {case.ruling.question} {case.ruling.quote}" for case in cases}


@query(Moderator)
def answer_names(moderator: Moderator, typed: str) -> dict[str, str]:
    ruling = find_case(moderator.campaign, typed).ruling
    options = ruling.options or ({ruling.default: ruling.default} if ruling.default else {})
    return {key: with_remark(name, "the default") if key == ruling.default else name for key, name in options.items()}


@query(Moderator)
def show(moderator: Moderator, typed: str) -> Message:
    campaign = moderator.campaign
    return card(campaign, find_case(campaign, typed), raised_cases(campaign))


@query(Moderator)
def show_next(moderator: Moderator, subject: str) -> Message:
    turn_id, after = map(int, subject.split("/"))
    _require_turn(moderator.campaign, turn_id)
    return _next(moderator.campaign, raised_cases(moderator.campaign), after)


def _next(campaign: Campaign, cases: Sequence[Case], after: int) -> Message:
    """The card of the next ruling that waits after that number, going round to the first."""
    waiting = sorted((case for case in cases if case.waits), key=lambda case: case.number <= after)
    if waiting:
        return card(campaign, waiting[0], cases)
    held = campaign.game.phase is Phase.HELD
    lead = f"Turn {campaign.state.turn} is ready to publish." if held else "Your answers are kept for the turn."
    return Message(Page(progress(cases).rstrip("."), lead), turn_buttons(campaign, cases))


@action(Moderator)
def rule(moderator: Moderator, typed: str, reply: Reply) -> Message:
    """Answer a ruling that was named in a command."""
    case = find_case(moderator.campaign, typed)
    if poster_of(case.ruling) and reply.answer:
        # A post has no answer but its reply.
        reply = replace(reply, answer=None, story="\n".join(filter(None, (reply.answer, reply.story))))
    return _rule(moderator, case, reply)


@action(Moderator)
def rule_on_card(moderator: Moderator, subject: str) -> Message:
    """Answer a ruling with one of its card's buttons."""
    on_card = OnCard.parse(subject)
    case = find_case(moderator.campaign, on_card)
    tapped = Reply(None if on_card.option is None else list(case.ruling.options or {})[on_card.option])
    return rule_as_shown(moderator, case, on_card, tapped)


def rule_as_shown(moderator: Moderator, case: Case, on_card: OnCard, reply: Reply) -> Message:
    """Make a ruling from a card or a form, asking first if it would replace an answer given since that was shown."""
    if on_card.seen not in (None, case.verdict_stamp) and _alters(case, reply):
        standing = [Line(in_words(case.ruling, case.answer), "Answer"), *verdict_lines(case)]
        preview = Message(Page(f"Ruling {case.number} has been answered since", "", [Section("", standing)]))
        moderator.confirm("Replace that?", preview)
    return _rule(moderator, case, reply)


def _rule(moderator: Moderator, case: Case, reply: Reply) -> Message:
    """Store the verdict, and go on to the next ruling, so that each takes one tap."""
    campaign = moderator.campaign
    before = raised_cases(campaign)
    tried = try_reply(campaign, case, reply) if _alters(case, reply) else None
    problem = tried.problem if tried else ""
    unanswered = tried is not None and reply.answer is None and case.verdict is None and bool(case.ruling.options)
    replaced = _replaced(case, tried.verdict) if tried and not reply.in_a_form else []
    if tried is not None:
        case.row.verdict = tried.verdict.model_dump(mode="json")
    if reply.effects is not None:
        case.row.unread_effects = reply.effects if problem else ""
    case.row.settled = not problem
    cases = update_cases(campaign, tried.rulings) if tried else raised_cases(campaign)
    keep_holding(campaign)
    case = Case.of(case.row)
    answer = sentence(shortened(in_words(case.ruling, case.answer), 200))
    if poster_of(case.ruling):
        answer = "Your reply goes out with the results." if case.verdict and case.verdict.story else "No reply."
    effects = [f"{difference}." for difference in tried.differences] if tried else []
    story = f"Story: {case.verdict.story}" if case.verdict and case.verdict.story else ""
    summary = " ".join([f"Ruling {case.number}. {case.ruling.question}", answer, *effects, story])
    audit.record(campaign, moderator.caller, summary.strip())
    if problem:
        kept = Line(f"⚠️ {problem} What you wrote is kept. Open the form again to finish.", quote=reply.effects or "")
        return _headed(f"Ruling {case.number} still waits", [kept, *replaced], card(campaign, case, cases))
    if unanswered:
        why = "that is the default" if case.answer == case.ruling.default else "I took that from what you wrote"
        answer += f" You gave no `answer`, so {why}."
    if story and not poster_of(case.ruling):
        answer += " Your story goes with it."
    lines: list[str | Line] = [answer, *effects, *replaced, *knock_on(before, cases)]
    if case.row.unread_effects:
        lines.append(f"⚠️ These effects could not be read, and are not made: {code(case.row.unread_effects)}")
    return _headed(f"Ruling {case.number} is made", lines, _next(campaign, cases, case.number))


def _replaced(case: Case, verdict: Verdict) -> list[Line]:
    """Give back the story and effects that a typed command overwrites, which another moderator may have written."""
    if case.verdict is None:
        return []
    lines = []
    if case.verdict.story not in verdict.story:
        lines.append(Line(label="That replaces", quote=case.verdict.story))
    if dropped := [str(edit) for edit in case.verdict.effects if edit not in verdict.effects]:
        lines.append(Line(code("; ".join(dropped)), "Effects dropped"))
    return lines


def _alters(case: Case, reply: Reply) -> bool:
    """Whether a reply does more than keep the answer as it stands."""
    return reply not in (Reply(), Reply(case.answer))


def knock_on(before: Sequence[Case], after: Sequence[Case]) -> list[str]:
    """Say which other rulings an answer has raised, changed or done away with."""
    was = {case.number: case for case in before}
    now = {case.number: case for case in after}
    groups = {
        "raises": [key for key in now if key not in was],
        "changes": [key for key in now if key in was and now[key].ruling != was[key].ruling],
        "does away with": [key for key in was if key not in now],
    }
    lines = []
    for verb, numbers in groups.items():
        if numbers:
            noun = "rulings" if len(numbers) > 1 else "ruling"
            lines.append(f"That {verb} {noun} {listed(map(str, numbers), most=8)}.")
    return lines


def _headed(title: str, lines: Sequence[str | Line], following: Message) -> Message:
    """A message, with a title and lines put before its own."""
    page = following.page
    sections = [Section("", lines), Section(page.title, [page.lead]), *page.sections]
    return replace(following, page=Page(title, "", sections))


@action(Moderator)
def accept_all(moderator: Moderator, turn_id: int) -> Message:
    """Settle every waiting ruling with the answer that it has now."""
    campaign = moderator.campaign
    _require_turn(campaign, turn_id)
    cases = raised_cases(campaign)
    waiting = [case for case in cases if case.waits]
    if not waiting:
        return _next(campaign, cases, 0)
    for case in waiting:
        case.row.settled = True
    keep_holding(campaign)
    return _headed(f"Accepted {count(len(waiting), 'ruling')} as shown", [], _next(campaign, cases, 0))
