"""Works out which headings stand over each line, and how far a condition or a retraction reaches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.reading.corrections import LINES_IN_REACH, items_taken_back, taken_back
from rules.core.reading.headings import UNCLEAR_LEAD, Heading, is_hedge_alone, is_pleasantry, is_sum, read_heading
from rules.core.reading.post_lines import BOLD_RANK, CAPITALS_RANK, PLAIN_RANK, PostLine
from rules.core.reading.sentences import sentences_of
from rules.core.reading.situation import Situation
from rules.core.reading.statements import understood
from rules.core.wording.harmless import FILLERS
from rules.core.wording.hedges import Hedge, hedge_in, is_fragment, opening_hedge, qualifies_previous
from rules.core.wording.prose import shortened
from rules.core.wording.words import is_number, stems

_LONGEST_HEADING = 200
_HEADING_WORDS = 6
_DEEPEST = 6
_POINTS_UP = re.compile(r"\b(?:above|all (?:of )?(?:this|that|these)|these orders|those orders|foregoing)\b", re.I)
_POINTS_DOWN = re.compile(r"\b(?:below|(?:the|as) follow(?:ing|s)(?! (?:turn|year))|these orders|the rest of)\b", re.I)
_HAS_AMOUNT = re.compile(r"(?:^|\s)[-+$]?\d{1,3}\s+[^\W\d]")
_IS_ALTERNATIVE = re.compile(r"\W*or\b", re.I)
_FOLLOWS_ON = re.compile(r"\W*(?:then|and|also|or|plus)\b", re.I)


@dataclass(frozen=True, slots=True)
class OutlinedLine:
    """A line of a post, with the headings over it and any hedge that reaches it."""

    line: PostLine
    headings: tuple[Heading, ...] = ()
    is_heading: bool = False
    hedge: Hedge | None = None
    """Set by a neighbouring line, such as `if they attack` under it."""
    may_be_a_plan: bool = False
    """It looks like a heading, but its words may be an instruction, as in a bold `Fortify Highwater`."""


@dataclass(slots=True)
class _Section:
    """A heading that is still in force, and how deep it stands."""

    heading: Heading
    line: PostLine
    rank: float
    first: PostLine | None = None
    """The first line under it."""

    def is_over_at(self, line: PostLine) -> bool:
        """Whether a line that is no heading has left this section."""
        if self.first is None or self.line.rank < BOLD_RANK:
            return False
        if self.heading.hedge is Hedge.QUOTATION and self.first.quoted and not self.first.text:
            # The marks show where the quotation ends.
            return not line.quoted
        if self.line.is_item and self.first.indent > self.line.indent:
            return line.indent <= self.line.indent
        if self.first.is_item:
            has_left_list = not line.is_item and line.indent <= self.line.indent
            return has_left_list and (line.after_gap or not self.heading.hedge)
        # A blank line may only be spacing, so what is withheld stays so.
        return line.after_gap and not self.heading.hedge


def outline_of(lines: Sequence[PostLine], situation: Situation) -> list[OutlinedLine]:
    """Each line of a post with what governs it."""
    outline: list[OutlinedLine] = []
    sections: list[_Section] = []
    first_year = ""
    for at, line in enumerate(lines):
        following = lines[at + 1] if at + 1 < len(lines) else None
        if heading := _as_heading(line, following, situation):
            if not first_year:
                first_year = heading.year
            if heading.year and heading.year != first_year:
                heading = replace(heading, hedge=Hedge.OTHER_TURN, is_harmless=False)
            if at > 0 or not _is_title(heading, following, situation):
                _open(sections, heading, line)
            outline.append(OutlinedLine(line, is_heading=True, may_be_a_plan=_may_be_a_plan(heading, line, situation)))
            continue
        while sections and sections[-1].is_over_at(line):
            sections.pop()
        for section in sections:
            section.first = section.first or line
        outline.append(OutlinedLine(line, tuple(section.heading for section in sections)))
        if lead := _as_lead(line, following, situation):
            sections = [section for section in sections if section.heading is not UNCLEAR_LEAD]
            if lead.hedge:
                del sections[_DEEPEST:]
            sections.append(_Section(lead, line, PLAIN_RANK))
    return _with_neighbours(outline, situation) if len(outline) > 1 else outline


def _is_title(heading: Heading, following: PostLine | None, situation: Situation) -> bool:
    """Whether a post's first line is over a story or other headings, and so says nothing of any one order."""
    if heading.hedge or heading.is_harmless or following is None or following.is_item or not following.after_gap:
        return False
    is_about_others = not situation.names.isdisjoint(set(stems(heading.text)) - FILLERS)
    return not is_about_others and not _is_order(following.text, situation)


