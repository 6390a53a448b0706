"""The lines of a post, each without its bullet and with what its formatting says of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.core.reading.markup import PlainLine, plain_lines
from rules.core.reading.tables import cells_of, is_header, row_as_line
from rules.core.wording.links import with_links_masked

_BULLET = r"[-–—•·◦▪‣●○■➤►*+]"
_NUMBERED = (
    r"\(?(?P<bracketed>\d{1,3}|[a-z]|[ivx]{2,4})\)|#?(?P<plain>\d{1,3})(?:[.:]|\s[-–])|(?P<letter>[a-h]|[ivx]{1,4})\."
)
_LIST_MARK = re.compile(rf"[*_]{{0,3}}(?:{_BULLET}|-+>|→|{_NUMBERED})[*_]{{0,3}}(?:\s+|$)", re.I)
_TIGHT_LIST_MARK = re.compile(r"(?:[-–—•·]|(?P<plain>\d{1,3})[.)])(?=[^\W\d]|[*_$])|•|[-–](?=\d+ ?\w+ ?[:-])")
_TIGHT_DASH = re.compile(r"\s*-[^\W\d]")
_WRAPPERS = ('""', "“”", "„“", "«»", "‘’", "''", "``")
_RULE = re.compile(r"(?=.*--)[\s|:+=–—-]+")
_ENDS_OPEN = re.compile(
    r"\b(?:to|and|or|the|an|of|with|for|at|into|from|by|not|never|would|will|shall|should|may|might|we|they|our|that"
    r"|\w+n['’]t|(?-i:a))$",
    re.I,
)
_LONE_CROSS = re.compile(r"[^\w❌🚫⛔✗✘]{0,4}[❌🚫⛔✗✘]\W{0,4}")
_LONGEST_JOINED = 2000

# How much a line looks like a heading. Ranks 1 to 4 are `#` to `####`.
BOLD_RANK = 5
CAPITALS_RANK = 6
COLON_RANK = 7
PLAIN_RANK = 9


@dataclass(frozen=True, slots=True)
class PostLine:
    """A line of a post, without its bullet or number."""

    index: int
    """Where it is in the post, from 1."""
    text: str
    number: str = ""
    """The player's own number or letter for it, in a numbered list."""
    is_item: bool = False
    """It has a bullet or a number, or is a table's row."""
    indent: int = 0
    after_gap: bool = False
    rank: int = PLAIN_RANK
    """How much it looks like a heading: 1 for `#`, up to `PLAIN_RANK` for not at all."""
    struck: str = ""
    quoted: str = ""
    is_columns: bool = False
    """It is the row that names a table's columns."""


@lru_cache(maxsize=1)
def lines_of(post: str) -> tuple[PostLine, ...]:
    """Each line that says something. A sentence that plainly runs on to the next line is one line.

    The last post's are kept, since its lines are counted before it is read.
    """
    lines: list[PostLine] = []
    for line in _lines(_with_crosses(list(plain_lines(post)))):
        if lines and _runs_on(lines[-1], line):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {line.text}", rank=PLAIN_RANK)
        else:
            lines.append(line)
    return tuple(_unquoted(line, among_prose=len(lines) > 1) for line in lines)


def _with_crosses(rows: list[PlainLine]) -> list[PlainLine]:
    """The lines, with a cross that stands alone put on both its neighbours, since it may strike out either."""
    for at in [at for at, row in enumerate(rows) if _LONE_CROSS.fullmatch(row.text)]:
        for place in (at - 1, at + 1):
            if 0 <= place < len(rows) and says_something(rows[place].text):
                rows[place] = replace(rows[place], text=f"{rows[place].text} ❌")
    return rows


def says_something(text: str) -> bool:
    return any(map(str.isalnum, text))


