"""Returning to before the last turn. Nothing is erased: the game goes on from an earlier snapshot."""

from collections.abc import Sequence

from bot.games import places
from bot.games.access import Moderator, action
from bot.games.campaign import Campaign
from bot.games.cycle import lapsing
from bot.games.cycle.holds import call_moderators, reconsider
from bot.games.cycle.publication import opening
from bot.games.cycle.restoring import copy_rulings
from bot.games.desk import edit_news, latecomers
from bot.games.shared import audit, history
from bot.games.shared.deadline_text import due_line
from bot.games.shared.layout import reshape_if_changed
from bot.games.shared.notices import note_in_gazette, set_notices, written_for
from bot.games.shared.turns import advance, new_secrets, open_turn, secrets_of
from bot.games.storage.positions import position_at
from bot.games.storage.stored import read_change, read_record
from bot.messages import Message
from bot.schedule.turn_life import TurnLife
from bot.store.tables import OrderSheetRow, Phase, Proposed, Snapshot, Turn
from bot.text import RichText
from rules.core.history.changes import Amended
from rules.core.turns.turn import Record
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed

_MOST_NAMED = 5


@action(Moderator)
def roll_back(moderator: Moderator, reason: str, *, reopen: bool) -> Message:
    """Undo the last published turn, and hold it for correction or `reopen` it to the players."""
    campaign = moderator.campaign
    game = campaign.game
    session = campaign.session
    if not campaign.state.ending:
        campaign.require_started()
    result = history.result_of(campaign, None)
    undone = session.get_one(Turn, result.turn_id)
    earlier = session.get_one(Snapshot, result.parent_id)
    position = position_at(campaign.rules, earlier)
    edits = _edits_since(campaign, result)
    seatings = latecomers.seatings_since(campaign, position, [change for change, _ in edits])
    edits = [(change, record) for change, record in edits if change not in seatings.values()]
    moderator.confirm(f"Roll back turn {undone.number}?", _consequences(campaign, undone.number, edits, reopen=reopen))
    lapsing.set_all_aside(campaign)
    for change, record in edits:
        edit_news.retract(campaign, change, record)
    game.snapshot_id = earlier.id
    game.digest = earlier.digest
    campaign.position = position
    turn = open_turn(campaign, new_secrets() if reopen else secrets_of(undone))
    advance(campaign, TurnLife.roll_back, reopen=reopen)
    _copy_inputs(campaign, undone, turn, reopen=reopen)
    latecomers.restore_seats(campaign, seatings)
    summary = f"Rolled back turn {turn.number}, and {'reopened' if reopen else 'held'} it."
    audit.record(campaign, moderator.caller, f"{summary} Reason: {reason}" if reason else summary)
    if reopen:
        _reopen(campaign, turn, reason)
        advice = "Its orders are open again."
    else:
        _hold(campaign, turn, reason)
        advice = (
            "Correct it with `/mod edit`, `/mod order` or `/mod rule`, check it with `/turn preview`, "
            "and send it out with `/turn publish`."
        )
    reshape_if_changed(campaign)
    return Message(Page(f"Turn {turn.number} is rolled back", advice), links=[places.ANNOUNCEMENTS])


def _edits_since(campaign: Campaign, result: Snapshot) -> list[tuple[Amended, Record]]:
    """The moderators' edits between a turn's result and the present, oldest first."""
    edits = []
    snapshot = campaign.session.get_one(Snapshot, campaign.game.snapshot_id)
    while snapshot.id != result.id:
        if isinstance(change := read_change(snapshot.change), Amended):
            edits.append((change, read_record(snapshot.record)))
        snapshot = campaign.session.get_one(Snapshot, snapshot.parent_id)
    return edits[::-1]


def _consequences(campaign: Campaign, number: int, edits: Sequence[tuple[Amended, Record]], *, reopen: bool) -> Message:
    """Preview what a rollback would undo."""
    lines = ["Its results are withdrawn, and everyone is told. Players cannot unsee them."]
    if reopen:
        lines.append("Players can change their orders, under a new deadline, and the dice are new.")
    else:
        lines.append("It is held for you to correct, with the same orders and dice. `reopen` would open it to players.")
    lines.append(f"Orders given for turn {number + 1} come back as drafts, and your rulings on it are kept.")
    if campaign.game.phase is Phase.ENDED:
        lines.append("The game has ended, so every past turn's sealed secret is out.")
    undone = [
        Line(listed(edit_news.account(record), most=_MOST_NAMED), quote=change.reason) for change, record in edits
    ]
    heading = f"It also undoes {count(len(edits), 'change')} made since. Whoever was told of one is told again"
    return Message(Page(f"Rolling back turn {number}", "", [Section("", lines), Section(heading, undone)]))


def _copy_inputs(campaign: Campaign, undone: Turn, turn: Turn, *, reopen: bool) -> None:
    """Give a new attempt at a turn the orders, proposals, rulings and notices of the one that is undone."""
    session = campaign.session
    for sheet in session.rows(OrderSheetRow, turn_id=undone.id):
        copied = sheet.model_dump() | {"turn_id": turn.id, "ready": sheet.ready and not reopen}
        session.add(OrderSheetRow.model_validate(copied))
    for proposed in session.rows(Proposed, turn_id=undone.id):
        session.add(Proposed.model_validate(proposed.model_dump() | {"turn_id": turn.id}))
    copy_rulings(campaign, undone)
    if reopen:
        set_notices(turn, written_for(undone))
    else:
        turn.notices = undone.notices
        turn.human_seats = undone.human_seats
    note_in_gazette(turn, "This turn was rolled back, and these results replace the earlier ones.")


def _notice(campaign: Campaign, what_next: str, reason: str) -> Page:
    number = campaign.state.turn
    lead = f"Its results no longer stand. {what_next} Orders given for turn {number + 1} will come back when it opens."
    return Page(f"{campaign.turn_name} is rolled back", lead, [Section("", [Line(quote=reason)] if reason else [])])


def _hold(campaign: Campaign, turn: Turn, reason: str) -> None:
    what_next = "Its orders and dice stay as they were, while the moderator corrects it."
    campaign.outbox.post(places.ANNOUNCEMENTS, Message(_notice(campaign, what_next, reason)))
    call_moderators(campaign, reconsider(campaign))
    for faction in campaign.seating.teams():
        text = f"Turn {turn.number} is rolled back. Set its report aside: a new one will follow."
        campaign.outbox.post_to(faction, Message(Page("", text)))


def _reopen(campaign: Campaign, turn: Turn, reason: str) -> None:
    deadline = campaign.game.deadline
    lapsing.reopen_unanswered(campaign)
    what_next = "Its orders are restored and can be changed, and its dice are new."
    campaign.outbox.post(places.ANNOUNCEMENTS, Message(_notice(campaign, what_next, reason)))
    campaign.outbox.post(places.ANNOUNCEMENTS, Message(opening(campaign.position, secrets_of(turn), deadline)))
    for faction, team in campaign.seating.teams().items():
        text = "Turn {} is rolled back and open again. Check `/order list`, then use `/ready`. {}"
        page = Page("", RichText(text, turn.number, due_line(deadline)))
        campaign.outbox.post_to(faction, Message(page, ping=[member.user_id for member in team]))
