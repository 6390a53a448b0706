"""Nations that are founded, split, merged, renamed and retired, by a moderator or by a rule."""

from decimal import Decimal
from random import Random

import pytest

from bot.games.desk.effect_text import read_effects
from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.contract.nation_changes import Founding, Merger, Renaming, Retirement, Split
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.core.history.nation_words import read_starting_stats
from rules.homebrew import RULES
from tests.rules.homebrew.shop import upload
from tests.rules.homebrew.small_map import DIPLOMACY, IDS, UNITS, MapTable, small_atlas
from tests.rules.homebrew.table import EXAMPLES, rule_file
from tests.rules.table import Table

STATS = """
stats.people = { start = 9 }
stats.stability = { start = 7, max = 10 }
stats.tech = { rungs = ["Bronze", "Iron"] }
stats.ruler = { type = "text" }
stats.arms = { type = "list", start = "4 Pikes, 1 Cannon" }
"""
CLAIMS = 'stats.lands = { type = "list", visible = "public" }\nclaims.claim = { stat = "lands" }'


def without_a_map(rules):
    return Table(RULES, started(RULES, 3, 1, RULES.read_scenario(rule_file(rules))))


def change(table, *changes):
    edited = apply_edits(RULES, table.state, map(Edit.of_nations, changes))
    table.state = edited.state
    return edited


def land_of(table, faction):
    board = table.state.board()
    return [board.name(place) for place in board.capital_first(faction)]


def gold(table):
    return {key: nation.funds["gold"] for key, nation in table.state.factions.items()}


def test_a_new_nation_starts_as_the_first_ones_did():
    table = MapTable("units.army = { price = 3, start = 2 }", settings="start = 2")
    edited = change(table, Founding(name="Dale", places="Ford", size=2, stats={"Gold": "35"}, colour="#112233"))
    assert land_of(table, "dale") == ["Ford", "Glen"]
    assert table.armies("dale") == {"Ford": 2}
    assert (gold(table)["dale"], table.state.factions["dale"].colour) == (35, "#112233")
    assert [(line.faction, line.amount) for line in edited.ledger] == [("dale", 35)]


def test_a_nation_that_names_no_place_is_dealt_free_land():
    table = MapTable(settings="start = 1")
    change(table, Founding(name="Dale"))
    [place] = land_of(table, "dale")
    assert place in ("Ford", "Glen", "Isle")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (Founding(name="AVON"), "already a faction called Avon"),
        (Founding(name="<@1>"), "cannot be a name"),
        (Founding(name="Nobody"), "unowned land"),
        (Founding(name="Dale", places="Moor"), "belongs to Brill"),
        (Founding(name="Dale", places="Sound"), "is a sea"),
        (Founding(name="Dale", places="Frod"), "no place called"),
        (Founding(name="Dale", stats={"silver": "1"}), "no stat"),
        (Split(name="Dale", parent="avon", places="Moor"), "not Avon's"),
        (Split(name="Dale", parent="avon", share=101), "0% to 100%"),
        (Split(name="Dale", parent="avon", stats={"gold": "21"}), "less than that"),
        (Merger(absorbed="avon", heir="avon"), "itself"),
        (Renaming(faction="avon", name="brill"), "already a faction called Brill"),
        (Retirement(faction="zed"), "no faction"),
    ],
)
def test_what_cannot_be_done_is_refused(wrong, cause):
    with pytest.raises(Refused, match=cause):
        change(MapTable(), wrong)


@pytest.mark.parametrize(
    ("rules", "stat", "parent_keeps", "child_gets"),
    [
        ("", "gold", 15, 5),
        ("", "people", 7, 2),
        ("", "stability", 7, 7),
        ("", "tech", "Iron", "Iron"),
        ("", "ruler", "Ada", ""),
        ("", "arms", {"Pikes": 3, "Cannon": 1}, {"Pikes": 1}),
        ('nations.copied = ["people"]', "people", 9, 9),
        ('nations.copied = ["ruler"]', "ruler", "Ada", "Ada"),
        ('nations.divided = ["stability"]', "stability", 6, 1),
    ],
)
def test_a_quarter_breaks_away(rules, stat, parent_keeps, child_gets):
    table = without_a_map(f"{STATS}\n{rules}")
    avon = table.state.factions["avon"]
    avon.ladders["tech"] = "Iron"
    avon.texts["ruler"] = "Ada"
    change(table, Split(name="Dale", parent="avon", share=25))
    held = [table.state.factions[key].holding(stat, table.state.house.stats[stat]) for key in ("avon", "dale")]
    assert held == [parent_keeps, child_gets]


