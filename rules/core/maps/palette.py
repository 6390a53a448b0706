"""Colours for factions on a map."""

from collections.abc import Iterable, Iterator
from colorsys import hls_to_rgb
from functools import lru_cache
from itertools import count

from rules.core.model import FactionId

# None is near the pale blue of the sea, or the pale tints of unowned land.
_FIRST = """#d1495b #3f6fb5 #e3a72f #3f9a62 #8d5fb0 #e07b39 #2a9d9a #d97bb0 #8c6239 #9aa832 #2f3f7a #8f2d46
    #f0d95a #1f5f45 #b9a2e0 #f2a58e #5c6670 #7fd08a #b5338a #5a2d6b #6b6b22 #c9a06a #174f63 #e84a27"""
_GOLDEN_TURN = 0.381966
_TONES = ((0.42, 0.5), (0.62, 0.6), (0.33, 0.45), (0.52, 0.3))
"""Lightness and saturation."""


def unused_colours(taken: Iterable[str]) -> Iterator[str]:
    """An endless run of colours that are not taken, each as unlike those just before it as can be."""
    used = set(taken)
    yield from (colour for colour in _FIRST.split() if colour not in used)
    for step in count():
        channels = hls_to_rgb(step * _GOLDEN_TURN % 1, *_TONES[step % len(_TONES)])
        colour = "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
        if colour not in used:
            yield colour


def colours_for(factions: Iterable[FactionId]) -> dict[FactionId, str]:
    """A colour for each faction. List retired factions too, so that the rest keep their colours."""
    return dict(zip(sorted(factions), unused_colours(()), strict=False))


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share: float) -> str:
    """The colour that is a share of the way from one `#rrggbb` to another."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in channels).hex()
