"""The effects that need no terminal: finding dropped files, and reading the clipboard."""

from askuser._control.events import Attached, Effect, Event, FindFiles, Notice, Paste, ReadClipboard, Typed
from askuser._desktop.clipboard import copied_file, read_image, read_text
from askuser._desktop.dropped_files import find_dropped
from askuser._desktop.images import AttachError


def run_desktop_effect(effect: Effect, max_image_bytes: int) -> list[Event]:
    if isinstance(effect, FindFiles):
        attachments, reason = find_dropped(effect.text, max_image_bytes)
        return [
            Attached(attachments) if attachments else Typed(effect.text),
            *([Notice(reason)] if reason else []),
        ]
    if isinstance(effect, ReadClipboard):
        # Finder puts a copied file's icon on the clipboard as an image, so a file is looked for first.
        if path := copied_file():
            return [Paste(path)]
        try:
            return [Attached([read_image(max_image_bytes)])]
        except AttachError as error:
            text = read_text() if error.reason in ("no_image", "image_format", "images_off") else ""
            return [Paste(text) if text else Notice(error.reason)]
    return []
