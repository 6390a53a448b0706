"""A moderator's changes to the state and to the house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.games.access import Moderator, action, query
from bot.games.campaign import Campaign
from bot.games.cycle.holds import reconsider
from bot.games.cycle.review import progress
from bot.games.desk import edit_news
from bot.games.desk.edit_text import find_value, read_edit
from bot.games.desk.trial import Trial, WouldBreak, stage
from bot.games.desk.value_index import ValueIndex
from bot.games.playing import drafts, figures
from bot.games.shared import audit, history
from bot.games.shared.layout import reshape_if_changed
from bot.games.shared.readiness import lock_if_all_ready
from bot.games.shared.turns import secrets_of
from bot.games.storage.positions import Position
from bot.messages import Message
from bot.store.tables import Phase
from bot.work.workers import Workers
from rules.core.contract.edit import Edit
from rules.core.dice import Secrets
from rules.core.errors import Refused
from rules.core.history.changes import Amended
from rules.core.history.edits import require_distinct_names, shown
from rules.core.model import FactionId
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import shortened

_SUGGESTED = 25


@query(Moderator)
def path_names(moderator: Moderator, typed: str) -> dict[str, str]:
    campaign = moderator.campaign
    return ValueIndex(campaign.game.digest, campaign.position).matching(typed, _SUGGESTED)


@query(Moderator)
def value_names(moderator: Moderator, path: str, typed: str) -> Sequence[str]:
    """The choices, if it is a matter of choosing; else the present value, to start from."""
    target = find_value(moderator.campaign.rules, moderator.campaign.state, path)
    if target.options:
        return target.options
    present = shown(target) if target.is_balance else target.text
    text = typed or present
    return [text] if text.strip() else []


@action(Moderator)
def edit(moderator: Moderator, path: str, value: str, reason: str) -> Message:
    """Change one value of the state or the house rules."""
    rules = moderator.campaign.rules
    state = moderator.campaign.state
    typed = read_edit(rules, state, path, value)
    prepared = prepare(moderator.campaign, [typed], reason)
    differences = [event.text for event in prepared.worked.record.events]
    # Not by digest, since the stored one may be from before an upgrade.
    if prepared.worked.after.state.model_dump() == state.model_dump():
        raise Refused(f"That changes nothing. {shortened('; '.join(differences), 300)}")
    notes = put_in_force(moderator, prepared, f"Edited {'; '.join(differences)}. Reason: {reason}")
    return Message(Page("Edited", "", [Section("", differences), notes]))


@dataclass(frozen=True, slots=True)
class PreparedEdits:
    """Edits that have been worked out and tried, and are not yet made."""

    change: Amended
    worked: history.WorkedChange
    new_figures: figures.ByFaction
    expected: Mapping[FactionId, drafts.OrdersBeforeEdit]
    warning: str
    """What is still wrong with a game that was unplayable before the edits too."""


def prepare(campaign: Campaign, edits: Sequence[Edit], reason: str) -> PreparedEdits:
    """Work the edits out, try them, and drop the orders that they do away with. A refusal afterwards undoes that."""
    campaign.require_running()
    before = campaign.position
    workers = campaign.workers
    change = Amended(edits=list(edits), reason=reason)
    allowance = workers.allowance.for_a_trial
    try:
        worked, new_figures = workers.run_within(allowance, _work_out, change, before, secrets_of(campaign.rows.turn()))
    except WouldBreak as fault:
        raise _would_break(str(fault)) from None
    warning = require_playable(Trial.of(campaign, factions_in(edits)), before, worked.after, workers)
    return PreparedEdits(
        change, worked, new_figures, drafts.drop_orders_before_edit(campaign, worked.after.state.house), warning
    )


def _work_out(change: Amended, before: Position, secrets: Secrets) -> tuple[history.WorkedChange, figures.ByFaction]:
    with stage("the factions' pages", unless=Refused):
        worked = history.work_out(change, before, secrets)
    require_distinct_names(before.state, worked.after.state)
    with stage("the charts"):
        return worked, figures.measure(worked.after)


def factions_in(edits: Sequence[Edit]) -> list[FactionId]:
    """The factions that the edits' paths lead into."""
    paths = (edit.path.split(".") for edit in edits)
    return list(dict.fromkeys(keys[1] for keys in paths if keys[0] == "factions" and len(keys) > 1))


def require_playable(trial: Trial, before: Position, after: Position, workers: Workers) -> str:
    """Refuse a change that breaks the game. A broken game may take several edits to mend, and gets a warning."""
    if before.state.seats and not after.state.seats:
        raise Refused("That would leave no faction in the game. `/game end` ends it.")
    fault = trial.fault_in(after, workers)
    if fault and not trial.fault_in(before, workers):
        raise _would_break(fault)
    return f"⚠️ I tried the game on a copy. It failed before this too, and still fails in {fault}." if fault else ""


def _would_break(fault: str) -> Refused:
    return Refused(f"That would break {fault}. Nothing has changed.")


def put_in_force(
    moderator: Moderator,
    prepared: PreparedEdits,
    summary: str,
    letters: Mapping[FactionId, str] | None = None,
    news: Sequence[str] = (),
) -> Section:
    """Make the edits, on the record, and tell whoever must know. Gives the moderator's notes on that."""
    campaign = moderator.campaign
    seats_before = campaign.state.seats
    history.store(campaign, prepared.worked)
    figures.record(campaign, prepared.new_figures)
    audit.record(campaign, moderator.caller, summary)
    notes = [edit_news.announce(campaign, prepared.change, prepared.worked.record, seats_before, letters or {}, news)]
    notes.append(drafts.check_again(campaign, prepared.expected))
    notes.append(prepared.warning)
    reshape_if_changed(campaign)
    lock_if_all_ready(campaign)
    if campaign.game.phase is Phase.HELD:
        again = "That is the position before the held turn, which I have worked out again."
        notes.append(f"{again} {progress(reconsider(campaign))}")
    return Section("", [Line(note=note) for note in notes if note])
