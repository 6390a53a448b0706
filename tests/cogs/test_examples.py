"""Every shipped game and example starts, and Discord takes all that it sends."""

import pytest

from rules.registry import RULE_SETS
from tests.cogs.test_maps import last_map
from tests.rules.homebrew.table import EXAMPLES
from tests.server import text_of


@pytest.mark.parametrize("game", [*RULE_SETS, *EXAMPLES], ids=lambda game: getattr(game, "stem", game))
async def test_the_opening_message_reaches_every_seat_with_its_buttons(server, game):
    if game in RULE_SETS:
        players = await server.play(game)
    else:
        players = await server.play("homebrew", scenario=(game.name, game.read_bytes()))
    for player in players:
        assert "Discord refused" not in player.sees
        assert "Good first orders" in player.inbox or "To begin" in player.inbox
        [opening] = [one for one in player.home.history() if one.mentions and one.components]
        labels = [button.label for row in opening.components for button in row.children]
        assert len(labels) == len(set(labels))
        assert "Add order" in labels


async def test_a_freeform_player_is_shown_how_to_attempt_something(server):
    player, *_ = await server.play("freeform")
    assert "`attempt:" in player.inbox


async def test_each_update_of_uknes2_lists_everyones_credits_and_has_a_new_map(server):
    [path] = (path for path in EXAMPLES if path.stem == "uknes2")
    [france] = await server.play("homebrew", players=1, factions=8, scenario=(path.name, path.read_bytes()))
    announcements = server.channel("announcements")
    earlier = announcements.history()
    await france.order("take Burgundy")
    await server.moderator.insisting("turn publish")
    update = announcements.history()[len(earlier) :]
    for nation in (await server.state()).factions.values():
        assert f"**{nation.name}:** Credits {nation.funds['credits']}" in text_of(update)
    old_map = await last_map(earlier)
    new_map = await last_map(update)
    assert old_map.size == new_map.size
    assert old_map.tobytes() != new_map.tobytes()
