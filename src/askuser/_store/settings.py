"""The settings in force: defaults, then the preset, the file, variables, and code or `--set`.

The modules that parse a file and check a value are slow to import, so they wait until there is one.
"""

import os
import sys
import threading
from collections.abc import Mapping
from pathlib import Path

from askuser._model.settings import VARIABLE_PREFIX, Given, Layer, Settings, SettingsError, absolute

_LARGEST_FILE = 1024 * 1024


class Flags(dict[str, object]):
    """Overrides that came from `--set`. They have their own type so that an error can name their source."""


def default_settings_file() -> Path | None:
    """`askuser/config.toml` in the user's config folder, or `None` if the user has no home directory."""
    # platformdirs reads neither of these variables on Windows.
    for variable in ("XDG_CONFIG_HOME", "LOCALAPPDATA") if sys.platform == "win32" else ():
        if (folder := Path(os.environ.get(variable, ""))).is_absolute():
            return folder / "askuser" / "config.toml"
    import platformdirs

    try:
        folder = platformdirs.user_config_path("askuser", appauthor=False)
        # Before 4.12, platformdirs obeys a relative XDG_CONFIG_HOME, which the XDG standard says to ignore.
        usual = "Library/Application Support" if sys.platform == "darwin" else ".config"
        return (folder if folder.is_absolute() else Path.home() / usual / "askuser") / "config.toml"
    except RuntimeError:
        return None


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
        self._base |= {key: Given(value, "preset") for key, value in preset.items()}
        self._file = absolute(file) if file else None
        self._parsed: tuple[bytes, Layer] = (b"", {})
        self._variables = variables
        self._aliases = variable_aliases
        self._lock = threading.Lock()
        self._overrides: Layer = {}
        if overrides:
            self.override(overrides)

    def resolve(self) -> Settings:
        """The settings in force. The file and the environment variables are read again at each call."""
        return Settings(**{key: given.value for key, given in self.explain().items()})

    def explain(self) -> Layer:
        """Each setting, with where it came from."""
        return self._base | self._from_file() | self._from_variables() | self._overrides

    def override(self, changes: Mapping[str, object]) -> Settings:
        """Add overrides. If any is wrong, this raises `SettingsError` and adds none of them."""
        from askuser._store.values import changes_layer

        with self._lock:
            origin = "--set" if isinstance(changes, Flags) else "code"
            self._overrides = self._overrides | changes_layer(changes, origin, self.explain())
            return self.resolve()

    def _from_file(self) -> Layer:
        if self._file is None:
            return {}
        # A change is found by comparing the bytes. A quick edit can leave the size and mtime unchanged.
        content = read_settings_bytes(self._file)
        if content != self._parsed[0]:
            from askuser._store.settings_file import SettingsFile

            self._parsed = (content, SettingsFile(self._file, content).layer())
        return self._parsed[1]

    def _from_variables(self) -> Layer:
        ours = sorted(name for name in os.environ if name.startswith(VARIABLE_PREFIX))
        names = [name for name in (*self._aliases, *ours) if os.environ.get(name, "").strip()]
        if not (self._variables and names):
            return {}
        from askuser._store.values import variables_layer

        return variables_layer(names, self._aliases)
