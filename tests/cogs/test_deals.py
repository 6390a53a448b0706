"""Deals and blocs through the commands, cards and channels."""

import pytest

from rules.homebrew import FREEFORM
from tests.exports import assert_verifies
from tests.rules.homebrew.table import EXAMPLES, rule_file
from tests.shown import assert_only_in, assert_only_seen_by, channel_names, prefilled, refusal


async def purses(server):
    return [nation.funds["treasury"] for nation in (await server.state()).factions.values()]


@pytest.fixture
async def trio(server):
    rules = FREEFORM.starter.read_text("utf-8").replace("\n[", '\nfactions = ["Aurelia", "Corvane", "Dunmark"]\n[', 1)
    return await server.play("freeform", players=3, scenario=("freeform.toml", rules.encode()))


async def test_a_deal_is_written_in_a_form_countered_accepted_and_paid(server, trio):
    ana, ben, _ = trio
    form = await ana("diplomacy deal", faction="Corvane")
    terms = {"gives": "50 gold", "gets": "20 gold a turn for 3 turns starting next turn", "clauses": "No *raids*"}
    await ana.submit(form, **terms, secrecy=["secret"])
    assert server.game.orders(ana) == ["deal"]
    counter = await ben.press("Counter")
    assert prefilled(counter) == {
        "gives": "20 gold a turn for 3 turns starting in 1 turn",
        "gets": "50 gold",
        "clauses": "No *raids*",
    }
    await ben.submit(counter, gives="18 gold a turn for 3 turns starting next turn", gets="50 gold", secrecy=["secret"])
    assert "Countered" in ben.inbox
    assert_only_in("Unanswered", await ana("order list"), not_in=await ben("order list"))
    await ana.press("Accept")
    await server.resolve()
    assert await purses(server) == [50, 150, 100]
    assert "18 gold a turn in turns 2 to 4" in await ben("diplomacy status")
    await server.resolve()
    assert await purses(server) == [68, 132, 100]
    assert_only_seen_by("18 gold", ana, ben)
    assert "Countered" in ben.inbox, "A card that had lapsed would say so instead."
    assert "18 gold" in server.game.news("deal-kept", ben.inbox)


async def test_a_form_that_is_refused_gives_its_words_back(server, trio):
    ana, *_ = trio
    reply = await ana.submit(await ana("diplomacy deal", faction="Corvane"), gives="3 unicorns", secrecy=["open"])
    assert reply.text.count("3 unicorns") == 2


async def test_a_game_with_no_deals_says_so(server):
    ana, _ = await server.play("nova-terra")
    assert "/diplomacy propose" in refusal(await ana("diplomacy deal", faction="Corvane"))


async def test_a_default_holds_the_turn_and_all_of_it_rolls_back_and_verifies(server, trio):
    ana, ben, _ = trio
    await ana("diplomacy propose", faction="Corvane", treaty="deal", terms="60 gold a turn for 3 turns")
    await ben("diplomacy respond", answer="accept")
    await ana.order("found bloc Entente")
    await server.resolve()
    await server.resolve()
    assert server.game.turn == 2
    assert server.game.is_held
    assert "defaulted" in server.moderator.inbox
    await server.moderator.insisting("turn publish")
    assert [deal.defaults for deal in (await server.state()).deals] == [1]
    await server.moderator.confirmed("turn rollback", reopen=True)
    assert [deal.defaults for deal in (await server.state()).deals] == [0]
    await assert_verifies(server)


async def test_a_blocs_channel_follows_its_members_and_holds_its_votes(server, trio):
    ana, ben, cy = trio
    await ana.order('found bloc "Northern League"', "invite Corvane to Northern League")
    await ben.press("Accept")
    await server.resolve()
    hall = server.channel("bloc-northern-league")
    assert [person.can_read(hall) for person in (*trio, server.moderator)] == [True, True, False, True]
    await cy.order("join Northern League")
    await ana.order("leave Northern League")
    await server.resolve()
    assert [person.can_read(hall) for person in trio] == [False, True, False]
    assert "vote" in refusal(await cy("diplomacy vote"))
    await ben.choose("Yes", await ben.press("Vote", hall))
    assert server.game.orders(ben) == ["bloc-vote"]
    await server.resolve()
    assert [person.can_read(hall) for person in trio] == [False, True, True]
    assert server.game.exposed_channels == []
    assert_only_in(hall.name, channel_names(server), not_in=server.moderator.inbox)
    await ben.order("leave Northern League")
    await cy.order("leave Northern League")
    await server.resolve()
    assert hall.name not in channel_names(server)
    await server.moderator.confirmed("turn rollback", reopen=True)
    assert [person.can_read(server.channel("bloc-northern-league")) for person in trio] == [False, True, True]


async def test_an_agenda_waits_until_a_member_who_has_left_is_shut_out(server, trio):
    ana, ben, _ = trio
    await ana.order("found bloc Entente", "invite Corvane to Entente")
    await ben.press("Accept")
    await server.resolve()
    hall = server.channel("bloc-entente")
    await ben.order("leave Entente")
    await ana.order("motion: we fall on Corvane")
    server.env.inject_error("PATCH", f"/channels/{hall.id}", status=403, code=50013)
    await server.resolve()
    assert ben.can_read(hall)
    assert "fall on Corvane" not in server.read("bloc-entente")
    await server.moderator("game repair")
    assert not ben.can_read(hall)
    assert "fall on Corvane" in server.read("bloc-entente")


async def test_a_faction_that_the_moderators_run_votes_at_the_desk(server):
    rules = rule_file("blocs.un = {}").replace('"Cray"]', '{ name = "Horde", moderator = true }]')
    avon, _ = await server.play("homebrew", factions=3, scenario=("un.toml", rules.encode()))
    moderator = server.moderator
    await avon.order("motion: the Horde goes home")
    await server.resolve()
    await moderator.choose("No", await moderator.press("Vote", under="For Horde"))
    await server.resolve()
    assert "No: 1 (Horde)" in avon.sees


async def test_imperiums_un_debates_overlapping_claims_and_decides(server):
    [imperium] = [path for path in EXAMPLES if path.stem == "imperium"]
    ana, ben, cy = await server.play("homebrew", players=3, scenario=(imperium.name, imperium.read_bytes()))
    await ana.order("claim Cuba")
    await ben.order("claim Cuba")
    await server.resolve()
    assert "Who gets Cuba" in server.read("bloc-united-nations")
    state = await server.state()
    winner = state.seats[1]
    await cy.choose(state.name_of(winner), await cy("diplomacy vote"))
    await server.resolve()
    state = await server.state()
    assert state.places[state.board().geography.find("Cuba")].owner == winner
