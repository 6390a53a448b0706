"""`/mod nation`: founding, splitting, merging, renaming and retiring, and what the record makes of them."""

import re

import pytest

from tests.exports import another_server, assert_verifies, export
from tests.rules.homebrew.table import rule_file
from tests.shown import NewMessages, assert_only_in, channel_names, question, refusal, success

RULES = rule_file("""
stats.army = { start = 5, decimals = 0 }
purchases.army = { price = 2, add = { army = 1 } }
treaties.alliance = {}
steps = [{ name = "Taxes", add = { gold = 3 } }]
""")


async def play(server, rules=RULES):
    """Start a game in which Avon and Brill have players, and the computer has Cray."""
    return await server.play("homebrew", factions=3, scenario=("rules.toml", rules.encode()))


async def nation(server, key):
    return (await server.state()).factions[key]


def role_names(server):
    return {role.name for role in server.bot.guilds[0].roles}


async def test_a_nation_added_during_the_game_has_its_player_and_every_page(server):
    avon, _ = await play(server)
    await server.resolve()
    dana = server.person("Dana")
    announcements = NewMessages(server.channel("announcements"))
    await server.moderator("mod nation add", name="Dale", player=dana, stats="gold 50")
    assert dana.home.name == "dale"
    assert "Tides: Dale" in role_names(server)
    assert not avon.can_read(dana.home)
    assert "Dale" in announcements
    assert (await nation(server, "dale")).funds == {"gold": 50}
    for command in ("status", "report", "ledger", "news", "chart", "order repeat", "order list", "game export"):
        assert (await dana(command)).text, command
    await dana.order("buy 2 army")
    await avon.order("send 5 gold to Dale")
    await server.resolve()
    dale = await nation(server, "dale")
    assert (dale.funds["gold"], dale.numbers["army"]) == (50 - 4 + 5 + 3, 7)
    await assert_verifies(server)


async def test_a_nation_added_with_no_player_can_be_joined(server):
    await server.create("freeform", factions=2)
    await server.moderator("mod nation add", name="Dale")
    dana = server.person("Dana")
    await dana("game join", faction="Dale")
    await server.moderator("game start")
    assert dana.home.name == "dale"
    assert len((await server.state()).seats) == 3


async def test_a_split_asks_first_and_divides_by_its_share(server):
    avon, _ = await play(server)
    await avon.order("buy 9 army")
    dana = server.person("Dana")
    asked = await server.moderator("mod nation split", faction="Avon", name="Dale", share=40, player=dana)
    assert question(asked)
    assert (await server.state()).seats == ["avon", "brill", "cray"]
    news = NewMessages(avon.home)
    await server.moderator.press("Confirm", asked)
    both = [await nation(server, key) for key in ("avon", "dale")]
    assert [(one.funds["gold"], one.numbers["army"]) for one in both] == [(12, 3), (8, 2)]
    assert dana.home.name == "dale"
    assert "`buy Army ×9`" in news
    assert "Army 3" in avon.inbox


async def test_a_split_on_a_map_takes_the_places_that_are_picked(server):
    await server.play("realms")
    state = await server.state()
    key = state.seats[0]
    name = state.name_of(key)
    offered = await server.moderator.suggestions("mod nation split", "places", faction=name)
    assert sorted(offered) == sorted(map(state.board().name, state.board().owned(key)))
    await server.moderator.confirmed("mod nation split", faction=name, name="Dale", places=offered[-1])
    board = (await server.state()).board()
    assert list(map(board.name, board.owned("dale"))) == offered[-1:]
    await server.resolve()
    await server.moderator("mod nation add", name="Esk")
    await server.moderator.confirmed("mod nation merge", faction="Dale", into="Esk")
    await server.resolve()
    assert await (await server.moderator.insisting("game atlas")).file()
    await assert_verifies(server)


async def test_a_merger_withdraws_proposals_and_frees_the_player(server):
    avon, brill = await play(server)
    await brill("diplomacy propose", faction="Avon", treaty="alliance")
    await avon.press("Accept")
    await avon.order("send 5 gold to Brill")
    await server.moderator.confirmed("mod nation merge", faction="Brill", into="Avon")
    assert (await nation(server, "avon")).funds["gold"] == 40
    assert "withdrawn" in avon.inbox
    assert success(await avon("order list"))
    await brill("game join")
    assert brill.home.name == "cray"
    await server.resolve()
    state = await server.state()
    assert (state.seats, state.factions["avon"].funds["gold"]) == (["avon", "cray"], 43)
    await assert_verifies(server)


