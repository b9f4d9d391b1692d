"""What one ask leaves on disk: a pending file while it is open, and then its record in the transcript."""

import atexit
import os
import sys
import threading
from collections.abc import Callable

from askuser._asking.progress import ProgressWatcher
from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome, now
from askuser._model.record import Record
from askuser._model.revision import changes, with_earlier_secrets
from askuser._store import pending
from askuser._store.transcript import new_record, working_directory, write_record
from askuser._terminal import ask_queue

# The pending files of asks that were cut off, each with whether the process seemed to be dying. A dying
# process cancels its tasks just as a living one does, so a file stays until the process has shown that it
# lives, by another ask or a clean exit.
_cut_off: dict[pending.PendingFile, bool] = {}


class Recording:
    """Saves one ask to disk.

    If a process died while this same call was open, its pending file and its progress are inherited.
    """

    def __init__(
        self,
        transcript: str,
        call: Ask,
        replaces: Outcome | None,
        so_far: Callable[[], Outcome],
        *,
        is_listed: bool,
    ) -> None:
        """`is_listed` says that `Tool.pending` gave the host this call, perhaps from another directory."""
        self._transcript, self._call, self._replaces, self._is_listed = transcript, call, replaces, is_listed
        _remove_cut_off()
        self._asked_at = now()
        taken = pending.take_abandoned(transcript, call, self._is_ours)
        self._file = taken[0] if taken else pending.PendingFile(transcript)
        self._inherited = taken[1] if taken else None
        self._is_dying = False
        self._settling = threading.RLock()
        self._watcher = ProgressWatcher(so_far, self._save, passes_empty=True)

    @property
    def inherited_work(self) -> Outcome | None:
        """The progress saved by a process that died, until it is restored or moved to the transcript."""
        outcome = self._inherited.outcome if self._inherited else None
        if outcome and outcome.progress and self._replaces:
            return with_earlier_secrets(outcome, self._replaces)
        return outcome if outcome and (outcome.progress or outcome.unsent) else None

    def note_restored(self) -> None:
        """The inherited work is now in the panel, so this ask's own progress includes it."""
        self._inherited = None

    def note_unwinding(self, error: BaseException) -> None:
        self._is_dying |= _shows_dying(error)

    def _save(self, so_far: Outcome, sent: str = "") -> None:
        # An ask that is still queued has no progress, and must not overwrite what a dead process saved.
        if so_far.progress or so_far.unsent or not self.inherited_work:
            record = self._record(so_far, sent)
            replaces = self._replaces and self._replaces.masked()
            if self._settle_inherited():
                self._file.save(record.model_copy(update={"replaces": replaces}))

    def finish(self, outcome: Outcome, sent: str, left_open: Outcome | None) -> None:
        """Write the ask to the transcript.

        If it was cut off, `left_open` is its progress, which stays in the pending file.
        """
        self._watcher.stop()
        # If nobody could be asked, a dead process's ask is still unanswered, so its pending file stays.
        stays_open = self._inherited is not None and outcome.status == "unavailable"
        stays_open = stays_open or not self._settle_inherited()
        is_recorded = write_record(self._transcript, self._record(outcome, sent))
        if stays_open:
            self._file.release()
        elif left_open:
            self._save(left_open, sent if is_recorded else "")
            _cut_off[self._file] = self._is_dying or ask_queue.is_closed()
        else:
            self._file.remove()

    def release(self) -> None:
        """Leave the pending file for another process to take up, even if this one lives on."""
        _cut_off.pop(self._file, None)
        self._file.release()

    def _is_ours(self, record: Record) -> bool:
        """Whether a dead process's ask of this same call is the one to take up."""
        # Another project may have asked the same with the same id, such as `call_0`.
        is_from_here = self._is_listed or record.directory == working_directory()
        return is_from_here and _masked_answers(record.replaces) == _masked_answers(self._replaces)

    def _settle_inherited(self) -> bool:
        """Write a dead process's progress to the transcript, unless it was restored. False if that failed."""
        with self._settling:
            record = self._inherited if self.inherited_work else None
            if record and not pending.move_to_transcript(self._transcript, record):
                return False
            self._inherited = None
            return True

    def _record(self, outcome: Outcome, sent: str) -> Record:
        record = new_record(
            call=self._call,
            outcome=outcome.masked(),
            sent=sent,
            asked_at=self._asked_at,
            replaces=self._replaces,
        )
        changed = changes(self._replaces, outcome) if self._replaces else []
        return record.model_copy(update={"changed_secrets": [new.id for _, new in changed if new.secret]})


def _shows_dying(error: BaseException) -> bool:
    """Whether `error`, which cuts an ask off, shows that the process is on its way out."""
    if isinstance(error, getattr(sys.modules.get("trio"), "Cancelled", ())):
        # trio says whether the host cancelled on purpose. An old trio does not, and then the file stays.
        return getattr(error, "source", None) not in ("deadline", "explicit")
    # `asyncio.run` cancels its tasks while it handles the exception that ended it, which is then the context
    # of each cancellation.
    cause: BaseException | None = error
    while type(cause).__name__ == "CancelledError" and cause:
        cause = cause.__context__
    return isinstance(cause, SystemExit) or cause not in (None, error)


def _masked_answers(outcome: Outcome | None) -> list[Answer]:
    return outcome.masked().answers if outcome else []


def _remove_cut_off() -> None:
    for file in [] if ask_queue.is_closed() else list(_cut_off):
        _cut_off.pop(file, None)
        file.remove()


@atexit.register
def _remove_at_a_clean_exit() -> None:
    # Python sets `last_value` when it prints an uncaught exception.
    for file, was_dying in [] if hasattr(sys, "last_value") else list(_cut_off.items()):
        if not was_dying:
            file.remove()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_cut_off.clear)
