"""Races between users, and the limits that keep one from starving the rest."""

import asyncio
import re
import threading
import time
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy.exc import OperationalError
from sqlmodel import select, update

from bot import limits
from bot.delivery import pace
from bot.games.access import Caller, Moderator, Person, query
from bot.games.cycle import resolution
from bot.games.lifecycle import creation
from bot.games.people import seating
from bot.games.playing import figures, order_reading, posting, rolls
from bot.games.record import importing
from bot.store.tables import Game
from bot.tasks import Batches
from rules.core.errors import Refused


def caller(server, person, **options):
    return Caller(Person(person.id, "Someone"), server.offline.guild.id, None, **options)


async def all_at_once(server, work):
    outcomes = await asyncio.gather(*work, return_exceptions=True)
    await server.wait()
    assert all(isinstance(one, Refused) for one in outcomes if isinstance(one, Exception)), outcomes
    return [one for one in outcomes if not isinstance(one, Exception)]


async def test_teammates_who_order_at_once_lose_nothing(server):
    ann, _ = await server.play()
    team = [ann, *(server.person(name) for name in "BCD")]
    for person in team[1:]:
        await server.moderator("game assign", faction="Aurelia", player=person)
    given = (server.bot.games.run(caller(server, team[n % 4]), posting.give(f"free: plan {n}!")) for n in range(20))
    await all_at_once(server, given)
    listed = await ann("order list")
    assert [n for n in range(20) if f"plan {n}!" not in listed] == []


def fail_with(session, sqlstate):
    connection = session.connection()
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"DO $$ BEGIN RAISE SQLSTATE '{sqlstate}'; END $$")
    # SQLite has one writer, and so no deadlock of its own.
    cause = Exception()
    cause.sqlstate = sqlstate
    raise OperationalError("", None, cause)


@pytest.mark.parametrize("way", ["a change to a game", "a plain write"])
async def test_only_a_transaction_that_loses_a_deadlock_is_run_again(server, way):
    deadlock = "40P01"
    disk_full = "53100"
    await server.create()
    games = server.bot.games

    async def rename(suffix, failures):
        def work(session):
            session.exec(update(Game).values(name=Game.name + suffix))
            if failures:
                fail_with(session, failures.pop())

        if way == "a plain write":
            await games.database.write(work)
        else:
            await games.change(1, lambda campaign: work(campaign.session))

    [name] = await games.database.values(select(Game.name))
    await rename("!", [deadlock, deadlock])
    with pytest.raises(OperationalError):
        await rename("?", [disk_full])
    assert await games.database.values(select(Game.name)) == [f"{name}!"]


async def test_one_seat_goes_to_one_of_those_who_grab_it(server):
    await server.create()
    grabs = [
        server.bot.games.run(caller(server, server.person(name)), seating.join("Aurelia", None)) for name in "ABCD"
    ]
    assert len(await all_at_once(server, grabs)) == 1


async def test_rolls_made_at_once_each_get_a_number(server):
    await server.play()
    people = [caller(server, server.person(name)) for name in "ABCDEFGH"]
    done = await all_at_once(server, (server.bot.games.run(one, rolls.roll("d6", "", secret=False)) for one in people))
    assert len({one.value.page.sections[0].lines[-1].note for one in done}) == 8


async def test_one_name_makes_one_game(server):
    people = [caller(server, server.person(name), manages_server=True) for name in "ABCD"]
    made = (creation.create_game(server.bot.games, one, "nova-terra", "Tides", 2, None) for one in people)
    assert len(await all_at_once(server, made)) == 1


async def test_a_turn_resolves_once_however_many_attend_to_it(server):
    ann, _ = await server.play()
    await server.moderator("game settings", graces=0, reminders=False)
    server.clock.now += timedelta(days=2)
    for _ in range(2):
        await asyncio.gather(*(resolution.attend(server.bot.games, 1) for _ in range(4)))
    await server.wait()
    assert [ann.inbox.count(f"Aurelia · Turn {turn}") for turn in (1, 2)] == [1, 0]


async def test_a_flood_from_one_user_does_not_queue_in_front_of_another(server):
    ann, ben = await server.play()
    finished = []

    async def order(person):
        await server.bot.games.run(caller(server, person), posting.give("tax 2%"))
        finished.append(person)

    await all_at_once(server, map(order, [ann] * 20 + [ben]))
    assert finished.index(ben) < 10


async def test_moderators_slow_commands_keep_no_order_waiting(server):
    ann, _ = await server.play()
    moderators = [server.person(f"Helper {number}") for number in range(limits.COMMANDS_AT_ONCE_A_SERVER)]
    for person in moderators:
        await server.moderator("game promote", person=person)
    ordered = threading.Event()
    until_ordered = query(Moderator)(lambda _: ordered.wait(10))
    waits = []

    async def moderate(person):
        waits.append((await server.bot.games.run(caller(server, person), until_ordered())).value)

    async def order():
        await server.bot.games.run(caller(server, ann), posting.give("tax 2%"))
        ordered.set()

    await all_at_once(server, [*map(moderate, moderators), order()])
    assert waits == [True] * len(moderators)


