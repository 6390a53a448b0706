"""All that the loopback Discord remembers. Unlike simcord's, it outlives the bot's process."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from math import inf
from time import perf_counter

from scripts.loopback import payloads
from scripts.loopback.buckets import Buckets
from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.gateway import Gateway
from scripts.loopback.guild import Guild
from scripts.loopback.payloads import Json


@dataclass(frozen=True, slots=True)
class Timing:
    haste: float
    """How many times as fast the short rate limits pass."""
    seconds_to_acknowledge: float


REAL = Timing(haste=1, seconds_to_acknowledge=3)
BRISK = Timing(haste=25, seconds_to_acknowledge=inf)
"""For tests, which must be quick and must not fail because the machine is busy."""
UNTIMED = Timing(haste=inf, seconds_to_acknowledge=inf)
"""For measuring the bot alone."""


@dataclass
class InteractionCall:
    """An interaction on its way, and the bot's answers to it."""

    interaction: Json
    typed_at: float = field(default_factory=perf_counter)
    seconds_to_acknowledge: float | None = None
    seconds_to_reply: float | None = None
    reply: asyncio.Future[str] = field(default_factory=asyncio.Future)
    """The first answer that says anything, as JSON."""
    original: Json | None = None
    """The message that the bot can edit as its response."""
    messages: list[Json] = field(default_factory=list)
    form: Json | None = None
    choices: list[Json] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class RefusedRequest:
    """A request that was answered with an error."""

    route: str
    status: int
    why: str


class DiscordState:
    def __init__(self, guilds: Iterable[Guild], timing: Timing) -> None:
        self.address = ""
        self.timing = timing
        self.buckets = Buckets(timing.haste)
        self.guilds = {guild.id: guild for guild in guilds}
        self.gateway = Gateway(self.guilds)
        self._homes: dict[int, Guild] = {}
        """By channel. It keeps deleted ones."""
        for guild in self.guilds.values():
            guild.announce = partial(self._announce, guild)
            self._homes |= dict.fromkeys(guild.channels, guild)
        self.channels: defaultdict[int, list[Json]] = defaultdict(list)
        """Each channel's messages. A user's direct messages are in a channel with the user's id."""
        for guild in self.guilds.values():
            for message in guild.earlier_messages:
                self.channels[message["channel_id"]].append(message)
        self.direct_channels: set[int] = set()
        self.commands: dict[str, Json] = {}
        self.calls: dict[str, InteractionCall] = {}
        self.files: dict[int, bytes] = {}
        self.refused: list[RefusedRequest] = []
        """Every request that was answered with an error."""
        self.on_request: Callable[[str], None] = lambda route: None
        """Called with a route such as `PUT /channels/{channel}/messages/pins/{message}`. It may refuse it."""
        self.on_accepted: Callable[[], None] = lambda: None
        """Called when a message has been posted, before the bot is told so."""

    @property
    def messages_posted(self) -> int:
        """How many more messages the channels hold than when Discord started."""
        earlier = sum(len(guild.earlier_messages) for guild in self.guilds.values())
        return sum(map(len, self.channels.values())) - earlier

    def _announce(self, guild: Guild, event: str, data: Json) -> None:
        if event in ("CHANNEL_CREATE", "THREAD_CREATE"):
            self._homes[data["id"]] = guild
        self.gateway.dispatch(guild.id, event, data)

    def guild(self, guild_id: int) -> Guild:
        if guild_id not in self.guilds:
            raise ErrorResponse(Error.UNKNOWN_GUILD)
        if not self.guilds[guild_id].available:
            raise ErrorResponse(Error.SERVICE_UNAVAILABLE)
        return self.guilds[guild_id]

    def guild_of(self, channel_id: int) -> Guild:
        home = self._homes.get(channel_id)
        if home is None or channel_id not in home.channels:
            raise ErrorResponse(Error.UNKNOWN_CHANNEL)
        return self.guild(home.id)

    def attach(self, name: str, data: bytes) -> Json:
        file_id = payloads.new_id()
        self.files[file_id] = data
        url = f"{self.address}/attachments/{file_id}"
        return {"id": file_id, "filename": name, "size": len(data), "url": url, "proxy_url": url}
