"""`/game repair`: making the rows match what is really in the server, so that the builder puts it right."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlmodel import col, delete, func, select, update

from bot.games import places
from bot.games.access import ModeratorOrManager, action
from bot.games.campaign import Campaign
from bot.games.shared import audit
from bot.games.shared.layout import layout_of, require_permissions, reshape
from bot.messages import Message, say
from bot.store.tables import Grant, Outgoing
from bot.text import UNKNOWN_NAME, PersonName, RichText, list_of
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed

_MOST_NAMED = 15


@dataclass
class Findings:
    """How a server differs from a game's rows. Places are given by their keys."""

    missing: set[str] = field(default_factory=set)
    locked: set[str] = field(default_factory=set)
    """Channels that the bot can no longer see, and so cannot mend."""
    altered: set[str] = field(default_factory=set)
    held: set[tuple[str, int]] = field(default_factory=set)
    """The game's roles that users really have."""
    departed: set[int] = field(default_factory=set)
    """Users who are no longer in the server."""
    names: dict[int, str] = field(default_factory=dict)
    """Of the users who are still there."""


@action(ModeratorOrManager)
def begin(manager: ModeratorOrManager) -> None:
    """Check that the server can take a repair, and audit it."""
    room = manager.caller.room()
    require_permissions(room)
    reshape(manager.campaign, room)
    audit.record(manager.campaign, manager.caller, "Ran a repair of the channels and roles.")


def known_users(campaign: Campaign) -> set[int]:
    """All who have, or once had, one of its roles. Without the members intent, Discord will not list them."""
    granted = campaign.session.exec(select(Grant.user_id).where(Grant.game_id == campaign.game.id))
    former = (user_id for seat in campaign.rows.seats().values() for user_id in seat.insiders)
    return {*granted, *former, *(member.user_id for member in campaign.rows.members())}


def correct_rows(campaign: Campaign, findings: Findings) -> int:
    """Correct the rows by what was found, so that the builder puts it right. Returns how many messages are waiting."""
    game_id = campaign.game.id
    session = campaign.session
    for key, place in campaign.rows.places().items():
        if key in findings.missing | findings.locked:
            session.delete(place)
        elif key in findings.altered:
            place.shape = ""
    session.exec(delete(Grant).where(col(Grant.game_id) == game_id))
    session.add_all(Grant(game_id=game_id, role=role, user_id=user_id) for role, user_id in findings.held)
    reshape(campaign, None)
    return session.exec(select(func.count()).where(Outgoing.game_id == game_id)).one()


def finish(campaign: Campaign, findings: Findings, waiting: int) -> Message:
    """Deliver what waited and say what was wrong, once the builder is done."""
    layout = layout_of(campaign)
    # The outbox may be sending the other rows at this moment.
    held_up = update(Outgoing).where(col(Outgoing.game_id) == campaign.game.id, col(Outgoing.retry_at).is_not(None))
    campaign.session.exec(held_up.values(retry_at=None, failures=0))
    for place in campaign.rows.places().values():
        place.stuck = False
        campaign.follow_up.places_to_deliver.add(place.key)
    for faction, team in campaign.seating.teams().items():
        if places.channel_of(faction) in findings.missing | findings.locked:
            text = "This is your faction's new channel. Your orders are safe, and `/report` shows any earlier turn."
            campaign.outbox.post_to(faction, Message(Page("", text), ping=[member.user_id for member in team]))
    kinds = {
        "Rebuilt": findings.missing,
        "Replaced, as I was shut out (please delete the old)": findings.locked,
        "Permissions restored": findings.altered,
    }
    lines = [
        Line(listed((plan.label for plan in layout.plans if plan.key in keys), most=_MOST_NAMED), label)
        for label, keys in kinds.items()
        if keys
    ]
    members = campaign.rows.member_names()
    if corrected := {user_id for _, user_id in layout.grants ^ findings.held} - findings.departed:
        lines.append(Line(_users(corrected, members | findings.names), "Roles corrected"))
    if gone := findings.departed & members.keys():
        advice = "See `/game replace`, `/game unseat` and `/game demote`."
        lines.append(Line(_users(gone, members), "No longer in this server", advice))
    if not lines and not waiting:
        return say("Every channel, role and permission is as it should be, and no message is waiting.")
    lead = f"{count(waiting, 'message')} had been waiting, and will now be delivered." if waiting else ""
    return Message(Page(f"{campaign.game.name} is repaired", lead, [Section("", lines)]))


def _users(user_ids: set[int], names: Mapping[int, str]) -> RichText:
    people = [PersonName(user_id, names.get(user_id, UNKNOWN_NAME)) for user_id in sorted(user_ids)]
    return list_of(people, most=_MOST_NAMED)
