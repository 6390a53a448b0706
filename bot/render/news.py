"""Events as news: a headline, each story beside what it answers, and the routine folded into a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.render.dice import show_dice
from bot.text import Story
from rules.core.turns.events import FOR_THE_RECORD, STORY, Event, Weight
from rules.core.wording.pages import Line, Section
from rules.core.wording.prose import listed

_LONGEST_HEADLINE = 200
# Not the stop of a title or an initial, as in St. Helena and U.S. Navy.
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b(?:Ste|Mrs|Rep|Dem|Gen|Adm))\. (?![a-z])")
_MOST_SECTIONS_NAMED = 8
# What a bullet, a line's end and some escapes add to each line.
_MARKUP_A_LINE = 8


@dataclass(frozen=True, slots=True)
class NewsSpace:
    """How many characters a page has for its news."""

    routine: int
    in_all: int


@dataclass(eq=False, slots=True)
class NewsItem:
    """An event, with the moderator's stories about it."""

    event: Event
    stories: list[str] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        event = self.event
        if event.kind == STORY and not event.text:
            return _story(event.quote)
        return [
            Line(event.text, note=show_dice(event.rolls, secret_roll=event.secret_roll), quote=event.quote),
            *self.story_lines,
        ]

    @property
    def story_lines(self) -> list[Line]:
        return [line for story in self.stories for line in _story(story)]

    @property
    def size(self) -> int:
        return sum(len(line.text) + len(line.note) + len(line.quote) + _MARKUP_A_LINE for line in self.lines)

    @property
    def is_from_a_moderator(self) -> bool:
        return bool(self.stories) or not self.event.text or self.event.kind in (STORY, FOR_THE_RECORD)


def _story(words: str) -> list[Line]:
    return [Line(note="The moderator writes:"), Line(quote=Story(words))]


def items_of(events: Sequence[Event]) -> list[NewsItem]:
    """The events, each with the stories about it. A story whose event this reader cannot see stands alone."""
    items = [NewsItem(event) for event in events]
    answered: dict[str, NewsItem] = {}
    for item in items:
        if item.event.ruling and item.event.kind != STORY:
            answered.setdefault(item.event.ruling, item)
    standing = []
    for item in items:
        if item.event.kind == STORY and item.event.ruling in answered:
            answered[item.event.ruling].stories.append(item.event.quote)
        else:
            standing.append(item)
    return standing


def by_importance(items: Sequence[NewsItem]) -> list[NewsItem]:
    """The items, the weightiest first.

    Among equals: what a moderator wrote about, the rarer kind, the more factions concerned.
    """
    of_its_kind = Counter(item.event.kind for item in items)

    def rank(item: NewsItem) -> tuple[int, ...]:
        event = item.event
        return -event.weight, not item.stories, of_its_kind[event.kind], -len(event.audience.factions)

    return sorted(items, key=rank)


def that_fit(items: Iterable[NewsItem], room: int) -> list[NewsItem]:
    """The first of them, and as many after it as there is room for."""
    taken: list[NewsItem] = []
    for item in items:
        room -= item.size
        if taken and room < 0:
            break
        taken.append(item)
    return taken


def folded_away(items: Sequence[NewsItem], room: NewsSpace) -> set[NewsItem]:
    """What a brief page leaves out. A moderator's words are never among it."""
    foldable = [item for item in items if not item.is_from_a_moderator]
    kinds: dict[str, list[NewsItem]] = defaultdict(list)
    for item in foldable:
        if item.event.weight is Weight.ROUTINE:
            kinds[item.event.kind].append(item)
    # A kind goes whole, since three of ten failed talks would read as all that there were.
    folded: set[NewsItem] = set()
    left = room.routine
    for alike in sorted(kinds.values(), key=_size):
        left -= _size(alike)
        if left < 0:
            folded.update(alike)
    rest = [item for item in by_importance(foldable) if item not in folded]
    return folded | set(rest).difference(that_fit(rest, room.in_all))


def _size(items: Iterable[NewsItem]) -> int:
    return sum(item.size for item in items)


def headline_of(items: Sequence[NewsItem]) -> NewsItem | None:
    """The item that leads a page, and is shown even if it is among the folded. Routine never leads."""
    return next((item for item in by_importance(items) if item.event.text and item.event.weight), None)


def news_sections(items: Sequence[NewsItem], folded: set[NewsItem]) -> list[Section]:
    """The headline, then the rest under their headings, the weightiest first, and a line for what is `folded`."""
    shown = [item for item in items if item not in folded]
    headline = headline_of(items)
    left_out = [item for item in items if item in folded and item is not headline]
    groups: dict[str, list[NewsItem]] = defaultdict(list)
    for item in shown:
        if item is not headline:
            groups[item.event.section].append(item)
    ordered = sorted(groups.items(), key=lambda group: -max(item.event.weight for item in group[1]))
    sections = [Section(title, [line for item in group for line in item.lines]) for title, group in ordered]
    if headline:
        sections.insert(0, Section("", _headline(headline)))
    if left_out:
        sections.append(Section("", [_fold_line(left_out)]))
    return sections


def _headline(item: NewsItem) -> list[Line]:
    event = item.event
    stop = _SENTENCE_END.search(event.text)
    cut = stop.end() if stop else len(event.text)
    first = event.text[:cut].strip()
    rest = event.text[cut:]
    if len(first) >= _LONGEST_HEADLINE or "`" in first:
        return item.lines
    body = Line(rest, note=show_dice(event.rolls, secret_roll=event.secret_roll), quote=event.quote)
    return [line for line in (Line(label=first), body, *item.story_lines) if line != Line()]


def _fold_line(folded: Sequence[NewsItem]) -> Line:
    sections = Counter(item.event.section for item in folded)
    counted = (f"{title} ({number})" for title, number in sections.most_common())
    return Line(note=f"Also this turn: {listed(counted, most=_MOST_SECTIONS_NAMED)}.")
