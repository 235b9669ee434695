"""Handing freed memory back to the system."""

import ctypes
import platform


def trim_heap() -> None:
    """glibc keeps the holes that decoded frames leave. Over a long video, they add a fifth to a process's memory."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
