"""People who are tagged in an update."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.render.markup import escape
from bot.render.updates import Passage, PassageKind

# As it stands in code or in a caption, or as it is escaped anywhere else.
_TAG = re.compile(r"\\?<@\N{ZERO WIDTH SPACE}?!?(\d{1,20})>")


def with_people_named(passage: Passage, names: Mapping[int, str]) -> Passage:
    """The passage with a name in place of each tag.

    An update joins the game's record, which `/forget` cannot change, so it keeps nobody's id.
    """

    def name(tag: re.Match[str]) -> str:
        return f"@{names.get(int(tag[1]), 'someone')}"

    body = passage.body
    if passage.kind is PassageKind.TEXT:
        body = _TAG.sub(lambda tag: escape(name(tag)), body)
    return replace(passage, body=body, caption=_TAG.sub(name, passage.caption))
