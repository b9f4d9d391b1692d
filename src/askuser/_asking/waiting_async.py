"""Waiting for an ask while asyncio or trio runs on."""

import inspect
from collections.abc import Awaitable
from concurrent.futures import CancelledError, Future
from typing import Any

from askuser._asking.event_loops import running_loop
from askuser._asking.flag import Flag
from askuser._asking.open_ask import OpenAsk


def serve_in_background(ask: OpenAsk) -> "Caller | None":
    """If this thread is running an event loop, have a task there await the host's coroutines for `ask`."""
    try:
        caller = Caller(ask)
    except RuntimeError:
        return None
    caller.loop.start(caller.serve())
    return caller


async def until(flag: Flag) -> None:
    loop = running_loop()
    woken = loop.new_event()
    flag.when_set(lambda: loop.call_soon(woken.set))
    await woken.wait()


class Caller:
    """The event loop from which an ask was made. It awaits a host's coroutines for the frontend's thread."""

    def __init__(self, ask: OpenAsk) -> None:
        self.loop = running_loop()
        self._ask = ask
        self._reply: Future[Any] = Future()
        self._handed: Awaitable[Any] | None = None
        self._woken = self.loop.new_event()
        self._has_gone = False

    def await_from_thread(self, awaitable: Awaitable[Any]) -> Any:
        """Have the task in `serve` await `awaitable`, and block until it has."""
        self._reply, self._handed = Future(), awaitable
        self._wake()
        try:
            if self._has_gone:
                raise CancelledError
            return self._reply.result()
        except CancelledError:
            if self._has_gone:
                self._ask.turn.cancel()
            raise
        finally:
            if self._handed is awaitable and inspect.iscoroutine(awaitable):
                awaitable.close()

    async def serve(self) -> None:
        """Await what the frontend hands over, until the ask has closed. That cancels what is under way."""
        try:
            self._ask.closed.when_set(self._wake)
            while not self._ask.closed.is_set():
                await self._woken.wait()
                self._woken = self.loop.new_event()
                if self._handed is not None and not self._ask.closed.is_set():
                    handed, self._handed = self._handed, None
                    await self._await(handed)
        finally:
            self._has_gone = True
            self._reply.cancel()

    def _wake(self) -> None:
        self.loop.call_soon(lambda: self._woken.set())

    async def _await(self, handed: Awaitable[Any]) -> None:
        with self.loop.cancellable() as cancel:
            self._ask.closed.when_set(lambda: self.loop.call_soon(cancel))
            try:
                self._reply.set_result(await handed)
            except (Exception, KeyboardInterrupt) as error:
                self._reply.set_exception(error)
