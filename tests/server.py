"""An offline Discord server for tests, in which people type commands and read what comes back."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import discord

from bot.sandbox.confirming import confirmed
from bot.sandbox.offline import OfflineServer, offline_bot
from bot.sandbox.transcript import message_text
from tests.stored_game import StoredGame

MONDAY_NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


class MovableClock:
    def __init__(self):
        self.now = MONDAY_NOON

    def __call__(self):
        return self.now


def text_of(messages):
    """As it reads on screen, without the escapes."""
    return "\n\n".join(map(message_text, messages)).replace("\\", "")


@dataclass
class Reply:
    result: object

    @property
    def messages(self):
        return [one.message for one in (self.result.response, *self.result.followups) if one is not None]

    @property
    def text(self):
        return text_of(self.messages)

    async def file(self):
        """The name and bytes of its one attachment, as a command takes them."""
        [attachment] = [one for message in self.messages for one in message.attachments]
        return attachment.filename, await attachment.read()

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return repr(self.text)


class Person:
    def __init__(self, server, actor):
        self.server = server
        self.actor = actor
        self.id = actor.id

    @property
    def home(self):
        """Their faction's channel, or the moderators' desk."""
        return self.server.offline.home_of(self.actor)

    async def __call__(self, command, channel=None, /, **options):
        options = {name: value.actor if isinstance(value, Person) else value for name, value in options.items()}
        return Reply(await self.actor.slash(channel or self.home, command, **options))

    async def order(self, *lines):
        """Give orders that must all be accepted."""
        for line in lines:
            reply = await self("order add", text=line)
            assert "Order noted" in reply, reply
        return reply

    async def confirmed(self, command, **options):
        return await self.press("Confirm", await self(command, **options))

    async def insisting(self, command, channel=None, /, **options):
        """Give a command, and confirm it if that is asked."""
        return Reply(await confirmed(self.actor, (await self(command, channel, **options)).result))

    async def press(self, label, where=None, *, under=""):
        """The newest button with that label, in a reply or in a channel (by default their own)."""
        messages = where.messages if isinstance(where, Reply) else (where or self.home).history(viewer=self.actor)
        message = [one for one in messages if f"[{label}]" in message_text(one) and under in text_of([one])][-1]
        return Reply(await self.actor.click(message, label=label))

    def button_id(self, label, *, under=""):
        """The id of the newest button with that label in their channel."""
        messages = [one for one in self.home.history(viewer=self.actor) if under in text_of([one])]
        buttons = [item for one in messages for row in one.components for item in row.children]
        return [item.custom_id for item in buttons if getattr(item, "label", "") == label][-1]

    async def press_gone(self, custom_id):
        """Press a button that has since been taken away, as a client that is a moment behind can."""
        view = discord.ui.View().add_item(discord.ui.Button(label="Gone", custom_id=custom_id))
        view.stop()
        message = await self.server.bot.get_channel(self.home.id).send(view=view)
        return Reply(await self.actor.click(message, label="Gone"))

    async def choose(self, label, screen):
        """Pick from one of a screen's menus."""
        message = screen.messages[-1]
        menus = [item for row in message.components for item in row.children if hasattr(item, "options")]
        found = [(menu, option) for menu in menus for option in menu.options if option.label == label]
        assert found, screen
        return Reply(await self.actor.select(message, [found[0][1].value], custom_id=found[0][0].custom_id))

    async def submit(self, shown, **values):
        return Reply(await self.actor.submit_modal(shown.result, values))

    async def suggestions(self, command, option, typed="", **filled):
        return [one["name"] for one in await self.actor.autocomplete(self.home, command, option, typed, **filled)]

    def can_read(self, channel):
        return self.server.offline.can_read(self.actor, channel)

    @property
    def inbox(self):
        return text_of(self.home.history())

    @property
    def sees(self):
        """Everything in the server that they can read."""
        channels = (channel for channel in self.server.offline.text_channels() if self.can_read(channel))
        return "\n\n".join(text_of(channel.history(viewer=self.actor)) for channel in channels)


class Server:
    def __init__(self, offline: OfflineServer, clock, folder, database_url):
        self.offline = offline
        self.env = offline.env
        self.lobby = offline.lobby
        self.clock = clock
        self.folder = folder
        self.moderator = Person(self, offline.moderator)
        self.database_url = database_url

    @property
    def bot(self):
        return self.offline.bot

    @property
    def game(self):
        """What is stored of this server's first game."""
        return StoredGame(self.bot.database, self.offline.guild.id)

    def person(self, name):
        return Person(self, self.offline.person(name))

    def channel(self, name):
        return self.offline.channel(name)

    def read(self, name):
        return text_of(self.channel(name).history())

    async def state(self, game_id=1):
        return await self.bot.games.read(game_id, lambda campaign: campaign.state)

    def pinged(self, channel):
        """Who was notified by the newest message there that notified anyone."""
        messages = self.env.backend.messages[channel.id].values()
        return [list(message.ping_user_ids) for message in messages if message.ping_user_ids][-1]

    async def create(self, ruleset="nova-terra", name="Tides", **options):
        return await self.moderator("game create", self.lobby, ruleset=ruleset, name=name, **options)

    async def play(self, ruleset="nova-terra", players=2, **options):
        """A started game. The players have the first seats, and by default there are no others."""
        reply = await self.create(ruleset, **{"factions": max(players, 2), **options})
        assert "is ready" in reply, reply
        people = [self.person(f"Player {number + 1}") for number in range(players)]
        for person in people:
            await person("game join")
        await self.moderator("game start")
        return people

    async def resolve(self):
        """Resolve the turn, however young it is."""
        return await self.moderator.insisting("turn resolve")

    async def wait(self, **duration):
        """Move the clock on, and have the bot do what has fallen due."""
        self.clock.now += timedelta(**duration)
        await self.bot.catch_up()
        await self.env.settle()

    async def hear(self, event, *arguments):
        """Have the bot hear of something that simcord never does, such as a lost connection."""
        listeners = self.bot.extra_events[f"on_{event}"]
        await asyncio.gather(*(listener(*arguments) for listener in listeners))
        await self.wait()

    async def restart(self, **settings):
        await self.bot.stop_work()
        await self.env.restart_bot(offline_bot(self.folder, self.clock, database_url=self.database_url, **settings))
        await self.env.settle()
