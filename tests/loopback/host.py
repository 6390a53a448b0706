"""One server on the strict Discord, and the real process that runs its games."""

from discord import Permissions

from scripts.loopback import payloads
from scripts.loopback.errors import ErrorResponse
from scripts.loopback.people import Person
from scripts.loopback.process import bot_process, until


class Host:
    def __init__(self, discord, guild, folder, database_url, processes):
        self.discord = discord
        self.guild = guild
        self.bots = []
        # Starting a worker takes longer than all the rest of most tests.
        self.workers = 0
        self._folder = folder
        self._database_url = database_url
        self._processes = processes
        # Open to all, even in a server that hides the rest.
        lobby = Permissions(view_channel=True, send_messages=True, use_application_commands=True)
        everyone = {"id": guild.id, "type": 0, "allow": str(lobby.value), "deny": "0"}
        guild.add_channel(payloads.channel(payloads.new_id(), "general", overwrites=[everyone]))
        self.moderator = Person(discord, guild, "Moderator", manager=True)

    def person(self, name):
        return Person(self.discord, self.guild, name)

    async def start(self, seconds_ahead=0):
        process = self._process("run", seconds_ahead, TURNKEEPER_WORKERS=str(self.workers))
        bot = await self._processes.enter_async_context(process)
        self.bots.append(bot)
        await bot.online()
        return bot

    async def restart(self, seconds_ahead=0):
        self.bots[-1].process.terminate()
        await self.bots[-1].exit_code()
        return await self.start(seconds_ahead)

    async def doctor(self, arguments=None, **settings):
        """Its exit code, and its lines by subject."""
        async with self._process(f"doctor {arguments or f'--server {self.guild.id}'}", **settings) as process:
            code = await process.exit_code()
        assert "Traceback" not in process.log, process.log
        return code, {line[9:20].strip(): line for line in process.log.splitlines()}

    def _process(self, *arguments, **settings):
        return bot_process(self.discord.port, self._folder, self._database_url, *arguments, **settings)

    async def create(self, factions=3):
        return await self.moderator.slash(
            "general", "game create", ruleset="nova-terra", name="Tides", factions=factions
        )

    async def seat(self, name, faction):
        """A player, once their panel is pinned."""
        person = self.person(name)
        assert "You now play" in await person.slash("general", "game join", faction=faction)
        await until(lambda: faction.lower() in self.names() and self.panel(faction.lower()))
        return person

    async def lobby(self):
        """A running bot, and a game in which Ana plays Aurelia."""
        await self.start()
        assert "is ready" in await self.create()
        return await self.seat("Ana", "Aurelia")

    async def begin(self):
        """Start the game, and wait for its first turn to open."""
        await self.moderator.slash("moderators-desk", "game start")
        await until(lambda: " is open" in self.moderator.read("announcements"))

    async def resolve(self):
        """Resolve a turn that has only just opened."""
        return await self.moderator.press("Confirm", await self.moderator.slash("moderators-desk", "turn resolve"))

    def panel(self, channel):
        return [one for one in self.discord.channels[self.guild.channel_named(channel)] if one["pinned"]]

    def fail(self, route, error, times=1):
        def failing(asked):
            nonlocal times
            if asked == route and times:
                times -= 1
                raise ErrorResponse(error)

        self.discord.on_request = failing

    def refusals(self, status):
        return [one for one in self.discord.refused if one.status == status]

    def names(self):
        things = (*self.guild.channels.values(), *self.guild.roles.values(), *self.guild.commands.values())
        return sorted(thing["name"] for thing in things)
