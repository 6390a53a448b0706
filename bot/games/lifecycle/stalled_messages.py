"""Messages for a channel that is gone, shut or open to outsiders. They wait a long while, and are then dropped."""

from datetime import timedelta

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, delete, exists, or_, select, update

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.running.service import Games, chore
from bot.messages import say
from bot.store.tables import DiscordPlace, Game, Outgoing, Phase
from rules.core.wording.prose import count

KEPT_FOR = timedelta(days=30)
KEPT_AFTER_THE_END = timedelta(days=7)

_CAN_BE_SENT = exists().where(
    col(DiscordPlace.game_id) == Outgoing.game_id,
    col(DiscordPlace.key) == Outgoing.place,
    ~col(DiscordPlace.stuck),
    ~col(DiscordPlace.exposed),
)


async def drop_stalled(games: Games) -> None:
    """Note which messages have stalled, and drop those that have been so for too long."""
    now = games.clock()
    stalled_at = col(Outgoing.stalled_at)
    ours = col(Outgoing.game_id).in_(select(Game.id).where(games.shards.own_games))
    await games.database.execute(
        update(Outgoing).where(ours, stalled_at.is_not(None), _CAN_BE_SENT).values(stalled_at=None),
        update(Outgoing).where(ours, stalled_at.is_(None), ~_CAN_BE_SENT).values(stalled_at=now),
    )
    ended = col(Outgoing.game_id).in_(select(Game.id).where(Game.phase == Phase.ENDED))
    expired = or_(stalled_at < now - KEPT_FOR, and_(ended, stalled_at < now - KEPT_AFTER_THE_END))
    for game_id in await games.database.values(select(Outgoing.game_id).where(ours, expired).distinct()):
        await _drop(games, game_id, expired)


@chore
def _drop(campaign: Campaign, expired: ColumnElement[bool]) -> None:
    dropping = delete(Outgoing).where(col(Outgoing.game_id) == campaign.game.id, expired)
    dropped = campaign.session.exec(dropping).rowcount
    desk = campaign.rows.places().get(places.DESK)
    if campaign.game.phase is not Phase.ENDED and desk and not (desk.stuck or desk.exposed):
        text = (
            f"I dropped {count(dropped, 'message')} that had waited {KEPT_FOR.days} days for a channel. "
            "`/report` and `/news` still have every turn, and `/game repair` mends the channels."
        )
        campaign.outbox.post(places.DESK, say(text))
