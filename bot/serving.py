"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
from contextlib import ExitStack

import aiohttp
import discord

from bot.app import Turnkeeper, create_bot
from bot.delivery.permissions import invite_url
from bot.delivery.refusals import reason
from bot.logs import start_logging
from bot.settings import Settings
from bot.store import backups, schema
from bot.work.tuning import tune_interpreter
from bot.work.workers import end_idle_workers
from rules.core.errors import Refused

_log = logging.getLogger(__name__)
# In a deploy, the last process may still be stopping.
_SECONDS_TO_TAKE_OVER = 15
_SHARDING_REQUIRED = 4011


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = create_bot(settings)
    start_logging(settings.log_level, [settings.token, bot.database.address.password])
    tune_interpreter()
    with backups.not_running(bot.database, _SECONDS_TO_TAKE_OVER), ExitStack() as leaving:
        leaving.callback(end_idle_workers)
        async with bot:
            with bot.database.explained():
                schema.revision_of(bot.database)
            running = asyncio.create_task(_connect(bot, settings.token))
            stopped = asyncio.create_task(stop.wait())
            await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
            stopped.cancel()
            if running.done():
                running.result()
            else:
                _log.info("Stopping. Whatever is unfinished is in the database for the next start.")
                await bot.close()
                running.cancel()


async def _connect(bot: Turnkeeper, token: str) -> None:
    try:
        await bot.login(token)
        if bot.application_id is not None:
            _log.info("To add the bot to a server, open %s", invite_url(bot.application_id))
        await bot.connect()
    except discord.LoginFailure:
        raise Refused("Discord rejected DISCORD_TOKEN: reset it on your application's Bot page.") from None
    except discord.ConnectionClosed as error:
        problem = f"Discord closed the connection ({error.code})."
        if error.code == _SHARDING_REQUIRED:
            problem += " The bot is in too many servers for so few shards: raise TURNKEEPER_SHARD_COUNT."
        raise Refused(problem) from None
    except (discord.HTTPException, discord.RateLimited, TimeoutError) as error:
        raise Refused(f"Discord turned the bot away while it was starting ({reason(error)}). Try again.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise Refused(f"Discord cannot be reached from this machine ({error}).") from None
