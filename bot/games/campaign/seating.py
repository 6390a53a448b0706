"""Who runs each faction: people, the moderators or the computer."""

from dataclasses import dataclass

from bot.games import places
from bot.games.campaign.rows import GameRows
from bot.games.storage.positions import Position
from bot.store.tables import Member, RunBy, Seat
from rules.core.model import FactionId


@dataclass(frozen=True, slots=True)
class Seating:
    """Answers that need both a game's rows and its state."""

    rows: GameRows
    position: Position

    def names(self) -> dict[FactionId, str]:
        """The true names of the factions that can be played. They may be secret: see `public_name`."""
        state = self.position.state
        return {faction: state.name_of(faction) for faction in state.seats}

    def public_name(self, seat: Seat) -> str:
        """What anyone may call a seat."""
        if self.position.rules.hides_factions:
            return f"Seat {seat.number}"
        return self.position.state.name_of(seat.faction)

    def teams(self) -> dict[FactionId, list[Member]]:
        """The factions that people are playing, each with its players. The computer plays the other seats."""
        factions = self.position.outline.factions
        teams: dict[FactionId, list[Member]] = {}
        for member in self.rows.members():
            if member.faction is not None and not member.away and factions[member.faction].active:
                teams.setdefault(member.faction, []).append(member)
        return teams

    def human_factions(self) -> list[FactionId]:
        """The factions whose orders for this turn are up to people. Closing the turn fixes them."""
        fixed = self.rows.turn().human_seats
        return sorted(self.teams()) if fixed is None else fixed

    def away_factions(self) -> list[FactionId]:
        """The factions whose players are all away. Their reports still arrive, for whoever takes the seat next."""
        seated = {member.faction for member in self.rows.members() if member.away and member.faction}
        return sorted(seated.intersection(self.position.outline.seats) - self.teams().keys())

    def moderators_factions(self) -> list[FactionId]:
        """The factions in the game that the moderators run."""
        return [
            faction
            for faction, seat in self.rows.seats().items()
            if seat.run_by is not RunBy.PLAYERS and faction in self.position.outline.seats
        ]

    def unaided_factions(self) -> list[FactionId]:
        """The moderators' factions for which the computer gives no orders."""
        seats = self.rows.seats()
        return [faction for faction in self.moderators_factions() if seats[faction].run_by is RunBy.MODERATOR]

    def readers(self) -> dict[FactionId, list[int]]:
        """The factions whose mail somebody reads, each with its players' ids. The moderators' have none."""
        players = {faction: [member.user_id for member in team] for faction, team in self.teams().items()}
        return players | {faction: [] for faction in self.moderators_factions()}

    def mailbox(self, faction: FactionId) -> str:
        """The key of the channel where a faction's messages go."""
        seat = self.rows.seat(faction)
        return places.DESK if seat and seat.run_by is not RunBy.PLAYERS else places.channel_of(faction)
