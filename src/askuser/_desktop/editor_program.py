"""Editing a draft in `$VISUAL` or `$EDITOR`."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_CHECK_EVERY = 0.05


def editor_command() -> str:
    return os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()


def edited(text: str, terminal: int | None, is_cancelled: Callable[[], bool]) -> str | None:
    """The text as it was saved, or `None` if the editor failed and saved nothing new."""
    try:
        words = shlex.split(editor_command(), posix=os.name != "nt")
        program = shutil.which(words[0].strip('"')) or words[0]
        with tempfile.TemporaryDirectory(prefix="askuser-") as folder:
            path = Path(folder, "answer.txt")
            path.write_text(text, encoding="utf-8", errors="replace")
            status = _run([program, *words[1:], str(path)], terminal, is_cancelled)
            saved = path.read_text(encoding="utf-8-sig", errors="replace")
    except (OSError, ValueError):
        return None
    if saved == text:
        return None if status else text
    # Editors end the last line, which the person did not type.
    return saved if text.endswith("\n") else saved.removesuffix("\n")


def _run(command: list[str], terminal: int | None, is_cancelled: Callable[[], bool]) -> int:
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as editor:
        while True:
            # Ctrl+c is the editor's own while it runs. Leaving now would lose what it has saved.
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                return editor.wait(_CHECK_EVERY)
            if is_cancelled():
                editor.terminate()
