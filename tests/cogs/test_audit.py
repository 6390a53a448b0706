import re

from tests.shown import assert_only_in, refusal


async def test_the_audit_has_each_action_as_typed_and_no_refusal(server):
    moderator = server.moderator
    await server.create(factions=2)
    ann = server.person("Ann")
    await moderator("game assign", faction="Aurelia", player=ann)
    assert "whenever" in refusal(await moderator("turn schedule", when="whenever"))
    await moderator("game start")
    await ann("pm", message="A word?")
    await moderator.press("Close")
    await moderator("mod queue")

    audit = (await moderator("mod audit")).text
    assert [entry.user_id for entry in server.game.audit] == [moderator.id] * 4
    assert "whenever" not in audit
    newest_first = ["Ticket 1", "/game start", "/game assign", "/game create"]
    assert sorted(newest_first, key=audit.index) == newest_first
    assert "/game assign faction: Aurelia player: Ann" in audit
    assert audit.count(f"*{moderator.actor.name}, ") == 4
    of_turn_1 = await moderator("mod audit", turn=1)
    assert of_turn_1.text.count(f"*{moderator.actor.name}, ") == 1
    assert "Ticket 1" in of_turn_1
    assert "moderator" in refusal(await ann("mod audit"))


async def test_a_long_audit_comes_in_pages(server):
    await server.create(factions=2)
    for minutes in range(1, 17):
        await server.moderator("turn schedule", when=f"every {minutes}m")
    first = await server.moderator("mod audit")
    assert "1 of 2" in first
    assert_only_in("every 1m", await server.moderator("mod audit", page=2), not_in=first)
    assert "2" in refusal(await server.moderator("mod audit", page=3))


async def test_the_audit_names_someone_who_has_left_until_they_are_erased(server):
    await server.create(factions=2)
    zed = server.person("Zed_Vrabec")
    await server.moderator("game assign", faction="Aurelia", player=zed)
    await server.moderator.confirmed("game unseat", player=str(zed.id))

    audit = await server.moderator("mod audit")
    assert re.search(r"Zed_Vrabec.*Aurelia", audit.text)
    assert "/game unseat player: Zed_Vrabec" in audit
    assert_only_in(str(zed.id), server.game.audit[-1].command, not_in=audit)

    await zed.confirmed("forget")
    assert "Vrabec" not in await server.moderator("mod audit")
