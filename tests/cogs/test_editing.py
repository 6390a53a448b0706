"""`/mod edit`, `view`, `order` and `announce`. In The River Kingdoms a faction starts with 10 gold and 4 farms."""

from tests.shown import NewMessages, assert_only_in, assert_only_seen_by, refusal, success


async def test_an_edit_shows_before_and_after_and_the_ledger_still_adds_up(server):
    ann, _ = await server.play("homebrew")
    moderator = server.moderator
    assert await moderator.suggestions("mod edit", "path", "aur gol") == ["Aurelia › funds › gold ⟨10⟩"]
    assert await moderator.suggestions("mod edit", "value", path="aurelia.active") == ["yes", "no"]
    assert "gold: 10 → 13" in await moderator("mod edit", path="Aurelia gold", value="+3", reason="A lost refund")
    assert "10 Gold → 13 Gold\n> A lost refund" in ann.inbox
    assert_only_seen_by("refund", ann)
    assert "gold: 10 → 13. Reason: A lost refund" in await moderator("mod audit")

    await server.resolve()
    for text in (ann.inbox, (await ann("report")).text):
        assert "10 Gold → 19 Gold" in text
        assert "edit +3 Gold" in text


async def test_a_bad_edit_is_named_and_changes_nothing(server):
    await server.play("homebrew")
    before = await server.state(), server.game.audit
    for path, value, cause in (
        ("aurelia.fnuds", "1", "`factions.aurelia.funds`"),
        ("funds gold", "1", "`factions.aurelia.funds.gold` or `factions.corvane.funds.gold`"),
        ("aurelia gold", "lots", "“lots”"),
        ("aurelia gold", "10", "nothing"),
        ("aurelia.name", "x" * 61, "60"),
        ("turn", "5", "turns"),
    ):
        assert cause in refusal(await server.moderator("mod edit", path=path, value=value, reason="Testing"))
    assert (await server.state(), server.game.audit) == before


async def test_a_house_rule_is_announced_and_takes_effect(server):
    ann, _ = await server.play("nova-terra")
    await ann.order("tax 9%")
    await server.moderator("mod edit", path="highest tax", value="5", reason="Too much revenue")
    assert "highest tax: 10 → 5\n\n> Too much revenue" in server.read("announcements")
    assert "will fail" in await ann("order list")


async def test_a_hidden_value_or_rule_stays_hidden(server):
    ann, _ = await server.play("homebrew")
    seen = ann.sees
    edited = await server.moderator("mod edit", path="aurelia unrest", value="7", reason="Plot")
    assert "No player" in success(edited)
    assert ann.sees == seen
    announcements = NewMessages(server.channel("announcements"))
    await server.moderator("mod edit", path="house.stats.unrest.start", value="3", reason="Balance")
    assert len(announcements) == 1
    assert_only_in("unrest", edited, not_in=ann.sees.lower())


async def test_an_edit_that_breaks_orders_tells_their_faction_which_is_no_longer_ready(server):
    ann, ben = await server.play("homebrew", 2)
    await ann.order("buy farm", "raid Corvane")
    await ann("ready")
    news = NewMessages(ann.home)
    await server.moderator("mod edit", path="house.actions.raid", value="remove", reason="Peace")
    assert "`raid Corvane`" in news
    assert server.game.orders(ann) == ["buy-farm"]
    edited = await server.moderator("mod edit", path="aurelia gold", value="1", reason="A fine")
    assert "orders of Aurelia" in edited
    assert "will fail" in ann.inbox
    await ben("ready")
    assert server.game.ready == {"corvane"}
    assert server.game.turn == 1


async def test_a_moderator_sees_what_a_faction_sees_and_the_look_is_audited(server):
    ann, _ = await server.play("homebrew")
    await ann.order("buy farm")
    await server.resolve()
    await ann.order("raid Corvane")
    for options, command in (({}, "status"), ({"page": "ledger"}, "ledger"), ({"page": "report"}, "report")):
        own = (await ann(command)).messages[0].embeds[0].description
        seen = await server.moderator("mod view", faction="aurelia", **options)
        assert seen.messages[0].embeds[0].description.startswith(own)
        assert not seen.messages[0].components
    assert "raid Corvane" in await server.moderator("mod view", faction="aurelia", page="orders")
    assert "/mod view faction: aurelia page: orders" in await server.moderator("mod audit")


async def test_a_moderator_orders_for_a_faction_in_an_open_or_a_held_turn(server):
    ann, ben = await server.play("homebrew")
    moderator = server.moderator
    await ann("ready")
    news = NewMessages(ann.home)
    await moderator("mod order", faction="Aurelia", text="free: hold a festival")
    assert server.game.orders(ann) == ["free"]
    assert "`free: hold a festival`" in news
    await ben("ready")
    assert server.game.waiting_rulings == [1]
    assert "1 ruling" in await moderator("mod queue")

    await moderator("mod order", faction="Aurelia", cancel="1", text="buy farm")
    assert server.game.waiting_rulings == []
    await moderator("turn publish")
    report = await ann("report")
    assert "Farm" in report
    assert_only_in("festival", news, not_in=report)


async def test_announcements_go_to_all_or_some_now_or_with_the_results(server):
    ann, ben, cy = await server.play("homebrew", 3)
    moderator = server.moderator
    later = "with the results"
    assert "Aurelia, Dunmark" in await moderator.suggestions("mod announce", "to", "Aurelia, Du")
    assert "“Nowhere”" in refusal(await moderator("mod announce", message="Hush", to="Aurelia, Nowhere"))
    await moderator("mod announce", message="A comet! @everyone")
    await moderator("mod announce", message="A whisper", to="aurelia and corv")
    await moderator("mod announce", message="An omen", to="Dunmark", when=later)
    await moderator("mod announce", message="A flood", when=later)
    receipt = await moderator("mod announce", message="A mistake", when=later)
    assert "A mistake" in await moderator("mod queue")
    await moderator.press("Withdraw", receipt)
    assert "An omen" in await moderator("mod queue")

    def who_read(words):
        return [player for player in (ann, ben, cy) if words in player.sees]

    assert [who_read(words) for words in ("comet", "whisper", "omen", "flood")] == [[ann, ben, cy], [ann, ben], [], []]
    await server.resolve()
    assert [who_read(words) for words in ("omen", "flood", "mistake", "Hush")] == [[cy], [ann, ben, cy], [], []]
