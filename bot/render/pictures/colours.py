"""The palette, and which ink can be read on a fill."""

from functools import lru_cache

from PIL import ImageColor

from rules.core.maps.pictures import Colour

RGB = tuple[int, int, int]

WHITE: RGB = (255, 255, 255)
INK: RGB = (22, 26, 33)

# Okabe and Ito's colours for colour-blind readers. Their yellow and black vanish on paper and on a
# night sky, so Paul Tol's wine and indigo stand in. rules.core.maps.pictures names them in this order.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#882255", "#332288")


@lru_cache(maxsize=1024)
def rgb(colour: Colour) -> RGB:
    red, green, blue, *_ = ImageColor.getrgb(PALETTE[colour % len(PALETTE)] if isinstance(colour, int) else colour)
    return red, green, blue


@lru_cache(maxsize=1024)
def blend(colour: RGB, towards: RGB, share: float) -> RGB:
    red, green, blue = (round(own + (other - own) * share) for own, other in zip(colour, towards, strict=True))
    return red, green, blue


@lru_cache(maxsize=1024)
def contrast(one: RGB, other: RGB) -> float:
    """The WCAG ratio, from 1 to 21. Text needs 4.5."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=1024)
def ink_on(fill: RGB) -> RGB:
    """The first ink that can be read on a fill. On a middling one, only pure black can."""
    return next((ink for ink in (INK, WHITE) if contrast(ink, fill) >= 4.5), (0, 0, 0))


@lru_cache(maxsize=1024)
def soft_ink_on(fill: RGB) -> RGB:
    """The ink for secondary text: quieter than `ink_on`, where the fill has contrast to spare."""
    ink = ink_on(fill)
    soft = blend(ink, fill, 0.25)
    return soft if contrast(soft, fill) >= 4.5 else ink


def stroke_on(colour: Colour, fill: RGB) -> RGB:
    """A palette colour shaded until a thin line of it shows on the fill. A game's own `#rrggbb` is left as it is."""
    if isinstance(colour, str):
        return rgb(colour)
    shades = (blend(rgb(colour), ink_on(fill), tenths / 10) for tenths in range(11))
    return next(shade for shade in shades if contrast(shade, fill) >= 2.1)


def _luminance(colour: RGB) -> float:
    red, green, blue = (part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
