"""The folder in which each offered ask has an entry: a socket, or on Windows a file that names a pipe."""

import os
import re
import stat
import sys
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path

from askuser._inbox.messages import Link

_ENTRY = re.compile(r"\d{1,9}-[0-9a-f]{6}\.ask")
_BACKLOG = 64


def location() -> Path:
    if named := os.environ.get("ASKUSER_INBOX_FOLDER"):
        return Path(named).expanduser().absolute()
    if sys.platform == "win32":
        return Path.home() / "AppData" / "Local" / "askuser" / "inbox"
    # `TMPDIR` and `XDG_RUNTIME_DIR` are not used, because they differ between a desktop, ssh and cron.
    return Path(f"/tmp/askuser-inbox-{os.geteuid()}")


def entries() -> list[Path]:
    """Raises `OSError` if the folder cannot be trusted."""
    folder = location()
    try:
        _check_is_private(folder)
        return [each for each in folder.iterdir() if _ENTRY.fullmatch(each.name)]
    except FileNotFoundError:
        return []


def listen() -> tuple[Path, Listener]:
    """Make a new entry. Raises `OSError` if it cannot be made, or the folder cannot be trusted."""
    folder = location()
    folder.mkdir(0o700, parents=True, exist_ok=True)
    _check_is_private(folder)
    entry = folder / f"{os.getpid()}-{os.urandom(3).hex()}.ask"
    listener = Listener(_address(entry), backlog=_BACKLOG)
    if sys.platform == "win32":
        entry.touch()
    else:
        entry.chmod(0o600)
    return entry, listener


def connect(entry: Path) -> Link:
    """Raises `OSError` if nobody listens there. An entry that a dead process has left is then removed."""
    try:
        return Client(_address(entry))
    except (ConnectionRefusedError, FileNotFoundError):
        if _is_abandoned(entry):
            remove(entry)
        raise


def remove(entry: Path) -> None:
    with suppress(OSError):
        entry.unlink()


def _address(entry: Path) -> str:
    return rf"\\.\pipe\askuser-{entry.name}" if sys.platform == "win32" else str(entry)


def _is_abandoned(entry: Path) -> bool:
    if sys.platform != "win32":
        # A live process also refuses just before it starts to listen, and on macOS while its backlog is full.
        with suppress(ProcessLookupError, PermissionError):
            os.kill(int(entry.name.partition("-")[0]), 0)
            return False
    return True


def _check_is_private(folder: Path) -> None:
    if sys.platform != "win32":
        found = folder.stat()
        # The owner of a link could point it elsewhere after this check.
        if {found.st_uid, folder.lstat().st_uid} != {os.geteuid()}:
            raise PermissionError(f"the inbox folder {folder} belongs to someone else")
        if found.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
            raise PermissionError(f"others can write to the inbox folder {folder}: chmod it to 700")
