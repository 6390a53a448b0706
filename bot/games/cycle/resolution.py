"""Resolving a locked turn: read its inputs, work it out in a worker process, and commit it once."""

from collections.abc import Container
from contextlib import suppress

from bot.games.campaign import Campaign
from bot.games.cycle import deadlines, holds
from bot.games.cycle.cases import update_cases
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.cycle.turn_job import NextTurn, TurnJob, read_job, work_out_job
from bot.games.cycle.turnover import publish_and_open_next
from bot.games.running.finding import NoGame
from bot.games.running.service import Games
from bot.games.shared import history
from bot.games.shared.turns import life_of
from bot.store.tables import Phase
from bot.work.threads import in_thread


async def attend(games: Games, game_id: int, cut_off: Container[int] = ()) -> None:
    """Do whatever is due for a game. However many callers race here, each turn resolves once.

    In a server that is `cut_off` from the bot nobody can act, so deadlines there wait.
    """
    with suppress(NoGame):
        # Committing a lock has the scheduler attend to the game again.
        if job := await games.change_lazily(game_id, lambda campaign: _answer_any_alarm(campaign, cut_off)):
            await _resolve(games, game_id, job)


async def answer_alarm(games: Games, game_id: int, cut_off: Container[int] = ()) -> None:
    """Do what is due for a game, short of resolving its turn."""
    with suppress(NoGame):
        await games.change_lazily(game_id, lambda campaign: _answer_unless_locked(campaign, cut_off))


def _answer_unless_locked(campaign: Campaign, cut_off: Container[int]) -> None:
    if campaign.game.phase is not Phase.LOCKED and campaign.game.guild_id not in cut_off:
        deadlines.answer_alarm(campaign)


def _answer_any_alarm(campaign: Campaign, cut_off: Container[int]) -> TurnJob | None:
    """Answer an open or held turn's alarm. For a locked turn that is due, return the job of resolving it."""
    life = life_of(campaign)
    if life.phase is Phase.LOCKED:
        return read_job(campaign) if life.is_due(campaign.now) else None
    _answer_unless_locked(campaign, cut_off)
    return None


async def _resolve(games: Games, game_id: int, job: TurnJob) -> None:
    """Resolve a locked turn.

    If anything moves meanwhile, the game is resolved already, or is still due and attended again.
    """
    worked, next_turn = await in_thread(games.turn_workers.run, work_out_job, job)
    await games.change_lazily(game_id, lambda campaign: _conclude(campaign, job, worked, next_turn))


def _conclude(campaign: Campaign, job: TurnJob, worked: history.WorkedChange, next_turn: NextTurn | None) -> None:
    """Hold or publish the turn, unless anything that it was worked out from has moved."""
    life = life_of(campaign)
    if life.phase is not Phase.LOCKED or life.next_turns_deadline(job.read_at) != job.next_deadline:
        return
    if TurnInputs.of(campaign) != job.inputs or holds.review_of(campaign) != job.review:
        return
    if next_turn is None:
        holds.hold(campaign, worked.record.rulings)
        return
    if job.review:
        update_cases(campaign, worked.record.rulings)
    publish_and_open_next(campaign, job, worked, next_turn)
