"""Editing a typed answer or note in the person's external editor, `$VISUAL` or `$EDITOR`."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from askuser._desktop.editor_terminal import by_its_own_name, wait_for_enter

_CHECK_EVERY = 0.05
# These commands open the file in a window and return, unless they are given `--wait`.
_NEED_WAIT_FLAG = {"code", "code-insiders", "codium", "cursor", "subl", "zed"}
# If the external editor exits within this many seconds with nothing saved, its window may still be open.
_AT_ONCE = 2.0


def editor_command() -> str:
    return os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()


def edited(text: str, terminal: int | None, is_cancelled: Callable[[], bool], waiting: str) -> str | None:
    """Run the external editor on `text`. Returns what was saved, or `None` if it failed with no change.

    The editor runs on the file descriptor `terminal`, or on our standard streams if that is `None`. If it
    exits at once, the message `waiting` is shown, and the file is read when the person presses enter.
    """
    try:
        # On Windows an editor that is still open keeps its swap file from being deleted.
        with (
            tempfile.TemporaryDirectory(prefix="askuser-", ignore_cleanup_errors=True) as folder,
            by_its_own_name(terminal) as named,
        ):
            path = Path(folder, "answer.txt")
            path.write_text(text, encoding="utf-8", errors="replace")
            written, started_at = path.stat().st_mtime_ns, time.monotonic()
            status = _run([*_command_words(), str(path)], named, is_cancelled)
            is_untouched = path.stat().st_mtime_ns == written and _read(path) == text
            if not status and is_untouched and time.monotonic() - started_at < _AT_ONCE:
                wait_for_enter(waiting, terminal, is_cancelled)
            saved = _read(path)
    except (OSError, ValueError, RuntimeError):
        return None
    if saved == text:
        return None if status else text
    # Editors add a line break at the end of the file, which the person did not type.
    return saved if text.endswith("\n") else saved.removesuffix("\n")


def _read(path: Path) -> str:
    # Three bytes show only a byte-order mark. With more, a pasted NUL would make the text seem to be UTF-16.
    encoding = json.detect_encoding(path.read_bytes()[:3].ljust(3))
    return path.read_text(encoding=encoding, errors="replace")


def _command_words() -> list[str]:
    """The external editor's command. No shell runs it, so `~` and variables are expanded here."""
    program, *arguments = (
        os.path.expandvars(Path(word).expanduser() if word.startswith("~") else word)
        for word in shlex.split(editor_command(), posix=os.name != "nt")
    )
    program = program.strip('"')
    if Path(program).stem.lower() in _NEED_WAIT_FLAG and not {"-w", "--wait"} & set(arguments):
        arguments.append("--wait")
    return [shutil.which(program) or program, *arguments]


def _run(command: list[str], terminal: int | None, is_cancelled: Callable[[], bool]) -> int:
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as editor:
        while True:
            # Ctrl+c is meant for the external editor while it runs. Leaving now would lose what it has saved.
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                return editor.wait(_CHECK_EVERY)
            if is_cancelled():
                editor.terminate()
