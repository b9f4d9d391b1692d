"""The controller's effects that reach outside: files, the clipboard, an editor, the shell."""

from collections.abc import Callable

from askuser._control.events import (
    Attached,
    Effect,
    Event,
    FindFiles,
    Notice,
    OpenEditor,
    ReadClipboard,
    Rewritten,
    Suspend,
    Typed,
)
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.output.live import PanelLive


def run_effect(
    effect: Effect,
    max_image_bytes: int,
    live: PanelLive,
    keyboard: Keyboard,
    is_cancelled: Callable[[], bool],
) -> list[Event]:
    if isinstance(effect, FindFiles):
        return _files_or_text(effect.text, max_image_bytes)
    if isinstance(effect, ReadClipboard):
        return [_clipboard_image(max_image_bytes)]
    if isinstance(effect, OpenEditor):
        from askuser._desktop.editor_program import edited, editor_command

        if not editor_command():
            return [Notice("no_editor")]
        with live.paused(is_cancelled):
            text = edited(effect.text, keyboard.descriptor, is_cancelled)
        return [Notice("editor_failed") if text is None else Rewritten(text)]
    if isinstance(effect, Suspend):
        with live.paused(is_cancelled):
            keyboard.suspend()
    return []


def _files_or_text(text: str, max_image_bytes: int) -> list[Event]:
    from askuser._desktop.dropped_files import find_dropped

    attachments, reason = find_dropped(text, max_image_bytes)
    return [Attached(attachments) if attachments else Typed(text), *([Notice(reason)] if reason else [])]


def _clipboard_image(max_image_bytes: int) -> Event:
    from askuser._desktop.clipboard import read_image
    from askuser._desktop.images import AttachError

    try:
        return Attached([read_image(max_image_bytes)])
    except AttachError as error:
        return Notice(error.reason)
