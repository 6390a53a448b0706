"""The slow part of resolving a turn: what a worker process is sent, and what it makes of that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.games.campaign import Campaign
from bot.games.campaign.outbox import packed
from bot.games.cycle import holds, lapsing, restoring
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.playing import figures
from bot.games.shared import history, map_files, update_pictures
from bot.games.shared.turns import life_of, new_secrets
from bot.games.storage.positions import Position
from bot.maps.model import MapPicture
from rules.core.dice import Secrets
from rules.core.history.resolve import computer_proposals
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.orders import Filed


@dataclass(frozen=True, slots=True)
class TurnJob:
    """All that a worker needs to resolve a turn and open the next."""

    position: Position
    inputs: TurnInputs
    earlier_ledger: Sequence[LedgerLine]
    public_past: figures.Past
    earlier_proposals: restoring.EarlierProposals | None
    next_secrets: Secrets
    read_at: datetime
    next_deadline: datetime | None
    review: holds.PendingReview | None
    map_picture: MapPicture | None
    update_pictures: Mapping[str, bytes]


@dataclass(frozen=True, slots=True)
class NextTurn:
    """A turn's messages and the next turn's beginning, with nothing slow left to do."""

    proposals: Mapping[FactionId, Sequence[Filed]]
    figures: figures.ByFaction
    posts: Sequence[tuple[str, Sequence[bytes]]]
    unanswered: Sequence[lapsing.Unanswered]


def read_job(campaign: Campaign) -> TurnJob:
    """Read all that resolving a locked turn needs."""
    life = life_of(campaign)
    # First: if this parses the state, no outline need be read.
    map_picture = map_files.picture_of(campaign)
    number = campaign.outline.turn
    abandoned = campaign.rows.latest_attempt(number + 1)
    return TurnJob(
        position=campaign.position,
        inputs=TurnInputs.of(campaign),
        earlier_ledger=history.ledger_between_turns(campaign, campaign.game.snapshot_id, number),
        public_past=figures.past(campaign, figures.PUBLIC),
        earlier_proposals=restoring.earlier_proposals(campaign, abandoned) if abandoned else None,
        next_secrets=new_secrets(),
        read_at=campaign.now,
        next_deadline=life.next_turns_deadline(campaign.now),
        review=holds.review_of(campaign),
        map_picture=map_picture,
        update_pictures=update_pictures.waiting(campaign),
    )


def work_out_job(job: TurnJob) -> tuple[history.WorkedChange, NextTurn | None]:
    """Resolve the turn, and prepare the next unless this one is to be held."""
    worked = job.inputs.work_out(job.position)
    if job.review and job.review.holds(worked.record.rulings):
        return worked, None
    after = worked.after
    secrets = job.next_secrets
    computer = [] if after.state.ending else _computers_seats(job, after)
    if job.earlier_proposals is None:
        proposals = computer_proposals(after.rules_sharing_views, after.state, computer, secrets)
    else:
        proposals = restoring.still_possible(after, job.earlier_proposals, computer)
    filed = {faction: [after.rules.filed(order) for order in orders] for faction, orders in proposals.items() if orders}
    today = figures.measure(after)
    chart = figures.public_chart(after, {**job.public_past, after.state.turn: today[figures.PUBLIC]})
    publication = job.inputs.publication(
        worked, job.earlier_ledger, job.next_deadline, job.map_picture, job.update_pictures
    )
    posts = [
        (place, [packed(part, after.state.turn) for part in parts])
        for place, parts in publication.posts(secrets, chart)
    ]
    return worked, NextTurn(filed, today, posts, lapsing.unanswered(job.position, job.inputs))


def _computers_seats(job: TurnJob, after: Position) -> list[FactionId]:
    """The seats that the computer plays as the next turn opens.

    This one may have founded a nation for the moderators.
    """
    state = after.state
    nations = after.rules.nations
    founded = [seat for seat in state.seats if seat not in job.position.state.factions]
    taken = {*job.inputs.players, *job.inputs.unaided}
    taken.update(seat for seat in founded if nations and nations.is_for_moderators(state, seat))
    return [seat for seat in state.seats if seat not in taken]
