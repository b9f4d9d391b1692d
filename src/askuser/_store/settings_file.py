"""A settings file's text: read as people save it, and changed without disturbing the rest."""

import re
from pathlib import Path

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from askuser._model.settings import SettingsError
from askuser._store.encoding import sniff_encoding
from askuser._store.values import Given, find_key


class SettingsFile:
    """The parsed `content` of the file at `path`. Raises `SettingsError` if it is not TOML."""

    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        self._encoding, self._mark = sniff_encoding(content)
        try:
            # A comment in a legacy code page does no harm, and is written back as it was.
            text = content.removeprefix(self._mark).decode(self._encoding, "surrogateescape")
        except UnicodeError:
            raise SettingsError(f"{path}: this is broken {self._encoding}. Save it as UTF-8.") from None
        endings = set(re.findall(r"\r\n?|\n", text))
        self._newline = endings.pop() if len(endings) == 1 else "\n"
        text = text.replace(self._newline, "\n")
        self._lines = text.split("\n")
        try:
            self._document = tomlkit.parse(text)
        except TOMLKitError as error:
            raise self._not_toml(error) from None

    def entries(self) -> dict[str, Given]:
        """Each name as it is written, with its unchecked value."""
        entries = {}
        for name, value in self._document.unwrap().items():
            origin = self._origin(name)
            if isinstance(value, dict) and not find_key(name):
                raise SettingsError(f"{origin}: settings stand at the top level, not in the table {name!r}.")
            if isinstance(value, str) and re.search("[\udc80-\udcff]", value):
                raise SettingsError(f"{origin}: the value of {name!r} is not UTF-8. Save the file as UTF-8.")
            entries[name] = Given(value, origin)
        return entries

    def _origin(self, name: str) -> str:
        # tomlkit keeps no positions.
        start = re.compile(rf"""[\s\[]*["']?{re.escape(name)}["']?\s*[=.\]]""")
        numbers = (number for number, line in enumerate(self._lines, 1) if start.match(line))
        return f"{self._path}, line {number}" if (number := next(numbers, None)) else str(self._path)

    def _not_toml(self, error: TOMLKitError) -> SettingsError:
        where = f"{self._path}, line {error.line}" if isinstance(error, ParseError) else self._path
        return SettingsError(f"{where}: this is not TOML: {error}")
