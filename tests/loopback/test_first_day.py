"""The real process plays a game on the strict Discord, with only the invite link's permissions."""

import re
from time import time

from scripts.loopback.people import text_of
from scripts.loopback.process import until


async def test_a_whole_game_in_a_server_that_hides_everything(host):
    host.guild.edit_role(host.guild.id, permissions="0")
    host.workers = 2
    before = host.names()
    moderator = host.moderator
    await host.start()
    assert "Tides is ready" in await host.create()
    ana = await host.seat("Ana", "Aurelia")
    ben = await host.seat("Ben", "Corvane")
    assert not ben.permissions("aurelia").view_channel
    assert not host.person("Stranger").permissions("talk").view_channel
    ana.say("talk", "Good luck, all.")
    assert "Good luck" in ben.read("talk")
    await moderator.slash("moderators-desk", "game settings", review="never", early=False)
    await moderator.slash("moderators-desk", "turn schedule", when="every 1h")
    await host.begin()

    assert await ana.suggestions("aurelia", "order add", "text", "tax ")
    assert "Order noted" in await ana.slash("aurelia", "order add", text=" tax 1.5% ")
    await until(lambda: "1.5%" in text_of(host.panel("aurelia")))
    assert "Aurelia" in await ana.press("Status", "aurelia")
    assert (await ben.slash("corvane", "map")).call.messages[0]["attachments"]

    await ben.slash("corvane", "pm", message="May I sell my navy?")
    await until(lambda: "sell my navy" in moderator.read("moderators-desk"))
    await moderator.submit(await moderator.press("Reply", "moderators-desk"), "You may.")
    await until(lambda: "You may." in ben.read("corvane"))

    await ana.press("Ready", "aurelia")
    await ben.slash("corvane", "ready")
    deadline = max(map(int, re.findall(r"<t:(\d+)", str(await ana.slash("aurelia", "turn status")))))
    assert "Corvane · Turn 1," not in ben.read("corvane")
    await host.restart(seconds_ahead=deadline - time() - 3)
    await until(lambda: "Tax at 1.5% raised" in ana.read("aurelia"))
    await until(lambda: "Corvane · Turn 1," in ben.read("corvane"))

    assert "is deleted" in await moderator.press("Confirm", await moderator.slash("general", "game delete"))
    assert host.names() == before
    assert [one for one in host.discord.refused if one.status != 429] == []
