"""A disk that fails at the Nth call. It needs disk.c in LD_PRELOAD."""

import ctypes
import errno
import os
from contextlib import contextmanager

_DECIDE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_char_p, ctypes.c_int, ctypes.c_char_p)
_DIE, KILLED = -1, "killed half way"

# Each is told how many calls have passed since the Nth, and what this one is.
FAULTS = {
    "one error": lambda since, call: errno.EIO if since == 0 else 0,
    "full from then on": lambda since, call: errno.ENOSPC if since >= 0 and call != "delete" else 0,
    KILLED: lambda since, call: _DIE if since == 0 else 0,
}


@contextmanager
def watching(folder, fault=None, nth=0):
    """Yields the calls on files in this folder, each with its path."""
    calls = []

    @_DECIDE
    def decide(call, file, path):
        path = os.fsdecode(path or os.path.realpath(f"/proc/self/fd/{file}"))
        if not path.startswith(str(folder)):
            return 0
        calls.append((call.decode(), path))
        return FAULTS[fault](len(calls) - 1 - nth, call.decode()) if fault else 0

    hook = ctypes.c_void_p.in_dll(ctypes.CDLL(None), "decide")
    hook.value = ctypes.cast(decide, ctypes.c_void_p).value
    try:
        yield calls
    finally:
        hook.value = None
