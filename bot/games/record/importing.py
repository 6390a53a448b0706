"""Continuing an exported game, in this server."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel

from bot.games import places
from bot.games.access import Caller
from bot.games.campaign import Campaign
from bot.games.cycle.cases import raised_cases
from bot.games.cycle.holds import call_moderators
from bot.games.cycle.publication import opening
from bot.games.desk.ticket_files import post_waiting_files
from bot.games.lifecycle.creation import checked_name, claim_name
from bot.games.playing.proposals import put_offers
from bot.games.playing.signed_orders import loaded_orders
from bot.games.record.archive_format import ArchivedGame
from bot.games.record.unpacking import UnpackedGame, unpack_game
from bot.games.running.service import Done, Games
from bot.games.shared import applications, audit
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.layout import reshape
from bot.games.shared.turns import advance, secrets_of
from bot.messages import Message
from bot.schedule.turn_life import TurnLife
from bot.store.tables import (
    Application,
    AuditEntry,
    CaseRow,
    Conference,
    Figure,
    Game,
    LoggedRoll,
    MapFile,
    Member,
    OrderSheetRow,
    Phase,
    PostFile,
    Seat,
    Snapshot,
    TableRow,
    Ticket,
    TicketFile,
    Turn,
    UpdatePicture,
)
from bot.store.transactions import Transaction
from bot.text import PersonName, RichText
from bot.work.threads import in_thread
from rules.core.errors import Refused
from rules.core.history.resolve import offers_in
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count


async def import_game(games: Games, caller: Caller, data: bytes, new_name: str | None) -> Done[Message]:
    """Make a game in the caller's server from an export, with the caller as a moderator."""
    if caller.guild_id is None or not caller.manages_server:
        raise Refused("Importing a game takes the Manage Server permission.")
    async with games.fair_share(caller):
        unpacked = await in_thread(
            games.workers.run_within, games.workers.allowance.for_a_whole_game, unpack_game, data
        )
        name = checked_name(new_name or unpacked.game.name)
        campaign, message = await games.commit(partial(_import, games, caller, name, unpacked))
    return Done(message, campaign.game.id, needs_building=True)


def _import(
    games: Games, caller: Caller, name: str, unpacked: UnpackedGame, session: Transaction
) -> tuple[Campaign, Message]:
    digest = next(one["digest"] for one in unpacked.snapshots if one["id"] == unpacked.game.snapshot_id)
    campaign = claim_name(games, session, caller, name, lambda twin: twin.digest == digest)
    is_new = campaign is None
    if campaign is None:
        fields = _fields(unpacked.game, Game) | {"guild_id": caller.guild_id, "name": name}
        game = Game.model_validate(fields | {"rules_id": unpacked.present.rules.id})
        campaign = games.add(session, game, unpacked.present)
        _store_history(campaign, unpacked)
        _store_people(campaign, unpacked.game, caller)
        audit.record(campaign, caller, f"Imported {unpacked.game.name}.")
        _carry_on(campaign, caller)
    reshape(campaign, caller.room())
    players = sum(member.faction is not None for member in campaign.rows.members())
    lead = f"{campaign.rules.title}, at turn {campaign.state.turn}. You are a moderator of it."
    notes = [
        deadline_line(campaign),
        f"Of its {count(players, 'player')}, those in this server have their seats. `/game assign` seats others.",
        "The original goes on as well, with the same dice this turn, unless you end or delete it.",
    ]
    if is_new:
        post_waiting_files(campaign)
        for application in applications.waiting_applications(campaign):
            campaign.outbox.post(places.DESK, applications.card(campaign, application))
    page = Page(f"{campaign.game.name} is imported", lead, [Section("", notes)])
    return campaign, Message(page, links=(places.ANNOUNCEMENTS, places.DESK))


def _fields(archived: BaseModel, table: type[BaseModel]) -> dict[str, Any]:
    """An archived row's values for the columns of that table."""
    return archived.model_dump(mode="json", include=table.model_fields.keys() - {"id"}, exclude_unset=True)


