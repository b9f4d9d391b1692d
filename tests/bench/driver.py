"""Runs a program on a pty and stamps what it writes. Nothing here reads the screen."""

import fcntl
import os
import re
import select
import signal
import struct
import termios
import time
from pathlib import Path
from typing import NamedTuple

COLUMNS, ROWS = 80, 30
PATIENCE = 30
# A frame has ended after this many seconds of silence. It is longer than the gap between Textual's frames.
QUIET = 0.04

# The replies that a plain xterm gives to terminal queries. It would ignore any other query.
_REPLIES = [
    (re.compile(rb"\x1b\[6n"), b"\x1b[1;1R"),
    (re.compile(rb"\x1b\[0?c"), b"\x1b[?62;22c"),
    (re.compile(rb"\x1b\[\?(2026)\$p"), rb"\033[?\1;2$y"),
    (re.compile(rb"\x1b\[\?(?!2026)(\d+)\$p"), rb"\033[?\1;0$y"),
    (re.compile(rb"\x1bP\+q([0-9A-Fa-f;]*)\x1b\\"), rb"\033P0+r\1\033\\"),
]


class BenchError(Exception):
    """A program did not do what it was being timed for."""


class Exchange(NamedTuple):
    """What was sent and when, and each read that followed with its time."""

    sent: bytes
    at: float
    reads: list[tuple[float, bytes]]

    @property
    def written(self):
        return b"".join(data for _, data in self.reads)

    @property
    def seconds(self):
        return self.reads[-1][0] - self.at


class Run:
    """One process. Its standard output goes to the terminal, or else to the file `output`."""

    def __init__(self, command, environment, output=None):
        self.exchanges = []
        self._name = " ".join(Path(word).name for word in command)
        self._master, self._slave = os.openpty()
        os.set_blocking(self._master, False)
        _set_size(self._master)
        # A session's leader that opens a terminal makes it the controlling one.
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, os.ttyname(self._slave), os.O_RDWR, 0),
            (os.POSIX_SPAWN_DUP2, 0, 1),
            (os.POSIX_SPAWN_DUP2, 0, 2),
        ]
        if output:
            streams.append((os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))
        self.exchanges.append(Exchange(b"", time.monotonic(), []))
        self._pid = os.posix_spawn(command[0], command, environment, file_actions=streams, setsid=True)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        os.close(self._master)
        os.close(self._slave)

    def wait_for(self, text, *, quiet):
        """Read until `text` has been written, and then until nothing comes for `quiet` seconds."""
        while text.encode() not in self.exchanges[-1].written:
            self._expect_output()
        self._read_until_quiet(quiet)

    def wait_for_key_mode(self):
        """Wait until the terminal leaves line mode. Some prompts drop a key that comes sooner."""
        deadline = time.monotonic() + PATIENCE
        while termios.tcgetattr(self._slave)[3] & termios.ICANON:
            if time.monotonic() > deadline:
                raise BenchError(f"{self._name} never asks for keys")
            self.read(0.0002)

    def send(self, text, *, quiet=QUIET):
        """Send `text`, and read until something has come back and then nothing for `quiet` seconds."""
        data = text.encode()
        left = memoryview(data)
        self.exchanges.append(exchange := Exchange(data, time.monotonic(), []))
        while left := left[self._write(left) :]:
            readable, writable, _ = select.select([self._master], [self._master], [], PATIENCE)
            if not (readable or writable):
                raise BenchError(f"{self._name} has stopped reading")
            if readable:
                self.read(0)
        self._expect_output()
        self._read_until_quiet(quiet)
        return exchange

    def read(self, timeout):
        """Take one read, answer the queries in it, and return its length."""
        if not select.select([self._master], [], [], timeout)[0]:
            return 0
        data = os.read(self._master, 1 << 16)
        self.exchanges[-1].reads.append((time.monotonic(), data))
        queries = [
            (found.start(), found.expand(reply)) for asks, reply in _REPLIES for found in asks.finditer(data)
        ]
        for _, reply in sorted(queries):
            os.write(self._master, reply)
        return len(data)

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while not os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            if time.monotonic() > deadline:
                raise BenchError(f"{self._name} did not end")
            self.read(QUIET)

    def peak_bytes(self):
        """The process's peak memory. `ru_maxrss` would not do, since it starts at the parent's size."""
        return int(re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{self._pid}/status").read_text())[1]) * 1024

    def cpu_seconds(self):
        return cpu_seconds(self._pid)

    def _write(self, data):
        try:
            return os.write(self._master, data[: 1 << 16])
        except BlockingIOError:
            return 0

    def _expect_output(self):
        if not self.read(PATIENCE):
            last = b"".join(exchange.written for exchange in self.exchanges)[-2000:]
            raise BenchError(f"{self._name} wrote nothing for {PATIENCE} s after {last!r}")

    def _read_until_quiet(self, quiet):
        deadline = time.monotonic() + PATIENCE
        while self.read(quiet):
            if time.monotonic() > deadline:
                raise BenchError(f"{self._name} never stops writing")


def cpu_seconds(pid):
    """The CPU time of all the process's threads. `schedstat` is used since it counts nanoseconds."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    counts = [int(thread.read_text().split()[0]) for thread in threads]
    if not any(counts):
        raise BenchError("this kernel does not count CPU time in /proc/PID/schedstat")
    return sum(counts) / 1e9


def _set_size(descriptor):
    fcntl.ioctl(descriptor, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
