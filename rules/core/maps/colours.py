"""A colour as people type it."""

import re

from PIL import ImageColor

from rules.core.errors import Refused
from rules.core.wording.prose import shortened


def read_colour(typed: str) -> str:
    """`dark red`, `#8B0000` or `8b0000`, as `#8b0000`."""
    plain = re.sub(r"[\s-]", "", typed).rstrip(".")
    try:
        red, green, blue, *_ = ImageColor.getrgb(f"#{plain}" if re.fullmatch(r"[0-9a-fA-F]{6}", plain) else plain)
    except ValueError:
        raise Refused(f"“{shortened(typed, 40)}” is no colour. Write red or #cc3300.") from None
    return "#" + bytes(min(part, 255) for part in (red, green, blue)).hex()
