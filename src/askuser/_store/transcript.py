"""The transcript file: JSON Lines that many processes append to, read as a stream."""

import codecs
import io
import json
import os
import stat
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TextIO

from askuser._model.ask import Ask
from askuser._model.outcome import MASK, Answer, Outcome
from askuser._model.record import Record
from askuser._model.settings import absolute
from askuser._model.warning import warn
from askuser._store.lines import BadLine, Line, Wanted, json_lines, json_lines_reversed
from askuser._store.lock import locked
from askuser._store.record_format import from_stored, to_stored
from askuser._wire.quoting import as_json

_LOCK_WAIT_SECONDS = 3.0


def new_record(
    *, call: Ask, outcome: Outcome, sent: str, asked_at: datetime, replaces: Outcome | None = None
) -> Record:
    """The record of an ask in this process: with its working directory, and with every secret masked."""
    masked = _masked(call, outcome)
    if any(given.text != kept.text for given, kept in zip(outcome.answers, masked.answers, strict=True)):
        # `sent`, the text that the model got, may contain the secret in any escaped form, so all is masked.
        sent = MASK
    return Record.model_construct(
        asked_at=asked_at if asked_at.tzinfo else asked_at.astimezone(),
        call=call,
        outcome=masked,
        sent=sent,
        directory=working_directory(),
        # If the person left without sending, their earlier answers still stand.
        replaces=_masked(call, replaces) if replaces and outcome.answers else None,
    )


def write_record(path: str | os.PathLike[str], record: Record) -> bool:
    """Append `record`, and return whether that worked. A failure only warns, so the answer is not lost."""
    try:
        _append_line(Path(path), as_json(to_stored(record)))
    except Exception as error:
        warn(f"askuser could not record the ask in {os.fspath(path)!r}: {error}")
        return False
    return True


def history(
    path: str | os.PathLike[str] | io.BufferedReader,
    *,
    newest_first: bool = False,
    on_bad_line: Callable[[str], object] | None = None,
) -> Iterator[Record]:
    """Stream the records of a transcript, oldest first. Iterating raises `OSError` if it cannot be opened.

    Args:
        path: The transcript's path, or the file opened with mode "rb", which is closed at the end.
        newest_first: Start from the end. In a UTF-8 file, only the records that you take are read.
        on_bad_line: Called with a message for each line that is skipped because it is not a record.
            By default the message is a `RuntimeWarning`.
    """
    with absolute(path).open("rb") if isinstance(path, str | os.PathLike) else path as file:
        for entry in read_records_reversed(file) if newest_first else read_records(file):
            if isinstance(entry, Record):
                yield entry
            elif on_bad_line:
                on_bad_line(entry.message)
            else:
                warn(f"askuser: {getattr(file, 'name', 'the transcript')}, {entry.message}")


def read_records(file: io.BufferedReader, wanted: Wanted = bool) -> Iterator[Record | BadLine]:
    """Each wanted line of an open transcript. Closes the file at its end."""
    with _as_text(file) as text:
        yield from map(_record_in, json_lines(text, wanted))


def read_records_reversed(file: io.BufferedReader, wanted: Wanted = bool) -> Iterator[Record | BadLine]:
    if file.seekable() and _encoding(file.peek(4)).startswith("utf-8"):
        yield from map(_record_in, json_lines_reversed(file, wanted))
        return
    # Only a seekable UTF-8 file can be read from its end, so anything else is first copied into one.
    # That is rare, and `tempfile` is slow to import.
    from tempfile import TemporaryFile

    with _as_text(file) as text, TemporaryFile() as copy:
        while block := text.read(1 << 16):
            copy.write(block.encode("utf-8", "surrogateescape"))
        yield from map(_record_in, json_lines_reversed(copy, wanted))


def may_revise(line: str) -> bool:
    return '"replaces"' in line


def revising_records(path: Path) -> Iterator[Record]:
    """The records that replace an earlier one, found without parsing the others."""
    entries = read_records(path.open("rb"), may_revise)
    return (entry for entry in entries if isinstance(entry, Record) and entry.replaces)


def _record_in(line: Line) -> Record | BadLine:
    if isinstance(line, BadLine):
        return line
    number, fields = line
    try:
        return from_stored(fields)
    except ValueError as error:
        return BadLine(number, str(error))


def _as_text(file: io.BufferedReader) -> TextIO:
    encoding = _encoding(file.peek(4))
    return io.TextIOWrapper(file, encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def _encoding(start: bytes) -> str:
    # A power cut can leave zero bytes in place of the first record, and those would be taken for UTF-32.
    return "utf-8" if start.startswith(bytes(4)) else json.detect_encoding(start)


def _encoding_to_append(start: bytes) -> str:
    """The file's encoding, by a name with which Python keeps its byte order and writes no byte-order mark."""
    name = _encoding(start).removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if start.startswith(codecs.BOM_LE) else "-be")
    return name


def working_directory() -> str | None:
    try:
        return str(Path.cwd())
    except OSError:
        # The directory was deleted while the host ran.
        return None


def _masked(call: Ask, outcome: Outcome) -> Outcome:
    # A host's own frontend may build an answer to a secret question without setting the answer's `secret`.
    secret = {question.id for question in call.questions if question.secret}

    def flagged(answers: list[Answer]) -> list[Answer]:
        return [each.model_copy(update={"secret": True}) if each.id in secret else each for each in answers]

    update = {"answers": flagged(outcome.answers), "progress": flagged(outcome.progress)}
    return outcome.model_copy(update=update).masked()


def _append_line(path: Path, line: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(path, "a+b", buffering=0, opener=_open_privately) as file:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            raise OSError("it is not an ordinary file")
        # A suspended process can keep the lock for ever, so the record is written even if the wait times out.
        # It is a single write in append mode, which does not overwrite another process's record.
        with locked(file.fileno(), _LOCK_WAIT_SECONDS):
            # An editor may have saved the file again in another encoding.
            file.seek(0)
            encoding = _encoding_to_append(file.read(4))
            newline = "\n".encode(encoding)
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - len(newline), 0))
            # A writer that was killed may have left half a line, or half a UTF-16 character. Finish both.
            after_torn_line = b"" if file.read() in (b"", newline) else bytes(-size % len(newline)) + newline
            unwritten = after_torn_line + line.encode(encoding) + newline
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]


def _open_privately(path: str, flags: int) -> int:
    # If the path is a named pipe or a terminal, the flags keep `open` from blocking or taking control of it.
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOCTTY", 0), 0o600)
