"""Seeded walks through every event of a turn's life, by the real commands, with stale and repeated taps.

After each step: a running, unpaused game with a schedule has an alarm, and no turn has closed on less than the stated
notice unless someone confirmed it or all were ready. At the end: nothing that a person wrote was lost in silence.
"""

import json
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from sqlmodel import select

from bot.games.shared.turns import life_of
from bot.schedule.turn_life import TurnLife
from bot.store.tables import OrderSheetRow, Phase
from tests.server import Reply
from tests.shown import question

STEPS = 70
FEWEST_WORDS = 4


@dataclass
class TurnState:
    turn_id: int
    number: int
    life: TurnLife


class Walk:
    """A random run of events in one game, with what its people have been asked and have written."""

    def __init__(self, server, players, seed):
        self.server = server
        self.players = players
        self.moderator = server.moderator
        self.random = Random(seed)
        self.numbers = count()
        self.forms = []
        self.questions = []
        self.taken = set()
        self.confirmed = False
        self.furthest_turn = 1

    async def look(self):
        return await self.server.bot.games.read(
            1, lambda campaign: TurnState(campaign.game.turn_id, campaign.state.turn, life_of(campaign))
        )

    def new_words(self):
        return f"plan{next(self.numbers)}x"

    def heard(self, person, reply, words="", *, in_a_form=False):
        """Note what became of a command: it was asked about, or its words were taken, or they came back."""
        if question(reply):
            self.questions.append((person, reply, words, in_a_form))
        elif words and any(sign in reply for sign in ("Order noted", " is made", "[Withdraw]")):
            self.taken.add(words)
        elif in_a_form:
            assert words in reply

    async def command(self, name, **options):
        self.heard(self.moderator, await self.moderator(name, **options))

    async def order(self):
        player = self.random.choice(self.players)
        words = self.new_words()
        self.heard(player, await player("order add", text=f"free: {words}"), words)

    async def ready(self):
        player = self.random.choice(self.players)
        self.heard(player, await player("ready"))

    async def open_form(self):
        player = self.random.choice(self.players)
        if (form := await player("order paste")).result.modal:
            self.forms.append((player, form))

    async def submit_form(self):
        if self.forms:
            player, form = self.forms.pop(0)
            words = self.new_words()
            self.heard(player, await player.submit(form, text=f"free: {words}"), words, in_a_form=True)

    async def answer(self):
        if not self.questions:
            return
        person, asked, words, in_a_form = self.questions.pop(self.random.randrange(len(self.questions)))
        message = asked.messages[-1]
        button = self.random.choices(message.components[0].children, [4, 1])[0]
        self.confirmed = button.label != "Cancel"
        reply = Reply(await person.actor.click(message, label=button.label))
        # A question that has expired says so, which is all that it can do.
        self.heard(person, reply, words, in_a_form=in_a_form and "expired" not in reply)

    async def tap_twice(self):
        """Press, twice running, any posted button that someone has ever been shown."""
        person = self.random.choice([*self.players, self.moderator])
        wanted = ("Ready", "Not ready", "Publish", "Accept all defaults", "It is done")
        for_tapping = [
            (message, button.label)
            for message in person.home.history(viewer=person.actor)
            for row in message.components
            for button in row.children
            if getattr(button, "label", "") in wanted and not message.pinned
        ]
        if not for_tapping:
            return
        message, label = self.random.choice(for_tapping)
        for _ in range(2):
            self.heard(person, Reply(await person.actor.click(message, label=label)))

    async def tell_a_story(self):
        """Write a story for a ruling that has none, since replacing one's own story is no loss."""
        for name in await self.moderator.suggestions("mod rule", "ruling"):
            if "Story" not in await self.moderator("mod rule", ruling=name.split()[0]):
                words = self.new_words()
                self.heard(self.moderator, await self.moderator("mod rule", ruling=name.split()[0], story=words), words)
                return

    async def judge_a_plan(self):
        """Order, resolve and tell a story. Chance alone seldom puts these in a row."""
        await self.order()
        if (await self.look()).life.phase is Phase.OPEN:
            self.confirmed = True
            await self.server.resolve()
        await self.tell_a_story()

    async def announce(self):
        words = self.new_words()
        self.heard(self.moderator, await self.moderator("mod announce", message=words, when="with the results"), words)

    async def wait(self):
        await self.server.wait(minutes=self.random.choice([1, 10, 55, 600, 1500]))

    async def outage(self):
        await self.server.hear("shard_disconnect", 0)
        await self.wait()
        await self.server.hear("shard_resumed", 0)

    async def downtime(self):
        self.server.clock.now += timedelta(minutes=self.random.choice([1, 2000]))
        await self.server.restart()

    def events(self):
        """Each thing that can happen next, with its weight."""
        choice = self.random.choice
        in_two_minutes = self.server.clock.now + timedelta(minutes=2)
        return {
            self.order: 5,
            self.ready: 5,
            self.open_form: 2,
            self.submit_form: 2,
            self.answer: 3 + 6 * len(self.questions),
            self.tap_twice: 4,
            self.tell_a_story: 3,
            self.judge_a_plan: 4,
            self.announce: 1,
            self.wait: 4,
            self.outage: 1,
            self.downtime: 1,
            lambda: self.command("turn resolve"): 4,
            lambda: self.command("turn publish"): 2,
            lambda: self.command("turn extend", by=choice(["2m", "2h", "3 days"])): 2,
            lambda: self.command("game pause"): 1,
            lambda: self.command("game resume"): 2,
            lambda: self.command("turn schedule", when=choice(["every 20m", "every 6h", "manual"])): 2,
            lambda: self.command("turn schedule", when=f"daily {in_two_minutes:%H:%M}"): 2,
            lambda: self.command("turn rollback", reopen=choice([False, True])): 3,
            lambda: self.command("game settings", early=choice([False, True, True])): 1,
        }

    async def step(self):
        before = await self.look()
        events = self.events()
        self.confirmed = False
        [event] = self.random.choices(list(events), events.values())
        await event()
        after = await self.look()
        now = self.server.clock.now
        self.furthest_turn = max(self.furthest_turn, after.number)
        life = after.life
        if not life.paused_at and (life.cadence.interval or life.cadence.cron or life.phase is not Phase.OPEN):
            assert life.wake_at is not None
            assert life.wake_at > now
        if self.confirmed:
            return
        was_open = before.life.phase is Phase.OPEN
        stays_open = was_open and (after.turn_id, life.phase) == (before.turn_id, Phase.OPEN)
        if life.phase is Phase.OPEN and life.deadline and not life.paused_at:
            earliest = now + life.tempo.notice
            if stays_open and before.life.deadline:
                earliest = min(earliest, before.life.deadline)
            assert life.deadline >= earliest
        if was_open and not stays_open:
            assert event not in (self.outage, self.downtime) or await self.were_all_ready(before.turn_id)
            fell_due = before.life.deadline is not None and before.life.deadline <= now and not before.life.paused_at
            was_a_command = event.__name__ == "<lambda>"
            had_notice = was_a_command and now - before.life.opened_at >= before.life.tempo.notice
            assert fell_due or had_notice or await self.were_all_ready(before.turn_id)

    async def were_all_ready(self, turn_id):
        with self.server.bot.database.reading() as session:
            ready = session.exec(select(OrderSheetRow.ready).where(OrderSheetRow.turn_id == turn_id))
            return sum(ready) == len(self.players)

    async def words_that_stand(self):
        """Play out every turn that was ever opened. Return the events that stand, and what the desk was given back."""
        while (await self.look()).number <= self.furthest_turn:
            await self.moderator.insisting("turn publish")
        export = json.loads((await (await self.moderator("game export")).file())[1])
        entries = {entry["id"]: entry for entry in export["history"]}
        standing = []
        key = export["snapshot_id"]
        while key is not None:
            standing.append(json.dumps(entries[key]["record"]["events"]))
            key = entries[key]["parent_id"]
        returned = [part for part in self.moderator.inbox.split("\n\n## ") if "went out without" in part]
        return " ".join([*standing, *returned])


@pytest.mark.parametrize("seed", range(4))
async def test_any_run_of_events_keeps_an_alarm_gives_notice_and_loses_no_words(server, seed):
    walk = Walk(server, await server.play("freeform"), seed)
    await server.moderator("game settings", takeover=0)
    for _ in range(STEPS):
        await walk.step()
    while len(walk.taken) < FEWEST_WORDS:
        await walk.step()
    standing = await walk.words_that_stand()
    assert [words for words in walk.taken if words not in standing] == []
