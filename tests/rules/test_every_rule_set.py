"""The suite that every rule set must pass, on a game that the computer plays."""

import re
from collections import Counter
from dataclasses import replace
from importlib.resources import files
from random import Random

import pytest

from bot.atlas.model import EVERYTHING, PUBLIC, Edition
from bot.render.pictures import draw_map
from rules.core.balance.simulation import started
from rules.core.contract.scenario import FEWEST_SEATS, MOST_SEATS
from rules.core.dice import Dice, Secrets
from rules.core.history.resolve import Inputs, Outcome, copy_of, offers_in, resolve
from rules.core.maps.paintings import Painting
from rules.core.orders import Filed
from rules.core.orders.forms import form_of, write_order
from rules.core.reading.clause import read_order
from rules.core.reading.guidance import Guide
from rules.core.reading.values import read_value
from rules.core.turns.free_orders import FreeOrder, SecretOrder
from rules.core.turns.turn import Record
from rules.core.wording.words import stems
from rules.registry import RULE_SETS
from tests.atlas.making import atlas_of
from tests.rules.computer_games import SEED, history_of
from tests.rules.subjects import all_subjects

SUBJECTS = all_subjects()


@pytest.fixture(params=SUBJECTS, ids=lambda subject: subject.name)
def subject(request):
    return request.param


def subjects_where(applies):
    """Run a test only on the subjects that it says something about, of which there must be one."""
    subjects = [subject for subject in SUBJECTS if applies(subject)]
    assert subjects
    return pytest.mark.parametrize("subject", subjects, ids=lambda subject: subject.name)


@pytest.fixture
def rules(subject):
    return subject.rules


@pytest.fixture
def history(subject):
    return history_of(subject)


