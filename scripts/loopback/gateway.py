"""Discord's gateway: sends each connected shard its servers' events, in order."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count

from aiohttp import web

from bot.shards import Shards
from scripts.loopback import payloads
from scripts.loopback.guild import Guild
from scripts.loopback.payloads import Json

_DISPATCH = 0
_HEARTBEAT = 1
_IDENTIFY = 2
_RESUME = 6
_INVALID_SESSION = 9
_HELLO = 10
_HEARTBEAT_ACK = 11


class Gateway:
    def __init__(self, guilds: Mapping[int, Guild]) -> None:
        self._guilds = guilds
        self._sequence = count(1)
        self.sessions: dict[web.WebSocketResponse, tuple[Shards, asyncio.Queue[str]]] = {}

    def dispatch(self, guild_id: int, event: str, data: Json) -> None:
        """Send an event to the shard of that server, which is 0 for a direct message. With no bot there, it is lost."""
        for shards, frames in self.sessions.values():
            if shards.own(guild_id):
                frames.put_nowait(self._frame(event, data))

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        frames: asyncio.Queue[str] = asyncio.Queue()
        sending = asyncio.create_task(_send(socket, frames))
        try:
            async for frame in socket:
                packet = frame.json()
                if packet["op"] == _HEARTBEAT:
                    await socket.send_json({"op": _HEARTBEAT_ACK})
                elif packet["op"] == _RESUME:
                    await socket.send_json({"op": _INVALID_SESSION, "d": False})
                elif packet["op"] == _IDENTIFY:
                    self.sessions[socket] = self._identify(packet["d"]["shard"], frames, request.host), frames
        finally:
            sending.cancel()
            self.sessions.pop(socket, None)
        return socket

    def _identify(self, shard: list[int], frames: asyncio.Queue[str], host: str) -> Shards:
        shards = Shards(shard[1], (shard[0],))
        guilds = [guild for guild in self._guilds.values() if shards.own(guild.id)]
        ready = payloads.ready(shard, [guild.id for guild in guilds], f"ws://{host}/gateway")
        frames.put_nowait(self._frame("READY", ready))
        for guild in guilds:
            if guild.available:
                frames.put_nowait(self._frame("GUILD_CREATE", guild.payload()))
        return shards

    def _frame(self, event: str, data: Json) -> str:
        return json.dumps({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": payloads.on_the_wire(data)})


async def _send(socket: web.WebSocketResponse, frames: asyncio.Queue[str]) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await frames.get())
