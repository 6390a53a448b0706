"""Opening what a release stored: its database, and the Discord server that the database refers to."""

import json
import lzma
import re
import sys
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pytest
from simcord import ChannelHandle, GuildHandle, MemberActor, UserHandle
from simcord.backend import models
from simcord.enums import OverwriteType
from sqlalchemy import text

from bot.sandbox.offline import OfflineServer
from bot.store import schema
from bot.store.copying import copy_rows
from bot.store.database import Database
from tests.server import Person, Reply, Server

SETS = Path(__file__).parent / "sets"
RELEASES = sorted(folder for folder in SETS.iterdir() if folder.is_dir())
PLUG_IN = "tug-of-war"


@dataclass(frozen=True)
class FrozenGame:
    release: Path
    rules_id: str

    def read(self, name):
        return lzma.decompress((self.release / self.rules_id / f"{name}.xz").read_bytes())

    def export(self, moment):
        return self.read(f"{moment}.export.json")

    @property
    def plug_in_code(self):
        return (self.release / "plug-in" / "tug_of_war.py.txt").read_text(encoding="utf-8")


GAMES = [
    FrozenGame(release, shapes.parent.name) for release in RELEASES for shapes in sorted(release.glob("*/shapes.*"))
]


def each(games):
    return pytest.mark.parametrize("game", games, ids=lambda game: f"{game.release.name}/{game.rules_id}")


def load_plug_in(game, code, folder, monkeypatch):
    """The rule set that this code defines, as the package `tug_of_war`."""
    package = folder / "tug_of_war"
    package.mkdir(exist_ok=True)
    (package / "__init__.py").write_text(code, encoding="utf-8")
    (package / "starter.toml").write_bytes((game.release / "plug-in" / "starter.toml").read_bytes())
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    sys.modules.pop("tug_of_war", None)
    rules = __import__("tug_of_war").RULES
    del sys.modules["tug_of_war"]
    return rules


class OldServer(Server):
    """The server in which a frozen game was played, with today's bot in it."""

    def member(self, name):
        return Person(self, _actor(self.offline.guild, name))

    def buttons(self, action, channel):
        """The ids of that action's buttons in a channel, oldest first, each with its message."""
        stored = self.env.backend.messages[channel.id]
        return [
            (message, custom_id)
            for message in channel.history()
            for custom_id in re.findall(rf'"(tk:{action}:[^"]*)"', json.dumps(stored[message.id].components))
        ]

    async def press(self, person, action, channel=None, *, number=-1):
        message, custom_id = self.buttons(action, channel or person.home)[number]
        return Reply(await person.actor.click(message, custom_id=custom_id))

    async def export(self):
        return (await (await self.moderator("game export")).file())[1]


async def reopen(server, game, moment):
    """Restart the bot on a frozen database, which it must migrate for itself."""
    await server.bot.stop_work()
    await _put_database(game.read(f"{moment}.db"), server)
    discord_side = json.loads(game.read(f"{moment}.discord.json"))
    guild = _put_guild(discord_side, server.env)
    server.clock.now = datetime.fromisoformat(discord_side["now"])
    await server.restart()
    lobby = ChannelHandle(server.env, guild, server.env.backend.get_channel(discord_side["channels"][0]["id"]))
    offline = OfflineServer(server.env, guild, lobby, _actor(guild, "Moderator"))
    return OldServer(offline, server.clock, server.folder, server.database_url)


async def _put_database(data, server):
    with closing(Database(server.database_url)) as database:
        if database.file:
            for stale in database.file.parent.glob(f"{database.file.name}-*"):
                stale.unlink()
            database.file.write_bytes(data)
            return
        file = server.folder / "frozen.db"
        file.write_bytes(data)
        with database.writing_engine.begin() as connection:
            connection.execute(text("DROP SCHEMA public CASCADE"))
            connection.execute(text("CREATE SCHEMA public"))
        with closing(Database(str(file))) as frozen:
            schema.upgrade(database, schema.revision_of(frozen))
            with frozen.engine.connect() as source, database.writing_engine.begin() as target:
                copy_rows(source, target)


def _put_guild(frozen, env):
    backend = env.backend
    frozen = json.loads(json.dumps(frozen).replace(str(frozen["bot"]), str(backend.bot_user.id)))
    guild = backend.guilds[frozen["guild"]] = models.Guild(frozen["guild"], "Frozen", frozen["owner"])
    guild.roles = {role["id"]: models.Role(**role) for role in frozen["roles"]}
    for member in frozen["members"]:
        backend.users.setdefault(member["id"], models.User(id=member["id"], name=member["name"]))
        backend.add_member(guild.id, member["id"], roles=member["roles"])
    for channel in frozen["channels"]:
        overwrites = [models.Overwrite(**one | {"type": OverwriteType(one["type"])}) for one in channel["overwrites"]]
        backend.channels[channel["id"]] = models.Channel(**channel | {"overwrites": overwrites}, guild_id=guild.id)
        backend.messages[channel["id"]] = {}
        guild.channel_ids.append(channel["id"])
    for message in frozen["messages"]:
        posted = models.Message(**message, author_id=backend.bot_user.id, content="…", timestamp=frozen["now"])
        backend.messages[posted.channel_id][posted.id] = posted
    return GuildHandle(env, guild)


def _actor(guild, name):
    env = guild._env
    users = map(env.backend.get_user, env.backend.get_guild(guild.id).members)
    return MemberActor(env, guild, UserHandle(env, next(user for user in users if user.name == name)))
