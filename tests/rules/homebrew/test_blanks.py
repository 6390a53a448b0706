"""Actions that ask the player for a number, a choice, an item, a place, a nation, words or a picture."""

from decimal import Decimal
from random import Random

import pytest

from rules.core.orders.forms import form_of, write_order
from rules.core.reading.guidance import Guide
from rules.core.reading.post import read_post
from rules.homebrew import RULES
from tests.rules.homebrew.small_map import IDS, MapTable
from tests.rules.homebrew.test_amendment import amend

BORROW = """
[actions.borrow]
form = "borrow {sum} for {term} years"
aliases = ["loan"]
blanks.sum = { unit = "gold", max = 5000 }
blanks.term = { max = 10 }
add = { gold = "sum" }
then = { name = "Repayment", times = "term", add = { gold = "-sum / term" } }
"""
ATTACK = """
[stats.armies]
start = 5
visible = "public"

[actions.attack]
target = true
blanks.sent = { unit = "armies", per_turn = "armies" }
blanks.route = { options = { land = 1, sea = 3 }, default = "land" }
price = "sent * route.value"
add = { target.armies = "-sent" }
"""
SCRAP = """
stats.arsenal = { type = "list", start = "4 Pikes, 2 Long Bows" }

[actions.scrap]
form = "scrap {amount} {weapon}"
blanks.weapon = { of = "arsenal" }
blanks.amount = { per_turn = "arsenal.weapon" }
add = { arsenal.weapon = "-amount", gold = "amount" }
"""
AUCTION = """
stats.arsenal = { type = "list", start = "4 Pikes" }

[actions.auction]
form = "auction {weapon} for {reserve}"
blanks = { weapon.of = "arsenal", reserve = {} }
add.gold = 1
"""
SOW = 'actions.sow = { blanks.wait = {}, then = { after = "wait", add.gold = 1 } }'
WAR_PLAN = """
[actions.invade]
target = true
judged = true
blanks = { troops = "number", map = "picture", plan = "text" }
outcomes = [{ name = "Repulsed" }, { name = "Won", add = { gold = "troops" } }]
"""
LINK = "https://example.com/a-plan_2.png?size=3"


def written(table, line):
    draft = table.draft("avon", line)
    return write_order(draft.orders[0], draft)


def posted(table, text, pictures=()):
    draft = table.draft("avon")
    kinds = RULES.order_kinds(table.state.house)
    read_post(text, kinds, lambda: draft, lambda order, _: draft.add(order), pictures=pictures)
    return draft


def guide_to(table, key):
    [kind] = (kind for kind in RULES.order_kinds(table.state.house) if kind.kind == f"do-{key}")
    return Guide(kind, table.draft("avon"))


@pytest.mark.parametrize(
    "line",
    [
        "borrow 120 for 4 years",
        "Borrow 120 gold over four years.",
        "borrow 120 4",
        "borrow 120 from the bank for 4 years",
        "borrow 120 for 4 turns",
        "borrow for 4 turns 120",
        "borrow 120 for 4 yrs",
        "borrow for 4 years 120 gold",
        "borrow 4 years 120",
        "take out a 4 year loan of 120 gold",
        "We would like a loan of 120g for 4 years please",
        "loan: 120 gold, 4 years",
        "borrow sum 120 term 4",
        "- **borrow** a hundred and twenty for a term of 4 years",
    ],
)
def test_numbers_find_their_blanks(game, line):
    draft = posted(game(BORROW), line)
    assert [order.answers for order in draft.orders] == [{"sum": 120, "term": 4}]


@pytest.mark.parametrize(
    ("line", "sent", "route"),
    [
        ("attack Brill with 2 armies", 2, "land"),
        ("attack brill with two", 2, "land"),
        ("2 armies attack Brill", 2, "land"),
        ("attack Brill with an army", 1, "land"),
        ("send 1 army to attack Brill", 1, "land"),
        ("attack Brill by sea with 3 armies", 3, "sea"),
        ("attack Brill with all our armies", 5, "land"),
        ("attack Brill with everything", 5, "land"),
    ],
)
def test_an_attack_is_read_however_it_is_put(game, line, sent, route):
    [order] = posted(game(ATTACK), line).orders
    assert (order.target_faction, order.answers) == ("brill", {"sent": sent, "route": route})


