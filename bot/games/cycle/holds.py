"""Holding a locked turn for its moderators, and working it out again as they change it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.cycle.cases import Case, PostsByFaction, as_asked, cases_of, posts_by_faction, update_cases, would_wait
from bot.games.cycle.review import card, hold_notice, verdict_lines
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.settings import Review, settings_of
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.turns import advance, life_of
from bot.messages import Message, say
from bot.schedule.turn_life import TurnLife
from rules.core.state import SETUP_TURN
from rules.core.turns.post_rulings import poster_of
from rules.core.turns.rulings import Ruling
from rules.core.wording.pages import Line, Page, Section


@dataclass(frozen=True, slots=True)
class PendingReview:
    """What decides whether a locked turn is held, in a form that a worker process can use."""

    always: bool
    settled: Sequence[Ruling]
    """The rulings that a preview raised, and that the moderators have settled."""
    answered: frozenset[str]
    """The keys of the rulings that have a verdict."""
    posts: PostsByFaction

    def holds(self, rulings: Sequence[Ruling]) -> bool:
        """Whether a turn that asks those rulings is held."""
        asked = (as_asked(ruling, self.posts) for ruling in rulings)
        return self.always or any(
            would_wait(ruling, settled=ruling in self.settled, answered=ruling.key in self.answered) for ruling in asked
        )


def review_of(campaign: Campaign) -> PendingReview | None:
    """What would hold the turn in hand. None if it has been held already, or the game's turns never are."""
    review = settings_of(campaign.game).review
    if review is Review.NEVER or life_of(campaign).was_reviewed:
        return None
    cases = cases_of(campaign)
    return PendingReview(
        always=review is Review.ALWAYS and campaign.outline.turn != SETUP_TURN,
        settled=[case.ruling for case in cases if case.row.settled],
        answered=frozenset(case.ruling.key for case in cases if case.verdict is not None),
        posts=posts_by_faction(campaign),
    )


def hold(campaign: Campaign, rulings: Sequence[Ruling]) -> None:
    """Hold the locked turn, and put its rulings before the moderators."""
    cases = update_cases(campaign, rulings)
    advance(campaign, TurnLife.hold)
    call_moderators(campaign, cases)
    campaign.outbox.post(places.ANNOUNCEMENTS, say(deadline_line(campaign)))


def call_moderators(campaign: Campaign, cases: Sequence[Case]) -> None:
    """Put a turn that has just been held before the desk, and fix whose orders it counts as people's."""
    turn = campaign.rows.turn()
    turn.human_seats = campaign.seating.human_factions()
    moderators = [member.user_id for member in campaign.rows.moderators()]
    campaign.outbox.post(places.DESK, hold_notice(campaign, turn.held_until or campaign.now, cases, moderators))
    waiting = [case for case in cases if case.waits]
    # Every post is put before the desk, so that none depends on a moderator stepping through the rulings.
    for case in waiting:
        if case is waiting[0] or poster_of(case.ruling):
            campaign.outbox.post(places.DESK, card(campaign, case, cases))


def keep_holding(campaign: Campaign) -> None:
    """Note that a moderator is at work on the turn, so that its hold does not run out under them."""
    advance(campaign, TurnLife.judge)


def reconsider(campaign: Campaign) -> list[Case]:
    """Work a held turn out again, since its rulings may have changed with its state or its orders."""
    rulings = campaign.workers.run(TurnInputs.of(campaign).rulings, campaign.position)
    keep_holding(campaign)
    return update_cases(campaign, rulings)


def return_unused_words(campaign: Campaign, asked: Sequence[Ruling]) -> None:
    """Give the desk back the stories and effects that a turn is being published without."""
    keys = {ruling.key for ruling in asked}
    sections = []
    for case in cases_of(campaign):
        lines = [] if case.ruling.key in keys else verdict_lines(case)
        if case.row.unread_effects:
            lines.append(Line(label="Effects that could not be read", quote=case.row.unread_effects))
        if lines:
            sections.append(Section(f"Ruling {case.number}", [case.ruling.question, *lines]))
    if sections:
        lead = "Each could not be read, or its ruling no longer arose. `/mod announce` can still tell a story."
        campaign.outbox.post(
            places.DESK, Message(Page(f"Turn {campaign.outline.turn} went out without these", lead, sections))
        )
