"""Taking and amending the rules that a moderator wrote."""

from collections.abc import Mapping
from typing import Any

from bot.games.access import Moderator, action
from bot.games.desk.revisions import revise
from bot.games.shared import audit, history
from bot.games.storage.positions import Position
from bot.messages import File, Message
from rules.core.contract.edit import Edit
from rules.core.contract.moderating import Amendment, OwnRules, SameRules
from rules.core.contract.nation_changes import Founding
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused
from rules.core.wording.pages import Page, Section
from rules.core.wording.words import slug


def _own_rules(rules: AnyRuleSet) -> OwnRules[Any]:
    if rules.own_rules is None:
        raise Refused(f"{rules.title} has no rule file. Change its house rules with `/mod edit`.")
    return rules.own_rules


def _amendment(position: Position, text: str, first_text: str) -> Amendment:
    """The new rules, and then the factions that the file adds to the game."""
    try:
        amendment = _own_rules(position.rules).amend(position.state, text)
    except SameRules:
        if not (newcomers := _unknown_factions(position, text)):
            raise
        amendment = Amendment([], [])
    else:
        newcomers = _added_factions(position, text, first_text)
    founded = Section("New factions", [one.name for one in newcomers])
    return Amendment([*amendment.edits, *map(Edit.of_nations, newcomers)], [*amendment.summary, founded])


def _listed_factions(rules: AnyRuleSet, text: str) -> dict[str, Founding]:
    return {slug(one.name): one for one in rules.nations.listed_in(text)} if rules.nations else {}


def _unknown_factions(position: Position, text: str) -> list[Founding]:
    """The factions that a file lists, and that the game has never had. A faction's id is its first name."""
    factions = position.state.factions
    known = {*factions, *(slug(faction.name) for faction in factions.values())}
    return [one for key, one in _listed_factions(position.rules, text).items() if key not in known]


def _added_factions(position: Position, text: str, first_text: str) -> list[Founding]:
    """The factions that a file adds to the game.

    Those that the game had no seats for at its creation are not added, nor are those of some other game's file.
    """
    unknown = _unknown_factions(position, text)
    passed_over = _listed_factions(position.rules, first_text)
    if len(unknown) == len(_listed_factions(position.rules, text)) > 1:
        return []
    return [one for one in unknown if slug(one.name) not in passed_over]


def _new_stat(position: Position, settings: Mapping[str, str]) -> Amendment:
    return _own_rules(position.rules).add_stat(position.state, settings)


@action(Moderator)
def export_rules(moderator: Moderator) -> Message:
    campaign = moderator.campaign
    file = File(f"{slug(campaign.game.name)}.toml", _own_rules(campaign.rules).write(campaign.state).encode())
    audit.record(campaign, moderator.caller, "Took the rule file, with its secret rules.")
    lead = "These are today's rules, secret ones included. Edit them, and send them back with `/mod amend file:`."
    return Message(Page("", lead), files=[file])


@action(Moderator)
def amend(moderator: Moderator, text: str) -> Message:
    campaign = moderator.campaign
    amendment = campaign.workers.run(_amendment, campaign.position, text, history.scenario_of(campaign))
    return revise(moderator, amendment.edits, "Amendment", amendment.summary, "The rules are amended.")


@action(Moderator)
def add_stat(moderator: Moderator, settings: Mapping[str, str]) -> Message:
    campaign = moderator.campaign
    amendment = campaign.workers.run(_new_stat, campaign.position, settings)
    done = f"Every faction now has {settings['name']}. Set its values with `/mod edit` or `/mod sheet`."
    return revise(moderator, amendment.edits, "Amendment", amendment.summary, done)
