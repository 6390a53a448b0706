"""The gazette, reports, ledgers and the moderators' account, as pages."""

import re
from decimal import Decimal
from functools import cache
from random import Random

import pytest

from bot.messages import Message
from bot.render.ledgers import CurrencyLedger
from bot.render.parts import LONGEST_PART, plain_text, to_parts
from bot.render.reports import Results
from rules.core.balance.simulation import started
from rules.core.history.resolve import Inputs, resolve
from rules.core.money import Currency, LedgerLine
from rules.core.turns.events import FOR_THE_RECORD, STORY, Event, Weight, everyone, only
from rules.core.turns.rulings import Answer
from rules.core.turns.turn import Record
from rules.registry import RULE_SETS
from tests.rules.table import LoadedDice, Table

ROUTINE, NOTABLE, MAJOR = Weight
GOLD = Currency("gold", "{}")


@cache
def opening(rules_id, seats):
    state = started(RULE_SETS[rules_id], seats, 0)
    return state.model_copy(update={"turn": 2})


def results(*events, rules_id="homebrew", seats=2):
    record = Record(events=events, ledger=[], rolls=[], rulings=[], refused={})
    return Results(RULE_SETS[rules_id], opening(rules_id, seats), record)


def event(text, weight=ROUTINE, kind="talks", audience=None, **more):
    return Event(audience or everyone("aurelia"), kind, kind.title(), text, weight, **more)


def many(number, weight=ROUTINE, kind="talks", audience=None):
    return [
        event(f"The {kind} of day {day} went on and on, as they do.", weight, kind, audience) for day in range(number)
    ]


def headline(page):
    return page.sections[0].lines[0].label


@pytest.mark.parametrize(
    "events",
    [
        pytest.param([*many(6), event("A pact.", NOTABLE), event("This.", MAJOR, "battle")], id="the weightiest"),
        pytest.param([*many(3, NOTABLE), event("This.", NOTABLE, "city")], id="the rarer"),
        pytest.param(
            [
                event("A skirmish.", MAJOR),
                event("This.", MAJOR, ruling="b"),
                event("", kind=STORY, quote="Blood.", ruling="b"),
            ],
            id="what the moderator wrote about",
        ),
    ],
)
def test_the_headline(events):
    assert headline(results(*events).gazette(brief=True)) == "This."


@pytest.mark.parametrize(
    "sentence", ["Avon took St. Helena.", "The U.S. Navy sailed.", "Dem. Rep. Congo fell.", "Acme Inc. went bust."]
)
def test_a_headline_is_the_whole_first_sentence(sentence):
    assert headline(results(event(f"{sentence} Nobody wept.", MAJOR)).gazette()) == sentence


def test_a_reports_headline_is_its_readers_own():
    turn = results(
        event("War.", MAJOR, audience=everyone("corvane")), event("A farm.", NOTABLE, "farm", only("aurelia"))
    )
    assert (headline(turn.gazette()), headline(turn.report("aurelia"))) == ("War.", "A farm.")


@pytest.mark.parametrize(
    ("events", "is_folded"),
    [
        pytest.param(many(3), False, id="all of it fits"),
        pytest.param(many(40), True, id="too much routine"),
        pytest.param(many(200, NOTABLE), True, id="too much news"),
        pytest.param(
            [
                event("The talks went on. " * 400, NOTABLE),
                event("A city fell.", NOTABLE, "city"),
                event("More talks.", ruling="t"),
                event("", kind=STORY, quote="They wept.", ruling="t"),
            ],
            False,
            id="only the headline has no room, and it is shown anyway",
        ),
    ],
)
def test_a_report_is_folded_if_its_brief_form_differs(events, is_folded):
    turn = results(*events)
    assert (turn.report("aurelia", brief=True) != turn.report("aurelia")) == is_folded
    assert turn.is_folded("aurelia") == is_folded


def test_routine_is_folded_by_whole_kinds_and_a_moderators_words_never_are():
    kept = [event("One harbour.", kind="harbour"), *many(9, kind=FOR_THE_RECORD), event("Talks.", ruling="t")]
    turn = results(*many(40), *kept, event("", kind=STORY, quote="They wept.", ruling="t"))
    for page in (turn.gazette, lambda **brief: turn.report("aurelia", **brief)):
        brief = plain_text(page(brief=True))
        whole = plain_text(page())
        assert (brief.count("The talks of day"), whole.count("The talks of day")) == (0, 40)
        assert all(words in brief for words in ("Talks (40)", "They wept.", *(one.text for one in kept)))


def test_a_gazette_for_sixty_nations_fits_two_messages_however_much_happens():
    crowd = [one for n in range(20) for weight in Weight for one in many(30, weight, f"kind {n} {weight.name}")]
    turn = results(*crowd, event("Rome fell.", MAJOR, "fall"), seats=60)
    assert len(to_parts(Message(turn.gazette(brief=True)))) == 2
    assert headline(turn.gazette(brief=True)) == "Rome fell."
    assert len(turn.table().lines) == 60


def test_the_table_of_nations_has_the_leader_first_and_a_game_of_secrets_has_none():
    assert [(line.label, line.text) for line in results().table().lines] == [
        ("Aurelia", "Farms 4"),
        ("Corvane", "Farms 4"),
    ]
    assert not results(rules_id="star-powers").table().lines


