"""The one way off the event loop. Transactions, rule code and waiting for a worker process all go through it."""

import asyncio
import ctypes
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import cache, partial
from typing import Any, Generic, ParamSpec, TypeVar

import psutil

from bot import limits
from bot.work.errors import Exited, Interrupted, OverLimit, too_large, too_long

P = ParamSpec("P")
T = TypeVar("T")

# Most of them wait, for the database or for a worker. They are started only as they are needed.
_THREADS = ThreadPoolExecutor(max_workers=128, thread_name_prefix="turnkeeper")
_SECONDS_BETWEEN_CHECKS = 0.25


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function in a thread. It is stopped if it uses too much time or memory, or if this is cancelled."""
    _start_watching()
    job = _ThreadJob(partial(work, *args, **kwargs))
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREADS, job.run)
    except asyncio.CancelledError:
        job.interrupt("more time than is left")
        raise


def uninterrupted() -> AbstractContextManager[None]:
    """Put off stopping this thread until the block ends. Wait in one for anything that must be given back.

    A waiting thread is otherwise stopped just as it is handed the thing, and those behind it then wait for ever.
    """
    job = _running.get(threading.get_native_id())
    return job.uninterrupted() if job else nullcontext()


@contextmanager
def holding(lock: AbstractContextManager[object]) -> Iterator[None]:
    """Hold a lock, as `with lock` does, in a thread that may be stopped while it waits."""
    with ExitStack() as held:
        with uninterrupted():
            held.enter_context(lock)
        yield


def all_have_ended(seconds: float) -> bool:
    """Wait that long for the threads' jobs to end, and return whether they have.

    One that is waiting in a system call cannot be interrupted.
    """
    until = time.monotonic() + seconds
    while _running and time.monotonic() < until:
        time.sleep(_SECONDS_BETWEEN_CHECKS)
    return not _running


class _ThreadJob(Generic[T]):
    """A call in a thread, which another thread can stop."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._guard = threading.Lock()
        self._thread: int | None = None
        """Its thread, whenever that may be interrupted."""
        self._must_stop = False
        self.used_before = 0.0
        """The processor time that its thread had spent on earlier jobs."""
        self.used = 0.0
        """Its own processor time, at the last check."""
        self.bytes_before: int | None = None
        """The size of the process at its first check."""
        self._excess = ""

    def run(self) -> T:
        self.used_before = time.thread_time()
        self._thread = threading.get_ident()
        try:
            _running[threading.get_native_id()] = self
            return self._work()
        except Interrupted:
            excess = self._excess
        except MemoryError:
            excess = "more memory than I have"
        except Exception:
            raise
        except BaseException as error:
            raise Exited from error
        finally:
            _running.pop(threading.get_native_id(), None)
            with self._guard:
                self._thread = None
        # Out here, the job's frames and all that they hold have been let go.
        raise OverLimit(excess)

    def interrupt(self, excess: str) -> None:
        """Raise `Interrupted` in its thread, once. Python has only a C function for that."""
        with self._guard:
            self._must_stop = True
            self._excess = excess
            thread = self._thread
            self._thread = None
            if thread is not None:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Interrupted))

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        with self._guard:
            thread = self._thread
            self._thread = None
        try:
            yield
        finally:
            with self._guard:
                if thread is not None and self._must_stop:
                    raise Interrupted
                self._thread = thread


_running: dict[int, _ThreadJob[Any]] = {}
"""By the operating system's id for the thread."""


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="turnkeeper-watch", daemon=True).start()


def _watch() -> None:
    process = psutil.Process()
    while True:
        time.sleep(_SECONDS_BETWEEN_CHECKS)
        if jobs := _running.copy():
            with suppress(psutil.Error):
                _check(process, jobs)


def _check(process: psutil.Process, jobs: Mapping[int, _ThreadJob[Any]]) -> None:
    """Stop whichever jobs have passed a limit."""
    size = process.memory_info().rss
    used_lately = {}
    for thread in process.threads():
        if job := jobs.get(thread.id):
            used = thread.user_time + thread.system_time - job.used_before
            used_lately[job] = used - job.used
            job.used = used
            job.bytes_before = job.bytes_before or size
            if used > limits.COMMAND_SECONDS:
                job.interrupt(too_long(limits.COMMAND_SECONDS))
    # Threads share their memory, so its growth is put down to the busiest of those that were there for all of it.
    most = limits.COMMAND_MEGABYTES * 2**20
    if suspects := [job for job in used_lately if size - (job.bytes_before or size) > most and used_lately[job] > 0]:
        busiest = max(suspects, key=lambda job: used_lately[job])
        busiest.interrupt(too_large(limits.COMMAND_MEGABYTES))
        for job in used_lately:
            job.bytes_before = None
