"""An update's text without the author's own notes, and with what writers and editors put as CommonMark has it.

Every line keeps its number.
"""

import re

from bot.render.commonmark import as_commonmark
from rules.core.errors import Refused

_LOOKALIKES = str.maketrans(
    {
        "\N{ZERO WIDTH SPACE}": "",
        "\N{NO-BREAK SPACE}": " ",
        "\N{FULLWIDTH LEFT CURLY BRACKET}": "{",
        "\N{FULLWIDTH RIGHT CURLY BRACKET}": "}",
    }
)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -]+:.*\n|[ \t]+\S.*\n|\n)+---\n")
_NOTE = re.compile(r"(?<!\\)<!--.*?(-->|\Z)", re.DOTALL)
_WIKI_PICTURE = re.compile(r"!\[\[([^\]|\n]+)[^\]\n]*\]\]")
_SPACED_PICTURE = re.compile(r"(!\[[^\]\n]*\])\(([^<>()\"\n]+\.\w{3,4})\)")


def tidied(text: str) -> str:
    text = _FRONT_MATTER.sub(_blank_lines, text.translate(_LOOKALIKES))
    text = _NOTE.sub(_without_note, text)
    text = _SPACED_PICTURE.sub(_in_angle_brackets, text)
    return as_commonmark(_WIKI_PICTURE.sub(r"![](<\1>)", text))


def _in_angle_brackets(picture: re.Match[str]) -> str:
    path = picture[2].replace("\\", "/")
    return f"{picture[1]}(<{path}>)"


def _blank_lines(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _without_note(note: re.Match[str]) -> str:
    """Blank lines in place of a note.

    A note in a quotation ends on its line, or a player's words could swallow the start of a private part.
    """
    before = note.string[: note.start()]
    is_quoted = before.rpartition("\n")[2].lstrip().startswith(">")
    if not note[1] or (is_quoted and "\n" in note[0]):
        line = before.count("\n") + 1
        raise Refused(f"Line {line}: `<!--` opens a note to yourself. End it with `-->`, or take it out.")
    return _blank_lines(note)