def test_stats_that_are_named_come_out_of_the_parent():
    table = without_a_map(STATS)
    change(table, Split(name="Dale", parent="avon", stats=read_starting_stats("gold 3, arms: 1 Cannon; ruler: Bo")))
    avon = table.state.factions["avon"]
    dale = table.state.factions["dale"]
    assert (avon.funds["gold"], avon.lists["arms"]) == (17, {"Pikes": 4})
    assert (dale.funds["gold"], dale.lists["arms"], dale.texts["ruler"]) == (3, {"Cannon": 1}, "Bo")


def test_land_takes_its_garrison_and_its_share_of_the_rest():
    table = MapTable(UNITS).station("brill", "Moor", army=2).station("brill", "Brillby", army=1)
    change(table.station("brill", "Deep", fleet=3), Split(name="Dale", parent="brill", places="Moor"))
    assert (land_of(table, "brill"), land_of(table, "dale")) == (["Brillby"], ["Moor"])
    assert (table.armies("brill"), table.armies("dale")) == ({"Brillby": 1}, {"Moor": 2})
    assert table.at("Deep").units == {"brill": {"fleet": 2}, "dale": {"fleet": 1}}
    assert (gold(table)["brill"], gold(table)["dale"]) == (10, 10)


def test_units_that_stand_elsewhere_make_up_its_share():
    table = MapTable(UNITS).station("brill", "Moor", army=1).station("brill", "Brillby", army=6)
    change(table, Split(name="Dale", parent="brill", share=50))
    assert (table.armies("brill"), table.armies("dale")) == ({"Brillby": 4}, {"Moor": 3})


def test_an_odd_place_stays_with_the_parent():
    table = MapTable()
    table.state.board().give(IDS["Ford"], "brill")
    change(table, Split(name="Dale", parent="brill"))
    assert land_of(table, "dale") == ["Ford"]


def test_a_former_name_stays_with_the_nation_that_had_it():
    table = without_a_map(STATS)
    change(table, Renaming(faction="avon", name="Albion"))
    with pytest.raises(Refused, match="Albion was once called"):
        change(table, Founding(name="Avon"))
    change(table, Renaming(faction="avon", name="Avon"))
    assert table.state.name_of("avon") == "Avon"


def test_a_share_of_the_land_is_taken_far_from_the_capital():
    table = MapTable()
    for place in ("Ford", "Glen"):
        table.state.board().give(IDS[place], "brill")
    change(table, Split(name="Dale", parent="brill"))
    assert (land_of(table, "brill"), land_of(table, "dale")) == (["Brillby", "Moor"], ["Glen", "Ford"])


def test_places_that_are_kept_by_name_are_divided_too():
    table = without_a_map(CLAIMS)
    table.state.factions["avon"].lists["lands"] = {"Kent": 1, "Devon": 1, "York": 1, "Essex": 1}
    change(table, Split(name="Dale", parent="avon", places="york"), Founding(name="Esk", places="Fife and Mull"))
    lands = {key: list(table.state.factions[key].lists["lands"]) for key in ("avon", "dale", "esk")}
    assert lands == {"avon": ["Kent", "Devon", "Essex"], "dale": ["York"], "esk": ["Fife", "Mull"]}
    assert gold(table)["dale"] == 5
    with pytest.raises(Refused, match="belongs to Avon"):
        change(table, Founding(name="Fell", places="Kent"))


