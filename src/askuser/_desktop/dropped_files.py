"""Files dropped on the terminal, which arrive as their paths, pasted or typed in one burst."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from askuser._desktop.images import SIGNATURE_BYTES, AttachError, Reason, image_attachment, media_type
from askuser._model.outcome import Attachment

_LONGEST_DROP = 16 * 1024
_MOST_FILES = 64
_IMAGE_SUFFIXES = {
    ".avif",
    ".bmp",
    ".gif",
    ".heic",
    ".heif",
    ".jpeg",
    ".jpg",
    ".png",
    ".tif",
    ".tiff",
    ".webp",
}


class Dropped(NamedTuple):
    """The files that a paste names, if any. `reason` says why an image had to be attached by its path."""

    attachments: list[Attachment]
    reason: Reason | None = None


def find_dropped(text: str, max_image_bytes: int) -> Dropped:
    """The files that `text` names, if it is nothing but paths of existing files. Never raises."""
    if len(text) > _LONGEST_DROP:
        return Dropped([])
    paths: list[Path] = []
    for line in filter(str.strip, re.split(r"[\r\n]", text)):
        found = _files_in(line.strip())
        paths += found
        if not found or len(paths) > _MOST_FILES:
            return Dropped([])
    attachments, reason = [], None
    for path in paths:
        attachment = None
        try:
            attachment = _image(path, max_image_bytes)
        except AttachError as error:
            reason = reason or error.reason
        except OSError:
            # The file is attached by its path, which the host may be able to read where we could not.
            pass
        attachments.append(attachment or Attachment.model_construct(token="", kind="file", path=str(path)))
    return Dropped(attachments, reason)


def windows_path(word: str) -> str | None:
    """`word` as a Windows path. A device or a network share gives `None`, since looking one up can hang."""
    # Git Bash writes the drive `C:` as `/c`, and Cygwin as `/cygdrive/c`.
    word = re.sub(r"^(?:/cygdrive)?/([A-Za-z])/", lambda drive: f"{drive[1].upper()}:/", word)
    word = re.sub(r"^(/|\\\\\?\\)(?=[A-Za-z]:)", "", word).replace("/", "\\")
    is_remote = word.startswith(("\\\\", "\\??\\"))
    return None if is_remote and not word.lower().startswith(("\\\\wsl$\\", "\\\\wsl.localhost\\")) else word


def _files_in(line: str) -> list[Path]:
    for words in _readings(line):
        files = []
        for word in words:
            if (file := _existing_file(word)) is None:
                break
            files.append(file)
        else:
            return files
    return []


def _readings(line: str) -> Iterator[list[str]]:
    """`line` split into paths, once for each way in which terminals and file managers quote them."""
    yield [line]
    # For PowerShell, a terminal puts `&` before a quoted path, and doubles the quotes inside it.
    words = re.findall(r""""([^"]*)"|'((?:[^']|'')*)'|([^ \t]+)""", re.sub(r"^& (?=['\"])", "", line))
    yield [double or single.replace("''", "'") or bare for double, single, bare in words]
    # VS Code may put a backslash before a quote inside single quotes, which `shlex` does not read.
    if quoted := re.fullmatch(r"\$?'(.*)'", line):
        yield [re.sub(r"\\(['\\])", r"\1", quoted[1])]
    with suppress(ValueError):
        yield shlex.split(line)


def _existing_file(word: str) -> Path | None:
    try:
        local = _local_path(word)
        # A name with no path separator in it is taken as text, even if a file has that name.
        if local is None or os.sep not in local:
            return None
        path = Path(local).expanduser() if local.startswith(f"~{os.sep}") else Path(local)
        if not path.is_file():
            return None
        return path.resolve() if ".." in path.parts else path.absolute()
    except (OSError, ValueError, RuntimeError):
        return None


def _local_path(word: str) -> str | None:
    if url := re.fullmatch(r"(?i)file:(?://(?:localhost)?)?(/(?!/).*)", word):
        word = unquote(url[1], errors="strict")
    if sys.platform == "win32":
        return windows_path(word)
    if os.environ.get("WSL_DISTRO_NAME") and (drive := re.fullmatch(r"/?([A-Za-z]):[\\/](.*)", word)):
        return f"/mnt/{drive[1].lower()}/" + drive[2].replace("\\", "/")
    return word


def _image(path: Path, max_bytes: int) -> Attachment | None:
    # Files under /proc report a size of zero. Reading one can block, or take its content from another reader.
    if path.stat().st_size == 0:
        return None
    with open(
        path, "rb", opener=lambda name, flags: os.open(name, flags | getattr(os, "O_NONBLOCK", 0))
    ) as file:
        start = file.read(SIGNATURE_BYTES) or b""
        if not media_type(start) and path.suffix.lower() not in _IMAGE_SUFFIXES:
            return None
        if max_bytes <= 0:
            raise AttachError("images_off")
        return image_attachment(start + file.read(max_bytes), max_bytes, str(path))