async def test_orders_that_name_a_renamed_nation_stand(server):
    avon, brill = await play(server)
    await avon.order("send 5 gold to Brill")
    await server.moderator("mod nation rename", faction="Brill", name="Great Brill")
    assert brill.home.name == "great-brill"
    assert "Tides: Great Brill" in role_names(server)
    await server.resolve()
    assert (await nation(server, "brill")).funds["gold"] == 28


@pytest.mark.parametrize("ruleset", ["nova-terra", "shiva", "star-powers", "new-edo"])
async def test_a_game_with_fixed_factions_can_rename_and_retire_them(server, ruleset):
    await server.play(ruleset, factions=3)
    state = await server.state()
    first, _, last = state.seats
    assert "fixed" in refusal(await server.moderator("mod nation add", name="Dale"))
    reply = await server.moderator("mod nation rename", faction=state.name_of(first), name="Dale")
    is_public = ruleset != "star-powers"
    assert ("Everyone" in success(reply)) == is_public
    assert ("Dale" in server.read("announcements")) == is_public
    await server.moderator.confirmed("mod nation retire", faction=state.name_of(last))
    await server.resolve()
    state = await server.state()
    assert state.turn == 2
    assert state.name_of(first) == "Dale"
    assert not state.factions[last].active


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("add", {"name": "avon"}, "Avon"),
        ("add", {"name": "@everyone"}, "a name"),
        ("add", {"name": "Dale", "colour": "plaid"}, "plaid"),
        ("add", {"name": "Dale", "stats": "silver 5"}, "silver"),
        ("add", {"name": "Dale", "places": "Weald"}, "no map"),
        ("split", {"faction": "Avon", "name": "Dale", "stats": "gold 21"}, "less than that"),
        ("merge", {"faction": "Avon", "into": "Avon"}, "itself"),
        ("rename", {"faction": "Avon", "name": "Brill"}, "Brill"),
        ("retire", {"faction": "Dale"}, "Dale"),
    ],
)
async def test_a_mistake_is_named_and_changes_nothing(server, command, options, cause):
    await play(server)
    before = await server.state()
    assert cause in refusal(await server.moderator(f"mod nation {command}", **options))
    assert await server.state() == before


async def test_a_retired_nations_status_forecasts_nothing(server):
    avon, _ = await play(server)
    assert "Taxes" in await avon("status")
    await server.moderator.confirmed("mod nation retire", faction="Avon")
    status = await avon("status")
    assert "Army" in status
    assert "Taxes" not in status


async def test_a_rollback_keeps_a_new_nation_only_if_it_has_players(server):
    avon, brill = await play(server)
    await server.resolve()
    moderator = server.moderator
    dana = server.person("Dana")
    await moderator("mod nation add", name="Dale", player=dana)
    await moderator("mod nation add", name="Horde", run_by="moderator")
    await avon.order("send 1 gold to Horde", "send 2 gold to Dale", "propose alliance to Horde")
    await avon("diplomacy conference", factions="Horde, Dale")
    await dana.order("buy army")
    await moderator.confirmed("mod nation retire", faction="Brill")
    await moderator.confirmed("turn rollback")
    assert (await server.state()).seats == ["avon", "brill", "cray", "dale"]
    await moderator("turn publish")
    assert success(await avon("order list"))
    await brill.order("buy army")
    await server.resolve()
    dale = await nation(server, "dale")
    assert (dale.funds["gold"], dale.numbers["army"]) == (20 + 3 + 2 - 2 + 3, 6)
    await assert_verifies(server)
    other, [moved] = await another_server(server, dana)
    assert success(await other.moderator("game import", file=await export(moderator)))
    assert (await moved("status")).text == (await dana("status")).text


async def test_a_nation_that_a_turn_made_must_be_left_before_that_turn_is_rolled_back(server):
    revolt = 'events = [{ name = "Revolt", chance = 100, when = \'faction = "Cray"\', nation.split = "Rebels" }]'
    await play(server, f"{RULES}\n{revolt}")
    await server.resolve()
    dana = server.person("Dana")
    await dana("game join", faction="Rebels")
    assert re.search("Dana.*Rebels", refusal(await server.moderator("turn rollback")))
    await server.moderator.confirmed("game unseat", player="Dana")
    assert "rebels" in channel_names(server)
    await server.moderator.confirmed("turn rollback")
    assert list((await server.state()).factions) == ["avon", "brill", "cray"]
    await server.moderator("turn publish")
    await dana("game join", faction="Rebels")
    assert dana.home.name == "rebels"
    await assert_verifies(server)


