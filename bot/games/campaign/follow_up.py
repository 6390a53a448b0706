"""What a transaction leaves to be done once its use case has run."""

from dataclasses import dataclass, field

from bot.store.tables import Game, Phase
from rules.core.model import FactionId


@dataclass
class FollowUp:
    """A use case notes these, and `Games` and the bot act on them around the commit."""

    game: Game
    places_to_deliver: set[str] = field(default_factory=set)
    """The keys of the channels with messages to send."""
    message_sizes: list[int] = field(default_factory=list)
    """Of each message queued, in bytes. They are charged to the caller's allowance."""
    build_before_reply: bool = False
    """The use case changed the layout, and its reply waits for the channels."""
    build_in_background: bool = False
    """The layout changed with no command waiting to build it."""
    was_built: bool = False
    """The builder has been at work, so there may be new channels."""
    is_being_deleted: bool = False
    """The game's channels are about to be deleted."""
    is_audited: bool = False
    """The use case has written its own entry in the audit."""
    stale_panels: set[FactionId] = field(default_factory=set)
    """The factions whose orders or readiness have changed."""

    def __post_init__(self) -> None:
        self._shown_before = _shown_on_every_panel(self.game)

    @property
    def all_panels_are_stale(self) -> bool:
        """Whether the transaction changed something that every faction's panel shows."""
        return _shown_on_every_panel(self.game) != self._shown_before


def _shown_on_every_panel(game: Game) -> tuple[object, ...]:
    # A held turn's alarm is the end of its hold.
    closes_at = game.wake_at if game.phase is Phase.HELD else game.deadline
    return game.turn_id, game.snapshot_id, game.phase, closes_at, game.paused_at, game.layout_stale
