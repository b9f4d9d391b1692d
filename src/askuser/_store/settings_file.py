"""A settings file's text: read as people save it, and changed without disturbing the rest."""

import json
import re
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment

from askuser._model.settings import Given, Layer, SettingsError
from askuser._store.values import checked_key, find_key, stored_layer


class SettingsFile:
    """The `content` of the file at `path`. Raises `SettingsError` if it is not TOML."""

    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        self._encoding = json.detect_encoding(content)
        try:
            # With surrogateescape, a comment in a legacy code page is read, and written back byte for byte.
            text = content.decode(self._encoding, "surrogateescape")
            self._newline = "\r\n" if "\r\n" in text else "\n"
            self._lines = re.split(r"\r\n?|\n", text)
            self._document = tomlkit.parse("\n".join(self._lines))
        except (UnicodeError, TOMLKitError, RecursionError) as error:
            raise SettingsError(f"{path}: this is not TOML: {error}") from None

    def layer(self, only: str | None = None) -> Layer:
        """The file's settings, or `only` that one."""
        entries = {}
        for name, value in self._document.unwrap().items():
            if only in (None, find_key(name)):
                self._check_plain(name, value)
                origin = self._origin(name)
                # Stopping at the first unknown key keeps a large file of some other kind quick to refuse.
                checked_key(name, origin)
                entries[name] = Given(value, origin)
        return stored_layer(entries, self._path.parent)

    def changed(self, name: str, value: object) -> bytes:
        """The file's new content, with the setting `name` set to `value`, or removed if that is `None`.

        A setting that is already in the file keeps its place, its spelling and its comment.
        """
        key, document = find_key(name) or name, self._document
        spellings = [each for each in document if (find_key(each) or each) == key]
        for spelling in spellings:
            # A table or a list may have comments inside it, which replacing it would delete.
            if isinstance(document[spelling], dict | list):
                raise SettingsError(f"{self._origin(spelling)}: this is a table or a list. Edit it by hand.")
        self._check_plain(key, value)
        if value is not None:
            document[spellings.pop(0) if spellings else key] = value
        # tomlkit's `del` would also remove the comment at the end of the line, so the body is filtered here.
        document.body[:] = [
            (None, Comment(item.trivia)) if each and each.key in spellings else (each, item)
            for each, item in document.body
            if not each or each.key not in spellings or item.trivia.comment
        ]
        return document.as_string().replace("\n", self._newline).encode(self._encoding, "surrogateescape")

    def _check_plain(self, name: str, value: object) -> None:
        if isinstance(value, dict):
            raise SettingsError(f"{self._origin(name)}: settings stand at the top level, not under {name!r}.")
        if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
            raise SettingsError(f"{self._origin(name)}: the value of {name!r} is not UTF-8.")

    def _origin(self, name: str) -> str:
        """The file, and the line that sets `name`. tomlkit does not keep line numbers."""
        start = re.compile(rf"""[\s\[]*["']?{re.escape(name)}["']?\s*[=.\]]""")
        numbers = (number for number, line in enumerate(self._lines, 1) if start.match(line))
        return f"{self._path}, line {number}" if (number := next(numbers, None)) else str(self._path)