@pytest.mark.parametrize(
    "line",
    [
        "don't borrow 120 for 4 years",
        "borrow 120 for 4 years next turn",
        "if we lose, borrow 120 for 4 years",
        "borrow 120 in 4 years",
        "borrow 120 in 4 turns",
    ],
)
def test_what_is_not_ordered_outright_is_not_booked(game, line):
    assert posted(game(BORROW), line).orders == []


@pytest.mark.parametrize(
    ("rules", "line", "answers"),
    [
        (SCRAP, "scrap a pike", {"weapon": "Pikes", "amount": 1}),
        (SCRAP, "scrap a long bow from our arsenal", {"weapon": "Long Bows", "amount": 1}),
        (SCRAP.replace("form =", "help ="), "scrap a pike", {"weapon": "Pikes", "amount": 1}),
        (AUCTION, "auction a pike for 3", {"weapon": "Pikes", "reserve": 3}),
        (BORROW, "borrow 120 for a turn", {"sum": 120, "term": 1}),
        (SOW, "sow in 3 turns", {"wait": 3}),
    ],
)
def test_harmless_words_need_not_be_in_the_file(game, rules, line, answers):
    assert [order.answers for order in posted(game(rules), line).orders] == [answers]


@pytest.mark.parametrize(
    ("rules", "sound", "line"),
    [
        (BORROW, "borrow 120 for 4 years", "borrow 120 from Brill for 4 years"),
        (BORROW.replace('times = "term"', 'times = "12 * term"'), "borrow 120 for 4 years", "borrow 120 for 4 turns"),
        (ATTACK, "attack Brill with 2", "attack from Brill with 2"),
        (AUCTION, "auction a pike for 1", "auction a pike"),
    ],
)
def test_words_that_would_change_the_meaning_are_not_passed_over(game, rules, sound, line):
    table = game(rules)
    assert [len(posted(table, one).orders) for one in (sound, line)] == [1, 0]


@pytest.mark.parametrize("word", ["in", "to", "from", "by", "after", "for", "at", "with", "over", "within"])
@pytest.mark.parametrize("form", ["sail % {wait} turns", "sail {target} % {wait} turns", "set sail % {wait}"])
def test_a_form_can_be_typed_whatever_word_leads_to_its_number(game, form, word):
    form = form.replace("%", word)
    target = "true" if "{target}" in form else "false"
    table = game(f'actions.sail = {{ form = "{form}", target = {target}, blanks.wait = {{}}, add.gold = 1 }}')
    assert [order.answers for order in posted(table, form.format(wait=3, target="Brill")).orders] == [{"wait": 3}]


@pytest.mark.parametrize(
    ("rules", "line"),
    [(BORROW, "borrow 120 for 4 years"), (ATTACK, "attack Brill by sea with 2"), (SCRAP, "scrap 2 long bows")],
)
def test_an_order_reads_back_as_it_is_written(game, rules, line):
    table = game(rules)
    assert table.draft("avon", written(table, line)).orders == table.draft("avon", line).orders


@pytest.mark.parametrize(
    ("rules", "lines", "said"),
    [
        (BORROW, ["borrow 6000 for 4 years"], "5,000"),
        (BORROW, ["borrow 0 for 4 years"], "least"),
        (BORROW, ["borrow -5 for 4 years"], "least"),
        (BORROW, ["borrow 5 for 1.5 years"], "years"),
        (BORROW, ["borrow 120"], "years"),
        (ATTACK, ["attack Brill with 3", "attack Cray with 3"], "most 2"),
        (SCRAP, ["scrap 3 long bows"], "most 2"),
        (SCRAP, ["scrap 2 pikes", "scrap 3 pikes"], "most 2"),
        (SCRAP, ["scrap 3 cannon"], "Pikes"),
        (WAR_PLAN, ["invade Brill with 3: by night"], "picture"),
    ],
)
def test_an_answer_that_the_rules_do_not_allow_is_refused(game, rules, lines, said):
    assert said in game(rules).refusal("avon", *lines)


def test_prices_and_effects_use_the_answers(game):
    table = game(ATTACK)
    table.play({"avon": "attack Brill with 2 armies by sea"})
    assert (table["avon"].funds["gold"], table["brill"].numbers["armies"]) == (14, 3)