@pytest.mark.parametrize("weight", Weight)
def test_the_accounts_highlights_are_its_weightiest_events_and_fit_one_message(weight):
    hidden = many(200, audience=only("aurelia"))
    turn = results(*hidden, event("A plot.", weight, "plot", only("corvane")))
    page = turn.highlights(2000)
    assert hidden[0].text in plain_text(turn.account())
    assert "A plot." in plain_text(page)
    assert hidden[0].text not in plain_text(page)
    assert len(to_parts(Message(page))) == 1


def test_the_account_opens_with_its_weightiest_event_whoever_was_told_it():
    taxes = event("Tax.", audience=only("aurelia"))
    wages = event("Pay.", audience=only("corvane"))
    page = results(taxes, wages, event("A coup.", MAJOR, "coup", only("corvane"))).account()
    assert [[line.text for line in section.lines] for section in page.sections] == [["A coup.", "Pay."], ["Tax."]]


@pytest.mark.parametrize(
    "plans",
    [
        pytest.param(["attempt: open a school", "attempt: drain the fen", "attempt: build a wall"], id="actions"),
        pytest.param(
            ["free: open a school", "free: drain the fen", "free: drain the fen"], id="free orders, two alike"
        ),
    ],
)
def test_each_story_stands_beside_the_order_that_it_answers(plans):
    rules = RULE_SETS["freeform"]
    before = started(rules, 2, 0)
    faction = before.seats[0]
    table = Table(rules, before)
    rulings = table.play({faction: plans}).rulings
    table.state = before
    stories = {one.key: Answer(value=one.default, story=f"Story of: {one.quote}") for one in rulings}
    table.play({faction: plans}, answers=stories)
    report = Results(rules, table.state, table.record).report(faction)
    quotes = [line.quote for section in report.sections for line in section.lines if line.quote]
    assert len(quotes) == 6
    assert quotes[1::2] == [f"Story of: {plan}" for plan in quotes[::2]]


def test_a_failed_order_says_so_even_as_the_headline():
    table = Table(RULE_SETS["homebrew"], started(RULE_SETS["homebrew"], 2, 0))
    orders = {"aurelia": table.draft("aurelia", "buy farm").orders}
    table["aurelia"].funds["gold"] = Decimal(0)
    outcome = resolve(table.rules, table.state, Inputs(orders), LoadedDice())
    assert "failed" in headline(Results(table.rules, outcome.state, outcome.record).report("aurelia"))


@pytest.mark.parametrize("seed", range(30))
def test_a_ledgers_lines_add_up_as_they_are_shown(seed):
    random = Random(seed)
    closing, *amounts = (Decimal(random.randint(-(10**6), 10**6)) / 10 ** random.randint(0, 9) for _ in range(8))
    lines = [LedgerLine(faction="a", currency=GOLD, amount=one, reason=random.choice("xyz")) for one in amounts]
    book = CurrencyLedger(GOLD, lines, closing)

    def figures(text):
        return [Decimal(one.replace("−", "-").replace(",", "")) for one in re.findall(r"−?[\d,.]+", text)]

    before, after = figures(book.movement)
    assert before + sum(figures(book.summary().text)) == after
    assert before + sum(figures(line.label)[0] for line in book.in_full().lines) == after


def test_a_moderators_story_keeps_its_markdown_and_a_players_words_do_not():
    words = "A *roaring* [day](https://x.example), @everyone.\n\n\n\n• one\n• two\n\n[King]: Never."
    order = event("It is done.", ruling="fair", quote="a *fair*")
    story = event("", kind=STORY, ruling="fair", quote=words)
    [part] = to_parts(Message(results(order, story).report("aurelia")))
    assert [line.removeprefix("> ") for line in part.text.splitlines() if line.startswith(">")] == [
        "a \\*fair\\*",
        "A *roaring* [day](https://x.example), @\u200beveryone.",
        "",
        "- one",
        "- two",
        "",
        "\\[King]: Never.",
    ]


def test_a_story_of_one_endless_paragraph_arrives_whole():
    story = event("", kind=STORY, quote="The *snow* fell. " * 900)
    parts = to_parts(Message(results(story).report("aurelia")))
    assert sum(part.text.count("snow") for part in parts) == 900
    assert all(len(part.text) <= LONGEST_PART for part in parts)


@pytest.mark.parametrize(
    "words",
    [
        pytest.param(f"{'*' * 2000}snow{'*' * 2000}", id="emphasis without end"),
        pytest.param(f"{'> ' * 100}snow", id="quotations without end"),
        pytest.param(f"{'[a] ' * 400}\n\n[a]: https://x.example/snow{'y' * 900}", id="one link over and over"),
        pytest.param("[1]: https://x.example/snow", id="only a link's definition"),
    ],
)
def test_a_story_whose_markdown_cannot_be_shown_arrives_as_it_was_typed(words):
    parts = to_parts(Message(results(event("", kind=STORY, quote=words)).report("aurelia")))
    assert sum(part.text.count("snow") for part in parts) == 1
