"""A game on a table: type orders as a player would, load the dice, and read what happened."""

from fnmatch import fnmatchcase

import pytest

from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.resolve import Inputs, offers_in, resolve
from rules.core.reading.clause import read_order
from rules.core.turns.rulings import Answer


class LoadedDice(Dice):
    """A roll whose label matches a pattern (`uprising/*`) shows the given face or faces. The first match wins."""

    def __init__(self, loaded=None, seed="table"):
        super().__init__(Secrets.from_seed(seed))
        self.loaded = loaded or {}
        self.unused = set(self.loaded)

    def _faces(self, secret, label, sides, times):
        for pattern, shown in self.loaded.items():
            if fnmatchcase(label, pattern):
                self.unused.discard(pattern)
                shown = (shown,) * times if isinstance(shown, int) else tuple(shown)
                assert len(shown) == times, f"{label} rolls {times} dice"
                assert all(1 <= face <= sides for face in shown), f"{label} is a d{sides}"
                return shown
        return super()._faces(secret, label, sides, times)


class Table:
    def __init__(self, rules, state):
        self.rules = rules
        self.state = state
        self.record = None

    def __getitem__(self, faction):
        return self.state.factions[faction]

    def house_rule(self, **figures):
        self.state.house = type(self.state.house).model_validate({**self.state.house.model_dump(), **figures})

    def view(self, faction):
        return self.rules.view(self.state, faction)

    def draft(self, faction, *lines, offers=()):
        draft = self.rules.draft(self.view(faction), offers=offers)
        for line in lines:
            draft.add(self.read(line, draft))
        return draft

    def read(self, line, draft):
        return read_order(line, self.rules.order_kinds(self.state.house), draft)

    def quote(self, faction, *lines):
        """The quote for the last line."""
        return self.draft(faction, *lines).entries[-1].quote

    def cost(self, faction, *lines):
        """What all the lines cost, in the game's money."""
        draft = self.draft(faction, *lines)
        money = next(iter(draft.budget))
        return draft.budget[money] - draft.left[money]

    def refusal(self, faction, *lines):
        """Why the last line is refused. Those before it must be accepted."""
        draft = self.draft(faction, *lines[:-1])
        with pytest.raises(Refused) as refused:
            draft.add(self.read(lines[-1], draft))
        return str(refused.value)

    def play(self, orders=None, *, dice=None, answers=None, silent=()):
        """Resolve a turn. `orders` maps a faction to a line or lines; list a proposer before whoever answers it.

        `answers` maps a pattern of ruling keys to a value or an `Answer`.
        """
        given = {}
        for faction, lines in (orders or {}).items():
            lines = [lines] if isinstance(lines, str) else lines
            given[faction] = self.draft(faction, *lines, offers=offers_in(given)[faction]).orders

        def attempt(answered):
            loaded = LoadedDice(dice, f"table/{self.state.turn}")
            return resolve(self.rules, self.state, Inputs(given, answered, frozenset(silent)), loaded), loaded

        outcome, loaded = attempt({})
        answered = {}
        for pattern, answer in (answers or {}).items():
            keys = [ruling.key for ruling in outcome.record.rulings if fnmatchcase(ruling.key, pattern)]
            assert keys, f"no ruling matches {pattern}"
            answered |= dict.fromkeys(keys, answer if isinstance(answer, Answer) else Answer(value=answer))
            outcome, loaded = attempt(answered)
        assert not loaded.unused, f"never rolled {loaded.unused}; rolled {[roll.label for roll in loaded.rolls]}"
        self.state = outcome.state
        self.record = outcome.record
        return outcome.record

    def wait(self, turns, **options):
        for _ in range(turns):
            self.play(**options)

    def events(self, kind):
        return [event for event in self.record.events if event.kind == kind]

    def told(self, faction):
        """All that the faction could read of the last turn."""
        events = [event for event in self.record.events if event.audience.includes(faction)]
        return "\n".join(f"{event.text} {event.quote}".strip() for event in events)

    def marks(self, kind):
        """For each roll that the events of a kind show, the highest score of its lowest band."""
        return [roll.check.bands[0].most for event in self.events(kind) for roll in event.rolls]

    def booked(self, faction, reason=""):
        """The sum of the last turn's ledger lines whose reason starts so."""
        lines = (line for line in self.record.ledger if line.faction == faction and line.reason.startswith(reason))
        return sum(line.amount for line in lines)
