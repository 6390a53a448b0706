"""No order is taken from a player and then ignored: each kind has a step, and each step is in its game's turn."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pytest

from rules.core.balance.simulation import started
from rules.core.dice import Dice, Secrets
from rules.core.history.resolve import Inputs, resolve
from rules.core.orders import Order
from rules.core.state import SETUP_TURN
from rules.core.turns.free_orders import judge_free_orders
from rules.core.turns.turn import Turn
from rules.homebrew.mechanics.catalogue.trading import CatalogueOrder
from rules.homebrew.mechanics.purchases.orders import Buy
from rules.homebrew.toolkit.rule_orders import PlannedOrder
from rules.registry import RULE_SETS
from tests.rules.subjects import all_subjects

GAMES = Path(__file__).parents[2] / "rules"

NEVER_ASKED_FOR = {
    "accept": "`Turn.agreed` reads it, for the step of the proposal",
    "decline": "likewise",
    "bloc-vote": "it is asked for only when a motion is due",
    "bank": "Shiva's only keeps money from later orders, and what is unspent is banked anyway",
    "contingency": "Shiva's step goes through all orders, to take these three in the order given",
    "war-contingency": "likewise",
    "no-contingency": "likewise",
}


PICKED_OUT_OF = {Order: (), PlannedOrder: (Buy, CatalogueOrder)}
"""Bases of nearly all a game's kinds. A step that asks for one carries out only these."""


def kinds_without_a_step(rules, scenario=None):
    """The kinds that no step asks for, at the stage when they are given."""
    asked = {SETUP_TURN: set(), 1: set()}
    orders_of_a_kind = Turn.orders

    def noting_the_kind(turn, kind):
        asked[turn.number].update(PICKED_OUT_OF.get(kind, [kind]))
        return orders_of_a_kind(turn, kind)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Turn, "orders", noting_the_kind)
        state = started(rules, 2, 1, rules.read_scenario(scenario))
        resolve(rules, state, Inputs(), Dice(Secrets.from_seed("steps")))
    ignored = {
        kind.kind
        for kind in rules.order_kinds(state.house)
        if not issubclass(kind, tuple(asked[SETUP_TURN if kind.before_start else 1]))
    }
    return ignored - set(NEVER_ASKED_FOR)


@pytest.mark.parametrize("subject", all_subjects(), ids=lambda subject: subject.name)
def test_every_order_kind_has_a_step_that_asks_for_it(subject):
    assert kinds_without_a_step(subject.rules, subject.scenario) == set()


def test_the_kinds_of_a_step_that_is_taken_out_are_missed():
    rules = RULE_SETS["shiva"]
    steps = [step for step in rules.steps if step is not judge_free_orders]
    assert kinds_without_a_step(replace(rules, steps=steps)) == {"free", "secret"}


def is_a_step(node):
    """Whether it is a function that takes only a turn, or Star Powers' round, and returns nothing."""
    if not isinstance(node, ast.FunctionDef) or len(node.args.args) != 1:
        return False
    takes = ast.unparse(node.args.args[0].annotation)
    return bool(re.fullmatch(r"\w*Turn(\[\w+\])?|Round", takes)) and ast.unparse(node.returns) == "None"


def names_used(module, tree):
    """Each name that a module reads, as `module.name` with the module that it comes from."""
    origins = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            origins |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield origins.get(node.id, f"{module}.{node.id}")
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield f"{origins.get(node.value.id)}.{node.attr}"


def paths_to(module, name):
    """A function is imported from its module, or from the package that holds that."""
    package = module.rpartition(".")[0]
    return {f"{module}.{name}", f"{package}.{name}"}


@pytest.mark.parametrize("game", sorted({folder.name for folder in all_subjects().values()}))
def test_every_step_that_a_game_has_is_listed_or_called(game):
    """A second step may ask for the same kind only to look at it, which would hide the loss of the first."""
    steps = set()
    used = set()
    for path in (GAMES / game).rglob("*.py"):
        module = ".".join(path.relative_to(GAMES.parent).with_suffix("").parts).removesuffix(".__init__")
        tree = ast.parse(path.read_text(encoding="utf-8"))
        steps.update((module, node.name) for node in tree.body if is_a_step(node))
        used.update(names_used(module, tree))
    assert len(steps) > 10
    assert {name for module, name in steps if used.isdisjoint(paths_to(module, name))} == set()
