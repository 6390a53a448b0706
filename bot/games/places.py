"""The keys by which a game knows its channels and roles."""

import hashlib
from collections.abc import Sequence

from rules.core.model import FactionId

ANNOUNCEMENTS = "announcements"
TALK = "talk"
DESK = "desk"
MODERATOR_ROLE = "moderators"
CONFERENCE = "conference:"
_CHANNEL = "channel:"
# An assembly's channel is a conference that the rules keep, and is closed as one.
ASSEMBLY_CATEGORY = f"{CONFERENCE}category:assemblies"
_ASSEMBLY = f"{CONFERENCE}assembly:"

PUBLIC = (ANNOUNCEMENTS, TALK)


def channel_of(faction: FactionId) -> str:
    return f"{_CHANNEL}{faction}"


def role_of(faction: FactionId) -> str:
    return f"role:{faction}"


def set_aside(discord_id: int) -> str:
    """The key for a channel or a role whose faction was undone. Only deleting the game touches it again."""
    return f"aside:{discord_id}"


def category(number: int) -> str:
    return f"category:{number}"


def conference(number: int) -> str:
    return f"{CONFERENCE}{number}"


def conference_category(number: int) -> str:
    return f"{CONFERENCE}category:{number}"


def assembly(key: str) -> str:
    return f"{_ASSEMBLY}{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def is_assembly(key: str) -> bool:
    return key.startswith(_ASSEMBLY)


def assembly_members(key: str, shape: str) -> list[FactionId] | None:
    """The factions that an assembly's channel was last built for.

    None for any other place, or one that is to be rebuilt.
    """
    if not (is_assembly(key) and shape):
        return None
    roles = (right.partition("=")[0] for right in shape.split())
    return [role.removeprefix(role_of("")) for role in roles if role.startswith(role_of(""))]


def roles_admitted(key: str, guests: Sequence[FactionId] | None) -> list[str] | None:
    """The roles that may read a private channel, given its guests if it is a conference. None if it is not private."""
    if key.startswith(_CHANNEL):
        return [MODERATOR_ROLE, role_of(key.removeprefix(_CHANNEL))]
    if key == DESK:
        return [MODERATOR_ROLE]
    if guests is None:
        return None
    return [MODERATOR_ROLE, *map(role_of, guests)]
