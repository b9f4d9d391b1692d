"""The keyboard of a POSIX terminal.

readchar sets the mode for each character and flushes what is waiting, which loses most of a paste.
Here the mode is set once for the whole ask, and bytes are read as they come.
"""

import os
import select
import signal
import sys
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

from askuser._keys.decoder import Decoder
from askuser._panel.events import Input
from askuser._terminal.keyboard import Keyboard

assert sys.platform != "win32"

# This import follows the assertion, because a type checker for Windows skips that file's contents.
from askuser._terminal.keyboard.job_lock import JobLock  # noqa: E402

if TYPE_CHECKING:
    from askuser._terminal.keyboard.kill_guard import KillGuard

_CHUNK = 1 << 16
# A read of `_BURST` bytes or more is probably part of a paste, so we wait `_BURST_GAP` seconds for more.
_BURST, _BURST_GAP, _MOST_CHUNKS = 512, 0.005, 1024
# These flags have no effect in raw mode, so other programs leave them on. We turn them off, so that
# `recover_from_a_kill` never mistakes a host's own raw mode for the one that a killed panel left.
_OUR_SIGNATURE = termios.ECHOE | termios.ECHOK
# The system sets and clears these flags by itself. On macOS a shell leaves PENDIN on, and `select` clears it.
_STATUS_FLAGS = termios.PENDIN | termios.FLUSHO


def open_tty(output: IO[str], esc_wait: float, *, enter_as_line_feed: bool = False) -> "Tty | None":
    try:
        shown_on = output.fileno()
        descriptor = _open_for_keys(shown_on)
    except (OSError, ValueError, AttributeError):
        return None
    if descriptor is None:
        return None
    encoding = getattr(output, "encoding", None) or "utf-8"
    return Tty(
        descriptor, Decoder(esc_wait, "utf-8" if encoding == "ascii" else encoding), enter_as_line_feed
    )


def _open_for_keys(shown_on: int) -> int | None:
    if not os.isatty(shown_on):
        return None
    try:
        foreground = os.tcgetpgrp(shown_on)
    except OSError:
        # This is not our controlling terminal, so we read its keys only if it is also our standard input.
        return os.dup(0) if os.isatty(0) and os.path.sameopenfile(0, shown_on) else None
    return os.open("/dev/tty", os.O_RDWR | os.O_NOCTTY) if foreground == os.getpgrp() else None


