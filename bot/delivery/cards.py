"""Remembers which messages are cards, and edits them when a revision comes through the outbox."""

from contextlib import suppress

import discord
from sqlmodel import select

from bot.delivery.pace import CallPacer
from bot.delivery.wire import send_arguments
from bot.render.markup import with_names
from bot.render.parts import MessagePart
from bot.store.database import Database
from bot.store.tables import Card, Game
from bot.store.transactions import Transaction


async def remember(database: Database, game_id: int, key: str, message: discord.Message) -> None:
    def store(session: Transaction) -> None:
        if session.get(Game, game_id):
            session.merge(Card(game_id=game_id, key=key, message_id=message.id, channel_id=message.channel.id))

    await database.write(store)


async def revise(
    database: Database, pace: CallPacer, game_id: int, channel: discord.PartialMessageable, part: MessagePart
) -> None:
    posted = select(Card.message_id).where(
        Card.game_id == game_id, Card.key == part.card, Card.channel_id == channel.id
    )
    for message_id in await database.values(posted):
        await pace.wait()
        # Someone may have deleted it.
        with suppress(discord.NotFound):
            view = send_arguments(part).get("view")
            await channel.get_partial_message(message_id).edit(content=with_names(part.text) or None, view=view)
