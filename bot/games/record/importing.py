"""Continuing an exported game, in this server."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.games import applications, audit, map_files, places
from bot.games.access import Caller
from bot.games.campaign import Campaign, secrets_of
from bot.games.cycle.cases import raised_cases
from bot.games.cycle.holds import call_moderators
from bot.games.cycle.publication import opening
from bot.games.desk.ticket_files import post_waiting_files
from bot.games.layout import reshape
from bot.games.lifecycle.creation import checked_name, claim_name
from bot.games.playing import figures
from bot.games.playing.sheets import loaded_orders, put_offers
from bot.games.positions import Position
from bot.games.record.archive import read_archive
from bot.games.record.archive_files import DAMAGED
from bot.games.record.archive_format import Archive, ArchivedGame, ArchivedTurn
from bot.games.service import Done, Games
from bot.games.stored import CHANGES, RECORDS, read_state, require_revision, stored_rules
from bot.games.turns import advance, deadline_line
from bot.maps.model import digests_in
from bot.messages import Message
from bot.render.markup import markup, user
from bot.schedule.cadence import read_cadence
from bot.schedule.turn_life import TurnLife
from bot.store.database import compressed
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
    Row,
    Seat,
    Snapshot,
    Ticket,
    TicketFile,
    Turn,
    UpdatePicture,
)
from bot.store.transactions import Transaction
from bot.work.threads import in_thread
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused
from rules.core.history.resolve import offers_in
from rules.core.model import explain
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Page, Section
from rules.core.wording.prose import count


@dataclass(frozen=True, slots=True)
class _Unpacked:
    """A file that has been checked, with nothing slow left to do. Ids are still the file's."""

    game: ArchivedGame
    snapshots: Sequence[Mapping[str, Any]]
    figures: Mapping[int, figures.ByFaction]
    present: Position


async def import_game(games: Games, caller: Caller, data: bytes, new_name: str | None) -> Done[Message]:
    if caller.guild_id is None or not caller.manages_server:
        raise Refused("Importing a game takes the Manage Server permission.")
    async with games.fair_share(caller):
        unpacked = await in_thread(games.workers.run_within, games.workers.allowance.for_a_whole_game, _unpack, data)
        name = checked_name(new_name or unpacked.game.name)
        campaign, message = await games.commit(partial(_import, games, caller, name, unpacked))
    return Done(message, campaign.game.id, needs_building=True)


