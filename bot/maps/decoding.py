"""A picture file as pixels, however it was saved."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from bot.limits import MAP_PIXELS, MAP_SIDE
from bot.maps.arrays import Pixels
from bot.maps.seas import is_blue
from rules.core.errors import Refused

_FORMATS = ("PNG", "BMP", "GIF", "WEBP", "JPEG")
_SHORTEST_SIDE = 16
_PAPER = (255, 255, 255)
_WATER = (170, 205, 235)
_TOO_LARGE = f"A map may have up to {MAP_PIXELS // 10**6} million pixels, and {MAP_SIDE:,} along a side. Scale it down."


def decode(data: bytes, name: str) -> Pixels:
    """A picture file's pixels. Its size is checked before any is unpacked."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            _check_size(image, name)
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(_opaque(image))
    except Image.DecompressionBombError:
        raise Refused(f"{name} is too large. {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise Refused(f"{name} is not a picture that I can read. Save it as PNG, BMP, GIF, WebP or JPEG.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refused(f"{name} is damaged or cut short. Save it again.") from None


def _check_size(image: Image.Image, name: str) -> None:
    size = f"{name} is {image.width:,} × {image.height:,} pixels."
    if image.width * image.height > MAP_PIXELS or max(image.size) > MAP_SIDE:
        raise Refused(f"{size} {_TOO_LARGE}")
    if min(image.size) < max(_SHORTEST_SIDE, max(image.size) / 20):
        raise Refused(f"{size} A map's shorter side needs at least {_SHORTEST_SIDE}, and a twentieth of the longer.")


def _opaque(image: Image.Image) -> Image.Image:
    """The image in RGB. What is transparent becomes sea if only land is filled in, and otherwise paper."""
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image.convert("RGBA")
    sample = np.asarray(image.reduce(8)).reshape(-1, 4)
    filled = sample[sample[:, 3] == 255, :3]
    is_land = len(filled) > 0.05 * len(sample) and is_blue(filled).mean() < 0.3
    backdrop = Image.new("RGB", image.size, _WATER if is_land else _PAPER)
    backdrop.paste(image, mask=image)
    return backdrop
