"""A resolved turn as its readers get it: the gazette, a faction's report and ledger, the moderators' account."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.render.ledgers import CurrencyLedger
from bot.render.nations import nations_table, table_figures
from bot.render.news import (
    NewsItem,
    NewsSpace,
    by_importance,
    folded_away,
    headline_of,
    items_of,
    news_sections,
    that_fit,
)
from bot.render.updates import Passage, PassageKind, is_passage, passages_in
from rules.core.caching import cached_property
from rules.core.contract.ruleset import AnyRuleSet, AnyState, Figures
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.state import SETUP_TURN
from rules.core.turns.events import Event
from rules.core.turns.turn import Record
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed

# With its headings and its table, the fullest gazette is two messages.
_GAZETTE = NewsSpace(routine=300, in_all=4500)
_REPORT = NewsSpace(routine=1200, in_all=6000)


def turn_name(rules: AnyRuleSet, state: AnyState, number: int) -> str:
    """A turn's number and date, such as `Turn 4, Early Year 2`."""
    if number == SETUP_TURN:
        return "The beginning"
    return ", ".join(filter(None, (f"Turn {number}", rules.calendar(state.house, number))))


@dataclass(frozen=True)
class Results:
    """A resolved turn, from which each reader's pages are written."""

    rules: AnyRuleSet
    state: AnyState
    """After the turn."""
    record: Record

    @property
    def number(self) -> int:
        return self.state.turn - 1

    @property
    def name(self) -> str:
        return turn_name(self.rules, self.state, self.number)

    def after(self, earlier: Sequence[LedgerLine]) -> "Results":
        """The results with what was paid between the turns, so that each ledger opens where the last one closed."""
        return replace(self, record=self.record.model_copy(update={"ledger": [*earlier, *self.record.ledger]}))

    def only(self, wanted: Callable[[Event], bool]) -> "Results":
        """The results with only the wanted events."""
        return replace(self, record=self.record.model_copy(update={"events": list(filter(wanted, self.record.events))}))

    def update(self, reader: FactionId | None, *, whole: bool = False) -> list[Passage]:
        """What a faction, or with None the public, may read of the moderator's update."""
        return [
            passage
            for passage in self._update
            if whole or passage.audience.public or reader in passage.audience.factions
        ]

    def gazette(self, *, brief: bool = False, under_update: bool = False) -> Page:
        """The public news. When `brief`, the routine is folded into a line. Under an update, no table is repeated."""
        items = items_of([event for event in self._events if event.audience.public])
        news = news_sections(items, folded_away(items, _GAZETTE) if brief else set())
        is_above = (brief or under_update) and any(passage.kind is PassageKind.STATS for passage in self.update(None))
        table = [self.table(brief=brief)] if self._figures and self.number != SETUP_TURN and not is_above else []
        return Page(f"Gazette · {self.name}", "" if items else "There is no public news.", [*news, *table])

    def table(self, *, brief: bool = False) -> Section:
        return nations_table(self._figures, brief=brief)

    def report(self, faction: FactionId, *, brief: bool = False) -> Page:
        items = items_of(self._events_by_reader.get(faction, []))
        news = news_sections(items, folded_away(items, _REPORT) if brief else set())
        ledger = Section("Ledger", [one.summary() for one in self._currency_ledgers(faction)])
        return Page(f"{self.state.name_of(faction)} · {self.name}", "" if items else "A quiet turn.", [*news, ledger])

    def is_folded(self, faction: FactionId) -> bool:
        """Whether the faction's brief report leaves anything out."""
        items = items_of(self._events_by_reader.get(faction, []))
        return bool(folded_away(items, _REPORT) - {headline_of(items)})

    def ledger(self, faction: FactionId) -> Page:
        sections = [one.in_full() for one in self._currency_ledgers(faction)]
        title = f"{self.state.name_of(faction)}'s ledger · {self.name}"
        return Page(title, "" if sections else "Nothing was earned or spent.", sections)

    def account(self) -> Page:
        """What the gazette does not say, for the moderators."""
        return self._account_of(self._hidden)

    def highlights(self, room: int) -> Page:
        """The weightiest of the account, in at most about that many characters. The routine does not fill it up."""
        folded = folded_away(self._hidden, replace(_GAZETTE, in_all=room))
        chosen = set(that_fit((item for item in by_importance(self._hidden) if item not in folded), room))
        return self._account_of([item for item in self._hidden if item in chosen])

    def _account_of(self, items: Sequence[NewsItem]) -> Page:
        """A page of the items by who was told, the weightiest first."""
        private: dict[str, list[Line]] = defaultdict(list)
        for item in sorted(items, key=lambda item: -item.event.weight):
            readers = listed(map(self.state.name_of, item.event.audience.factions), most=4)
            private[f"Told to {readers}" if readers else "Known only to you"] += item.lines
        sections = [Section(title, lines) for title, lines in private.items()]
        return Page(f"Behind the screen · {self.name}", "" if sections else "Nothing of note was hidden.", sections)

    @cached_property
    def _update(self) -> list[Passage]:
        return passages_in(self.record.events)

    @cached_property
    def _events(self) -> list[Event]:
        return [event for event in self.record.events if not is_passage(event)]

    @cached_property
    def _hidden(self) -> list[NewsItem]:
        return items_of([event for event in self._events if not event.audience.public])

    @cached_property
    def _figures(self) -> Figures:
        return table_figures(self.rules, self.state)

    @cached_property
    def _events_by_reader(self) -> dict[FactionId, list[Event]]:
        events = defaultdict(list)
        for event in self._events:
            for faction in set(event.audience.factions):
                events[faction].append(event.told_to(faction))
        return events

    @cached_property
    def _ledgers(self) -> dict[FactionId, list[LedgerLine]]:
        ledgers = defaultdict(list)
        for line in self.record.ledger:
            ledgers[line.faction].append(line)
        return ledgers

    def _currency_ledgers(self, faction: FactionId) -> list[CurrencyLedger]:
        # By id, since an older line may write the same currency in another way.
        by_currency: dict[str, list[LedgerLine]] = defaultdict(list)
        for line in self._ledgers.get(faction, ()):
            by_currency[line.currency.id].append(line)
        return [
            CurrencyLedger(lines[0].currency, lines, self.state.factions[faction].balance(lines[0].currency))
            for lines in by_currency.values()
        ]
