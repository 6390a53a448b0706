"""How OpenCV is set up for all that reads or draws a picture. The bot's own process does not import this."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2

# The bot runs a worker process for each core, so more threads would only compete.
cv2.setNumThreads(0)


@contextmanager
def plain_memory_errors() -> Iterator[None]:
    """Raise `MemoryError` where OpenCV runs out of memory, since a worker would take its own error for a fault."""
    try:
        yield
    except cv2.error as error:
        if error.code == cv2.Error.StsNoMem:
            raise MemoryError from None
        raise
