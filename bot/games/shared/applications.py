"""Applications to found a nation: their rows, and their cards at the desk."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.shared import cards
from bot.messages import Action, Button, File, Message, Press
from bot.store.tables import Application, Stage
from bot.text import PersonName, RichText, TimeAgo
from rules.core.model import FactionId
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.words import slug


def applications_of(campaign: Campaign) -> list[Application]:
    """The game's applications, oldest first."""
    return campaign.session.rows(Application, game_id=campaign.game.id)


def waiting_applications(campaign: Campaign) -> list[Application]:
    return [one for one in applications_of(campaign) if one.stage is Stage.WAITING]


def latest_application(campaign: Campaign, user_id: int) -> Application | None:
    return next((one for one in reversed(applications_of(campaign)) if one.user_id == user_id), None)


def founding_application(campaign: Campaign, faction: FactionId) -> Application | None:
    """The application that made a faction, whose id is its first name."""
    approved = campaign.session.rows(Application, game_id=campaign.game.id, stage=Stage.APPROVED)
    return next((one for one in reversed(approved) if slug(one.name) == faction), None)


def with_flag(message: Message, application: Application) -> Message:
    """The message with the application's flag added, in words and as a picture."""
    flag = Section("", [Line(application.flag, "Flag")] if application.flag else [])
    page = replace(message.page, sections=[flag, *message.page.sections])
    return replace(message, page=page, files=_flag_files(application))


def _flag_files(application: Application) -> list[File]:
    return [File("flag.png", application.picture, f"The flag of {application.name}")] if application.picture else []


def card(campaign: Campaign, application: Application, notes: Sequence[str] = ()) -> Message:
    """An application as the desk sees it, with the buttons that answer it."""
    settings = {"Colour": application.colour, "Flag": application.flag, "Starting place": application.places}
    answers = [Line(label=question, quote=answer) for question, answer in application.answers.items()]
    byline = RichText(
        "From {}, {}", PersonName(application.user_id, application.applicant), TimeAgo(application.opened_at)
    )
    sections = [
        Section("", [Line(text, label) for label, text in settings.items() if text]),
        Section("", answers),
        Section("", [*notes, Line(note=byline)]),
    ]
    game_id = campaign.game.id
    number = str(application.number)
    buttons = [
        Button("Approve", Press(Action.APPROVE_APPLICATION, game_id, number), "success"),
        Button("Change…", Press(Action.CHANGE_APPLICATION, game_id, number)),
        Button("Decline…", Press(Action.DECLINE_APPLICATION, game_id, number), "danger"),
    ]
    page = Page(f"Application {number} · {application.name}", "", sections)
    return Message(page, buttons, _flag_files(application), author=application.user_id, card=_card_key(application))


def close(campaign: Campaign, application: Application, stage: Stage, status: str) -> None:
    """Take an application off the queue, and say on its card what became of it."""
    application.stage = stage
    if stage is not Stage.APPROVED:
        application.picture = b""
    cards.revise(campaign, places.DESK, _card_key(application), status)


def _card_key(application: Application) -> str:
    return f"application/{application.number}"


def application_lines(campaign: Campaign) -> list[Line]:
    """A line for each waiting application, for the queue."""
    return [
        Line(
            label=f"Application {one.number} · {one.name}",
            note=RichText("{}, {}", one.applicant, TimeAgo(one.opened_at)),
        )
        for one in waiting_applications(campaign)
    ]
