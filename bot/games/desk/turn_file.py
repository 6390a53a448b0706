"""`/mod orders`: a turn in one file, with each faction's posts, orders, rulings and what is about to happen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.games.access import Moderator, action
from bot.games.campaign import Campaign
from bot.games.cycle.cases import Case, update_cases
from bot.games.cycle.holds import keep_holding
from bot.games.cycle.review import progress, turn_buttons
from bot.games.cycle.turn_inputs import TurnInputs
from bot.games.desk.answer_blanks import blank_lines, opening_line
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.post_pages import posts_in_full
from bot.games.shared import audit, history
from bot.games.shared.notices import note_peek, readers
from bot.games.storage.positions import Position
from bot.messages import File, Message
from bot.render.dice import show_dice
from bot.render.orders import budget_left, entry_lines
from bot.render.reports import Results
from bot.store.tables import Phase
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.orders.forms import write_order
from rules.core.turns.post_rulings import poster_of
from rules.core.turns.rulings import Ruling
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed, number

_HOW = (
    "Fill in the blanks under any rulings, and send this file back with `/mod orders file:`. You get a preview first.",
    "Only the blanks are read, and one that you leave alone changes nothing. Keep each ruling's first and last lines.",
    "An answer may be `default`. Effects are such as `money +50; money -10%`. A story may run to many paragraphs.",
    "What is about to happen assumes the answers so far, and the default for the rest.",
)


@dataclass(frozen=True, slots=True)
class _Foreseen:
    rulings: Sequence[Ruling]
    reports: Mapping[FactionId, Page]
    gazette: Page
    hidden: Page


@action(Moderator)
def write(moderator: Moderator) -> Message:
    """Send the turn as a file, with blanks under its rulings."""
    campaign = moderator.campaign
    campaign.require_started()
    turn = campaign.state.turn
    earlier = history.ledger_between_turns(campaign, campaign.game.snapshot_id, turn)
    note_peek(campaign, "previewed this turn")
    foreseen = campaign.workers.run(_foresee, TurnInputs.of(campaign), campaign.position, earlier)
    cases = update_cases(campaign, foreseen.rulings)
    text = "\n".join(_file_lines(campaign, cases, foreseen))
    keep_holding(campaign)
    audit.record(campaign, moderator.caller, f"Took the file of turn {turn}'s orders.")
    lead = f"{progress(cases)} Answer rulings in the file, and send it back with `/mod orders file:`."
    notes = ["It holds every faction's secrets."]
    if campaign.game.phase is Phase.OPEN:
        notes.append("Orders can still change, and the gazette will say that you looked while they were open.")
    page = Page(f"Orders · {campaign.turn_name}", lead, [Section("", [Line(note=" ".join(notes))])])
    return Message(page, turn_buttons(campaign, cases), [File(f"orders-{turn}.txt", text.encode(errors="replace"))])


def _foresee(inputs: TurnInputs, position: Position, earlier_ledger: Sequence[LedgerLine]) -> _Foreseen:
    worked = inputs.work_out(position)
    results = Results(worked.after.rules, worked.after.state, worked.record).after(earlier_ledger)
    reports = {faction: results.report(faction) for faction in position.state.seats}
    hidden = results.only(lambda event: not event.audience.factions).account()
    return _Foreseen(worked.record.rulings, reports, results.gazette(), hidden)


def _file_lines(campaign: Campaign, cases: Sequence[Case], foreseen: _Foreseen) -> Iterator[str]:
    yield f"# Orders for {campaign.turn_name}, in {campaign.game.name}\n"
    yield from _printed(_HOW)
    by_faction: dict[FactionId | None, list[Case]] = defaultdict(list)
    for case in cases:
        concerned = case.ruling.audience.factions
        is_one_factions = len(concerned) == 1 and concerned[0] in foreseen.reports
        by_faction[concerned[0] if is_one_factions else None].append(case)
    teams = campaign.seating.teams()
    sheets = campaign.rows.order_sheets()
    # People's factions come first, since those are what a moderator writes about.
    for place, faction in enumerate(sorted(foreseen.reports, key=lambda faction: faction not in teams), 1):
        yield f"\n\n## {place}. {_one_line(campaign.state.name_of(faction))}\n"
        players = listed(member.name for member in teams.get(faction, ()))
        is_ready = faction in sheets and sheets[faction].ready
        readiness = "Ready" if is_ready else "Not ready"
        yield from _printed([f"Played by {players}. {readiness}." if players else "No player."])
        if faction in sheets:
            yield from _given(campaign, faction)
        yield from _rulings(campaign, by_faction[faction])
        yield from _about_to_happen("About to happen", foreseen.reports[faction])
    yield "\n\n## The world"
    yield from _rulings(campaign, by_faction[None])
    yield from _about_to_happen("About to be in the gazette", foreseen.gazette)
    yield from _about_to_happen("Known only to you", foreseen.hidden)
    yield ""


def _given(campaign: Campaign, faction: FactionId) -> Iterator[str]:
    sheet = OrderSheet.of(campaign, faction)
    for post in posts_in_full(campaign, sheet.row):
        yield f"\n### {_one_line(post.title)}\n"
        yield from _printed(post.lines)
    draft = sheet.draft
    if draft.entries:
        yield "\n### Orders\n"
        for place, entry in enumerate(draft.entries, 1):
            _, meaning = entry_lines(place, entry, draft)
            yield from _printed([Line(f"`{write_order(entry.order, draft)}` {meaning.text}", f"#{place}")])
        yield from _printed(budget_left(draft).lines)


def _rulings(campaign: Campaign, cases: Iterable[Case]) -> Iterator[str]:
    for case in cases:
        yield f"\n{opening_line(case, campaign.state.turn)}\n"
        yield from _printed(_question(campaign, case))
        yield ""
        yield from blank_lines(case)


def _question(campaign: Campaign, case: Case) -> Iterator[str | Line]:
    ruling = case.ruling
    yield Line(f"{ruling.question} {ruling.context}", note=show_dice(ruling.rolls), quote=ruling.quote)
    if ruling.options:
        yield f"Choose {listed((f'`{key}` ({name})' for key, name in ruling.options.items()), 'or')}."
    elif ruling.bounds:
        yield f"Give a number from {number(ruling.bounds[0])} to {number(ruling.bounds[1])}."
    if ruling.default:
        yield f"The default is `{ruling.default}`."
    if case.verdict and not case.row.settled:
        answer = f" `{case.answer}`" if case.answer else ""
        yield f"It has changed since you answered{answer}."
    words = "reply" if poster_of(ruling) else "story"
    standing = "It waits for you" if case.waits else "It need not wait"
    yield f"{standing}. A {words} goes to {readers(campaign, ruling.audience)}."


def _about_to_happen(title: str, page: Page) -> Iterator[str]:
    if lines := [line for section in page.sections for line in section.lines]:
        yield f"\n### {title}\n"
        yield from _printed(lines)


def _printed(lines: Iterable[str | Line]) -> Iterator[str]:
    """Write lines after a dash or as quotes, so that no player's words can pass for a heading or a filled blank."""
    for line in (Line(one) if isinstance(one, str) else one for one in lines):
        if text := ": ".join(filter(None, (line.label, line.text))):
            yield f"- {_one_line(text)}"
        yield from (f"> {quoted}" for quoted in line.quote.splitlines())
        if line.note:
            yield f"- {_one_line(line.note)}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
