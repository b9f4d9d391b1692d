"""Drives one panel as a Textual widget, from the first paint to the read-back."""

from collections.abc import Callable

from textual import events
from textual.app import SuspendNotSupported
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input as LineInput
from textual.widgets import TextArea

from askuser._control.events import Click, Input, Move, Paste
from askuser._desktop.editor_program import edited
from askuser._frontends.driving import deliver, run_effects
from askuser._frontends.open_ask import OpenAsk
from askuser._model.outcome import Outcome
from askuser._view.drawn_cursor import with_drawn_cursor
from askuser._view.rows import Frame, segments
from askuser._view.scrollback_record import ReadBack
from askuser._view.words import say
from askuser.integrations._textual.colours import themed
from askuser.integrations._textual.keys import panel_key


def _now() -> float:
    """The time on the clock that stamps Textual's events, which differs between platforms."""
    return Message().time


class AskUserPanel(Widget, can_focus=True):
    """`on_end` is called once: when it is closed, or when it is unmounted first."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    AskUserPanel {
        height: auto;
        &.-unfocused { text-opacity: 60%; }
    }
    """

    def __init__(self, ask: OpenAsk, on_end: Callable[[], None]) -> None:
        super().__init__()
        self.panel = ask.panel("person")
        self.was_closed = False
        self._ask = ask
        self._on_end = on_end
        self._read_back: ReadBack | None = None
        self._frame: Frame | None = None
        self._themed = ask.design.styles
        self._room = (0, 0)
        self._has_opened = False
        self._is_line_changed = False
        self._timer: Timer | None = None
        self._took_focus_from: Widget | None = None
        self._line = ""
        self._must_reveal = True

    def outcome(self) -> Outcome:
        """If the host has changed its input since the panel opened, its end is not what the person erased."""
        outcome = self.panel.cancel()
        return outcome.model_copy(update={"erased": 0}) if self._is_line_changed else outcome

    def close(self) -> None:
        """End the ask if it is still open, give the focus back, and turn into the read-back."""
        if self._read_back:
            return
        self.was_closed = True
        self._end()
        self.remove_class("-unfocused").add_class("-ended")
        self._redraw()

    def _end(self) -> None:
        ask, settings = self._ask, self._ask.settings
        self._is_line_changed = _line_in(self._took_focus_from) != self._line
        self._read_back = ReadBack(
            self.panel.cancel(),
            call=ask.call,
            design=ask.design,
            ascii=settings.ascii,
            markdown=settings.markdown,
            replaces=ask.replaces,
        )
        self.can_focus = False
        # Textual has by now moved the focus of a widget that is being removed, to its container.
        if self._has_opened and self.is_attached and self.screen.focused in (None, *self.ancestors_with_self):
            before = self._took_focus_from
            usable = before is not None and before.is_attached and before.focusable
            self.screen.set_focus(before if usable else None, scroll_visible=False)
        self._on_end()

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._after_layout)
        if self._ask.settings.notify_on_ask:
            self.app.bell()
        if self._ask.settings.timeout:
            self.set_timer(self._ask.settings.timeout, self._time_out_unseen)

    def on_unmount(self) -> None:
        if not self._read_back:
            self._end()

    # What the person does.

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return not self._read_back and panel_key(self._ask.design.keymap, key, character) is not None

    def on_key(self, event: events.Key) -> None:
        if key := panel_key(self._ask.design.keymap, event.key, event.character):
            if self._read_back:
                self.app.post_message(events.Key(event.key, event.character))
            self._receive(key, event)

    def on_paste(self, event: events.Paste) -> None:
        if self._read_back:
            self.app.post_message(events.Paste(event.text))
        self._receive(Paste(event.text), event)

    def on_click(self, event: events.Click) -> None:
        if not self._read_back and event.button == 1 and (at := event.get_content_offset(self)) is not None:
            self._receive(Click(at.y, at.x), event)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self.has_focus:
            self._receive(Move(-1), event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self.has_focus:
            self._receive(Move(1), event)

    def on_focus(self) -> None:
        self.remove_class("-unfocused")

    def on_blur(self) -> None:
        self.set_class(not self._read_back, "-unfocused")

    def _receive(self, received: Input, event: events.Event) -> None:
        event.stop().prevent_default()
        if not self._read_back:
            deliver(self.panel, received, event.time)
            run_effects(self.panel, self._ask.settings.max_image_bytes, self._edit, lambda: None)
            # Scrolling between two clicks would put another row under the pointer.
            self._must_reveal = not isinstance(received, Click) or self.panel.outcome is not None
            self._changed()

    # The time.

    def _after_waiting_keys(self, callback: Callable[..., None], *arguments: object) -> None:
        """Keys pass through the app's queue, and then through this widget's."""
        self.app.call_later(self.call_later, callback, *arguments)

    def _tick(self, at: float) -> None:
        if not self._read_back:
            self.panel.tick(at)
            self._changed()

    def _time_out_unseen(self) -> None:
        if not self._has_opened and not self._read_back:
            self._tick(now := _now())
            self._tick(now + self._ask.settings.timeout)

    def _changed(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.panel.outcome:
            self._after_waiting_keys(self.close)
            return
        if (due := self.panel.due) is not None:
            # Textual's timers divide by their interval.
            wait = max(0.001, due - _now())
            self._timer = self.set_timer(wait, lambda: self._after_waiting_keys(self._tick, _now()))
        self._redraw()

    # Drawing.

    def _redraw(self) -> None:
        before, self._frame = self._frame, None
        is_same = before is not None and self._frame_at(*self._room) == before
        if not is_same:
            self.refresh(layout=before is None or len(before.rows) != len(self._frame_at(*self._room).rows))
        self.call_after_refresh(self._after_layout)

    def _frame_at(self, columns: int, rows: int) -> Frame:
        if (columns, rows) != self._room:
            self._room, self._frame = (columns, rows), None
            self._must_reveal |= not self._read_back
        if self._frame is None and self._read_back:
            self._frame = Frame(list(self._read_back.rows(columns)))
        elif self._frame is None:
            self._frame = self.panel.frame(columns, rows)
        return self._frame

    def _rows_in_view(self) -> int:
        """The height of the nearest ancestor that does not grow with what it holds."""
        fixed = (
            each for each in self.ancestors if isinstance(each, Widget) and not each.styles.is_auto_height
        )
        height = next(fixed, self.screen).scrollable_content_region.height or self.app.size.height
        return max(1, height - self.styles.gutter.height - self.styles.margin.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._frame_at(width, 0 if self._read_back else self._rows_in_view()).rows) if width else 0

    def _after_layout(self, *_: object) -> None:
        if not self._read_back and self.size and self._room != (self.size.width, self._rows_in_view()):
            self.refresh(layout=True)
        elif self._must_reveal and self.size:
            self._must_reveal = False
            self.scroll_visible(animate=False, immediate=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        frame = self._frame_at(self.size.width, self._room[1])
        if not self._read_back and self.screen.is_active:
            self.panel.drawn(_now())
            if not self._has_opened:
                self._has_opened = True
                self.call_later(self._open)
            if frame.cursor and self.has_focus:
                # Textual keeps the terminal's cursor hidden, but an input method opens where it stands.
                self.app.cursor_position = self.content_region.offset + Offset(*frame.cursor[::-1])
        self._themed = themed(self._ask.design.styles, self.app.theme_variables)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        frame, ascii = self._frame_at(self.size.width, self._room[1]), self._ask.settings.ascii
        if frame.cursor and frame.cursor[0] == y and self.has_focus:
            frame = with_drawn_cursor(frame)
        line = list(segments(frame.rows[y : y + 1], self.app.console, self._themed, ascii=ascii))[:-1]
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _open(self) -> None:
        """Only a panel that has been painted takes the keys."""
        if self._read_back:
            return
        # While the terminal's window is not focused, nor is any widget, and only this name knows which was.
        before = self.screen.focused or getattr(self.app, "_last_focused_on_app_blur", None)
        self._took_focus_from = before
        self._tick(_now())
        self._line = _line_in(before)
        self.panel.continue_line(self._line, password=getattr(before, "password", False))
        self._redraw()
        self.screen.set_focus(self, scroll_visible=False)

    def _edit(self, text: str) -> str | None:
        waiting = say(self._ask.design.words, "editor_returned")
        try:
            with self.app.suspend():
                return edited(text, None, lambda: self._ask.is_cancelled, waiting=waiting)
        except SuspendNotSupported:
            return None


def _line_in(widget: Widget | None) -> str:
    if isinstance(widget, TextArea):
        return "" if widget.read_only else widget.text
    return widget.value if isinstance(widget, LineInput) else ""
