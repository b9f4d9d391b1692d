"""What one ask leaves on disk: a pending file while it is open, and then its record in the transcript."""

import threading

from askuser._model.ask import Ask
from askuser._model.outcome import Outcome, now
from askuser._model.record import Record
from askuser._store import pending
from askuser._store.transcript import new_record, write_record


class Recording:
    """If a process died with this same call open, this takes over that ask's file and its work."""

    def __init__(self, transcript: str, call: Ask, replaces: Outcome | None) -> None:
        self._transcript, self._call, self._replaces = transcript, call, replaces
        self._asked_at = now()
        taken = pending.take_abandoned(transcript, self._is_same_ask)
        self._file = taken[0] if taken else pending.PendingFile(transcript)
        self._inherited = taken[1] if taken else None
        self._settling = threading.RLock()

    @property
    def inherited_work(self) -> Outcome | None:
        """The work of the process that died, until it has been restored or moved to the transcript."""
        outcome = self._inherited.outcome if self._inherited else None
        return outcome if outcome and (outcome.progress or outcome.unsent) else None

    def note_restored(self) -> None:
        """The inherited work is now in the panel, so this ask's own progress includes it."""
        self._inherited = None

    def save(self, so_far: Outcome) -> None:
        # An ask that is still waiting for its turn has no work, and must not overwrite what it inherited.
        if so_far.progress or so_far.unsent or not self.inherited_work:
            record = self._record(so_far, sent="")
            replaces = self._replaces and self._replaces.masked()
            if self._settle_inherited():
                self._file.save(record.model_copy(update={"replaces": replaces}))

    def finish(self, outcome: Outcome, sent: str) -> None:
        # If nobody could be asked, the inherited ask is still to be answered.
        stays_open = self._inherited is not None and outcome.status == "unavailable"
        stays_open = stays_open or not self._settle_inherited()
        write_record(self._transcript, self._record(outcome, sent))
        if stays_open:
            self._file.release()
        else:
            self._file.remove()

    def _is_same_ask(self, record: Record) -> bool:
        # Some providers reuse a call's id, so the id alone is not enough.
        is_same_call = (record.call.id, record.call.questions) == (self._call.id, self._call.questions)
        return is_same_call and (record.replaces is None) == (self._replaces is None)

    def _settle_inherited(self) -> bool:
        """Move inherited work that was not restored to the transcript. Returns false if that failed."""
        with self._settling:
            record = self._inherited if self.inherited_work else None
            if record and not write_record(self._transcript, pending.as_cancelled(record)):
                return False
            self._inherited = None
            return True

    def _record(self, outcome: Outcome, sent: str) -> Record:
        return new_record(
            call=self._call,
            outcome=outcome.masked(),
            sent=sent,
            asked_at=self._asked_at,
            replaces=self._replaces,
        )
