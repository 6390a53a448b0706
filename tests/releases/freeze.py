"""Adds a release's frozen set. `make freeze` runs this in a checkout of that release, with the checkout's Python.

It imports nothing from beside itself, so all that it stores is made by the release's own code.
"""

import asyncio
import gzip
import hashlib
import json
import lzma
import re
import subprocess
import sys
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

# Earlier than the tests' own clock, so that no Discord id here is one that a test's server also has.
START = datetime(2026, 2, 2, 12, tzinfo=UTC)
LONG_GAME = 20
PLAYERS = ("Ann", "Ben", "Cho", "Dev")
FACTIONS = ("Avon", "Brill", "Cray", "Dunn")


def named(settings=""):
    return "[" + ", ".join(f'{{ name = "{name}"{settings} }}' for name in FACTIONS) + "]"


@dataclass(frozen=True)
class Script:
    """What is played in one rule set. Four people have seats, and the computer has a fifth."""

    scenario: str = ""
    """What follows the file's heading. Without it, the starter is played."""
    first_turn: tuple[str, ...] = ()
    """The first and third players' orders. `{to}` is the next player's faction, and `{home}` is its home star."""
    orders: tuple[str, ...] = ()
    proposal: str = ""


SCRIPTS = {
    "nova-terra": Script(
        f"nations = {named(', culture = { Chauvinism = 0 }')}",
        orders=("tax 2%", "spy on {to} about treasury", "watch {to}"),
        proposal="propose embassy to {to}",
    ),
    "shiva": Script(
        first_turn=("declare war on {to}",), orders=("1 EP on Infrastructure",), proposal="propose peace to {to}"
    ),
    "new-edo": Script(orders=("give 1 TC to {to}",), proposal="offer 1 TC to {to} for 2 TC"),
    "star-powers": Script(
        f"powers = {named()}\nhouse = {{ base_speed = 99 }}",
        first_turn=("send Scout 1 to {home}",),
        orders=("research Medicine",),
        proposal="ally with {to}",
    ),
    "homebrew": Script(first_turn=("buy farm",), orders=("raid {to}",), proposal="propose truce to {to}"),
    "realms": Script(proposal="propose alliance to {to}"),
    "realms-earth": Script(proposal="propose alliance to {to}"),
    "freeform": Script(orders=("attempt: tame the river",), proposal="propose alliance to {to}"),
    "tug-of-war": Script(first_turn=("pull",), orders=("pull",)),
}


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = data if isinstance(data, bytes) else json.dumps(data, ensure_ascii=False, indent=1).encode() + b"\n"
    path.write_bytes(lzma.compress(data) if path.suffix == ".xz" else data)


def install_plug_in(folder):
    """The manual's whole game, as an installer would leave it. Its code is kept as text, which no formatter touches."""
    page = Path("docs/python-rule-sets.md").read_text(encoding="utf-8")
    _, starter, code, *_ = re.findall(r"```\w+\n(.*?)```", page, re.S)
    write(folder / "tug_of_war/__init__.py", code.encode())
    write(folder / "tug_of_war/starter.toml", starter.encode())
    write(folder / "tug-1.dist-info/METADATA", b"Name: tug\nVersion: 1\n")
    write(folder / "tug-1.dist-info/entry_points.txt", b"[turnkeeper.rule_sets]\ntug-of-war = tug_of_war:RULES\n")
    sys.path.append(str(folder))
    return {"tug_of_war.py.txt": code, "starter.toml": starter}


def discord_side(server):
    """The server's people, roles and channels, and each button that the bot has posted."""
    backend = server.env.backend
    guild = backend.get_guild(server.offline.guild.id)
    channels = [backend.get_channel(key) for key in guild.channel_ids]
    return {
        "now": server.clock.now.isoformat(),
        "guild": guild.id,
        "owner": guild.owner_id,
        "bot": backend.bot_user.id,
        "members": [
            {"id": key, "name": backend.get_user(key).name, "roles": member.role_ids}
            for key, member in guild.members.items()
        ],
        "roles": [
            {name: getattr(role, name) for name in ("id", "name", "permissions", "position", "managed")}
            for role in guild.roles.values()
        ],
        "channels": [
            {name: getattr(channel, name) for name in ("id", "type", "name", "parent_id", "topic")}
            | {"overwrites": [asdict(overwrite) for overwrite in channel.overwrites]}
            for channel in channels
        ],
        "messages": [
            {name: getattr(message, name) for name in ("id", "channel_id", "pinned", "components")}
            for channel in channels
            for message in backend.messages[channel.id].values()
            if '"tk:' in json.dumps(message.components)
        ],
    }


async def exported(server):
    return (await (await server.moderator("game export")).file())[1]


async def keep(server, folder, moment):
    from bot.store import backups

    write(folder / f"{moment}.export.json.xz", await exported(server))
    copy = server.folder / f"{moment}.db"
    backups.back_up(server.bot.database, copy)
    write(folder / f"{moment}.db.xz", copy.read_bytes())
    write(folder / f"{moment}.discord.json.xz", discord_side(server))


async def give(server, pairs, orders):
    state = json.loads(await exported(server))["history"][-1]["state"]
    members = {one["user_id"]: one["faction"] for one in json.loads(await exported(server))["members"]}
    for player, other in pairs:
        faction = state["factions"][members[other.id]]
        home = state["stars"][faction["homeworld"]]["name"] if "stars" in state else ""
        for order in orders:
            await player.order(order.format(to=faction["name"], home=home))


async def publish(server):
    reply = await server.moderator("turn publish")
    if "[Confirm]" in reply:
        await server.moderator.press("Confirm", reply)