def test_what_was_sent_away_cannot_also_be_used(game):
    table = game(ATTACK.replace("start = 5", "start = 5\ntransferable = true"))
    table.play({"avon": ["attack Brill with 5", "send 5 armies to Cray"]})
    assert (table.record.refused, table["brill"].numbers["armies"]) == ({"do-attack": 1}, 5)


def test_an_item_stands_for_its_count(game):
    table = game(SCRAP)
    table.play({"avon": "scrap all long bows"})
    assert (table["avon"].lists["arsenal"], table["avon"].funds["gold"]) == ({"Pikes": 4}, 22)


def test_a_limit_that_is_an_items_holds_for_each_item_by_itself(game):
    table = game(SCRAP)
    table.play({"avon": ["scrap 3 pikes", "scrap 2 long bows", "scrap all pikes"]})
    assert (table["avon"].lists["arsenal"], table["avon"].funds["gold"]) == ({}, 26)


def test_a_catalogues_item_has_its_columns(game):
    table = game("""
stats.items = { type = "list", start = "2 Tank" }
catalogue.items.Tank = { price = 4, attack = 9 }
actions.parade = { blanks.unit = { of = "items" }, add = { gold = "unit.attack * unit.held" } }""")
    table.play({"avon": "parade tanks"})
    assert table["avon"].funds["gold"] == 20 + 18


def test_a_second_nation_can_be_changed_and_is_told(game):
    table = game("""
[actions.frame]
form = "frame {scapegoat} before {target}"
target = true
blanks.scapegoat = "nation"
add = { scapegoat.gold = "-scapegoat.gold / 2" }
news = "{target} suspects {scapegoat}."
""")
    table.play({"avon": "frame Cray before Brill"})
    assert [table[one].funds["gold"] for one in ("avon", "brill", "cray")] == [20, 20, 10]
    assert [event.audience.includes("cray") for event in table.events("affected")] == [True]
    assert [event.text for event in table.events("news")] == ["Brill suspects Cray."]


def test_two_places_can_be_named():
    table = MapTable("""
[map.stats.people]
start = 5

[actions.resettle]
form = "resettle {number} from {origin} to {goal}"
blanks = { origin = "place", goal = "place", number = { max = "origin.people" } }
add = { origin.people = "-number", goal.people = "number" }
""")
    first, second = list(IDS)[:2]
    table.play({"avon": f"resettle 3 to {second} from {first}"})
    assert [table.state.places[IDS[name]].numbers["people"] for name in (first, second)] == [2, 8]


@pytest.mark.parametrize(
    ("blank", "line", "kept"),
    [
        ('"name"', 'preach "Sun Cult"', "Sun Cult of Avon"),
        ('"name"', "preach Sun Cult", "Sun Cult of Avon"),
        ('"text"', "preach: {gold} is @everyone's", "{gold} is @everyone's of Avon"),
        ('{ options = ["Old Gods", "New Gods"] }', "preach the new gods", "New Gods of Avon"),
    ],
)
def test_words_can_be_kept_in_a_stat(game, blank, line, kept):
    table = game(f"""
stats.religion.type = "text"
actions.preach = {{ blanks.faith = {blank}, set = {{ religion = "{{faith}} of {{faction}}" }} }}""")
    table.play({"avon": line})
    assert table["avon"].texts["religion"] == kept


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("{faction}", "Avon"),
        ("Year {turn + 1}", "Year 2"),
        ("{d1}", "1"),
        ("{vacant} in {faction}", "{vacant} in Avon"),
    ],
)
def test_any_rule_can_set_a_text_from_formulas(game, words, kept):
    table = game(f'stats.title.type = "text"\npurchases.crown.set.title = "{words}"')
    table.play({"avon": "buy crown"})
    assert table["avon"].texts["title"] == kept


@pytest.mark.parametrize("words", ["{vacant}", "{The Great} :{", "{target}", "{1066}", "{title + 1}", "{}"])
def test_braces_round_what_is_no_formula_are_kept_as_the_first_release_kept_them(game, words):
    table = game(f'stats.title.type = "text"\npurchases.crown.set.title = "{words}"')
    table.play({"avon": "buy crown"})
    assert table["avon"].texts["title"] == words
    assert len(RULES.own_rules.doubts(table.state)) == 1


