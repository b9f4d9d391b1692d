"""What askuser's own drivers share: giving a panel its input, and running the effects that it asks for."""

from collections.abc import Callable

from askuser._panel.events import Click, Input, Key, Move, Paste
from askuser._panel.keymap import is_key_name
from askuser._public_panel import Panel


def deliver(panel: Panel, event: Input, at: float | None) -> None:
    if isinstance(event, Paste):
        panel.paste(event.text, at)
    elif isinstance(event, Click):
        panel.click(event.row, event.column, at)
    elif isinstance(event, Move):
        panel.wheel(event.step, at)
    elif event.text:
        panel.type(event.text, at)
    # `press` types most strings that name no key, so a key with an unknown name is not passed on.
    elif isinstance(event, Key) and is_key_name(event.name):
        panel.press(event.name, at)


def run_effects(
    panel: Panel, max_image_bytes: int, edit: Callable[[str], str | None], suspend: Callable[[], None]
) -> None:
    """Do the I/O that the panel has asked for.

    `edit` runs the external editor on a text, and returns what was saved, or `None` if it failed.
    """
    while effect := panel.effect:
        # These imports are local because they bring in subprocess and tempfile, which most asks never need.
        from askuser._desktop.editor_program import editor_command
        from askuser._desktop.effects import run_desktop_effect

        if effect.kind == "suspend":
            suspend()
            panel.finish_effect()
        elif effect.kind != "edit":
            run_desktop_effect(panel, effect, max_image_bytes)
        elif not editor_command():
            panel.finish_effect(notice="no_editor")
        else:
            text = edit(effect.text)
            panel.finish_effect(text, notice="editor_failed" if text is None else None)
