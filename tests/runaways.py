"""Jobs that misbehave. Worker processes import them from here."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from contextlib import suppress

from bot.cli import hosting
from bot.work import workers
from bot.work.threads import in_thread


def spin():
    while True:
        with suppress(Exception):
            sum(range(1000))


def niceness_once_it_changes():
    at_first = os.nice(0)
    while os.nice(0) == at_first:
        time.sleep(0.05)
    return os.nice(0)


def hoard():
    kept = []
    while True:
        kept.append(bytearray(2**24))


def hoard_for_a_while():
    """For a thread, where nothing else would stop it if the test failed."""
    kept = []
    while len(kept) < 300:
        kept.append(b"x" * 2**20)
        sum(range(500_000))


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_once(marker):
    if not marker.exists():
        marker.touch()
        die()
    return "done"


def die_as_a_worker_starts():
    workers._new_pool().submit(int)
    print(len(multiprocessing.active_children()), "starting", flush=True)
    die()


class Unreadable:
    """It can be pickled and not read back, like a state that is outside its own bounds."""

    def __reduce__(self):
        return int, ("out of bounds",)


def run_a_bot_that_leaves_a_thread_asleep():
    async def serve(settings):
        asleep = threading.Event()

        def sleep():
            asleep.set()
            time.sleep(600)

        task = asyncio.create_task(in_thread(sleep))
        await asyncio.to_thread(asleep.wait)
        task.cancel()

    hosting._serve = serve
    hosting.run()
