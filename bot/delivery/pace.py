"""Keeping under Discord's overall limit, which discord.py learns of only by breaking it."""

import asyncio
from collections import deque
from math import ceil
from time import perf_counter


class CallPacer:
    """Spaces calls by a sliding window: a leaky bucket would let twice the rate through in a rush's first second."""

    def __init__(self, a_second: float) -> None:
        self._call_times: deque[float] = deque(maxlen=ceil(a_second))
        self._window = ceil(a_second) / a_second

    async def wait(self) -> None:
        now = perf_counter()
        call_at = now
        if len(self._call_times) == self._call_times.maxlen:
            call_at = max(now, self._call_times[0] + self._window)
        self._call_times.append(call_at)
        if call_at > now:
            await asyncio.sleep(call_at - now)
