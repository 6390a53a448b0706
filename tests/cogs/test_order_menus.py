"""The order form through Discord's menus. `tests/rules/test_order_form.py` walks every game's kinds."""

from tests.shown import assert_only_in, menu_options, menus


async def test_an_order_that_cannot_be_given_says_why_and_leads_on(server):
    aurelia, _ = await server.play()
    kinds = await aurelia("order form")
    possible = menu_options(kinds)
    impossible = await aurelia.press("Not possible now", kinds)
    for kind in ("Fund", "Ferry", "Invade"):
        assert_only_in(kind, menu_options(impossible), not_in=possible)
    reason = await aurelia.choose("Invade", impossible)
    assert "declare war" in reason
    assert "Transfer" in menu_options(await aurelia.press("Choose another order", reason))


async def test_a_count_is_chosen_from_a_menu_and_back_undoes_one_step(server):
    aurelia, _ = await server.play()
    counts = await aurelia.choose("LI", await aurelia.choose("Raise", await aurelia("order form")))
    review = await aurelia.choose("2 LI", counts)
    review = await aurelia.choose(
        "1 HQ", await aurelia.choose("HQ", await aurelia.choose("Add to the list of companies", review))
    )
    assert "raise 2 LI, 1 HQ" in await aurelia.press("Give this order", review)
    nations = await aurelia.choose("$2", await aurelia.choose("Transfer", await aurelia("order form")))
    assert "$3" in menu_options(await aurelia.press("Back", nations))


async def test_each_nations_cities_are_listed_apart(server):
    aurelia, _ = await server.play(factions=3)
    screen = await aurelia.choose("Sabotage", await aurelia("order form"))
    [theirs] = [[option.label for option in menu.options] for menu in menus(screen) if "Corvane" in menu.placeholder]
    suggested = await aurelia.suggestions("covert launch", "target", "Corvane", mission="sabotage")
    assert [name.partition(" ⟨")[0] for name in suggested] == theirs
    await aurelia("covert launch", mission="sabotage", target=suggested[0])
    assert server.game.orders(aurelia) == ["sabotage"]
    [secret, *_] = await aurelia.suggestions("covert launch", "details", mission="spy", target="Corvane")
    await aurelia("covert launch", mission="spy", target="Corvane", details=secret)
    assert server.game.orders(aurelia) == ["sabotage", "spy"]
