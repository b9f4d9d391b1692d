"""The host's consoles, live displays and streams. All use of Rich's private names is in this file."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import rich
from rich.console import Console
from rich.file_proxy import FileProxy
from rich.live import Live
from rich.segment import Segment

from askuser._terminal.capture.stream_proxy import StreamProxy


def real_file(console: Console) -> IO[str]:
    file: Any = console.file
    return file.real if isinstance(file, StreamProxy) else file


def record(console: Console, segments: Iterable[Segment]) -> None:
    """Add to what a recording console will export."""
    if console.record:
        with console._record_buffer_lock:
            console._record_buffer.extend(segments)


class Host:
    """Everything in this process that writes to the terminal that `console` is on."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._file = real_file(console)
        self._known = [console]

    def live_rows(self) -> int:
        """How many rows the host's live display drew last."""
        return max(((live._live_render._shape or (0, 0))[1] for live in self._lives()), default=0)

    def has_live(self) -> bool:
        return bool(self._lives())

    def refresh_lives(self) -> None:
        for live in self._lives():
            live.refresh()

    @contextmanager
    def still(self) -> Iterator[None]:
        """No console writes meanwhile. The locks are taken in Rich's own order."""
        with ExitStack() as locks:
            for lock in [live._lock for live in self._lives()] + [each._lock for each in self._consoles()]:
                locks.enter_context(lock)
            yield

    def divert(self) -> None:
        def diverted(stream: Any) -> Any:
            if isinstance(stream, StreamProxy | FileProxy) or not self._shares_terminal(stream):
                return stream
            return StreamProxy.of(stream)

        self._rewire(diverted)

    def undivert(self) -> None:
        self._rewire(lambda stream: stream.real if isinstance(stream, StreamProxy) else stream)

    def flush(self) -> None:
        """Wait out whatever is on its way to the terminal by the real streams."""
        for owner, name in self._slots():
            if isinstance(stream := getattr(owner, name), StreamProxy):
                stream.real.flush()

    def _rewire(self, replacement: Callable[[Any], Any]) -> None:
        for owner, name in list(self._slots()):
            stream = getattr(owner, name)
            if stream is not None and (replaced := replacement(stream)) is not stream:
                setattr(owner, name, replaced)

    def _slots(self) -> Iterator[tuple[object, str]]:
        """Each place that holds a stream."""
        for name in ("stdout", "stderr"):
            yield sys, name
            # A live display puts a proxy there, and puts back what it found when it stops.
            if isinstance(proxy := getattr(sys, name), FileProxy):
                yield proxy, "_FileProxy__file"
            yield from ((live, f"_restore_{name}") for live in self._lives())
        yield from ((console, "_file") for console in self._consoles())
        if "logging" in sys.modules:
            import logging

            for logger in (logging.root, *list(logging.root.manager.loggerDict.values())):
                yield from (
                    (each, "stream") for each in getattr(logger, "handlers", ()) if "stream" in vars(each)
                )

    def _consoles(self) -> list[Console]:
        proxies = (stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, FileProxy))
        for console in (rich._console, *(proxy._FileProxy__console for proxy in proxies)):
            if (
                console is not None
                and console not in self._known
                and self._shares_terminal(real_file(console))
            ):
                self._known = [*self._known, console]
        return self._known

    def _lives(self) -> list[Live]:
        hooks = (
            hook for console in self._consoles() if console.is_interactive for hook in console._render_hooks
        )
        return [hook for hook in hooks if isinstance(hook, Live)]

    def _shares_terminal(self, stream: IO[str]) -> bool:
        if stream is self._file:
            return True
        try:
            return _on_one_terminal(stream, self._file)
        except (OSError, ValueError, AttributeError):
            return False


if sys.platform == "win32":

    def _on_one_terminal(theirs: IO[str], ours: IO[str]) -> bool:
        from askuser._terminal.keyboard.windows import is_console

        # A process has one console at most.
        return is_console(theirs)

else:

    def _on_one_terminal(theirs: IO[str], ours: IO[str]) -> bool:
        return os.isatty(theirs.fileno()) and _terminal_of(theirs.fileno()) == _terminal_of(ours.fileno())

    def _terminal_of(descriptor: int) -> tuple[str, int]:
        """`/dev/tty` is a device of its own, so the controlling terminal is known by its process group."""
        try:
            return "controlling", os.tcgetpgrp(descriptor)
        except OSError:
            return "device", os.fstat(descriptor).st_rdev
