"""Tells a plan that no colon announces from the rest of a sentence that merely starts with an order's word."""

import re

from rules.core.orders.slots import Text
from rules.core.reading.search import Attempt

_SUBJECT_WORDS = 3
_OPENS_A_PHRASE = """to on in into at for with by from against along across through via that which who what where how
    why so and because before while as the a an our my their some we i they"""
_TELLS = """is are was were has have had would could seems? remains? stays looks feels continues goes went rose fell
    grew grows rises falls became becomes drags rages began begins ends ended failed succeeded worked died"""
_CHANGED = r"(?:increased|decreased|improved|declined|doubled)(?=\W*$|\s(?:by|again|\w+ly)\b)"
"""With a noun after it, such a word is part of a plan: `research improved ploughs`."""
_FACT = re.compile(
    rf"""(?:(?!(?:{"|".join(_OPENS_A_PHRASE.split())})\b)[\w'’-]+\s+){{0,{_SUBJECT_WORDS}}}?
         (?:{"|".join(_TELLS.split())}|{_CHANGED})(?:n['’]t)?\b(?!\s+(?:to|that)\b)""",
    re.I | re.X,
)
_DEFINES = re.compile(r"\W*(?:our|my) (\w+) is\b", re.I)
_FIGURE = re.compile(r"(?:to|by) \W?\d+\W*$", re.I)
_REQUEST = re.compile(r"\bask\b.{1,60}\bto\s*$", re.I)
_ANNOUNCES = re.compile(r"[:=>\"“]|\s[-–—]\s")


def is_no_plan(attempt: Attempt, line: str, start: int) -> bool:
    """Whether the free text at `start` is like that of `Military is doing fine` or `Raise industry to 7`."""
    slot = attempt.reading.values[-1].blank.slot
    before = line[:start]
    text = line[start:]
    if not isinstance(slot, Text) or _ANNOUNCES.search(before):
        return False
    if slot.noun == "question":
        # `Ask Corvane to disarm` is a request, and no question for a spy.
        return bool(_REQUEST.search(before) or _REQUEST.search(before + text[: len("to ")]))
    if _FIGURE.match(text):
        return True
    defined = _DEFINES.match(line)
    if slot.noun != "plan" or (defined and defined[1].lower() == attempt.form.verb):
        return False
    return bool(_FACT.match(text))
