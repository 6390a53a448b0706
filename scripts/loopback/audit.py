"""What must be true of a world's database and channels, whatever has happened to the bot."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from bot.delivery.markers import hidden
from bot.games.storage.stored import read_change
from bot.games.storage.stored_messages import read_message
from bot.store.database import unpack
from rules.core.history.changes import Amended
from scripts.loopback.fake_discord import FakeDiscord
from scripts.loopback.world import RunningGames

_REPORT = re.compile(r"(?!Reminder).+ · Turn (\d+)")
_ORDER = re.compile(r"plan number \d+ ends")


def unique_order(number: int) -> str:
    return f"free: plan number {number} ends"


def problems(world: RunningGames, discord: FakeDiscord, acknowledged: Collection[str]) -> Iterator[str]:
    """Each thing that was lost, doubled or put out of order. Call it while no bot is running."""
    verdict = world.rows("PRAGMA integrity_check")
    if verdict != [("ok",)] or world.rows("PRAGMA foreign_key_check"):
        yield f"The database is damaged: {verdict}"
    yield from _orders(world, acknowledged)
    yield from _turns(world)
    yield from _messages(world, discord)


def published(world: RunningGames) -> dict[int, list[int]]:
    """The numbers of each game's resolved turns, without the set-up."""
    turns: dict[int, list[int]] = {game.game_id: [] for game in world.games}
    for game_id, number in world.rows("SELECT game_id, number FROM turn WHERE result_id AND number ORDER BY id"):
        turns[game_id].append(number)
    return turns


def _orders(world: RunningGames, acknowledged: Collection[str]) -> Iterator[str]:
    """Orders that were lost or doubled.

    Each should be on an open turn's order sheet, or in a resolved turn's inputs.
    """
    sheets = world.rows("SELECT slips FROM sheet JOIN turn ON turn.id = turn_id WHERE result_id IS NULL")
    changes = world.rows("SELECT change FROM snapshot")
    texts = [*(slips for (slips,) in sheets), *(unpack(change).decode() for (change,) in changes)]
    kept = Counter(f"free: {found}" for text in texts for found in _ORDER.findall(text))
    yield from (f"“{order}” was acknowledged and lost." for order in acknowledged if not kept[order])
    yield from (f"“{order}” is kept {times} times." for order, times in kept.items() if times > 1)


def _turns(world: RunningGames) -> Iterator[str]:
    changes = world.rows("SELECT game_id, change FROM snapshot")
    snapshots = Counter(game_id for game_id, change in changes if not isinstance(read_change(change), Amended))
    for game_id, numbers in published(world).items():
        # Creating a game and starting it make a snapshot each.
        if numbers != list(range(1, len(numbers) + 1)) or snapshots[game_id] != len(numbers) + 2:
            yield f"Game {game_id} resolved turns {numbers} into {snapshots[game_id]} snapshots."


def _messages(world: RunningGames, discord: FakeDiscord) -> Iterator[str]:
    arrived = {}
    for channel_id, messages in discord.channels.items():
        markers = [embed["footer"]["text"] for one in messages for embed in one["embeds"] if "footer" in embed]
        arrived[channel_id] = set(markers)
        if len(markers) != len(arrived[channel_id]):
            yield f"Channel {channel_id} has a message twice."
    titles = {channel_id: discord.titles(channel_id) for channel_id in arrived}
    for channel_id, marker, part in world.rows(
        "SELECT discord_id, marker, part FROM outgoing "
        "JOIN place ON place.game_id = outgoing.game_id AND key = outgoing.place ORDER BY id"
    ):
        if hidden(marker) not in arrived.get(channel_id, ()):
            titles.setdefault(channel_id, []).append(read_message(part).title)
    turns = published(world)
    for game in world.games:
        for player in game.players:
            reports = [int(found[1]) for one in titles.get(player.channel_id, ()) if (found := _REPORT.match(one))]
            if reports != turns[game.game_id]:
                yield f"Game {game.game_id} resolved {turns[game.game_id]}; a player's reports are {reports}."