def test_a_merger_hands_over_everything_but_treaties():
    table = MapTable(f"{UNITS}{DIPLOMACY}{STATS}").station("brill", "Moor", army=2)
    table.bind("war", "brill", "cray").bind("peace", "avon", "cray")
    change(table, Merger(absorbed="brill", heir="avon"))
    avon = table.state.factions["avon"]
    assert table.state.seats == ["avon", "cray"]
    assert land_of(table, "avon") == ["Avonby", "Moor", "Brillby", "Weald"]
    assert table.armies("avon") == {"Moor": 2}
    assert (avon.numbers, avon.lists["arms"]) == ({"people": 18, "stability": 7}, {"Pikes": 8, "Cannon": 2})
    assert gold(table) == {"avon": 40, "brill": 0, "cray": 20}
    assert [treaty[:3] for treaty in table.state.all_treaties()] == [("peace", "avon", "cray")]


@pytest.mark.parametrize("seed", range(10))
def test_splits_and_mergers_neither_make_nor_lose_anything(seed):
    random = Random(seed)
    table = MapTable(f"{UNITS}{STATS}")
    table.station("avon", "Weald", army=3).station("brill", "Moor", horse=2).station("avon", "Sound", fleet=5)

    def totals():
        nations = [table.state.factions[key] for key in table.state.active]
        troops = [troops for place in table.state.places.values() for troops in place.units.values()]
        return (
            sum(nation.funds["gold"] for nation in nations),
            sum(nation.numbers["people"] + sum(nation.lists["arms"].values()) for nation in nations),
            sum(sum(one.values()) for one in troops),
            sum(bool(place.owner) for place in table.state.places.values()),
        )

    before = totals()
    for step in range(8):
        first, second = random.sample(table.state.seats, 2)
        if len(table.state.seats) > 2 and random.random() < 0.4:
            edited = change(table, Merger(absorbed=first, heir=second))
        else:
            edited = change(table, Split(name=f"Part {step}", parent=first, share=Decimal(random.randint(0, 100))))
        assert totals() == before
        assert sum(line.amount for line in edited.ledger) == 0


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("found Dale", Founding(name="Dale")),
        (
            "Found Dale in Ford and Glen, for the moderator",
            Founding(name="Dale", places="Ford and Glen", for_moderators=True),
        ),
        ("found “Men in Green” in Ford", Founding(name="Men in Green", places="Ford")),
        ("split Dale with Weald", Split(name="Dale", parent="avon", places="Weald")),
        ("split Dale from Brill with 30%", Split(name="Dale", parent="brill", share=30)),
        ("split Dale from Brill with 30% and Moor", Split(name="Dale", parent="brill", share=30, places="Moor")),
        ("merge Cray into Brill", Merger(absorbed="cray", heir="brill")),
        ("rename to Road to Ruin", Renaming(faction="avon", name="Road to Ruin")),
        ("nation rename Cray to Crayfish", Renaming(faction="cray", name="Crayfish")),
        ("retire Cray.", Retirement(faction="cray")),
    ],
)
def test_a_ruling_changes_nations_in_words_that_it_can_show_and_read_again(line, meant):
    state = MapTable().state
    [edit] = read_effects(RULES, state, line, ["avon"])
    assert edit.nation_change == meant
    assert read_effects(RULES, state, str(edit), []) == [edit]


@pytest.mark.parametrize("line", ["split from Brill", "split with Weald", "found in Ford", "found for the moderator"])
def test_a_ruling_that_names_no_new_nation_founds_none(line):
    with pytest.raises(Refused):
        read_effects(RULES, MapTable().state, line, ["avon"])


@pytest.mark.parametrize(("line", "owner"), [("Split to Cray", "cray"), ("Split becomes neutral", None)])
def test_a_place_called_split_changes_hands_like_any_other(line, owner):
    state = MapTable(atlas=small_atlas(Weald={"name": "Split"})).state
    after = apply_edits(RULES, state, read_effects(RULES, state, line, ["avon"])).state
    assert (after.seats, after.places[IDS["Weald"]].owner) == (state.seats, owner)


def test_an_effect_on_the_map_is_shown_in_words_that_can_be_read_again():
    state = MapTable().state
    [edit] = read_effects(RULES, state, "Ford to Cray", [])
    assert read_effects(RULES, state, str(edit), []) == [edit]


def test_later_effects_can_name_the_new_nation():
    table = MapTable()
    edits = read_effects(RULES, table.state, "split Dale with Weald; dale gold +5; Ford to Dale", ["avon"])
    table.state = apply_edits(RULES, table.state, edits).state
    assert (gold(table)["dale"], land_of(table, "dale")) == (15, ["Weald", "Ford"])


