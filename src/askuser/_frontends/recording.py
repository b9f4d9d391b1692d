"""What one ask leaves on disk: a pending file while it is open, and then its record in the transcript."""

import threading
from collections.abc import Sequence

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome, now
from askuser._model.record import Record
from askuser._model.revision import changes
from askuser._store import pending
from askuser._store.transcript import new_record, working_directory, write_record


class Recording:
    """Saves one ask to disk.

    If a process died while this same call was open, its pending file and its progress are inherited.
    """

    def __init__(
        self, transcript: str, call: Ask, replaces: Outcome | None, listed: Sequence[Record]
    ) -> None:
        """`listed` has the asks of dead processes that `Tool.pending` gave the host, to be asked again."""
        self._transcript, self._call, self._replaces, self._listed = transcript, call, replaces, listed
        self._asked_at = now()
        taken = pending.take_abandoned(transcript, self._is_same_ask)
        self._file = taken[0] if taken else pending.PendingFile(transcript)
        self._inherited = taken[1] if taken else None
        self._settling = threading.RLock()

    @property
    def inherited_work(self) -> Outcome | None:
        """The progress saved by a process that died, until it is restored or moved to the transcript."""
        outcome = self._inherited.outcome if self._inherited else None
        return outcome if outcome and (outcome.progress or outcome.unsent) else None

    def note_restored(self) -> None:
        """The inherited work is now in the panel, so this ask's own progress includes it."""
        self._inherited = None

    def save(self, so_far: Outcome, sent: str = "") -> None:
        # An ask that is still queued has no progress, and must not overwrite what a dead process saved.
        if so_far.progress or so_far.unsent or not self.inherited_work:
            record = self._record(so_far, sent)
            replaces = self._replaces and self._replaces.masked()
            if self._settle_inherited():
                self._file.save(record.model_copy(update={"replaces": replaces}))

    def finish(self, outcome: Outcome, sent: str, left_open: Outcome | None) -> None:
        """Write the ask to the transcript.

        If it was cut short, `left_open` is its progress, which stays in the pending file until `close`.
        """
        # If nobody could be asked, a dead process's ask is still unanswered, so its pending file stays.
        stays_open = self._inherited is not None and outcome.status == "unavailable"
        stays_open = stays_open or not self._settle_inherited()
        is_recorded = write_record(self._transcript, self._record(outcome, sent))
        if stays_open:
            self._file.release()
        elif left_open and self._file.is_claimed:
            self.save(left_open, sent if is_recorded else "")
        else:
            self._file.remove()

    def close(self, *, stays_open: bool) -> None:
        """Remove any file that `finish` kept. With `stays_open`, leave it for another process to take up."""
        if stays_open:
            self._file.release()
        else:
            self._file.remove()

    def _is_same_ask(self, record: Record) -> bool:
        ours, theirs = self._call, record.call
        # Some providers reuse a call's id, so the id alone is not enough.
        is_same_call = (theirs.id, theirs.asker, theirs.questions) == (ours.id, ours.asker, ours.questions)
        # Without an id, the same questions may be another project's, so the directory must match, or the host
        # must have listed that ask.
        is_ours = ours.id is not None or record.directory == working_directory() or record in self._listed
        return (
            is_same_call and is_ours and _masked_answers(record.replaces) == _masked_answers(self._replaces)
        )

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


def _masked_answers(outcome: Outcome | None) -> list[Answer]:
    return outcome.masked().answers if outcome else []
