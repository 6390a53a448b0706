"""`cached_property`, as Python 3.12 has it.

On 3.11 each such property has one lock for all instances, so a game that was slow to work one out would hold up others.
"""

import functools
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property  # noqa: TID251
else:

    def cached_property(work_out: Callable[[Any], Any]) -> Any:
        # No subclass, which Pydantic would take for a field.
        unlocked = functools.cached_property(work_out)  # noqa: TID251
        unlocked.lock = nullcontext()
        return unlocked
