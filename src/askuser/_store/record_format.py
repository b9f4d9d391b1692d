"""A `Record` to and from the JSON object that is one line of the transcript."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from askuser._model.outcome import Outcome, check_outcome_fits
from askuser._model.record import Record

VERSION = 1

# An optional key can be added to a record or an `Outcome` within a version, since readers ignore keys that
# they do not know there. For any other change, including a new key in an `Ask`: raise VERSION, add the step
# from the previous version here (keyed by that version), and keep a file of the new format in fixtures/.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


def from_stored(fields: dict[str, Any]) -> Record:
    """Read a record of any version so far. Raises `ValueError`, with the reason, if `fields` is not one."""
    # A tool that rewrites the file may turn 1 into 1.0 or "1".
    written = str(fields.get("version")).removesuffix(".0")
    version = int(written) if written.isdecimal() else 0
    if not version:
        raise ValueError("it is not an askuser record: it has no format version")
    if version > VERSION:
        raise ValueError(f"it has format version {version}, and this askuser reads up to {VERSION}")
    for older in range(version, VERSION):
        fields = MIGRATIONS[older](fields)
    try:
        record = Record.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, fault['loc']))!r} is wrong: {fault['msg']}") from None
    for key, outcome in (("outcome", record.outcome), ("replaces", record.replaces)):
        # `ended_at` defaults to the present time, which would give the record an invented date.
        if outcome and "ended_at" not in outcome.model_fields_set:
            raise ValueError(f"'{key}.ended_at' is missing")
    if record.replaces:
        _check_revision_fits(record, record.replaces)
    return record


def _check_revision_fits(record: Record, replaces: Outcome) -> None:
    if not replaces.answers:
        raise ValueError("'replaces' has no answers")
    for key, outcome in (("outcome", record.outcome), ("replaces", replaces)):
        try:
            check_outcome_fits(record.call, outcome)
        except ValueError as error:
            raise ValueError(f"{key!r} does not fit the call: {error}") from None


def to_stored(record: Record) -> dict[str, Any]:
    """The record in the newest format, ready for `json.dumps`. Unused optional keys are left out."""
    fields = {
        "version": VERSION,
        "asked_at": record.asked_at.isoformat(),
        "answered_at": record.answered_at.isoformat(),
        "call": record.call.model_dump(by_alias=True),
        "outcome": _stored_outcome(record.outcome),
        "sent": record.sent,
    }
    if record.directory:
        fields["directory"] = record.directory
    if record.replaces:
        fields["replaces"] = _stored_outcome(record.replaces)
    if record.changed_secrets:
        fields["changed_secrets"] = record.changed_secrets
    return fields


def _stored_outcome(outcome: Outcome) -> dict[str, Any]:
    # Pydantic's mode="json" would convert the date, but it fails on the lone surrogates that text from a
    # model or a paste can contain.
    return outcome.model_dump() | {"ended_at": outcome.ended_at.isoformat()}
