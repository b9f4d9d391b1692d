"""One panel at a time among the processes that share a POSIX terminal.

The lock is on a file, so the system releases it when its owner is killed. The file also holds a note
of the terminal's mode, from which the next panel restores what a killed owner could not.
"""

import fcntl
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from askuser._terminal.keyboard import parent_only

assert sys.platform != "win32"

# `TMPDIR` is not used, because a child process with a scrubbed environment would not share it.
_FOLDER = Path("/tmp")
_OPEN_FLAGS = os.O_RDWR | os.O_NOFOLLOW | os.O_NONBLOCK


class JobLock:
    """A lock file named after the terminal's foreground job, so that a suspended job blocks no other."""

    def __init__(self, terminal: int) -> None:
        try:
            job = f"job{os.tcgetpgrp(terminal)}"
        except OSError:
            job = f"tty{os.fstat(terminal).st_rdev}"
        # Containers may share the folder and have the same job numbers, but each has its own `/dev`.
        self._path = _FOLDER / f"askuser-{os.geteuid()}-{Path('/dev').stat().st_dev}-{job}.lock"
        self.descriptor: int | None = None
        self._is_ours = False

    def acquire(self, sleep: Callable[[], bool], wake: Callable[[], None]) -> None:
        """Wait for the lock. If the file cannot be opened, the panel goes ahead without one.

        `sleep` blocks until `wake` is called, and returns whether to go on waiting.
        """
        with suppress(OSError):
            while not self._is_ours:
                self.release()
                descriptor = os.open(self._path, _OPEN_FLAGS | os.O_CREAT, 0o600)
                self.descriptor = parent_only.add(descriptor)
                opened = os.fstat(descriptor)
                if opened.st_uid != os.geteuid() or opened.st_nlink > 1 or not _lock(descriptor, sleep, wake):
                    return
                # Each owner removes the file as it leaves, and a lock on a removed file keeps nobody out.
                with suppress(FileNotFoundError):
                    self._is_ours = os.path.samestat(opened, self._path.stat())

    def read_note(self) -> list[int]:
        """The terminal mode flags that the lock's last owner saved.

        There are none unless that owner was killed.
        """
        with suppress(OSError, ValueError):
            if self._is_ours and self.descriptor is not None:
                return [int(word) for word in os.pread(self.descriptor, 100, 0).split()]
        return []

    def write_note(self, numbers: list[int]) -> None:
        with suppress(OSError):
            if self._is_ours and self.descriptor is not None:
                os.pwrite(self.descriptor, " ".join(map(str, numbers)).ljust(100).encode(), 0)

    def release(self) -> None:
        descriptor, self.descriptor = self.descriptor, None
        if descriptor is not None and parent_only.is_open(descriptor):
            if self._is_ours:
                with suppress(OSError):
                    self._path.unlink()
                fcntl.flock(descriptor, fcntl.LOCK_UN)
                _remove_files_of_ended_jobs()
            parent_only.close(descriptor)
        self._is_ours = False


@cache
def _remove_files_of_ended_jobs() -> None:
    """Remove the files that killed panels left. Listing the folder can be slow, so a process does it once."""
    with suppress(OSError):
        for path in _FOLDER.glob(f"askuser-{os.geteuid()}-*-job*.lock"):
            with suppress(OSError, ValueError, OverflowError):
                if _has_ended(int(path.stem.rpartition("job")[2])):
                    _remove_unless_locked(path)


def _has_ended(job: int) -> bool:
    """Whether the process group `job` is gone. Until then it may need the terminal mode saved in its file."""
    try:
        os.killpg(job, 0)
    except ProcessLookupError:
        return True
    return False


def _remove_unless_locked(path: Path) -> None:
    """Remove a lock file unless it is locked. A live job in another container seems ended from here."""
    descriptor = parent_only.add(os.open(path, _OPEN_FLAGS))
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.samestat(os.fstat(descriptor), path.stat()):
            path.unlink()
    finally:
        parent_only.close(descriptor)


def _lock(descriptor: int, sleep: Callable[[], bool], wake: Callable[[], None]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    # A blocking `flock` cannot be cancelled, so a thread waits in it, on a copy of the descriptor.
    # If the ask is cancelled first, that copy is the last one open, and closing it releases the lock.
    copy, done = parent_only.add(os.dup(descriptor)), threading.Event()

    def wait() -> None:
        with suppress(OSError):
            fcntl.flock(copy, fcntl.LOCK_EX)
        parent_only.close(copy)
        done.set()
        wake()

    threading.Thread(target=wait, name="askuser-lock", daemon=True).start()
    while not done.is_set():
        if not sleep():
            return False
    return True
