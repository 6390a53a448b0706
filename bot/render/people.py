"""Finding people in text that has Discord's tags and escapes in it."""

import re
from collections.abc import Collection

from bot.render.markup import escape, without_tags_for
from bot.text import ERASED_NAME


def untagged(typed: str) -> str:
    """The id in a mention that was typed, or any other text as it is."""
    return typed.strip().strip("<@!>")


def without_person(text: str, user_id: int, names: Collection[str]) -> str:
    """Stored text with a user's tags, id and names erased, whether or not they were escaped."""
    # A name such as `A` or `100` tells nothing, and replacing it would garble other people's reports.
    telling = {name for name in names if len(name) > 1 and any(map(str.isalpha, name))}
    spellings = sorted(telling | set(map(escape, telling)), key=len, reverse=True)
    marks = (rf"(?<!\w){re.escape(word)}(?!\w)" for word in (str(user_id), *spellings))
    return re.sub("|".join(marks), ERASED_NAME, without_tags_for(text, user_id))
