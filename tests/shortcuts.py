"""Shortcuts past work and waits that one bot never notices, and that add up over the tests' hundreds of bots.

The tests of real processes take none of these shortcuts.
"""

from contextlib import contextmanager
from importlib import import_module

import pytest
from discord.app_commands import CommandTree
from discord.utils import DISCORD_EPOCH
from hypothesis.internal.conjecture import providers
from simcord import Env
from simcord.backend import Backend

from bot.app import Turnkeeper
from bot.store import backups, database, engines

_SECONDS_BETWEEN_LOOKS = 0.005

_sync = CommandTree.sync
_registered_commands = {}
"""What simcord holds once the bot's commands have been registered with it."""


def share_compiled_statements(patch):
    """Have SQLAlchemy compile each statement once for all engines. It keeps them by the dialect object."""
    dialects = {}
    compiled = {}

    def engine_for(address):
        engine = engines.engine_for(address)
        shared = dialects.get(address.drivername)
        # A dialect is set up by its own engine's first connection, and some engines never connect.
        if shared is None or shared.server_version_info is None:
            dialects[address.drivername] = engine.dialect
        else:
            engine.dialect = shared
        engine.update_execution_options(compiled_cache=compiled)
        return engine

    patch.setattr(database, "engine_for", engine_for)


def never_wait_for_the_disk(patch):
    """A commit need not outlive a power cut."""
    patch.setattr(engines, "_PRAGMAS", (*engines._PRAGMAS, "synchronous=OFF"))


def draw_no_constants(patch):
    """Hypothesis would parse every loaded module for values to try, and a test's examples would depend on those."""
    patch.setattr(providers, "_get_local_constants", lambda: providers._local_constants)


def settle_promptly(patch):
    """Waiting for the bot to finish, simcord often sleeps through one whole interval, which is 50 ms."""
    patch.setattr(Env, "_validate_idle", lambda env, idle: _SECONDS_BETWEEN_LOOKS)


def count_ids_by_the_minute(patch):
    """simcord dates each id by its clock, which jumps whenever one of the bot's timers runs out on a busy machine.

    Ids would then differ from run to run, and a copied game's old messages would sort after its new ones.
    """

    def snowflake(backend):
        minute = backend.clock.now().replace(second=0, microsecond=0)
        return backend._allocate_at(int(minute.timestamp() * 1000) - DISCORD_EPOCH)

    patch.setattr(Backend, "snowflake", snowflake)


@contextmanager
def without_migrating():
    """A bot that starts in this block takes its database to be up to date."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backups, "migrate", lambda database, folder: None)
        yield


@contextmanager
def with_known_commands():
    """A bot that starts in this block neither runs its cogs' modules again nor describes its commands again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Turnkeeper, "load_extension", _set_up_extension)
        patch.setattr(CommandTree, "sync", _register_commands)
        yield


async def _set_up_extension(bot, name):
    await import_module(name).setup(bot)


async def _register_commands(tree):
    http = tree.client.http
    if not _registered_commands:
        # On a Discord of their own, so that the first test's server has the same ids as the others.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(http, "backend", Backend())
            await _sync(tree)
            _registered_commands.update(http.backend.commands)
    http.backend.commands.update(_registered_commands)
