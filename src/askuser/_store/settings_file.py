"""A settings file's text: read as people save it, and changed without disturbing the rest."""

import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askuser._model.settings import SettingsError
from askuser._store.text_encodings import encoding_of
from askuser._store.values import Given, find_key

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

_MOST_NAMES = 100
_ASSIGNMENT = r"""(?P<start>\s*["']?(?P<name>[\w-]+)["']?\s*=\s*)(?P<value>.*?)(?P<end>\s*#.*|\s*)"""


class SettingsFile:
    """The `content` of the file at `path`. Each method raises `SettingsError` if it is not TOML."""

    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        self._encoding = encoding_of(content)
        try:
            # With surrogateescape, a comment in a legacy code page is read, and written back byte for byte.
            text = content.decode(self._encoding, "surrogateescape")
        except UnicodeError:
            raise SettingsError(f"{path}: this is broken {self._encoding}. Save it as UTF-8.") from None
        endings = set(re.findall(r"\r\n?|\n", text))
        self._newline = endings.pop() if len(endings) == 1 else "\n"
        self._bom = "\ufeff" if text.startswith("\ufeff") else ""
        self._lines = text.removeprefix(self._bom).split(self._newline)

    def entries(self) -> dict[str, Given]:
        """Each key as the file spells it, with its value, which has not been checked yet."""
        entries = {}
        values = self._values()
        if len(values) > _MOST_NAMES:
            raise SettingsError(f"{self._path}: this has {len(values)} keys, so it is not a settings file.")
        for name, value in values.items():
            origin = self._origin(name)
            if isinstance(value, dict | list) and not find_key(name):
                raise SettingsError(f"{origin}: settings stand at the top level, not under {name!r}.")
            if _is_undecoded(value):
                raise SettingsError(f"{origin}: the value of {name!r} is not UTF-8. Save the file as UTF-8.")
            entries[name] = Given(value, origin)
        return entries

    def changed(self, name: str, value: object) -> bytes:
        """The file's new content, with the setting `name` set to `value`, or removed if that is `None`.

        A setting that is already in the file keeps its place, its spelling and its comment.
        """
        from tomlkit.items import Comment

        key = find_key(name) or name
        document = self._parse(replacing=key)
        spellings = [each for each in document if (find_key(each) or each) == key]
        for spelling in spellings:
            # A table or a list may have comments inside it, which replacing it would delete.
            if isinstance(document[spelling], dict | list):
                raise SettingsError(f"{self._origin(spelling)}: this is a table or a list. Edit it by hand.")
        if _is_undecoded(value):
            raise SettingsError(f"{self._path}: {value!r} is not UTF-8, so it cannot be stored.")
        if value is not None:
            document[spellings.pop(0) if spellings else key] = value
        # tomlkit's `del` would also remove the comment at the end of the line, so the body is filtered here.
        document.body[:] = [
            (None, Comment(item.trivia)) if each and each.key in spellings else (each, item)
            for each, item in document.body
            if not each or each.key not in spellings or item.trivia.comment
        ]
        text = document.as_string().replace("\n", self._newline)
        return (self._bom + text).encode(self._encoding, "surrogateescape")

    def _values(self) -> dict[str, Any]:
        # The first paint waits for the settings, and tomllib is much quicker to import than tomlkit.
        # If tomllib fails, tomlkit parses the file again, since its errors give the line as a number.
        if sys.version_info >= (3, 11):
            import tomllib

            with suppress(ValueError, RecursionError):
                return tomllib.loads("\n".join(self._lines))
        return self._parse().unwrap()

    def _parse(self, replacing: str | None = None) -> "TOMLDocument":
        import tomlkit
        from tomlkit.exceptions import ParseError, TOMLKitError

        try:
            return tomlkit.parse("\n".join(self._lines))
        except ParseError as error:
            number = min(error.line, len(self._lines))
            line = self._lines[number - 1]
            cause = str(error).removesuffix(f" at line {error.line} col {error.col}").rstrip(".")
        except (TOMLKitError, RecursionError) as error:
            raise SettingsError(f"{self._path}: this is not TOML: {error}") from None
        if repeated := re.fullmatch(r'Key "(.*)" already exists', cause):
            # tomlkit's line number for a repeated key is past the repeat, so the key's line is looked up.
            raise SettingsError(f"{self._origin(repeated[1])}: {repeated[1]!r} is set again below. Keep one.")
        # If the bad line sets the key that is being replaced, its value is blanked and the file is parsed
        # again. That lets `askuser config escape stop` mend the unquoted `escape = stop`.
        parts = re.fullmatch(_ASSIGNMENT, line) if replacing and len(line) < 1000 else None
        if parts and find_key(parts["name"]) == replacing:
            self._lines[number - 1] = f'{parts["start"]}""{parts["end"]}'
            return self._parse()
        raise SettingsError(
            f"{self._path}, line {number}: {line.strip()[:80]!r} is not TOML: {cause}. {_advice(line)}"
        )

    def _origin(self, name: str) -> str:
        """The file, and the line that sets `name`. The TOML parsers do not keep line numbers."""
        start = re.compile(rf"""[\s\[]*["']?{re.escape(name)}["']?\s*[=.\]]""")
        numbers = (number for number, line in enumerate(self._lines, 1) if start.match(line))
        return f"{self._path}, line {number}" if (number := next(numbers, None)) else str(self._path)


def _is_undecoded(value: object) -> bool:
    return isinstance(value, str) and re.search("[\ud800-\udfff]", value) is not None


def _advice(line: str) -> str:
    line = line.rstrip("\r")
    if "\\" in line:
        return "Put a path with backslashes in single quotes."
    if odd := next((each for each in line if each != "\t" and not each.isprintable()), None):
        return f"It holds the invisible character U+{ord(odd):04X}: type the line again."
    if re.search("[“”‘’]", line):
        return "Use straight quotes."
    return 'Write settings as in escape = "stop" or plain = true, and start comments with #.'
