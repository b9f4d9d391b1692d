"""Open asks, each kept in a small file beside the transcript so that it survives its process.

`<transcript>.<16 hex digits>.pending` holds the record that the ask would have if the person left now. The
process that owns the ask locks a second file, with `.lock` added to that name. The operating system releases
the lock when the process dies, so an ask whose lock can be taken has been abandoned. The lock is not on the
record's own file, because that file is replaced at every change. The lock file is empty, unless the ask has
ended and its record's file could not be deleted.
"""

import hashlib
import json
import os
import re
import stat
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from askuser._model.ask import Ask
from askuser._model.outcome import check_outcome_fits
from askuser._model.record import Record
from askuser._model.revision import as_revision
from askuser._model.warning import warn
from askuser._store.lock import locked
from askuser._store.record_format import from_stored, to_stored
from askuser._store.transcript import working_directory, write_record
from askuser._wire.quoting import as_json

_KEPT_FOR_SECONDS = 7 * 24 * 3600
# A process that lists the abandoned asks takes each one's lock for a moment. Others wait this long for it.
_LOCK_WAIT_SECONDS = 0.02

_lock_descriptors: set[int] = set()
# The call in each file that has been read, by the file's name. A file's call never changes, so an ask need
# not read the other calls' files again.
_keys: dict[str, bytes] = {}


class _Torn(ValueError):
    """The file is not JSON at all, as after a power cut."""


class PendingFile:
    """The file of one open ask. Nothing is on disk until the first `save`."""

    def __init__(self, transcript: str, path: Path | None = None) -> None:
        self.path = path or Path(f"{transcript}.{os.urandom(8).hex()}.pending")
        self._lock_path = Path(f"{self.path}.lock")
        self._temporary_path = Path(f"{self.path}.tmp")
        self._unlock: ExitStack | None = None
        # `save` runs on a thread of its own, and must not write the file again after `remove`.
        self._writing = threading.RLock()
        self._is_closed = False
        self._has_warned = False

    @property
    def is_claimed(self) -> bool:
        return self._unlock is not None

    def claim(self) -> bool:
        """Take the lock.

        Returns false if a live process has it, or the ask has ended. Only this method can raise `OSError`.
        """
        with ExitStack() as stack:
            descriptor = _open_privately(str(self._lock_path), os.O_RDWR | os.O_CREAT)
            stack.callback(os.close, descriptor)
            _lock_descriptors.add(descriptor)
            stack.callback(_lock_descriptors.discard, descriptor)
            if stack.enter_context(locked(descriptor, _LOCK_WAIT_SECONDS)):
                self._unlock = stack.pop_all()
                if os.fstat(descriptor).st_size:
                    self.remove()
        return self.is_claimed

    def save(self, record: Record) -> None:
        """Replace the file atomically. A failure does not raise, and only the first one gives a warning."""
        with self._writing:
            try:
                if not self._is_closed:
                    self._write(f"{as_json(to_stored(record))}\n".encode())
            except Exception as error:
                if not self._has_warned:
                    self._has_warned = True
                    warn(f"askuser could not keep the open ask in {str(self.path)!r}: {error}")

    def release(self) -> None:
        """Give up the lock but keep the file, so that a later process can resume the ask."""
        with self._writing:
            self._is_closed = True
            if unlock := self._unlock:
                self._unlock = None
                unlock.close()

    def remove(self) -> None:
        with self._writing:
            was_claimed = self.is_claimed
            try:
                for path in (self.path, self._temporary_path) if was_claimed else ():
                    path.unlink(missing_ok=True)
            except OSError:
                # Windows refuses while another process, such as a virus scanner, has the file open.
                self._mark_as_ended()
                self.release()
                return
            # Windows cannot delete a file that is open, so the lock is released first.
            self.release()
            if was_claimed:
                with suppress(OSError):
                    self._lock_path.unlink()

    def _mark_as_ended(self) -> None:
        try:
            with open(self._lock_path, "r+b", opener=_open_privately) as file:
                file.write(b"ended")
        except OSError as error:
            warn(f"askuser could not remove {str(self.path)!r}: {error}")

    def _write(self, content: bytes) -> None:
        if not self.is_claimed:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.claim()
        with open(self._temporary_path, "wb", opener=_open_privately) as file:
            file.write(content)
        self._temporary_path.replace(self.path)


def abandoned_asks(transcript: str, *, all_directories: bool) -> list[Record]:
    """The records of the asks whose process has gone, oldest first."""
    records, here = [], working_directory()
    paths = [Path(transcript).with_name(name) for name in _names_beside(transcript)]
    for file, record in _claimed(transcript, paths, lambda each: all_directories or each.directory == here):
        file.release()
        records.append(record)
    return sorted(records, key=lambda record: record.asked_at)


