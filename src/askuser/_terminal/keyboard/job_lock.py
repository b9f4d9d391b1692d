"""One panel at a time among the processes that share a POSIX terminal.

The lock is on a file, so the system lets go of it when its owner is killed. The file also says what
the terminal's mode was, which a killed owner cannot put back.
"""

import fcntl
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

assert sys.platform != "win32"

# Not `TMPDIR`, which a child with a scrubbed environment does not share.
_FOLDER = Path("/tmp")
_descriptors: set[int] = set()


class JobLock:
    """Named for the foreground job, so that one which ctrl+z has stopped does not block the next."""

    def __init__(self, terminal: int) -> None:
        try:
            job = f"job{os.tcgetpgrp(terminal)}"
        except OSError:
            job = f"tty{os.fstat(terminal).st_rdev}"
        # Containers may share the folder and the numbers, but each has its own `/dev`.
        self._path = _FOLDER / f"askuser-{os.geteuid()}-{Path('/dev').stat().st_dev}-{job}.lock"
        self._descriptor: int | None = None
        self._is_ours = False

    def acquire(self, sleep: Callable[[], bool], wake: Callable[[], None]) -> None:
        """`sleep` returns after `wake`, with whether to go on waiting. With no file to be had, go ahead."""
        with suppress(OSError):
            while not self._is_ours:
                self.release()
                flags = os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK
                self._descriptor = descriptor = _tracked(os.open(self._path, flags, 0o600))
                opened = os.fstat(descriptor)
                if opened.st_uid != os.geteuid() or opened.st_nlink > 1 or not _lock(descriptor, sleep, wake):
                    return
                # Each owner removes the file, and a lock on one that is gone keeps nobody out.
                with suppress(FileNotFoundError):
                    self._is_ours = os.path.samestat(opened, self._path.stat())

    def read_note(self) -> list[int]:
        """What an owner that was killed had written."""
        with suppress(OSError, ValueError):
            if self._is_ours and self._descriptor is not None:
                return [int(word) for word in os.pread(self._descriptor, 100, 0).split()]
        return []

    def write_note(self, numbers: list[int]) -> None:
        with suppress(OSError):
            if self._is_ours and self._descriptor is not None:
                os.pwrite(self._descriptor, " ".join(map(str, numbers)).ljust(100).encode(), 0)

    def release(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None and descriptor in _descriptors:
            if self._is_ours:
                with suppress(OSError):
                    self._path.unlink()
                fcntl.flock(descriptor, fcntl.LOCK_UN)
            _close(descriptor)
        self._is_ours = False


def _lock(descriptor: int, sleep: Callable[[], bool], wake: Callable[[], None]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    # `flock` cannot be cancelled, so a thread waits in it. If nobody wants it by then, closing frees it.
    copy, done = _tracked(os.dup(descriptor)), threading.Event()

    def wait() -> None:
        with suppress(OSError):
            fcntl.flock(copy, fcntl.LOCK_EX)
        _close(copy)
        done.set()
        wake()

    threading.Thread(target=wait, name="askuser-lock", daemon=True).start()
    while not done.is_set():
        if not sleep():
            return False
    return True


def _tracked(descriptor: int) -> int:
    _descriptors.add(descriptor)
    return descriptor


def _close(descriptor: int) -> None:
    _descriptors.discard(descriptor)
    os.close(descriptor)


def _close_in_child() -> None:
    """A forked child's copy would keep the lock after its parent was killed."""
    for descriptor in list(_descriptors):
        _close(descriptor)


os.register_at_fork(after_in_child=_close_in_child)