async def play(server, rules_id, folder):
    script = SCRIPTS[rules_id]
    moderator = server.moderator
    heading = f'version = 1\nruleset = "{rules_id}"\ntitle = "Frozen"\n'
    options = {"scenario": ("frozen.toml", (heading + script.scenario).encode())} if script.scenario else {}
    reply = await server.create(rules_id, factions=5, **options)
    assert "is ready" in reply, reply
    ann, ben, cho, dev = people = [server.person(name) for name in PLAYERS]
    for person in people:
        await person("game join")
    await keep(server, folder, "lobby")

    pairs = [(ann, ben), (cho, dev)]
    await moderator("game start")
    await give(server, pairs, script.first_turn)
    await ann("roll", server.channel("talk"), dice="2d6+3", reason="An omen")
    await ben("roll", dice="4d6kh3", secret=True)
    await publish(server)
    await moderator.confirmed("turn rollback", reason="A second look")
    # A balance, where the game has any.
    state = json.loads(await exported(server))["history"][-1]["state"]
    first, faction = next(iter(state["factions"].items()))
    path = next((f"factions.{first}.funds.{key}" for key in faction["funds"]), f"factions.{first}.yards")
    reply = await moderator("mod edit", path=path, value="+5", reason="A refund")
    assert "Edited" in reply, reply
    await publish(server)

    await give(server, pairs, script.orders)
    if script.proposal:
        await give(server, pairs, [script.proposal])
        reply = await ben.press("Accept", under=f"{faction['name']} proposes")
        assert "Order noted" in reply, reply
    await ben.order("free: hold a festival")
    await dev.order("free: hold a fair")
    await cho("pm", message="May we dredge?", file=("plan.txt", b"Dredge the harbour."))
    await moderator("mod announce", message="A comet is seen", when="with the results")
    # The bot is refused once, so this message waits in the outbox for half an hour.
    server.env.inject_error("POST", f"/channels/{server.channel('announcements').id}/messages", status=403, code=50013)
    await moderator("mod announce", message="The post is late", file=("late.txt", b"It was held up."))
    assert "The post is late" not in server.read("announcements")
    await keep(server, folder, "open")

    await server.resolve()
    [ruling] = await moderator.suggestions("mod rule", "ruling", "a festival")
    reply = await moderator("mod rule", ruling=ruling, answer="done", story="Much dancing", effects=f"{path} +1")
    assert "→" in reply, reply
    await keep(server, folder, "held")

    await publish(server)
    await moderator.confirmed("game end")
    write(folder / "ended.export.json.xz", await exported(server))


async def play_at_length(server, rules_id, folder):
    """Computer players reach far more of the rules than a script does, so replaying them shows when those change."""
    await server.create(rules_id, factions=4)
    await server.moderator("game settings", review="never")
    await server.moderator("game start")
    for _ in range(LONG_GAME):
        await server.resolve()
    export = await exported(server)
    write(folder / "long.export.json.xz", export if export.startswith(b"{") else gzip.decompress(export))


def shapes_of(rules):
    """What the release could have stored for a game, as JSON Schema."""
    from rules.core.balance.simulation import started

    house = started(rules, 2, 0).house
    return {
        "state": rules.state_type.model_json_schema(),
        "house": {} if rules.own_rules else type(house)().model_dump(mode="json"),
        "orders": {kind.kind: kind.model_json_schema() for kind in rules.order_kinds(house)},
    }


def common_shapes():
    """What it could have stored for any game."""
    from bot.games.playing.signed_orders import SignedOrder
    from bot.games.settings import GameSettings
    from bot.render.parts import MessagePart
    from rules.core.history.changes import CHANGE
    from rules.core.turns.turn import Record

    models = {"record": Record, "slip": SignedOrder, "message": MessagePart, "settings": GameSettings}
    return {"change": CHANGE.json_schema()} | {name: model.model_json_schema() for name, model in models.items()}


async def freeze(out, scratch, only):
    plug_in = install_plug_in(scratch / "site")

    from bot.sandbox.offline import offline_bot, offline_server
    from rules.registry import RULE_SETS
    from tests.server import MovableClock, Server

    for name, text in plug_in.items():
        write(out / "plug-in" / name, text.encode())
    for rules_id in only or RULE_SETS:
        for game in (play, play_at_length):
            folder = scratch / f"{rules_id}-{game.__name__}"
            folder.mkdir()
            clock = MovableClock()
            clock.now = START
            async with offline_server(offline_bot(folder, clock)) as offline:
                await game(Server(offline, clock, folder, str(folder / "turnkeeper.db")), rules_id, out / rules_id)
        write(out / rules_id / "shapes.json.xz", shapes_of(RULE_SETS[rules_id]))
    write(out / "shapes.json.xz", common_shapes())


def seal(folder):
    """One hash of every file in a set."""
    files = sorted((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*") if path.is_file())
    listing = "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {name}\n" for name, path in files)
    return hashlib.sha256(listing.encode()).hexdigest()


def main(sets, *only):
    sys.path[0] = str(Path.cwd())
    commit = subprocess.run(["git", "rev-parse", "--short=7", "HEAD"], check=True, capture_output=True, text=True)
    out = Path(sets) / f"{version('turnkeeper')}-{commit.stdout.strip()}"
    if out.exists():
        sys.exit(f"{out} exists already, and a set is never made twice.")
    with TemporaryDirectory() as scratch, TemporaryDirectory(dir=sets) as draft:
        asyncio.run(freeze(Path(draft, "set"), Path(scratch), only))
        Path(draft, "set").rename(out)
    with Path(sets, "SEALS").open("a", encoding="utf-8") as seals:
        seals.write(f"{seal(out)}  {out.name}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
