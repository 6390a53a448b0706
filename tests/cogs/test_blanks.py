"""A rule file's orders with blanks, through the commands. `tests/rules/homebrew/test_blanks.py` has their rules."""

from tests.exports import assert_verifies
from tests.rules.homebrew.table import rule_file
from tests.rules.homebrew.test_blanks import BORROW, LINK, WAR_PLAN
from tests.shown import attached

PICTURE = ("front.png", b"\x89PNG\r\n\x1a\n front")


async def seated(server, rules):
    return await server.play("homebrew", scenario=("game.toml", rule_file(rules).encode()))


async def test_a_loan_is_suggested_tapped_together_shown_repaid_and_replayed(server):
    avon, _ = await seated(server, BORROW)
    suggested, *_ = await avon.suggestions("order add", "text", "bor")
    assert suggested.startswith("borrow")
    screen = await avon("order form")
    for label in ("Borrow", "100 Gold", "4 years"):
        screen = await avon.choose(label, screen)
    assert "borrow 100 Gold for 4 years" in await avon.press("Give this order", screen)
    await server.resolve()
    assert "Repayment" in await avon("status")
    await server.resolve()
    assert (await server.state()).factions["avon"].funds["gold"] == 20 + 100 - 25
    await assert_verifies(server)


async def test_a_picture_is_attached_or_linked_and_an_attachment_reaches_the_desk(server):
    avon, brill = await seated(server, WAR_PLAN)
    assert "picture" in await avon("order add", text="invade Brill with 3: by night")
    assert server.game.orders(avon) == []
    await avon("order add", text="invade Brill with 3: by night", picture=PICTURE)
    assert server.game.orders(avon) == ["do-invade"]
    screen = await brill("order form")
    for label in ("Invade", "Avon", "3"):
        screen = await brill.choose(label, screen)
    for button, typed in (("Type the plan", "by day"), ("Type the map", LINK)):
        screen = await brill.submit(await brill.press(button, screen), text=typed)
    assert LINK in await brill.press("Give this order", screen)
    await server.resolve()
    assert PICTURE in await attached(server.moderator.home)


async def test_a_covert_action_takes_its_blanks_as_details(server):
    bribe = 'actions.bribe = { covert = true, target = true, blanks.sum = {}, price = "sum", add.target.gold = "sum" }'
    avon, _ = await seated(server, bribe)
    await avon("covert launch", mission="bribe", target="Brill", details="7")
    await server.resolve()
    assert (await server.state()).factions["brill"].funds["gold"] == 27
