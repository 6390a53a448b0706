import re
from typing import get_args

import pytest

from rules.core.balance.simulation import simulate, started
from rules.core.errors import Refused
from rules.homebrew import RULES
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.parts import RuleFilePart
from tests.rules.homebrew.table import EXAMPLES, rule_file

FARMS = "stats.farms = {}\n"
ROADS = 'stats.roads = { rungs = ["Dirt", "Gravel"] }\n'
HIDDEN = 'stats.unrest = { visible = "moderator" }\n'


def action(outcomes, settings='roll = "d6"'):
    return f"[actions.raid]\n{settings}\noutcomes = [{outcomes}]"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("purchase.farm = {}", "no setting called “purchase” (did you mean `purchases`?)"),
        (
            "purchases.farm = { prise = 2 }",
            "purchases.farm: there is no setting called “prise” (did you mean `price`?)",
        ),
        (FARMS + 'stats.tax = { formula = "frams" }', "stats.tax.formula: the formula uses `frams`, which is not"),
        (FARMS + 'purchases.farm = { price = "frams" }', "(did you mean `farms`?)"),
        ('stats.a = { formula = "b" }\nstats.b = { formula = "a" }', "circular: a needs b needs a"),
        ('stats.a = { formula = "a + 1" }', "circular: a needs a"),
        ('stats.a = { formula = "9^9^9" }', "stats.a.formula: the formula `9^9^9` makes a number with too many"),
        ("purchases.farm = { price = 1e999999999 }", "at most 15 digits"),
        ("stats.a = { max = 1e999999999 }", "stats.a.max: should be at most 1,000,000,000,000"),
        ("purchases.farm = { price = nan }", "at most 15 digits"),
        ("stats.a = " + "{ a = " * 2000 + "1" + "}" * 2000, "nested too deeply"),
        ("".join(f"stats.s{n} = {{}}\n" for n in range(101)), "at most 100"),
        ("".join(f"stats.s{n}.formula = '{'gold+' * 90}1'\n" for n in range(20)), "8,000 characters in all"),
        (f"stats.a.type = 'list'\npurchases.b.add.a.{'x' * 41} = 1", "cannot be a name"),
        ("stats.turn = {}", "formulas would read `turn` as something else"),
        ("stats.d6 = {}", "formulas would read `d6` as something else"),
        ("stats.Gold = {}", "“Gold” is there twice"),
        ('stats.a = { name = "@everyone" }', "cannot be a name"),
        ('stats.a = { rungs = ["Dirt"] }', "at least two"),
        ('stats.a = { rungs = ["A", "B"], values = [1] }', "2 rungs and 1 values"),
        ('stats.a = { rungs = ["Dirt", "Gravel"], start = "Gravl" }', "Did you mean Gravel?"),
        ('stats.a = { type = "text", min = 0 }', "a text stat takes no `min`"),
        ("stats.a = { start = 5, max = 3 }", "stats.a.start: A cannot be more than 3"),
        (ROADS + "purchases.a = { requires = 'roads = \"Gravel\"' }", "a ladder's rung is written as `roads.gravel`"),
        (ROADS + 'purchases.a = { requires = "roads.gravl" }', "did you mean `roads.gravel`?"),
        (FARMS + "purchases.a = { add = { frams = 1 } }", "purchases.a.add.frams: there is no stat called `frams`"),
        ("stats.a = { formula = 1 }\npurchases.b = { add = { a = 1 } }", "`a` is a formula"),
        ('stats.a = { type = "list" }\npurchases.b = { add = { a = 1 } }', "name an item"),
        (FARMS + "purchases.a = { price = { farms = 1 } }", "`farms` is not a money stat"),
        ('purchases.a = { price = "d6" }', "throws dice"),
        ('purchases.a = { price = "target.gold" }', "no target here"),
        (HIDDEN + 'purchases.a = { price = "unrest" }', "the player cannot see and would learn"),
        ('treaties.a = { requires = "target.gold > 5" }', "`target.gold`, which the player cannot see"),
        ('groups.civil = 1\npurchases.a = { group = "civl" }', "did you mean `civil`?"),
        ("purchases.a = { instalments = true }", "instalments need a price"),
        ("purchases.free = {}", "cannot be told from the order `free`"),
        ('purchases.a = { news = "{factoin} did it" }', "did you mean `faction`?"),
        ('calendar = "Year {gold}"', "can use only `turn`"),
        (FARMS + 'claims.a = { stat = "farms" }', "must be a public list"),
        ('projects = { price = 5, bonus = "+2 gld" }', "Did you mean Gold?"),
        (action('{ name = "A" }, { name = "B" }'), "actions.raid: the outcome “A” needs an `up_to`"),
        (action('{ name = "A", up_to = 4 }, { name = "B", up_to = 2 }, { name = "C" }'), "higher than the one before"),
        (action('{ name = "A", up_to = 4 }'), "the last outcome, “A”, takes every higher result"),
        (action('{ name = "A" }, { name = "B" }', ""), "needs a `roll`"),
        (action('{ name = "A", add = { target.gold = 1 } }'), "actions.raid.outcomes.1.add.target.gold: the"),
        ("purchases.a = { price = -2 }", "purchases.a.price: it cannot be below 0; to pay the faction"),
        ('purchases.a = { per_turn = "1 - 2" }', "purchases.a.per_turn: it cannot be below 0"),
        ("stats.a = { bank = -1 }", "stats.a.bank: it cannot be below 0"),
        ('events = [{ name = "A", chance = "15%" }]', "write `chance = 15`"),
        ('stats.a = { rungs = "Dirt, Gravel" }', 'such as ["Dirt", "Gravel"]'),
        ('stats.a = { max = "lots" }', "stats.a.max: should be a number, such as 5 or 2.5, not “lots”"),
        ('stats.a = { visible = "secret" }', '"public", "private" or "moderator", not “secret”'),
        ('purchases.a = { approval = "maybe" }', "purchases.a.approval: should be true or false"),
        ("[steps.income]\nadd.gold = 1", "steps: should be a list, so head each entry with [[steps]]"),
        ('[[purchases]]\nname = "Farm"', "purchases: should be a table"),
        ("[[steps]]\nadd.gold = 1", "steps.1.name: this is missing"),
        ("purchases.a = 4", "purchases.a: should be a table of settings"),
        ("[purchases.a]\nprice = 2 * farms", "Line 8 is `price = 2 * farms`. Words, formulas, dice"),
        ("[stats.Army Size]", '`[stats."Army Size"]`'),
        ("[steps]\n[steps]", "double brackets"),
        ("house.price = 4", "write each figure where it is used"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_reported_with_its_place(fault, rules, message):
    assert message in fault(rules)


@pytest.mark.parametrize("wrong", ["true", "1.5", "-3", '"x y"', "[1]", "[{ a = 1 }]", "{ a = [] }", "2026-01-01"])
def test_no_setting_of_any_section_is_refused_in_a_programmers_words(wrong):
    refusals = []
    for section, field in RuleBook.model_fields.items():
        for part in _parts_in(field.annotation):
            for setting in part.model_fields:
                entry = f"{{ {setting} = {wrong} }}"
                for text in (f"{section}.a = {entry}", f"{section} = [{entry}]", f"{section} = {entry}"):
                    try:
                        RULES.read_scenario(rule_file(text))
                    except Refused as refusal:
                        refusals.append(str(refusal))
    assert len(refusals) > 100
    assert not [
        text for text in refusals if re.search(r"\b([Ii]nput|tuple|dictionary|instance|string|integer|Field)\b", text)
    ]


def _parts_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, RuleFilePart):
        return [annotation]
    return [part for inner in get_args(annotation) for part in _parts_in(inner)]


