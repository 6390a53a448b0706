"""A turn that misbehaves. It is apart from the other runaways, whose workers need not import the games."""

from bot.games.cycle import turn_job
from tests.runaways import hoard


def turn_that_hoards_in_game_1(job):
    return hoard() if job.inputs.game_id == 1 else turn_job.work_out_job(job)
