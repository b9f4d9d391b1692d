"""The settings, their native defaults, and what a source gives. `docs/settings.md` describes each."""

import os
from pathlib import Path
from typing import Any, Literal, NamedTuple

from askuser._model.base import public

VARIABLE_PREFIX = "ASKUSER_"


class Settings(NamedTuple):
    enabled: bool = True
    max_questions: int | None = None
    escape: Literal["leave", "stop", "send", "back"] = "leave"
    shortcuts: Literal["enter", "pause"] = "enter"
    digit_advance: bool = True
    other: Literal["agent", "always", "never"] = "agent"
    review: Literal["auto", "always", "never"] = "auto"
    help_line: bool = False
    notify_on_ask: bool = False
    headless: bool = False
    unattended: Literal["unavailable", "withhold", "first", "inbox"] = "unavailable"
    inbox: bool = False
    inbox_approvals: bool = False
    timeout: float = 0
    settle_ms: int = 400
    esc_ms: int = 50
    # This many bytes are 5 MB in base64, which every provider accepts.
    max_image_bytes: int = 3_750_000
    markdown: bool = True
    plain: bool = False
    ascii: bool = False
    fullscreen: bool = False
    transcript: str | None = None


@public
class SettingsError(ValueError):
    """A setting is wrong. The message names it, says where it came from, and suggests a right one."""


class Given(NamedTuple):
    """A setting's value, and where it came from, in words such as "variable ASKUSER_PLAIN"."""

    value: Any
    origin: str


Layer = dict[str, Given]


def absolute(path: str | os.PathLike[str], folder: Path | None = None) -> Path:
    """`path` made absolute, with `~` expanded. A relative one starts from `folder`, or else the cwd."""
    # Unlike `Path.expanduser`, this does not raise if the user has no home directory.
    expanded = os.path.expanduser(path)  # noqa: PTH111
    return (folder / expanded if folder else Path(expanded)).absolute()
