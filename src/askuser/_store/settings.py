"""The settings in force: defaults, then the preset, the file, variables, and code or `--set`."""

import os
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from askuser._model.settings import Settings, SettingsError
from askuser._store.values import Given, checked_key, checked_value, find_key, is_toggle, mistyped_key

_PREFIX = "ASKUSER_"
_LARGEST_FILE = 1024 * 1024

Layer = dict[str, Given]


class Flags(dict[str, object]):
    """Overrides that came from `--set`. They have their own type so that an error can name their source."""


def default_settings_file() -> str:
    """`askuser/config.toml` in the user's config folder."""
    # The platformdirs package does this too, but importing it would delay the command's first paint.
    if Path(named := os.environ.get("XDG_CONFIG_HOME", "")).is_absolute():
        folder = named
    elif sys.platform == "win32":
        folder = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        folder = "~/Library/Application Support"
    else:
        folder = "~/.config"
    return str(absolute(folder) / "askuser" / "config.toml")


def absolute(path: str | os.PathLike[str], folder: Path | None = None) -> Path:
    """`path` made absolute, with `~` expanded. A relative one starts from `folder`, or else the cwd."""
    # Unlike `Path.expanduser`, this does not raise if the user has no home directory.
    expanded = os.path.expanduser(path)  # noqa: PTH111
    return (folder / expanded if folder else Path(expanded)).absolute()


def read_settings_bytes(path: Path) -> bytes:
    """The content of a settings file. A missing file is an empty one."""
    try:
        if path.is_dir() or path.is_fifo():
            raise SettingsError(f"{path}: a settings file must be an ordinary file, not a folder or a pipe.")
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise SettingsError(f"{path}: the settings cannot be read: {error.strerror}.") from None
    if len(content) > _LARGEST_FILE:
        raise SettingsError(f"{path}: this is over 1 MiB, so it is not a settings file.")
    return content


class Layers:
    """Every source of settings, each of which wins over the one before.

    `variable_aliases` maps the name of another program's environment variable to the setting that it sets.
    """

    def __init__(
        self,
        *,
        preset: Mapping[str, object],
        file: str | os.PathLike[str] | None,
        variables: bool,
        variable_aliases: Mapping[str, str],
        overrides: Mapping[str, object],
    ) -> None:
        self._base = {key: Given(value, "default") for key, value in Settings()._asdict().items()}
        self._base |= _checked({name: Given(value, "preset") for name, value in preset.items()})
        self._file = absolute(file) if file else None
        self._parsed: tuple[bytes, Layer] = (b"", {})
        self._variables = variables
        self._aliases = dict(variable_aliases)
        self._lock = threading.Lock()
        self._overrides: Layer = {}
        self._overrides = self._with(overrides)

    def resolve(self) -> Settings:
        """The settings in force. The file and the environment variables are read again at each call."""
        return _settings(self.explain())

    def explain(self) -> Layer:
        """Each setting, with where it came from."""
        return self._below_overrides() | self._overrides

    def override(self, changes: Mapping[str, object]) -> Settings:
        """Add overrides. If any is wrong, this raises `SettingsError` and adds none of them."""
        with self._lock:
            overrides = self._with(changes)
            settings = _settings(self._below_overrides() | overrides)
            self._overrides = overrides
        return settings

    def _with(self, changes: Mapping[str, object]) -> Layer:
        origin = "--set" if isinstance(changes, Flags) else "code"
        overrides = dict(self._overrides)
        for name, value in changes.items():
            key = checked_key(name, origin)
            if is_toggle(key, value):
                value = not (self._below_overrides() | overrides)[key].value
            overrides |= _checked({key: Given(value, origin)})
        return overrides

    def _below_overrides(self) -> Layer:
        return self._base | self._from_file() | self._from_variables()

    def _from_file(self) -> Layer:
        if self._file is None:
            return {}
        # A change is found by comparing the bytes. A quick edit can leave the size and mtime unchanged.
        content = read_settings_bytes(self._file)
        known, layer = self._parsed
        if content != known:
            from askuser._store.settings_file import SettingsFile

            layer = _checked(SettingsFile(self._file, content).entries(), self._file.parent)
            self._parsed = (content, layer)
        return layer

    def _from_variables(self) -> Layer:
        if not self._variables:
            return {}
        keys = dict(self._aliases)
        for name in sorted(name for name in os.environ if name.startswith(_PREFIX)):
            spelled = name.removeprefix(_PREFIX)
            if key := find_key(spelled):
                keys[name] = key
            elif name not in keys and os.environ.get(name) and (meant := mistyped_key(spelled)):
                # Only a near miss is an error. Any other ASKUSER_ variable may belong to the host.
                raise SettingsError(
                    f"variable {name}: this is not a setting. Did you mean {_PREFIX}{meant.upper()}?"
                )
        return _checked(
            {
                key: Given(value, f"variable {name}")
                for name, key in keys.items()
                if (value := os.environ.get(name, "").strip())
            }
        )


def _checked(entries: Layer, folder: Path | None = None) -> Layer:
    layer: Layer = {}
    for name, (given, origin) in entries.items():
        key = checked_key(name, origin)
        if key in layer:
            raise SettingsError(f"{origin}: {name!r} sets {key} again, after {layer[key].origin}. Keep one.")
        value = checked_value(key, given, origin)
        if key == "transcript" and isinstance(value, str):
            value = str(absolute(value, folder))
        layer[key] = Given(value, origin)
    return layer


def _settings(layer: Layer) -> Settings:
    values: dict[str, Any] = {key: given.value for key, given in layer.items()}
    return Settings(**values)
