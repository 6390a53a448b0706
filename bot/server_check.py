"""`turnkeeper doctor --server`: tries in a real server all that a game needs, and removes what it made."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from io import BytesIO

import discord
from PIL import Image
from sqlmodel import select

from bot.delivery.overwrites import Overwrites, overwrite_for, own_overwrite
from bot.delivery.permissions import MOST_CHANNELS, MOST_ROLES, advice_on_permissions, invite_url, lacking
from bot.delivery.refusals import FAILURES, cure, reason
from bot.delivery.waits import bound_waits
from bot.delivery.wire import send_arguments
from bot.games.shared.layout import Access
from bot.health import Finding, Severity
from bot.messages import File
from bot.render.parts import MessagePart
from bot.settings import Settings
from bot.store import schema
from bot.store.database import Database
from bot.store.tables import DiscordPlace, Game
from rules.core.errors import Refused
from rules.core.wording.prose import count, listed

Show = Callable[[Finding], None]

_NAME = "turnkeeper-check"
_ROLE_LIMIT = (
    "Discord limits how many roles a server makes in a day or two. Until that wait is over, a new game or a faction's "
    "first player gets no channel here."
)


async def check_server(settings: Settings, guild_id: int, show: Show) -> None:
    """Log in, and try each thing in that server. It does not open the gateway, so the bot may be running."""
    application_id = settings.application_id()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents.none()) as client:
        bound_waits(client.http)
        try:
            await client.login(settings.token)
            guild = await client.fetch_guild(guild_id)
            assert client.user is not None
            me = await guild.fetch_member(client.user.id)
        except discord.LoginFailure:
            text = "Discord rejected DISCORD_TOKEN: reset it on your application's Bot page."
            show(Finding("server", Severity.FAILED, text))
        except (discord.NotFound, discord.Forbidden) as error:
            text = f"I am not in that server ({reason(error)}). Check the id, or open {invite_url(application_id)}"
            show(Finding("server", Severity.FAILED, text))
        except FAILURES as error:
            show(Finding("server", Severity.FAILED, f"Discord could not be asked ({reason(error)}). Try again."))
        else:
            show(Finding("server", Severity.OK, f"Logged in as {me.name}, in {guild.name}."))
            await _ServerCheck(client, me, show).run(_places_in(settings, guild_id))


def _places_in(settings: Settings, guild_id: int) -> set[int]:
    """The ids of the channels and roles that games already have there. Plain `doctor` reports a bad database."""
    with suppress(Refused), closing(Database(settings.database_url)) as database, database.explained():
        if schema.revision_of(database):
            with database.reading() as session:
                return set(session.exec(select(DiscordPlace.discord_id).join(Game).where(Game.guild_id == guild_id)))
    return set()


class _ServerCheck:
    """Tries each thing in turn, and keeps a list of what it must remove."""

    def __init__(self, client: discord.Client, me: discord.Member, show: Show) -> None:
        self._client = client
        self._me = me
        self._guild = me.guild
        self._show = show
        self._made: list[tuple[str, Callable[[], Awaitable[object]]]] = []
        """Each thing's name, and the call that removes it."""

    async def run(self, places: set[int]) -> None:
        try:
            self._permissions()
            await self._commands()
            role = await self._roles()
            await self._role_order([one for one in self._guild.roles if one.id in places])
            channel = await self._channels(role)
            message = await self._picture(channel) if channel else None
            if message:
                await self._message(message)
            else:
                untried = ["pin", "edit", "history"] if channel else ["picture", "pin", "edit", "history"]
                for subject in untried:
                    self._show(Finding(subject, Severity.WARNING, "Not tried, because of the failure above."))
        finally:
            await self._clean_up()

    @asynccontextmanager
    async def _trying(
        self, subject: str, what: str, role: discord.Role | None = None, *, if_limited: str = ""
    ) -> AsyncIterator[None]:
        """Reports a failure of Discord's, and goes on after the block. `if_limited` explains a long rate limit."""
        try:
            yield
        except FAILURES as error:
            advice = cure(error, self._me, role) or "Try again later."
            if if_limited and isinstance(error, discord.RateLimited):
                advice = if_limited
            self._show(Finding(subject, Severity.FAILED, f"Could not {what} ({reason(error)}). {advice}"))

    def _passed(self, subject: str, text: str) -> None:
        self._show(Finding(subject, Severity.OK, text))

    def _permissions(self) -> None:
        if missing := lacking(self._me):
            text = f"Give my role {listed(missing)}, under Server Settings → Roles."
            self._show(Finding("permissions", Severity.FAILED, text))
        if advice := advice_on_permissions(self._me):
            self._show(Finding("permissions", Severity.WARNING, advice))
        if not (missing or advice):
            self._passed("permissions", "I hold all that the invite link asks for.")

    async def _commands(self) -> None:
        http = self._client.http
        application_id = self._client.application_id or self._me.id
        async with self._trying("commands", "register a command"):
            try:
                command = await http.upsert_guild_command(
                    application_id, self._guild.id, {"name": _NAME, "description": "A test, gone in a moment."}
                )
            except discord.Forbidden as error:
                text = f"I may not have commands here ({reason(error)}). Open {invite_url(application_id)}"
                self._show(Finding("commands", Severity.FAILED, text))
                return
            self._made.append(
                (f"/{_NAME}", partial(http.delete_guild_command, application_id, self._guild.id, command["id"]))
            )
            if registered := await http.get_global_commands(application_id):
                self._passed("commands", f"Registered a test command. The bot has {len(registered)} of its own.")
            else:
                text = "Registered a test command. The bot's own appear when `turnkeeper run` first starts."
                self._show(Finding("commands", Severity.WARNING, text))

    async def _roles(self) -> discord.Role | None:
        role = None
        room = MOST_ROLES - len(self._guild.roles)
        async with self._trying("roles", "make a role", if_limited=_ROLE_LIMIT):
            role = await self._guild.create_role(name=_NAME, permissions=discord.Permissions.none())
            self._made.append((f"@{_NAME}", role.delete))
            async with self._trying("roles", "give a role and take it back", role):
                await self._me.add_roles(role)
                await self._me.remove_roles(role)
                self._passed("roles", f"Made one, gave it and took it back. There is room for {room}.")
        return role

    async def _role_order(self, game_roles: list[discord.Role]) -> None:
        """Try to edit the highest of the games' roles. If the bot can manage that, it can manage them all."""
        if game_roles:
            highest = max(game_roles)
            async with self._trying("role order", f"manage @{highest.name}", highest):
                await highest.edit(name=highest.name)
                self._passed("role order", f"My role is above the games' {count(len(game_roles), 'role')}.")

    async def _channels(self, role: discord.Role | None) -> discord.TextChannel | None:
        me = self._me
        guild = self._guild
        channel = None
        private: Overwrites = {me: own_overwrite(me), guild.default_role: overwrite_for(Access.NONE, me)}
        async with self._trying("channels", "make a private channel and set its permissions"):
            room = MOST_CHANNELS - len(await guild.fetch_channels())
            category = await guild.create_category(_NAME, overwrites=private)
            self._made.append((f"the category {_NAME}", category.delete))
            channel = await guild.create_text_channel(_NAME, category=category, overwrites=private)
            self._made.append((f"#{_NAME}", channel.delete))
            if role:
                for access in (Access.WRITE, Access.READ):
                    await channel.edit(overwrites=private | {role: overwrite_for(access, me)})
            self._passed("channels", f"Made a private one in a category. There is room for at most {room}.")
        return channel

    async def _picture(self, channel: discord.TextChannel) -> discord.Message | None:
        picture = BytesIO()
        Image.new("RGB", (64, 64), "steelblue").save(picture, "PNG")
        part = MessagePart(text="A test.", files=[File("test.png", picture.getvalue(), "A blue square")])
        message = None
        async with self._trying("picture", "post a picture"):
            message = await channel.send(**send_arguments(part))
            self._passed("picture", "Posted one in an embed.")
        return message

    async def _message(self, message: discord.Message) -> None:
        async with self._trying("pin", "pin a message"):
            await message.pin()
            self._passed("pin", "Pinned the message.")
        async with self._trying("edit", "edit a message"):
            await message.edit(embed=discord.Embed(description="Edited."))
            self._passed("edit", "Edited it.")
        async with self._trying("history", "read the channel's history"):
            if message.id in [one.id async for one in message.channel.history(limit=10)]:
                self._passed("history", "Found it in the channel's history.")
            else:
                text = "Discord shows me an empty channel. Give my role Read Message History."
                self._show(Finding("history", Severity.FAILED, text))

    async def _clean_up(self) -> None:
        is_clean = True
        for name, remove in reversed(self._made):
            try:
                with suppress(discord.NotFound):
                    await remove()
            except FAILURES as error:
                is_clean = False
                text = f"Could not remove {name} ({reason(error)}). Please delete it yourself."
                self._show(Finding("clean-up", Severity.FAILED, text))
        if is_clean:
            self._passed("clean-up", "Nothing that I made is left.")
