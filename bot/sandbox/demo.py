"""Plays a game through the real commands, and writes down what each channel saw."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from simcord import InteractionResult, MemberActor

from bot.games.access import Caller, Moderator, Person, Player, query
from bot.games.playing.order_sheet import OrderSheet
from bot.games.record.archive import decompressed
from bot.sandbox.confirming import confirmed
from bot.sandbox.offline import OfflineServer, offline_bot, offline_server
from bot.sandbox.transcript import message_text, readable
from bot.store.tables import Phase
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.orders.forms import write_order

_TEAMS = 3
_TEAMMATES = "abc"
_FESTIVAL = "hold a festival to mark our founding"


@query(Moderator)
def _is_held(moderator: Moderator) -> bool:
    return moderator.campaign.game.phase is Phase.HELD


@query(Player)
def _advice(player: Player, *, proposing: bool) -> list[str] | None:
    """What the computer would type in this player's place; None once they can give no more orders."""
    campaign = player.campaign
    if campaign.game.phase is Phase.ENDED or player.faction not in campaign.state.seats:
        return None
    draft = OrderSheet.of(campaign, player.faction).draft
    rules = campaign.rules
    plan = draft.copy()
    give_orders = rules.propose if proposing else rules.play
    give_orders(plan, Random(f"{player.faction}/{campaign.state.turn}"))
    return [write_order(order, plan) for order in plan.orders[len(draft.entries) :]]


@dataclass
class _Demo:
    server: OfflineServer
    teams: list[list[MemberActor]] = field(default_factory=list)
    typed: dict[int, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))
    """By channel: each command, with the id of the last message before it."""

    async def type(self, person: MemberActor, command: str, **options: Any) -> InteractionResult:
        """Use a command in the person's own channel, and note it for the transcript."""
        channel = self.server.home_of(person)
        shown = " ".join(f"{name}: {getattr(value, 'name', value)}" for name, value in options.items())
        # A teammate's private replies are in the transcript too, and came before this command.
        readers = next((team for team in self.teams if person in team), [person])
        last = max((message.id for reader in readers for message in channel.history(viewer=reader)), default=0)
        line = f"/{command} {shown}".strip()
        self.typed[channel.id].append((last, f"**{person.name}** types `{line}`"))
        return await person.slash(channel, command, **options)

    async def seat_players(self, rules: AnyRuleSet) -> None:
        moderator = self.server.moderator
        seats = await moderator.autocomplete(self.server.home_of(moderator), "game assign", "faction", "")
        for number, seat in enumerate(seats[:_TEAMS], 1):
            if rules.roles and number == 1:
                names = [f"Player {number}{letter}" for letter in _TEAMMATES]
            else:
                names = [f"Player {number}"]
            self.teams.append([self.server.person(name) for name in names])
            for person in self.teams[-1]:
                await self.type(moderator, "game assign", faction=seat["value"], player=person)

    async def advice(self, person: MemberActor, *, proposing: bool) -> list[str] | None:
        caller = Caller(Person(person.id, person.name), self.server.guild.id, None)
        return (await self.server.bot.games.run(caller, _advice(proposing=proposing))).value

    async def play_turn(self) -> bool:
        """Give every team's orders and close the turn. Returns whether any team is still playing."""
        playing = [team for team in self.teams if await self.advice(team[0], proposing=True) is not None]
        for proposing in (True, False):
            for team in playing:
                for person, text in zip(cycle(team), await self.advice(team[0], proposing=proposing) or []):
                    await self.type(person, "order add", text=text)
        for team in playing:
            await confirmed(team[0], await self.type(team[0], "ready"))
        await self.judge()
        return bool(playing)

    async def judge(self) -> None:
        """If the turn is held: grant the festival, and let every other default stand."""
        moderator = self.server.moderator
        caller = Caller(Person(moderator.id, moderator.name), self.server.guild.id, None)
        if not (await self.server.bot.games.run(caller, _is_held())).value:
            return
        await self.type(moderator, "mod queue")
        for found in await moderator.autocomplete(self.server.home_of(moderator), "mod rule", "ruling", _FESTIVAL):
            story = "The whole country dances for three days, and it is talked of for years."
            await self.type(moderator, "mod rule", ruling=found["value"], answer="done", story=story)
            await self.type(moderator, "turn preview")
        await self.type(moderator, "turn publish")

    async def use_the_desk(self) -> None:
        player = self.teams[0][0]
        await self.type(player, "status")
        await self.type(player, "roll", dice="2d6+3", reason="An omen for the year")
        await self.type(player, "pm", message="May we hold a festival to mark our founding?")
        await self.type(self.server.moderator, "mod reply", ticket="1", message="You may. Give it as a free order.")
        await self.type(player, "order add", text=f"free: {_FESTIVAL}")

    def write_transcripts(self, out: Path) -> None:
        people = [self.server.moderator, *(person for team in self.teams for person in team)]
        channels = self.server.text_channels()
        names = {one.id: one.name for one in people} | {one.id: str(one.name) for one in channels}
        for channel in channels:
            entries = [(after, 1, line) for after, line in self.typed[channel.id]]
            readers = [person for person in people if self.server.can_read(person, channel)]
            for message in {one.id: one for person in readers for one in channel.history(viewer=person)}.values():
                heading = "**Turnkeeper** (only to them)" if message.flags.ephemeral else "**Turnkeeper**"
                entries.append((message.id, 0, f"{heading}\n{readable(message_text(message), names)}"))
            text = "\n\n".join(line for *_, line in sorted(entries, key=lambda entry: entry[:2]))
            (out / f"{channel.name}.md").write_text(f"# #{channel.name}\n\n{text}\n", encoding="utf-8")


async def play_demo(
    rules: AnyRuleSet, scenario: str | None, turns: int, out: Path, turn_done: Callable[[], None]
) -> None:
    """Play a game, and write its transcripts and its export to `out`.

    Three seats are played by scripted people, who type what the computer would order.
    """
    with TemporaryDirectory() as folder:
        async with offline_server(offline_bot(Path(folder))) as server:
            demo = _Demo(server)
            moderator = server.moderator
            await server.create_game(rules, "Demo", scenario)
            await demo.seat_players(rules)
            await demo.type(moderator, "game start")
            await demo.judge()
            await demo.use_the_desk()
            for _ in range(turns):
                if not await demo.play_turn():
                    break
                turn_done()
            await demo.type(demo.teams[0][0], "status")
            exported = (await demo.type(moderator, "game export")).response
            assert exported is not None
            file = exported.attachments[0]
            (out / "game.json").write_bytes(decompressed(await file.read()))
            demo.write_transcripts(out)