def _as_lead(line: PostLine, following: PostLine | None, situation: Situation) -> Heading | None:
    """How a line that is no heading, and no order, still bears on those straight under it."""
    if line.is_item or following is None or following.after_gap or not line.text:
        return None
    last = sentences_of(line.text)[-1]
    hedge = hedge_in(last)
    if following.is_item and hedge in (Hedge.CONDITION, Hedge.OTHER_TURN, Hedge.QUOTATION):
        return None if _is_order(line.text, situation) else Heading(shortened(last, _LONGEST_HEADING), hedge)
    is_label = bool(re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,2}", line.text)) and not is_pleasantry(line.text)
    return UNCLEAR_LEAD if is_label and not _is_order(line.text, situation) else None


def _may_be_a_plan(heading: Heading, line: PostLine, situation: Situation) -> bool:
    if heading.is_harmless or heading.hedge or line.text.rstrip("*_ ").endswith(":"):
        return False
    return not all(word in situation.verbs or word in situation.names for word in stems(heading.text))


def _open(sections: list[_Section], heading: Heading, line: PostLine) -> None:
    """Start a section under that heading, and close those that it ends."""
    rank: float = PLAIN_RANK + 1 + line.indent if line.is_item else line.rank
    if heading.is_now:
        sections.clear()
    elif sections and sections[-1].first is None and len(sections) < _DEEPEST:
        # One heading straight after another is inside it, and so are the later ones that look the same.
        sections[-1].rank = min(sections[-1].rank, rank - 0.5)
    while sections and (sections[-1].rank >= rank or len(sections) > _DEEPEST or _has_ended(sections[-1], line)):
        sections.pop()
    sections.append(_Section(heading, line, rank))


def _has_ended(section: _Section, line: PostLine) -> bool:
    """Whether a section is over when a new heading comes. One that only lends words to its list ends with that list."""
    return section.first is not None and not section.heading.hedge and section.is_over_at(line)


def _as_heading(line: PostLine, following: PostLine | None, situation: Situation) -> Heading | None:
    """The line as a heading, or None if it is none."""
    text = line.text or line.struck
    if line.is_columns or not text or len(text) > _LONGEST_HEADING:
        return None
    if not line.text:
        is_over_list = following is not None and following.is_item and not line.is_item and text.endswith(":")
        return Heading(text, Hedge.STRUCK) if is_over_list else None
    if following is None and line.rank >= PLAIN_RANK:
        return None
    heading = read_heading(text, situation)
    if following is None:
        return heading if heading.is_harmless and not _is_order(text, situation) else None
    if text.rstrip("*_ ").endswith(":"):
        return heading if len(sentences_of(text)) == 1 else None
    starts_list = following.is_item and following.number.lower() in ("", "1", "a", "i")
    is_over_list = starts_list and (not line.is_item or following.indent > line.indent)
    if line.is_item and not is_over_list and not (heading.is_harmless and line.rank < PLAIN_RANK):
        return None
    if heading.is_harmless:
        is_marked = line.rank < PLAIN_RANK or is_over_list
        has_amount = _HAS_AMOUNT.search(heading.subject) or (not is_marked and _ends_in_amount(heading, situation))
        is_subject = (is_marked or _names_a_subject(text, situation)) and not has_amount
        return heading if is_subject and not is_sum(text) and not _is_order(text, situation) else None
    is_short = len(stems(text)) <= _HEADING_WORDS and not text.rstrip("*_ ").endswith((".", "!", "?"))
    is_bare_hedge = heading.hedge is not None and (is_fragment(text) or (is_short and _is_date(text)))
    if is_short and not line.is_item and is_hedge_alone(text, situation) and not is_fragment(text):
        return heading
    if is_bare_hedge and (text.lstrip("#*_( ")[:1].isupper() or is_over_list) and not text.endswith((".", ")")):
        return heading
    is_hedge_in_capitals = line.rank == CAPITALS_RANK and heading.hedge is not None
    looks_like_one = line.rank < CAPITALS_RANK or (is_short and (is_over_list or is_hedge_in_capitals))
    if not looks_like_one or is_pleasantry(text) or is_sum(text) or _is_order(text, situation):
        return None
    return heading


def _ends_in_amount(heading: Heading, situation: Situation) -> bool:
    """Whether it is like `Education 2`, where Education is something to pay for, and not like `Phase 2`."""
    *words, last = stems(heading.subject) or ("",)
    return bool(words) and is_number(last) and situation.names.issuperset(words)


def _names_a_subject(text: str, situation: Situation) -> bool:
    """Whether plain words are like `Foreign affairs`, and not like `Reform the army`."""
    words = stems(text)
    if "order" in words or len(words) == 1:
        return True
    has_object = not {"a", "an", "the", "our"}.isdisjoint(words[1:])
    return len(words) <= _HEADING_WORDS and words[0] not in situation.verbs and not has_object


def _is_date(text: str) -> bool:
    return bool(re.match(r"\W*(?:for |on |in |orders )*(?:turn|round|year)\b", text, re.I))


