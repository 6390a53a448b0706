"""What moderators tell the players, at once or with a turn's results."""

import hashlib
from collections.abc import Sequence

from bot.games import places
from bot.games.access import Moderator, action, query
from bot.games.campaign import Campaign
from bot.games.desk.audiences import read_audience
from bot.games.shared import audit
from bot.games.shared.notices import ANNOUNCEMENT, announcements_of, notices_of, readers, set_notices
from bot.messages import Action, Button, File, Message, Press, say
from rules.core.errors import Refused
from rules.core.turns.events import Event, only
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import is_blank, shortened


@query(Moderator)
def audience_names(moderator: Moderator, typed: str) -> list[str]:
    """The list so far, with each name that could come next."""
    earlier = [name.strip() for name in typed.split(",")[:-1]]
    names = [name for name in moderator.campaign.seating.names().values() if name not in earlier]
    if not earlier:
        return ["Everyone", *names]
    return [", ".join([*earlier, name]) for name in names]


@action(Moderator)
def announce(moderator: Moderator, text: str, to: str, files: Sequence[File], *, with_results: bool) -> Message:
    """Tell everyone or some factions something, at once or `with_results`."""
    campaign = moderator.campaign
    audience = read_audience(campaign.seating.names(), to)
    if is_blank(text):
        raise Refused("That announcement is empty.")
    if with_results and files:
        raise Refused("A file cannot wait for the results. Announce it now, or leave the file out.")
    when = " with the results" if with_results else ""
    summary = f"Announced to {readers(campaign, audience)}{when}: {text}"
    audit.record(campaign, moderator.caller, summary)
    if with_results:
        return _with_results(campaign, Event(audience, ANNOUNCEMENT, "The moderator announces", "", quote=text))
    page = Page("From the moderator", "", [Section("", [Line(quote=text)])])
    teams = campaign.seating.teams()
    if audience.public:
        campaign.outbox.post(places.ANNOUNCEMENTS, Message(page, files=files))
        return Message(Page("", "Announced to everyone."), links=[places.ANNOUNCEMENTS])
    told = [faction for faction in audience.factions if faction in teams]
    if not told:
        raise Refused(f"The computer plays {readers(campaign, audience)}, so nobody would read that.")
    for faction in told:
        campaign.outbox.post_to(faction, Message(page, files=files, ping=[member.user_id for member in teams[faction]]))
    done = f"Announced to {readers(campaign, only(*told))}."
    return say(f"{done} None sees who else was told." if len(told) > 1 else done)


def _with_results(campaign: Campaign, notice: Event) -> Message:
    campaign.require_running()
    turn = campaign.rows.turn()
    set_notices(turn, [*notices_of(turn), notice])
    lead = f"That will go to {readers(campaign, notice.audience)} with the results of turn {turn.number}."
    press = Press(Action.WITHDRAW_NOTICE, campaign.game.id, _key(notice))
    return Message(Page("", lead), [Button("Withdraw", press)])


def _key(notice: Event) -> str:
    """A hash that names an announcement.

    Posted buttons hold it, so what is hashed is spelled out here and never changes.
    """
    audience = f"Audience(public={notice.audience.public}, factions={notice.audience.factions!r})"
    spelled = (
        f"Event(audience={audience}, kind='announcement', section='The moderator announces', text='', "
        f"weight=<Weight.ROUTINE: 0>, rolls=(), quote={notice.quote!r})"
    )
    return hashlib.sha256(spelled.encode()).hexdigest()[:12]


@action(Moderator, turn_bound=False)
def withdraw(moderator: Moderator, key: str) -> Message:
    """Take back an announcement that waits for the results."""
    turn = moderator.campaign.rows.turn()
    notice = next((one for one in announcements_of(turn) if _key(one) == key), None)
    if notice is None:
        raise Refused("That announcement has already gone out, or been withdrawn.")
    set_notices(turn, [one for one in notices_of(turn) if one != notice])
    return say(f"Withdrew the announcement “{shortened(notice.quote, 80)}”.")
