"""A rule file's ministers, each with their own powers."""

import pytest

from rules.core.errors import Refused
from rules.core.orders.ministers import is_within
from rules.homebrew import RULES as HOMEBREW
from tests.cogs.test_nations import RULES, nation, play
from tests.prepared_games import prepared
from tests.rules.homebrew.small_map import UNITS, MapTable
from tests.shown import refusal

WITH_MINISTERS = f"""{RULES}
purchases.road = {{ price = 1 }}
nations.ministers = {{ General = ["buy army"], Envoy = ["propose", "accept", "send"] }}
"""


@prepared
async def cabinet(server):
    leader, _ = await play(server, WITH_MINISTERS)
    general = server.person("Gus")
    envoy = server.person("Eve")
    await server.moderator("game assign", faction="Avon", player=envoy, role="Envoy")
    await server.moderator("game assign", faction="Avon", player=general)
    return leader, general, envoy


async def test_each_minister_gives_and_cancels_only_their_own_orders(server):
    leader, general, envoy = await cabinet(server)
    await general.order("buy 2 armies")
    await envoy.order("send 1 gold to Brill")
    await leader.order("buy road")
    assert "As General" in await general("order add", text="buy road")
    assert "As General" in await general("diplomacy propose", faction="Brill", treaty="alliance")
    assert server.game.authors(leader) == [general.id, envoy.id, leader.id]
    assert "Envoy" in refusal(await envoy("order cancel", order="1"))
    assert "Envoy" in refusal(await envoy.insisting("order cancel", order="all"))
    assert "General: `buy army`" in await envoy("rules", topic="Ministers")
    await server.resolve()
    avon = await nation(server, "avon")
    assert (avon.funds["gold"], avon.numbers["army"]) == (20 - 4 - 1 - 1 + 3, 7)


async def test_a_minister_cannot_take_back_the_leaders_post(server):
    leader, general, _ = await cabinet(server)
    await leader("order upload", file=("post.txt", b"The queen tours the north and hears every grievance."))
    await general.order("buy army")
    assert "General" in refusal(await general.insisting("order cancel", order="all"))
    assert "tours the north" in await leader("order post")


async def test_a_team_with_no_leader_is_not_stranded(server):
    leader, general, _ = await cabinet(server)
    await leader.confirmed("game leave")
    await general.order("buy road")


@pytest.mark.parametrize(
    ("ministers", "cause"),
    [('{ General = ["march"] }', "`buy`"), ('{ leader = ["buy"] }', "leave it out"), ("{ General = [] }", "General")],
)
def test_a_fault_is_found_at_upload(ministers, cause):
    with pytest.raises(Refused, match=cause):
        HOMEBREW.read_scenario(f"{RULES}\nnations.ministers = {ministers}")


@pytest.mark.parametrize(("power", "is_allowed"), [("move", True), ("move army", True), ("move fleet", False)])
def test_a_power_is_not_met_by_the_words_of_a_plan(power, is_allowed):
    draft = MapTable(UNITS).station("avon", "Avonby", army=1).draft("avon", "move 1 army to Ford: ahead of the fleet")
    assert is_within([power], draft.orders[0], draft) == is_allowed
