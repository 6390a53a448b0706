"""Pictures, small enough to be written into the page."""

from base64 import b64encode
from collections.abc import Mapping
from io import BytesIO

from PIL import Image, ImageOps

from bot import limits

_ALBUM_BYTES = 3 * 2**20
_SIDES = (1600, 1100, 800, 560, 400, 280, 200)


def data_address(data: bytes, kind: str = "webp") -> str:
    """The picture as a `data:` URL."""
    return f"data:image/{kind};base64,{b64encode(data).decode()}"


class Album:
    """The updates' pictures that an edition shows. They share a fixed room, so the more there are, the smaller."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._numbers: dict[str, int] = {}

    def number(self, key: str) -> int | None:
        """The number by which the page finds a picture. None if the game no longer has it."""
        return self._numbers.setdefault(key, len(self._numbers)) if self._files.get(key) else None

    def addresses(self) -> list[str | None]:
        """Each picture's `data:` URL, by number. None for one that cannot be read."""
        return [_within(self._files[key], _ALBUM_BYTES // len(self._numbers)) for key in self._numbers]


def _within(data: bytes, room: int) -> str | None:
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        if len(data) <= room:
            return data_address(data, str(image.format).lower())
        return data_address(_shrunk(image, room)) if image.width * image.height <= limits.MAP_PIXELS else None
    except (OSError, SyntaxError, ValueError, EOFError, Image.DecompressionBombError):
        return None


def _shrunk(image: Image.Image, room: int) -> bytes:
    upright = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    for side in _SIDES:
        upright.thumbnail((side, side))
        file = BytesIO()
        upright.save(file, "WEBP", quality=70, method=2)
        if file.tell() <= room:
            break
    return file.getvalue()
