import pytest

from tests.shown import refusal


async def test_anyone_can_read_the_settings_and_only_a_moderator_changes_them(server):
    ana, _ = await server.play()
    assert "**grace:** auto" in await ana("game settings")
    assert "moderator" in refusal(await ana("game settings", grace="none"))

    await server.moderator("game settings", grace="1h 30m", reminders=False)
    await server.moderator("game settings", takeover=0)
    await server.restart()

    shown = await ana("game settings")
    for line in ("**grace:** 1 hour 30 minutes", "**reminders:** off", "**takeover:** 0", "**graces:** 2"):
        assert line in shown
    assert "**grace:** 1 hour 30 minutes" in server.read("announcements")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [({"grace": "soon"}, "grace:"), ({"graces": -1}, "graces:")],
)
async def test_a_bad_value_is_named_and_changes_nothing(server, bad, cause):
    await server.create()
    assert cause in refusal(await server.moderator("game settings", reminders=False, **bad))
    assert server.game.settings.reminders


async def test_without_early_resolution_a_ready_table_waits_for_the_deadline(server):
    players = await server.play()
    await server.moderator("game settings", early=False)
    for player in players:
        await player("ready")
    assert len(server.game.ready) == 2
    assert server.game.turn == 1