@pytest.mark.parametrize(
    "make_game",
    [
        lambda games, manager: creation.create_game(games, manager, "freeform", "Flood", 2, None),
        lambda games, manager: importing.import_game(games, manager, b"A large file", None),
    ],
    ids=["create", "import"],
)
async def test_a_flood_of_new_games_takes_one_worker_at_a_time(server, monkeypatch, make_game):
    events = []

    def slow_job(*_):
        events.append("starts")
        time.sleep(0.05)
        events.append("ends")
        raise Refused("That file is no good.")

    monkeypatch.setattr(server.bot.games.workers, "run_within", slow_job)
    manager = caller(server, server.moderator, manages_server=True)
    await all_at_once(server, [make_game(server.bot.games, manager) for _ in range(3)])
    assert events == ["starts", "ends"] * 3


async def test_a_paste_that_is_slow_to_read_holds_up_nobody_and_loses_no_teammates_order(server, monkeypatch):
    ann, _ = await server.play()
    teammate = server.person("Cy")
    await server.moderator("game assign", faction="Aurelia", player=teammate)
    reading = threading.Event()
    go_on = threading.Event()
    read_post = order_reading.read_post

    def slowly(text, *rest):
        if "first" in text:
            reading.set()
            assert go_on.wait(20)
        return read_post(text, *rest)

    async def meanwhile():
        await asyncio.to_thread(reading.wait, 20)
        await server.bot.games.run(caller(server, teammate), posting.give("free: between"))
        go_on.set()

    monkeypatch.setattr(order_reading, "read_post", slowly)
    pasted = server.bot.games.run(caller(server, ann), posting.give("free: first\nfree: second"))
    await all_at_once(server, [pasted, meanwhile()])
    assert re.search("between.*first.*second", (await ann("order list")).text, re.DOTALL)


async def test_messages_an_hour(server, monkeypatch):
    ann, ben = await server.play()
    await server.wait(minutes=110)
    monkeypatch.setattr(limits, "MESSAGES_AN_HOUR", 2)
    await ann("pm", message="One")
    await ann("news", story="Two")
    assert "2 messages this hour, which is the most, so that was not done. Try again in 10 minutes" in await ann(
        "pm", message="Three"
    )
    await ann.order("tax 2%")
    assert "ticket 2" in await ben("pm", message="Mine")
    await server.wait(minutes=10)
    assert "ticket 3" in await ann("pm", message="Three")


async def test_megabytes_an_hour(server, monkeypatch):
    ann, _ = await server.play()
    monkeypatch.setattr(limits, "BYTES_AN_HOUR", 2**20)
    assert "ticket 1" in await ann("pm", message="A map", file=("map.png", Random(0).randbytes(2**20)))
    assert "1 MB this hour" in await ann("pm", message="Another")


async def test_rolls_a_turn(server, monkeypatch):
    ann, ben = await server.play()
    monkeypatch.setattr(limits, "ROLLS_A_TURN", 1)
    assert "rolled" in await ann("roll", dice="d6")
    assert "which is the most" in await ann("roll", dice="d6")
    assert "rolled" in await ben("roll", dice="d6")
    await server.resolve()
    assert "rolled" in await ann("roll", dice="d6")


async def test_games_a_server(server, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_SERVER", 1)
    await server.create()
    assert "End one first" in await server.create(name="Second")
    await server.moderator.confirmed("game end")
    assert "is ready" in await server.create(name="Second")


@pytest.mark.parametrize(("a_second", "waits"), [(2, [1, 1, 2]), (0.5, [2, 4, 6, 8])])
async def test_five_messages_at_once_are_paced(monkeypatch, a_second, waits):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    monkeypatch.setattr(pace, "perf_counter", lambda: 0)
    monkeypatch.setattr(pace.asyncio, "sleep", sleep)
    paced = pace.CallPacer(a_second)
    for _ in range(5):
        await paced.wait()
    assert slept == waits


async def test_questions_that_wait_are_answered_together_and_survive_a_failure():
    batches = []

    async def answer(questions):
        batches.append(list(questions))
        await asyncio.sleep(0)
        if len(batches) == 2:
            raise OSError
        return {key: question * 2 for key, question in questions.items()}

    asker = Batches(answer)
    a, b, *others = await asyncio.gather(*map(asker.ask, "abcd", range(4)), return_exceptions=True)
    assert (a, type(b), others) == (0, OSError, [4, 6])
    assert batches == [["a"], ["b", "c", "d"], ["c", "d"]]


async def test_a_long_games_chart_reads_evenly_spaced_turns(server, monkeypatch):
    await server.play()
    await server.moderator("game settings", takeover=0)
    for _ in range(5):
        await server.resolve()
    assert list(await server.bot.games.read(1, figures.past, "aurelia")) == [1, 2, 3, 4, 5, 6]
    monkeypatch.setattr(figures, "_MOST_TURNS_CHARTED", 4)
    assert list(await server.bot.games.read(1, figures.past, "aurelia")) == [1, 2, 4, 6]