def test_a_revolt_founds_one_country_from_all_of_a_nations_restless_places():
    revolt = """
[[events]]
name = "Revolt"
place = true
chance = 100
when = 'AND(faction = "Brill", place.capital = 0)'
nation = { split = "Free {faction}", moderator = true }
"""
    table = MapTable(revolt)
    table.state.board().give(IDS["Ford"], "brill")
    table.play()
    assert (land_of(table, "brill"), land_of(table, "free-brill")) == (["Brillby"], ["Ford", "Moor"])
    assert gold(table)["brill"] + gold(table)["free-brill"] == 20
    assert sum(line.amount for line in table.record.ledger if line.faction == "free-brill") == Decimal("13.33")
    assert table.state.factions["free-brill"].for_moderators


def test_empty_land_turns_into_one_nation_at_a_time_until_there_is_none():
    table = MapTable('[[steps]]\nname = "Tribes"\nnation = { add = "Tribe", land = 2 }')
    for _ in range(3):
        table.play()
    assert table.state.seats == ["avon", "brill", "cray", "tribe", "tribe-2"]
    assert sorted(land_of(table, "tribe") + land_of(table, "tribe-2")) == ["Ford", "Glen", "Isle"]
    assert [event.kind for event in table.record.events].count("nation-unchanged") == 1


@pytest.mark.parametrize(
    ("effect", "names"),
    [
        ('merge = "target"', ["Avon", "Cray"]),
        ('merge = "faction"', ["Brill", "Cray"]),
        ('retire = "target"', ["Avon", "Cray"]),
        ('rename = "Empire of {faction}"', ["Empire of Avon", "Brill", "Cray"]),
        ('split = "North {target}", of = "target", share = 10', ["Avon", "Brill", "Cray", "North Brill"]),
    ],
)
def test_an_action_changes_nations(effect, names):
    table = without_a_map(
        f'actions.plot = {{ target = true, outcomes = [{{ name = "Done", nation = {{ {effect} }} }}] }}'
    )
    table.play({"avon": "plot Brill"})
    assert list(map(table.state.name_of, table.state.seats)) == names


def test_a_purchase_founds_a_colony():
    table = without_a_map('purchases.colony = { price = 5, nation.add = "New {faction}" }')
    table.play({"avon": "buy colony"})
    assert table.state.name_of(table.state.seats[-1]) == "New Avon"


def test_of_two_nations_that_annex_each_other_one_is_left():
    table = without_a_map('actions.annex = { target = true, outcomes = [{ name = "Done", nation.merge = "target" }] }')
    table.play({"avon": "annex Brill", "brill": "annex Avon"})
    assert sorted(gold(table)[key] for key in table.state.seats) == [20, 40]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ('steps = [{ name = "A", nation.merge = "target" }]', "second faction"),
        ('steps = [{ name = "A", nation = { add = "B", split = "C" } }]', "exactly one"),
        ('steps = [{ name = "A", nation = { add = "B", share = 5 } }]', "only with `split`"),
        ('steps = [{ name = "A", nation = { add = "B", land = 5 } }]', "needs a \\[map\\]"),
        ('steps = [{ name = "A", nation.add = "{silver}" }]', "silver"),
        ('nations.copied = ["silver"]', "no stat called `silver`"),
        ('nations.players_set = ["gold"]', "money stat"),
        ('nations.players_set = ["colour"]', "needs a \\[map\\]"),
    ],
)
def test_faults_in_the_file_are_found_at_upload(rules, cause):
    with pytest.raises(Refused, match=cause):
        RULES.read_scenario(rule_file(rules))