@pytest.fixture
def sample(history):
    """The first turn, the last and two between them, for the slower checks."""
    return [history[0], history[len(history) // 3], history[2 * len(history) // 3], history[-1]]


def test_every_registered_game_is_a_subject():
    assert set(RULE_SETS) <= {subject.rules.id for subject in SUBJECTS}


def test_the_same_inputs_give_the_same_turn_and_the_old_state_is_untouched(rules, sample, no_sum_of_floats):
    for played in sample:
        before = played.before.digest()
        again = resolve(rules, played.before, played.inputs, Dice(played.secrets))
        assert again == played.outcome
        assert played.before.digest() == before


def test_reordering_factions_changes_nothing(rules, history):
    for played in history:
        state = copy_of(played.before)
        state.factions = dict(reversed(state.factions.items()))
        inputs = replace(played.inputs, orders=dict(reversed(played.inputs.orders.items())))
        again = resolve(rules, state, inputs, Dice(played.secrets))
        assert again.state.digest() == played.outcome.state.digest()
        assert Counter(again.record.events) == Counter(played.outcome.record.events)


def test_ledgers_balance(history):
    def balances(state):
        return Counter({(key, money): sum_ for key, one in state.factions.items() for money, sum_ in one.funds.items()})

    for played in history:
        expected = balances(played.before)
        for line in played.outcome.record.ledger:
            expected[line.faction, line.currency.id] += line.amount
        assert expected == balances(played.outcome.state)


def test_state_orders_and_record_survive_storage(rules, sample):
    for played in sample:
        state = played.outcome.state
        record = played.outcome.record
        assert rules.state_type.model_validate_json(state.model_dump_json()) == state
        assert Record.model_validate_json(record.model_dump_json()) == record
        for orders in played.inputs.orders.values():
            stored = [Filed.model_validate_json(Filed.of(order).model_dump_json()) for order in orders]
            assert rules.load_orders(state.house, stored) == list(orders)


def _some_paintings(rules, view):
    """The faction's own, the world's and a dozen more. A map has one for each place, and each paints all the rest."""
    painters = list(rules.paintings(view).items())
    chosen = painters[:2] + painters[2 :: len(painters) // 12 + 1]
    return {name: paint(view) for name, paint in chosen}


def _shown(rules, state, faction):
    view = rules.view(state, faction)
    draft = rules.draft(view)
    plan = rules.draft(view)
    rules.propose(plan, Random(1))
    rules.play(plan, Random(1))
    return {
        "view": view,
        "pages": {name: page(draft) for name, page in rules.pages(view).items()},
        "maps": {name: draw(view) for name, draw in rules.maps(view).items()},
        "names of paintings": list(rules.paintings(view)),
        "paintings": _some_paintings(rules, view),
        "warnings": rules.warnings(draft),
        "figures": rules.figures(view),
        "voice": rules.voice(view),
        "receipts": plan.entries,
    }


def test_changing_what_a_faction_cannot_know_changes_nothing_that_it_is_shown(subject, rules, sample):
    for played in sample:
        state = played.outcome.state
        for faction in state.seats[:2]:
            disguised = copy_of(state)
            subject.disguise(disguised, faction, Random(state.turn))
            assert disguised != state
            assert _shown(rules, disguised, faction) == _shown(rules, state, faction)


@subjects_where(lambda subject: not subject.rules.map_rules)
def test_changing_what_a_faction_cannot_know_leaves_its_pictures_the_same_to_the_byte(subject, rules, history):
    state = history[-1].outcome.state
    faction = state.seats[0]
    disguised = copy_of(state)
    subject.disguise(disguised, faction, Random(0))
    views = rules.view(state, faction), rules.view(disguised, faction)
    maps = list(rules.maps(views[0]).items())
    assert maps
    for name, draw in maps[:3]:
        assert draw_map(draw(views[0])) == draw_map(draw(views[1])), name


@subjects_where(lambda subject: not subject.rules.map_rules)
def test_the_map_of_the_world_can_be_drawn_with_and_without_its_secrets(rules, history):
    for with_secrets in (False, True):
        assert draw_map(rules.whole_map(history[-1].outcome.state, with_secrets=with_secrets)).startswith(b"\x89PNG")


@subjects_where(lambda subject: subject.rules.map_rules)
def test_a_game_has_paintings_just_when_it_has_an_atlas(rules, history):
    state = history[-1].outcome.state
    has_atlas = rules.map_rules.atlas_of(state) is not None
    assert bool(rules.paintings(rules.view(state, state.seats[0]))) == has_atlas
    assert isinstance(rules.whole_map(state, with_secrets=True), Painting) == has_atlas


def _knowing_only(record, faction):
    events = [event for event in record.events if event.audience.includes(faction)]
    ledger = [line for line in record.ledger if line.faction == faction]
    return Record(events=events, ledger=ledger, rolls=[], rulings=[], refused={})


def test_changing_what_a_reader_cannot_know_leaves_their_atlas_the_same_to_the_byte(subject, rules, sample):
    faction = sample[-1].outcome.state.seats[0]
    true = [played.outcome for played in sample]
    disguised = [Outcome(copy_of(one.state), _knowing_only(one.record, faction)) for one in true]
    for one in disguised:
        subject.disguise(one.state, faction, Random(one.state.turn))
    unreported = [Outcome(one.state, _knowing_only(one.record, None)) for one in disguised]

    assert atlas_of(rules, disguised, Edition(faction)) == atlas_of(rules, true, Edition(faction))
    assert atlas_of(rules, unreported, PUBLIC) == atlas_of(rules, true, PUBLIC)
    assert any(
        atlas_of(rules, [changed], EVERYTHING) != atlas_of(rules, [unchanged], EVERYTHING)
        for changed, unchanged in zip(unreported, true, strict=True)
    )


def test_the_form_leads_to_the_kinds_of_order_that_the_computer_gives(rules, history):
    """A newcomer who always takes the first thing on offer ends with a legal order."""
    reached = set()
    for played in history:
        offers = offers_in(played.inputs.orders)
        for faction, orders in played.inputs.orders.items():
            draft = rules.draft(rules.view(played.before, faction), offers=offers[faction])
            for order in orders:
                if order.kind not in reached:
                    reached.add(order.kind)
                    guide = Guide(type(order), draft)
                    assert not guide.prospect({}).obstacle, order
                    assert guide.quote(_first_choices(guide, order)), order
                draft.try_add(order)
    assert reached


def _first_choices(guide, order):
    values = {}
    while blank := guide.next_blank(values):
        sure = [option.value for option in guide.options(values, blank) if option.prospect.quote]
        typed = blank.slot.write(getattr(order, blank.name), guide.draft)
        values[blank.name] = sure[0] if sure else read_value(typed, blank.slot, guide.draft)
    return values


def test_only_rolls_that_everyone_sees_use_the_open_secret(history):
    for played in history:
        record = played.outcome.record
        shown_to_all = {roll for event in record.events if event.audience.public for roll in event.rolls}
        assert {roll for roll in record.rolls if roll.public} == shown_to_all


def _factions_named(state, shown):
    """Those whose name or id is anywhere in what is shown, which takes in quotes, headings and the labels of dice."""
    text = repr(shown)
    return {
        key
        for key, faction in state.factions.items()
        if re.search(rf"\b(?:{re.escape(key)}|{re.escape(faction.name)})\b", text)
    }


@subjects_where(lambda subject: subject.rules.hides_factions)
def test_a_game_that_hides_its_factions_names_none_in_public_until_it_ends(rules, history):
    public_events = []
    named_in_private = set()
    for played in history:
        state = played.outcome.state
        if state.ending:
            break
        events = played.outcome.record.events
        public = [event for event in events if event.audience.public]
        table = rules.nations_table(state) if rules.nations_table else {}
        shown = [public, rules.public_figures(state), table, rules.whole_map(state, with_secrets=False)]
        assert _factions_named(state, shown) == set()
        public_events += public
        named_in_private |= _factions_named(state, [event.text for event in events])
    assert public_events
    assert named_in_private


@subjects_where(lambda subject: subject.rules.hides_factions)
def test_hidden_factions_start_as_strangers_and_meet_later(rules, history):
    def known(state):
        return {other for seat in state.seats for other in rules.view(state, seat).others if other in state.seats}

    assert known(history[0].before) == set()
    assert known(history[-1].outcome.state)


def test_orders_read_back_as_they_are_written(rules, history):
    seen = Counter()
    for played in history:
        offers = offers_in(played.inputs.orders)
        kinds = rules.order_kinds(played.before.house)
        for faction, orders in played.inputs.orders.items():
            draft = rules.draft(rules.view(played.before, faction), offers=offers[faction])
            for order in orders:
                seen[order.kind] += 1
                if seen[order.kind] <= 10:
                    assert read_order(write_order(order, draft), kinds, draft) == order
                draft.try_add(order)
    assert seen


def test_order_kinds_are_declared_whole(rules, history):
    kinds = rules.order_kinds(history[0].before.house)
    assert len({kind.kind for kind in kinds}) == len(kinds)
    for kind in kinds:
        form = form_of(kind)
        assert {blank.name for blank in form.blanks} == set(kind.model_fields), kind
        assert kind.help(), kind
        assert set(form.phrases[0]) <= set(stems(kind.example)), kind


def test_free_orders_reach_the_moderator_and_nobody_else(rules, history):
    state = history[0].before
    author = state.seats[0]
    orders = {author: [FreeOrder(text="Dredge the moat"), SecretOrder(text="Drain their moat")]}
    record = resolve(rules, state, Inputs(orders), Dice(Secrets.from_seed("free"))).record
    assert {"Dredge the moat", "Drain their moat"} <= {ruling.quote for ruling in record.rulings}
    assert {event.audience.factions for event in record.events if "moat" in event.quote} == {(author,)}


@pytest.mark.parametrize("seats", [FEWEST_SEATS, MOST_SEATS])
def test_any_number_of_seats_can_start_and_stay_silent(subject, rules, seats):
    state = started(rules, seats, SEED, rules.read_scenario(subject.scenario))
    assert len({state.name_of(faction) for faction in state.seats}) == seats
    after = resolve(rules, state, Inputs(silent=frozenset(state.seats)), Dice(Secrets.from_seed("quiet"))).state
    assert after.turn == 2
    assert {standing.faction for standing in rules.standings(after)} >= set(after.seats)


def test_every_game_has_a_rule_book(rules, history):
    assert rules.topics(history[0].before.house)


@subjects_where(lambda subject: subject.checklist)
def test_every_mechanic_is_a_topic_and_is_pinned_by_a_test(subject, rules, history):
    topics = {topic.id for topic in rules.topics(history[0].before.house)}
    tests = "".join(path.read_text(encoding="utf-8") for path in SUBJECTS[subject].rglob("test_*.py"))
    pinned = {topic for names in re.findall(r"mark\.pins\(([^)]*)\)", tests) for topic in re.findall(r"[\w-]+", names)}
    assert set(subject.checklist) <= topics
    assert set(subject.checklist) <= pinned


@subjects_where(lambda subject: subject.checklist)
def test_every_house_rule_is_stated_in_a_topic(subject):
    house = history_of(subject)[0].before.house
    topics = (files(type(house).__module__.rpartition(".")[0]) / "topics.toml").read_text(encoding="utf-8")
    assert set(type(house).model_fields) <= set(re.findall(r"\{(\w+)", topics))
