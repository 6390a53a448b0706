"""Reading a moderator's map, and repainting it for a nation."""

import multiprocessing
import resource
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.measuring import Result, cpu_ms
from benchmarks.sample_maps import GridMap, saved
from bot.maps.drawing.painter import paint
from bot.maps.model import GameMap
from bot.maps.reading import read_map
from rules.core.maps.paintings import Force, Painting, PlaceLook
from rules.core.maps.pictures import Key

_NATIONS = 20


async def maps(_: Path) -> AsyncIterator[Result]:
    data = saved(GridMap(32, 24, 125).draw())
    rounds = [
        (cpu_ms(lambda: read_map(data, "map.png")), cpu_ms(lambda: Image.open(BytesIO(data)).load())) for _ in range(5)
    ]
    ours, decoding = map(min, zip(*rounds, strict=True))
    yield Result.ratio(
        "Reading a 4,000 × 3,000 map of 768 places, beside decoding it", ours, decoding, unit="ms", most=12
    )

    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
        peak = fresh.submit(_peak_megabytes, data).result()
    yield Result("The peak memory of a process that reads it", f"{peak:,.0f} MB", "under 1,000 MB", peak < 1000)

    game_map = read_map(data, "map.png").map
    drawing = encoding = 0.0
    for nation in range(_NATIONS):
        ours, theirs = _drawn_and_encoded(_painting(game_map, nation), game_map)
        drawing += ours / _NATIONS
        encoding += theirs / _NATIONS
    work = f"A nation's map, as the mean of a turn's {_NATIONS} from cold, beside encoding it as an RGB PNG"
    yield Result.ratio(work, drawing, encoding, unit="ms", most=2)


def _peak_megabytes(data: bytes) -> float:
    read_map(data, "map.png")
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _drawn_and_encoded(painting: Painting, game_map: GameMap) -> tuple[float, float]:
    files: list[bytes] = []
    drawing = cpu_ms(lambda: files.append(paint(painting, game_map.picture)))
    image = Image.open(BytesIO(files[0])).convert("RGB")
    return drawing, cpu_ms(lambda: saved(image))


def _painting(game_map: GameMap, nation: int) -> Painting:
    """A nation's map, on which each nation has a block of the land, and forces in a third of it."""
    land = {key: place.point for key, place in game_map.atlas.places.items() if not place.sea}
    owners = {key: x // 800 + 5 * (y // 750) for key, (x, y) in land.items()}
    looks = {
        key: PlaceLook(owner, [Force(owner, key[-1])] if int(key) % 3 == 0 else [], changed=int(key) % 17 == 0)
        for key, owner in owners.items()
    }
    legend = [Key(label=f"Nation {one}", colour=one, symbol="area") for one in range(_NATIONS)]
    focus = [key for key, owner in owners.items() if owner == nation]
    return Painting(f"Nation {nation}", "", game_map.atlas, looks=looks, legend=legend, focus=focus)
