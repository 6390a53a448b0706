"""Working an entry of an exported game out again, and comparing the facts. Wording may differ between releases."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from bot.games.record.archive_format import ArchivedSnapshot, ArchivedTurn
from bot.games.storage.stored import read_state
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.resolve import Outcome
from rules.core.model import explain
from rules.core.turns.turn import Record
from rules.core.wording.prose import shortened
from rules.registry import is_built_in

_ROLL_FACTS = {"__all__": {"label", "sides", "faces", "public"}}
_EVENT_FACTS = {"audience": True, "kind": True, "rolls": _ROLL_FACTS, "quote": True}
_RULING_FACTS = {"key": True, "audience": True, "rolls": _ROLL_FACTS}
_RECORD_FACTS: dict[str, Any] = {
    "rolls": _ROLL_FACTS,
    "ledger": {"__all__": {"faction": True, "currency": {"id"}, "amount": True}},
    "events": {"__all__": _EVENT_FACTS},
    "rulings": {"__all__": _RULING_FACTS},
}


def check_replay(
    rules: AnyRuleSet, snapshot: ArchivedSnapshot, turn: ArchivedTurn, parent: tuple[int, bytes] | None
) -> None:
    """Work an entry out again, and refuse if a fact differs.

    `parent` is the version and the text of the state before.
    """
    # What was accepted then is not proofread again.
    rules = replace(rules, proofread=lambda house, earlier: None)
    secrets = Secrets(open=turn.open_secret, sealed=turn.sealed_secret)
    try:
        before: Any = read_state(rules, *parent) if parent else None
        outcome = snapshot.change.apply(rules, before, Dice(secrets))
        recorded = snapshot.state
        replayed = outcome.state.model_dump(mode="json")
        if recorded != replayed:
            upgraded = read_state(rules, snapshot.version, json.dumps(recorded))
            if before is None and upgraded.house != outcome.state.house:
                outcome = _set_up_as_then(rules, snapshot, upgraded, secrets)
            recorded = _state_facts(upgraded)
            replayed = _state_facts(outcome.state)
    except ValidationError as error:
        raise Refused(f"it cannot be replayed. {explain(error, most=2)}") from None
    except (
        LookupError,
        ArithmeticError,
        ValueError,
        TypeError,
        AttributeError,
        AssertionError,
        StopIteration,
    ) as error:
        raise Refused(f"it cannot be replayed: it fails on {error!r}.") from None
    difference = _first_difference(recorded, replayed, "state") or _record_difference(snapshot.record, outcome.record)
    if difference:
        if not is_built_in(rules.id):
            difference += f" Either the file was edited, or {rules.title} has changed without declaring it."
        raise Refused(difference)


def _set_up_as_then(rules: AnyRuleSet, snapshot: ArchivedSnapshot, first: AnyState, secrets: Secrets) -> Outcome[Any]:
    """Set a game up with the defaults that its house rules had then, where its scenario leaves them unsaid."""
    then = replace(
        rules, set_up=lambda scenario, seats, dice: rules.set_up(scenario.with_defaults(first.house), seats, dice)
    )
    no_state: Any = None
    return snapshot.change.apply(then, no_state, Dice(secrets))


def _state_facts(state: AnyState) -> dict[str, Any]:
    return state.model_dump(mode="json") | {"ending": bool(state.ending)}


def _record_difference(recorded: Record, replayed: Record) -> str | None:
    """The first fact in which two records differ, if any. The order in which things are told is wording too."""
    then = _record_facts(recorded)
    now = _record_facts(replayed)
    for name in then:
        if then[name] != now[name] and (name == "refused" or _tally(then[name]) != _tally(now[name])):
            return _first_difference(then[name], now[name], f"record.{name}")
    return None


def _tally(facts: list[Any]) -> Counter[str]:
    return Counter(map(json.dumps, facts))


def _record_facts(record: Record) -> dict[str, Any]:
    """A record without its wording. Refusals are totalled, since an order kind may have been renamed."""
    return record.model_dump(mode="json", include=_RECORD_FACTS) | {"refused": sum(record.refused.values())}


def _first_difference(recorded: Any, replayed: Any, path: str) -> str | None:
    if recorded == replayed:
        return None
    if isinstance(recorded, list) and isinstance(replayed, list):
        recorded = dict(enumerate(recorded))
        replayed = dict(enumerate(replayed))
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        for key in recorded | replayed:
            if difference := _first_difference(recorded.get(key), replayed.get(key), f"{path}.{key}"):
                return difference
    return f"{path} is recorded as {shortened(str(recorded), 200)}, and comes out as {shortened(str(replayed), 200)}."
