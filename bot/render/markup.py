"""Discord's Markdown. Every string is plain text, and is escaped, unless it is a `Markup`."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime

_SPECIAL = re.compile(r"[\\*_~|`<\[]|^(?:[>#+]|-(?=[\s#]))|(?<=^\d)\.(?=\s)")
# A link ends where markup starts that could disguise it, or reach past it.
LINK = re.compile(r"(<https?://\w[^\s<>`]*>|https?://\w(?:(?!\*\*|\|\||~~|\[[^\s\]]{0,200}(?:\]\(|\s))[^\s<`\\])*)")
_OPEN_LINK = re.compile(r"(?:https?|steam)://[^\s<]*$")
_CODE = re.compile(r"(`[^`]+`)")
_TAG = re.compile(r"(<@!?\d{1,20}>|<t:\d+:\w>)")
# Python counts this separator as white space, so escaping drops it, and no user's text can pass for a person.
_PERSON = re.compile("<@(\\d+)\x1f([^\x1f]*)\x1f>")

# What stands in for a user whose data has been erased.
ERASED_ID = 0
ERASED_NAME = "a former player"
UNKNOWN_NAME = "an unknown user"


class Markup(str):
    """Markdown that the bot wrote itself."""


class Story(str):
    """Markdown that a moderator wrote. As a line's quote it keeps its emphasis, links and lists."""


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


def markup(template: str, *values: str) -> Markup:
    """Fill a template of the bot's own Markdown with values, which are escaped."""
    return Markup(template.format(*map(inline, values)))


def code(text: str) -> str:
    return f"`{text.replace('`', 'ˋ')}`"


def moment(when: datetime) -> Markup:
    """A time that each reader sees in their own zone, with a countdown."""
    stamp = int(when.timestamp())
    return Markup(f"<t:{stamp}:f> (<t:{stamp}:R>)")


def ago(when: datetime) -> Markup:
    return Markup(f"<t:{int(when.timestamp())}:R>")


def user(user_id: int, name: str) -> Markup:
    """A person, to be shown by name. The id stays beside it until it is sent, so that erasure can find it."""
    return Markup(ERASED_NAME if user_id == ERASED_ID else f"<@{user_id}\x1f{escape(name)}\x1f>")


def with_names(text: str) -> str:
    """Markdown as it is sent. In an embed, Discord shows a tag as a bare number to any reader who has not met them."""
    return _PERSON.sub(lambda found: found[2], text)


def without_user(text: str, user_id: int) -> str:
    """Stored text with every tag for that user, and the name in it, erased."""
    return re.sub(f"<@!?{user_id}(?:\x1f[^\x1f]*\x1f)?>", ERASED_NAME, text)


def plain(text: str) -> str:
    """The words of a `Markup`, to be stored. Users and times stay as tags, which `with_tags` shows."""
    if not isinstance(text, Markup):
        return text
    return re.sub(r"\\(.)|\*\*|\N{ZERO WIDTH SPACE}", lambda found: found[1] or "", _PERSON.sub(r"<@\1>", text))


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
            shown.append(user(user_id, names.get(user_id, UNKNOWN_NAME)))
        else:
            shown.append(piece)
    return Markup("".join(shown))
