"""A game as a story to read: all of it once it has ended, and until then what one reader may know."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from bot.games.access import Visitor, query
from bot.games.campaign import Campaign
from bot.games.cycle.ending import standings
from bot.games.playing.drafts import numbered_lines
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.updates import update_page
from bot.games.record.archive_files import fitted
from bot.games.shared import history
from bot.games.storage.stored import read_change, read_record, stored_rules
from bot.messages import File, Message
from bot.render.parts import plain_text
from bot.render.reports import Results
from bot.store.tables import Phase, Snapshot
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.contract.scenario import read_toml
from rules.core.errors import Refused
from rules.core.history.changes import Amended, Resolved, SetUp
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.state import SETUP_TURN
from rules.core.turns.events import Event, Weight
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed
from rules.core.wording.words import slug

_EDITS_LISTED = 10


@dataclass(frozen=True, slots=True)
class _Past:
    rules_id: str
    name: str
    snapshots: Sequence[Snapshot]
    """Those that led to the present, oldest first."""

    @classmethod
    def of(cls, campaign: Campaign) -> "_Past":
        return cls(campaign.rules.id, campaign.game.name, history.line_to_present(campaign))

    @property
    def rules(self) -> AnyRuleSet:
        return stored_rules(self.rules_id)

    def written(self, name: str, reader: FactionId | None, ending: Sequence[Page], *, whole: bool) -> list[File]:
        """Write the game's pages and then its `ending` as files, which is a job for a worker process."""
        return _files(name, chain(self.pages(reader, whole=whole), ending))

    def pages(self, reader: FactionId | None, *, whole: bool) -> Iterator[Page]:
        paid_between: list[LedgerLine] = []
        for snapshot in self.snapshots:
            change = read_change(snapshot.change)
            if isinstance(change, Resolved):
                results = history.read_results(self.rules, snapshot).after(paid_between)
                yield from self._turn(results, reader, whole=whole)
                paid_between = []
                continue
            record = read_record(snapshot.record)
            paid_between += record.ledger
            if isinstance(change, SetUp):
                # Not as a scenario, since today's rules might refuse a file that they took then.
                scenario = read_toml(change.scenario)
                yield Page(f"{self.name}: {scenario['title']}", self.rules.credit)
                yield Page("", scenario.get("story", ""))
            elif isinstance(change, Amended) and whole:
                edits = [event.text for event in record.events]
                lines: list[str | Line] = [Line(quote=change.reason), *edits[:_EDITS_LISTED]]
                if len(edits) > _EDITS_LISTED:
                    lines.append(f"And {len(edits) - _EDITS_LISTED:,} more.")
                yield Page("", "A moderator's edit", [Section("", lines)])

    def _turn(self, results: Results, reader: FactionId | None, *, whole: bool) -> Iterator[Page]:
        if passages := results.update(reader, whole=whole):
            yield update_page(results, passages)
        gazette = results.gazette()
        if results.number != SETUP_TURN or gazette.sections:
            yield replace(gazette, title=results.name)
        if whole:
            hidden = results.only(_worth_telling).account()
            told = [replace(one, title=one.title.replace("only to you", "to no player")) for one in hidden.sections]
            yield Page("", "What the gazette did not say" if told else "", told)
        elif reader in results.state.factions and reader is not None:
            yield from (results.report(reader), results.ledger(reader))


def _worth_telling(event: Event) -> bool:
    return event.weight >= Weight.NOTABLE or bool(event.quote)


def _files(name: str, pages: Iterable[Page]) -> list[File]:
    underlined = (replace(page, lead=f"{'=' * len(page.title)}\n{page.lead}".strip()) for page in pages)
    return fitted(f"{name}.txt", ["\n\n".join(filter(None, map(plain_text, underlined))).encode(), b"\n"])


@query(Visitor)
def whole(visitor: Visitor) -> Message:
    """Send the chronicle of a game that has ended, secrets and all."""
    campaign = visitor.campaign
    if campaign.game.phase is not Phase.ENDED:
        raise Refused("The chronicle holds the game's secrets, so it waits for the end.")
    past = _Past.of(campaign)
    players = _players(campaign)
    close = Page("The end", campaign.state.ending, [Section("", standings(campaign)), Section("Played by", players)])
    workers = campaign.workers
    files = workers.run_within(workers.allowance.for_a_whole_game, past.written, "chronicle", None, [close], whole=True)
    return Message(Page("", f"The chronicle of {campaign.game.name}, with what was hidden at the time."), files=files)


def _players(campaign: Campaign) -> list[Line]:
    names: Mapping[FactionId, list[str]] = {faction: [] for faction in campaign.rows.seats()}
    for member in campaign.rows.members():
        if member.faction is not None:
            names[member.faction].append(member.name)
    return [Line(listed(team), campaign.state.name_of(faction)) for faction, team in names.items() if team]


def so_far(visitor: Visitor) -> Message:
    """Send what the caller may know: the gazettes and, for a player, their faction's reports, position and orders."""
    campaign = visitor.campaign
    faction = visitor.member.faction if visitor.member else None
    present = _present_pages(campaign, faction) if faction and faction in campaign.state.seats else []
    who = campaign.state.name_of(faction) if faction else "the public"
    past = _Past.of(campaign)
    workers = campaign.workers
    files = workers.run_within(
        workers.allowance.for_a_whole_game, past.written, slug(who), faction, present, whole=False
    )
    return Message(Page("", f"This is all that {who} knows. The whole game can be exported when it ends."), files=files)


def _present_pages(campaign: Campaign, faction: FactionId) -> list[Page]:
    sheet = OrderSheet.of(campaign, faction)
    draft = sheet.draft
    orders = numbered_lines(sheet, range(len(draft.entries)))
    given = Page(f"Orders for turn {campaign.state.turn}", "" if orders else "None yet.", [Section("", orders)])
    return [*(page(draft) for page in campaign.rules.pages(draft.view).values()), given]
