"""Looking up the rows that belong to one game."""

from dataclasses import dataclass

from bot.store.tables import Conference, DiscordPlace, Game, Member, OrderSheetRow, Seat, Turn
from bot.store.transactions import Transaction
from rules.core.model import FactionId


@dataclass(frozen=True, slots=True)
class GameRows:
    """A game's rows as its transaction has left them. Reading them needs no rules, and takes no lock."""

    session: Transaction
    game: Game

    def turn(self) -> Turn:
        """The turn in hand."""
        [turn] = self.session.rows(Turn, id=self.game.turn_id)
        return turn

    def attempts_at(self, number: int) -> list[Turn]:
        """The rows of that turn: one for each time that it has been opened."""
        return self.session.rows(Turn, game_id=self.game.id, number=number)

    def latest_attempt(self, number: int) -> Turn | None:
        """The newest row of that turn, if it has ever been opened."""
        return max(self.attempts_at(number), key=lambda turn: turn.attempt, default=None)

    def order_sheets(self) -> dict[FactionId, OrderSheetRow]:
        """The order sheets of the turn in hand. A faction that has done nothing yet has none."""
        return {row.faction: row for row in self.session.rows(OrderSheetRow, turn_id=self.game.turn_id)}

    def order_sheet(self, faction: FactionId) -> OrderSheetRow | None:
        """One faction's order sheet of the turn in hand, without reading the others'."""
        return self.session.row(OrderSheetRow, turn_id=self.game.turn_id, faction=faction)

    def order_sheet_in_turn(self, faction: FactionId, number: int) -> OrderSheetRow | None:
        """A faction's order sheet in the latest attempt at a turn."""
        turn = self.latest_attempt(number)
        return self.session.row(OrderSheetRow, turn_id=turn.id, faction=faction) if turn else None

    def members(self) -> list[Member]:
        """The game's players and moderators."""
        return sorted(self.session.rows(Member, game_id=self.game.id), key=lambda member: member.user_id)

    def member(self, user_id: int) -> Member | None:
        return self.session.row(Member, game_id=self.game.id, user_id=user_id)

    def moderators(self) -> list[Member]:
        return [member for member in self.members() if member.moderator]

    def member_names(self) -> dict[int, str]:
        """The members' names, by user id."""
        return {member.user_id: member.name for member in self.members()}

    def seats(self) -> dict[FactionId, Seat]:
        """Every seat in the order of their numbers, those of factions that are out of the game too."""
        seats = sorted(self.session.rows(Seat, game_id=self.game.id), key=lambda seat: seat.number)
        return {seat.faction: seat for seat in seats}

    def seat(self, faction: FactionId) -> Seat | None:
        return self.session.row(Seat, game_id=self.game.id, faction=faction)

    def conferences(self) -> list[Conference]:
        """The conferences that are still open."""
        return [conference for conference in self.session.rows(Conference, game_id=self.game.id) if conference.factions]

    def places(self) -> dict[str, DiscordPlace]:
        """The channels and roles that have been built, by key."""
        return {place.key: place for place in self.session.rows(DiscordPlace, game_id=self.game.id)}