def test_an_eliminated_nations_treaties_stay_in_the_state_as_the_first_release_left_them():
    table = without_a_map("treaties.alliance = {}\nending.out = 'AND(turn = 2, faction = \"Brill\")'")
    table.play({"avon": "propose alliance to Brill", "brill": "accept Avon alliance"})
    treaties = table.state.model_dump()["treaties"]
    table.play()
    assert treaties["alliance"]
    assert (table.state.seats, table.state.treaties) == (["avon", "cray"], treaties)
    assert table.state.ties_of("avon") == ()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_game_goes_on_through_each_kind_of_change(example):
    state = started(RULES, 4, 1, RULES.read_scenario(example.read_text(encoding="utf-8")))
    first, second, third, _ = state.seats
    changes = [
        Founding(name="Dale"),
        Split(name="Esk", parent=first, share=40),
        Merger(absorbed=second, heir="esk"),
        Retirement(faction=third),
    ]
    for one in changes:
        *_, played = simulate(RULES, state, 2, 1)
        state = apply_edits(RULES, played.outcome.state, [Edit.of_nations(one)]).state
        for faction in state.seats:
            view = RULES.view(state, faction)
            assert all(page(RULES.draft(view)).title for page in RULES.pages(view).values())
    *_, played = simulate(RULES, state, 1, 1)
    assert list(RULES.faults(played.outcome.state)) == []
    assert {"dale", "esk"} <= set(played.outcome.state.factions)


def split_of_weald(table, **settings):
    split = Split(name="Dale", parent="avon", places="Weald", **settings)
    table.state = apply_edits(RULES, table.state, [Edit.of_nations(split)]).state


@pytest.mark.parametrize(
    ("taken", "parent", "child"),
    [("0", {"Avonby": 5}, {}), ("1", {"Avonby": 4}, {"Weald": 1}), ("5", {}, {"Weald": 5})],
)
def test_a_split_takes_exactly_the_units_that_it_names(taken, parent, child):
    table = MapTable(UNITS).station("avon", "Avonby", army=3).station("avon", "Weald", army=2)
    split_of_weald(table, stats={"armies": taken, "gold": "1"})
    assert (table.armies("avon"), table.armies("dale"), gold(table)["dale"]) == (parent, child, 1)


@pytest.mark.parametrize("taken", ["4", "-1", "1.5"])
def test_a_split_takes_only_whole_units_that_are_there(taken):
    with pytest.raises(Refused, match="3 armies"):
        split_of_weald(MapTable(UNITS).station("avon", "Avonby", army=3), stats={"army": taken})


def test_a_march_goes_on_without_the_units_that_break_away():
    table = MapTable(UNITS).station("avon", "Avonby", army=4)
    table.play({"avon": "move 4 armies to Glen via Ford"})
    split_of_weald(table, share=50)
    assert [(journey.faction, journey.units) for journey in table.state.journeys] == [("avon", {"army": 2})]


@pytest.mark.parametrize(("effect", "people"), [('split = "Dale", share = 50', 500), ('merge = "target"', 2000)])
def test_a_nation_is_told_what_it_is_left_with_but_not_its_hidden_stats(effect, people):
    stats = 'stats.people.start = 1000\nstats.plot = { start = 7, visible = "moderator" }'
    table = without_a_map(f"{stats}\nactions.decree = {{ target = true, nation = {{ {effect} }} }}")
    table.play({"avon": "decree Brill"})
    [letter] = table.events("nation-holdings")
    [details] = table.events("nation-details")
    assert (letter.audience.public, letter.audience.factions) == (False, ("avon",))
    assert f"People {people:,}" in letter.text
    assert "Plot" in details.text
    assert "Plot" not in letter.text
    [news] = table.events("nation-split") + table.events("nation-merge")
    assert "Avon" in news.text
    assert "Avon" not in news.told_to("avon").text


def test_a_renaming_points_out_the_formulas_that_hold_the_old_name():
    table = without_a_map("""blocs.un.veto = 'faction = "avon"'\ncatalogue = {}""")
    upload(table, "Name,Price,Maker\nMill,2,Brill")
    edited = change(table, Renaming(faction="avon", name="Dale"), Renaming(faction="brill", name="Esk"))
    [warning], others = (difference.account.details for difference in edited.differences)
    assert ("blocs.un.veto" in warning, others) == (True, [])


def test_a_games_only_claim_answers_to_claim_unless_another_order_does():
    rules = CLAIMS.replace("claims.claim", "claims.influence")
    assert without_a_map(rules).draft("avon", "claim Korea").orders[0].kind == "claim-influence"
    [order] = (
        without_a_map(f'{rules}\nactions.claim.blanks.title = "name"\nactions.claim.add.gold = 1')
        .draft("avon", "claim Korea")
        .orders
    )
    assert order.key == "claim"
