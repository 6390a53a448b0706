"""A game's snapshots: writing the next one, and reading old ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.games.campaign import Campaign
from bot.games.shared.turns import secrets_of
from bot.games.storage.positions import Position, position_at
from bot.games.storage.stored import CHANGES, RECORDS, read_change, read_record
from bot.render.reports import Results
from bot.store.database import compressed
from bot.store.tables import RunBy, Seat, Snapshot, Turn
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.changes import Amended, Change, SetUp
from rules.core.history.resolve import Outcome
from rules.core.money import LedgerLine
from rules.core.state import SETUP_TURN
from rules.core.turns.turn import Record

# It runs for every turn, and building a statement costs more than running it.
_MADE_IN_TURN = (
    select(Snapshot.id, Snapshot.parent_id, Snapshot.record)
    .join(Turn, col(Turn.id) == col(Snapshot.turn_id))
    .where(Turn.game_id == bindparam("game"), Turn.number == bindparam("number"))
    .where(col(Snapshot.id).is_distinct_from(Turn.result_id))
)


@dataclass(frozen=True, slots=True)
class WorkedChange:
    """A change, worked out and packed for storage. Making one is a job for a worker process."""

    after: Position
    record: Record
    digest: str
    packed_change: bytes
    packed_state: bytes
    packed_record: bytes

    @classmethod
    def of(cls, change: Change, rules: AnyRuleSet, outcome: Outcome[Any]) -> "WorkedChange":
        after = Position(rules, outcome.state)
        return cls(
            after=after,
            record=outcome.record,
            digest=outcome.state.digest(),
            packed_change=CHANGES.write(change),
            packed_state=compressed(after.state_json),
            packed_record=RECORDS.write(outcome.record),
        )


def work_out(change: Change, before: Position, secrets: Secrets) -> WorkedChange:
    """Apply a change to a state, and pack what comes of it."""
    return WorkedChange.of(change, before.rules, change.apply(before.rules_sharing_views, before.state, Dice(secrets)))


def apply_change(campaign: Campaign, change: Change) -> Record:
    """Change the state between turns, on the record."""
    worked = campaign.workers.run(work_out, change, campaign.position, secrets_of(campaign.rows.turn()))
    store(campaign, worked)
    return worked.record


def store(campaign: Campaign, worked: WorkedChange) -> Snapshot:
    """Make a worked change the game's present."""
    game = campaign.game
    snapshot = Snapshot(
        id=campaign.database.new_id(campaign.session, Snapshot),
        game_id=game.id,
        parent_id=game.snapshot_id or None,
        turn_id=game.turn_id,
        version=campaign.rules.stored_version,
        revision=campaign.rules.revision,
        digest=worked.digest,
        change=worked.packed_change,
        state=worked.packed_state,
        record=worked.packed_record,
    )
    campaign.session.add(snapshot)
    game.snapshot_id = snapshot.id
    game.digest = snapshot.digest
    campaign.position = worked.after
    _seat_new_factions(campaign)
    return snapshot


def _seat_new_factions(campaign: Campaign) -> None:
    seats = campaign.rows.seats()
    nations = campaign.rules.nations
    last = max((seat.number for seat in seats.values()), default=0)
    for number, faction in enumerate((key for key in campaign.state.seats if key not in seats), last + 1):
        run_by = RunBy.MODERATOR if nations and nations.is_for_moderators(campaign.state, faction) else RunBy.PLAYERS
        campaign.session.add(Seat(game_id=campaign.game.id, faction=faction, number=number, run_by=run_by))


def scenario_of(campaign: Campaign) -> str:
    """The text of the file that the game was created from."""
    first = select(Snapshot.change).where(Snapshot.game_id == campaign.game.id, col(Snapshot.parent_id).is_(None))
    change = read_change(campaign.session.stored(first)[0])
    assert isinstance(change, SetUp)
    return change.scenario


def line_to_present(campaign: Campaign) -> list[Snapshot]:
    """The snapshots that led to the present, oldest first. What a rollback undid is not among them."""
    session = campaign.session
    game = campaign.game
    stored = {one.id: one for one in session.exec(select(Snapshot).where(Snapshot.game_id == game.id))}
    return line_to(game.snapshot_id, stored)


def line_to(snapshot_id: int, stored: Mapping[int, Snapshot]) -> list[Snapshot]:
    """The snapshots that led to that one, and itself, oldest first."""
    line = [stored[snapshot_id]]
    while (parent_id := line[-1].parent_id) is not None:
        line.append(stored[parent_id])
    return line[::-1]


def between_turns(campaign: Campaign, snapshot_id: int | None, number: int) -> list[Record]:
    """The changes that led to a snapshot since that turn opened, oldest first."""
    made_in_turn = campaign.session.stored(_MADE_IN_TURN, game=campaign.game.id, number=number)
    changes = {key: (parent_id, record) for key, parent_id, record in made_in_turn}
    records = []
    while snapshot_id is not None and snapshot_id in changes:
        snapshot_id, record = changes[snapshot_id]
        records.append(read_record(record))
    return records[::-1]


def past_edits(campaign: Campaign) -> Iterator[tuple[int, Amended, Record]]:
    """The edits that no rollback has undone, newest first, each with the number of its turn."""
    session = campaign.session
    game = campaign.game
    snapshots = (
        select(Snapshot.id, Snapshot.parent_id, Turn.number, Turn.result_id)
        .join(Turn, col(Turn.id) == col(Snapshot.turn_id))
        .where(Snapshot.game_id == game.id)
    )
    by_id = {row[0]: row for row in session.stored(snapshots)}
    snapshot_id: int | None = game.snapshot_id
    while snapshot_id in by_id:
        own_id, snapshot_id, number, result_id = by_id[snapshot_id]
        if own_id != result_id and snapshot_id is not None:
            [(packed, record)] = session.stored(select(Snapshot.change, Snapshot.record).where(Snapshot.id == own_id))
            if isinstance(change := read_change(packed), Amended):
                yield number, change, read_record(record)


def ledger_between_turns(campaign: Campaign, snapshot_id: int | None, number: int) -> list[LedgerLine]:
    """What edits have paid since that turn opened."""
    return [line for record in between_turns(campaign, snapshot_id, number) for line in record.ledger]


def results_of(campaign: Campaign, number: int | None) -> Results:
    """The results of a published turn, by default the latest."""
    snapshot = result_of(campaign, number)
    results = read_results(campaign.rules, snapshot)
    return results.after(ledger_between_turns(campaign, snapshot.parent_id, results.number))


def result_of(campaign: Campaign, number: int | None) -> Snapshot:
    """The snapshot that a published turn made, by default the latest's."""
    latest = campaign.state.turn - 1
    if latest < SETUP_TURN or (latest == SETUP_TURN and number != SETUP_TURN):
        raise Refused("No turn has been resolved yet.")
    if number is not None and not SETUP_TURN <= number <= latest:
        raise Refused(f"Turn {number} has no results. The latest turn that has is {latest}.")
    published = (
        select(Snapshot)
        .join(Turn, col(Turn.result_id) == col(Snapshot.id))
        .where(Turn.game_id == campaign.game.id, Turn.number == (latest if number is None else number))
        .order_by(col(Turn.attempt).desc())
        .limit(1)
    )
    return campaign.session.stored(published)[0]


def read_results(rules: AnyRuleSet, snapshot: Snapshot) -> Results:
    return Results(rules, position_at(rules, snapshot).state, read_record(snapshot.record))
