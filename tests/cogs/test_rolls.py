import re

from bot.games.record.archive import read_archive
from bot.games.record.verification import verify
from rules.core.dice.notation import throw
from tests.shown import assert_only_seen_by, refusal


async def test_dice_roll_outside_any_game(server):
    reply = await server.person("Guest")("roll", dice="2D1+3", reason="for @everyone")
    assert "Guest rolled 5" in reply
    assert not reply.messages[0].flags.ephemeral


async def test_a_bad_roll_is_refused_privately(server):
    reply = await server.person("Guest")("roll", dice="99999d6")
    assert "1,000" in refusal(reply)
    assert reply.messages[0].flags.ephemeral


async def test_a_secret_roll_reaches_the_roller_and_the_desk_only(server):
    aurelia, corvane = await server.play()
    await aurelia("roll", server.channel("talk"), dice="d100", reason="poison", secret=True)
    await aurelia("roll", server.channel("talk"), dice="d6", reason="weather")
    assert "poison" in server.moderator.inbox
    assert "weather" in await corvane("turn rolls")
    assert_only_seen_by("poison", aurelia)
    assert "poison" in await server.moderator("turn rolls")


async def test_an_open_roll_can_be_checked_against_the_published_secret(server):
    aurelia, _ = await server.play()
    rolled = await aurelia("roll", server.channel("talk"), dice="20d100")
    await server.resolve()
    secret = re.findall(r"came from the secret `(\w+)`", server.read("announcements"))[-1]
    assert throw("20d100", secret, "roll/1").working in rolled


async def test_a_roll_that_could_be_for_either_of_two_games_says_that_neither_has_it(server):
    for name in ("First", "Second"):
        await server.create("freeform", name)
    assert "No game" in await server.moderator("roll", server.lobby, dice="d6", secret=True)
    assert "Second" in await server.moderator("roll", server.channel("talk"), dice="d6")


async def test_repeats_targets_and_counts_are_told_apart_logged_and_checked(server):
    aurelia, _ = await server.play()
    talk = server.channel("talk")
    assert "rolled 6, a success" in await aurelia("roll", talk, dice="5+1d1 >= 6 to hit")
    assert "rolled 0 hits" in await aurelia("roll", talk, dice="2d6 >= 7")
    assert (await aurelia("roll", talk, dice="3#4d6d1")).text.count("dropped") == 3
    log = await aurelia("turn rolls")
    for words in ("to hit", "0 hits", "#5"):
        assert words in log
    await server.resolve()
    assert "every die came out the same" in await aurelia.press("Check the dice", server.channel("announcements"))
    _, exported = await (await server.moderator("game export")).file()
    assert len(read_archive(exported).game.rolls) == 5
    assert list(verify(read_archive(exported)))
