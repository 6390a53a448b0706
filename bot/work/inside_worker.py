"""What a worker process does around each job. Windows has neither of these limits, and only the clock stops a job."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import NoReturn

import cloudpickle

from bot.work.errors import WORKER_TRACEBACK, Exited, Interrupted, OverLimit, too_large, too_long
from bot.work.tuning import reuse_freed_memory
from rules.core.errors import Refused

# A state is thousands of objects and no garbage. At Python's own 700, the collector walks them again and again.
OBJECTS_BETWEEN_COLLECTIONS = 50_000
SECONDS_UNTIL_SLOW = 3
"""A job that has run this long gives way: the next need not wait for it, and comes first for the processor."""
_NICENESS_WHEN_SLOW = 5
# More than the surface that a map is painted on.
_LARGEST_REUSED_BYTES = 16 * 2**20


def prepare(bot_pid: int) -> None:
    """Set up a new worker process. It is told its bot's id, since the bot may have been killed by now."""
    # Ctrl-C reaches every process at the terminal, and the bot ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[bot_pid], daemon=True).start()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    reuse_freed_memory(_LARGEST_REUSED_BYTES)
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, _interrupt)
        signal.signal(signal.SIGALRM, lambda *_: os.nice(_NICENESS_WHEN_SLOW))


def import_for(pickled_job: bytes, megabytes: int) -> None:
    """Import what a job needs, by unpickling it. If that fails, `run` will say why."""
    _limit(0, megabytes)
    with suppress(BaseException):
        pickle.loads(pickled_job)


def run(pickled_job: bytes, seconds: float, megabytes: int) -> bytes:
    """Call the job within those limits, and return its result, pickled."""
    try:
        # A job may import its rules as it is unpickled, and is not charged that time.
        _limit(0, megabytes)
        job = pickle.loads(pickled_job)
        _limit(seconds, megabytes)
        return bytes(cloudpickle.dumps(job()))
    except Interrupted:
        excess = too_long(seconds)
    except MemoryError:
        excess = too_large(megabytes)
    except Exception as error:
        raise _for_sending(error) from None
    except BaseException as error:
        raise _for_sending(Exited(repr(error)).with_traceback(error.__traceback__)) from None
    finally:
        _limit(0, megabytes)
    # Out here, the job's frames and all that they hold have been let go.
    raise OverLimit(excess)


def _limit(seconds: float, megabytes: int) -> None:
    """Set the limits. With 0 seconds, no timer runs."""
    if sys.platform != "win32":
        import resource

        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, SECONDS_UNTIL_SLOW if seconds else 0)
        # The host may have set a lower one.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, resource.getrlimit(resource.RLIMIT_DATA)[1]))


def _interrupt(*_: object) -> NoReturn:
    raise Interrupted


def _for_sending(error: Exception) -> Exception:
    """A copy of an error that can be pickled, with a note of where it arose, since its traceback cannot."""
    copy: Exception | None = None
    with suppress(Exception):
        copy = pickle.loads(pickle.dumps(error))
    if copy is None or str(copy) != str(error):
        copy = Refused(str(error)) if isinstance(error, Refused) else RuntimeError(repr(error))
    copy.add_note(WORKER_TRACEBACK + "".join(traceback.format_tb(error.__traceback__)))
    return copy


def _end_with(parent: int) -> None:
    """End this process soon after the bot's, even if that was killed."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
