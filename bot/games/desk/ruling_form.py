"""The form behind a ruling's Write… button."""

from collections.abc import Mapping
from dataclasses import replace

from bot.games.access import Moderator, action, query
from bot.games.campaign import Campaign
from bot.games.cycle.cases import Case
from bot.games.cycle.review import OnCard
from bot.games.desk import judging
from bot.games.desk.verdicts import Reply
from bot.games.replies.forms import Form, FormField
from bot.games.replies.screens import OPTIONS_A_MENU
from bot.messages import Action, Message
from rules.core.turns.post_rulings import poster_of


@query(Moderator)
def show(moderator: Moderator, subject: str) -> Form:
    campaign = moderator.campaign
    on_card = OnCard.parse(subject)
    case = judging.find_case(campaign, on_card)
    story = case.verdict.story if case.verdict else ""
    effects = "\n".join(map(str, case.verdict.effects)) if case.verdict else ""
    is_post = poster_of(case.ruling) is not None
    fields = [
        FormField("story", "Reply" if is_post else "Story", "Goes out with the results.", story, required=False),
        FormField(
            "effects", "Effects", _effects_hint(campaign, case), case.row.unread_effects or effects, required=False
        ),
    ]
    if not is_post:
        fields.insert(0, _answer_field(case))
    # The form shows the verdict as it is now, whatever its card showed.
    return Form(f"Ruling {case.number}", Action.WRITE_RULING, str(replace(on_card, seen=case.verdict_stamp)), fields)


def _is_chosen_from_a_menu(case: Case) -> bool:
    return 0 < len(case.ruling.options or {}) <= OPTIONS_A_MENU


def _answer_field(case: Case) -> FormField:
    answer = case.answer_for_a_story
    options = case.ruling.options or {}
    if not _is_chosen_from_a_menu(case):
        return FormField("answer", "Answer", case.ruling.question, answer, required=False)
    labels = {str(index): label for index, label in enumerate(options.values())}
    chosen = next((str(index) for index, key in enumerate(options) if key == answer), "")
    return FormField("answer", "Answer", case.ruling.question, chosen, required=False, options=labels)


def _effects_hint(campaign: Campaign, case: Case) -> str:
    """Give examples that work in this game, for this ruling."""
    seats = campaign.state.seats
    concerned = [faction for faction in case.ruling.audience.factions if faction in seats]
    factions = concerned or seats
    if not factions:
        return "One to a line. Made after the turn."
    whose = "" if len(case.ruling.audience.factions) == 1 and concerned else f"{factions[0]} "
    if not campaign.rules.budget(campaign.position.view(factions[0])):
        return f"One to a line, such as “{factions[0]}.name: New name”."
    return f"One to a line, such as “{whose}money +5” or “{whose}money -10%”."


@action(Moderator)
def submit(moderator: Moderator, subject: str, values: Mapping[str, str]) -> Message:
    on_card = OnCard.parse(subject)
    case = judging.find_case(moderator.campaign, on_card)
    answer = values.get("answer") or None
    if answer is not None and _is_chosen_from_a_menu(case):
        answer = list(case.ruling.options or {})[int(answer)]
    reply = Reply(answer, values.get("story", ""), values.get("effects", ""), in_a_form=True)
    return judging.rule_as_shown(moderator, case, on_card, reply)
