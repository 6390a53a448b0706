"""Keeping each value once. Most of a turn is the same as the turn before."""

import json
from typing import Any

from bot.atlas.model import Json
from bot.atlas.stories import as_html
from bot.render.commonmark import story_blocks
from bot.text import Story
from rules.core.wording.pages import Line, Page


class AtlasShelf:
    """The distinct values of an atlas, which the rest of its JSON refers to by number."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._numbers: dict[str, int] = {}

    def put(self, value: Any) -> int:
        """Store a value, unless it is here already. Returns the number by which the page finds it."""
        number = self._numbers.setdefault(json.dumps(value), len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number

    def put_page(self, page: Page) -> int:
        sections = [
            self.put({"title": section.title, "lines": [written_line(line) for line in section.lines]})
            for section in page.sections
            if section.lines
        ]
        return self.put({"title": page.title, "lead": page.lead, "sections": sections})


def written_line(line: str | Line) -> Json:
    if isinstance(line, str):
        return {"text": line}
    story = as_html("\n\n".join(story_blocks(line.quote))) if isinstance(line.quote, Story) else ""
    words = {"text": line.text, "label": line.label, "note": line.note, "quote": line.quote}
    return without_blanks({**words, "story": story})


def without_blanks(fields: Json) -> Json:
    """The fields that are not empty, false or None. A zero is not a blank."""
    return {name: value for name, value in fields.items() if value or type(value) in (int, float)}
