"""Every shipped game and example starts, and Discord takes all that it sends."""

import pytest

from bot.delivery.stand_ins import stand_ins
from bot.messages import Action
from bot.render.parts import MessagePart
from rules.registry import RULE_SETS
from tests.cogs.test_maps import last_map
from tests.rules.homebrew.table import EXAMPLES
from tests.server import text_of
from tests.shown import NewMessages, actions, assert_only_in, buttons


@pytest.mark.parametrize("game", [*RULE_SETS, *EXAMPLES], ids=lambda game: getattr(game, "stem", game))
async def test_the_opening_message_reaches_every_seat_with_its_buttons(server, game):
    if game in RULE_SETS:
        players = await server.play(game)
    else:
        players = await server.play("homebrew", scenario=(game.name, game.read_bytes()))
    [stand_in] = stand_ins(MessagePart(text="What Discord would not take"))
    for player in players:
        assert_only_in("Discord refused", stand_in.text, not_in=player.sees)
        [opening] = [one for one in player.home.history() if one.mentions and one.components]
        assert "Good first orders" in text_of([opening]) or "To begin" in text_of([opening])
        labels = buttons([opening])
        assert len(labels) == len(set(labels))
        assert Action.ADD_ORDER in actions([opening])


async def test_a_freeform_player_is_shown_how_to_attempt_something(server):
    player, *_ = await server.play("freeform")
    assert "`attempt:" in player.inbox


async def test_each_update_of_uknes2_lists_everyones_credits_and_has_a_new_map(server):
    [path] = (path for path in EXAMPLES if path.stem == "uknes2")
    [france] = await server.play("homebrew", players=1, factions=8, scenario=(path.name, path.read_bytes()))
    earlier = server.channel("announcements").history()
    update = NewMessages(server.channel("announcements"))
    await france.order("take Burgundy")
    await server.moderator.insisting("turn publish")
    for nation in (await server.state()).factions.values():
        assert f"**{nation.name}:** Credits {nation.funds['credits']}" in update
    old_map = await last_map(earlier)
    new_map = await last_map(update.messages)
    assert old_map.size == new_map.size
    assert old_map.tobytes() != new_map.tobytes()
