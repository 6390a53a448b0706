"""CommonMark as the Markdown that Discord shows, one block at a time. Nothing in it mentions anybody."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bot.render.markup import escape, escape_in_sentence

RULE = "⁂"

# Plain text indents its paragraphs, so an indent is not code.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
_DEEPEST_HEADING = 3
# Escaping can double a text. Only a link or a table's heading that is repeated over and over does much more.
_MOST_GROWTH = 4
_WRAPPED_WIDTHS = range(50, 121)
_SENTENCE_END = re.compile(r"[.!?…:][\"”’»)*_]*$")
_SPOILER = re.compile(r"\\\|\\\|(.+?)\\\|\\\|")
_SMALL_PRINT = re.compile(r"^\\-# ", re.MULTILINE)
_ON_THE_WEB = re.compile(r"https?://", re.IGNORECASE)
_BULLET = re.compile(r"^([ \t]*)[•◦▪][ \t]+", re.MULTILINE)
_SCENE_BREAK = re.compile(r"^[ \t]*~~~[~ \t]*$", re.MULTILINE)
# CommonMark would take `~~~ Part two` for the start of code, and `[King]: Never.` for the definition of a link.
_ONLY_WORDS = re.compile(r"^[ \t]*(?=~~~|\[[^\]\n]+\]:(?!\s*(?:[<#]|\S*[./]\w)))", re.MULTILINE)
_LINE_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Illustration:
    """A picture that the text asks for, by its file's name."""

    name: str
    caption: str


class Converter:
    """Converts the pieces of one document, which share its link definitions."""

    def __init__(self, document: str) -> None:
        self._definitions: dict[str, Any] = {}
        tokens = _PARSER.parse(document, self._definitions)
        fences = (token.map for token in tokens if token.type == "fence" and token.map)
        self.code_openings = {line + 1: start + 1 for start, end in fences for line in range(start, end)}
        """By the number of each line of code, that of the line on which the code opens."""

    def blocks(self, piece: str) -> Iterator[str | Illustration]:
        """A piece's blocks and pictures. A picture follows the block that it is in, unless it opens that."""
        for node in SyntaxTreeNode(_PARSER.parse(piece, self._definitions)).children:
            pictures = [_illustration(one) for one in node.walk() if one.type == "image" and not _is_linked(one)]
            text = _block(node)
            words = [_SMALL_PRINT.sub("-# ", _SPOILER.sub(r"||\1||", text))] if text else []
            opens = node.type == "paragraph" and any(one.type == "image" for one in node.children[0].children[:1])
            yield from chain(pictures, words) if opens else chain(words, pictures)


def as_commonmark(text: str) -> str:
    """The text with bullets, breaks and brackets as their writer meant them. Every line keeps its number."""
    return _BULLET.sub(r"\1- ", _ONLY_WORDS.sub(r"\\", _SCENE_BREAK.sub("* * *", text)))


def story_blocks(story: str) -> list[str]:
    """A moderator's story as blocks of Discord's Markdown.

    A story comes with no files, so a picture in it is only its caption.

    It is read as its turn goes out, too late to refuse it. So Markdown that cannot be shown stays as it was typed.
    """
    text = as_commonmark(story)
    with suppress(RecursionError):
        blocks = [
            block if isinstance(block, str) else escape(block.caption or block.name)
            for block in Converter(text).blocks(text)
        ]
        if 0 < sum(map(len, blocks)) <= _MOST_GROWTH * len(story):
            return blocks
    return ["\n".join(map(escape, story.splitlines()))]


def _is_linked(image: SyntaxTreeNode) -> bool:
    """Whether a picture is on the web. The bot fetches nothing, so that becomes a link."""
    return bool(_ON_THE_WEB.match(str(image.attrs["src"])))


