"""Keeps a process that reads many photos on several threads from holding on to its memory."""

import ctypes
import platform

_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8
"""Options of glibc's `mallopt`."""
_RETURNED_AT_ONCE = 2 << 20
"""Bytes. A block of this size, such as a decoded photo, goes back to the system when it is freed."""


def return_freed_memory() -> None:
    """Call this before any thread starts. Otherwise each keeps the memory of the largest photo that it has read."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, _RETURNED_AT_ONCE)
        libc.mallopt(_M_ARENA_MAX, 2)
