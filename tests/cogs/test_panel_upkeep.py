"""A panel is tried again until it is drawn and pinned, and is left alone while its game is deleted."""

import pytest

from tests.server import text_of


@pytest.mark.parametrize("status", [403, 503])
async def test_a_failed_edit_is_tried_again(server, status):
    ana, _ = await server.play()
    server.env.inject_error("PATCH", f"/channels/{ana.home.id}/messages/*", status=status)
    await ana.order("tax 1.5%")
    assert "1.5%" not in text_of(ana.home.pinned_messages())
    await server.wait(minutes=15)
    assert "1.5%" in text_of(ana.home.pinned_messages())


@pytest.mark.parametrize("status", [403, 503])
async def test_a_failed_pin_is_tried_again(server, status):
    await server.create()
    server.env.inject_error("PUT", "/channels/*/messages/pins/*", status=status)
    ana = server.person("Ana")
    await ana("game join")
    assert not ana.home.pinned_messages()
    await server.wait(minutes=15)
    [panel] = ana.home.pinned_messages()
    assert ana.inbox.count(panel.embeds[0].title) == 1


async def test_a_restart_does_not_forget_a_failed_edit(server):
    ana, _ = await server.play()
    server.env.inject_error("PATCH", f"/channels/{ana.home.id}/messages/*", status=503)
    await ana.order("tax 1.5%")
    assert "1.5%" not in text_of(ana.home.pinned_messages())
    await server.restart()
    assert "1.5%" in text_of(ana.home.pinned_messages())


async def test_deleting_a_game_redraws_no_panel(server):
    await server.play()
    request = server.bot.http.request
    methods = set()

    async def noted(route, **options):
        methods.add(route.method)
        return await request(route, **options)

    server.bot.http.request = noted
    await server.moderator.press("Confirm", await server.moderator("game delete", server.lobby))
    assert methods == {"DELETE"}
