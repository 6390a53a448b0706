import gc
import weakref

import pytest
from sqlmodel import delete, select, update

from bot.messages import say
from bot.store.database import Database
from bot.store.tables import Game, Outgoing, Seat


@pytest.mark.parametrize("opening", [Database.reading, Database.changing])
async def test_a_transaction_does_not_see_what_is_committed_while_it_reads(server, opening):
    await server.play()
    database = server.bot.database
    with opening(database) as reader:
        assert reader.exec(select(Game.name)).one() != "Renamed"
        await database.execute(update(Game).values(name="Renamed"))
        assert reader.exec(select(Game.name)).one() != "Renamed"
    assert await database.values(select(Game.name)) == ["Renamed"]


async def test_a_statement_that_writes_takes_the_lock_and_a_query_does_not(server):
    await server.play()
    with server.bot.database.changing() as session:
        assert {seat.misses for seat in session.rows(Seat, game_id=1)} == {0}
        session.exec(select(Game)).one()
        assert not session.is_locked
        session.exec(update(Seat).values(misses=1))
        assert session.is_locked


async def test_rows_are_read_again_after_a_statement_that_writes(server):
    await server.play()
    with server.bot.database.changing() as session:
        assert session.rows(Seat, game_id=1)
        session.exec(delete(Seat))
        assert not session.rows(Seat, game_id=1)
        session.rollback()


async def test_a_transaction_that_only_reads_cannot_write(server):
    await server.play()
    with server.bot.database.reading() as session, pytest.raises(RuntimeError, match="only reads"):
        session.exec(update(Seat).values(misses=1))


async def test_a_transactions_messages_are_stored_in_the_order_of_their_posting(server):
    await server.play()
    places = [f"unbuilt {number}" for number in (3, 1, 2, 1)]

    def post(campaign):
        for place in places:
            campaign.outbox.post(place, say("News"))
        waiting = [row.place for row in campaign.session.rows(Outgoing, game_id=1)]
        campaign.session.flush()
        return waiting, [row.place for row in campaign.session.rows(Outgoing, game_id=1)]

    assert await server.bot.games.change(1, post) == (places, places)
    assert await server.bot.database.values(select(Outgoing.place).order_by(Outgoing.id)) == places


async def test_a_transaction_is_freed_without_the_garbage_collector(server):
    await server.play()
    gc.disable()
    try:
        session = await server.bot.games.read(1, lambda campaign: weakref.ref(campaign.session))
        assert session() is None
    finally:
        gc.enable()
