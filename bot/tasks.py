"""Background work that starts on demand and ends when there is none left."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, nullcontext
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
Q = TypeVar("Q")
A = TypeVar("A")
Queue = Callable[[], AbstractAsyncContextManager[None]]

_log = logging.getLogger(__name__)
_SECONDS_TO_FINISH = 5


class Lanes(Generic[K]):
    """Runs `work` for a key, never twice at once. Asking during a run gets one more run after it."""

    def __init__(self, work: Callable[[K], Awaitable[None]], *, at_once: int, failed: Callable[[], None]) -> None:
        self._work = work
        self._failed = failed
        self._room = asyncio.Semaphore(at_once)
        self._running: dict[K, asyncio.Task[None]] = {}
        self._asked: dict[K, Queue] = {}
        self._timers: dict[K, asyncio.TimerHandle] = {}
        self._closed = False

    def start(self, key: K, queue: Queue = nullcontext) -> None:
        """Ask for that key's work. It first waits in `queue`, where it takes up no room."""
        if timer := self._timers.pop(key, None):
            timer.cancel()
        self._asked[key] = queue
        if key not in self._running and not self._closed:
            self._running[key] = asyncio.create_task(self._run(key))

    def start_after(self, key: K, seconds: float) -> None:
        """Start that key's work after a delay, unless it is started sooner."""
        if timer := self._timers.get(key):
            timer.cancel()
        self._timers[key] = asyncio.get_running_loop().call_later(seconds, self.start, key)

    async def _run(self, key: K) -> None:
        try:
            while key in self._asked:
                async with self._asked[key](), self._room:
                    if self._closed:
                        return
                    del self._asked[key]
                    await self._work(key)
        except Exception:
            _log.exception("Background work on %s failed, and will be tried again.", key)
            self._failed()
        finally:
            del self._running[key]

    async def finished(self, key: K) -> None:
        """Wait until that key's work is done. Giving up on the wait leaves the work running."""
        if task := self._running.get(key):
            await asyncio.wait([task])

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())

    async def close(self) -> None:
        """Give running work a moment to finish. Whatever is cut short is still in the database."""
        self._closed = True
        for timer in self._timers.values():
            timer.cancel()
        if self._running:
            _, unfinished = await asyncio.wait(self._running.values(), timeout=_SECONDS_TO_FINISH)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)


class SingleFile:
    """Lets work through one piece at a time, but waits only so long for each."""

    def __init__(self, seconds_each: float) -> None:
        self._seconds_each = seconds_each
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        await self._lock.acquire()
        with ExitStack() as held:
            held.callback(self._lock.release)
            timer = asyncio.get_running_loop().call_later(self._seconds_each, held.close)
            held.callback(timer.cancel)
            yield


class Batches(Generic[K, Q, A]):
    """Answers together the questions that came while others were being answered. A key asks one at a time."""

    def __init__(self, answer: Callable[[Mapping[K, Q]], Awaitable[Mapping[K, A]]]) -> None:
        self._answer = answer
        self._answering = asyncio.Lock()
        self._questions: dict[K, Q] = {}
        self._answers: dict[K, A | None] = {}

    async def ask(self, key: K, question: Q) -> A | None:
        self._questions[key] = question
        try:
            async with self._answering:
                # Unless whoever went before has answered it. If they failed, this tries again for everyone.
                if key in self._questions:
                    batch = dict(self._questions)
                    answers = await self._answer(batch)
                    for asker in batch.keys() & self._questions.keys():
                        del self._questions[asker]
                        self._answers[asker] = answers.get(asker)
                return self._answers[key]
        finally:
            self._questions.pop(key, None)
            self._answers.pop(key, None)
