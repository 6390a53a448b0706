"""Players' private messages, as tickets at the moderators' desk."""

from collections.abc import Sequence

from sqlmodel import col, func, select

from bot.games import places
from bot.games.access import Moderator, Player, action, query
from bot.games.campaign import Campaign
from bot.games.desk.ticket_files import keep_files
from bot.games.playing import post_keeping, posting
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.posts import posts_of
from bot.games.replies.forms import Form, text_boxes
from bot.games.replies.screens import Screen, Tap
from bot.games.shared import audit, cards
from bot.messages import Action, Button, File, Message, Press, say
from bot.store.tables import Phase, Ticket
from bot.text import PersonName, RichText, TimeAgo
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import is_blank, listed, shortened


@action(Player, turn_bound=False)
def open_ticket(player: Player, text: str, files: Sequence[File]) -> Message:
    return _open(player, text, files)


@action(Player, turn_bound=False)
def open_ticket_from_channel(player: Player, text: str, files: Sequence[File]) -> Message:
    _require_own_channel(player)
    return _open(player, text, files)


@action(Player, turn_bound=False)
def open_ticket_for_edit(player: Player, text: str, files: Sequence[File]) -> Message:
    """Offer to send an edited message as another ticket.

    A moderator may have read the first, so it is never replaced.
    """
    player.confirm("Editing a message does not change what the moderators got. Send the new text as another ticket?")
    return _open(player, f"{text}\n\n(An edit of an earlier message.)", files)


@query(Player)
def ticket_form(_: Player) -> Form:
    return Form("Message the moderator", Action.WRITE_TICKET, "", text_boxes("Only moderators will read it"))


@query(Player)
def check_channel(player: Player) -> None:
    """Refuse unless the player is in their faction's own channel."""
    _require_own_channel(player)


def _require_own_channel(player: Player) -> None:
    own = player.campaign.rows.places().get(places.channel_of(player.faction))
    if own is None or own.discord_id != player.caller.channel_id:
        raise Refused("Only a message in your faction's own channel can be sent on. Elsewhere, use `/pm`.")


def _open(player: Player, text: str, files: Sequence[File]) -> Message:
    campaign = player.campaign
    member = player.member
    game_id = campaign.game.id
    if is_blank(text) and not files:
        raise Refused("That message is empty.")
    last = select(func.max(Ticket.number)).where(Ticket.game_id == game_id)
    number = (campaign.session.exec(last).one() or 0) + 1
    campaign.session.add(
        Ticket(
            game_id=game_id,
            number=number,
            faction=player.faction,
            author_id=member.user_id,
            author=member.name,
            text=text,
            opened_at=campaign.now,
        )
    )
    byline = RichText("From {} in turn {}", PersonName(member.user_id, member.name), campaign.state.turn)
    page = Page(f"Ticket {number} · {player.view.name}", "", [Section("", [Line(quote=text, note=byline)])])
    campaign.outbox.post(
        places.DESK, Message(page, _buttons(game_id, number), files[:1], author=member.user_id, card=_card(number))
    )
    # One file a message keeps each under Discord's limit on a request.
    for file in files[1:]:
        campaign.outbox.post(
            places.DESK, Message(Page("", f"Also with ticket {number}:"), files=[file], author=member.user_id)
        )
    if files:
        keep_files(campaign, number, files)
    sent = f"Sent to the moderators of {campaign.game.name} as ticket {number}. The reply will come to your channel."
    may_be_orders = "\n" in text.strip() or any(map(posting.is_text, files))
    if not may_be_orders or campaign.game.phase is not Phase.OPEN:
        return say(sent)
    tap = Tap("Post it as my orders", post_as_orders(number, files))
    return Screen(Page("", f"{sent} No orders are booked from a ticket."), taps=[tap], stays=True)


@action(Player)
def post_as_orders(player: Player, number: int, files: Sequence[File]) -> Message:
    """Take a ticket as its author's post. That reaches the moderators by itself, so the ticket is closed."""
    campaign = player.campaign
    ticket = campaign.session.get_one(Ticket, (campaign.game.id, number))
    if ticket.author_id != player.member.user_id:
        raise Refused("Only a message of your own can be your orders.")
    receipt = posting.give_message(ticket.text, files).run(player)
    posts = posts_of(OrderSheet.of(campaign, player.faction).row)
    is_kept = any(post.text.startswith(ticket.text) for post in posts[-1:])
    if is_kept and ticket.closed_at is None and not post_keeping.why_unread(campaign):
        ticket.closed_at = campaign.now
        buttons = _buttons(campaign.game.id, number)[:1]
        cards.revise(campaign, places.DESK, _card(number), "Its author has posted it as their orders.", buttons)
    return receipt


def _card(number: int) -> str:
    return f"ticket/{number}"


def _buttons(game_id: int, number: int) -> list[Button]:
    return [
        Button("Reply", Press(Action.REPLY_TICKET, game_id, str(number)), "primary"),
        Button("Claim", Press(Action.CLAIM_TICKET, game_id, str(number))),
        Button("Close", Press(Action.CLOSE_TICKET, game_id, str(number))),
    ]


def _show_on_card(moderator: Moderator, ticket: Ticket, what_was_done: str, quote: str = "") -> None:
    """Say on the ticket's card what this moderator did with it. A closed one can only be answered again."""
    campaign = moderator.campaign
    key = _card(ticket.number)
    buttons = _buttons(campaign.game.id, ticket.number)
    status = RichText("{} by {}.", what_was_done, PersonName(moderator.member.user_id, moderator.member.name))
    cards.adopt(moderator, key)
    cards.revise(campaign, places.DESK, key, status, buttons[:1] if ticket.closed_at else buttons, quote=quote)


