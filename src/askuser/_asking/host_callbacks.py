"""Calling a host's `on_open`, `on_progress` or `on_outcome`. It may be async, and may raise.

An exception costs only a warning, because the person's answer must still reach the model.
"""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from askuser._model.warning import warn

Run = Callable[[Coroutine[Any, Any, None]], None]


def call(
    name: str, callback: Callable[..., object] | None, *arguments: object, run: Run | None = None
) -> None:
    """Call `callback` from blocking code.

    If it is async, its coroutine is given to `run`, or by default to this thread's event loop.
    """
    with _warning_on_error(name):
        if callback and inspect.isawaitable(reply := callback(*arguments)):
            # A host that is not async should not pay for importing asyncio.
            from askuser._asking.event_loops import run_from_blocking_code

            (run or run_from_blocking_code)(_guarded(name, reply))


async def _guarded(name: str, reply: Awaitable[object]) -> None:
    with _warning_on_error(name):
        await reply


@contextmanager
def _warning_on_error(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The exception's text is left out, since it may quote an answer that is a secret.
        warn(f"askuser: {name} raised {type(error).__name__}")
