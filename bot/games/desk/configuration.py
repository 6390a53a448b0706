"""`/game settings`: showing how a game is run, and changing it."""

from collections.abc import Mapping
from datetime import timedelta

from pydantic import ValidationError

from bot.games import places
from bot.games.access import Moderator, Request, Visitor, action, query
from bot.games.settings import DESCRIPTIONS, GameSettings, settings_of
from bot.games.shared.readiness import lock_if_all_ready
from bot.messages import Message
from bot.schedule.durations import write_duration
from rules.core.errors import Refused
from rules.core.model import explain
from rules.core.wording.pages import Line, Page, Section


def show_or_change(changes: Mapping[str, object]) -> Request[Message]:
    """Choose the use case: anyone may look, and only a moderator may change."""
    return _change(changes) if changes else _show()


@query(Visitor)
def _show(visitor: Visitor) -> Message:
    game = visitor.campaign.game
    schedule = Line(game.schedule, "schedule", "When turns fall due. It is set with `/turn schedule`.")
    lines = [schedule, *_lines(settings_of(game)).values()]
    return Message(Page(f"{game.name}'s settings", "", [Section("", lines)]))


@action(Moderator)
def _change(moderator: Moderator, changes: Mapping[str, object]) -> Message:
    campaign = moderator.campaign
    game = campaign.game
    campaign.require_running()
    try:
        settings = GameSettings.model_validate({**game.settings, **changes})
    except ValidationError as error:
        raise Refused(f"Nothing has changed. {explain(error)}") from None
    before = _lines(settings_of(game))
    after = _lines(settings)
    game.settings = settings.model_dump(mode="json", exclude_unset=True)
    if changed := [line for name, line in after.items() if line != before[name]]:
        campaign.outbox.post(
            places.ANNOUNCEMENTS, Message(Page("The settings have changed", "", [Section("", changed)]))
        )
    lead = ""
    if lock_if_all_ready(campaign):
        lead = f"Everyone is ready, so orders for turn {campaign.state.turn} are closed."
    return Message(Page("Settings saved", lead, [Section("", [after[name] for name in changes])]))


def _lines(settings: GameSettings) -> dict[str, Line]:
    return {name: Line(_shown(value), name, DESCRIPTIONS[name]) for name, value in settings}


def _shown(value: object) -> str:
    if isinstance(value, timedelta):
        return write_duration(value) if value else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "auto" if value is None else str(value)
