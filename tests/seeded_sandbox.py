"""Runs `turnkeeper` with a sandbox whose dice are seeded, and whose clock skips the seconds given on standard input."""

import sys
import threading
from datetime import timedelta
from functools import partial

from bot.cli import main
from bot.clock import wall_clock
from bot.sandbox import browser
from bot.sandbox.offline import offline_bot
from tests.seeded_secrets import seed_secrets


class SkippingClock:
    def __init__(self):
        self._skipped = timedelta()

    def __call__(self):
        return wall_clock() + self._skipped

    def follow_input(self):
        # Unbuffered, since Python cannot exit while a thread waits on a buffered stream.
        for line in sys.stdin.buffer.raw:
            self._skipped += timedelta(seconds=float(line))


if __name__ == "__main__":
    clock = SkippingClock()
    threading.Thread(target=clock.follow_input, daemon=True).start()
    seed_secrets(setattr)
    # Starting a worker would take longer than all the jobs that it is given.
    browser.offline_bot = partial(offline_bot, clock=clock, workers=0)
    main()
