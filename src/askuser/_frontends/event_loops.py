"""The few things that askuser needs from an event loop, in the same form for asyncio and trio."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

_Job = Coroutine[Any, Any, None]

# asyncio keeps only a weak reference to a task, and would drop one that nothing is awaiting.
_tasks: set[asyncio.Task[None]] = set()


class Asyncio:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.call_soon = self._loop.call_soon_threadsafe
        self.new_event = asyncio.Event

    async def within(self, seconds: float, step: Callable[[], Awaitable[None]]) -> None:
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(step(), seconds)

    async def shielded(self, job: _Job) -> None:
        """Await `job`, which runs to its end even if the current task is cancelled."""
        await asyncio.shield(self.start(job))

    def run_from_thread(self, job: _Job) -> None:
        """From another thread, run `job` on this loop and block until it has ended."""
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
        self.call_soon = self._token.run_sync_soon
        self.new_event = trio.Event

    async def within(self, seconds: float, step: Callable[[], Awaitable[None]]) -> None:
        with self._trio.move_on_after(seconds):
            await step()

    async def shielded(self, job: _Job) -> None:
        with self._trio.CancelScope(shield=True):
            await job

    def run_from_thread(self, job: _Job) -> None:
        self._trio.from_thread.run(lambda: job, trio_token=self._token)


def running_loop() -> Asyncio | Trio:
    try:
        return Asyncio()
    except RuntimeError:
        return Trio()


def run_from_blocking_code(job: _Job) -> None:
    """Run `job` now. If the caller is blocking an asyncio loop, it runs when that loop is free again."""
    try:
        loop = Asyncio()
    except RuntimeError:
        asyncio.run(job)
    else:
        loop.start(job)
