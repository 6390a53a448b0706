"""Every game that Turnkeeper can run. A new game is one folder and one line here."""

import logging
from importlib.metadata import entry_points

from rules import homebrew, new_edo, nova_terra, shiva, star_powers
from rules.core.contract.ruleset import AnyRuleSet, RuleSet
from rules.core.contract.scenario import read_toml
from rules.core.errors import Refused
from rules.core.wording.words import pick

_BUILT_IN: tuple[AnyRuleSet, ...] = (
    nova_terra.RULES,
    shiva.RULES,
    new_edo.RULES,
    star_powers.RULES,
    homebrew.REALMS,
    homebrew.REALMS_ON_EARTH,
    homebrew.RULES,
    homebrew.FREEFORM,
)

ENTRY_POINTS = "turnkeeper.rule_sets"

_log = logging.getLogger(__name__)


def installed_rule_sets() -> dict[str, AnyRuleSet]:
    """Ours, then those of other packages. One that is broken is left out, so that the other games go on."""
    found = {rules.id: rules for rules in _BUILT_IN}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            rules = entry.load()
        except (Exception, SystemExit):
            _log.exception("The rule set at %s could not be imported.", entry.value)
            continue
        if not isinstance(rules, RuleSet):
            _log.error("%s is not a RuleSet.", entry.value)
        elif found.setdefault(rules.id, rules) is not rules:
            _log.error("%s is left out: another rule set already has the id %s.", entry.value, rules.id)
    return found


RULE_SETS = installed_rule_sets()


def is_built_in(rules_id: str) -> bool:
    return any(rules.id == rules_id for rules in _BUILT_IN)


def find_rules(typed: str) -> AnyRuleSet:
    return RULE_SETS[pick(typed, {key: rules.title for key, rules in RULE_SETS.items()}, "rule set")]


def rules_of_scenario(text: str) -> AnyRuleSet:
    """The rule set that a scenario file says it is for."""
    named = read_toml(text).get("ruleset")
    if not isinstance(named, str):
        raise Refused('A scenario must name its game, with a line such as `ruleset = "nova-terra"`.')
    return find_rules(named)
