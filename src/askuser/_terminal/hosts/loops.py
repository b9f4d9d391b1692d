"""Calling a function on a host's asyncio loop, from any thread."""

import asyncio
from collections.abc import Callable
from contextlib import suppress


def is_running_here(loop: asyncio.AbstractEventLoop) -> bool:
    try:
        return asyncio.get_running_loop() is loop
    except RuntimeError:
        return False


def call_soon(loop: asyncio.AbstractEventLoop, callback: Callable[..., object], *arguments: object) -> None:
    with suppress(RuntimeError):  # The loop has closed.
        loop.call_soon_threadsafe(callback, *arguments)


def call_on(loop: asyncio.AbstractEventLoop, callback: Callable[[], object]) -> None:
    """As `call_soon`, but at once on the loop's own thread, which an ask may be blocking."""
    if is_running_here(loop):
        callback()
    else:
        call_soon(loop, callback)