def test_a_misspelt_formula_in_a_text_is_warned_of(game):
    rules = 'stats.title.type = "text"\npurchases.crown.set.title = "{faction}"'
    table = game(rules)
    assert RULES.own_rules.doubts(table.state) == []
    assert any("`faction`" in line for line in amend(table, rules.replace("faction", "facton")))


def test_words_that_are_no_rung_change_nothing_and_the_moderator_hears(game):
    table = game("""
stats.law.rungs = ["Lax", "Harsh"]
actions.decree = { blanks.kind = "name", set = { law = "{kind}" }, add = { gold = 1 } }""")
    table.play({"avon": "decree Harsh", "brill": "decree Purple"})
    assert [table[one].ladders["law"] for one in ("avon", "brill")] == ["Harsh", "Lax"]
    assert len(table.events("effect-failed")) == 1


@pytest.mark.parametrize(
    ("text", "attached", "picture"),
    [
        (f"invade Brill with 3 {LINK}: by night", [], LINK),
        (f"invade Brill with 3: by night, see {LINK}", [], LINK),
        ("invade Brill with 3: by night", ["plan.png"], "plan.png"),
    ],
)
def test_a_picture_is_a_link_or_an_attachment(game, text, attached, picture):
    [order] = posted(game(WAR_PLAN), text, attached).orders
    assert (order.picture, order.answers["troops"]) == (picture, 3)


def test_the_form_offers_only_what_the_other_answers_allow(game):
    guide = guide_to(game(SCRAP), "scrap")
    amount, weapon = guide.blanks
    assert [option.value for option in guide.options({}, amount)] == [1, 2, 3, 4]
    assert [option.value for option in guide.options({amount.name: Decimal(3)}, weapon)] == ["Pikes"]


def test_the_form_offers_large_numbers_where_the_bounds_are_large(game):
    guide = guide_to(game("actions.levy = { blanks.men = { min = 5000, max = 80000 }, add.gold = 1 }"), "levy")
    assert [option.value for option in guide.options({}, guide.blanks[0])] == [5000, 8000, 20000, 40000, 60000, 80000]


def test_the_usual_form_follows_from_the_blanks(game):
    assert form_of(guide_to(game(ATTACK), "attack").kind).usage == "attack <faction> with <number of armies> [<route>]"


@pytest.mark.parametrize(("rules", "key"), [(BORROW, "borrow"), (ATTACK, "attack"), (SCRAP, "scrap")])
def test_the_computer_fills_the_blanks(game, rules, key):
    draft = game(f"{rules}computer = 4").draft("avon")
    RULES.play(draft, Random(1))
    assert [order.kind for order in draft.orders] == [f"do-{key}"]


@pytest.mark.parametrize(
    ("action", "said"),
    [
        ("blanks.gold = {}, add.gold = 1", "blanks.gold"),
        ('blanks.sum = {}, add.gold = "summ"', "`sum`"),
        ('blanks.sum = {}, form = "borrow {amount}", add.gold = 1', "{sum}"),
        ('blanks.sum = {}, form = "{sum} borrow", add.gold = 1', "verb"),
        ('blanks.sum = { max = "d6" }, add.gold = 1', "blanks.sum.max"),
        ('blanks.sum = { max = "spies" }, add.gold = 1', "cannot see"),
        ('fixed.rate = "spies", price = "rate", add.gold = 1', "cannot see"),
        ('blanks.sum = {}, per_turn = "sum", add.gold = 1', "per_turn"),
        ('blanks.ally = "nation", price = "ally.gold", add.gold = 1', "cannot see"),
        ('blanks.ally = "nation", add.gold = "ally.gol"', "`ally.gold`"),
        ('blanks.site = "place", add.gold = 1', "[map]"),
        ('blanks.thing = { of = "gold" }, add.gold = 1', "not a list"),
        ('blanks.thing = { of = "nothing" }, add.gold = 1', "no stat"),
        ('blanks.way = { options = ["a", "b"] }, add.gold = "way"', "text"),
        ('blanks.way = { options = ["a"], max = 3 }, add.gold = 1', "`max`"),
        ('blanks.way = "text", written = true, add.gold = 1', "one text"),
        ("blanks.sum = {}", "outcomes"),
    ],
)
def test_a_fault_in_an_action_is_named(fault, action, said):
    stats = 'stats.spies.visible = "moderator"'
    assert said in fault(f"{stats}\nactions.borrow = {{ {action} }}")
