"""An update's text as passages: what stands in braces is followed, and the rest is Markdown."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot import limits
from bot.render.commonmark import Converter, Illustration
from bot.render.updates import Passage, PassageKind
from bot.updates.tidying import tidied
from rules.core.errors import Refused
from rules.core.turns.events import Audience, everyone
from rules.core.wording.prose import is_blank, shortened
from rules.core.wording.words import slug

_CODE_OR_BRACES = re.compile(r"`[^`\n]*`|\\?\{{1,2}\s*([^{}\n]*?)\s*\\?\}{1,2}")
_DECORATED = re.compile(r"[\s#*_]*(\\?\{[^{}]*\})[\s*_]*")
_READERS = re.compile(
    r"(?:(?:only|secret|private)\s+(?:to|for)|to|for|only|secret|private)\b\s*:?(.*?)(?:\sonly)?", re.IGNORECASE
)
_UNCLOSED = re.compile(r"\{\s*(?:to|for|only|secret|private)\b[^}]*$|^\W*[\[(](?:to|for|only)\s*:", re.IGNORECASE)
_PICTURE = re.compile(r"(?:picture|image)\s*:?\s+(.+)|(?:picture|image):(.+)", re.IGNORECASE)
# What is left of a sentence that ends in a directive.
_STOP = re.compile(r"[.,;:](?!\S)")
_INSERTS = {"map": PassageKind.MAP, "stats": PassageKind.STATS}
_BACK_TO_EVERYONE = ("end", "everyone", "all", "public")
_HOW = "I know `{map}`, `{stats}`, `{picture: name.png}`, `{to: a faction, another}` and `{end}`."


@dataclass(frozen=True, slots=True)
class _Directive:
    """Words in braces, such as `{map}`."""

    line: int
    words: str
    opens_line: bool


def read_update(text: str, audience_of: Callable[[str], Audience]) -> list[Passage]:
    """Cut an update into passages, each with its audience. A picture's passage has the name that the text gives it."""
    if len(text) > limits.UPDATE_CHARACTERS:
        raise Refused(f"An update can have {limits.UPDATE_CHARACTERS:,} characters, and that one has {len(text):,}.")
    text = tidied(text)
    converter = Converter(text)
    audience = everyone()
    passages: list[Passage] = []
    for piece in _pieces(text, converter.code_openings):
        if isinstance(piece, str):
            passages += (_passage(audience, block) for block in converter.blocks(piece))
        elif kind := _INSERTS.get(slug(piece.words)):
            passages.append(Passage(audience, kind))
        elif picture := _PICTURE.fullmatch(piece.words):
            name = (picture[1] or picture[2]).strip().replace("\\", "")
            passages.append(Passage(audience, PassageKind.PICTURE, name))
        else:
            audience = _readers(piece, audience_of)
    passages = [one for one in passages if one.kind is not PassageKind.TEXT or not is_blank(one.body)]
    _require_bounded(passages)
    return passages


def _require_bounded(passages: Sequence[Passage]) -> None:
    """Refuse an update that, though short, would come to thousands of messages."""
    if len(list(groupby(passage.audience for passage in passages))) > limits.UPDATE_PARTS:
        raise Refused(f"An update can have {limits.UPDATE_PARTS} parts. Put together those with the same readers.")
    # Escaping alone can double it.
    if sum(len(passage.body) + len(passage.caption) for passage in passages) > 2 * limits.UPDATE_CHARACTERS:
        raise Refused("That update is too long once its tables and links are written out. Shorten them.")


def _passage(audience: Audience, block: str | Illustration) -> Passage:
    if isinstance(block, Illustration):
        return Passage(audience, PassageKind.PICTURE, block.name, block.caption)
    return Passage(audience, PassageKind.TEXT, block)


def _pieces(text: str, code_openings: Mapping[int, int]) -> Iterator[str | _Directive]:
    """The Markdown between directives, and those. In a quotation or in code, braces are only text."""
    markdown = ""
    for number, line in enumerate(text.split("\n"), 1):
        is_quoted = line.lstrip().startswith(">")
        if number in code_openings and not is_quoted and _names_readers(line):
            raise Refused(
                f"Line {number} names readers inside the code that opens on line {code_openings[number]}, "
                "so it would hide nothing. Close the code first."
            )
        if is_quoted or number in code_openings:
            markdown += f"{line}\n"
            continue
        if _UNCLOSED.search(line):
            raise Refused(f"Line {number}: say who reads a part in braces, as in `{{to: a faction, another}}`.")
        bare = _DECORATED.fullmatch(line)
        line = bare[1] if bare else line
        start = 0
        for found in _CODE_OR_BRACES.finditer(line):
            directive = _Directive(number, found[1] or "", opens_line=not line[: found.start()].strip())
            if found[1] is not None and _is_meant(directive):
                yield markdown + line[start : found.start()]
                yield directive
                stop = _STOP.match(line, found.end())
                markdown = ""
                start = (stop or found).end()
        markdown += f"{line[start:]}\n"
    yield markdown


def _names_readers(line: str) -> bool:
    return any(_READERS.fullmatch(found[1] or "") for found in _CODE_OR_BRACES.finditer(line))


def _is_meant(directive: _Directive) -> bool:
    """Whether it is meant as a directive. Braces inside a sentence may be only braces."""
    words = directive.words
    is_known = slug(words) in (*_INSERTS, *_BACK_TO_EVERYONE) or _READERS.fullmatch(words) or _PICTURE.fullmatch(words)
    return directive.opens_line or bool(is_known)


def _readers(directive: _Directive, audience_of: Callable[[str], Audience]) -> Audience:
    """The audience that a directive names. Anything doubtful is refused, since a guess could publish a secret."""
    if slug(directive.words) in _BACK_TO_EVERYONE:
        return everyone()
    where = f"Line {directive.line}, `{{{shortened(directive.words, 60)}}}`:"
    if (named := _READERS.fullmatch(directive.words)) is None:
        raise Refused(f"{where} {_HOW}")
    if not slug(named[1]):
        raise Refused(f"{where} Name the factions that are to read it.")
    try:
        return audience_of(named[1])
    except Refused as refusal:
        raise Refused(f"{where} {refusal}") from None


def written_out(passages: Sequence[Passage], name_of: Callable[[str], str]) -> list[str]:
    """Paragraphs that `read_update` reads as those passages again."""
    paragraphs = []
    audience = everyone()
    for passage in passages:
        if passage.audience != audience:
            audience = passage.audience
            if audience.public:
                paragraphs.append("{end}")
            else:
                readers = ", ".join(map(name_of, audience.factions))
                paragraphs.append(f"{{to: {readers}}}")
        if passage.kind is PassageKind.TEXT:
            paragraphs.append(passage.body)
        elif passage.kind is PassageKind.PICTURE:
            paragraphs.append(f"![{passage.caption}](<{passage.body}>)")
        else:
            paragraphs.append(f"{{{passage.kind.name.lower()}}}")
    return paragraphs