def _import(
    games: Games, caller: Caller, name: str, unpacked: _Unpacked, session: Transaction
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
    players = sum(member.faction is not None for member in campaign.members())
    lead = f"{campaign.rules.title}, at turn {campaign.state.turn}. You are a moderator of it."
    notes = [
        deadline_line(campaign),
        f"Of its {count(players, 'player')}, those in this server have their seats. `/game assign` seats others.",
        "The original goes on as well, with the same dice this turn, unless you end or delete it.",
    ]
    if is_new:
        post_waiting_files(campaign)
        for application in applications.waiting_applications(campaign):
            campaign.post(places.DESK, applications.card(campaign, application))
    page = Page(f"{campaign.game.name} is imported", lead, [Section("", notes)])
    return campaign, Message(page, links=(places.ANNOUNCEMENTS, places.DESK))


def _unpack(data: bytes) -> _Unpacked:
    archive = read_archive(data)
    if not archive.intact:
        raise Refused(f"{DAMAGED}: it does not match its checksum. `turnkeeper verify` may show where.")
    rules = stored_rules(archive.game.rules_id)
    read_cadence(archive.game.schedule)
    try:
        return _read_history(archive, rules)
    except ValidationError as error:
        raise Refused(f"That is not a game that {rules.title} can read. {explain(error, most=2)}") from None
    except (LookupError, ArithmeticError, ValueError, StopIteration) as error:
        raise Refused(f"That is not a game that {rules.title} can play: it fails on {error!r}.") from None


def _read_history(archive: Archive, rules: AnyRuleSet) -> _Unpacked:
    """States are taken as they were saved, not replayed, so that a later fix to the rules strands no game."""
    game = archive.game
    snapshots = []
    measured = {}
    present = None
    map_digests = {file.digest for file in game.map_files}
    for one in archive.snapshots():
        text = json.dumps(one.state, ensure_ascii=False, separators=(",", ":")).encode()
        position = Position(rules, read_state(rules, one.version, text))
        if not 0 <= position.state.turn <= len(game.turns):
            raise Refused(f"{DAMAGED}: state {one.id} is of a turn that the game never had.")
        if one.change.type != "turn" and not map_digests.issuperset(digests_in(map_files.key_of(position))):
            raise Refused(f"{DAMAGED}: the map of state {one.id} is missing.")
        blobs = {
            "change": CHANGES.write(one.change),
            "state": compressed(text),
            "record": RECORDS.write(one.record),
        }
        snapshots.append({**one.model_dump(exclude=set(blobs)), **blobs, "digest": position.state.digest()})
        if present is None and position.state.turn != SETUP_TURN:
            measured[position.state.turn] = figures.measure(position)
        if one.id == game.snapshot_id:
            require_revision(rules, one.revision)
            present = position
    assert present is not None
    state = present.state
    turn = next(turn for turn in game.turns if turn.id == game.turn_id)
    _check_present(game, turn, present)
    return _Unpacked(game, snapshots, measured | {state.turn: figures.measure(present)}, present)


def _check_present(game: ArchivedGame, turn: ArchivedTurn, present: Position) -> None:
    state = present.state
    seats = {seat.faction for seat in game.seats}
    with_channels = {seat.faction for seat in game.seats if seat.has_channel}
    published = {one.number for one in game.turns if one.result_id is not None}
    problems = {
        "its turn is not its state's": turn.number != state.turn or turn.result_id is not None,
        "its phase is not its state's": (game.phase is Phase.LOBBY and state.turn != SETUP_TURN),
        "an earlier turn has no result": any(number not in published for number in range(turn.number)),
        "its seats are not its state's factions": not set(state.seats) <= seats <= state.factions.keys(),
        "a player has no seat": not {one.faction for one in game.members} <= {*with_channels, None},
        "a conference has a faction with no seat": any(not {*one.factions} <= seats for one in game.conferences),
        "an unknown faction has orders": not state.factions.keys()
        >= {*(sheet.faction for sheet in turn.sheets), *(turn.human_seats or ())},
    }
    if problem := next((text for text, found in problems.items() if found), None):
        raise Refused(f"{DAMAGED}: {problem}.")


def _fields(archived: BaseModel, table: type[BaseModel]) -> dict[str, Any]:
    return archived.model_dump(mode="json", include=table.model_fields.keys() - {"id"}, exclude_unset=True)


def _store_history(campaign: Campaign, unpacked: _Unpacked) -> None:
    session = campaign.session
    game = campaign.game
    turns: dict[int, Turn] = {}
    for one in unpacked.game.turns:
        turns[one.id] = Turn.model_validate(_fields(one, Turn) | {"id": campaign.new_id(Turn), "game_id": game.id})
    session.add_all(turns.values())
    snapshots: dict[int | None, Snapshot] = {}
    for fields in unpacked.snapshots:
        parent = snapshots.get(fields["parent_id"])
        links = {
            "id": campaign.new_id(Snapshot),
            "parent_id": parent and parent.id,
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
    game.turn_id, game.snapshot_id, game.digest = turns[unpacked.game.turn_id].id, present.id, present.digest


def _store_people(campaign: Campaign, archived: ArchivedGame, caller: Caller) -> None:
    session = campaign.session
    game_id = campaign.game.id
    contents: dict[type[Row], Sequence[BaseModel]] = {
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
    importer = campaign.member(caller.person.id)
    importer = importer or Member(game_id=game_id, user_id=caller.person.id, name=caller.person.name)
    importer.moderator = True
    session.add(importer)


def _carry_on(campaign: Campaign, caller: Caller) -> None:
    game = campaign.game
    turn = campaign.turn()
    seats = campaign.seats()
    advance(campaign, TurnLife.carry_on)
    both = [
        markup(
            "{} plays {}, and is also a moderator.",
            user(one.user_id, one.name),
            campaign.public_name(seats[one.faction]),
        )
        for one in campaign.members()
        if one.moderator and one.faction
    ]
    lead = markup(
        "{} has brought this game here from a file. `/news` has every past gazette.",
        user(caller.person.id, caller.person.name),
    )
    campaign.post(places.ANNOUNCEMENTS, Message(Page(f"{game.name} continues", lead, [Section("", both)])))
    if game.phase is Phase.OPEN:
        campaign.post(places.ANNOUNCEMENTS, Message(opening(campaign.position, secrets_of(turn), game.deadline)))
    for faction, team in campaign.teams().items():
        lead = markup(
            "Your orders are kept, and `/report` has every past turn. `/diplomacy status` lists proposals. {}",
            deadline_line(campaign),
        )
        page = Page(f"{campaign.state.name_of(faction)} continues here", lead)
        campaign.post_to(faction, Message(page, ping=[member.user_id for member in team]))
    orders = loaded_orders(campaign)
    put_offers(campaign, [offer for received in offers_in(orders).values() for offer in received], quietly=True)
    if game.phase is Phase.HELD:
        call_moderators(campaign, raised_cases(campaign))
