"""An update's pictures: checked, made small enough to keep, and named by what they hold."""

import hashlib
import re
import warnings
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from bot import limits
from bot.messages import File
from rules.core.errors import Refused

KEY = r"[0-9a-f]{64}\.(?:png|jpeg|gif|webp)"

_SHOWN_BY_DISCORD = ("PNG", "JPEG", "GIF", "WEBP")
_KEPT_AS_IT_IS = 512 * 1024
_LONGEST_SIDE = 2560
_QUALITY = 85


def is_key(name: str) -> bool:
    return re.fullmatch(KEY, name) is not None


def to_keep(file: File) -> File:
    """The picture under its key. A large one is scaled down, which is a job for a worker process."""
    try:
        with warnings.catch_warnings(action="ignore"):
            data, extension = _small_enough(file)
    except Image.DecompressionBombError:
        raise _too_large(file) from None
    except UnidentifiedImageError:
        raise Refused(f"{file.name} is not a picture that I can read. Save it as PNG, JPEG, GIF or WebP.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refused(f"{file.name} is damaged or cut short. Save it again.") from None
    return File(f"{hashlib.sha256(data).hexdigest()}.{extension}", data)


def _small_enough(file: File) -> tuple[bytes, str]:
    image = Image.open(BytesIO(file.data), formats=(*_SHOWN_BY_DISCORD, "BMP"))
    if image.width * image.height > limits.MAP_PIXELS:
        raise _too_large(file)
    image.load()
    if image.format in _SHOWN_BY_DISCORD and len(file.data) <= _KEPT_AS_IT_IS:
        return file.data, image.format.lower()
    upright = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    saved = BytesIO()
    upright.save(saved, "WEBP", quality=_QUALITY)
    return saved.getvalue(), "webp"


def _too_large(file: File) -> Refused:
    return Refused(f"{file.name} has over {limits.MAP_PIXELS // 10**6} million pixels. Scale it down.")
