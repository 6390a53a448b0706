import asyncio

import pytest

from bot.tasks import SingleFile

NEVER = 600


async def test_work_in_single_file_never_overlaps_and_a_failure_lets_the_next_through():
    file = SingleFile(NEVER)
    seen = []

    async def work(name):
        async with file.turn():
            seen.append(name)
            await asyncio.sleep(0)
            seen.append(name)
            raise LookupError

    await asyncio.gather(*map(work, "abc"), return_exceptions=True)
    assert "".join(seen) == "aabbcc"


async def test_work_that_hangs_is_passed_and_its_end_lets_nobody_else_through():
    file = SingleFile(0.01)
    slow = file.turn()
    await slow.__aenter__()
    file._seconds_each = NEVER
    async with file.turn():
        await slow.__aexit__(None, None, None)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(file.turn().__aenter__(), 0.01)
