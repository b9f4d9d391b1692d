"""One open ask, as its frontend sees it. However it ends, it gets one outcome and one record.

An ask goes through three steps, each of which happens once:

1. It *ends*. Either its frontend has what the person did, or `end` is called from elsewhere with an answer, a
   cancellation or a timeout. Whichever is first wins.
2. It is *settled*: `outcome` is set. After `end`, this waits for the panel to close, so that the outcome has
   every word that was typed there.
3. It is *closed*: it has been recorded, and its frontend has withdrawn or been abandoned.
"""

import inspect
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from askuser._asking import host_callbacks
from askuser._asking.ask_panel import AskPanel
from askuser._asking.deadline import Deadline
from askuser._asking.debug_log import debug
from askuser._asking.flag import Flag
from askuser._asking.restoring import Memory, opening_work
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome, check_outcome_fits, now, unanswered
from askuser._model.result import Result
from askuser._model.settings import Settings
from askuser._model.warning import warn
from askuser._terminal import ask_queue
from askuser._view.preset_design import Design

if TYPE_CHECKING:
    from askuser._asking.progress import ProgressWatcher
    from askuser._asking.recording import Recording
    from askuser._asking.waiting_async import Caller
    from askuser._view.readback.record import ReadBack

_T = TypeVar("_T")
# How long an ask that has ended waits for a running `on_progress`, so that `on_outcome` comes after it.
_ON_PROGRESS_WAIT_SECONDS = 1.0
# How long `end` waits for a panel to close, before it settles the ask with what has been typed so far.
_PANEL_WAIT_SECONDS = 2.0


class Terms(NamedTuple):
    """What a `Tool` gives one ask."""

    settings: Settings
    design: Design
    memory: Memory
    result: Callable[[Outcome], Result]
    # The result's text with no secret in it, for the transcript.
    masked_text: Callable[[Outcome], str]
    on_outcome: Sequence[Callable[[Outcome], object]]
    on_progress: Callable[[Ask, Outcome], object] | None
    # The outcome whose progress or answers the host wants the panel to open with.
    resume: Outcome | None
    # When the person is changing their answers, the outcome that holds the ones that stand.
    replaces: Outcome | None


