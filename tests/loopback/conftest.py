from contextlib import AsyncExitStack

import pytest
from discord import Client, Intents
from discord.http import Route

from bot.delivery.waits import bound_waits
from scripts.loopback.fake_discord import fake_discord
from scripts.loopback.guild import Guild
from scripts.loopback.payloads import TOKEN
from tests.loopback.host import Host


@pytest.fixture
async def host(tmp_path, database_url):
    """After every test that uses it: the bot logged no fault, and Discord refused nothing that it built."""
    guild = Guild()
    async with fake_discord([guild]) as discord, AsyncExitStack() as processes:
        host = Host(discord, guild, tmp_path, database_url, processes)
        yield host
    for bot in host.bots:
        assert "ERROR" not in bot.log, bot.log
        assert "Traceback" not in bot.log, bot.log
    assert [one for one in discord.refused if one.status == 400] == []


@pytest.fixture
async def client(host, monkeypatch):
    """discord.py, logged in to the loopback Discord without its gateway."""
    monkeypatch.setattr(Route, "BASE", f"{host.discord.address}/api")
    async with Client(intents=Intents.none()) as client:
        bound_waits(client.http)
        await client.login(TOKEN)
        yield client


@pytest.fixture
def http(client):
    return client.http