def without_list_mark(text: str) -> tuple[str, str | None]:
    """The text, and its number: empty for a bullet, and None if it has neither."""
    text = text.strip()
    mark = _LIST_MARK.match(text) or _TIGHT_LIST_MARK.match(text)
    if not mark:
        return text, None
    return text[mark.end() :].strip(), next(filter(None, mark.groupdict().values()), "")


def _lines(rows: Sequence[PlainLine]) -> Iterator[PostLine]:
    header: Sequence[str] = ()
    after_gap = False
    # Where dashes touch their words, `-2 sloops` is an item and no negative number.
    dashed = [row for row in rows if re.match(r"\s*-\w", row.text)]
    dashes_are_bullets = len(dashed) > 1 and any(_TIGHT_DASH.match(row.text) for row in dashed)
    for row, following in zip(rows, [*rows[1:], PlainLine(0, "")], strict=False):
        if not says_something(row.text + row.struck + row.quoted):
            if not ("|" in row.text or _RULE.fullmatch(row.text)) or not header:
                after_gap = True
                header = ()
            continue
        cells = cells_of(row.text)
        if cells and not header and (is_header(cells) or ("|" in following.text and _RULE.fullmatch(following.text))):
            header = cells
            yield PostLine(row.index, row.text.strip(), after_gap=after_gap, is_columns=True)
        elif cells and (header or row.text.lstrip().startswith("|") or "\t" in row.text):
            yield replace(_line(row, row_as_line(cells, header), after_gap), is_item=True, rank=PLAIN_RANK)
        else:
            header = ()
            text = re.sub(r"^(\s*)-(?=\d)", r"\1- ", row.text) if dashes_are_bullets else row.text
            yield _line(row, text, after_gap)
        after_gap = False


def _line(row: PlainLine, text: str, after_gap: bool) -> PostLine:
    indent = len(text) - len(text.lstrip())
    bare, number = without_list_mark(text)
    if not says_something(bare):
        bare = "" if row.struck or row.quoted else text.strip()
    return PostLine(
        index=row.index,
        text=bare,
        number=number or "",
        is_item=number is not None,
        indent=indent,
        after_gap=after_gap,
        rank=_rank(bare),
        struck=row.struck,
        quoted=row.quoted,
    )


def _rank(text: str) -> int:
    if hashes := re.match(r"(#{1,4})(?![#\d])", text):
        return len(hashes[1])
    if re.fullmatch(r"[^\w*]{0,4}(\*\*|__|={2,20}|-{2,20}|\[)(?:(?!\1).){1,100}(?:\1|\])\W{0,4}", text):
        return BOLD_RANK
    if text.rstrip("*_ ").endswith(":"):
        return COLON_RANK
    return CAPITALS_RANK if text.isupper() and not any(map(str.isdigit, text)) else PLAIN_RANK


def _runs_on(line: PostLine, following: PostLine) -> bool:
    """Whether the line's sentence plainly goes on in the next."""
    if following.is_item or following.after_gap or following.struck or following.quoted or line.is_columns:
        return False
    if len(line.text) > _LONGEST_JOINED or line.rank < CAPITALS_RANK:
        return False
    is_in_speech = line.text.count("“") > line.text.count("”") or bool(re.search(r'(?:^|\s)"\w[^"]*$', line.text))
    closes = "”" in following.text or following.text.count('"') % 2 == 1
    is_plan_name = line.text.lower().endswith(("plan a", "option a"))
    ends_open = bool(_ENDS_OPEN.search(with_links_masked(line.text)[-20:]))
    return (is_in_speech and closes) or (ends_open and not is_plan_name)


def _unquoted(line: PostLine, *, among_prose: bool) -> PostLine:
    """The line without quotation marks around it, if it stands alone or in a list.

    Among prose it is speech, and counts as quoted.
    """
    text = line.text
    if len(text) < 2 or text[0] + text[-1] not in _WRAPPERS or text[-1] in text[1:-1]:
        return line
    if among_prose and not line.is_item and text[0] != "`":
        return replace(line, text="", quoted=text)
    return replace(line, text=text[1:-1].strip())
