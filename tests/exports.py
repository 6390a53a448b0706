"""Taking a game out of the offline server with `/game export`: to verify it, or to move it to another."""

from bot.games.record.archive import read_archive
from bot.games.record.verification import verify
from bot.sandbox.offline import OfflineServer
from tests.server import Person, Server


async def export(person):
    """The name and bytes of the file that `/game export` gives them."""
    return await (await person("game export")).file()


async def exported_archive(person):
    _, data = await export(person)
    return read_archive(data)


async def assert_verifies(server, *, states=None):
    """The game's whole history replays, and has that many states if a number is given."""
    archive = await exported_archive(server.moderator)
    assert [entry.why_not_replayed for entry in verify(archive)] == [None] * len(archive.history)
    assert len(archive.history) >= server.game.turn
    if states is not None:
        assert len(archive.history) == states


async def another_server(server, *people):
    """A second server of the same bot, and those people as its members."""
    other = Server(await OfflineServer.open(server.env, "Elsewhere"), server.clock, server.folder, server.database_url)
    return other, [Person(other, other.offline.guild.add_member(person.actor.user)) for person in people]
