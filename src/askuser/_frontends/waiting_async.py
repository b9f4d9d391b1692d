"""Waiting for a frontend's outcome while asyncio or trio runs on."""

import inspect
from collections.abc import Awaitable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from askuser._frontends.event_loops import running_loop
from askuser._frontends.waiting import Worker
from askuser._model.outcome import Outcome

if TYPE_CHECKING:
    from askuser._frontends.open_ask import OpenAsk


async def wait_async(ask: "OpenAsk") -> Outcome:
    caller = _Caller(ask)
    ask.await_in_caller = caller.await_for_worker
    ask.run_in_callers_loop = caller.loop.run_from_thread
    worker = Worker(ask, caller.wake)
    try:
        while worker.is_waited_for:
            seconds = ask.seconds_left()
            await (caller.step() if seconds is None else caller.loop.within(seconds, caller.step))
        return worker.outcome()
    finally:
        worker.stop()
        caller.reply.cancel()


class _Caller:
    """The asyncio or trio task that asked.

    It sleeps until the frontend's thread has finished, or gives it something to await.
    """

    def __init__(self, ask: "OpenAsk") -> None:
        self.loop = running_loop()
        self.reply: Future[Any] = Future()
        self._ask = ask
        self._handed: Awaitable[Any] | None = None
        self._woken = self.loop.new_event()

    def wake(self) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self.loop.call_soon(lambda: self._woken.set())

    def await_for_worker(self, awaitable: Awaitable[Any]) -> Any:
        """On the worker's thread: have the task await `awaitable`, and block until it has."""
        self.reply, self._handed = Future(), awaitable
        self.wake()
        try:
            if self._ask.is_cancelled:
                raise CancelledError
            return self.reply.result()
        finally:
            if self._handed is awaitable and inspect.iscoroutine(awaitable):
                awaitable.close()

    async def step(self) -> None:
        await self._woken.wait()
        self._woken = self.loop.new_event()
        if self._handed is not None:
            handed, self._handed = self._handed, None
            try:
                reply = await handed
                self._ask.stop_timeout()
                self.reply.set_result(reply)
            except (Exception, KeyboardInterrupt) as error:
                self.reply.set_exception(error)
