"""Words between factions: messages and conferences, as far as the rule set's `Voice` allows."""

import re
from collections.abc import Sequence

from sqlmodel import col, func, select

from bot import limits
from bot.games import places
from bot.games.access import Player, action, query
from bot.games.campaign import Campaign
from bot.games.playing import routes
from bot.games.replies.screens import Menu, Screen, Tap
from bot.games.shared.layout import reshape
from bot.messages import Action, Button, Message, Press, say
from bot.store.tables import Conference
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Route
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, is_blank, listed, shortened
from rules.core.wording.words import pick, slug

_SEPARATOR = re.compile(r"\s*[,;]\s*")
_CONJUNCTION = re.compile(r"(?:^|\s+)(?:and|&|\+)\s+", re.IGNORECASE)


@action(Player)
def send_message(player: Player, typed: str, text: str) -> Message:
    """Send another faction a message: at once, or as an order in a game whose rules carry them."""
    campaign = player.campaign
    view = player.view
    campaign.require_running()
    if kind := next((one for one in campaign.rules.order_kinds(view.house) if one.route is Route.MESSAGE), None):
        reply: Message = routes.give_by_kind(Route.MESSAGE, kind.kind, f"{typed}:", text).run(player)
        return reply
    recipient = pick(typed, view.others, "faction")
    _require_hearing(player, [recipient])
    name = view.others[recipient]
    author = player.member
    deliver_letter(campaign, player.faction, recipient, text, author.user_id)
    sent = Section("", [Line(quote=text, note=f"Sent by {author.name}.")])
    campaign.outbox.post_to(player.faction, Message(Page(f"To {name}", "", [sent]), author=author.user_id))
    return say(f"Your message has gone to {name}.")


def deliver_letter(campaign: Campaign, sender: FactionId, recipient: FactionId, text: str, author_id: int) -> None:
    """Post one faction's message to another, under the name that its recipient knows."""
    if is_blank(text):
        raise Refused("That message is empty.")
    name = campaign.position.view(recipient).others.get(sender, "a stranger")
    command = "/mod say" if campaign.seating.mailbox(recipient) == places.DESK else "/diplomacy message"
    page = Page(f"From {name}", "", [Section("", [Line(quote=text, note=f"Answer with `{command}`.")])])
    campaign.outbox.post_to(recipient, Message(page, ping=campaign.seating.readers()[recipient], author=author_id))


def _require_hearing(player: Player, factions: Sequence[FactionId]) -> None:
    campaign = player.campaign
    names = player.view.others
    if not campaign.state.factions[player.faction].active:
        raise Refused(f"{player.view.name} is out of the game.")
    within_reach = campaign.rules.voice(player.view).in_private
    readers = campaign.seating.readers()
    if beyond := [names[faction] for faction in factions if faction not in within_reach]:
        raise Refused(f"The rules give you no private line to {listed(beyond, 'or')} now. `/rules` says what does.")
    if unplayed := [names[faction] for faction in factions if faction not in readers]:
        raise Refused(f"The computer plays {listed(unplayed)}, and reads no messages. Try `/diplomacy propose`.")


@query(Player)
def guest_lists(player: Player, typed: str) -> list[str]:
    """What has been typed so far, with each way to finish its last name."""
    *earlier, _ = _SEPARATOR.split(typed)
    chosen = {slug(name) for name in earlier}
    return [", ".join([*earlier, name]) for name in player.view.others.values() if slug(name) not in chosen]


def _guests(player: Player, typed: str) -> list[FactionId]:
    others = player.view.others
    # A faction's own name may have a comma or an "and" in it.
    whole = {slug(name) for name in (*others.values(), player.view.name)}
    pieces = [typed] if slug(typed) in whole else _SEPARATOR.split(typed)
    names = []
    for piece in pieces:
        names += [piece] if slug(piece) in whole else _CONJUNCTION.split(piece)
    guests = [pick(name, others, "faction") for name in names if slug(name) not in ("", slug(player.view.name))]
    if not guests:
        raise Refused("Name at least one other faction, with commas between several.")
    return list(dict.fromkeys(guests))


@action(Player)
def open_conference(player: Player, typed: str, subject: str) -> Message:
    campaign = player.campaign
    campaign.require_running()
    guests = _guests(player, typed)
    _require_hearing(player, guests)
    factions = [player.faction, *guests]
    sitting = campaign.rows.conferences()
    if twin := next((one for one in sitting if set(one.factions) == set(factions)), None):
        return Message(Page("", "Those factions already have a conference."), links=[places.conference(twin.number)])
    if sum(one.host == player.faction for one in sitting) >= limits.CONFERENCES_HOSTED:
        raise Refused(
            f"Your faction has called {count(limits.CONFERENCES_HOSTED, 'conference')} that are still open, which is "
            "the most. One closes when all its factions have used `/diplomacy leave`."
        )
    last = select(func.max(Conference.number)).where(col(Conference.game_id) == campaign.game.id)
    number = (campaign.session.exec(last).one() or 0) + 1
    conference = Conference(
        game_id=campaign.game.id, number=number, name=shortened(subject, 80), host=player.faction, factions=factions
    )
    campaign.session.add(conference)
    reshape(campaign, player.caller.room())
    readers = campaign.seating.readers()
    place = places.conference(number)
    lead = (
        f"{player.view.name} has called {listed(player.view.others[guest] for guest in guests)} here. "
        "Only these factions and the moderators can read this channel. Leave takes your faction out."
    )
    ping = [user_id for guest in guests for user_id in readers[guest]]
    leave = Button("Leave", Press(Action.LEAVE_CONFERENCE, campaign.game.id, str(number)))
    campaign.outbox.post(place, Message(Page(conference.name or f"Conference {number}", lead), [leave], ping=ping))
    for guest in set(guests).intersection(campaign.seating.moderators_factions()):
        call = f"{player.view.name} has called conference {number}. In its channel, `/mod say` speaks there."
        campaign.outbox.post_to(guest, say(call))
    return Message(Page("", "The conference is open."), links=[place])


@action(Player, turn_bound=False)
def leave_conference(player: Player, number: int | None = None) -> Message:
    """Leave that conference, or the one whose channel the player is in.

    A faction that only listens cannot type there.
    """
    campaign = player.campaign
    attended = {one.number: one for one in campaign.rows.conferences() if player.faction in one.factions}
    if not attended:
        raise Refused(f"{player.view.name} is in no conference.")
    if number is None:
        built = campaign.rows.places()
        here = next((key for key, place in built.items() if place.discord_id == player.caller.channel_id), None)
        number = next((one for one in attended if places.conference(one) == here), None)
    if number is None:
        return _which_to_leave(list(attended.values()))
    if (conference := attended.get(number)) is None:
        raise Refused(f"{player.view.name} is not in conference {number}.")
    others = [faction for faction in conference.factions if faction != player.faction]
    staying = [faction for faction in others if campaign.state.factions[faction].active]
    warning = "" if staying else " Nobody else is left, so its channel and messages will be deleted."
    player.confirm(f"Take {player.view.name} out of conference {number}?{warning}")
    conference.factions = staying
    reshape(campaign, None)
    if staying:
        campaign.outbox.post(places.conference(conference.number), say(f"{player.view.name} has left the conference."))
    return say(f"{player.view.name} has left the conference.")


def _which_to_leave(conferences: Sequence[Conference]) -> Message:
    taps = [Tap(f"Conference {one.number}", leave_conference(one.number), one.name) for one in conferences]
    lead = "Use this in the channel of the conference that your faction wants to leave, or choose one here."
    return Screen(Page("", lead), menus=[Menu("Leave a conference", taps)])
