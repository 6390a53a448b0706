"""`/game apply`, from the applicant's side. `admissions.py` has the moderator's."""

from collections.abc import Mapping, Sequence

from bot import limits
from bot.games import places
from bot.games.access import Visitor, action, query
from bot.games.campaign import Campaign
from bot.games.desk.nations import NewNation, nation_rules
from bot.games.replies.forms import Form, FormField
from bot.games.shared import applications
from bot.games.storage.positions import Position
from bot.messages import Action, File, Message, say
from bot.render.pictures.flags import small_flag
from bot.store.tables import Application, Stage
from rules.core.contract.edit import Edit
from rules.core.contract.nation_changes import Founding
from rules.core.contract.nations import ApplicationTerms
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import is_blank, listed

_BOXES_A_FORM = 5
_LONGEST_LABEL = 45
_LONGEST_SETTING = 300
_ALL_QUESTIONS = ""


def _terms_for(visitor: Visitor) -> ApplicationTerms:
    """What an application must hold. It refuses whoever may not apply."""
    campaign = visitor.campaign
    member = visitor.member
    campaign.require_running()
    terms = nation_rules(campaign.rules).terms(campaign.state)
    if member and member.faction in campaign.state.seats:
        raise Refused(f"You already play {campaign.state.name_of(member.faction)}. Use `/game leave` first.")
    return terms


def _setting_boxes(terms: ApplicationTerms, earlier: Application | None) -> list[FormField]:
    def box(name: str, label: str, hint: str = "") -> FormField:
        return FormField(name, label, hint, getattr(earlier, name, ""), required=name == "name", long=False)

    boxes = [
        box("name", "Your nation's name"),
        box("colour", "Its colour", "Such as dark red, or #cc3300"),
        box("flag", "Its flag", "An emoji, a link or a few words. You can send a picture afterwards"),
    ]
    if terms.starting_size is not None:
        boxes.append(box("places", "Where it starts", "A place that nobody owns, which becomes its capital"))
    return boxes


def _questions_by_box(terms: ApplicationTerms) -> dict[str, str]:
    """The moderator's questions, by their box's name. They share one box if Discord's form has no room for one each."""
    if len(terms.questions) + len(_setting_boxes(terms, None)) > _BOXES_A_FORM:
        return {"answers": _ALL_QUESTIONS}
    return {f"answer{number}": question for number, question in enumerate(terms.questions, 1)}


def _question_box(name: str, question: str, terms: ApplicationTerms, answers: Mapping[str, str]) -> FormField:
    if question == _ALL_QUESTIONS:
        filled = answers.get(question) or "".join(f"{one}\n\n\n" for one in terms.questions)
        return FormField(name, "The moderator's questions", "Write your answer under each", filled)
    label, hint = (question, "") if len(question) <= _LONGEST_LABEL else ("The moderator asks", question)
    return FormField(name, label, hint, answers.get(question, ""))


@query(Visitor)
def form(visitor: Visitor) -> Form:
    """The application form, filled in as they last sent it."""
    terms = _terms_for(visitor)
    earlier = applications.latest_application(visitor.campaign, visitor.caller.person.id)
    answers = earlier.answers if earlier else {}
    questions = [_question_box(name, text, terms, answers) for name, text in _questions_by_box(terms).items()]
    return Form("Apply for a nation", Action.APPLY, "", [*_setting_boxes(terms, earlier), *questions])


@action(Visitor, turn_bound=False)
def submit(visitor: Visitor, values: Mapping[str, str]) -> Message:
    campaign = visitor.campaign
    person = visitor.caller.person
    terms = _terms_for(visitor)
    settings = {name: " ".join(values.get(name, "").split()) for name in ("name", "colour", "flag", "places")}
    for name, text in settings.items():
        if len(text) > _LONGEST_SETTING:
            raise Refused(f"The box for the {name} takes up to {_LONGEST_SETTING} characters.")
    # The questions may have changed since the form opened, and then an answer is kept under its box's name.
    questions = _questions_by_box(terms)
    answers = {questions.get(box, box): text for box, text in values.items() if box not in settings}
    application = Application(
        game_id=campaign.game.id,
        number=0,
        user_id=person.id,
        applicant=person.name,
        answers={question: text for question, text in answers.items() if not is_blank(text)},
        opened_at=campaign.now,
        name=settings["name"],
        colour=settings["colour"],
        flag=settings["flag"],
        places=settings["places"],
    )
    _file(campaign, application)
    lead = f"Your application for {application.name} is with the moderators. You will hear in the talk channel."
    advice = Line(note="`/game apply` changes it, and `/game apply flag:` adds a picture of your flag.")
    return Message(Page("", lead, [Section("", [advice])]))


