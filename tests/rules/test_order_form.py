"""The order form has no dead ends: in every game, whatever it offers can be finished as a legal order."""

from decimal import Decimal
from random import Random

import pytest

from bot.games.playing.order_form import describe_option
from rules.core.balance.simulation import started
from rules.core.dice import Dice, Secrets
from rules.core.history.resolve import offers_in
from rules.core.reading.guidance import Guide
from rules.core.state import SETUP_TURN
from rules.registry import RULE_SETS
from tests.rules.computer_games import history_of
from tests.rules.homebrew.table import rule_file
from tests.rules.subjects import all_subjects
from tests.rules.table import Table

SEED = 3
TURNS = 5


def drafts_of(subject):
    """In the lobby, in the first turn, and some turns on, both before and after the money is spent."""
    rules = subject.rules
    scenario = rules.read_scenario(subject.scenario)
    lobby = rules.set_up(scenario, 3, Dice(Secrets.from_seed("lobby")))
    history = history_of(subject)[:TURNS]
    first = history[0].before
    later = history[-1]
    faction = later.before.seats[0]
    view = rules.view(later.before, faction)
    offers = offers_in(later.inputs.orders)[faction]
    return [
        rules.draft(rules.view(lobby, lobby.seats[0])),
        rules.draft(rules.view(first, faction)),
        rules.draft(view, offers=offers),
        rules.draft(view, later.inputs.orders[faction], offers),
    ]


def walk(kind, draft, random):
    """Choose at random, with a new guide for each screen as in the bot. Returns the values that it ends with."""
    values = {}
    lead = {}
    while blank := (guide := Guide(kind, draft, lead)).next_blank(values):
        if not guide.samples(blank):
            assert blank.slot.choices(draft) is None, (kind.kind, values, blank.name)
            values = {**values, blank.name: guide.prospect(values).ending[blank.name]}
            lead = guide.lead
            continue
        if not values:
            guide.prospect(values)
        options = guide.options(values, blank)
        assert options, (kind.kind, values, blank.name)
        assert all(describe_option(guide, values, blank, option) for option in options)
        option = random.choice(options)
        values = {**values, blank.name: option.value}
        lead = option.prospect.ending
    return values


@pytest.mark.parametrize("subject", all_subjects(), ids=lambda subject: subject.name)
def test_every_kind_that_is_offered_can_be_finished_by_any_choices(subject):
    random = Random(SEED)
    finished = set()
    for draft in drafts_of(subject):
        for kind in subject.rules.order_kinds(draft.view.house):
            guide = Guide(kind, draft)
            if kind.before_start == (draft.view.turn == SETUP_TURN) and not guide.prospect({}).obstacle:
                # A quote is refused unless the order is legal and can be paid for.
                assert guide.quote(walk(kind, draft, random)).meaning
                finished.add(kind.kind)
    # Most of those that give way need a deal or a bloc, which the computer never makes. They are tried below.
    usual = {kind.kind for kind in subject.rules.order_kinds(draft.view.house) if not kind.gives_way}
    assert len(finished & usual) > len(usual) / 2


def test_every_kind_for_deals_and_blocs_can_be_finished_by_any_choices():
    rules = RULE_SETS["homebrew"]
    blocs = 'blocs.un.motions.censure = { target = true }\nblocs.club = { members = ["Cray"] }'
    table = Table(rules, started(rules, 3, SEED, rules.read_scenario(rule_file(blocs))))
    opening = ["offer Brill 1 gold a turn", "found bloc Entente", "invite Brill to Entente", "motion in UN: onward"]
    table.play({"avon": opening, "brill": ["accept Avon deal", "accept Avon membership"]})
    draft = table.draft("avon")
    random = Random(SEED)
    kinds = [kind for kind in rules.order_kinds(draft.view.house) if kind.gives_way]
    assert {"deal", "deal-end", "bloc-expel", "bloc-vote"} <= {kind.kind for kind in kinds}
    for kind in kinds:
        guide = Guide(kind, draft)
        assert not guide.prospect({}).obstacle, kind.kind
        assert all(guide.quote(walk(kind, draft, random)).meaning for _ in range(3))


def first_turn(game, kind):
    rules = RULE_SETS[game]
    state = started(rules, 3, SEED)
    [kind] = [one for one in rules.order_kinds(state.house) if one.kind == kind]
    return Guide(kind, rules.draft(rules.view(state, state.seats[0])))


@pytest.mark.parametrize("kind", ["fund", "invade"])
def test_an_order_that_cannot_be_finished_is_not_offered(kind):
    assert first_turn("nova-terra", kind).prospect({}).obstacle


def test_a_cost_on_words_yet_to_be_written_is_one_that_can_be_paid():
    guide = first_turn("nova-terra", "free")
    amounts = [option.value for option in guide.options({}, guide.blanks[0])]
    assert 0 <= max(guide.draft.left.values()) - max(amounts) < Decimal("0.01")


def test_colonise_offers_new_worlds_first_and_says_what_each_is():
    guide = first_turn("star-powers", "colonise")
    view = guide.draft.view
    world = guide.blanks[0]
    options = guide.options({}, world)
    assert view.capital not in [option.value for option in options]
    uncharted = next(option for option in options if option.value not in view.power.sightings)
    assert "uncharted" in describe_option(guide, {}, world, uncharted)
