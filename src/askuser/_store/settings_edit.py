"""Changing one setting in the file. Writers take turns, and the file is replaced atomically."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from askuser._model.settings import Settings, SettingsError
from askuser._store.lock import locked
from askuser._store.settings import read_settings_bytes
from askuser._store.settings_file import SettingsFile
from askuser._store.values import checked_key, checked_value, is_toggle

_ORIGIN = "config"
_LOCK_WAIT_SECONDS = 10.0


def store_setting(path: Path, name: str, text: str, *, preset: Mapping[str, object]) -> None:
    """Store a value, or flip a boolean setting with "toggle".

    It works even if the file's other settings are wrong.
    """
    key = checked_key(name, _ORIGIN)
    toggles = is_toggle(key, text)
    value = None if toggles else checked_value(key, text, _ORIGIN)
    if key == "transcript" and value and text.startswith(("~", "$", "%")):
        # A path is stored as an absolute one, since in the file a relative one would start from the file's
        # folder. But one that starts with `~` or a variable is kept, so that it works on any machine.
        value = text
    with _sole_writer(path):
        file = SettingsFile(path, read_settings_bytes(path))
        if toggles:
            stored = file.layer(only=key).get(key)
            value = not (stored.value if stored else preset.get(key, getattr(Settings(), key)))
        # TOML has no null, so `None` is stored as the word "none".
        _replace(path, file.changed(key, "none" if value is None else value))


def unset_setting(path: Path, name: str) -> None:
    """Remove the key `name` from the file, even if it is misspelt there and so is not a setting."""
    with _sole_writer(path):
        content = read_settings_bytes(path)
        changed = SettingsFile(path, content).changed(name, None)
        if changed != content:
            _replace(path, changed)
        else:
            checked_key(name, _ORIGIN)


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    # The lock is on a separate file, since a lock on the settings file would be lost when that is replaced.
    with (
        path.with_name(f".{path.name}.lock").open("ab") as lock,
        locked(lock.fileno(), _LOCK_WAIT_SECONDS) as ours,
    ):
        if not ours:
            raise SettingsError(f"{path}: another process is changing this file. Nothing was stored.")
        yield


def _replace(path: Path, content: bytes) -> None:
    target = path.resolve()
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise SettingsError(f"{path}: this file is read-only. Nothing was stored.")
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if target.exists():
            shutil.copymode(target, draft)
            if sys.platform != "win32":
                with suppress(PermissionError):
                    os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        _rename(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    # Windows refuses to replace a file while another process has it open, so this retries for two seconds.
    for _ in range(100):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.02)
    draft.replace(target)
