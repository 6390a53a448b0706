"""What players read of games that the computer plays: the dice, the voice of a report, and a gazette's length."""

import re
from functools import cache

import pytest

from bot.messages import Message
from bot.render.dice import show_dice
from bot.render.parts import markdown_lines, to_parts
from bot.render.reports import Results
from rules.core.balance.simulation import simulate, started
from rules.registry import RULE_SETS
from tests.rules.shown_dice import outcomes_in

SEED = 1


def said(pattern, event):
    """The number that the text gives there."""
    return int(re.search(pattern, event.text)[1])


def ends_in(outcome):
    return lambda event, dice: set(dice) == {outcome}


# For each kind of event, whether the outcomes that its dice show are what it says happened.
AGREES = {
    "nova-terra": {
        "embassy-signed": ends_in("for"),
        "trade-signed": ends_in("for"),
        "alliance-signed": ends_in("for"),
        "treaty-failed": lambda event, dice: dice["against"] > 0,
        "surplus-kept": ends_in("kept"),
        "surplus-lost": ends_in("taken"),
        "terraformed": lambda event, dice: dice["cleared"] == said(r"cleared (\d+)", event),
        "mission": lambda event, dice: event.text.endswith(f"{next(iter(dice))}."),
        "land-battle": lambda event, dice: dice["won"] == event.text.count("gained ground"),
    },
    "shiva": {
        "voyage": ends_in("all the way"),
        "voyage-partial": ends_in("turned back"),
        "voyage-lost": ends_in("lost"),
        "overland": ends_in("gets through"),
        "overland-failed": ends_in("turns back"),
        "consent-refused": ends_in("refuses"),
        "battle": lambda event, dice: dice["lost"] == bool(re.search(" held | beat off ", event.text)),
        "conquistadors": lambda event, dice: dice["won"] == ("conquered" in event.text),
        "centre-captured": lambda event, dice: dice["ruined"] == ("ruined" in event.text),
        "event": lambda event, dice: dice["a windfall"] == ("more next turn" in event.text),
    },
    "new-edo": {"tested": ends_in("conclusive"), "test-failed": ends_in("inconclusive")},
    "star-powers": {
        "battle": lambda event, dice: dice["hit"] == said(r"scored (\d+)", event),
        "strike": lambda event, dice: dice["hit"] == said(r"(\d+) hit", event),
    },
    "realms": {"battle": lambda event, dice: dice["hit"] >= sum(map(int, re.findall(r" lost (\d+)", event.text)))},
    "homebrew": {"covert-outcome": lambda event, dice: event.text.endswith(f": {next(iter(dice))}.")},
}
GAMES = list(AGREES)


@cache
def played(game, seats=6, turns=25):
    rules = RULE_SETS[game]
    history = simulate(rules, started(rules, seats, SEED), turns, SEED)
    return [Results(rules, one.outcome.state, one.outcome.record) for one in history]


def events_of(game):
    return [event for results in played(game) for event in results.record.events]


@pytest.mark.parametrize("game", GAMES)
def test_no_shown_roll_contradicts_its_outcome(game):
    compared = set()
    with_rolls = [event for event in events_of(game) if event.rolls]
    for event in with_rolls:
        dice = outcomes_in(show_dice(event.rolls))
        if agrees := AGREES[game].get(event.kind):
            compared.add(event.kind)
            assert agrees(event, dice), (event.text, show_dice(event.rolls))
    assert compared == set(AGREES[game])


@pytest.mark.parametrize(
    "note",
    [
        "d6: 2, 1, 5 and 2",
        "Avon, d100: 29 → kept (25 or less)",
        "Avon, d100: 9, moved by secret propaganda → kept (25 or less)",
        "Voyage, d100: 12 + 20 (captain) = 52 → all the way (50 or more)",
        "Guns, d6: 4, 1 and 6 → 3 hit (4 or more)",
    ],
)
def test_a_roll_that_does_not_add_up_is_caught(note):
    with pytest.raises(AssertionError):
        outcomes_in(note)


@pytest.mark.parametrize("game", GAMES)
def test_a_report_calls_its_reader_you(game):
    addressed = 0
    for results in played(game):
        # A rule file's `news` is in its author's words.
        events = [event for event in results.record.events if event.kind != "news"]
        for event in events:
            for faction in set(event.audience.factions) & set(results.state.seats):
                text = event.told_to(faction).text
                assert not re.search(rf"\b{results.state.name_of(faction)}\b(?! [A-Z]\d)", text), event.kind
                assert not re.search(r"(^|\. )you|[a-z,] You|\b[Yy]ou (has|is|was)\b|[Yy]ou's", text), text
                if "you" in text.lower():
                    addressed += 1
    assert addressed


@pytest.mark.parametrize("game", GAMES)
def test_a_gazette_for_six_averages_under_1500_characters(game):
    lengths = [len("\n".join(markdown_lines(results.gazette(brief=True)))) for results in played(game)]
    assert sum(lengths) / len(lengths) < 1500


@pytest.mark.parametrize("game", GAMES)
def test_a_gazette_for_sixty_fits_two_messages(game):
    assert max(len(to_parts(Message(results.gazette(brief=True)))) for results in played(game, 60, 2)) <= 2
