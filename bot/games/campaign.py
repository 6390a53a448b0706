"""One game, inside one transaction."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.games import places
from bot.games.positions import Position
from bot.games.stored_messages import write_message
from bot.messages import Message
from bot.render.parts import Part, to_parts
from bot.render.reports import turn_name
from bot.store.database import Database
from bot.store.tables import Conference, DiscordPlace, Game, Member, Outgoing, Phase, RunBy, Seat, Snapshot, Turn
from bot.store.transactions import Transaction
from bot.work.workers import Workers
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.dice import Secrets
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.pages import Line, Section


@dataclass
class Campaign:
    session: Transaction
    database: Database
    workers: Workers
    game: Game
    position: Position
    now: datetime
    posted: set[str] = field(default_factory=set)
    """The places with messages to deliver once this commits."""
    posted_sizes: list[int] = field(default_factory=list)
    """Of each of those messages, in bytes."""
    reshaped: bool = False
    """The use case changed the layout, and its reply waits for the channels."""
    reshaped_unasked: bool = False
    """The layout changed with no command waiting to build it."""
    built: bool = False
    """The builder has been at work, so there may be new channels."""
    is_being_deleted: bool = False
    """Its channels are about to be deleted."""
    audited: bool = False
    """The use case has written its own line in the audit."""

    touched: set[FactionId] = field(default_factory=set)
    """The factions whose orders or readiness have changed."""

    def __post_init__(self) -> None:
        self._found_at = self._milestone()

    def _milestone(self) -> tuple[object, ...]:
        game = self.game
        # A held turn's alarm is the end of its hold.
        closes_at = game.wake_at if game.phase is Phase.HELD else game.deadline
        return game.turn_id, game.snapshot_id, game.phase, closes_at, game.paused_at, game.layout_stale

    @property
    def has_moved(self) -> bool:
        """Whether this transaction changed something that every faction's panel shows."""
        return self._milestone() != self._found_at

    @property
    def rules(self) -> AnyRuleSet:
        return self.position.rules

    @property
    def state(self) -> AnyState:
        return self.position.state

    @property
    def turn_number(self) -> int | None:
        """The turn in hand, or None if the game cannot be read."""
        return self.state.turn if self.position.readable else None

    @property
    def turn_name(self) -> str:
        return turn_name(self.rules, self.state, self.state.turn)

    def new_id(self, table: type[Turn | Snapshot]) -> int:
        return self.database.new_id(self.session, table)

    def turn(self) -> Turn:
        [turn] = self.session.rows(Turn, id=self.game.turn_id)
        return turn

    def members(self) -> list[Member]:
        return sorted(self.session.rows(Member, game_id=self.game.id), key=lambda member: member.user_id)

    def member(self, user_id: int) -> Member | None:
        return self.session.row(Member, game_id=self.game.id, user_id=user_id)

    def teams(self) -> dict[FactionId, list[Member]]:
        """The factions that people are playing. The computer plays the other seats."""
        teams: dict[FactionId, list[Member]] = {}
        for member in self.members():
            if member.faction is not None and not member.away and self.state.factions[member.faction].active:
                teams.setdefault(member.faction, []).append(member)
        return teams

    def seats(self) -> dict[FactionId, Seat]:
        seats = sorted(self.session.rows(Seat, game_id=self.game.id), key=lambda seat: seat.number)
        return {seat.faction: seat for seat in seats}

    def moderators_factions(self) -> list[FactionId]:
        """Those in the game that the moderators run."""
        seats = self.seats().values()
        return [one.faction for one in seats if one.run_by is not RunBy.PLAYERS and one.faction in self.state.seats]

    def unaided_factions(self) -> list[FactionId]:
        """Those of the moderators' factions for which the computer gives no orders."""
        seats = self.seats()
        return [faction for faction in self.moderators_factions() if seats[faction].run_by is RunBy.MODERATOR]

    def readers(self) -> dict[FactionId, list[int]]:
        """The factions whose mail somebody reads, each with its players' ids. The moderators' have none."""
        players = {faction: [member.user_id for member in team] for faction, team in self.teams().items()}
        return players | {faction: [] for faction in self.moderators_factions()}

    def mailbox(self, faction: FactionId) -> str:
        """The place where a faction's messages go."""
        seat = self.session.row(Seat, game_id=self.game.id, faction=faction)
        return places.DESK if seat and seat.run_by is not RunBy.PLAYERS else places.channel_of(faction)

    def conferences(self) -> list[Conference]:
        """Those that are still open."""
        return [conference for conference in self.session.rows(Conference, game_id=self.game.id) if conference.factions]

    def places(self) -> dict[str, DiscordPlace]:
        return {place.key: place for place in self.session.rows(DiscordPlace, game_id=self.game.id)}

    def public_name(self, seat: Seat) -> str:
        """What anyone may call a seat."""
        return f"Seat {seat.number}" if self.rules.hides_factions else self.state.name_of(seat.faction)

    def require_running(self) -> None:
        if self.game.phase is Phase.ENDED:
            raise Refused(f"{self.game.name} has ended.")

    def require_started(self) -> None:
        self.require_running()
        if self.game.phase is Phase.LOBBY:
            raise Refused(f"{self.game.name} has not started. A moderator starts it with `/game start`.")

    def post(self, place: str, message: Message) -> None:
        """Send a message if, and only if, this transaction commits."""
        self.post_parts(place, to_parts(message))

    def post_to(self, faction: FactionId, message: Message) -> None:
        place = self.mailbox(faction)
        if place == places.DESK:
            address = Section("", [Line(note=f"For {self.state.name_of(faction)}, which the moderators run.")])
            message = replace(message, page=replace(message.page, sections=[*message.page.sections, address]))
        self.post(place, message)

    def post_parts(self, place: str, parts: Iterable[Part]) -> None:
        self.post_packed(place, [packed(part, self.turn_number) for part in parts])

    def post_packed(self, place: str, parts: Iterable[bytes]) -> None:
        self.posted.add(place)
        for part in parts:
            self.session.add(
                Outgoing(game_id=self.game.id, place=place, marker=f"ref {secrets.token_hex(4)}", part=part)
            )
            self.posted_sizes.append(len(part))


def packed(part: Part, turn: int | None) -> bytes:
    """A part as the outbox stores it, with buttons that know which turn they were shown for."""
    return write_message(part.model_copy(update={"buttons": [button.for_turn(turn) for button in part.buttons]}))


def new_secrets() -> Secrets:
    return Secrets(open=secrets.token_hex(32), sealed=secrets.token_hex(32))


def secrets_of(turn: Turn) -> Secrets:
    return Secrets(open=turn.open_secret, sealed=turn.sealed_secret)
