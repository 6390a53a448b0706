"""A moderator's side of `/game apply`: the questions, and approving or declining an application."""

from collections.abc import Mapping

from bot.games import places
from bot.games.access import Moderator, Person, action, query
from bot.games.campaign import Campaign
from bot.games.desk import editing
from bot.games.desk.nations import NewNation, found, nation_rules
from bot.games.replies.forms import TEXT, Form, FormField
from bot.games.shared import applications, audit
from bot.messages import Action, Button, Message, Press, say
from bot.store.tables import Application, Stage
from bot.text import PersonName, RichText
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, is_blank


@query(Moderator)
def questions_form(moderator: Moderator) -> Form:
    campaign = moderator.campaign
    questions = "\n".join(nation_rules(campaign.rules).terms(campaign.state).questions)
    hint = "One to a line. Name, colour, flag and starting place are asked anyway"
    box = FormField(TEXT, "What applicants are asked", hint, questions, required=False)
    return Form("Questions for /game apply", Action.SET_QUESTIONS, "", [box])


@action(Moderator, turn_bound=False)
def set_questions(moderator: Moderator, text: str) -> Message:
    campaign = moderator.campaign
    rules = nation_rules(campaign.rules)
    questions = list(dict.fromkeys(line.strip() for line in text.splitlines() if not is_blank(line)))
    if questions == list(rules.terms(campaign.state).questions):
        raise Refused("Those are the questions that it asks already.")
    prepared = editing.prepare(campaign, [rules.ask(campaign.state, questions)], "`/game apply` has new questions.")
    done = f"`/game apply` now asks {count(len(questions), 'question')} of yours."
    editing.put_in_force(moderator, prepared, done)
    return Message(Page("", done, [Section("", [Line(quote="\n".join(questions))])]))


def _waiting(campaign: Campaign, subject: str) -> Application:
    application = {str(one.number): one for one in applications.applications_of(campaign)}.get(subject)
    if application is None:
        raise Refused("There is no such application. `/mod queue` lists those that wait.")
    if application.stage is not Stage.WAITING:
        raise Refused(f"Application {subject} has already been {application.stage}.")
    return application


@query(Moderator)
def show(moderator: Moderator, subject: str) -> Message:
    return applications.card(moderator.campaign, _waiting(moderator.campaign, subject))


@query(Moderator)
def change_form(moderator: Moderator, subject: str) -> Form:
    application = _waiting(moderator.campaign, subject)
    places_hint = "With commas between. The first is its capital"
    boxes = [
        FormField("name", "Name", filled=application.name, long=False),
        FormField("colour", "Colour", filled=application.colour, required=False, long=False),
        FormField("places", "Places", places_hint, application.places, required=False, long=False),
        FormField("stats", "Other starting stats", "Such as: gold 50; religion: Sun Cult", required=False),
    ]
    return Form(f"Approve application {subject}", Action.CHANGE_APPLICATION, subject, boxes)


@action(Moderator, turn_bound=False)
def approve(moderator: Moderator, subject: str, changes: Mapping[str, str]) -> Message:
    """Found the nation that an application asks for, with any `changes`, and seat its applicant."""
    campaign = moderator.campaign
    application = _waiting(campaign, subject)
    nation = NewNation(
        name=changes.get("name", application.name),
        places=changes.get("places", application.places),
        colour=changes.get("colour", application.colour),
        stats=changes.get("stats", ""),
        player=Person(application.user_id, application.applicant),
    )
    reply = found(moderator, nation, nation_rules(campaign.rules).terms(campaign.state).starting_size)
    welcome = RichText("{}, your application is approved.", PersonName(application.user_id, application.applicant))
    application.name = nation.name
    news = Message(Page(nation.name, welcome), ping=[application.user_id], author=application.user_id)
    campaign.outbox.post(places.TALK, applications.with_flag(news, application))
    _close(moderator, application, Stage.APPROVED)
    return reply


@query(Moderator)
def decline_form(moderator: Moderator, subject: str) -> Form:
    _waiting(moderator.campaign, subject)
    box = FormField(TEXT, "Your reason", "Only the applicant will read it", required=False)
    return Form(f"Decline application {subject}", Action.DECLINE_APPLICATION, subject, [box])


@action(Moderator, turn_bound=False)
def decline(moderator: Moderator, subject: str, reason: str) -> Message:
    campaign = moderator.campaign
    application = _waiting(campaign, subject)
    application.reason = "" if is_blank(reason) else reason
    why = [Button("Why?", Press(Action.READ_REASON, campaign.game.id, subject))] if application.reason else []
    applicant = PersonName(application.user_id, application.applicant)
    page = Page("", RichText("{}, your application was declined. You can `/game apply` again.", applicant))
    campaign.outbox.post(places.TALK, Message(page, why, ping=[application.user_id]))
    _close(moderator, application, Stage.DECLINED)
    audit.record(campaign, moderator.caller, f"Declined application {subject}.")
    return say(f"Application {subject} is declined, and its applicant is told.")


def _close(moderator: Moderator, application: Application, stage: Stage) -> None:
    status = RichText("{} by {}.", stage.capitalize(), PersonName(moderator.member.user_id, moderator.member.name))
    applications.close(moderator.campaign, application, stage, status)