def _name_of(campaign: Campaign, user_id: int | None) -> str:
    return next((one.name for one in campaign.rows.members() if one.user_id == user_id), "A former moderator")


def _faction_name(campaign: Campaign, ticket: Ticket) -> str:
    """The name of a ticket's faction, or its id if a rollback has taken the game to before it arose."""
    return campaign.state.name_of(ticket.faction) if ticket.faction in campaign.state.factions else ticket.faction


def waiting_tickets(campaign: Campaign) -> list[Ticket]:
    waiting = select(Ticket).where(Ticket.game_id == campaign.game.id, col(Ticket.closed_at).is_(None))
    return list(campaign.session.exec(waiting.order_by(col(Ticket.number))))


def ticket_lines(campaign: Campaign) -> list[Line]:
    """A line for each waiting ticket, for the queue."""
    lines = []
    names = campaign.rows.member_names()
    for ticket in waiting_tickets(campaign):
        claim = ""
        if ticket.claimed_by:
            claim = RichText(", claimed by {}", names.get(ticket.claimed_by, "a former moderator"))
        about = RichText("{}, {}{}", ticket.author, TimeAgo(ticket.opened_at), claim)
        label = f"Ticket {ticket.number} · {_faction_name(campaign, ticket)}"
        lines.append(Line(label=label, quote=shortened(ticket.text, 200), note=about))
    return lines


@query(Moderator)
def ticket_names(moderator: Moderator) -> dict[str, str]:
    campaign = moderator.campaign
    tickets = waiting_tickets(campaign)
    return {str(one.number): f"{one.number} · {_faction_name(campaign, one)}: {one.text}" for one in tickets}


def _find(campaign: Campaign, typed: str) -> Ticket:
    number = next(iter(typed.lower().replace("ticket", "").replace("#", "").split()), "")
    is_number = number.isdecimal() and len(number) < 10
    ticket = campaign.session.get(Ticket, (campaign.game.id, int(number))) if is_number else None
    if ticket is None:
        raise Refused(f"There is no ticket “{shortened(typed, 20)}”. `/mod queue` lists those that wait.")
    return ticket


@query(Moderator)
def reply_form(moderator: Moderator, typed: str) -> Form:
    ticket = _find(moderator.campaign, typed)
    title = f"Reply to {_faction_name(moderator.campaign, ticket)}"
    return Form(title, Action.REPLY_TICKET, typed, text_boxes("Your answer"))


@action(Moderator, turn_bound=False)
def reply(moderator: Moderator, typed: str, text: str, files: Sequence[File] = ()) -> Message:
    """Answer a ticket in its faction's channel, and close it. A closed one can still be given a second thought."""
    campaign = moderator.campaign
    ticket = _find(campaign, typed)
    if is_blank(text) and not files:
        raise Refused(f"That answer is empty. To close ticket {ticket.number} without one, tap Close on it.")
    if text == ticket.answer and not files:
        raise Refused(f"Ticket {ticket.number} has had that very answer, so I have not sent it again.")
    if ticket.answer and ticket.answered_by != moderator.member.user_id:
        earlier = Line(label=f"{_name_of(campaign, ticket.answered_by)} has answered", quote=ticket.answer)
        moderator.confirm("Send yours as well?", Message(Page(f"Ticket {ticket.number}", "", [Section("", [earlier])])))
    elif not ticket.closed_at:
        _respect_claim(moderator, ticket, "Answer it all the same?")
    ticket.answer = f"(Sent {listed(file.name for file in files)}.)" if is_blank(text) else text
    ticket.answered_by = moderator.member.user_id
    ticket.closed_at = campaign.now
    answer = Section("", [Line(quote=text, note=f"You wrote: {shortened(ticket.text, 150)}" if ticket.text else "")])
    page = Page(f"{moderator.member.name} answers ticket {ticket.number}", "", [answer])
    campaign.outbox.post_to(
        ticket.faction, Message(page, files=files, ping=[ticket.author_id], author=ticket.author_id)
    )
    _show_on_card(moderator, ticket, "Answered", ticket.answer)
    audit.record(campaign, moderator.caller, f"Answered ticket {ticket.number}: {ticket.answer}")
    return say(f"Your reply to ticket {ticket.number} has gone to {_faction_name(campaign, ticket)}.")


def _respect_claim(moderator: Moderator, ticket: Ticket, question: str) -> None:
    """Ask first if another moderator has claimed the ticket."""
    if ticket.claimed_by not in (None, moderator.member.user_id):
        holder = _name_of(moderator.campaign, ticket.claimed_by)
        moderator.confirm(f"{holder} has claimed ticket {ticket.number}. {question}")


def _find_waiting(campaign: Campaign, typed: str) -> Ticket:
    ticket = _find(campaign, typed)
    if ticket.closed_at:
        raise Refused(f"Ticket {ticket.number} is already closed.")
    return ticket


@action(Moderator, turn_bound=False)
def claim(moderator: Moderator, typed: str) -> Message:
    ticket = _find_waiting(moderator.campaign, typed)
    _respect_claim(moderator, ticket, "Take it over?")
    ticket.claimed_by = moderator.member.user_id
    _show_on_card(moderator, ticket, "Claimed")
    return say(f"Ticket {ticket.number} is yours.")


@action(Moderator, turn_bound=False)
def close(moderator: Moderator, typed: str) -> Message:
    ticket = _find_waiting(moderator.campaign, typed)
    _respect_claim(moderator, ticket, "Close it all the same?")
    ticket.closed_at = moderator.campaign.now
    moderator.campaign.outbox.post_to(ticket.faction, say(f"The moderator has read and closed ticket {ticket.number}."))
    _show_on_card(moderator, ticket, "Closed")
    return say(f"Ticket {ticket.number} is closed.")
