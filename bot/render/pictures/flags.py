"""A player's picture of a flag, made small enough to keep."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.core.errors import Refused

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_LARGEST = (300, 200)


def small_flag(data: bytes, name: str) -> bytes:
    """The picture as a small PNG. It is a job for a worker process."""
    try:
        picture = ImageOps.exif_transpose(Image.open(BytesIO(data), formats=_FORMATS)).convert("RGBA")
    except (Image.DecompressionBombError, OSError, SyntaxError, ValueError, EOFError):
        raise Refused(f"{name} is not a picture that I can read. Send a PNG, JPEG, GIF, BMP or WebP.") from None
    picture.thumbnail(_LARGEST)
    small = BytesIO()
    picture.save(small, "PNG")
    return small.getvalue()
