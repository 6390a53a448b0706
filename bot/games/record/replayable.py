"""Which entries of an exported game the installed rules must reproduce, and why the others are left out."""

import json

from bot.games.record.archive_format import ArchivedSnapshot
from bot.games.storage.stored import read_state
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.contract.upgrades import EVERY, Converted, FieldStep, Removed, Renamed, state_steps
from rules.core.history.changes import Amended, Resolved, SetUp
from rules.core.orders.unreadable import UnreadableOrder
from rules.registry import RULE_SETS, is_built_in


def why_not_replayed(rules_id: str, snapshot: ArchivedSnapshot, parent: tuple[int, bytes] | None) -> str | None:
    """Why an entry is left out, or None if it must be replayed.

    `parent` is the version and the text of the state before.
    """
    rules = RULE_SETS.get(rules_id)
    if rules is None:
        return f"the rule set “{rules_id}” is not installed"
    if snapshot.revision != rules.revision:
        return f"played under revision {snapshot.revision} of {rules.title}, and this is revision {rules.revision}"
    if snapshot.version > rules.stored_version:
        return f"stored by a newer release of {rules.title}"
    # A set-up makes today's fields and defaults, and an edit names those of its day.
    if snapshot.version < rules.stored_version and isinstance(snapshot.change, SetUp | Amended):
        return f"made before {rules.title} changed what it stores, or a default"
    if _has_outdated_effect(rules, snapshot):
        return f"a ruling's effect sets a value that {rules.title} now stores differently"
    # Our own games declare every change, so in them whatever cannot be read has been doctored.
    if is_built_in(rules_id):
        return None
    return _why_unreadable(rules, snapshot, parent)


def _has_outdated_effect(rules: AnyRuleSet, snapshot: ArchivedSnapshot) -> bool:
    if not isinstance(snapshot.change, Resolved):
        return False
    steps = state_steps(rules.upgrades)[max(snapshot.version - rules.state_version, 0) :]
    paths = [effect.path for verdict in snapshot.change.answers.values() for effect in verdict.effects]
    for step in steps:
        if any(_outdates(step, path) for path in paths):
            return True
        if isinstance(step, Renamed):
            paths = [step.follow(path) for path in paths]
    return False


def _outdates(step: FieldStep, path: str) -> bool:
    """Whether a value that was typed for that path before the step may mean something else after it."""
    if not step.path:
        return True
    keys = [key.removeprefix("+") for key in path.split(".")]
    if not all(stepped in (EVERY, key) for stepped, key in zip(step.keys, keys, strict=False)):
        return False
    holds_the_field = len(keys) < len(step.keys)
    return holds_the_field or isinstance(step, Converted | Removed)


def _why_unreadable(rules: AnyRuleSet, snapshot: ArchivedSnapshot, parent: tuple[int, bytes] | None) -> str | None:
    """Why an entry cannot be replayed by a rule set that changed without declaring a step, or declared one late."""
    try:
        after = read_state(rules, snapshot.version, json.dumps(snapshot.state))
        house = read_state(rules, *parent).house if parent else after.house
    except Exception:
        # A rule set's validators and upgrade steps may raise anything.
        return f"the installed {rules.title} cannot read the state, and may lack an upgrade step"
    if not isinstance(snapshot.change, Resolved):
        return None
    orders = rules.load_orders(house, (filed for sheet in snapshot.change.orders.values() for filed in sheet))
    unreadable_now = sum(isinstance(order, UnreadableOrder) for order in orders)
    unreadable_then = snapshot.record.refused.get(UnreadableOrder.kind, 0)
    if unreadable_now > unreadable_then:
        return f"the installed {rules.title} cannot read an order, and may lack an upgrade step"
    if unreadable_now < unreadable_then:
        return f"played when {rules.title} could not read an order that it now can"
    return None
