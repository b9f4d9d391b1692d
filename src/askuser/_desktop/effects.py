"""The effects that need no terminal: finding dropped files, and reading the clipboard."""

from askuser._desktop.clipboard import copied_file, read_image, read_text
from askuser._desktop.dropped_files import find_dropped
from askuser._desktop.images import AttachError
from askuser._panel.effect import Effect
from askuser._public_panel import Panel


def run_desktop_effect(panel: Panel, effect: Effect, max_image_bytes: int) -> None:
    if effect.kind == "find_files":
        attachments, reason = find_dropped(effect.text, max_image_bytes)
        panel.finish_effect(attachments=attachments, notice=reason or None)
    # Finder puts a copied file's icon on the clipboard as an image, so a file is looked for first.
    elif path := copied_file():
        panel.finish_effect(path)
    else:
        try:
            panel.finish_effect(attachments=[read_image(max_image_bytes)])
        except AttachError as error:
            text = read_text() if error.reason in ("no_image", "image_format", "images_off") else ""
            panel.finish_effect(text or None, notice=None if text else error.reason)
