"""Rate limits, with Discord's headers.

Discord documents the headers and the limit of 50 requests a second, and no figure for any route. The two long limits
are from its users' reports. The short ones only have a likely size.
"""

from dataclasses import dataclass
from math import ceil
from time import monotonic, time
from zlib import crc32

from scripts.loopback.payloads import Json


@dataclass(frozen=True, slots=True)
class Limit:
    requests: int
    seconds: float


CREATE_ROLE = "POST /guilds/{guild}/roles"
RENAME_CHANNEL = "rename"
"""A limit within that of editing a channel. No header tells of it."""
REGISTER_COMMANDS = "PUT /applications/{application}/commands"
_GLOBAL = "global"
_USUAL = Limit(5, 5)
_LONGEST_HASTENED_SECONDS = 60


class TooManyRequests(Exception):
    def __init__(self, seconds: float, scope: str, headers: dict[str, str]) -> None:
        super().__init__(f"429 for {seconds:.1f} s")
        self.body: Json = {"message": "You are being rate limited.", "retry_after": seconds, "global": scope == _GLOBAL}
        self.headers = headers | {"Retry-After": str(ceil(seconds)), "X-RateLimit-Scope": scope}
        if scope == _GLOBAL:
            self.headers["X-RateLimit-Global"] = "true"


@dataclass
class _LimitWindow:
    ends: float
    used: int = 0


class Buckets:
    """Counts the bot's requests against each limit. Limits of up to a minute pass `haste` times as fast."""

    def __init__(self, haste: float) -> None:
        self._haste = haste
        self._windows: dict[tuple[str, str], _LimitWindow] = {}
        self.limits = {
            _GLOBAL: Limit(50, 1),
            CREATE_ROLE: Limit(250, 2 * 24 * 3600),
            RENAME_CHANNEL: Limit(2, 600),
            REGISTER_COMMANDS: Limit(2, 60),
            "PUT /guilds/{guild}/members/{user}/roles/{role}": Limit(10, 10),
            "DELETE /guilds/{guild}/members/{user}/roles/{role}": Limit(10, 10),
            "GET /guilds/{guild}/members/{user}": Limit(5, 1),
        }

    def spend(self, route: str, resource: str) -> dict[str, str]:
        """Count a request to a route for a channel or server, and return the headers for its answer."""
        self.spend_unannounced(_GLOBAL, "")
        window = self._window(route, resource)
        limit = self.limits.get(route, _USUAL)
        window.used += 1
        seconds = _seconds_left(window)
        headers = {
            "X-RateLimit-Bucket": f"{crc32(route.encode()):08x}",
            "X-RateLimit-Limit": str(limit.requests),
            "X-RateLimit-Remaining": str(max(limit.requests - window.used, 0)),
            "X-RateLimit-Reset": f"{time() + seconds:.3f}",
            "X-RateLimit-Reset-After": f"{seconds:.3f}",
        }
        if window.used > limit.requests:
            raise TooManyRequests(seconds, "user", headers)
        return headers

    def spend_unannounced(self, name: str, resource: str) -> None:
        """Count a request against a limit that no header tells of."""
        window = self._window(name, resource)
        window.used += 1
        if window.used > self.limits[name].requests:
            raise TooManyRequests(_seconds_left(window), _GLOBAL if name == _GLOBAL else "shared", {})

    def leave(self, requests: int, route: str, resource: object = "", *, seconds: float) -> None:
        """Leave only so many requests for that long, as if earlier use had taken the rest."""
        used = self.limits.get(route, _USUAL).requests - requests
        self._windows[route, str(resource)] = _LimitWindow(monotonic() + seconds, used)

    def _window(self, route: str, resource: str) -> _LimitWindow:
        window = self._windows.get((route, resource))
        if window is None or window.ends <= monotonic():
            seconds = self.limits.get(route, _USUAL).seconds
            if seconds <= _LONGEST_HASTENED_SECONDS:
                seconds /= self._haste
            window = self._windows[route, resource] = _LimitWindow(monotonic() + seconds)
        return window


def _seconds_left(window: _LimitWindow) -> float:
    return max(ceil((window.ends - monotonic()) * 1000), 0) / 1000
