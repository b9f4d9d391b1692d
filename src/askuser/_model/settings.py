"""The settings, with the native preset's defaults. `docs/settings.md` describes each."""

from typing import Literal, NamedTuple

from askuser._model.base import public


class Settings(NamedTuple):
    enabled: bool = True
    max_questions: int | None = None
    escape: Literal["leave", "stop", "send", "back"] = "leave"
    shortcuts: Literal["auto", "enter", "pause", "instant"] = "auto"
    digit_advance: bool = True
    other: Literal["agent", "always", "never"] = "agent"
    review: Literal["auto", "always", "never"] = "auto"
    help_line: bool = False
    notify_on_ask: bool = False
    unattended: Literal["unavailable", "withhold", "first"] = "unavailable"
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
