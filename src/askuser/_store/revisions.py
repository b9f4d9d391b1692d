"""Which records of a transcript hold answers that the person later changed."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome
from askuser._model.record import Record
from askuser._store.transcript import revising_records


class Revisions:
    """The records that replace an earlier one, out of `records`, which are given oldest first."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        # A host may revise the newest outcome each time, or always the original. Either way the last
        # revision stands, so each one is filed under the original.
        self._originals: dict[object, object] = {}
        self._latest: dict[object, Outcome] = {}
        # Secrets are masked and cannot be compared, so these count the revisions that changed one: in all for
        # each original, and up to each revision.
        self._secret_changes: Counter[object] = Counter()
        self._secret_changes_by: Counter[object] = Counter()
        for record in records:
            if record.replaces:
                original = self._original(record.call, record.replaces)
                self._originals[_key(record.call, record.outcome)] = original
                self._latest[original] = record.outcome
                self._secret_changes[original] += bool(record.changed_secrets)
                key = _key(record.call, record.outcome), bool(record.changed_secrets)
                self._secret_changes_by[key] = self._secret_changes[original]

    def changed_at(self, record: Record) -> datetime | None:
        """When the person last changed the answers in `record`, or `None` if those answers still stand."""
        original = self._original(record.call, record.outcome)
        latest = self._latest.get(original, record.outcome)
        key = _key(record.call, record.outcome), bool(record.changed_secrets)
        by_then = self._secret_changes_by[key] if record.replaces else 0
        has_same_secrets = by_then == self._secret_changes[original]
        return (
            None if has_same_secrets and _in_clear(latest) == _in_clear(record.outcome) else latest.ended_at
        )

    def standing(self, call: Ask, outcome: Outcome) -> Outcome:
        """The last revision of `outcome`. It has `outcome`'s own secrets, if none has changed since."""
        key = _key(call, outcome.masked())
        original = self._originals.get(key, key)
        latest = self._latest.get(original)
        if latest is None or _key(call, latest) == key:
            return outcome
        if (
            max(self._secret_changes_by[key, each] for each in (True, False))
            != self._secret_changes[original]
        ):
            return latest
        secrets = {answer.id: answer for answer in outcome.answers if answer.secret}
        return latest.model_copy(update={"answers": [secrets.get(each.id, each) for each in latest.answers]})

    def _original(self, call: Ask, outcome: Outcome) -> object:
        """The key of the original outcome, from which any number of revisions led to `outcome`."""
        key = _key(call, outcome)
        return self._originals.get(key, key)


def standing_in(transcript: str, call: Ask, outcome: Outcome) -> Outcome:
    """The answers that stand in place of `outcome`'s, which an earlier run of the host may have revised."""
    with suppress(OSError):
        if (path := Path(transcript)).is_file():
            return Revisions(each for each in revising_records(path) if each.call == call).standing(
                call, outcome
            )
    return outcome


def _in_clear(outcome: Outcome) -> list[Answer]:
    return [answer for answer in outcome.answers if not answer.secret]


def _key(call: Ask, outcome: Outcome) -> object:
    # Records have no id of their own. The call's id alone may be missing, or reused by a provider.
    return call.id, outcome.ended_at, json.dumps([answer.model_dump() for answer in outcome.answers])
