"""Turns BBCode and Discord's Markdown into plain lines that know what was struck out or quoted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.wording.hedges import hedge_in

_INVISIBLE = re.compile("[\ufeff\u200b\u200c\u200d\u2060\u00ad\ufe0f]")
_LAYOUT_TAGS = "i|u|list|ul|ol|spoiler|size|colou?r|code|font|center|centre|left|right|indent|hr|table|url"
# Without an equals sign it is the player's own words, as in `[left for next turn]`.
_SETTING = r"(?:(?: \w{1,20})?=[^\]\n]{0,200})?"
_CODE_LANGUAGES = "te?xt|plain(?:text)?|md|markdown|ya?ml|ini|diff|css|fix|ansi|asciidoc|py(?:thon)?|js(?:on)?|bash"
_REWRITES = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"\[(/?)(?:strike|del)\]", r"[\1s]"),
        (r"<(/?)(?:s|strike|del)>", r"[\1s]"),
        (r"\[/?b\]", "**"),
        (r"\[h[1-6]\]", "# "),
        (r"\[t[dh]\]", "| "),
        (r"\[/t[dh]\]", " "),
        (r"\[/tr\]", "|"),
        (rf"\[/?(?:{_LAYOUT_TAGS}){_SETTING}\]|\[/(?:h[1-6]|li|\*)\]|```(?:(?:{_CODE_LANGUAGES})$)?|\[[ x]\]", ""),
        (r"^\|\|(.*)\|\|$", r"\1"),
    )
]
_ITEM = re.compile(r"(\[\*\]|\[li\]|\[tr\])", re.I)
_TITLED_SPOILER = re.compile(r"\[spoiler=\W{0,2}([^\]\n]{1,200})\]", re.I)
_SPAN_MARK = re.compile(r"(~~|\[/?s\]|\[quote(?:[= ][^\]\n]{0,200})?\]|\[/quote\])", re.I)
_OPENS_TILDES = re.compile(r"(?:[^~]*\s)?~~[\w*$]")
_QUOTE_MARK = re.compile(r"\s*(?:(?:[-*•]|\d{1,3}[.)]) +)?>(?:>>)?")


@dataclass(frozen=True, slots=True)
class PlainLine:
    """A line without its formatting, and apart from what was struck out or quoted in it.

    BBCode can put several on one line of the post.
    """

    index: int
    text: str
    struck: str = ""
    quoted: str = ""


def plain_lines(post: str) -> Iterator[PlainLine]:
    """Each line without its formatting."""
    lines = [(index, _plain(text)) for index, text in _split(post)]
    spans = _Spans(tildes_left=sum(text.count("~~") for _, text in lines))
    for index, text in lines:
        yield spans.divide(index, text)


def _split(post: str) -> Iterator[tuple[int, str]]:
    for index, line in enumerate(_INVISIBLE.sub("", post).splitlines(), 1):
        first, *rest = _ITEM.split(_TITLED_SPOILER.sub(_spoiler_title, line))
        if not rest or _plain(first).strip():
            yield index, first
        for tag, text in zip(rest[::2], rest[1::2], strict=True):
            yield index, text if tag.lower() == "[tr]" else f"- {text}"


def _spoiler_title(spoiler: re.Match[str]) -> str:
    """What is kept of a spoiler's title: one such as `Next turn` stays, as a heading."""
    title = spoiler[1].strip("\"' :")
    return f"{title}: " if hedge_in(title) else ""


def _plain(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


@dataclass(slots=True)
class _Spans:
    """The strike-through and quotations that are open, which may run over lines."""

    tildes_left: int
    in_tildes: bool = False
    in_strike_tag: bool = False
    quote_depth: int = 0
    quotes_to_the_end: bool = False

    def divide(self, index: int, text: str) -> PlainLine:
        mark = _QUOTE_MARK.match(text)
        if mark:
            if mark[0].endswith(">>>"):
                self.quotes_to_the_end = True
            text = text[mark.end() :]
        if _OPENS_TILDES.match(text):
            # It starts a span of its own, so the one before it was never closed.
            self.in_tildes = False
        kept: list[str] = []
        struck: list[str] = []
        quoted: list[str] = []
        for part in _SPAN_MARK.split(text):
            if part == "~~":
                self.in_tildes = not self.in_tildes
                self.tildes_left -= 1
            elif part.lower() in ("[s]", "[/s]"):
                self.in_strike_tag = not part.startswith("[/")
            elif _SPAN_MARK.fullmatch(part):
                is_closing = part.startswith("[/")
                self.quote_depth = max(self.quote_depth - 1, 0) if is_closing else self.quote_depth + 1
            elif self.in_tildes or self.in_strike_tag:
                struck.append(part)
            elif mark or self.quote_depth or self.quotes_to_the_end:
                quoted.append(part)
            else:
                kept.append(part)
        if not self.tildes_left:
            # A mark that is never closed reaches only to the end of its line.
            self.in_tildes = False
        return PlainLine(index, "".join(kept), " ".join(struck).strip(), " ".join(quoted).strip())
