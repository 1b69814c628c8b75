"""An answer is many small objects that all stay, and searching them for garbage takes a sixth of its time."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def collect_seldom() -> None:
    """For good, in a process that is Polyseme's own."""
    gc.set_threshold(gc.get_threshold()[0] and _OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For a process that is Polyseme's own. What is made meanwhile is never searched, and nothing is at exit."""
    atexit.register(gc.freeze)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For a while, in a process that may be a user's."""
    usual = gc.get_threshold()
    collect_seldom()
    try:
        yield
    finally:
        # Otherwise a thread that came in while another was inside would put back the wrong value.
        if usual[0] != _OBJECTS_BETWEEN_COLLECTIONS:
            gc.set_threshold(*usual)
