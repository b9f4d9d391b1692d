"""The few things that askuser needs from an event loop, in the same form for asyncio and trio."""

import asyncio
import contextvars
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from askuser._terminal.hosts import loops

_Job = Coroutine[Any, Any, None]

# asyncio keeps only a weak reference to a task, and would drop one that nothing is awaiting.
_tasks: set[asyncio.Task[None]] = set()


class Asyncio:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.new_event = asyncio.Event

    def call_soon(self, callback: Callable[[], object]) -> None:
        loops.call_soon(self._loop, callback)

    @contextmanager
    def cancellable(self) -> Iterator[Callable[[], None]]:
        """Yields a function that cancels the block, and not the rest of the current task."""
        task, is_inside, is_cancelled = asyncio.current_task(), True, False
        assert task
        # Python 3.10 does not count a task's cancellations, so there ours hides one that comes with it.
        count: Callable[[], int] = getattr(task, "cancelling", lambda: 0)
        before = count()

        def cancel() -> None:
            nonlocal is_cancelled
            if is_inside and not is_cancelled:
                is_cancelled = task.cancel()

        try:
            yield cancel
        except asyncio.CancelledError:
            if not is_cancelled or count() > before + 1:
                raise
        finally:
            is_inside = False
            if is_cancelled and sys.version_info >= (3, 11):
                task.uncancel()

    async def shielded(self, job: _Job) -> None:
        """Await `job`, which runs to its end even if the current task is cancelled."""
        await asyncio.shield(self.start(job))

    def run_from_thread(self, job: _Job) -> None:
        """From another thread, run `job` to its end: on this loop, or on a new one if that has closed."""
        if self._loop.is_closed():
            asyncio.run(job)
        else:
            asyncio.run_coroutine_threadsafe(job, self._loop).result()

    def start(self, job: _Job) -> asyncio.Task[None]:
        task = self._loop.create_task(job)
        _tasks.add(task)
        task.add_done_callback(_tasks.discard)
        return task


class Trio:
    def __init__(self) -> None:
        import trio

        self._trio = trio
        self._token = trio.lowlevel.current_trio_token()
        self.new_event = trio.Event

    def call_soon(self, callback: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._token.run_sync_soon(callback)

    @contextmanager
    def cancellable(self) -> Iterator[Callable[[], None]]:
        with self._trio.CancelScope() as scope:
            yield scope.cancel

    async def shielded(self, job: _Job) -> None:
        with self._trio.CancelScope(shield=True):
            await job

    def run_from_thread(self, job: _Job) -> None:
        self._trio.from_thread.run(lambda: job, trio_token=self._token)

    def start(self, job: _Job) -> None:
        self._trio.lowlevel.spawn_system_task(lambda: job, context=contextvars.copy_context())


def running_loop() -> Asyncio | Trio:
    """Raises `RuntimeError` if this thread is running no event loop."""
    try:
        return Asyncio()
    except RuntimeError:
        if "trio" not in sys.modules:
            raise
        return Trio()


async def finish(jobs: list[_Job]) -> None:
    """Await `jobs` in order. They run to their end even if the current task is cancelled."""

    async def in_order() -> None:
        for job in jobs:
            await job

    if jobs:
        await running_loop().shielded(in_order())


def run_from_blocking_code(job: _Job) -> None:
    """Run `job` now. If the caller is blocking an asyncio loop, it runs when that loop is free again."""
    try:
        loop = Asyncio()
    except RuntimeError:
        asyncio.run(job)
    else:
        loop.start(job)
