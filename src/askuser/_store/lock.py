"""A lock between processes, which the system lets go of when its holder dies."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, held: bool) -> None:
        # Windows keeps readers out of locked bytes, so the one that is locked lies far past the end.
        os.lseek(descriptor, 2**40, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _set_lock(descriptor: int, held: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


@contextmanager
def locked(descriptor: int, patience: float) -> Iterator[bool]:
    """Lock an open file. Yields whether it is ours, or someone else's after `patience` seconds."""
    deadline = time.monotonic() + patience
    while True:
        try:
            _set_lock(descriptor, True)
            break
        except OSError as error:
            busy = error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL)
        if not busy or time.monotonic() > deadline:
            # On a file system with no locks, going ahead is the best that can be done.
            yield not busy
            return
        time.sleep(0.002)
    try:
        yield True
    finally:
        _set_lock(descriptor, False)
