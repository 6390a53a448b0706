"""What the benchmarks share."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from time import process_time

from rules.registry import find_rules

GAMES = [find_rules(name) for name in ("nova-terra", "shiva", "new-edo", "star-powers")]


@dataclass(frozen=True, slots=True)
class Result:
    """One row of the table of results."""

    work: str
    measured: str
    goal: str
    met: bool

    @classmethod
    def ratio(cls, work: str, ours: float, theirs: float, *, unit: str, most: float | None = None) -> "Result":
        measured = f"{ours / theirs:.2f}x ({ours:,.1f} against {theirs:,.1f} {unit})"
        if most is None:
            return cls(work, measured, "none", met=True)
        return cls(work, measured, f"at most {most:g}x", ours <= most * theirs)


def cpu_ms(work: Callable[[], object]) -> float:
    """The processor time of the work, which other programs disturb less than they do the clock."""
    gc.collect()
    began = process_time()
    work()
    return (process_time() - began) * 1000
