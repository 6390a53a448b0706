"""Reads what a game has stored, whichever release stored it. Orders are read by `RuleSet.load_orders`."""

from pydantic import TypeAdapter

from bot.games.storage.stored_form import StoredForm, Unreadable
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.contract.upgrades import state_steps, upgraded_state
from rules.core.history.changes import CHANGE, Change
from rules.core.turns.turn import Record
from rules.registry import RULE_SETS

CHANGES: StoredForm[Change] = StoredForm("change", CHANGE, upgrades=[])
RECORDS = StoredForm("record", TypeAdapter(Record), upgrades=[])


def stored_rules(rules_id: str) -> AnyRuleSet:
    """The rule set with exactly that id. The nearest name would be another game."""
    if rules_id not in RULE_SETS:
        raise Unreadable(f"There is no rule set called “{rules_id}” here. The bot's host would have to install it.")
    return RULE_SETS[rules_id]


def require_revision(rules: AnyRuleSet, revision: int) -> None:
    """Refuse a game that was played under later rules.

    A game never goes back, which lets `verify` refuse a history that does.
    """
    if revision > rules.revision:
        raise Unreadable(
            f"This game has been played under revision {revision} of {rules.title}, and the bot has only revision "
            f"{rules.revision}. Its host would have to install the newer one."
        )


def require_version(rules: AnyRuleSet, version: int) -> None:
    """Refuse a state that is stored in a later form than these rules know."""
    if version > rules.stored_version:
        raise Unreadable(f"This game of {rules.title} was saved by a newer Turnkeeper.")


def read_state(rules: AnyRuleSet, version: int, text: bytes | str) -> AnyState:
    """Read a stored state, through the upgrade steps that its rule set has declared since that version."""
    require_version(rules, version)
    steps = state_steps(rules.upgrades)[max(version - rules.state_version, 0) :]
    state: AnyState = rules.state_type.model_validate_json(upgraded_state(text, steps))
    return state


def read_change(blob: bytes) -> Change:
    return CHANGES.read(blob)


def read_record(blob: bytes) -> Record:
    return RECORDS.read(blob)
