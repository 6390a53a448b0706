"""Telling the moderators, once, that something is wrong with one of a game's channels or roles."""

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.lifecycle.stalled_messages import KEPT_FOR
from bot.games.running.service import chore
from bot.games.shared.layout import layout_of
from bot.messages import Message, say
from bot.store.tables import Phase
from rules.core.wording.pages import Page


@chore
def note_stuck(campaign: Campaign, key: str, cause: str | None) -> None:
    """Note why a channel's messages are not arriving or, with no cause, that they are again."""
    place = campaign.rows.places().get(key)
    if place and place.stuck != (cause is not None):
        place.stuck = cause is not None
        if cause:
            text = f"I cannot post in {_name(campaign, key)}: {cause}. Its messages wait for {KEPT_FOR.days} days."
            _alert(campaign, key, "A delivery is stuck", text)


@chore
def note_exposed(campaign: Campaign, key: str, *, exposed: bool) -> None:
    """Note that outsiders can read a private channel, or that they no longer can."""
    place = campaign.rows.places().get(key)
    if place is None or place.exposed == exposed:
        return
    place.exposed = exposed
    name = _name(campaign, key)
    if exposed:
        text = f"The permissions of {name} now let others read it. I will post nothing there until they cannot."
        _alert(campaign, key, "A private channel is open to others", text)
    else:
        campaign.follow_up.places_to_deliver.add(key)
        campaign.outbox.post(places.DESK, say(f"{name} is private again."))


@chore
def note_role_deleted(campaign: Campaign, key: str) -> None:
    if campaign.game.phase is not Phase.ENDED:
        text = f"Without the role {_name(campaign, key)}, those who held it cannot see their channel."
        _alert(campaign, key, "A role has been deleted", text)


@chore
def note_unbuilt(campaign: Campaign, trouble: str) -> None:
    """Tell the desk why building failed.

    Until there is a desk, only the reply to whoever is setting the game up can say it.
    """
    if places.DESK in campaign.rows.places():
        moderators = [member.user_id for member in campaign.rows.moderators()]
        campaign.outbox.post(places.DESK, Message(Page("Channels or roles need attention", trouble), ping=moderators))


def _name(campaign: Campaign, key: str) -> str:
    return next((plan.label for plan in layout_of(campaign).plans if plan.key == key), "a closed conference")


def _alert(campaign: Campaign, key: str, title: str, text: str) -> None:
    """Call the moderators to a fault: in public only if the desk itself is what they cannot rely on."""
    moderators = [member.user_id for member in campaign.rows.moderators()]
    place = places.ANNOUNCEMENTS if key in (places.DESK, places.MODERATOR_ROLE) else places.DESK
    campaign.outbox.post(
        place, Message(Page(title, f"{text} A moderator can put it right with `/game repair`."), ping=moderators)
    )
