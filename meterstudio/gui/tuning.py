"""Settings of the interpreter and the allocator that keep the window quick and small."""

import gc
import sys

from meterstudio.allocator import return_freed_memory


def tune_process() -> None:
    """Call this once, before any thread starts."""
    # The window waits this long for Python's lock at every call into Qt, while another thread is busy.
    # Windows waits in whole milliseconds, and would spin on anything shorter.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    # A large project is a million objects that never die, and each full collection would stop the window to visit them.
    gc.set_threshold(20_000, 5, 2000)
    return_freed_memory()
