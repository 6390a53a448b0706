from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.dice import faces
from rules.core.dice.notation import throw
from rules.homebrew.formulas.evaluation import evaluate
from rules.homebrew.formulas.functions import FUNCTIONS, FormulaError


class Values:
    def __init__(self, **values):
        self.values = {"farms": 7, "zero": 0, "two": 2, "army.riders": 3, "crown": "Empire", **values}

    def look_up(self, name):
        value = self.values.get(name, 1)
        return value if isinstance(value, str) else Fraction(value)

    def throw(self, times, sides, hits_on=None):
        return [sides] * times


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * farms", 23),
        ("=(2 + 3) × FARMS", 35),
        ("farms / 3 * 3", 7),
        ("0.1 + 0.2 = 0.3", 1),
        ("farms − 2 − 1", 4),
        ("-two ^ 2", -4),
        ("two ^ -1", Fraction(1, 2)),
        ("200 * 1.5%", 3),
        ("Army.Riders ≥ 3", 1),
        ("farms <> 7", 0),
        ("IF(zero, 1 / zero, 5)", 5),
        ("if(farms > 9; 1)", 0),
        ("AND(zero, 1 / zero)", 0),
        ("OR(zero, TRUE)", 1),
        ("NOT(farms)", 0),
        ('crown = "empire"', 1),
        ("IF(crown <> “Empire”, 'a', 'b')", "b"),
        ("CHOOSE(two, 10, 20, 30)", 20),
        ("ROUND(2.5)", 3),
        ("ROUND(-2.5)", -3),
        ("ROUND(1234, -2)", 1200),
        ("ROUNDDOWN(-farms / 2)", -3),
        ("ROUNDUP(farms / 3, 1)", Fraction("2.4")),
        ("INT(-farms / 2)", -4),
        ("FLOOR(farms, 5) + CEILING(farms, 5)", 15),
        ("MOD(-1, 4)", 3),
        ("MIN(farms, 3, 9) + MAX(farms, 3) + SUM(1, 2) + ABS(-1)", 14),
        ("SQRT(6.25)", Fraction("2.5")),
        ("32 ^ 0.8", 16),
        ("(farms + 1) ^ (1 / 3)", 2),
        ("two ^ 0.5", Fraction("1.414213562373")),
        ("4 ^ -0.5 + zero ^ 0.8", Fraction(1, 2)),
        ("2d6 + D20", 32),
        ("ROUND(1.05 ^ 300)", 2273996),
    ],
)
def test_a_formula_is_exact(formula, value):
    assert evaluate(formula, Values()) == value


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("", "ends too soon"),
        ("(1 + 2", "ends too soon"),
        ("2 farms", "put a sign such as *"),
        ("1,5 * farms", "write numbers as 1200 or 1.5"),
        ("MIN(farms, 1,000)", "without commas"),
        ("farms and two", "write AND(this, that)"),
        ("1 < farms < 9", "compares three things"),
        ("RUOND(farms)", "did you mean `ROUND`?"),
        ("MOD(farms)", "gives MOD 1 value, and it takes 2"),
        ("farms / zero", "divides by zero"),
        ("MOD(farms, zero)", "divides by zero"),
        ("zero ^ -1", "divides by zero"),
        ("(-two) ^ 0.5", "negative number to a power"),
        ("zero ^ -0.5", "divides by zero"),
        ("RANDBETWEEN(1, 6)", "`d6`"),
        ("vlookup(farms, A1:B9, 2)", "`CHOOSE("),
        ("RAND()", "`d100"),
        ("COUNTIF(A1:A9, 1)", "`COUNT(nations"),
        ("{farms} * 2", "braces"),
        ("RANK(farms + 1)", "`RANK(gdp)`"),
        ("SQRT(-farms)", "negative"),
        ("CHOOSE(farms, 1, 2)", "value 7 of 2"),
        ("crown + 1", "needs a number"),
        ("__import__('os')", "no function"),
        ("farms[0]", "does not belong"),
        ("9 ^ 9 ^ 9", "too many digits"),
        ("3999999 ^ 3999999", "too many digits"),
        ("farms ^ 600 * farms ^ 600", "too many digits"),
        ("10 ^ 13", "comes to more than"),
        ("ROUND(farms, 99999999)", "up to 12"),
        ("1000d6", "1 to 100 dice"),
        ("(" * 200 + "1" + ")" * 200, "nested more than 20 deep"),
        ("-" * 400 + "1", "nested more than 20 deep"),
        ("a^" * 200 + "a", "nested more than 20 deep"),
        ("a+" * 200 + "a", "more than 100 operations"),
        ("1+" * 100_000, "longer than 500"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_formula_names_its_fault(formula, message):
    with pytest.raises(FormulaError) as error:
        evaluate(formula, Values())
    assert message in str(error.value)


def _combined(parts):
    sums = {"+": lambda a, b: a + b, "-": lambda a, b: a - b, "*": lambda a, b: a * b}
    return st.tuples(parts, st.sampled_from(sorted(sums)), parts).map(
        lambda one: (f"({one[0][0]}) {one[1]} ({one[2][0]})", sums[one[1]](one[0][1], one[2][1]))
    )


_FRACTIONS = st.tuples(st.integers(0, 20), st.integers(1, 20)).map(
    lambda pair: ("{}/{}".format(*pair), Fraction(*pair))
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.recursive(_FRACTIONS | st.just(("farms", Fraction(7))), _combined, max_leaves=8))
def test_arithmetic_agrees_with_fractions(case):
    assert evaluate(case[0], Values()) == case[1]


_PIECES = [*FUNCTIONS, *"(((,,)))%", "farms", "zero", "crown", "2d6", "0", "9", "0.5", '"a"', "٣", "²"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(_PIECES), max_size=10).map(" ".join))
def test_any_text_gives_a_value_or_a_reason(formula):
    try:
        outcome = evaluate(formula, Values())
    except FormulaError as error:
        outcome = str(error)
    assert isinstance(outcome, Fraction | str)


class Seeded(Values):
    """The dice that `/roll` draws for its first group."""

    stream = None

    def throw(self, times, sides, hits_on=None):
        self.stream = self.stream or faces("secret", "roll/1", sides)
        return list(islice(self.stream, times))


@pytest.mark.parametrize("dice", ["2d6+3", "4d6kh3", "4D6d1", "2d20kl", "9d2!", "d2!", "1d%", "20d12cs<=7 * 2"])
def test_dice_come_to_what_they_do_in_a_roll(dice):
    assert evaluate(dice, Seeded()) == throw(dice, "secret", "roll").total


@pytest.mark.parametrize(("formula", "value"), [("20d12<=7", 0), ("20d12>=240", 1), ("2d6!=12", 0), ("d6k", 1)])
def test_what_a_formula_meant_before_it_had_pools_it_still_means(formula, value):
    assert evaluate(formula, Values()) == value
