"""The streams of a host that uses prompt_toolkit. This file never imports that library itself."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def is_proxy(stream: object) -> bool:
    """Whether `stream` is the proxy from `patch_stdout`, which queues text for another thread to write."""
    return isinstance(stream, getattr(sys.modules.get("prompt_toolkit.patch_stdout"), "StdoutProxy", ()))


def sessions() -> list[Any]:
    """The current app session, and that of `patch_stdout`. On a new thread the two can differ."""
    current = getattr(sys.modules.get("prompt_toolkit.application.current"), "get_app_session", None)
    return [current(), *(proxy.app_session for proxy in _proxies())] if current else []


def outputs() -> list[Any]:
    """The `Output` objects that prompt_toolkit writes through. Windows' have no stream, and are left out."""
    found = [proxy.app_session.output for proxy in _proxies()]
    found += [app.output for session in sessions() if (app := session.app)]
    return [output for output in found if "stdout" in vars(output)]


def ends_in_an_output(stream: Any) -> bool:
    return is_proxy(stream) and "stdout" in vars(stream.app_session.output)


@contextmanager
def printing_at_once() -> Iterator[None]:
    """Make `patch_stdout` write directly, and not on the prompt's event loop, which an ask may block.

    A line that it has already handed to a blocked loop is printed only after the panel has closed.
    """
    before = {proxy: proxy.app_session for proxy in _proxies() if ends_in_an_output(proxy)}
    try:
        for proxy, session in before.items():
            proxy.app_session = type(session)(output=session.output)
        yield
    finally:
        for proxy, session in before.items():
            proxy.app_session = session


def _proxies() -> set[Any]:
    streams = (getattr(stream, "rich_proxied_file", stream) for stream in (sys.stdout, sys.stderr))
    return {stream for stream in streams if is_proxy(stream)}
