"""What the database holds of a game, for tests to assert on. Asking runs no command and no rules."""

import re

from sqlmodel import select

from bot.games.cycle.cases import Case
from bot.games.settings import settings_of
from bot.games.storage.stored import read_change, read_record
from bot.store import tables


class StoredGame:
    """`server.game`. Each answer is read afresh."""

    def __init__(self, database, guild_id):
        self.database = database
        self.guild_id = guild_id

    def _rows(self, table, **columns):
        with self.database.reading() as session:
            return session.exec(select(table).filter_by(**columns).order_by(*table.__table__.primary_key)).all()

    @property
    def _game(self):
        return self._rows(tables.Game, guild_id=self.guild_id)[0]

    @property
    def id(self):
        return self._game.id

    @property
    def _turn(self):
        [turn] = self._rows(tables.Turn, id=self._game.turn_id)
        return turn

    @property
    def all_names(self):
        """The names of all the games in the database."""
        return [game.name for game in self._rows(tables.Game)]

    @property
    def turn(self):
        return self._turn.number

    @property
    def is_held(self):
        return self._game.phase is tables.Phase.HELD

    @property
    def has_ended(self):
        return self._game.phase is tables.Phase.ENDED

    @property
    def is_paused(self):
        return self._game.paused_at is not None

    @property
    def deadline(self):
        return self._game.deadline

    @property
    def hold_ends(self):
        return self._turn.held_until

    @property
    def alarm(self):
        """When the scheduler will next look at the game."""
        return self._game.wake_at

    @property
    def settings(self):
        return settings_of(self._game)

    @property
    def _members(self):
        return self._rows(tables.Member, game_id=self.id)

    def faction_of(self, person):
        """The key of the faction that they play, or None."""
        return next((member.faction for member in self._members if member.user_id == person.id), None)

    def _seat_of(self, player):
        faction = self.faction_of(player)
        assert faction, "They have no seat."
        return faction

    @property
    def moderators(self):
        """Their user ids."""
        return {member.user_id for member in self._members if member.moderator}

    @property
    def taken_over(self):
        """The factions that the computer plays for an absent player."""
        return {member.faction for member in self._members if member.away}

    @property
    def ready(self):
        """The factions that have said that they are ready."""
        return {sheet.faction for sheet in self._rows(tables.OrderSheetRow, turn_id=self._game.turn_id, ready=True)}

    def _order_lines(self, player):
        faction = self._seat_of(player)
        sheets = self._rows(tables.OrderSheetRow, turn_id=self._game.turn_id, faction=faction)
        return [line for sheet in sheets for line in sheet.signed_orders]

    def orders(self, player):
        """The kind of each order that their faction has for this turn."""
        return [line["order"]["kind"] for line in self._order_lines(player)]

    def standing_orders(self, player):
        return [line["order"]["kind"] for line in self._order_lines(player) if line["standing"]]

    def authors(self, player):
        """The user id of whoever gave each of their faction's orders. The computer's is None."""
        return [line["author_id"] for line in self._order_lines(player)]

    @property
    def tickets(self):
        return self._rows(tables.Ticket, game_id=self.id)

    @property
    def open_tickets(self):
        """Their numbers."""
        return [ticket.number for ticket in self.tickets if ticket.closed_at is None]

    @property
    def waiting_applications(self):
        """The names of the nations that are applied for."""
        return [one.name for one in self._rows(tables.Application, game_id=self.id, stage=tables.Stage.WAITING)]

    @property
    def rulings(self):
        """Those that this turn asks, by number."""
        rows = self._rows(tables.CaseRow, turn_id=self._game.turn_id, raised=True)
        return {row.number: Case.of(row) for row in rows}

    @property
    def waiting_rulings(self):
        """Their numbers."""
        return [number for number, case in self.rulings.items() if case.waits]

    @property
    def audit(self):
        """Its entries, oldest first."""
        return self._rows(tables.AuditEntry, game_id=self.id)

    @property
    def exposed_channels(self):
        """The keys of the private channels that the bot has found open to outsiders."""
        return [place.key for place in self._rows(tables.DiscordPlace, game_id=self.id, exposed=True)]

    @property
    def stuck_channels(self):
        """The keys of the channels that the bot has reported as taking no messages."""
        return [place.key for place in self._rows(tables.DiscordPlace, game_id=self.id, stuck=True)]

    @property
    def _history(self):
        """The snapshots that led to the present, newest first. Those that a rollback undid are left out."""
        snapshots = {snapshot.id: snapshot for snapshot in self._rows(tables.Snapshot, game_id=self.id)}
        history = [snapshots[self._game.snapshot_id]]
        while history[-1].parent_id is not None:
            history.append(snapshots[history[-1].parent_id])
        return history

    @property
    def resolved_orders(self):
        """By faction, the orders of the turn that has just resolved."""
        return read_change(self._history[0].change).orders

    def ledger(self, player):
        """What their faction gained and paid in the turn that has just resolved, line by line."""
        faction = self._seat_of(player)
        return [line.amount for line in read_record(self._history[0].record).ledger if line.faction == faction]

    @property
    def event_kinds(self):
        """The kind of each event of the turn that has just resolved."""
        return [event.kind for event in read_record(self._history[0].record).events]

    def _events(self, kind):
        """The events of that kind in the last turn that had any."""
        for snapshot in self._history:
            if found := [event for event in read_record(snapshot.record).events if event.kind == kind]:
                return found
        return []

    def news(self, kind, text):
        """The sentences in which that text tells of the latest events of that kind, one a line. There must be some."""
        events = self._events(kind)
        assert events, f"No {kind} has happened."
        wordings = [event.text for event in events] + [words for event in events for _, words in event.personal]
        return "\n".join(filter(None, (_sentences_in(text, wording) for wording in wordings)))


def _sentences_in(text, wording):
    # A report may set an event's first sentence apart as its headline, or leave it to a heading.
    return " ".join(sentence for sentence in re.split(r"(?<=[.!?]) ", wording) if sentence in text)
