"""Reads a note of dice as a player would, from its words alone, and finds what does not add up."""

import re
from collections import Counter
from decimal import Decimal

NUMBER = r"-?\d+(?:\.\d+)?"
ROLL = re.compile(r"(?P<title>.+), \d*d\d+(?P<on_each>[^:]*): (?P<dice>.+?)(?: → (?P<outcomes>.+))?")
MODIFIER = re.compile(rf" ([+-]) ({NUMBER}) \([^)]*\)")
OUTCOME = re.compile(r"(?:^|, )(.+?) \(([^()]+)\)(?=, |$)")


def _within(score, scores):
    marks = [Decimal(mark) for mark in re.findall(NUMBER, scores)]
    if scores.endswith("or less"):
        return score <= marks[0]
    if scores.endswith("or more"):
        return score >= marks[0]
    return score > marks[0] if scores.startswith("over") else marks[0] <= score <= marks[-1]


def _modifiers(text):
    return sum(Decimal(sign + amount) for sign, amount in MODIFIER.findall(text))


def _summed(dice, outcomes):
    working, is_moved, _ = dice.partition(", moved by secret")
    terms, _, stated = working.partition(" = ")
    score = sum(map(int, MODIFIER.sub("", terms).split(" + "))) + _modifiers(terms)
    assert not stated or Decimal(stated) == score, "the sum is wrong"
    for _, scores in outcomes:
        assert _within(score, scores) != bool(is_moved), "the score is not in its band"
    return Counter(outcome for outcome, _ in outcomes)


def _one_by_one(dice, modifier, outcomes):
    scores = [int(face) + modifier for face in re.findall(r"\d+", dice)]
    tally = Counter()
    for counted, band in outcomes:
        many, outcome = counted.split(" ", 1)
        tally[outcome] = int(many)
        if not dice.endswith("more"):
            assert sum(_within(score, band) for score in scores) == int(many), "the count is wrong"
    return tally


def outcomes_in(note):
    """How often the note gives each outcome. It fails on a roll that is unexplained, or whose figures disagree."""
    tally = Counter()
    for shown in note.removeprefix("🎲 ").replace("−", "-").split(" · "):
        if re.fullmatch(r"and \d+ more rolls?", shown):
            continue
        roll = ROLL.fullmatch(re.sub(r"(?<=\d),(?=\d{3})", "", shown))
        assert roll, f"“{shown}” does not say whose it is"
        outcomes = OUTCOME.findall(roll["outcomes"] or "")
        if re.match(r"\d+ ", roll["outcomes"] or ""):
            tally += _one_by_one(roll["dice"], _modifiers(roll["on_each"]), outcomes)
        elif not re.search(r"\d(, | and )\d", roll["dice"]):
            tally += _summed(roll["dice"], outcomes)
    return tally