def _illustration(image: SyntaxTreeNode) -> Illustration:
    return Illustration(unquote(str(image.attrs["src"])), " ".join(image.content.split()))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "heading":
            words = _inline(node.children, " ")
            hashes = "#" * min(int(node.tag[1]), _DEEPEST_HEADING)
            return f"{hashes} {words}" if words else ""
        case "paragraph":
            return _inline(node.children, " " if _is_hard_wrapped(node.children[0].content) else "\n")
        case "blockquote":
            inside = "\n\n".join(filter(None, map(_block, node.children)))
            return "\n".join(f"> {line}" for line in inside.splitlines())
        case "bullet_list" | "ordered_list":
            return _list(node)
        case "fence":
            return f"```\n{node.content.rstrip().replace('`', 'ˋ')}\n```"
        case "table":
            return _table(node)
        case _:
            return RULE


def _is_hard_wrapped(source: str) -> bool:
    """Whether an editor broke its lines, and not its author."""
    lines = [line.strip() for line in source.splitlines()[:-1]]
    return all(len(line) in _WRAPPED_WIDTHS for line in lines) and not all(map(_SENTENCE_END.search, lines))


def _list(node: SyntaxTreeNode) -> str:
    numbers = count(int(node.attrs.get("start", 1)))
    items = []
    for item in node.children:
        bullet = f"{next(numbers)}. " if node.type == "ordered_list" else "- "
        inside = "\n".join(filter(None, map(_block, item.children)))
        items.append(bullet + inside.replace("\n", "\n" + " " * len(bullet)))
    return "\n".join(items)


def _table(node: SyntaxTreeNode) -> str:
    """A table as a line for each row, like the table of nations, since Discord has no tables."""
    headings, *rows = (
        [_inline(cell.children, " ") for cell in row.children] for row in node.walk() if row.type == "tr"
    )
    lines = []
    for name, *cells in rows:
        facts = " · ".join(
            f"{heading} {cell}".strip() for heading, cell in zip(headings[1:], cells, strict=True) if cell
        )
        lines.append(f"- **{name.strip('*')}:** {facts}" if name else f"- {facts}")
    return "\n".join(lines) or " · ".join(headings)


def _inline(nodes: Sequence[SyntaxTreeNode], soft_break: str) -> str:
    return "\n".join(filter(None, map(str.strip, _spans(nodes, soft_break).split("\n"))))


def _spans(nodes: Sequence[SyntaxTreeNode], soft_break: str) -> str:
    return "".join(_span(node, soft_break) for node in nodes)


def _span(node: SyntaxTreeNode, soft_break: str) -> str:
    match node.type:
        case "text":
            return soft_break.join(map(escape_in_sentence, _LINE_BREAK_TAG.split(node.content)))
        case "softbreak":
            return soft_break
        case "hardbreak":
            return "\n"
        case "code_inline":
            return f"`{node.content.replace('`', 'ˋ')}`"
        case "em" if _follows_a_figure(node):
            return f"\\*{_spans(node.children, soft_break)}\\*"
        case "em" | "strong" | "s":
            return f"{node.markup}{_spans(node.children, soft_break)}{node.markup}"
        case "link":
            return _link(_spans(node.children, " "), str(node.attrs["href"]))
        case "image":
            caption = escape_in_sentence(node.content) or "Picture"
            return _link(caption, str(node.attrs["src"])) if _is_linked(node) else ""
        case _:
            return _spans(node.children, soft_break)


def _follows_a_figure(emphasis: SyntaxTreeNode) -> bool:
    """Whether emphasis starts right after a digit. Its stars are then those of sums: `3*4 days and 5*6 men`."""
    before = emphasis.previous_sibling
    return before is not None and before.type == "text" and before.content[-1:].isdigit()


def _link(words: str, address: str) -> str:
    if not _ON_THE_WEB.match(address):
        return words
    address = address.replace("(", "%28").replace(")", "%29")
    # Discord does not mask a link behind words that look like another.
    return f"[{words.replace(']', ')')}]({address})" if words and not _ON_THE_WEB.search(words) else f"<{address}>"
