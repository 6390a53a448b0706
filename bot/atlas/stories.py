"""A moderator's Markdown as HTML."""

import re

from markdown_it import MarkdownIt

from bot.render.markup import LINK

# HTML is escaped, and a picture from the web stays a link, since the page loads nothing.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")
_ONLY_FOR_DISCORD = re.compile(r"(?<!\\)\|\|(\S.*?)\|\||^-# ", re.MULTILINE)
_CODE_OR_ADDRESS = re.compile(rf"(?s:```.*?```)|`[^`]+`|\]\(\S+?\)|{LINK.pattern}")


def as_html(block: str) -> str:
    """Render a block of Markdown.

    Spoilers and small print are shown as ordinary text, and a bare address is a link, as it is in Discord.
    """
    html: str = _MARKDOWN.render(_CODE_OR_ADDRESS.sub(_linked, _ONLY_FOR_DISCORD.sub(r"\1", block)))
    return html


def _linked(found: re.Match[str]) -> str:
    if not found[1] or found[1].startswith("<"):
        return found[0]
    address = found[1].rstrip(".,;:!?\"'”’*_" if "(" in found[1] else ".,;:!?\"'”’*_)")
    return f"<{address}>{found[1].removeprefix(address)}"