def take_abandoned(
    transcript: str, call: Ask, is_wanted: Callable[[Record], bool]
) -> tuple[PendingFile, Record] | None:
    """The latest abandoned ask of `call` that `is_wanted` accepts. The caller must release or remove it."""
    key = _key(call)
    names = [name for name in _names_beside(transcript) if _keys.get(name, key) == key]
    paths = [Path(transcript).with_name(name) for name in names]
    found = list(_claimed(transcript, paths, lambda each: _key(each.call) == key and is_wanted(each)))
    for file, _ in found[:-1]:
        file.release()
    return found[-1] if found else None


def _key(call: Ask) -> bytes:
    # Some providers reuse a call's id, so the id alone is not enough.
    return hashlib.sha256(json.dumps(call.model_dump(include={"id", "asker", "questions"})).encode()).digest()


def _claimed(
    transcript: str, paths: list[Path], is_wanted: Callable[[Record], bool]
) -> Iterator[tuple[PendingFile, Record]]:
    """Lock and yield each ask of a dead process that `is_wanted` accepts, oldest first. Stale ones expire."""
    for changed_at, path in sorted((_changed_at(path), path) for path in paths):
        file = PendingFile(transcript, path)
        try:
            if time.time() - changed_at > _KEPT_FOR_SECONDS:
                _expire(transcript, file)
                continue
            _keys[path.name] = _key((record := _read(path)).call)
            if is_wanted(record) and file.claim():
                # It is read again, since its owner may have changed it just before it died.
                yield file, _read(path)
        except FileNotFoundError:
            # The ask has ended since the folder was listed, or never got as far as its first save.
            if file.is_claimed:
                file.remove()
        except (OSError, ValueError) as error:
            file.release()
            warn(f"askuser cannot take up the open ask in {str(path)!r}: {error}")


def _names_beside(transcript: str) -> set[str]:
    """The name of each ask's file. A process that was killed during its first save leaves only the lock's."""
    pattern = re.compile(rf"({re.escape(Path(transcript).name)}\.[0-9a-f]{{16}}\.pending)(\.lock)?")
    try:
        names = os.listdir(Path(transcript).parent)  # noqa: PTH208  A `Path` for each file would be slow.
    except OSError:
        return set()
    return {found[1] for found in map(pattern.fullmatch, names) if found}


def _changed_at(path: Path) -> float:
    for each in (path, Path(f"{path}.lock")):
        with suppress(OSError):
            return each.lstat().st_mtime
    return time.time()


def _read(path: Path) -> Record:
    """Raises `ValueError`, with the reason, if the file is not this user's record of an ask."""
    status = path.lstat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is not an ordinary file")
    if hasattr(os, "geteuid") and status.st_uid != os.geteuid():
        raise ValueError("it belongs to another user")
    try:
        fields = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise _Torn("it is cut short, or is not JSON") from None
    record = from_stored(fields if isinstance(fields, dict) else {})
    check_outcome_fits(record.call, record.outcome)
    if record.outcome.status != "cancelled":
        raise ValueError(f"it is the record of an ask that was {record.outcome.status}, not of an open one")
    return record


def _expire(transcript: str, file: PendingFile) -> None:
    """Move an old ask that nobody resumed into the transcript. One that is still open is left alone."""
    if not file.claim():
        return
    # A file that is not JSON is removed. JSON that cannot be read stays, since a newer askuser may read it.
    with suppress(_Torn):
        if not move_to_transcript(transcript, _read(file.path)):
            file.release()
            return
    file.remove()


def move_to_transcript(transcript: str, record: Record) -> bool:
    """Record an abandoned ask as cancelled. Returns false if the transcript could not be written."""
    if record.sent:
        # `sent` is set only if the process wrote this ask to the transcript itself, just before it died.
        return True
    outcome = as_revision(record.call, record.replaces, record.outcome) if record.replaces else record.outcome
    # The ask sent nothing, so it replaces no earlier answers.
    return write_record(transcript, record.model_copy(update={"outcome": outcome, "replaces": None}))


def _open_privately(path: str, flags: int) -> int:
    # The folder may be shared with other users, who could leave a link or a named pipe under this name.
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0), 0o600)


def _drop_locks_in_child() -> None:
    """A forked child shares its parent's locks, and would keep an ask open after the parent had died."""
    # The descriptors stay valid, since the child still has the objects that will close them.
    for descriptor in _lock_descriptors:
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, descriptor, inheritable=False)
        os.close(nothing)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_drop_locks_in_child)
