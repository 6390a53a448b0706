"""Bounds how long a call to Discord can wait, by replacing two parts of discord.py's HTTP client.

Left alone, discord.py sleeps through a rate limit of any length, even after the call that succeeded. Its own cure,
`max_ratelimit_timeout`, raises whenever a bucket resets far off, however much room is left: creating roles has such a
bucket. Cancelling a call is no cure either, as one cancelled during a global limit blocks all later calls for good.
These parts are private, so pyproject.toml admits only the series of discord.py that they are tested with.
"""

import asyncio
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient, Ratelimit, Route

LONGEST_WAIT_SECONDS = 30
# The total leaves time to upload a large file over a slow line.
_FOR_AN_ANSWER = aiohttp.ClientTimeout(total=300, sock_connect=15, sock_read=60)
_RENAME_WINDOW_SECONDS = 600


class Bucket(Ratelimit):
    """Lets calls through while it has room. When it is empty, it waits a little or raises `RateLimited`."""

    def __init__(self) -> None:
        super().__init__(max_ratelimit_timeout=None)
        self._queue = asyncio.Lock()
        self._answered = asyncio.Event()

    async def acquire(self) -> None:
        self._last_request = self._loop.time()
        async with self._queue:
            while self.remaining <= 0 or self.is_expired():
                await self._wait_for_room()
            self.remaining -= 1
            self.outgoing += 1

    async def _wait_for_room(self) -> None:
        if self.expires is None:
            # Only the answer to a call that is under way can tell.
            self._answered.clear()
            await self._answered.wait()
        elif (wait := self.expires - self._loop.time()) > LONGEST_WAIT_SECONDS:
            raise discord.RateLimited(wait)
        elif wait > 0:
            await asyncio.sleep(wait)
        else:
            self.reset()  # type: ignore[no-untyped-call]

    async def __aexit__(self, *_: object) -> None:
        self.outgoing -= 1
        if self.expires is None:
            self.reset()  # type: ignore[no-untyped-call]
        self._answered.set()


def _is_channel_rename(route: Route, body: Any) -> bool:
    return (route.method, route.path) == ("PATCH", "/channels/{channel_id}") and "name" in body


async def _raise_if_limited(response: aiohttp.ClientResponse) -> None:
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        response.release()
        raise discord.RateLimited(float(response.headers.get("Retry-After", _RENAME_WINDOW_SECONDS)))


def bound_waits(http: HTTPClient) -> None:
    """Make the client's calls raise `RateLimited` or `TimeoutError` where they would have waited long."""
    send = http.request
    kept_by_last_sweep = 0

    async def request(route: Route, **options: Any) -> Any:
        # Even a short wait for a rename would hold up the game's next build, and the roles that it gives.
        if _is_channel_rename(route, options.get("json", {})):
            options["raise_for_status"] = _raise_if_limited
        return await send(route, timeout=_FOR_AN_ANSWER, **options)

    def bucket(key: str) -> Ratelimit:
        nonlocal kept_by_last_sweep
        if key not in http._buckets:
            # discord.py looks over every bucket for each new one, and a rush of turns makes tens of thousands.
            if len(http._buckets) >= 2 * kept_by_last_sweep:
                http._try_clear_expired_ratelimits()
                kept_by_last_sweep = len(http._buckets)
            http._buckets[key] = Bucket()
        return http._buckets[key]

    http.get_ratelimit = bucket  # type: ignore[method-assign]
    http.request = request  # type: ignore[method-assign]
    # With these buckets, it applies only to a 429.
    http.max_ratelimit_timeout = LONGEST_WAIT_SECONDS
