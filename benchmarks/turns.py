"""What a published turn costs: beside the first release, on one core and on two, and on PostgreSQL."""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import AsyncIterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path

from benchmarks.measuring import Result
from scripts.postgres import POSTGRES, new_postgres_database

_FIRST_RELEASE = "8a9c412"
_GAMES = 100
_ROUNDS = 3
_CHECKOUT = Path(__file__).parents[1]


async def turn(folder: Path) -> AsyncIterator[Result]:
    archive = subprocess.run(["git", "archive", _FIRST_RELEASE], cwd=_CHECKOUT, check=True, capture_output=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    # In turn, so that a slow spell of the machine does not fall on one of them alone.
    rounds = [(_wave(folder, cores=2), _wave(_CHECKOUT, cores=2), _wave(_CHECKOUT, cores=1)) for _ in range(_ROUNDS)]
    then, now, one_core = map(_best, zip(*rounds, strict=True))
    ours, theirs = (one["processor"] * 1000 / _GAMES for one in (now, then))
    work = f"A published turn with ten players and ten maps, beside {_FIRST_RELEASE}, in processor time"
    yield Result.ratio(work, ours, theirs, unit="ms", most=0.333)
    speed = one_core["seconds"] / now["seconds"]
    measured = f"{speed:.2f}x ({now['seconds']:.1f} against {one_core['seconds']:.1f} s)"
    yield Result(f"A rush of {_GAMES} such turns on two cores, beside one", measured, "at least 1.6x", speed >= 1.6)
    if POSTGRES:
        with new_postgres_database() as url:
            shared = _wave(_CHECKOUT, cores=2, postgres=url)
        measured = f"{shared['seconds']:.1f} s; {shared['processor'] * 1000 / _GAMES:.0f} ms of the bot's for each"
        yield Result("One such rush on PostgreSQL, whose server shares the two cores", measured, "none", met=True)


def _best(waves: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {figure: min(wave[figure] for wave in waves) for figure in waves[0]}


def _wave(checkout: Path, *, cores: int, postgres: str = "") -> dict[str, float]:
    options = [f"--cores={cores}", f"--postgres={postgres}"]
    command = [sys.executable, "-P", str(_CHECKOUT / "benchmarks" / "turn_wave.py"), str(_GAMES), *options]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    done = subprocess.run(command, cwd=checkout, env=environment, check=True, stdout=subprocess.PIPE)
    figures: dict[str, float] = json.loads(done.stdout)
    return figures