def _is_order(text: str, situation: Situation) -> bool:
    """Whether the text is an order, and more than a bare verb such as `Exports` that happens to be a whole one."""
    statements = understood(text, (), situation)
    if not statements or statements[0].meaning is None:
        return bool(statements)
    words = stems(text)
    is_bare = len(words) == 1 and bool(type(statements[0].meaning.orders[0]).model_fields)
    return not is_bare and words[-1] not in stems("orders operations ops actions policy plans spending")


def _with_neighbours(outline: list[OutlinedLine], situation: Situation) -> list[OutlinedLine]:
    """Let a line such as `but only if they attack`, or `ignore the above`, govern the lines that it speaks of."""
    hedges: list[Hedge | None] = [None] * len(outline)
    onward: Hedge | None = None
    reaches_far = False
    withheld_up_to = 0
    for at, outlined in enumerate(outline):
        line = outlined.line
        previous = outline[at - 1].line if at else None
        list_goes_on = line.is_item and previous is not None and previous.is_item
        if outlined.is_heading or (line.after_gap and hedges[at - 1] and not reaches_far and not list_goes_on):
            onward = None
        hedges[at] = onward
        sentences = sentences_of(line.text)
        if not sentences:
            continue
        first = sentences[0]
        last = sentences[-1]
        if previous and _FOLLOWS_ON.match(first) and not line.after_gap and not outline[at - 1].is_heading:
            before = hedges[at - 1] or hedge_in(previous.text)
            if not onward and before in (Hedge.CONDITION, Hedge.OTHER_TURN):
                hedges[at] = before
        if corrected := _corrected_by(at, outline, situation):
            for place in corrected:
                hedges[place] = hedges[place] or Hedge.CORRECTED
        elif previous and _IS_ALTERNATIVE.match(first) and not outline[at - 1].is_heading:
            hedges[at - 1] = hedges[at - 1] or Hedge.CONDITION
        elif previous and _qualifies_previous(outlined, previous, first):
            hedges[at - 1] = hedges[at - 1] or opening_hedge(first) or hedge_in(first)
        for sentence in sentences:
            if _POINTS_UP.search(sentence) and (hedge := _firm_hedge(sentence)):
                for place in range(withheld_up_to, at):
                    hedges[place] = hedge
                withheld_up_to = at
        if not outlined.is_heading and _qualifies_next(last, is_alone=len(sentences) == 1 and at == 0):
            onward = hedge_in(last) or onward
            reaches_far = bool(_POINTS_DOWN.search(last))
    return [replace(outlined, hedge=hedge) for outlined, hedge in zip(outline, hedges, strict=True)]


def _corrected_by(at: int, outline: Sequence[OutlinedLine], situation: Situation) -> list[int]:
    """The places of the earlier lines that this one takes back, unless it is an order in its own right."""
    outlined = outline[at]
    if outlined.is_heading or any(heading.hedge for heading in outlined.headings):
        return []
    places = [place for place in range(max(0, at - LINES_IN_REACH), at) if not outline[place].is_heading]
    numbers = items_taken_back(outlined.line.text)
    if numbers and not understood(outlined.line.text, (), situation):
        return _items_numbered(numbers, places, outline, situation)
    first = sentences_of(outlined.line.text)[0]
    found = taken_back(first, [outline[place].line.text for place in places])
    if not found or understood(first, (), situation):
        return []
    return [places[index] for index in found]


def _items_numbered(
    numbers: Sequence[int], places: Sequence[int], outline: Sequence[OutlinedLine], situation: Situation
) -> list[int]:
    """Those of the places that have the numbers: the player's own, or else as their orders would be counted."""
    if 0 not in numbers and any(outline[place].line.number.isdecimal() for place in places):
        return [place for place in places if outline[place].line.number in map(str, numbers)]
    orders = [place for place in places if understood(outline[place].line.text, (), situation)] or places
    return [orders[number - 1] for number in numbers if orders and number <= len(orders)]


def _firm_hedge(sentence: str) -> Hedge | None:
    """The sentence's hedge, unless that is only a question."""
    hedge = hedge_in(sentence)
    return None if hedge is Hedge.QUESTION else hedge


def _qualifies_previous(outlined: OutlinedLine, previous: PostLine, first: str) -> bool:
    line = outlined.line
    if not qualifies_previous(first) or (line.is_item and line.indent <= previous.indent and first[:1].isupper()):
        return False
    if outlined.is_heading:
        # With no mark, a capital may be the phone's, and the line may belong to the one above as well as those below.
        return line.rank == PLAIN_RANK and not line.after_gap and not previous.is_item
    return True


def _qualifies_next(last: str, *, is_alone: bool) -> bool:
    """Whether a line's last sentence sets a hedge on the lines under it."""
    if _POINTS_DOWN.search(last) or last.rstrip("*_ ").endswith((":", ",", "...", "…", " then")):
        return _firm_hedge(last) is not None
    if not is_fragment(last):
        return False
    is_open = not last.endswith((".", "!", ")"))
    return is_alone or (is_open and (last[:1].isupper() or opening_hedge(last) is Hedge.CONDITION))
