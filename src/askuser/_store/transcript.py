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
from askuser._model.record import Record
from askuser._store.lines import BadLine, json_lines
from askuser._store.lock import locked
from askuser._store.record_format import from_stored, to_stored
from askuser._store.text_encodings import sniff_encoding
from askuser._wire.quoting import as_json

_PATIENCE = 3.0


def new_record(
    *, call: Ask, outcome: Outcome, sent: str, asked_at: datetime, replaces: Outcome | None = None
) -> Record:
    """The record of an ask in this process: with its working directory, and with every secret masked."""
    masked = _masked(call, outcome)
    if any(given.text != kept.text for given, kept in zip(outcome.answers, masked.answers, strict=True)):
        # `sent` was worded from an unmasked secret, and may contain it in any escaped form.
        sent = MASK
    return Record.model_construct(
        asked_at=asked_at if asked_at.tzinfo else asked_at.astimezone(),
        call=call,
        outcome=masked,
        sent=sent,
        directory=_working_directory(),
        # If the person left without sending, their earlier answers still stand.
        replaces=_masked(call, replaces) if replaces and outcome.answers else None,
    )


def append_record(
    path: str | os.PathLike[str],
    *,
    call: Ask,
    outcome: Outcome,
    sent: str,
    asked_at: datetime,
    replaces: Outcome | None = None,
) -> None:
    """Record an ask that has just ended. `replaces` is the outcome that the person was revising."""
    write_record(
        path, new_record(call=call, outcome=outcome, sent=sent, asked_at=asked_at, replaces=replaces)
    )


def write_record(path: str | os.PathLike[str], record: Record) -> bool:
    """Append `record`, and return whether that worked. A failure only warns, so the answer is not lost."""
    try:
        _append_line(Path(path), as_json(to_stored(record)))
    except Exception as error:
        warn(f"askuser could not record the ask in {os.fspath(path)!r}: {error}")
        return False
    return True


def history(path: str | os.PathLike[str]) -> Iterator[Record]:
    """Stream the records of a transcript, oldest first."""
    with Path(path).expanduser().open("rb") as file:
        for entry in read_records(file):
            if isinstance(entry, BadLine):
                warn(f"askuser: {os.fspath(path)}, line {entry.number} is skipped: {entry.reason}")
            else:
                yield entry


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
                yield from_stored(fields)
            except ValueError as error:
                yield BadLine(number, str(error))


def _working_directory() -> str | None:
    try:
        return str(Path.cwd())
    except OSError:
        # The directory was deleted while the host ran.
        return None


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


def warn(message: str) -> None:
    try:
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    except RuntimeWarning:
        # The host has made warnings errors.
        print(message, file=sys.stderr)
