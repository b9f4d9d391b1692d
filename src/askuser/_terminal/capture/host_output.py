"""Finds the host's consoles, live displays and streams, and diverts them while a panel is open."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from rich.console import Console
from rich.file_proxy import FileProxy
from rich.live import Live

from askuser._terminal.capture.stream_proxy import StreamProxy
from askuser._terminal.hosts import rich_private, toolkit_streams
from askuser._terminal.same_terminal import on_same_terminal


def real_file(console: Console) -> IO[str]:
    file: Any = console.file
    return file.real if isinstance(file, StreamProxy) else file


class HostOutput:
    """Everything in this process that writes to the terminal that `console` is on."""

    def __init__(self, console: Console) -> None:
        self._file = real_file(console)
        self._known = [console]
        self._toolkit_outputs = toolkit_streams.outputs()
        self._diverted = ExitStack()

    def live_rows(self) -> int:
        """How many rows the host's Rich `Live` display drew last."""
        return max(map(rich_private.rows_drawn, self._lives()), default=0)

    def has_live(self) -> bool:
        return bool(self._lives())

    def take_replies(self, window_rows: int) -> str:
        # Only a host with a `Live` needs this.
        from askuser._terminal.hosts.streamed_reply import take_reply

        return "".join([take_reply(live, window_rows) for live in self._lives()])

    def refresh_lives(self) -> None:
        for live in self._lives():
            live.refresh()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Stop the host's consoles from writing. The locks are taken in Rich's order, to avoid a deadlock."""
        owners: list[Live | Console] = [*self._lives(), *self._consoles()]
        with ExitStack() as locks:
            for owner in owners:
                locks.enter_context(rich_private.lock_of(owner))
            yield

    def divert(self) -> None:
        """Replace each stream with a `StreamProxy`, and flush the real one."""
        self._replace_streams(self._proxy_for)
        for owner, name in self._slots():
            if isinstance(stream := getattr(owner, name), StreamProxy):
                with suppress(OSError, ValueError):
                    stream.real.flush()
        self._diverted.enter_context(toolkit_streams.printing_at_once())

    def undivert(self) -> None:
        self._diverted.close()
        self._replace_streams(
            lambda stream: stream.give_back() if isinstance(stream, StreamProxy) else stream
        )

    def _proxy_for(self, stream: Any) -> Any:
        # These streams forward their text to another that we replace. Replacing them too would let new
        # text overtake what they have buffered.
        passes_on = isinstance(stream, StreamProxy | FileProxy) or toolkit_streams.ends_in_an_output(stream)
        return stream if passes_on or not on_same_terminal(stream, self._file) else StreamProxy.of(stream)

    def _replace_streams(self, replacement: Callable[[Any], Any]) -> None:
        for owner, name in list(self._slots()):
            stream = getattr(owner, name)
            if stream is not None and (replaced := replacement(stream)) is not stream:
                setattr(owner, name, replaced)

    def _slots(self) -> Iterator[rich_private.Slot]:
        """Each place where the host may keep a stream: `sys`, Rich, prompt_toolkit and logging handlers."""
        yield from ((sys, "stdout"), (sys, "stderr"))
        owners: list[FileProxy | Live | Console] = [*_rich_proxies(), *self._lives(), *self._consoles()]
        for owner in owners:
            yield from rich_private.stream_slots(owner)
        yield from ((output, "stdout") for output in self._toolkit_outputs)
        if "logging" in sys.modules:
            import logging

            for logger in (logging.root, *list(logging.root.manager.loggerDict.values())):
                yield from (
                    (each, "stream") for each in getattr(logger, "handlers", ()) if "stream" in vars(each)
                )

    def _consoles(self) -> list[Console]:
        for console in (rich_private.global_console(), *map(rich_private.console_of, _rich_proxies())):
            if console and console not in self._known and on_same_terminal(real_file(console), self._file):
                self._known = [*self._known, console]
        return self._known

    def _lives(self) -> list[Live]:
        consoles = [console for console in self._consoles() if console.is_interactive]
        return [live for console in consoles for live in rich_private.lives_on(console)]


def _rich_proxies() -> list[FileProxy]:
    """The proxies that a running Rich `Live` has put in `sys.stdout` and `sys.stderr`."""
    return [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, FileProxy)]
