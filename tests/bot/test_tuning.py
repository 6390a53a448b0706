import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.work.tuning import wake_without_preempting


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has these policies.")
@pytest.mark.parametrize(("before", "after"), [("SCHED_OTHER", "SCHED_BATCH"), ("SCHED_IDLE", "SCHED_IDLE")])
def test_threads_are_scheduled_as_batch_work_unless_the_host_chose_otherwise(before, after):
    def policy_of_a_later_thread():
        try:
            os.sched_setscheduler(0, getattr(os, before), os.sched_param(0))
        except OSError:
            pytest.skip("This machine forbids the choice.")
        wake_without_preempting()
        return in_a_new_thread(lambda: os.sched_getscheduler(0))

    assert in_a_new_thread(policy_of_a_later_thread) == getattr(os, after)


def in_a_new_thread(work):
    """A policy is a thread's own, so the tests' is left as it was."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()
