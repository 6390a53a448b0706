"""A strict Discord on loopback: serves the gateway and the routes, with rate limits and Discord's errors."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web

from scripts.loopback import (
    application_routes,
    guild_routes,
    interaction_routes,
    interactions,
    message_routes,
    payloads,
    people,
    validation,
)
from scripts.loopback.buckets import TooManyRequests
from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.guild import Guild
from scripts.loopback.interactions import Value
from scripts.loopback.payloads import Typist
from scripts.loopback.requests import BotRequest
from scripts.loopback.state import BRISK, DiscordState, InteractionCall, RefusedRequest, Timing

_ROUTES = {**application_routes.ROUTES, **guild_routes.ROUTES, **message_routes.ROUTES, **interaction_routes.ROUTES}


class FakeDiscord(DiscordState):
    port = 0

    def titles(self, channel_id: int) -> list[str]:
        return [embed.get("title", "") for message in self.channels[channel_id] for embed in message["embeds"]]

    async def slash(self, typist: Typist, command: str, **values: Value) -> InteractionCall:
        """Send a command without waiting for the answer. A `Person` waits."""
        return interactions.send_command(self, typist, command, values)

    async def insist(self, typist: Typist, command: str, outcome: str) -> str:
        """Type a command, press Confirm if the bot asks, and return the reply.

        A question may follow a preview, so only a refusal, or the words of the `outcome`, show that none is coming.
        """
        call = await self.slash(typist, command)
        while outcome not in (text := people.text_of(call.messages)):
            for message in call.messages:
                if not (message["embeds"] or message["components"]):
                    return text
                for button in validation.controls(message["components"]):
                    if button.get("label") == "Confirm":
                        return await interactions.use(self, typist, message, button).reply
            await asyncio.sleep(0.01)
        return text

    async def direct_message(self, user_id: int, text: str) -> None:
        people.say(self, Typist(0, user_id, user_id), text)

    def routes(self) -> list[web.RouteDef]:
        served = [web.get("/gateway", self.gateway.connect), web.get("/attachments/{file}", self._download)]
        for route, handler in _ROUTES.items():
            method, path = route.split()
            served.append(web.route(method, f"/api{path}", partial(self._answer, route, handler)))
        return served

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.files[int(request.match_info["file"])])

    async def _answer(self, route: str, handler: Callable[[BotRequest], object], sent: web.Request) -> web.Response:
        headers: dict[str, str] = {}
        try:
            request = await BotRequest.read(self, sent)
            if route not in interaction_routes.ROUTES:
                if sent.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                    raise ErrorResponse(Error.UNAUTHORIZED)
                headers = self.buckets.spend(route, request.path.get("channel") or request.path.get("guild", ""))
            self.on_request(route)
            return _response(handler(request), 200, headers)
        except TooManyRequests as limit:
            self.refused.append(RefusedRequest(route, 429, str(limit)))
            return _response(limit.body, 429, headers | limit.headers)
        except ErrorResponse as refusal:
            self.refused.append(RefusedRequest(route, refusal.status, str(refusal)))
            return _response(refusal.body, refusal.status, headers)
        except ConnectionError:
            # The bot died in mid-request.
            return web.Response(status=400)


@asynccontextmanager
async def fake_discord(guilds: Iterable[Guild] = (), timing: Timing = BRISK) -> AsyncIterator[FakeDiscord]:
    """Serve those servers on a free port of 127.0.0.1 until the block ends."""
    fake = FakeDiscord(guilds, timing)
    app = web.Application(client_max_size=25 * 2**20)
    app.add_routes(fake.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        fake.port = runner.addresses[0][1]
        fake.address = f"http://127.0.0.1:{fake.port}"
        yield fake
    finally:
        await runner.cleanup()


def _response(data: object, status: int, headers: dict[str, str]) -> web.Response:
    # discord.py takes a 429 without Via for a ban, and reads JSON only under exactly this content type.
    headers = headers | {"Via": "1.1 loopback"}
    if data is None:
        return web.Response(status=204, headers=headers)
    body = json.dumps(payloads.on_the_wire(data)).encode()
    return web.Response(body=body, status=status, headers=headers | {"Content-Type": "application/json"})
