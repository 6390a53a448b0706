"""Discord's Markdown. Every string is plain text, and is escaped, unless it is a `Markup`."""

import re
from collections.abc import Callable, Mapping

from bot.text import (
    ERASED_ID,
    ERASED_NAME,
    UNKNOWN_NAME,
    DateAndTime,
    Emphasis,
    PersonName,
    RichText,
    TextValue,
    TimeAgo,
)

_SPECIAL = re.compile(r"[\\*_~|`<\[]|^(?:[>#+]|-(?=[\s#]))|(?<=^\d)\.(?=\s)")
# A link ends where markup starts that could disguise it, or reach past it.
LINK = re.compile(r"(<https?://\w[^\s<>`]*>|https?://\w(?:(?!\*\*|\|\||~~|\[[^\s\]]{0,200}(?:\]\(|\s))[^\s<`\\])*)")
_OPEN_LINK = re.compile(r"(?:https?|steam)://[^\s<]*$")
_CODE = re.compile(r"(`[^`]+`)")
_TAG = re.compile(r"(<@!?\d{1,20}>|<t:\d+:\w>)")
# Python counts this separator as white space, so escaping drops it, and no user's text can pass for a person.
_PERSON = re.compile("<@(\\d+)\x1f([^\x1f]*)\x1f>")


class Markup(str):
    """Markdown that the bot wrote itself."""


def escape(text: str) -> str:
    """One line in which nothing is markup or a mention. Links stay as typed, since a backslash would break them."""
    pieces = LINK.split(" ".join(text.split()))
    for index in range(0, len(pieces), 2):
        words = _SPECIAL.sub(lambda found: f"\\{found[0]}", pieces[index]).replace("@", "@\N{ZERO WIDTH SPACE}")
        # Discord reads a link up to the next space.
        joined_to_link = index > 0 and words[:1].strip() and not pieces[index - 1].startswith("<")
        pieces[index] = f" {words}" if joined_to_link else words
    return "".join(pieces)


def escape_in_sentence(text: str) -> str:
    """Escape words that have others on either side, keeping a space at either end."""
    return _keeping_edges(escape, text)


def inline(text: str) -> str:
    """Escape a line, but set text between backticks as something to type."""
    if isinstance(text, Markup):
        return text
    if isinstance(text, RichText):
        return from_rich_text(text)
    pieces = _CODE.split(" ".join(text.split()))
    for index in range(0, len(pieces), 2):
        pieces[index] = escape_in_sentence(pieces[index])
        # A link would swallow the backtick after it, and what was to be code would be read as markup.
        if index + 1 < len(pieces) and _OPEN_LINK.search(pieces[index]):
            pieces[index] += " "
    return "".join(pieces)


def _keeping_edges(convert: Callable[[str], str], text: str) -> str:
    """The text converted, with the space at either end that converting drops."""
    if not text.strip():
        return " " if text else ""
    before = " " if text.startswith(" ") else ""
    after = " " if text.endswith(" ") else ""
    return f"{before}{convert(text)}{after}"


def from_rich_text(text: RichText) -> Markup:
    """Write each typed piece as Discord has it, and escape all the rest."""
    return Markup(inline(text.template).format(*map(_written, text.values)))


def _written(value: TextValue) -> str:
    match value:
        case PersonName(user_id, name):
            return ERASED_NAME if user_id == ERASED_ID else f"<@{user_id}\x1f{escape(name)}\x1f>"
        case DateAndTime(when):
            stamp = int(when.timestamp())
            return f"<t:{stamp}:f> (<t:{stamp}:R>)"
        case TimeAgo(when):
            return f"<t:{int(when.timestamp())}:R>"
        case Emphasis(text):
            return f"**{inline(text)}**"
        case int():
            return str(value)
        case str():
            return inline(value)


def with_names(text: str) -> str:
    """Markdown as it is sent. In an embed, Discord shows a tag as a bare number to any reader who has not met them."""
    return _PERSON.sub(lambda found: found[2], text)


def without_tags_for(text: str, user_id: int) -> str:
    """Stored text with every tag for that user, and the name in it, erased."""
    return re.sub(f"<@!?{user_id}(?:\x1f[^\x1f]*\x1f)?>", ERASED_NAME, text)


def plain(text: str) -> str:
    """The words of a `Markup` or a `RichText`, to be stored. Users and times stay as tags, which `with_tags` shows."""
    if not isinstance(text, Markup | RichText):
        return text
    tagged = _PERSON.sub(r"<@\1>", inline(text))
    return re.sub(r"\\(.)|\*\*|\N{ZERO WIDTH SPACE}", lambda found: found[1] or "", tagged)


def tagged_users(text: str) -> set[int]:
    """The users whose tags are in stored text."""
    return {int(tag.strip("<@!>")) for tag in _TAG.findall(text) if tag.startswith("<@")}


def with_tags(text: str, names: Mapping[int, str]) -> Markup:
    """Stored text as `inline` sets it, but with a user's tag shown as their name, and a time's as a time."""
    shown = []
    for index, piece in enumerate(_TAG.split(text)):
        if index % 2 == 0:
            shown.append(_keeping_edges(inline, piece))
        elif piece.startswith("<@"):
            user_id = int(piece.strip("<@!>"))
            shown.append(_written(PersonName(user_id, names.get(user_id, UNKNOWN_NAME))))
        else:
            shown.append(piece)
    return Markup("".join(shown))
