"""The app's own input widget: the text that was being typed in it, and giving it the focus back."""

from contextlib import ExitStack
from typing import Any

from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, TextArea


class HostInput:
    """The host's text field. `focused` is the widget that had the focus just before the panel took it."""

    def __init__(self, focused: Widget | None, in_place_of: Widget | None) -> None:
        inside = in_place_of.walk_children(Widget, with_self=True) if in_place_of else []
        fields = (each for each in [focused, *inside] if isinstance(each, Input | TextArea))
        self._field = next((each for each in fields if not getattr(each, "read_only", False)), None)
        self._return_to = [focused, self._field]
        self._in_place_of = in_place_of
        self._undo = ExitStack()
        self._line_at_first = self.line

    @property
    def line(self) -> str:
        if self._field is None:
            return ""
        return self._field.text if isinstance(self._field, TextArea) else self._field.value

    @property
    def is_password(self) -> bool:
        return isinstance(self._field, Input) and self._field.password

    @property
    def has_changed(self) -> bool:
        return self.line != self._line_at_first

    def set_password(self, text: str) -> None:
        if isinstance(self._field, Input) and self._field.password and not self.has_changed:
            self._field.value, self._field.cursor_position = text, len(text)

    def hide(self) -> None:
        """Hide and disable the app's `in_place_of` widget. `restore` undoes only what this changed."""
        widget = self._in_place_of
        if widget and widget.display:
            if not widget.styles.inline.has_rule("display"):
                # Setting `display` adds an inline style, which would override the host's CSS from then on.
                self._undo.callback(widget.styles.inline.clear_rule, "display")
            self._undo.callback(setattr, widget, "display", True)
            widget.display = False
        if widget and not widget.disabled:
            # A hidden widget can still take the focus, and a disabled one cannot.
            self._undo.callback(setattr, widget, "disabled", False)
            widget.disabled = True

    def restore(self) -> Widget | None:
        """Undo `hide`, and return the widget that should have the focus again."""
        self._undo.close()
        return next((each for each in self._return_to if each and each.is_attached and each.focusable), None)


def give_focus_back(screen: Screen[Any], widget: Widget | None) -> None:
    """Focus `widget`. An `Input` must not select its text now, or the next key would replace that text."""
    screen.set_focus(widget, scroll_visible=False)
    if isinstance(widget, Input) and widget.select_on_focus:
        # The input has not handled its focus event yet, and this callback is queued behind that event.
        widget.select_on_focus = False
        widget.call_later(setattr, widget, "select_on_focus", True)