def _store_history(campaign: Campaign, unpacked: UnpackedGame) -> None:
    """Store the turns, snapshots and what belongs to them, under new ids."""
    session = campaign.session
    game = campaign.game
    turns: dict[int, Turn] = {}
    for one in unpacked.game.turns:
        turns[one.id] = Turn.model_validate(
            _fields(one, Turn) | {"id": campaign.database.new_id(campaign.session, Turn), "game_id": game.id}
        )
    session.add_all(turns.values())
    snapshots: dict[int | None, Snapshot] = {}
    for fields in unpacked.snapshots:
        parent = snapshots.get(fields["parent_id"])
        links = {
            "id": campaign.database.new_id(campaign.session, Snapshot),
            "parent_id": parent.id if parent else None,
            "turn_id": turns[fields["turn_id"]].id,
        }
        snapshots[fields["id"]] = Snapshot(**{**fields, **links}, game_id=game.id)
        session.add(snapshots[fields["id"]])
    for one in unpacked.game.turns:
        turn = turns[one.id]
        turn.result_id = None if one.result_id is None else snapshots[one.result_id].id
        session.add_all(OrderSheetRow(**_fields(sheet, OrderSheetRow), turn_id=turn.id) for sheet in one.sheets)
        session.add_all(CaseRow(**_fields(case, CaseRow), turn_id=turn.id) for case in one.cases)
    for roll in unpacked.game.rolls:
        session.add(LoggedRoll(**{**_fields(roll, LoggedRoll), "turn_id": turns[roll.turn_id].id}, game_id=game.id))
    for number, by_faction in unpacked.figures.items():
        charted = ((faction, charts) for faction, charts in by_faction.items() if charts)
        session.add_all(Figure(game_id=game.id, faction=key, turn=number, charts=charts) for key, charts in charted)
    present = snapshots[unpacked.game.snapshot_id]
    game.turn_id = turns[unpacked.game.turn_id].id
    game.snapshot_id = present.id
    game.digest = present.digest


def _store_people(campaign: Campaign, archived: ArchivedGame, caller: Caller) -> None:
    session = campaign.session
    game_id = campaign.game.id
    contents: dict[type[TableRow], Sequence[BaseModel]] = {
        Seat: archived.seats,
        Member: archived.members,
        Conference: archived.conferences,
        Ticket: archived.tickets,
        AuditEntry: archived.audit,
    }
    for table, rows in contents.items():
        session.add_all(table.model_validate(_fields(row, table) | {"game_id": game_id}) for row in rows)
    for ticket in archived.tickets:
        session.add_all(TicketFile(**file.model_dump(), game_id=game_id, ticket=ticket.number) for file in ticket.files)
    session.add_all(PostFile(**file.model_dump(), game_id=game_id) for file in archived.post_files)
    session.add_all(MapFile(**file.model_dump(), game_id=game_id) for file in archived.map_files)
    session.add_all(Application(**one.model_dump(), game_id=game_id) for one in archived.applications)
    session.add_all(UpdatePicture(**file.model_dump(), game_id=game_id) for file in archived.update_pictures)
    importer = campaign.rows.member(caller.person.id)
    if importer is None:
        importer = Member(game_id=game_id, user_id=caller.person.id, name=caller.person.name)
    importer.moderator = True
    session.add(importer)


def _carry_on(campaign: Campaign, caller: Caller) -> None:
    """Start the imported game's clock, and tell everyone where it stands."""
    game = campaign.game
    turn = campaign.rows.turn()
    seats = campaign.rows.seats()
    advance(campaign, TurnLife.carry_on)
    both = [
        RichText(
            "{} plays {}, and is also a moderator.",
            PersonName(one.user_id, one.name),
            campaign.seating.public_name(seats[one.faction]),
        )
        for one in campaign.rows.members()
        if one.moderator and one.faction
    ]
    lead = RichText(
        "{} has brought this game here from a file. `/news` has every past gazette.",
        PersonName(caller.person.id, caller.person.name),
    )
    campaign.outbox.post(places.ANNOUNCEMENTS, Message(Page(f"{game.name} continues", lead, [Section("", both)])))
    if game.phase is Phase.OPEN:
        campaign.outbox.post(places.ANNOUNCEMENTS, Message(opening(campaign.position, secrets_of(turn), game.deadline)))
    for faction, team in campaign.seating.teams().items():
        lead = RichText(
            "Your orders are kept, and `/report` has every past turn. `/diplomacy status` lists proposals. {}",
            deadline_line(campaign),
        )
        page = Page(f"{campaign.state.name_of(faction)} continues here", lead)
        campaign.outbox.post_to(faction, Message(page, ping=[member.user_id for member in team]))
    orders = loaded_orders(campaign)
    put_offers(campaign, [offer for received in offers_in(orders).values() for offer in received], quietly=True)
    if game.phase is Phase.HELD:
        call_moderators(campaign, raised_cases(campaign))
