"""A ruling's effects find the value that a moderator means, and leave it in the game's own units."""

import re
from decimal import Decimal

import pytest

from bot.games.desk.effect_text import read_effects
from rules.core.contract.edit import Edit
from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits, editable
from rules.registry import find_rules
from tests.shown import assert_only_in


def first_position(ruleset):
    rules = find_rules(ruleset)
    return rules, rules.set_up(rules.read_scenario(None), 2, Dice(Secrets.from_seed("effects")))


def balance_after(ruleset, opening, effect):
    rules, state = first_position(ruleset)
    faction = state.seats[0]
    [edit] = read_effects(rules, state, "money +1", [faction])
    state = apply_edits(rules, state, [Edit(path=edit.path, value=opening)]).state
    state = apply_edits(rules, state, read_effects(rules, state, effect, [faction])).state
    return state.factions[faction].funds[edit.path.split(".")[-1]]


@pytest.mark.parametrize(
    ("ruleset", "opening", "effect", "closing"),
    [
        ("shiva", "10", "+12.5%", "11"),
        ("star-powers", "789", "+10%", "868"),
        ("new-edo", "20", "-12%", "18"),
        ("freeform", "100", "+12.5%", "112.5"),
        ("nova-terra", "78.23", "+7%", "83.71"),
        ("nova-terra", "78", "+0.5", "78.5"),
        ("shiva", "10.5", "-0.5", "10"),
    ],
)
def test_a_change_to_a_balance_is_made_in_its_own_units(ruleset, opening, effect, closing):
    assert balance_after(ruleset, opening, effect) == Decimal(closing)


@pytest.mark.parametrize(("ruleset", "effect"), [("shiva", "+0.5"), ("new-edo", "money: 2,5"), ("star-powers", "-1.5")])
def test_a_fraction_of_what_is_counted_whole_is_refused(ruleset, effect):
    with pytest.raises(Refused, match="whole units"):
        balance_after(ruleset, "10", effect)


@pytest.mark.parametrize(
    ("ruleset", "effect", "path"),
    [
        ("nova-terra", "chauvinism +10%", "culture.Chauvinism"),
        ("nova-terra", "Highwater output +10%", "cities.highwater.output"),
        ("nova-terra", "entry chauvinism +1", "entry.culture.Chauvinism"),
        ("shiva", "economic points +1", "funds.ep"),
        ("shiva", "growth points +1", "growth_points"),
    ],
)
def test_an_effect_finds_the_value_that_players_call_by_those_words(ruleset, effect, path):
    rules, state = first_position(ruleset)
    [edit] = read_effects(rules, state, effect, state.seats[:1])
    assert edit.path == f"factions.{state.seats[0]}.{path}"


def test_an_effect_is_never_offered_a_choice_of_house_rules():
    rules, state = first_position("shiva")
    with pytest.raises(Refused, match="Which one") as refused:
        read_effects(rules, state, "divisions +10%", state.seats[:1])
    assert_only_in("house.", " ".join(value.path for value in editable(rules, state)), not_in=str(refused.value))
    with pytest.raises(Refused, match="only house rules"):
        read_effects(rules, state, "starting +1", state.seats[:1])


async def test_a_balance_reads_the_same_all_over_the_status_page(server):
    ann, _ = await server.play("freeform")
    await ann.order("free: hold a fair")
    await server.resolve()
    await server.moderator("mod rule", ruling="1", effects="+12.5%")
    await server.moderator("turn publish")
    assert (await ann("status")).text.count("112.50 gold") == 2


async def test_an_effect_on_a_score_joins_that_scores_own_ledger(server):
    ann, _ = await server.play("star-powers")
    await ann.order("free: hold a fair")
    await server.resolve()
    await server.moderator("mod rule", ruling="1", effects="+5 victory points; reputation +10%")
    await server.moderator("turn publish")
    ledger = (await ann("ledger")).text
    reputations = re.findall(r"([\d.]+) reputation", ledger)
    assert reputations
    assert all(figure.isdigit() for figure in reputations)
    [(opening, closing)] = re.findall(r"(\d+) VP → (\d+) VP", ledger, re.IGNORECASE)
    assert (opening, closing) == ("0", re.search(r"Victory points:\W+(\d+)", (await ann("status")).text)[1])


async def test_a_typed_ruling_gives_back_what_it_overwrites(server):
    ann, _ = await server.play("freeform")
    await ann.order("free: hold a fair")
    await server.resolve()
    await server.moderator("mod rule", ruling="1", story="Boats race.", effects="+37")
    assert "Boats race." not in await server.moderator("mod rule", ruling="1", answer="done")
    reply = await server.moderator("mod rule", ruling="1", story="It rains.", effects="-1")
    assert "Boats race." in reply
    assert "+37" in reply


@pytest.mark.parametrize("ruleset", ["freeform", "realms"])
@pytest.mark.parametrize("wording", ["{} +3 gold", "{}: +3 gold", "{} +3", "+3 gold for {}", "+3 gold to {}"])
def test_an_effect_names_another_faction_before_or_after_its_amount(ruleset, wording):
    rules, state = first_position(ruleset)
    own, other = state.seats
    [edit] = read_effects(rules, state, wording.format(state.name_of(other)), [own])
    assert edit.path.startswith(f"factions.{other}.funds.")
    assert edit.value == "+3"
