"""The outbox's rows: which message is next for each channel, and which may already have arrived."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import bindparam
from sqlmodel import and_, col, delete, func, or_, select, tuple_, update

from bot.clock import Clock
from bot.shards import Shards
from bot.store.database import Database
from bot.store.tables import DiscordPlace, Game, Outgoing
from bot.store.transactions import Transaction
from bot.tasks import Batches

Lane = tuple[int, str]
"""A game and one of its places."""

# These run for every message, and building a statement costs more than running it.
_FIRST_IN_EACH_LANE = (
    select(func.min(Outgoing.id))
    # The first condition only lets SQLite use the index.
    .where(col(Outgoing.game_id).in_(bindparam("games")))
    .where(tuple_(col(Outgoing.game_id), col(Outgoing.place)).in_(bindparam("lanes")))
    .group_by(col(Outgoing.game_id), col(Outgoing.place))
)
_READY_TO_TRY = (
    select(Outgoing, Game.guild_id, DiscordPlace.discord_id, DiscordPlace.stuck)
    .join(Game, col(Game.id) == Outgoing.game_id)
    .join(DiscordPlace, and_(col(DiscordPlace.game_id) == Outgoing.game_id, col(DiscordPlace.key) == Outgoing.place))
    .where(col(Outgoing.id).in_(_FIRST_IN_EACH_LANE), ~col(DiscordPlace.exposed))
    .where(or_(col(Outgoing.retry_at).is_(None), col(Outgoing.retry_at) <= bindparam("now")))
)
_FORGET = delete(Outgoing).where(col(Outgoing.id).in_(bindparam("ids")))
_MARK_AS_TRIED = update(Outgoing).where(col(Outgoing.id).in_(bindparam("ids"))).values(tried_at=bindparam("now"))


@dataclass(frozen=True, slots=True)
class NextMessage:
    """The first message in a lane."""

    row: Outgoing
    guild_id: int
    channel_id: int
    maybe_sent: bool
    is_stuck: bool
    """The moderators have been told that its channel's messages are not arriving."""


class OutgoingQueues:
    """Hands out each lane's waiting messages, one at a time and in order."""

    def __init__(self, database: Database, clock: Clock, shards: Shards) -> None:
        self._database = database
        self._clock = clock
        self._shards = shards
        self._steps = Batches[Lane, int | None, NextMessage](
            lambda steps: database.write(partial(self._advance_together, steps))
        )

    async def waiting(self, game_id: int | None = None) -> list[Lane]:
        """The lanes with something to try now: of that game, or of all that this process looks after."""
        lanes = (
            select(Outgoing.game_id, Outgoing.place)
            .join(Game)
            .where(self._shards.own_games if game_id is None else Game.id == game_id, col(Game.evicted_at).is_(None))
            .group_by(col(Outgoing.game_id), col(Outgoing.place))
            .having(func.count().filter(col(Outgoing.retry_at) > self._clock()) == 0)
            .order_by(func.min(Outgoing.id))
        )
        return await self._database.read(lambda session: [(game, place) for game, place in session.exec(lanes)])

    async def advance(self, lane: Lane, delivered: int | None) -> NextMessage | None:
        """Forget the message just delivered, and note that the next is about to be tried."""
        return await self._steps.ask(lane, delivered)

    def _advance_together(self, steps: Mapping[Lane, int | None], session: Transaction) -> dict[Lane, NextMessage]:
        """Advance the busy lanes in one commit, so that a command never queues behind more than one."""
        now = self._clock()
        connection = session.connection()
        if delivered := [row_id for row_id in steps.values() if row_id is not None]:
            connection.execute(_FORGET, {"ids": delivered})
        wanted = {"games": [game_id for game_id, _ in steps], "lanes": list(steps), "now": now}
        next_messages = {}
        for row, guild_id, channel_id, is_stuck in session.exec(_READY_TO_TRY, params=wanted):
            next_messages[row.game_id, row.place] = NextMessage(
                row, guild_id, channel_id, maybe_sent=row.tried_at is not None, is_stuck=is_stuck
            )
        if fresh := [one.row.id for one in next_messages.values() if not one.maybe_sent]:
            connection.execute(_MARK_AS_TRIED, {"ids": fresh, "now": now})
        return next_messages

    async def postpone(self, row: Outgoing, retry_at: datetime) -> None:
        failed = update(Outgoing).where(col(Outgoing.id) == row.id)
        await self._database.execute(failed.values(failures=row.failures + 1, retry_at=retry_at))
