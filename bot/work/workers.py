"""Worker processes, for turns, pictures and whatever else may be large. Each job has a limit of time and memory."""

import logging
import os
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

import cloudpickle
import loky

from bot.settings import Settings
from bot.work import inside_worker
from bot.work.errors import OverLimit, too_long
from bot.work.threads import holding

P = ParamSpec("P")
T = TypeVar("T")

_log = logging.getLogger(__name__)

_SECONDS_UNTIL_SLOW_TO_START = 10
_MOST_SLOW_JOBS = 6
# A worker stops itself by its processor time. This is for one that sleeps, or is deep in a library.
# It leaves room for a slow job, which on a busy host may get a fifth of a core, or less.
_CLOCK_SECONDS_PER_PROCESSOR_SECOND = 10
_SECONDS_TO_START = 30
_SECONDS_UNTIL_IDLE_ENDS = 600
_SECONDS_BETWEEN_LOOKS = 0.25

_idle: list[Any] = []
"""Pools of one process each, so that ending a job's process disturbs no other job."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """The time and memory that one job may use."""

    seconds: float
    """Of processor time."""
    megabytes: int

    @property
    def for_a_trial(self) -> "Allowance":
        """Half a turn's time, so that what passes its trial has room to spare."""
        return Allowance(self.seconds / 2, self.megabytes)

    @property
    def for_a_whole_game(self) -> "Allowance":
        """The larger allowance of an export, an import or a chronicle."""
        return Allowance(self.seconds * 10, self.megabytes * 3)


class Workers:
    """Runs jobs in worker processes, or simply calls them if there are none.

    A job is a module's function. Its arguments and its result are pickled.
    """

    def __init__(self, count: int, allowance: Allowance) -> None:
        self.count = count
        self.allowance = allowance
        self.most_jobs = count + _MOST_SLOW_JOBS
        self._cores = threading.Semaphore(count)
        self._processes = threading.Semaphore(self.most_jobs)

    @classmethod
    def of(cls, settings: Settings) -> "Workers":
        count = loky.cpu_count() if settings.workers is None else settings.workers
        return cls(count, Allowance(settings.turn_seconds, settings.worker_megabytes))

    def with_own_queue(self) -> "Workers":
        """Workers that share these cores, and can start a job however many slow ones these are running."""
        others = Workers(self.count, self.allowance)
        others._cores = self._cores
        return others

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Wait for a job's result, or raise `OverLimit`. Never call it on the event loop or under the write lock."""
        return self.run_within(self.allowance, job, *args, **kwargs)

    def run_within(self, allowance: Allowance, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job as `run` does, with more or less time and memory than a turn has."""
        call = partial(job, *args, **kwargs)
        if not self.count:
            return call()
        with holding(self._processes):
            try:
                return self._try(call, allowance)
            except loky.BrokenProcessPool:
                # Someone may have killed it, which is no fault of the job's.
                _log.warning("A worker process died. Its job is tried once more.")
            try:
                return self._try(call, allowance, fresh=True)
            except loky.BrokenProcessPool:
                raise OverLimit("more memory than a worker has") from None

    def _try(self, call: Callable[[], T], allowance: Allowance, *, fresh: bool = False) -> T:
        # The pool would take anything that it could not unpickle for the death of its process.
        job = cloudpickle.dumps(call)
        # The core is given up last, so that the next job finds this process idle and does not start another.
        with ExitStack() as core, ExitStack() as unless_kept:
            core.enter_context(holding(self._cores))
            started_pool = None if fresh else _idle_pool()
            pool = started_pool or _new_pool()
            unless_kept.callback(_end, pool)
            if not started_pool:
                # On a busy host, starting more processes because one is slow to start would only slow them all.
                _wait(pool.submit(inside_worker.import_for, job, allowance.megabytes), _SECONDS_UNTIL_SLOW_TO_START)
            began = time.monotonic()
            future: Future[bytes] = pool.submit(inside_worker.run, job, allowance.seconds, allowance.megabytes)
            _wait(future, inside_worker.SECONDS_UNTIL_SLOW)
            if not future.done():
                core.close()
                _wait(future, _SECONDS_TO_START + allowance.seconds * _CLOCK_SECONDS_PER_PROCESSOR_SECOND)
            if not future.done():
                raise OverLimit(too_long(allowance.seconds))
            # A slow job's process has lowered its own priority, and may not raise it again.
            was_slow = time.monotonic() - began >= inside_worker.SECONDS_UNTIL_SLOW
            is_spent = was_slow or isinstance(future.exception(), OverLimit | loky.BrokenProcessPool)
            if len(_idle) < self.count and not is_spent:
                unless_kept.pop_all()
                _idle.append(pool)
        result: T = pickle.loads(future.result())
        return result


NO_WORKERS = Workers(0, Allowance(0, 0))


def end_idle_workers() -> None:
    """End the idle workers as the bot stops. A busy one ends when the task that waits for it is cancelled."""
    while _idle:
        _end(_idle.pop())


def _idle_pool() -> Any:
    try:
        return _idle.pop()
    except IndexError:
        return None


def _new_pool() -> Any:
    # Unlike multiprocessing, loky does not run the main script again in each process.
    return loky.ProcessPoolExecutor(
        max_workers=1,
        timeout=_SECONDS_UNTIL_IDLE_ENDS,
        initializer=inside_worker.prepare,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )


def _wait(future: Future[Any], seconds: float) -> None:
    """Wait in short spells, since a thread can be interrupted only between them."""
    until = time.monotonic() + seconds
    while not future.done() and time.monotonic() < until:
        wait([future], _SECONDS_BETWEEN_LOOKS)


def _end(pool: Any) -> None:
    pool.shutdown(wait=False, kill_workers=True)
