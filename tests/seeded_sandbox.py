"""Runs `turnkeeper` with a sandbox whose dice are seeded, and whose clock skips the seconds given on standard input."""

import sys
import threading
from datetime import timedelta
from functools import partial
from queue import SimpleQueue

from bot.cli import main
from bot.clock import wall_clock
from bot.sandbox import browser
from bot.sandbox.offline import OfflineServer, offline_bot
from tests.seeded_secrets import seed_secrets


class SkippingClock:
    def __init__(self):
        self._skipped = timedelta()
        self._asked = SimpleQueue()

    def __call__(self):
        return wall_clock() + self._skipped

    def follow_input(self):
        # Unbuffered, since Python cannot exit while a thread waits on a buffered stream.
        for line in sys.stdin.buffer.raw:
            self._asked.put(timedelta(seconds=float(line)))

    def skip_before(self, set_clock):
        """Skip as the sandbox ticks, and say so, so that the test's next command meets a page that knows the time."""

        def skip_and_set_clock(server):
            while not self._asked.empty():
                self._skipped += self._asked.get()
                print("skipped")
            set_clock(server)

        return skip_and_set_clock


if __name__ == "__main__":
    clock = SkippingClock()
    threading.Thread(target=clock.follow_input, daemon=True).start()
    OfflineServer.set_clock = clock.skip_before(OfflineServer.set_clock)
    seed_secrets(setattr)
    # Starting a worker would take longer than all the jobs that it is given.
    browser.offline_bot = partial(offline_bot, clock=clock, workers=0)
    main()
