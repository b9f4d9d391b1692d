"""One ask from start to finish: queueing, the timeout, cancelling, the transcript and the callbacks."""

import inspect
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from askuser._frontends import host_callbacks
from askuser._frontends.debug_log import debug
from askuser._frontends.progress import ProgressWatcher
from askuser._frontends.recording import Recording
from askuser._frontends.unattended import outcome_with_nobody
from askuser._frontends.waiting import wait
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome, check_outcome_fits, now, unanswered
from askuser._model.record import Record
from askuser._model.revision import as_revision, with_earlier_secrets
from askuser._model.settings import Settings
from askuser._panel.panel import Panel
from askuser._terminal.ask_queue import QueuedAsk
from askuser._view.preset_design import Design

if TYPE_CHECKING:
    from askuser._frontends.contract import Frontend

_T = TypeVar("_T")
# How long an ask that has ended waits for a running `on_progress`, so that `on_outcome` comes after it.
_ON_PROGRESS_WAIT_SECONDS = 1.0


class CtrlC(KeyboardInterrupt):
    """The person pressed ctrl+c. A frontend raises this in place of returning `outcome`."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome


class AskOptions(NamedTuple):
    """The settings, callbacks and earlier outcomes that `Tool` passes to one ask."""

    settings: Settings = Settings()
    design: Design = Design()
    # Gives the text that the model gets for an outcome, with secrets masked, for the transcript.
    masked_text: Callable[[Outcome], str] = lambda outcome: ""
    on_outcome: Callable[[Outcome], object] | None = None
    on_progress: Callable[[Ask, Outcome], object] | None = None
    # The outcome whose progress or answers the host wants the panel to open with.
    resume: Outcome | None = None
    # What the person had chosen and typed when they left these same questions without sending.
    left_work: Outcome | None = None
    # When the person is changing their answers, the outcome that holds the earlier ones.
    replaces: Outcome | None = None
    # The asks left open by dead processes that `Tool.pending` last returned to the host.
    listed: Sequence[Record] = ()


class OpenAsk:
    """One call, from when it is put to the person until it has been recorded and reported.

    `run` and `run_async` are for the tool, and `put` is for the thread that the frontend runs on. The other
    members are for frontends. However the ask ends, it gets one outcome, one record and one `on_outcome`.
    """

    def __init__(self, call: Ask, frontend: "Frontend", options: AskOptions) -> None:
        self.call = call
        self.frontend = frontend
        self.settings = options.settings
        self.design = options.design
        self.replaces = options.replaces
        self.outcome: Outcome | None = None
        # The ask's place in the queue for the terminal. It joins the queue only if its frontend uses that.
        self.turn = QueuedAsk()
        # Returns the outcome that leaving now would give. `panel()` sets it, and so may a frontend.
        self.so_far: Callable[[], Outcome] = lambda: unanswered("cancelled")
        # Under the async methods, this awaits something in the caller's task, from the frontend's thread.
        self.await_in_caller: Callable[[Awaitable[Any]], Any] | None = None
        # Under the async methods, this runs a coroutine on the caller's event loop, from any other thread.
        self.run_in_callers_loop: host_callbacks.Run | None = None
        # A frontend sets this before it ends an ask whose terminal was closed.
        self.has_lost_terminal = False
        self._options = options
        self._started = time.monotonic()
        self._recording: Recording | None = None
        self._file_watcher: ProgressWatcher | None = None
        self._host_watcher: ProgressWatcher | None = None
        # An ask has one timeout. On the terminal it is the panel's countdown, which starts as it opens.
        has_timeout = self.settings.timeout and not frontend.uses_terminal
        self._times_out_at = self._started + self.settings.timeout if has_timeout else None
        self._has_reached_frontend = False
        self._ending = threading.RLock()

    def run(self) -> Outcome:
        """Ask, and block until the ask has ended. Raises `CtrlC`."""
        with self._while_open():
            try:
                with self._always_ended():
                    return self.end(wait(self))
            finally:
                host_callbacks.call("on_outcome", self._options.on_outcome, self.outcome)

    async def run_async(self) -> Outcome:
        """As `run`, while the event loop runs on. Cancelling the task ends the ask."""
        # A host that is not async should not pay for importing asyncio.
        from askuser._frontends.waiting_async import wait_async

        with self._while_open():
            try:
                with self._always_ended():
                    return self.end(await wait_async(self))
            finally:
                await host_callbacks.call_async("on_outcome", self._options.on_outcome, self.outcome)

    def put(self) -> Outcome:
        """Run the frontend on the current thread, and end the ask with its outcome."""
        self._has_reached_frontend = True
        try:
            return self.end(self.frontend.put(self))
        except KeyboardInterrupt as pressed:
            self._end_by(pressed)
            raise
        finally:
            try:
                # The record is written before the ask leaves the queue. A fatal signal waits only for the
                # queue to empty, and then kills the process.
                self._end_if_open()
            finally:
                self.turn.finish()

    def panel(self, typist: Literal["person", "host", "script"], resume: Outcome | None = None) -> Panel:
        """Make the `Panel` for this ask, with any earlier work restored. Any key in it stops the timeout."""
        inherited = self._recording.inherited_work if self._recording else None
        resume = resume or self._options.resume
        can_inherit = resume is None
        if self.replaces and inherited and inherited.progress:
            # A process died while the person was changing these answers. What it saved is more recent.
            resume, can_inherit = with_earlier_secrets(inherited, self.replaces), True
        panel = Panel(
            self.call,
            self.settings,
            self.design,
            typist=typist,
            resume=resume,
            left_work=inherited or self._options.left_work,
            on_input=self._on_scripted_input if typist == "script" else self.stop_timeout,
        )
        self.so_far = lambda: panel.so_far
        if self._recording and can_inherit:
            restored = panel.so_far
            if restored.progress or restored.unsent:
                self._recording.note_restored()
        return panel

    @property
    def is_cancelled(self) -> bool:
        return self.turn.cancelled

    def cancel(self) -> None:
        """Tell the frontend to stop. It may be called on any thread."""
        self.turn.cancel()

    def stop_timeout(self) -> None:
        """The person has done something, so they are there and the ask no longer times out."""
        self._times_out_at = None

    def seconds_left(self) -> float | None:
        """How long until the ask times out, or `None` if it will not."""
        times_out_at = self._times_out_at
        return None if times_out_at is None else max(0.0, times_out_at - time.monotonic())

    def awaited(self, reply: _T | Awaitable[_T]) -> _T:
        """What a host's function returned, awaited first if the function is a coroutine function."""
        if not inspect.isawaitable(reply):
            return reply
        if self.await_in_caller:
            awaited: _T = self.await_in_caller(reply)
            return awaited
        if inspect.iscoroutine(reply):
            reply.close()
        raise TypeError("the frontend is a coroutine function: use handle_async or ask_async")

    def cut_short(self, *, status: str = "cancelled", end_turn: bool = False) -> Outcome:
        """An outcome that sends nothing, and keeps what the person has chosen and typed so far."""
        return self.so_far().model_copy(update={"status": status, "end_turn": end_turn, "ended_at": now()})

    def end(self, outcome: object) -> Outcome:
        """Check and record the outcome. Only the first call counts, and later calls return its result."""
        with self._ending:
            if self.outcome is None:
                if not isinstance(outcome, Outcome):
                    raise TypeError(
                        f"a frontend must return an askuser.Outcome, not {type(outcome).__name__}"
                    )
                check_outcome_fits(self.call, outcome)
                is_unattended = outcome.status == "unavailable"
                outcome = outcome_with_nobody(self.call, self.settings) if is_unattended else outcome
                self.outcome = as_revision(self.call, self.replaces, outcome) if self.replaces else outcome
                self._record(self.outcome)
            return self.outcome

    @contextmanager
    def _while_open(self) -> Iterator[None]:
        try:
            with self.frontend.while_open():
                yield
        finally:
            # A fatal signal kills the process as the `with` block above exits. This code then never runs, so
            # the ask's `.pending` file stays, and a later process can resume it.
            if self._recording:
                # If the terminal was closed, the file is kept too, as its SIGHUP may come late or never.
                self._recording.close(stays_open=self.has_lost_terminal)

    @contextmanager
    def _always_ended(self) -> Iterator[None]:
        """Start the ask, and make sure that it has an outcome when the block exits, even by an exception."""
        options = sum(len(question.options) for question in self.call.questions)
        debug("ask.flow.start", questions=len(self.call.questions), options=options)
        try:
            if self.frontend.uses_terminal:
                self.turn.join()
            self._start_watching()
            yield
        except KeyboardInterrupt as pressed:
            raise CtrlC(self._end_by(pressed)) from None
        except Exception as error:
            debug("ask.flow.error", error=type(error).__name__)
            raise
        finally:
            self._end_if_open()
            if not self._has_reached_frontend:
                # Normally `put` takes the ask out of the queue, but it has not run and may never run.
                self.turn.cancel()
                self.turn.finish()

    def _start_watching(self) -> None:
        if self.settings.transcript:
            self._recording = Recording(
                self.settings.transcript, self.call, self.replaces, self._options.listed
            )
            self._file_watcher = ProgressWatcher(self.cut_short, self._recording.save, passes_empty=True)
        if self._options.on_progress:
            # `on_progress` gets its own thread, so that a slow callback cannot delay saving the progress.
            self._host_watcher = ProgressWatcher(self.cut_short, self._report_progress, passes_empty=False)

    def _report_progress(self, so_far: Outcome) -> None:
        callback, run = self._options.on_progress, self.run_in_callers_loop
        host_callbacks.call("on_progress", callback, self.call, so_far, run=run)

    def _on_scripted_input(self) -> None:
        self.stop_timeout()
        if self._host_watcher:
            # A key script ends long before the watcher's next poll, and a host's test expects `on_progress`.
            self._host_watcher.poll()

    def _end_by(self, pressed: KeyboardInterrupt) -> Outcome:
        return self.end(getattr(pressed, "outcome", None) or self.cut_short(end_turn=True))

    def _end_if_open(self) -> None:
        with self._ending:
            if self.outcome is None:
                self.end(self.cut_short(end_turn=self.turn.interrupted))

    def _record(self, outcome: Outcome) -> None:
        answered = sum(not answer.skipped for answer in outcome.answers)
        elapsed_ms = round((time.monotonic() - self._started) * 1000)
        debug("ask.flow.finish", status=outcome.status, answered=answered, duration_ms=elapsed_ms)
        if self._file_watcher:
            self._file_watcher.stop()
        if self._recording:
            was_cut_short = self.is_cancelled or self.has_lost_terminal
            left_open = self.cut_short() if was_cut_short and not outcome.answers else None
            self._recording.finish(outcome, self._options.masked_text(outcome), left_open)
        if self._host_watcher:
            # A cancelled ask is ended on the event loop's thread, which must not be kept waiting.
            self._host_watcher.stop(wait=0 if self.is_cancelled else _ON_PROGRESS_WAIT_SECONDS)