def test_a_scenario_gives_a_claimed_place_one_holder():
    factions = '[{ name = "Avon", stats.land = "Rome" }, { name = "Brill", stats.land = "Rome" }]'
    text = rule_file('stats.land = { type = "list", visible = "public" }\nclaims.settle = { stat = "land" }')
    with pytest.raises(Refused, match="Avon and Brill cannot both hold Rome"):
        started(RULES, 2, 1, RULES.read_scenario(text.replace('["Avon", "Brill", "Cray"]', factions)))


@pytest.mark.parametrize("key", ["str", "int"])
def test_a_fault_names_a_stat_that_is_called_like_a_type(fault, key):
    assert f"stats.{key}.min" in fault(f'stats.{key} = {{ min = "low" }}')


def test_several_faults_are_reported_together(fault):
    message = fault('purchases.a = { price = "x" }\npurchases.b = { price = "y" }')
    assert "purchases.a.price" in message
    assert "purchases.b.price" in message


def test_a_heading_may_be_written_as_it_is_spoken(game):
    table = game('stats."Army Size" = { start = 3 }\npurchases."Café" = { price = "ARMY_SIZE" }')
    assert table.state.house.stats["army_size"].name == "Army Size"
    assert table.cost("avon", "buy cafe") == 3


def _with_factions(factions):
    rules = ROADS + "purchases.roads = { price = 3, instalments = true, add = { roads = 1 } }"
    return RULES.read_scenario(rule_file(rules).replace('["Avon", "Brill", "Cray"]', factions))


