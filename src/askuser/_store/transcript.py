"""The transcript file: JSON Lines that many processes append to, read as a stream."""

import io
import os
import stat
import sys
import warnings
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from askuser._model.ask import Ask
from askuser._model.outcome import MASK, Outcome
from askuser._store.lines import BadLine, json_lines
from askuser._store.lock import locked
from askuser._store.record import Record
from askuser._store.text_encodings import sniff_encoding
from askuser._wire.quoting import as_json

_PATIENCE = 3.0


def append_record(
    path: str | os.PathLike[str], *, call: Ask, outcome: Outcome, sent: str, asked_at: datetime
) -> None:
    """Record one ask. A failure costs a warning, and never the answer."""
    try:
        masked = _masked(call, outcome)
        if any(given.text != kept.text for given, kept in zip(outcome.answers, masked.answers, strict=True)):
            # It was worded from the secret, which it may hold in any escaped form.
            sent = MASK
        asked_at = asked_at if asked_at.tzinfo else asked_at.astimezone()
        record = Record.model_construct(asked_at=asked_at, call=call, outcome=masked, sent=sent)
        _append_line(Path(path), as_json(record.stored()))
    except Exception as error:
        _warn(f"askuser could not record the ask in {os.fspath(path)!r}: {error}")


def read_records(file: io.BufferedReader) -> Iterator[Record | BadLine]:
    """Each record of an open transcript in turn, or why a line is none. Closes the file at its end."""
    encoding, _ = sniff_encoding(file.peek(4))
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with io.TextIOWrapper(file, encoding, errors) as text:
        for line in json_lines(text):
            if isinstance(line, BadLine):
                yield line
                continue
            number, fields = line
            try:
                yield Record.from_stored(fields)
            except ValueError as error:
                yield BadLine(number, str(error))


def _masked(call: Ask, outcome: Outcome) -> Outcome:
    # A host's own frontend may build an answer without copying its question's `secret`.
    secret = {question.id for question in call.questions if question.secret}
    answers = [
        answer.model_copy(update={"secret": True}) if answer.id in secret else answer
        for answer in outcome.answers
    ]
    return outcome.model_copy(update={"answers": answers}).masked()


def _append_line(path: Path, line: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(path, "a+b", buffering=0, opener=_open_privately) as file:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            raise OSError("it is not an ordinary file")
        # If a stopped process holds the lock, go on without it: it is still one appending write.
        with locked(file.fileno(), _PATIENCE):
            # An editor may have saved the file again in another encoding.
            file.seek(0)
            encoding, _ = sniff_encoding(file.read(4))
            newline = "\n".encode(encoding)
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - len(newline), 0))
            after_torn_line = b"" if file.read() in (b"", newline) else bytes(-size % len(newline)) + newline
            unwritten = after_torn_line + line.encode(encoding) + newline
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOCTTY", 0), 0o600)


def _warn(message: str) -> None:
    try:
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    except RuntimeWarning:
        # The host has made warnings errors.
        print(message, file=sys.stderr)
