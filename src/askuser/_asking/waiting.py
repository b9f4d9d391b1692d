"""Running an ask's frontend, on the caller's thread or another, and waiting for the ask to close."""

import contextvars
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from askuser._asking import host_callbacks
from askuser._asking.asking import Asking
from askuser._asking.flag import Flag
from askuser._asking.frontend import Frontend
from askuser._asking.open_ask import OpenAsk
from askuser._model.errors import Interrupted
from askuser._model.outcome import Outcome
from askuser._terminal import restoring

if TYPE_CHECKING:
    from askuser._asking.waiting_async import Caller


class Running(Asking):
    """An ask on its frontend."""

    def __init__(self, ask: OpenAsk, frontend: Frontend) -> None:
        self._ask = ask
        # These are called in order once the ask is in its queue, before it is shown. Any of them may end it.
        self.on_open: list[Callable[[], object]] = []
        self._frontend = frontend
        # What `wait` waits for. After `start`, it is set only when `on_outcome` has been called too.
        self._finished = self._ask.closed
        self._worker: threading.Thread | None = None
        # `on_outcome` runs on these threads, so they cannot wait for it.
        self._needed_to_report: list[threading.Thread] = []
        self._is_given_to_frontend = False

    def run(self) -> Outcome:
        """Ask, and block until the ask has closed. Raises `Interrupted`."""
        ask = self._ask
        with self._frontend._while_open():
            try:
                with self._closing():
                    self._begin(None)
                    # This thread is kept free only to return at the timeout, if the frontend would not.
                    if ask.settings.timeout and not ask.turn.is_for_terminal:
                        self._show_on_a_thread()
                        ask.closed.wait()
                    else:
                        self._show()
            finally:
                self._report()
        return self._outcome()

    async def run_async(self) -> Outcome:
        """As `run`, with the frontend on a thread of its own. Cancelling the task closes the ask."""
        # A host that is not async should not pay for importing asyncio.
        from askuser._asking.event_loops import finish
        from askuser._asking.waiting_async import Caller

        with self._frontend._while_open():
            try:
                with self._closing():
                    caller = Caller(self._ask)
                    self._begin(caller)
                    self._show_on_a_thread()
                    await caller.serve()
            finally:
                coroutines: list[Any] = []
                self._report(coroutines.append)
                await finish(coroutines)
        return self._outcome()

    def start(self) -> None:
        """Ask on other threads, and return at once."""
        caller = None
        if "asyncio" in sys.modules or "trio" in sys.modules:
            from askuser._asking.waiting_async import serve_in_background

            caller = serve_in_background(self._ask)

        def report() -> None:
            self._needed_to_report.append(threading.current_thread())
            self._ask.closed.wait()
            self._report(caller.loop.run_from_thread if caller else None)
            self._finished.set()

        self._finished = Flag()
        self._needed_to_report += [threading.current_thread()] if caller else []
        try:
            self._begin(caller)
            self._show_on_a_thread()
        except BaseException:
            self._stop()
            raise
        finally:
            _started(report)

    def wait(self, timeout: float | None = None) -> Outcome:
        holds_up_report = threading.current_thread() in self._needed_to_report
        with self._frontend._while_open():
            try:
                if not (self._ask.closed if holds_up_report else self._finished).wait(timeout):
                    raise TimeoutError(f"the ask is still open after {timeout} seconds")
            except KeyboardInterrupt:
                self._ask.interrupt()
                self._stop()
        return self._outcome()

    def __await__(self) -> Generator[Any, None, Outcome]:
        return self._wait_async().__await__()

    async def _wait_async(self) -> Outcome:
        from askuser._asking.waiting_async import until

        with self._frontend._while_open(), self._closing():
            await until(self._finished)
        return self._outcome()

    def _begin(self, caller: "Caller | None") -> None:
        self._ask.begin(caller, is_waited_for=self._finished is self._ask.closed)
        for step in self.on_open:
            if self._ask.outcome is None:
                step()

    def _show_on_a_thread(self) -> None:
        # A pool's threads would run out, since a person may take hours.
        self._worker = _started(self._show)
        self._is_given_to_frontend = True

    def _outcome(self) -> Outcome:
        """The outcome of the closed ask. Raises `Interrupted` after ctrl+c, or what the frontend raised."""
        if self._ask.error:
            raise self._ask.error
        outcome = self._ask.settle()
        if self._ask.turn.interrupted and self._frontend._raises_on_ctrl_c:
            raise Interrupted(outcome, self._ask.terms.result(outcome))
        return outcome

    @contextmanager
    def _closing(self) -> Iterator[None]:
        """Make sure that the ask is closed when the block exits, even by an exception."""
        try:
            yield
        except KeyboardInterrupt:
            self._ask.interrupt()
        except BaseException as error:
            self._ask.note_unwinding(error)
            raise
        finally:
            self._stop()

    def _stop(self) -> None:
        """Close the ask now, because whoever was waiting for it has been cancelled or interrupted."""
        ask = self._ask
        if not ask.closed.is_set():
            ask.turn.cancel()
            # The wait blocks an event loop, because a cancelled task may not get to await again. So it is
            # short, and if the panel's thread is still busy after it, this thread restores the terminal.
            if self._worker and ask.turn.is_for_terminal and not ask.closed.wait(restoring.CLOSING_TAKES):
                restoring.take_from(self._worker)
            ask.close()
        if not self._is_given_to_frontend:
            ask.turn.finish()

    def _show(self) -> None:
        ask, self._is_given_to_frontend = self._ask, True
        try:
            self._frontend._show(ask)
        except KeyboardInterrupt as pressed:
            ask.interrupt()
            if isinstance(pressed, Interrupted):
                # A host's frontend made an ask of its own, which may have had these questions or others.
                with suppress(ValueError):
                    ask.settle(ask.checked(pressed.outcome, "Interrupted takes"))
        except BaseException as error:
            ask.fail(error)
            if isinstance(error, SystemExit):
                raise
        finally:
            try:
                # The record is written before the ask leaves the queue. A fatal signal waits only for the
                # queue to empty, and then kills the process.
                ask.close()
            finally:
                ask.turn.finish()

    def _report(self, run: host_callbacks.Run | None = None) -> None:
        for on_outcome in self._ask.terms.on_outcome:
            host_callbacks.call("on_outcome", on_outcome, self._ask.outcome, run=run)


def _started(target: Callable[[], None]) -> threading.Thread:
    run = contextvars.copy_context().run
    thread = threading.Thread(target=run, args=(target,), name="askuser", daemon=True)
    thread.start()
    return thread
