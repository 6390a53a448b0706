"""Divides a line into sentences, leaving quotations, brackets and links whole."""

import re

from rules.core.reading.post_lines import says_something
from rules.core.wording.links import with_links_masked

_ENCLOSED = re.compile(r'"[^"]{0,1000}"|“[^“”]{0,1000}”|«[^«»]{0,1000}»|\([^()]{0,300}\)')
_END = re.compile(r"(?:(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:St|Mt|Ft|No|vs)\.)(?<!\.\.)|(?<=[.!?][*_]{2}))\s+|;")
_SEMICOLON = re.compile(";")


def split_outside_quotes(text: str, separator: re.Pattern[str]) -> list[str]:
    masked = _ENCLOSED.sub(lambda found: "_" * len(found[0]), with_links_masked(text))
    parts = []
    start = 0
    for found in separator.finditer(masked):
        parts.append(text[start : found.start()])
        start = found.end()
    return [part.strip() for part in (*parts, text[start:]) if says_something(part)]


def sentences_of(text: str) -> list[str]:
    return split_outside_quotes(text, _END)


def split_at_semicolons(text: str) -> list[str]:
    return split_outside_quotes(text, _SEMICOLON)
