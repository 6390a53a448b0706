import asyncio
import re
from datetime import timedelta

from tests.exports import assert_verifies
from tests.shown import assert_only_in, gazettes, time_tag


async def test_three_players_play_a_year_with_a_restart_and_a_real_deadline(server):
    moderator = server.moderator
    await server.create(factions=4)
    aurelia, corvane, meridia = (server.person(name) for name in ("Ann", "Ben", "Cy"))
    await aurelia("game join")
    await corvane("game join", faction="corvane")
    await moderator("game assign", faction="Meridia", player=meridia)
    await moderator("turn schedule", when="every 20m")
    await moderator("game start")
    assert time_tag(server.game.deadline) in server.read("announcements")
    assert server.game.turn == 1

    await aurelia.order("tax 1.5%")
    await corvane("covert launch", mission="spy", target="Aurelia")
    await meridia("diplomacy propose", faction="Aurelia", treaty="embassy")
    assert server.game.orders(meridia) == ["embassy"]
    await server.restart()
    await aurelia.press("Accept", under="Meridia proposes")
    assert server.game.orders(aurelia) == ["tax", "accept"]
    for player in (aurelia, corvane, meridia):
        await player.insisting("ready")
    assert "$60" in server.game.news("tax", aurelia.inbox)
    assert "Meridia" in server.game.news("embassy-signed", server.read("announcements"))
    assert re.search("Corvane.*Aurelia", server.game.news("mission", moderator.inbox))
    assert_only_in("Corvane's espionage", moderator.inbox, not_in=meridia.sees)

    due = server.game.deadline
    await server.wait(minutes=20)
    assert server.game.deadline == due + timedelta(minutes=2)
    assert time_tag(server.game.deadline) in server.read("announcements")

    # Set the alarm a moment before the grace period ends, and leave the rest to APScheduler.
    server.clock.now += timedelta(minutes=2, milliseconds=-300)
    await server.bot.scheduler.wake()
    assert len(gazettes(server)) == 1
    server.clock.now += timedelta(seconds=1)
    async with asyncio.timeout(30):
        while len(gazettes(server)) < 2:
            await asyncio.sleep(0.05)
    await server.bot.outbox.idle()
    await server.env.settle()
    assert server.game.turn == 3
    assert time_tag(server.game.deadline) in server.read("announcements")

    await server.resolve()
    assert "Year 1" in server.game.news("trend", server.read("announcements"))
    assert [meridia.inbox.count(f"Meridia · Turn {turn}") for turn in (1, 2, 3, 4)] == [1, 1, 1, 0]
    assert "1.5%" in await aurelia("ledger", turn=2)
    await assert_verifies(server, states=5)