class OpenAsk:
    """One call, from when it is put to the person until it has been recorded. Any thread may use it."""

    def __init__(self, call: Ask, terms: Terms, queue: ask_queue.Queue | None, *, withdraws: bool) -> None:
        self.call, self.terms = call, terms
        self.settings, self.design, self.replaces = terms.settings, terms.design, terms.replaces
        self.outcome: Outcome | None = None
        # What the frontend raised. Whoever waits for the ask raises it in turn.
        self.error: BaseException | None = None
        self.turn = ask_queue.QueuedAsk([] if queue is None else queue)
        self.deadline = Deadline(self.settings.timeout, self._time_out, lambda: self.turn.wake())
        # Whether the main thread, which alone can handle signals, is waiting for the ask throughout.
        self.hears_signals = False
        # The listeners of `recorded` run before `closed` lets the host go on.
        self.recorded, self.closed = Flag(), Flag()
        # Whether the ask stays open for an answer from elsewhere if its frontend finds nobody there.
        self.waits_unattended = False
        self._withdraws = withdraws
        self._opened_at = time.monotonic()
        self._left_work = terms.memory.take_left_work(call)
        self._so_far: Callable[[], Outcome] = lambda: unanswered("cancelled")
        # What `end` was given, if it was first.
        self._ending: Outcome | None = None
        self._showing_thread: threading.Thread | None = None
        self._caller: Caller | None = None
        self._recording: Recording | None = None
        self._host_watcher: ProgressWatcher | None = None
        self._has_lost_terminal = False
        self._settling, self._closing = threading.RLock(), threading.RLock()
        self._settled = threading.Event()

    def begin(self, caller: "Caller | None", *, is_waited_for: bool) -> None:
        """Join the queue, and start saving the progress. `caller` runs the host's coroutine functions."""
        self._caller = caller
        self.hears_signals = is_waited_for and threading.current_thread() is threading.main_thread()
        options = sum(len(question.options) for question in self.call.questions)
        debug("ask.flow.start", questions=len(self.call.questions), options=options)
        self.turn.join()
        if self.settings.transcript:
            from askuser._asking.recording import Recording

            is_listed = self.call in self.terms.memory.listed
            self._recording = Recording(
                self.settings.transcript, self.call, self.replaces, self.so_far, is_listed=is_listed
            )
        if self.terms.on_progress:
            from askuser._asking.progress import ProgressWatcher

            # `on_progress` gets its own thread, so that a slow callback cannot delay saving the progress.
            self._host_watcher = ProgressWatcher(self.so_far, self._report_progress, passes_empty=False)

    # For a frontend.

    def wait_for_turn(self) -> bool:
        """Wait until the ask is first in its queue. Returns false if it was cancelled or answered first."""
        self.turn.wait()
        with self._settling:
            if not (self.is_cancelled or self._ending):
                self._showing_thread = threading.current_thread()
        return self._showing_thread is not None

    @property
    def is_cancelled(self) -> bool:
        """Whether the frontend is to withdraw the ask."""
        return self.turn.cancelled

    def panel(self, resume: Outcome | None = None) -> AskPanel:
        """Make the `Panel` for this ask, with any earlier work restored."""
        inherited = self._recording.inherited_work if self._recording else None
        work = opening_work(resume or self.terms.resume, self.replaces, inherited, self._left_work)
        panel = AskPanel(self, work)
        self.follow(lambda: panel.so_far)
        if self._recording and inherited and work is inherited:
            self._recording.note_restored()
        return panel

    def read_back(self, *, ascii: bool = False, plain: bool = False, plans: bool = True) -> "ReadBack":
        """The settled ask's summary. `plain` is for plain rows, and `plans=False` leaves long texts out."""
        from askuser._view.readback.record import ReadBack

        return ReadBack(
            self.settle(),
            call=self.call,
            design=self.design,
            ascii=ascii or self.settings.ascii,
            markdown=self.settings.markdown and not plain,
            plans=plans,
            plain=plain or self.settings.plain,
            replaces=self.replaces,
            from_elsewhere=bool(self._ending and self._ending.answers),
        )

    def report_progress(self) -> None:
        """Call `on_progress` now. A key script ends long before the watcher would next look."""
        if self._host_watcher:
            self._host_watcher.poll()

    def follow(self, so_far: Callable[[], Outcome]) -> None:
        """From now on, `so_far` gives the outcome that leaving would have. Any thread may call it."""
        self._so_far = so_far

    def so_far(self) -> Outcome:
        """An outcome that sends nothing, and keeps what the person has chosen and typed."""
        return self._so_far().model_copy(update={"status": "cancelled", "end_turn": False, "ended_at": now()})

    def awaited(self, reply: _T | Awaitable[_T]) -> _T:
        """What a host's function returned, awaited first if the function is a coroutine function."""
        if not inspect.isawaitable(reply):
            return reply
        if self._caller:
            awaited: _T = self._caller.await_from_thread(reply)
            return awaited
        if inspect.iscoroutine(reply):
            reply.close()
        raise TypeError("the frontend is a coroutine function: use handle_async or ask_async")

    def note_terminal_lost(self) -> None:
        self._has_lost_terminal = True

    def interrupt(self) -> None:
        """The person has pressed ctrl+c. On the terminal, that also cancels the asks that are waiting."""
        self.turn.cancel(interrupted=True)
        if self.turn.is_for_terminal:
            ask_queue.cancel_all(interrupted=True)

    def settle(self, shown: Outcome | None = None) -> Outcome:
        """Set the outcome, unless it is set, and return it.

        It is `shown`, which is what the person did at the frontend, unless the ask had ended elsewhere.
        """
        if self.waits_unattended and shown and shown.status == "unavailable":
            shown = None
            self.deadline.start()
            while not self.is_cancelled:
                self.turn.wait()
        with self._settling:
            if self.outcome is None:
                outcome = (
                    _with_words_of(self.so_far(), self._ending) if self._ending else shown or self.so_far()
                )
                self.outcome = self._on_its_terms(outcome)
                self.deadline.stop()
                self._settled.set()
            return self.outcome

    # For everyone else.

    def checked(self, outcome: object, source: str) -> Outcome:
        """`outcome`, if a person could have given it to this call. `source` begins the message if not."""
        if not isinstance(outcome, Outcome):
            raise TypeError(f"{source} an askuser.Outcome, not {type(outcome).__name__}")
        check_outcome_fits(self.call, outcome)
        return outcome

    def checked_answer(self, given: object) -> Outcome:
        """An answer from elsewhere, if it fits the call and passes the checks that a panel would apply."""
        # The import is here because it loads a slow part of pydantic.
        from askuser._model.checking import check_answer

        outcome = self.checked(given, "answer takes")
        for question, answer in zip(self.call.questions, outcome.answers, strict=False):
            try:
                if question.checks:
                    check_answer(question.checks, answer.text, len(answer.selected))
            except ValueError as fault:
                raise ValueError(f"the answer to {question.question!r} fails its checks: {fault}") from None
        return outcome

    def end(self, ending: Outcome) -> bool:
        """End the ask from outside its frontend. Returns false, and does nothing, if it had ended."""
        with self._settling:
            if self.outcome or self._ending or self.is_cancelled:
                return False
            self._ending = ending
        self.turn.cancel()
        if self._withdraws and self._showing_thread not in (None, threading.current_thread()):
            self._settled.wait(_PANEL_WAIT_SECONDS)
        self.settle()
        if not self._withdraws:
            self.close()
        return True

    def fail(self, error: BaseException) -> None:
        """The frontend has raised `error`. That counts for nothing if it had lost, or been abandoned."""
        if self._ending is None and (self._withdraws or not self.is_cancelled):
            debug("ask.flow.error", error=type(error).__name__)
            # An `AssertionError` is how `askuser.testing` fails a test, so it is never swallowed.
            if self.call.approval and isinstance(error, Exception) and not isinstance(error, AssertionError):
                warn(f"askuser: an approval's frontend raised {error!r}")
                self.end(unanswered("unavailable"))
            else:
                self.error = error
                self.note_unwinding(error)

    def note_unwinding(self, error: BaseException) -> None:
        """`error` is about to cut the ask off."""
        if self._recording:
            self._recording.note_unwinding(error)

    def close(self) -> None:
        """Settle and record the ask, if that has not been done, and wake whoever waits for it."""
        outcome = self.settle()
        try:
            with self._closing:
                if not self.recorded.is_set():
                    try:
                        self._record(outcome)
                    finally:
                        self.recorded.set()
        finally:
            # The terminal stays taken until its frontend has let go of it, even if that is abandoned.
            if not self.turn.is_for_terminal:
                self.turn.finish()
            self.closed.set()

    def _on_its_terms(self, outcome: Outcome) -> Outcome:
        if outcome.status == "unavailable" and not self.call.approval:
            from askuser._asking.unattended import outcome_with_nobody

            outcome = outcome_with_nobody(self.call, self.settings)
        if self.replaces:
            from askuser._model.revision import as_revision

            outcome = as_revision(self.call, self.replaces, outcome)
        return outcome.model_copy(update={"end_turn": True}) if self.turn.interrupted else outcome

    def _time_out(self) -> None:
        # A host's `read_key` holds the terminal until the next key, so its panel is left to time itself out.
        if self._withdraws or self.waits_unattended or not self.turn.is_for_terminal:
            self.end(unanswered("timed_out"))

    def _report_progress(self, so_far: Outcome) -> None:
        run = self._caller.loop.run_from_thread if self._caller else None
        host_callbacks.call("on_progress", self.terms.on_progress, self.call, so_far, run=run)

    def _record(self, outcome: Outcome) -> None:
        answered = sum(not answer.skipped for answer in outcome.answers)
        elapsed_ms = round((time.monotonic() - self._opened_at) * 1000)
        debug("ask.flow.finish", status=outcome.status, answered=answered, duration_ms=elapsed_ms)
        if not self.replaces:
            self.terms.memory.note_ended(self.call, outcome)
        elif outcome.answers:
            self.terms.memory.note_revised(self.call, self.replaces, outcome)
        if self._recording:
            # Nobody chose to end such an ask, so its process may be dying, and another may resume it.
            is_cut_off = self.is_cancelled or self._has_lost_terminal or self.error is not None
            is_cut_off = is_cut_off and not (self._ending or self.turn.interrupted or outcome.answers)
            left_open = self.so_far() if is_cut_off else None
            self._recording.finish(outcome, self.terms.masked_text(outcome), left_open)
            if self._has_lost_terminal:
                self._recording.release()
        if self._host_watcher:
            # A cancelled ask may be closed on an event loop's thread, which must not be kept waiting.
            self._host_watcher.stop(wait=0 if self.is_cancelled else _ON_PROGRESS_WAIT_SECONDS)


def _with_words_of(so_far: Outcome, ending: Outcome) -> Outcome:
    """`ending`, with what the person had typed at the frontend that lost to it."""
    secrets = [len(ending.unsent) + index for index in so_far.unsent_secrets]
    update: dict[str, Any] = {
        "unsent": [*ending.unsent, *so_far.unsent],
        "unsent_secrets": [*ending.unsent_secrets, *secrets],
        "typed_ahead": so_far.typed_ahead + ending.typed_ahead,
        "erased": so_far.erased,
    }
    if not (ending.answers or ending.progress):
        update |= {
            "progress": so_far.progress,
            "cleared": so_far.cleared,
            "open_question": ending.open_question or so_far.open_question,
        }
    return ending.model_copy(update=update)
