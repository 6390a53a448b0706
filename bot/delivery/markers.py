"""A message's marker, in its footer where the bot can find it again."""

import discord

_DIGITS = str.maketrans("01", "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NON-JOINER}")


def hidden(marker: str) -> str:
    """The marker in binary, with digits that take no room."""
    return "".join(f"{byte:08b}" for byte in marker.encode()).translate(_DIGITS)


def bears(message: discord.Message, marker: str) -> bool:
    """Whether the message has that marker, hidden or printed."""
    return any(embed.footer.text in (hidden(marker), marker) for embed in message.embeds)
