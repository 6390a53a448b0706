"""The files that come with tickets. They are kept so that an export can take them to another server."""

from collections.abc import Sequence

from sqlmodel import and_, col, func, select, update

from bot import limits
from bot.games import places
from bot.games.campaign import Campaign
from bot.messages import File, Message
from bot.store.tables import Ticket, TicketFile
from rules.core.wording.pages import Page


def keep_files(campaign: Campaign, ticket: int, files: Sequence[File]) -> None:
    """Store a ticket's files. Past the limit, the oldest keep only their names; Discord still has them, at the desk."""
    session = campaign.session
    game_id = campaign.game.id
    session.add_all(
        TicketFile(game_id=game_id, ticket=ticket, number=number, name=file.name, data=file.data)
        for number, file in enumerate(files, 1)
        if file.data
    )
    size = func.length(TicketFile.data)
    ours = col(TicketFile.game_id) == game_id
    newest_first = (
        select(TicketFile.ticket, TicketFile.number, size)
        .where(ours, size > 0)
        .order_by(col(TicketFile.ticket).desc(), col(TicketFile.number))
    )
    kept = 0
    for of_ticket, number, length in session.exec(newest_first).all():
        kept += length
        if kept > limits.TICKET_FILE_BYTES:
            this_file = ours, col(TicketFile.ticket) == of_ticket, col(TicketFile.number) == number
            session.exec(update(TicketFile).where(*this_file).values(data=b""))


def post_waiting_files(campaign: Campaign) -> None:
    """Give the desk of an imported game the files of the tickets that are still open."""
    its_ticket = and_(col(Ticket.game_id) == TicketFile.game_id, col(Ticket.number) == TicketFile.ticket)
    waiting = (
        select(TicketFile, Ticket.author_id)
        .join(Ticket, its_ticket)
        .where(Ticket.game_id == campaign.game.id, col(Ticket.closed_at).is_(None))
        .order_by(col(TicketFile.ticket), col(TicketFile.number))
    )
    for file, author_id in campaign.session.exec(waiting).all():
        if file.data:
            page = Page("", f"This came with ticket {file.ticket}:")
            campaign.outbox.post(places.DESK, Message(page, files=[File(file.name, file.data)], author=author_id))