class Tty(Keyboard):
    decodes_reports = True

    def __init__(self, descriptor: int, decoder: Decoder, enter_as_line_feed: bool) -> None:
        self.descriptor = self._tty = descriptor
        self._decoder = decoder
        self._enter_as_line_feed = enter_as_line_feed
        self._saved: list[Any] | None = None
        self._is_raw = False
        self._lock = JobLock(descriptor)
        self._guard: KillGuard | None = None
        self._woken, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        # The lock is reentrant, because a signal handler may call `wake` in the middle of `close`.
        self._closing = threading.RLock()
        self._closed = False

    def wait_for_other_processes(self, is_cancelled: Callable[[], bool]) -> None:
        def sleep() -> bool:
            if not is_cancelled():
                os.read(self._woken, _CHUNK)
            return not is_cancelled()

        self._lock.acquire(sleep, self.wake)

    def recover_from_a_kill(self) -> bool:
        if not (note := self._lock.read_note()):
            return False
        with suppress(termios.error):
            mode = termios.tcgetattr(self._tty)
            if note[2:] == _fingerprint(mode):
                # The terminal is still as the killed process set it.
                mode[0], mode[3] = note[:2]
                termios.tcsetattr(self._tty, termios.TCSANOW, mode)
                return True
        return False

    def write_if_killed(self, text: str) -> None:
        guard, self._guard = self._guard, None
        if guard:
            guard.dismiss()
        if text:
            # This brings in subprocess, which most panels do not need.
            from askuser._terminal.keyboard.kill_guard import KillGuard

            # The guard process inherits the lock, so no other panel opens until the guard has written.
            lock = self._lock.descriptor
            with suppress(OSError):
                self._guard = KillGuard(
                    text, self._flags_to_restore(), self._tty, [] if lock is None else [lock]
                )

    def _flags_to_restore(self) -> list[str]:
        """The flags that were on before raw mode, as `stty` names them."""
        saved = self._saved or [0] * 4
        fields = ((0, "icrnl inlcr igncr ixon istrip"), (3, "icanon echo iexten isig echoe echok"))
        return [
            name
            for at, names in fields
            for name in names.split()
            if saved[at] & getattr(termios, name.upper())
        ]

    def enter_raw_mode(self) -> None:
        with suppress(termios.error):
            mode = termios.tcgetattr(self._tty)
            self._saved = self._saved or [*mode[:6], list(mode[6])]
            translations = 0 if self._enter_as_line_feed else termios.ICRNL
            mode[0] &= ~(translations | termios.INLCR | termios.IGNCR | termios.IXON | termios.ISTRIP)
            mode[3] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN | termios.ISIG | _OUR_SIGNATURE)
            mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
            self._lock.write_note([self._saved[0], self._saved[3], *_fingerprint(mode)])
            self._is_raw = True
            termios.tcsetattr(self._tty, termios.TCSANOW, mode)

    def restore_mode(self) -> None:
        if self._is_raw and self._saved is not None:
            self._is_raw = False
            with suppress(termios.error):
                termios.tcsetattr(self._tty, termios.TCSANOW, self._saved)

    def close(self) -> None:
        self.write_if_killed("")
        with self._closing:
            self._closed = True
            self._lock.release()
            for descriptor in (self._tty, self._woken, self._waker):
                os.close(descriptor)

    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(self._tty)
        except OSError:
            columns = rows = 0
        # A serial line or a new pty may not know its size.
        return columns or 80, rows or 24

    def read(self, timeout: float | None) -> list[Input]:
        self._keep_raw_mode()
        self._decoder.listen(time.monotonic())
        deadline = self._decoder.deadline
        if deadline is not None:
            left = max(0.0, deadline - time.monotonic())
            timeout = left if timeout is None else min(timeout, left)
        ready = _readable((self._tty, self._woken), timeout)
        if self._woken in ready:
            os.read(self._woken, _CHUNK)
        if self._tty in ready:
            return self._decoder.feed(self._burst(), time.monotonic())
        return self._decoder.expire() if deadline is not None and time.monotonic() >= deadline else []

    def drain(self) -> list[Input]:
        events: list[Input] = []
        with suppress(EOFError):
            # Once the mode has been restored, waiting keys belong to the host and are left unread.
            for _ in range(_MOST_CHUNKS if self._is_raw else 0):
                self._decoder.listen(time.monotonic())
                # We wait for the rest of an unfinished sequence or paste, or the host would read it as keys.
                deadline = self._decoder.deadline
                if not _readable((self._tty,), max(0.0, deadline - time.monotonic()) if deadline else 0):
                    break
                events += self._decoder.feed(self._burst(), time.monotonic())
        return events + self._decoder.expire()

    def wake(self) -> None:
        with self._closing, suppress(BlockingIOError):
            if not self._closed:
                os.write(self._waker, b".")

    def suspend(self) -> None:
        os.killpg(0, signal.SIGTSTP)
        # Another thread may receive the signal. This one must not set raw mode before the process stops.
        time.sleep(0.1)

    def _keep_raw_mode(self) -> None:
        """Set raw mode again if the host has reset the terminal, as some do between two of their prompts."""
        with suppress(termios.error):
            # The mode is read before `_is_raw`, so that a `restore_mode` on another thread is not undone.
            if termios.tcgetattr(self._tty)[3] & (termios.ICANON | termios.ECHO) and self._is_raw:
                self.enter_raw_mode()

    def _burst(self) -> bytes:
        try:
            chunks = [os.read(self._tty, _CHUNK)]
            while (
                len(chunks[-1]) >= _BURST
                and len(chunks) < _MOST_CHUNKS
                and _readable((self._tty,), _BURST_GAP)
            ):
                chunks.append(os.read(self._tty, _CHUNK))
        except BlockingIOError:
            return b""
        except OSError as error:
            raise EOFError from error
        if not chunks[0]:
            raise EOFError
        return b"".join(chunks)


def _fingerprint(mode: list[Any]) -> list[int]:
    """The flags by which a later panel knows that the terminal is still in this mode."""
    return [mode[0], mode[3] & ~_STATUS_FLAGS]


def _readable(descriptors: tuple[int, ...], timeout: float | None) -> list[int]:
    # On macOS only `select` works on a terminal, but `select` fails on a descriptor past 1023.
    if sys.platform == "darwin" or max(descriptors) < 1024:
        return select.select(descriptors, (), (), timeout)[0]
    poll = select.poll()
    for descriptor in descriptors:
        poll.register(descriptor, select.POLLIN)
    return [descriptor for descriptor, _ in poll.poll(None if timeout is None else timeout * 1000)]
