"""Settings of the interpreter and the operating system, for a process that must be quick in a rush."""

import gc
import os
import sys
from contextlib import suppress

# While a thread prices a sheet or writes a page, the event loop waits this long for the interpreter after every
# system call. At Python's own 5 ms, a command would spend most of its time waiting.
_SWITCH_SECONDS = 0.0005
# Parsing a state makes thousands of objects and no garbage. At Python's own 700, the collector walks them many times.
# A collection holds up the event loop, so this is fewer than a worker's.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
# The middle generation is collected sooner than Python would, while that is quick, and the oldest no more often.
_YOUNG_COLLECTIONS_TO_A_MIDDLE = 3
_MIDDLE_COLLECTIONS_TO_A_FULL = 30
_LARGEST_REUSED_BYTES = 4 * 2**20


def tune_interpreter() -> None:
    """Keep threads and the garbage collector from holding up the event loop, and have a rush cost less."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What is loaded by now is never garbage, and a collection that walks it all stops everything meanwhile.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, _YOUNG_COLLECTIONS_TO_A_MIDDLE, _MIDDLE_COLLECTIONS_TO_A_FULL)
    reuse_freed_memory(_LARGEST_REUSED_BYTES)
    wake_without_preempting()


def reuse_freed_memory(largest_bytes: int) -> None:
    """Free a block that large, after which glibc keeps smaller ones for reuse.

    Otherwise it would give back the megabytes of each turn's pictures, and fetch them again a page at a time.
    """
    bytes(largest_bytes)


def wake_without_preempting() -> None:
    """On Linux, have this thread and all that it starts wait out another's time slice when no core is free.

    In a rush they wake hundreds of times for each turn, and each switch empties a core's caches. Their share of the
    processor stays the same.
    """
    if sys.platform == "linux":
        # A host may have chosen another policy, or may forbid the choice.
        with suppress(OSError):
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
