"""The streams of a host that uses prompt_toolkit, which is never imported unless the host has."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


def is_proxy(stream: object) -> bool:
    """Whether it is what `patch_stdout` puts in `sys.stdout`. That writes later, on another thread."""
    return isinstance(stream, getattr(sys.modules.get("prompt_toolkit.patch_stdout"), "StdoutProxy", ()))


def sessions() -> list[Any]:
    """This context's session, and that of `patch_stdout`, which a new thread may not share."""
    current = getattr(sys.modules.get("prompt_toolkit.application.current"), "get_app_session", None)
    return [current(), *(proxy.app_session for proxy in _proxies())] if current else []


def outputs() -> list[Any]:
    """What prompt_toolkit prints through in the end. Each has its stream in `stdout`, except on Windows."""
    found = [proxy.app_session.output for proxy in _proxies()]
    found += [app.output for session in sessions() if (app := session.app)]
    return [output for output in found if "stdout" in vars(output)]


def ends_in_an_output(stream: Any) -> bool:
    return is_proxy(stream) and "stdout" in vars(stream.app_session.output)


@contextmanager
def printing_at_once() -> Iterator[None]:
    """`patch_stdout` prints on the prompt's loop, which a blocking ask may be holding up."""
    before = {proxy: proxy.app_session for proxy in _proxies() if ends_in_an_output(proxy)}
    try:
        for proxy, session in before.items():
            proxy.app_session = type(session)(output=session.output)
            if app := session.app:
                _print_what_waits_on(app.loop)
        yield
    finally:
        for proxy, session in before.items():
            proxy.app_session = session


def _print_what_waits_on(loop: Any) -> None:
    """What was printed just before a blocking ask on the loop's thread may be what it asks about."""
    # These names are private. Without them, the line is printed once the panel has closed.
    with suppress(AttributeError, KeyError):
        if sys.modules["asyncio"]._get_running_loop() is loop:
            for handle in list(loop._ready):
                if getattr(handle._callback, "__name__", "") == "write_and_flush_in_loop":
                    inspect.getclosurevars(handle._callback).nonlocals["write_and_flush"]()
                    handle.cancel()


def _proxies() -> set[Any]:
    streams = (getattr(stream, "rich_proxied_file", stream) for stream in (sys.stdout, sys.stderr))
    return {stream for stream in streams if is_proxy(stream)}