async def test_a_later_nation_of_the_same_name_does_not_get_the_channel_of_one_that_was_rolled_back(server):
    await play(server)
    await server.resolve()
    moderator = server.moderator
    dana = server.person("Dana")
    eve = server.person("Eve")
    await moderator("mod nation add", name="Dale", player=dana)
    old = dana.home
    await moderator.confirmed("game unseat", player="Dana")
    await moderator.confirmed("turn rollback", reopen=True)
    await moderator("mod nation add", name="Dale", player=eve)
    await moderator("game repair")
    assert eve.home.name == "dale"
    assert not eve.can_read(old)
    assert moderator.can_read(old)
    channels = channel_names(server)
    roles = role_names(server)
    await moderator.confirmed("game delete")
    assert_only_in("dale", channels, not_in=channel_names(server))
    assert_only_in("Tides: Dale", roles, not_in=role_names(server))


async def test_a_ruling_founds_a_nation_for_the_moderator(server):
    avon, _ = await play(server)
    await avon.order("free: arm the hill tribes")
    await server.resolve()
    effects = "split Hill Tribes with 25% for the moderator; Hill Tribes gold +1"
    await server.moderator("mod rule", ruling="1", answer="done", effects=effects)
    await server.moderator("turn publish")
    assert (await nation(server, "hill-tribes")).numbers["army"] == 1
    assert "moderator" in refusal(await server.person("Dana")("game join", faction="Hill Tribes"))
    await assert_verifies(server)


@pytest.mark.parametrize(
    ("factions", "more_rules", "added"),
    [
        pytest.param('["Avon", "Brill", "Cray", "Dale"]', "", ["dale"], id="one more faction"),
        pytest.param('["Avon", "Brill", "Cray", "Dale"]', "stats.tech = {}", ["dale"], id="with a new rule"),
        pytest.param('["Dale"]', "", ["dale"], id="only the new one is listed"),
        pytest.param('["Avon", "Brill"]', "stats.tech = {}", [], id="one fewer retires nobody"),
        pytest.param('["Rome", "Gaul"]', "stats.tech = {}", [], id="the rules of another game"),
    ],
)
async def test_an_amendment_adds_the_factions_that_it_lists(server, factions, more_rules, added):
    await play(server)
    text = RULES.replace('["Avon", "Brill", "Cray"]', factions) + more_rules
    assert success(await server.moderator.confirmed("mod amend", file=("rules.toml", text.encode())))
    assert (await server.state()).seats == ["avon", "brill", "cray", *added]
    await assert_verifies(server)


async def test_an_amendment_adds_no_faction_that_was_renamed_retired_or_never_seated(server):
    text = RULES.replace('"Cray"]', '"Cray", "Dale"]')
    await play(server, text)
    await server.moderator("mod nation rename", faction="Avon", name="Albion")
    await server.moderator.confirmed("mod nation retire", faction="Cray")
    await server.moderator.confirmed("mod amend", file=("rules.toml", f"{text}stats.tech = {{}}".encode()))
    state = await server.state()
    assert state.seats == ["avon", "brill"]
    assert "tech" in state.house.stats


async def test_a_stat_can_be_added_for_players_to_write(server):
    ann, _ = await server.play("freeform")
    await server.moderator.confirmed("mod stat", name="Religion", players_set=True)
    await ann.order("set religion: Sun Cult")
    await server.resolve()
    state = await server.state()
    assert state.factions[state.seats[0]].texts["religion"] == "Sun Cult"


async def test_nations_change_while_a_turn_is_held(server):
    avon, brill = await play(server)
    await avon.order("free: hold a festival", "send 5 gold to Brill")
    await brill.order("free: march on Avon")
    await server.resolve()
    moderator = server.moderator
    before = await moderator("mod queue")
    await moderator.confirmed("mod nation split", faction="Avon", name="Dale", player=server.person("Dana"))
    await moderator.confirmed("mod nation retire", faction="Brill")
    queue = await moderator("mod queue")
    assert "festival" in queue
    assert_only_in("march on", before, not_in=queue)
    await moderator("turn publish")
    state = await server.state()
    assert (state.turn, state.seats, state.factions["avon"].funds["gold"]) == (2, ["avon", "cray", "dale"], 13)
    await assert_verifies(server)
