"""The sandbox: a started game in a browser, with a page for changing seat and channel."""

import asyncio
import html
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from aiohttp import web
from simcord import ChannelHandle, MemberActor, SetupError
from simcord.preview import Preview

from bot.games.access import Caller, Person
from bot.games.record.atlas import EditionName, send_atlas
from bot.sandbox.offline import OfflineServer, offline_bot, offline_server
from bot.sandbox.scheduler import PolledScheduler
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.errors import Refused

_TICK_SECONDS = 0.25

_PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Turnkeeper sandbox</title>
<style>body{{font:18px/2 system-ui;background:#313338;color:#dbdee1;max-width:30em;margin:2em auto;padding:0 1em}}
a{{color:#00a8fc}}h2,h3,ul{{margin:0}}h2{{margin-top:1em}}h3{{font-size:1em}}</style>
<h1>Turnkeeper sandbox</h1><p>Choose a seat and a channel. Your browser's Back button returns here.</p>{seats}"""


@dataclass(frozen=True, slots=True)
class Addresses:
    """The URLs of the sandbox's pages."""

    game: str
    seats: str
    atlas: str


def _seat_path(person: MemberActor, channel: ChannelHandle) -> str:
    """The part of a URL that names a person in a channel."""
    return f"{person.id}-{channel.id}"


class _BrowserView:
    """What the browser shows. simcord previews one channel at a time, so a change reopens it at the same address."""

    def __init__(self, server: OfflineServer, people: list[MemberActor], port: int) -> None:
        self._server = server
        self._people = people
        self._port = port
        self._preview: Preview | None = None
        self._preview_lock = asyncio.Lock()

    async def show(self, person: MemberActor, channel: ChannelHandle) -> str:
        async with self._preview_lock:
            old = self._preview
            await self.close()
            others = [one for one in self._people if one is not person and self._server.can_read(one, channel)]
            self._preview = self._server.env.preview(
                channel, viewers=[person, *others], layout="channel", port=self._port
            )
            if old is not None:
                self._preview.capability = old.capability
            await self._preview.__aenter__()
            self._port = urlsplit(self._preview.url).port or 0
            return self._preview.url

    async def close(self) -> None:
        if self._preview is not None:
            await self._preview.close()

    async def keep_time(self, scheduler: PolledScheduler) -> None:
        """Run simcord's clock, which otherwise stands still, and show what falls due."""
        bot = self._server.bot
        out_of_date = False
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self._server.set_clock()
            if scheduler.is_due():
                await bot.catch_up()
                out_of_date = True
            async with self._preview_lock:
                assert self._preview is not None
                self._preview.capture_time = self._server.env.now()
                # Only after a change: simcord refuses a tap on a page that has been published again since.
                if out_of_date:
                    # It also refuses to refresh during a command, so that is left to the next tick.
                    with suppress(SetupError):
                        await self._preview.refresh()
                        out_of_date = False

    def _seats(self) -> dict[str, tuple[MemberActor, ChannelHandle]]:
        channels = self._server.text_channels()
        return {
            _seat_path(person, channel): (person, channel)
            for person in self._people
            for channel in channels
            if self._server.can_read(person, channel)
        }

    async def list_seats(self, request: web.Request) -> web.Response:
        listing = ""
        for person in self._people:
            links_by_category = defaultdict[str, str](str)
            for seat, (reader, channel) in self._seats().items():
                if reader is person:
                    link = f'<li><a href="{seat}">#{html.escape(str(channel.name))}</a></li>'
                    if edition := self._edition_at(person, channel):
                        link += f'<li><a href="{seat}/atlas">The atlas, {edition} edition</a></li>'
                    links_by_category[html.escape(self._server.category_of(channel))] += link
            listing += f"<h2>{person.name}</h2>"
            for category, links in links_by_category.items():
                listing += f'<h3>{category}</h3><ul aria-label="{person.name} in {category}">{links}</ul>'
        return web.Response(text=_PAGE.format(seats=listing), content_type="text/html")

    def _edition_at(self, person: MemberActor, channel: ChannelHandle) -> EditionName | None:
        """The atlas to list under a channel: a person's own under their home, the public's under announcements."""
        if channel.id == self._server.home_of(person).id and channel.id != self._server.lobby.id:
            return "moderator" if person is self._server.moderator else "faction"
        return "public" if channel.name == "announcements" else None

    async def open_atlas(self, request: web.Request) -> web.Response:
        seat = self._seats().get(request.match_info["seat"])
        if seat is None or (edition := self._edition_at(*seat)) is None:
            raise web.HTTPNotFound
        person, channel = seat
        caller = Caller(Person(person.id, person.name), self._server.guild.id, channel.id)
        try:
            done = await send_atlas(self._server.bot.games, caller, edition)
        except Refused as refusal:
            raise web.HTTPForbidden(text=str(refusal)) from None
        return web.Response(body=done.value.files[0].data, content_type="text/html")

    async def take_seat(self, request: web.Request) -> web.Response:
        if (seat := self._seats().get(request.match_info["seat"])) is None:
            raise web.HTTPNotFound
        raise web.HTTPSeeOther(await self.show(*seat))


@asynccontextmanager
async def open_sandbox(rules: AnyRuleSet, scenario: str | None = None, port: int = 0) -> AsyncIterator[Addresses]:
    """Start a game on an offline server, and serve it on loopback until the block ends."""
    with TemporaryDirectory() as folder:
        bot = offline_bot(Path(folder))
        bot.scheduler = scheduler = PolledScheduler(bot.games, bot.outbox)
        async with offline_server(bot) as server:
            player = server.person("Player")
            await server.create_game(rules, "Sandbox", scenario)
            await player.slash(server.lobby, "game join")
            await server.moderator.slash(server.lobby, "game start")
            view = _BrowserView(server, [player, server.moderator], port)
            key = secrets.token_urlsafe(8)
            app = web.Application()
            app.router.add_get(f"/{key}/", view.list_seats)
            app.router.add_get(f"/{key}/{{seat}}", view.take_seat)
            app.router.add_get(f"/{key}/{{seat}}/atlas", view.open_atlas)
            runner = web.AppRunner(app, access_log=None)
            await runner.setup()
            try:
                game = await view.show(player, server.home_of(player))
                await web.TCPSite(runner, "127.0.0.1", 0).start()
                async with asyncio.TaskGroup() as tasks:
                    clock = tasks.create_task(view.keep_time(scheduler))
                    seats = f"http://127.0.0.1:{runner.addresses[0][1]}/{key}/"
                    yield Addresses(game, seats, f"{seats}{_seat_path(player, server.home_of(player))}/atlas")
                    clock.cancel()
            finally:
                await runner.cleanup()
                await view.close()
