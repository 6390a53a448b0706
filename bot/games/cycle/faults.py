"""A game whose rules raise, are missing or pass a limit waits, with every order kept, and holds up no other."""

import logging
from datetime import datetime
from itertools import islice

from bot.games import places
from bot.games.campaign import Campaign
from bot.games.shared import history
from bot.games.shared.turns import advance, life_of
from bot.games.storage.positions import UnreadablePosition
from bot.messages import Message
from bot.schedule.turn_life import TurnLife
from bot.store.database import is_storage_failure
from bot.work.errors import OverLimit
from rules.core.history.changes import Amended
from rules.core.turns.turn import Record
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import shortened

_log = logging.getLogger(__name__)

RULES_FAILED = "There is a fault in the rules. Every order is kept, and the host's log has the details."
_MOST_EDITS_LISTED = 10
_MOST_LINES_FOR_AN_EDIT = 3


def over_limit(error: OverLimit) -> str:
    """Say that a turn passed one of the bot's limits."""
    return f"Working it out takes {error.excess}, which is over this bot's limit. Every order is kept."


def put_off(campaign: Campaign, cause: str, tried_at: datetime) -> None:
    """Set the game to be tried again. It needs no state, since reading that may be what failed."""
    life = life_of(campaign)
    # If the turn has been asked for since, that attempt has the say.
    if not life.is_due(tried_at):
        return
    # The desk hears of the first failure and of any that a moderator asked for, and not of each retry.
    if not campaign.game.has_failed:
        remedies = []
        if isinstance(campaign.position, UnreadablePosition):
            # A worker that cannot parse the state reports a fault like any other.
            cause = campaign.position.refusal
        else:
            remedies = _remedies(campaign)
        text = f"Turn {campaign.rows.turn().number} could not be resolved. {cause} "
        text += "I will try again every hour, or on `/turn resolve`."
        campaign.outbox.post(places.DESK, Message(Page("", text, [Section("What to undo", remedies)])))
    advance(campaign, TurnLife.fail)


def _remedies(campaign: Campaign) -> list[Line]:
    """The likely causes, newest first, each with the way to take it back. An edit may take turns to do harm."""
    lines = []
    try:
        for turn, change, record in islice(history.past_edits(campaign), _MOST_EDITS_LISTED):
            lines += _ways_back(campaign, f"Turn {turn}", change, record)
    except Exception as error:
        if is_storage_failure(error):
            raise
        _log.exception("An earlier change of game %s cannot be read.", campaign.game.id)
    others = (
        "`/mod order` cancels an order, `/mod rule` changes a ruling's effects, and `/mod audit` lists earlier "
        "edits. `/turn rollback` returns to before the last turn."
    )
    if campaign.rules.own_rules:
        others = f"If the rule file is the cause, mend it with `/mod amend`. {others}"
    return [*lines, Line(others)]


def _ways_back(campaign: Campaign, label: str, change: Amended, record: Record) -> list[Line]:
    if campaign.rules.own_rules and any(edit.path == "house" for edit in change.edits):
        note = "It changed the rules. Send the earlier file with `/mod amend`, `/mod catalogue` or `/mod map`."
        return [Line(shortened(change.reason, 300), label, note=note)]
    edits = [event.text for event in record.events if event.kind == "edit"]
    note = "Set it back with `/mod edit`."
    lines = [Line(shortened(edit, 300), label, note=note) for edit in edits[:_MOST_LINES_FOR_AN_EDIT]]
    if more := len(edits) - len(lines):
        lines.append(Line(f"And {more:,} more, made with those.", label))
    return lines
