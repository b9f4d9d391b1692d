"""A file lock between processes. The operating system releases it when its owner dies."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, lock: bool) -> None:
        # On Windows other processes cannot read a locked byte, so the lock is on a byte far past the end.
        os.lseek(descriptor, 2**40, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if lock else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _set_lock(descriptor: int, lock: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if lock else fcntl.LOCK_UN)


@contextmanager
def locked(descriptor: int, patience: float) -> Iterator[bool]:
    """Lock an open file. Yields `False` if another process still has the lock after `patience` seconds."""
    deadline = time.monotonic() + patience
    while True:
        try:
            _set_lock(descriptor, True)
            break
        except OSError as error:
            # Only these mean that the lock is held. File systems with no locks each fail in their own way.
            busy = error.errno in (errno.EAGAIN, errno.EACCES)
        if not busy or time.monotonic() > deadline:
            # If the file system does not support locks, the caller goes ahead as if it had the lock.
            yield not busy
            return
        time.sleep(0.002)
    try:
        yield True
    finally:
        _set_lock(descriptor, False)