@action(Visitor, turn_bound=False)
def add_flag(visitor: Visitor, file: File) -> Message:
    campaign = visitor.campaign
    _terms_for(visitor)
    earlier = applications.latest_application(campaign, visitor.caller.person.id)
    if earlier is None or earlier.stage is not Stage.WAITING:
        raise Refused("Fill in the form first, with `/game apply` by itself. Then send your flag.")
    picture = campaign.workers.run(small_flag, file.data, file.name)
    _file(campaign, Application.model_validate(earlier.model_dump() | {"picture": picture}))
    return say(f"Your flag is with your application for {earlier.name}.")


def _file(campaign: Campaign, application: Application) -> None:
    """Put an application before the desk.

    It gets a new number, so that no moderator approves what they have not seen.
    """
    waiting = {one.user_id: one for one in applications.waiting_applications(campaign)}
    earlier = waiting.pop(application.user_id, None)
    if len(waiting) >= limits.APPLICATIONS_WAITING:
        raise Refused(f"{len(waiting)} applications are waiting, which is the most. Try again later.")
    founding = _founding_of(campaign, application)
    notes = [*campaign.workers.run(_try_out, campaign.position, founding), *_secrets_seen(campaign, application)]
    application.number = len(applications.applications_of(campaign)) + 1
    if earlier:
        application.picture = application.picture or earlier.picture
        applications.close(campaign, earlier, Stage.WITHDRAWN, f"Replaced by application {application.number}.")
        earlier.answers = {}
    campaign.session.add(application)
    campaign.outbox.post(places.DESK, applications.card(campaign, application, notes))


def _founding_of(campaign: Campaign, application: Application) -> Founding:
    birth = NewNation(application.name, application.places, application.colour).birth()
    return Founding(**dict(birth), size=nation_rules(campaign.rules).terms(campaign.state).starting_size)


def _try_out(position: Position, founding: Founding) -> Sequence[str]:
    """What the nation would start with. The applicant hears what is wrong with a place only if all can see the map."""
    rules = position.rules
    state = position.state
    try:
        [difference] = apply_edits(rules, state, [Edit.of_nations(founding)]).differences
    except Refused as refusal:
        is_public = bool(rules.map_rules and rules.map_rules.overview(state, False))
        if is_public and founding.places:
            raise
        apply_edits(rules, state, [Edit.of_nations(founding.model_copy(update={"places": "", "size": 0}))])
        return [f"⚠️ It cannot be approved as it stands. {refusal}"]
    return difference.account.details if difference.account else []


def _secrets_seen(campaign: Campaign, application: Application) -> list[str]:
    """Warn the desk of an applicant who has played another faction."""
    seats = campaign.rows.seats()
    known = [campaign.state.name_of(key) for key in campaign.state.seats if application.user_id in seats[key].insiders]
    return [f"The applicant has played {listed(known, most=3)}, and knows its secrets."] if known else []


@query(Visitor)
def reason(visitor: Visitor, subject: str) -> Message:
    """Why an application was declined."""
    numbered = {str(one.number): one for one in applications.applications_of(visitor.campaign)}
    application = numbered.get(subject)
    if application is None or application.user_id != visitor.caller.person.id:
        raise Refused("Only the applicant can read that.")
    lines = [Line(quote=application.reason), Line(note="`/game apply` opens your application again, to change it.")]
    return Message(Page(f"Why {application.name} was declined", "", [Section("", lines)]))
