"""The mechanics of Nouvelle Ère that lie in commands and the clock, and not in a turn's rules."""

from tests.cogs.test_applications import apply
from tests.rules.homebrew.table import EXAMPLES

FILE = next(path for path in EXAMPLES if path.stem == "nouvelle-ere")


async def seated(server):
    return await server.play("homebrew", scenario=(FILE.name, FILE.read_bytes()), factions=2)


async def test_real_days_drive_the_games_months(server):
    await seated(server)
    await server.wait(days=2)
    assert "Month 2 of year 1" in server.read("announcements")


async def test_a_country_is_applied_for_and_staff_approve(server):
    await seated(server)
    await apply(server.person("Dana"), answers="A council of miners, who came through it underground")
    assert server.game.waiting_applications == ["Dale"]
    assert len((await server.state()).seats) == 2
    await server.moderator.press("Approve")
    assert (await server.state()).factions["dale"].funds["treasury"] == 500


async def test_ministers_have_separate_powers(server):
    await seated(server)
    general = server.person("Gus")
    nation = next(iter((await server.state()).factions.values()))
    await server.moderator("game assign", faction=nation.name, player=general, role="General")
    await general.order("drill")
    assert "General" in await general("order add", text="borrow 100 for 2 years")
    assert len(server.game.orders(general)) == 1
