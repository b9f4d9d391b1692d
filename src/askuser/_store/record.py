"""One record of the transcript, and the versions of its format."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import AwareDatetime, ValidationError

from askuser._model.ask import Ask
from askuser._model.base import Frozen
from askuser._model.outcome import Outcome

VERSION = 1

# To change the format, raise VERSION, add here the step from the version before (keyed by that
# version), and keep a file of the new one in fixtures/. `Ask` and `Outcome` are part of the format.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


class Record(Frozen):
    """One ask. `sent` is the text that the model got."""

    asked_at: AwareDatetime
    call: Ask
    outcome: Outcome
    sent: str

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> "Record":
        """Read a record of any version so far. Raises `ValueError` with the reason if it is none."""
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
            record = cls.model_validate(fields)
        except ValidationError as error:
            fault = error.errors()[0]
            raise ValueError(f"{'.'.join(map(str, fault['loc']))!r} is wrong: {fault['msg']}") from None
        if "ended_at" not in record.outcome.model_fields_set:
            # The model's default is now, which would be an invented date.
            raise ValueError("'outcome.ended_at' is missing")
        return record

    def stored(self) -> dict[str, Any]:
        """The record in the newest format, ready for `json.dumps`."""
        # Not mode="json", which fails on the lone surrogates that a model or a paste can bring.
        ended_at = self.outcome.ended_at.isoformat()
        return {
            "version": VERSION,
            "asked_at": self.asked_at.isoformat(),
            "answered_at": ended_at,
            "call": self.call.model_dump(by_alias=True),
            "outcome": self.outcome.model_dump() | {"ended_at": ended_at},
            "sent": self.sent,
        }

    def texts(self) -> Iterator[str | None]:
        """What the person was shown and what they gave: the words that they may remember."""
        yield from (self.call.id, self.call.asker, *self.outcome.unsent)
        for question in self.call.questions:
            yield from (question.header, question.question, question.context)
            for option in question.options:
                yield from (option.label, option.description, option.preview, option.prefill)
        for answer in self.outcome.answers:
            yield from (*answer.selected, *answer.values, answer.text, answer.note)
        yield from (attachment.path for attachment in self.outcome.attachments)
