"""One game inside one transaction, which is what every use case works on."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from bot.games.campaign.follow_up import FollowUp
from bot.games.campaign.outbox import GameOutbox
from bot.games.campaign.rows import GameRows
from bot.games.campaign.seating import Seating
from bot.games.storage.outlines import Outline
from bot.games.storage.positions import Position
from bot.render.reports import turn_name
from bot.store.database import Database
from bot.store.tables import Game, Phase
from bot.store.transactions import Transaction
from bot.work.workers import Workers
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.errors import Refused
from rules.core.state import SETUP_TURN


@dataclass
class Campaign:
    """A game's row and its state, with the parts that read its other rows, queue its messages and note what follows."""

    session: Transaction
    database: Database
    workers: Workers
    game: Game
    read_position: Callable[[], Position]
    now: datetime

    def __post_init__(self) -> None:
        self.rows = GameRows(self.session, self.game)
        self.follow_up = FollowUp(self.game)
        self._position: Position | None = None

    @property
    def position(self) -> Position:
        """The game's state and rules. They are read as the game is opened, except under `Games.change_lazily`."""
        if self._position is None:
            self._position = self.read_position()
        return self._position

    @position.setter
    def position(self, position: Position) -> None:
        self._position = position

    @property
    def has_read_position(self) -> bool:
        return self._position is not None

    # These two are made afresh, since a use case may replace `position`.
    @property
    def seating(self) -> Seating:
        return Seating(self.rows, self.position)

    @property
    def outbox(self) -> GameOutbox:
        return GameOutbox(self.session, self.game.id, self.position, self.seating, self.follow_up)

    @property
    def rules(self) -> AnyRuleSet:
        return self.position.rules

    @property
    def state(self) -> AnyState:
        return self.position.state

    @property
    def outline(self) -> Outline:
        return self.position.outline

    @property
    def turn_name(self) -> str:
        return turn_name(self.rules, self.state, self.state.turn)

    def require_running(self) -> None:
        """Refuse if the game has ended."""
        if self.game.phase is Phase.ENDED:
            raise Refused(f"{self.game.name} has ended.")

    def require_started(self) -> None:
        """Refuse if the game has ended, or is still in its lobby."""
        self.require_running()
        if self.game.phase is Phase.LOBBY:
            raise Refused(f"{self.game.name} has not started. A moderator starts it with `/game start`.")

    def require_open(self) -> None:
        """Refuse unless orders are being taken."""
        self.require_running()
        if self.game.phase in (Phase.LOBBY, Phase.OPEN):
            return
        if self.state.turn == SETUP_TURN:
            raise Refused("The game is only just starting, so nothing has changed. I will call you when turn 1 opens.")
        raise Refused(
            f"Orders for turn {self.state.turn} are closed, so nothing has changed. "
            "I will call you when the next turn opens. If it cannot wait, use `/pm`."
        )
