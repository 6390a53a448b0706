"""Games that tests start from. The first test to ask for one gives the commands, and later ones get a copy."""

import pickle
from dataclasses import dataclass
from functools import wraps

from simcord import MemberActor, UserHandle
from simcord.backend.serializers import guild_create_payload

from tests import shortcuts
from tests.databases import all_rows, insert_rows
from tests.server import MONDAY_NOON, Person, Server

# simcord's ties to the running bot, its logs, and what is the same on every server.
_NOT_COPIED = ("clock", "subscribers", "transcript", "http_requests", "commands")


@dataclass(frozen=True)
class _PreparedGame:
    rows: dict
    discord_side: bytes
    secrets: bytes
    player_ids: list


_prepared = {}
"""By the set-up and its pickled arguments."""


def prepared(set_up):
    """Decorate a set-up that several tests begin with. It takes `server` first, and returns a sequence of people.

    A copy has the rows and the Discord server, but not the bot's memory, such as its open screens.
    """

    @wraps(set_up)
    async def start(server, *arguments, **options):
        return await server.prepare(set_up, *arguments, **options)

    return start


class ServerWithPreparedGames(Server):
    """It takes a prepared game, unless the test has already done or patched something that could alter it."""

    def __init__(self, offline, clock, folder, database_url, secrets, monkeypatch):
        super().__init__(offline, clock, folder, database_url)
        self._secrets = secrets
        self._monkeypatch = monkeypatch
        self._first_discord_side = self._discord_side()
        self._bot_was_reached = False

    @property
    def bot(self):
        # A test may replace any part of it.
        self._bot_was_reached = True
        return super().bot

    async def play(self, ruleset="nova-terra", players=2, **options):
        return await self.prepare(Server.play, ruleset, players, **options)

    async def prepare(self, set_up, *arguments, **options):
        """Run the set-up on this server, or copy what it made before. Returns its people."""
        if not self._is_untouched():
            return await set_up(self, *arguments, **options)
        key = set_up, pickle.dumps((arguments, options))
        if key in _prepared:
            return await self._copy(_prepared[key])
        people = await set_up(self, *arguments, **options)
        assert self.clock.now == MONDAY_NOON, "A copy would not have the clock that this set-up has moved."
        _prepared[key] = _PreparedGame(
            rows=all_rows(self.bot.database),
            discord_side=self._discord_side(),
            secrets=pickle.dumps(self._secrets.sources),
            player_ids=[person.id for person in people],
        )
        return people

    async def restart(self, **settings):
        with shortcuts.with_known_commands():
            await super().restart(**settings)

    def _is_untouched(self):
        return (
            not self._bot_was_reached
            and self.clock.now == MONDAY_NOON
            and not any(vars(self._monkeypatch).values())
            and self._discord_side() == self._first_discord_side
        )

    def _discord_side(self):
        return pickle.dumps({name: value for name, value in vars(self.env.backend).items() if name not in _NOT_COPIED})

    async def _copy(self, game):
        """Put the game under the running bot, and return its players."""
        insert_rows(self.bot.database, game.rows)
        self._secrets.sources = pickle.loads(game.secrets)
        backend = self.env.backend
        vars(backend).update(pickle.loads(game.discord_side))
        guild = self.offline.guild
        guild._guild = backend.get_guild(guild.id)
        # Straight into discord.py's cache, since an event would tell the bot that it had joined or been away.
        self.bot._connection._add_guild_from_data(guild_create_payload(backend, guild._guild))
        await self.bot.scheduler.wake()
        users = [UserHandle(self.env, backend.get_user(user_id)) for user_id in game.player_ids]
        return [Person(self, MemberActor(self.env, guild, user)) for user in users]
