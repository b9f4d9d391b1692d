"""Running blocking work beside an event loop."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

_T = TypeVar("_T")
_CLOSING_TAKES = 2.0


async def on_a_thread(work: Callable[[], _T], cancel: Callable[[], None] | None = None) -> _T:
    """Await `work`. If the task is cancelled, `cancel` tells the work to stop, and it is waited for.

    The thread is its own, and not the loop's executor's: a person may take hours, and many may wait.
    """
    loop = asyncio.get_running_loop()
    done = asyncio.Event()
    results: list[_T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(done.set)

    thread = threading.Thread(target=contextvars.copy_context().run, args=(run,), name="askuser", daemon=True)
    thread.start()
    try:
        await done.wait()
    except BaseException:
        if cancel:
            cancel()
            # Blocking, but only for the moment that it takes: a cancelled task may not get to await again.
            thread.join(_CLOSING_TAKES)
        raise
    if errors:
        raise errors[0]
    return results[0]
