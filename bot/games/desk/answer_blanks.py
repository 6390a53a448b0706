"""The blanks under a ruling in the file of `/mod orders`: writing them, and reading what was filled in."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass

from bot.games.cycle.cases import Case
from rules.core.errors import Refused
from rules.core.turns.post_rulings import poster_of

_OPENING = re.compile(r"[#*\s]*Ruling (\d{1,9})\W+turn (\d{1,9})\W+([0-9a-f]{8})\W+([0-9a-f]{8})\W*", re.IGNORECASE)
_CLOSING = re.compile(r"[#*_\s]*End of ruling (\d{1,9})\W*", re.IGNORECASE)
_BLANK = re.compile(r"[*_\s]*(answer|effects?|story|reply)[*_\s]*:(?:\*\*|__)?(.*)", re.IGNORECASE)
_ESCAPED_HEADING = re.compile(r"^\\#[\\#]* Ruling \d", re.MULTILINE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_BLANK_NAMES = {"effect": "effects", "reply": "story"}
# How every line of the bot's own starts, and so every line that holds a player's words.
_PRINTED = ("- ", "* ", ">")


@dataclass(frozen=True, slots=True)
class Blanks:
    """What can be filled in under a ruling."""

    answer: str = ""
    effects: str = ""
    story: str = ""

    @classmethod
    def of(cls, case: Case) -> "Blanks":
        """The blanks as a case stands.

        An answer that waits to be confirmed is left out, so that writing it again confirms it.
        """
        verdict = case.verdict
        effects = "; ".join(f"{edit.path}: {edit.value}" for edit in verdict.effects) if verdict else ""
        answer = case.answer if verdict and case.row.settled and not poster_of(case.ruling) else ""
        return cls(answer, case.row.unread_effects or effects, verdict.story if verdict else "")

    @property
    def stamp(self) -> str:
        """A hash of the words, which is the same however an editor has spaced them."""
        words = "\n".join(" ".join(text.split()) for text in astuple(self))
        return hashlib.sha256(words.encode()).hexdigest()[:8]


@dataclass(frozen=True, slots=True)
class FilledIn:
    """One ruling's part of a file that has come back."""

    number: int
    turn: int
    question_stamp: str
    blanks_stamp: str
    """Of its blanks as they were printed."""
    blanks: Blanks


def opening_line(case: Case, turn: int) -> str:
    return f"### Ruling {case.number} (turn {turn}, {case.stamp}, {Blanks.of(case).stamp})"


def blank_lines(case: Case) -> Iterator[str]:
    blanks = Blanks.of(case)
    is_post = poster_of(case.ruling) is not None
    if not is_post:
        yield f"Answer: {blanks.answer}"
    yield f"Effects: {blanks.effects}"
    yield f"{'Reply' if is_post else 'Story'}: {blanks.story}"
    yield f"\nEnd of ruling {case.number}."


def read_blanks(text: str) -> list[FilledIn]:
    """Read each ruling's part of a file.

    A ruling needs its last line too, or the next faction's secrets would run on into its story.
    """
    if _ESCAPED_HEADING.search(text):
        # A word processor that saves plain text as Markdown puts a backslash before each sign.
        text = _ESCAPE.sub(r"\1", text)
    found: dict[int, FilledIn] = {}
    opening = None
    inside: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        closing = _CLOSING.fullmatch(line)
        if heading := _OPENING.fullmatch(line):
            if opening:
                raise _unclosed(opening[1])
            opening = heading
            inside = []
        elif opening and closing:
            if closing[1] != opening[1]:
                raise _unclosed(opening[1])
            ruling = FilledIn(
                number=int(opening[1]),
                turn=int(opening[2]),
                question_stamp=opening[3].lower(),
                blanks_stamp=opening[4].lower(),
                blanks=_read(inside),
            )
            if found.setdefault(ruling.number, ruling) != ruling:
                raise Refused(f"Line {number}: ruling {ruling.number} is in the file twice. Keep one.")
            opening = None
        elif opening:
            inside.append((number, line))
        elif closing or _BLANK.fullmatch(line):
            raise Refused(
                f"Line {number} is under no ruling. Put back its “Ruling” heading, as `/mod orders` gives it."
            )
    if opening:
        raise _unclosed(opening[1])
    return list(found.values())


def _unclosed(number: str) -> Refused:
    return Refused(f"Ruling {number} has lost its last line. Put `End of ruling {number}.` back under what you wrote.")


def _read(lines: list[tuple[int, str]]) -> Blanks:
    """Read one ruling's numbered lines.

    A blank runs on to the next. In a story, the name of a blank that has been filled in is just a word.
    """
    written: dict[str, list[str]] = {}
    name = ""
    for number, line in lines:
        label = _BLANK.fullmatch(line)
        named = _BLANK_NAMES.get(label[1].lower(), label[1].lower()) if label else ""
        if label and named not in written:
            name = named
            written[name] = [label[2].strip()]
        elif label and name != "story":
            raise Refused(f"Line {number}: that ruling has “{label[1]}” twice. Keep one.")
        elif name:
            written[name].append(line.rstrip())
        elif line.strip() and not line.lstrip().startswith(_PRINTED):
            raise Refused(f"Line {number} is in none of its ruling's blanks. Move it after `Answer:` or `Story:`.")
    return Blanks(**{name: "\n".join(text).strip() for name, text in written.items()})
