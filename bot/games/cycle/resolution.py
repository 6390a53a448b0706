"""Resolving a locked turn: read its inputs, work it out in a worker process, and commit it once."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from bot.games import history, map_files, update_pictures
from bot.games.campaign import Campaign, new_secrets, packed
from bot.games.cycle import absence, deadlines, holds, lapsing, restoring
from bot.games.cycle.cancelled_orders import leave_out_cancelled
from bot.games.cycle.cases import update_cases
from bot.games.cycle.ending import finish
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.finding import NoGame
from bot.games.layout import reshape_if_changed
from bot.games.playing import figures
from bot.games.playing.ballots import post_agendas
from bot.games.playing.sheets import SignedOrder, put_offers
from bot.games.playing.standing import carry_standing_orders
from bot.games.positions import Position
from bot.games.service import Games
from bot.games.turns import advance, latest_attempt, life_of, open_turn, sheets_of
from bot.maps.model import MapPicture
from bot.schedule.turn_life import TurnLife
from bot.store.tables import OrderSheetRow, Phase
from bot.work.threads import in_thread
from rules.core.dice import Secrets
from rules.core.history.resolve import computer_proposals, offers_in
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.orders import Filed


@dataclass(frozen=True, slots=True)
class _Job:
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
class _Opening:
    """A turn's messages and the next turn's beginning, with nothing slow left to do."""

    proposals: Mapping[FactionId, Sequence[Filed]]
    figures: figures.ByFaction
    posts: Sequence[tuple[str, Sequence[bytes]]]


async def attend(games: Games, game_id: int, cut_off: Container[int] = ()) -> None:
    """Do whatever is due for a game. However many callers race here, each turn resolves once.

    In a server that is `cut_off` from the bot nobody can act, so deadlines there wait.
    """
    with suppress(NoGame):
        # Committing a lock has the scheduler attend to the game again.
        if await games.change(game_id, _answer_any_alarm, cut_off):
            await _resolve(games, game_id)


def _answer_any_alarm(campaign: Campaign, cut_off: Container[int]) -> bool:
    """Returns whether the turn was locked already, and is due to be resolved."""
    life = life_of(campaign)
    if life.phase is Phase.LOCKED:
        return life.is_due(campaign.now)
    if campaign.game.guild_id not in cut_off:
        deadlines.answer_alarm(campaign)
    return False


async def _resolve(games: Games, game_id: int) -> None:
    """If anything moves meanwhile, the game is either resolved already or still due, and so is attended again."""
    job = await games.read(game_id, _read_job)
    if job is None:
        return
    worked, opening = await in_thread(games.turn_workers.run, _work_out, job)
    await games.change(game_id, _conclude, job, worked, opening)


def _read_job(campaign: Campaign) -> _Job | None:
    life = life_of(campaign)
    number = campaign.state.turn
    if life.phase is not Phase.LOCKED:
        return None
    abandoned = latest_attempt(campaign, number + 1)
    return _Job(
        campaign.position,
        TurnInputs.of(campaign),
        history.ledger_between_turns(campaign, campaign.game.snapshot_id, number),
        figures.past(campaign, figures.PUBLIC),
        restoring.earlier_proposals(campaign, abandoned) if abandoned else None,
        new_secrets(),
        campaign.now,
        life.next_turns_deadline(campaign.now),
        holds.review_of(campaign),
        map_files.picture_of(campaign),
        update_pictures.waiting(campaign),
    )


def _work_out(job: _Job) -> tuple[history.Worked, _Opening | None]:
    """A turn that will be held needs no opening yet."""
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
    return worked, _Opening(filed, today, posts)


def _computers_seats(job: _Job, after: Position) -> list[FactionId]:
    """As the next turn opens. This one may have founded a nation for the moderators."""
    state = after.state
    nations = after.rules.nations
    founded = [seat for seat in state.seats if seat not in job.position.state.factions]
    taken = {*job.inputs.players, *job.inputs.unaided}
    taken.update(seat for seat in founded if nations and nations.is_for_moderators(state, seat))
    return [seat for seat in state.seats if seat not in taken]


def _conclude(campaign: Campaign, job: _Job, worked: history.Worked, opening: _Opening | None) -> None:
    """Hold or publish the turn, unless anything that it was worked out from has moved."""
    life = life_of(campaign)
    if life.phase is not Phase.LOCKED or life.next_turns_deadline(job.read_at) != job.next_deadline:
        return
    if TurnInputs.of(campaign) != job.inputs or holds.review_of(campaign) != job.review:
        return
    if opening is None:
        holds.hold(campaign, worked.record.rulings)
        return
    if job.review:
        update_cases(campaign, worked.record.rulings)
    _publish(campaign, job, worked, opening)


def _publish(campaign: Campaign, job: _Job, worked: history.Worked, opening: _Opening) -> None:
    """Store the results, queue their messages and open the next turn, restoring any abandoned attempt at it."""
    inputs = job.inputs
    abandoned = latest_attempt(campaign, campaign.state.turn + 1)
    turn = campaign.turn()
    sheets = sheets_of(campaign)
    turn.human_seats = list(inputs.human_seats)
    lapsing.close_unanswered(campaign)
    holds.return_unused_words(campaign, worked.record.rulings)
    turn.result_id = history.store(campaign, worked).id
    figures.record(campaign, opening.figures)
    for place, parts in opening.posts:
        campaign.post_packed(place, parts)
    open_turn(campaign, job.next_secrets)
    if campaign.state.ending:
        finish(campaign, campaign.state.ending)
        return
    advance(campaign, TurnLife.open_next, job.next_deadline)
    absence.take_attendance(campaign, turn, inputs.silent)
    _propose(campaign, opening.proposals)
    losses = restoring.bring_back(campaign, abandoned) if abandoned else {}
    if abandoned:
        sheets, notes = leave_out_cancelled(campaign, sheets, abandoned)
        for faction, lines in notes.items():
            losses.setdefault(faction, []).extend(lines)
    carry_standing_orders(campaign, sheets)
    restoring.show_drafts(campaign, losses)
    reshape_if_changed(campaign)
    post_agendas(campaign)


def _propose(campaign: Campaign, proposals: Mapping[FactionId, Sequence[Filed]]) -> None:
    """Put the computer's proposals on its sheets, and before their recipients."""
    orders = {}
    for faction, filed in proposals.items():
        signed_orders = [SignedOrder(order=order).model_dump() for order in filed]
        campaign.session.add(
            OrderSheetRow(turn_id=campaign.game.turn_id, faction=faction, signed_orders=signed_orders, posts=[])
        )
        orders[faction] = campaign.rules.load_orders(campaign.state.house, filed)
    put_offers(campaign, [offer for offers in offers_in(orders).values() for offer in offers])
