"""One game's channels and roles in its server. Each step is recorded, so that the work can always be run again."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import discord
from sqlmodel import col, delete, select, update

from bot.delivery.grants import Grants
from bot.delivery.overwrites import (
    Overwrites,
    has_own_overwrite,
    is_deleted_role,
    overwrite_for,
    own_overwrite,
    set_each,
)
from bot.delivery.refusals import FAILURES, Setback, cure, stops_similar_calls
from bot.games.places import CONFERENCE
from bot.games.shared.layout import OUTDATED, Access, ChannelPlan, RolePlan, ServerLayout
from bot.store.database import Database
from bot.store.tables import DiscordPlace, Grant, Outgoing, PlannedDiscordPlace
from bot.store.transactions import Transaction

Made = TypeVar("Made", discord.Role, discord.abc.GuildChannel)


@dataclass(frozen=True, slots=True)
class _Step:
    doing: str
    run: Callable[[], Awaitable[None]]
    role: discord.Role | None = None
    """The existing role that it acts on."""


class GameChannelsAndRoles:
    """Makes, changes and deletes one game's channels and roles."""

    def __init__(self, guild: discord.Guild, database: Database, game_id: int, places: dict[str, DiscordPlace]) -> None:
        self._guild = guild
        self._database = database
        self._game_id = game_id
        self._places = places
        self._grants = Grants(guild, database, game_id)
        self._renames: list[_Step] = []

    async def match(self, layout: ServerLayout) -> list[Setback]:
        """Make the server match the layout, as far as it can. A step that fails holds up only those that need it."""
        planned = {plan.key for plan in layout.channels}
        closed = [place for key, place in self._places.items() if key.startswith(CONFERENCE) and key not in planned]
        # Taking access away comes first, since it is the step that must not wait on the others.
        setbacks = await self._run_steps(self._revocation(*one) for one in await self._grants.held() - layout.grants)
        setbacks += await self._run_steps(_Step("closing a conference", partial(self._remove, one)) for one in closed)
        setbacks += await self._run_steps(
            _Step(f"setting up {plan.label}", partial(self._build_role, plan, layout))
            for plan in layout.roles
            if self._differs(plan)
        )
        setbacks += await self._run_steps(
            _Step(f"setting up {plan.label}", partial(self._build_channel, plan))
            for plan in layout.channels
            if self._differs(plan) and all(key in self._places for key in (plan.category, *plan.access) if key)
        )
        due = sorted(layout.grants - await self._grants.held())
        setbacks += await self._run_steps(self._grant(key, user_id) for key, user_id in due if key in self._places)
        # Last and one by one, because Discord allows a channel only two renames in ten minutes.
        for rename in self._renames:
            setbacks += await self._run_steps([rename])
        return setbacks

    async def clear(self) -> dict[str, Setback]:
        """Delete everything. Returns, by name, what Discord forbids deleting; any other failure is raised."""
        left_standing = {}
        for place in sorted(self._places.values(), key=lambda place: place.discord_id, reverse=True):
            found = self._find(place)
            try:
                await self._remove(place)
            except discord.Forbidden as error:
                name = _shown_as(found)
                # No cure is given, since nothing will be left of the game to try again.
                left_standing[name] = Setback(f"deleting {name}", error, None)
        return left_standing

    async def _run_steps(self, steps: Iterable[_Step]) -> list[Setback]:
        """Take steps of one kind, until one fails as the rest would."""
        setbacks = []
        for step in steps:
            try:
                await step.run()
            except FAILURES as error:
                setbacks.append(Setback(step.doing, error, cure(error, self._guild.me, step.role)))
                if stops_similar_calls(error, self._guild.me):
                    break
        return setbacks

    def _grant(self, key: str, user_id: int) -> _Step:
        give = partial(self._grants.give, key, self._places[key].discord_id, user_id)
        return _Step("giving someone their role", give, self._role_of(key))

    def _revocation(self, key: str, user_id: int) -> _Step:
        role_id = self._places[key].discord_id if key in self._places else None
        return _Step("taking a role back", partial(self._grants.take, key, role_id, user_id), self._role_of(key))

    def _differs(self, plan: RolePlan | ChannelPlan) -> bool:
        return plan.key not in self._places or self._places[plan.key].shape != plan.shape

    def _role_of(self, key: str) -> discord.Role | None:
        return self._guild.get_role(self._places[key].discord_id) if key in self._places else None

    def _find(self, place: DiscordPlace) -> discord.Role | discord.abc.GuildChannel | None:
        return self._guild.get_role(place.discord_id) or self._guild.get_channel(place.discord_id)

    async def _remove(self, place: DiscordPlace) -> None:
        with suppress(discord.NotFound):
            target = self._find(place) or await self._guild.fetch_channel(place.discord_id)
            await target.delete()
        del self._places[place.key]
        await self._database.execute(
            delete(DiscordPlace).where(col(DiscordPlace.game_id) == self._game_id, col(DiscordPlace.key) == place.key),
            delete(Outgoing).where(col(Outgoing.game_id) == self._game_id, col(Outgoing.place) == place.key),
        )

    async def _remember(self, key: str, discord_id: int, shape: str) -> None:
        place = self._places[key] = DiscordPlace(game_id=self._game_id, key=key, discord_id=discord_id, shape=shape)

        def store(session: Transaction) -> None:
            session.merge(place)
            session.exec(
                delete(PlannedDiscordPlace).where(
                    col(PlannedDiscordPlace.game_id) == self._game_id, col(PlannedDiscordPlace.key) == key
                )
            )

        await self._database.write(store)

    async def _note_intent(self, key: str) -> int | None:
        """Note that the place is about to be made. If that was noted before, the id above which it may exist."""
        newest = max(one.id for one in (*self._guild.roles, *self._guild.channels))

        def store(session: Transaction) -> int | None:
            if earlier := session.get(PlannedDiscordPlace, (self._game_id, key)):
                return earlier.newer_than
            session.add(PlannedDiscordPlace(game_id=self._game_id, key=key, newer_than=newest))
            return None

        return await self._database.write(store)

    async def _unrecorded(self, namesakes: list[Made], newer_than: int) -> Made | None:
        """The one among the namesakes that the bot made and then failed to record, if any."""
        recent = {one.id: one for one in namesakes if one.id > newer_than}
        recorded = await self._database.values(
            select(DiscordPlace.discord_id).where(col(DiscordPlace.discord_id).in_(recent))
        )
        return next((one for key, one in recent.items() if key not in recorded), None)

    async def _build_role(self, plan: RolePlan, layout: ServerLayout) -> None:
        if role := self._role_of(plan.key):
            self._renames.append(_Step(f"renaming @{role.name}", partial(self._rename, role, plan), role))
            return
        await self._forget_uses_of(plan.key, layout)
        if (newer_than := await self._note_intent(plan.key)) is not None:
            namesakes = [role for role in await self._guild.fetch_roles() if role.name == plan.name]
            role = await self._unrecorded(namesakes, newer_than)
        role = role or await self._guild.create_role(name=plan.name, permissions=discord.Permissions.none())
        await self._remember(plan.key, role.id, plan.shape)

    async def _rename(
        self, target: discord.Role | discord.TextChannel | discord.CategoryChannel, plan: RolePlan | ChannelPlan
    ) -> None:
        await target.edit(name=plan.name)
        await self._remember(plan.key, target.id, plan.shape)

    async def _forget_uses_of(self, role: str, layout: ServerLayout) -> None:
        """Forget who held a role and which channels it opened, since the one that replaces it starts with neither."""
        uses = (self._places.get(plan.key) for plan in layout.channels if role in plan.access)
        keys = [place.key for place in uses if place and place.shape and not place.shape.endswith(OUTDATED)]
        for key in keys:
            self._places[key].shape += OUTDATED
        opened = update(DiscordPlace).where(col(DiscordPlace.game_id) == self._game_id, col(DiscordPlace.key).in_(keys))
        await self._database.execute(
            delete(Grant).where(col(Grant.game_id) == self._game_id, col(Grant.role) == role),
            opened.values(shape=col(DiscordPlace.shape) + OUTDATED),
        )

    async def _build_channel(self, plan: ChannelPlan) -> None:
        me = self._guild.me
        overwrites: Overwrites = {
            me: own_overwrite(me),
            **{await self._target(role): overwrite_for(access, me) for role, access in plan.access.items()},
        }
        # Only the category's id is used, and the gateway may not have put a new one in the cache yet.
        category: Any = discord.Object(self._places[plan.category].discord_id) if plan.category else None
        channel = await self._existing_channel(plan)
        if isinstance(channel, discord.TextChannel | discord.CategoryChannel):
            if self._keeps_servers_overwrites(channel, plan):
                await set_each(channel, overwrites, {one.discord_id for one in self._places.values()})
            else:
                await channel.edit(overwrites=overwrites)
            if isinstance(channel, discord.TextChannel) and channel.category is None:
                await channel.edit(category=category)
            place = self._places.get(plan.key)
            # A name that the server chose stays until the game has a new one.
            if place and channel.name != plan.name and not plan.was_named_alike(place.shape):
                self._renames.append(_Step(f"renaming #{channel.name}", partial(self._rename, channel, plan)))
                return
        elif category is None:
            channel = await self._guild.create_category(plan.name, overwrites=overwrites)
        else:
            channel = await self._guild.create_text_channel(
                plan.name, category=category, topic=plan.topic, overwrites=overwrites
            )
        await self._remember(plan.key, channel.id, plan.shape)

    def _keeps_servers_overwrites(self, channel: discord.abc.GuildChannel, plan: ChannelPlan) -> bool:
        """Whether it is an open channel on which the server has set its own, which only a repair removes."""
        place = self._places.get(plan.key)
        if plan.access.get(None) is Access.NONE or place is None or not place.shape:
            return False
        ours = {self._guild.me.id, *(one.discord_id for one in self._places.values())}
        if None in plan.access:
            ours.add(self._guild.default_role.id)
        return any(target.id not in ours and not is_deleted_role(target) for target in channel.overwrites)

    async def _existing_channel(self, plan: ChannelPlan) -> discord.abc.GuildChannel | discord.Thread | None:
        if place := self._places.get(plan.key):
            with suppress(discord.NotFound):
                return self._guild.get_channel(place.discord_id) or await self._guild.fetch_channel(place.discord_id)
        if (newer_than := await self._note_intent(plan.key)) is None:
            return None
        namesakes: list[discord.abc.GuildChannel] = [
            one for one in await self._guild.fetch_channels() if one.name == plan.name and has_own_overwrite(one)
        ]
        return await self._unrecorded(namesakes, newer_than)

    async def _target(self, key: str | None) -> discord.Role:
        """The `Role` for a key: discord.py takes anything else in a new channel's overwrites for a member."""
        if key is None:
            return self._guild.default_role
        role_id = self._places[key].discord_id
        return self._guild.get_role(role_id) or await self._guild.fetch_role(role_id)


def _shown_as(found: discord.Role | discord.abc.GuildChannel | None) -> str:
    if isinstance(found, discord.Role):
        return f"@{found.name}"
    if isinstance(found, discord.CategoryChannel):
        return f"the category {found.name}"
    return f"#{found.name}" if found else "a hidden channel"
