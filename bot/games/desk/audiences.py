"""The factions that a moderator names as readers."""

import re
from collections.abc import Mapping

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.turns.events import Audience, everyone, only
from rules.core.wording.words import pick, slug

_EVERYONE = ("", "all", "everyone", "everybody")


def read_audience(seats: Mapping[FactionId, str], typed: str) -> Audience:
    """Read a typed list of factions, or a word for everyone."""
    names = set(map(slug, seats.values()))
    if slug(typed) in _EVERYONE and slug(typed) not in names:
        return everyone()
    chosen: list[str] = []
    for piece in filter(slug, typed.split(",")):
        chosen += [piece] if slug(piece) in names else filter(slug, re.split(r"\band\b|[&;]", piece))
    if not chosen:
        raise Refused("Name the factions, with commas between them, or leave `to` out for everyone.")
    return only(*(pick(name.strip(), seats, "faction") for name in chosen))