def test_a_faction_starts_with_its_own_figures_and_spare_seats_are_made_up():
    file = _with_factions('[{ name = "Avon", stats = { Gold = "1,200", roads = "dirt (1/3)" } }, "Brill"]')
    world = started(RULES, 4, 1, file)
    assert file.seats == 2
    assert [nation.funds["gold"] for nation in world.factions.values()] == [1200, 20, 20, 20]
    assert world.factions["avon"].paid == {"roads": 1}


@pytest.mark.parametrize(
    ("factions", "message"),
    [
        ('["Avon", "avon"]', "factions.2: there is already a faction called avon"),
        ('[{ name = "Avon", stats = { gld = 1 } }]', "factions.1.stats (Avon): There is no stat"),
    ],
)
def test_a_faction_that_cannot_be_set_up_is_named(factions, message):
    with pytest.raises(Refused) as refused:
        _with_factions(factions)
    assert message in str(refused.value)


def test_a_long_chain_of_long_formulas_needs_no_deep_stack(game):
    chain = "".join(f'stats.s{n} = {{ formula = "s{n - 1}{"+1" * 99}" }}\n' for n in range(1, 31))
    table = game(f'stats.s0 = {{}}\n{chain}steps = [{{ name = "Tax", add = {{ gold = "s30" }} }}]')
    table.play()
    assert table.booked("avon") == 30 * 99


def test_an_order_s_work_is_bounded(game):
    table = game(f'stats.x = {{}}\npurchases.dust = {{ price = "0 * (x{" + x" * 90})", add = {{ x = 1 }} }}')
    assert "100,000 steps" in table.refusal("avon", "buy 1000 dust")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_computer_plays_twenty_turns_of_each_example_and_no_formula_fails(path):
    state = started(RULES, 3, 2, RULES.read_scenario(path.read_text(encoding="utf-8")))
    history = list(simulate(RULES, state, 20, 2))
    assert len(history) == 20
    assert all(any(played.inputs.orders.values()) for played in history)
    assert not [one for played in history for one in played.outcome.record.rulings if one.key.startswith("formula/")]


@pytest.mark.parametrize(
    "resaved",
    [
        pytest.param(lambda text: f"```toml\n{text}```\n", id="code fence"),
        pytest.param(lambda text: text.replace(" = ", "\u00a0=\u00a0"), id="no-break spaces"),
        pytest.param(lambda text: text.replace('"money"', '"Money"'), id="letter case"),
    ],
)
def test_a_file_copied_from_a_page_reads_like_a_clean_one(resaved):
    assert RULES.read_scenario(resaved(rule_file(FARMS))).book == RULES.read_scenario(rule_file(FARMS)).book
