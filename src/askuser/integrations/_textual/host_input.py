"""The host's side of the keyboard: the line that was being typed, and where the focus goes back to."""

from textual.widget import Widget
from textual.widgets import Input, TextArea


class HostInput:
    """Made as the panel takes the focus from `focused`. `in_place_of` is hidden until `restore`."""

    def __init__(self, focused: Widget | None, in_place_of: Widget | None) -> None:
        inside = in_place_of.walk_children(Widget, with_self=True) if in_place_of else []
        fields = (each for each in [focused, *inside] if isinstance(each, Input | TextArea))
        self._field = next((each for each in fields if not getattr(each, "read_only", False)), None)
        self._return_to = [focused, self._field]
        self._in_place_of = in_place_of
        self._was = (in_place_of.display, in_place_of.disabled) if in_place_of else (True, False)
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

    def hide(self) -> None:
        if self._in_place_of:
            # A hidden widget can still take the focus, and a disabled one cannot.
            self._in_place_of.display, self._in_place_of.disabled = False, True

    def restore(self) -> Widget | None:
        """Undo `hide`, and return the widget that should have the focus again."""
        if self._in_place_of:
            self._in_place_of.display, self._in_place_of.disabled = self._was
        return next((each for each in self._return_to if each and each.is_attached and each.focusable), None)
