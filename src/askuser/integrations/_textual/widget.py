"""Drives one panel as a Textual widget, from its first paint until the ask ends."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.app import SuspendNotSupported
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from askuser._asking.open_ask import OpenAsk
from askuser._desktop.editor_program import edited
from askuser._frontends.driving import deliver, run_effects
from askuser._model.outcome import Outcome
from askuser._panel.events import Click, Input, Move, Paste
from askuser._view.panel.drawn_cursor import with_drawn_cursor
from askuser._view.rows import Frame
from askuser._view.words import say
from askuser.integrations._textual.host_input import HostInput, give_focus_back
from askuser.integrations._textual.keys import panel_key
from askuser.integrations._textual.room import rows_for
from askuser.integrations._textual.rows_widget import AskUserPanel, AskUserReadBack


class Places(NamedTuple):
    """The widgets that the host gave to `panel_in`."""

    container: Widget
    read_back_in: Widget | None
    in_place_of: Widget | None

    def mount_read_back(self, ask: OpenAsk, panel: Widget | None = None) -> None:
        if (target := self.read_back_in) is not None and target.is_attached:
            after = panel if panel and target is panel.parent else None
            target.mount(AskUserReadBack(ask), after=after)


def _now() -> float:
    """The time on the clock that stamps Textual's events. Which clock that is depends on the platform."""
    return Message().time


class AskUserOpenPanel(AskUserPanel, can_focus=True):
    """`on_end` is called once: when the widget is closed, or when the host unmounts it before that."""

    def __init__(self, ask: OpenAsk, places: Places, on_end: Callable[[], None]) -> None:
        super().__init__(ask)
        self.panel = ask.panel()
        self.panel.take_screen(places.container.app)
        self.was_closed = False
        self._places = places
        self._on_end = on_end
        self._frame: Frame | None = None
        # The columns and rows that `_frame` was made for.
        self._room = (0, 0)
        self._rows_left: int | None = None
        self._was_painted = self._has_ended = False
        # This is `None` until the panel has taken the focus.
        self._host_input: HostInput | None = None
        self._has_line_changed = False
        self._timer: Timer | None = None
        self._must_scroll_into_view = True
        ask.follow(lambda: self._for_the_input(self.panel.so_far))

    def outcome(self) -> Outcome:
        return self._for_the_input(self.panel.cancel())

    def _for_the_input(self, outcome: Outcome) -> Outcome:
        # `erased` counts back from the end of the app's input text, so it is wrong if the app changed that.
        return outcome.model_copy(update={"erased": 0}) if self._has_line_changed else outcome

    def close(self) -> None:
        """End the ask if it is still open, give the focus back, and mount the ask's summary."""
        if self._has_ended:
            return
        self.was_closed = True
        self._end()
        if self.is_attached:
            self._ask.settle(self.outcome())
            self._places.mount_read_back(self._ask, self)
        self.display = False
        self._after_waiting_keys(self._remove)

    def _remove(self) -> None:
        # Textual awaits what a callback returns, and a widget cannot wait for its own removal.
        self.remove()

    def _end(self) -> None:
        self._has_ended, self.can_focus = True, False
        self.panel.cancel()
        if self._host_input:
            self._has_line_changed = self._host_input.has_changed
            if self.panel.password is not None:
                self._host_input.set_password(self.panel.password)
            back = self._host_input.restore()
            if self.is_attached and self._should_give_focus_back():
                give_focus_back(self.screen, back)
        self._on_end()

    def _should_give_focus_back(self) -> bool:
        """Whether to return the focus to the app's input widget. Not if the person has moved it elsewhere."""
        # Before it removes a widget, Textual moves the focus to an ancestor. If the app's own input widget is
        # hidden, Textual may choose any other widget instead.
        was_moved_by_textual = not self.was_closed and self._places.in_place_of is not None
        return was_moved_by_textual or self.screen.focused in (None, *self.ancestors_with_self)

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._after_layout)
        if self._ask.settings.notify_on_ask:
            self.app.bell()

    def on_unmount(self) -> None:
        if not self._has_ended:
            self._end()

    # Taking and losing the keyboard focus.

    def _open(self) -> None:
        """Start the panel's clock and take the focus. It runs after the first paint.

        A panel that cannot be seen therefore takes no keys.
        """
        self._tick(_now())
        # While the terminal's window is in the background, Textual reports no widget as focused. The panel
        # takes the focus once the window is active, when it can tell which widget the person was using.
        self._show_focus(self.app.app_focus)
        self.watch(self.app, "app_focus", self._take_focus)

    def _take_focus(self) -> None:
        if self._host_input or self._has_ended or not self.app.app_focus:
            return
        self._host_input = host_input = HostInput(self.screen.focused, self._places.in_place_of)
        self.panel.continue_line(host_input.line, password=host_input.is_password)
        self.screen.set_focus(self, scroll_visible=False)
        host_input.hide()
        self._show_focus(self.screen.focused is self)

    def on_focus(self) -> None:
        self._show_focus(True)

    def on_blur(self) -> None:
        self._show_focus(False)

    def _show_focus(self, has_focus: bool) -> None:
        self.panel.focus(has_focus)
        self.set_class(not has_focus, "-unfocused")
        self._redraw()

    # Keys, pastes and the mouse.

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return not self._has_ended and panel_key(self._ask.design.keymap, key, character) is not None

    def on_key(self, event: events.Key) -> None:
        if key := panel_key(self._ask.design.keymap, event.key, event.character):
            if self._has_ended:
                # This key was already on its way here when the focus went back to the host.
                self.app.post_message(events.Key(event.key, event.character))
            self._receive(key, event)

    def on_paste(self, event: events.Paste) -> None:
        if self._has_ended:
            self.app.post_message(events.Paste(event.text))
        self._receive(Paste(event.text), event)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (offset := event.get_content_offset(self)) is not None:
            # A click is meant for the panel even if the app's input widget has already taken the focus back.
            self.panel.focus(True)
            self._receive(Click(offset.y, offset.x), event)
            self._show_focus(self.has_focus)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self.has_focus:
            self._receive(Move(-1), event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self.has_focus:
            self._receive(Move(1), event)

    def _receive(self, received: Input, event: events.Event) -> None:
        event.stop().prevent_default()
        if not self._has_ended:
            deliver(self.panel, received, event.time)
            run_effects(self.panel, self._ask.settings.max_image_bytes, self._edit, lambda: None)
            # Scrolling between two clicks would put another row under the mouse.
            self._must_scroll_into_view = not isinstance(received, Click)
            self._after_change()

    def _edit(self, text: str) -> str | None:
        waiting = say(self._ask.design.words, "editor_returned")
        try:
            with self.app.suspend():
                return edited(text, None, lambda: self._ask.is_cancelled, waiting=waiting)
        except SuspendNotSupported:
            return None

    # Timers.

    def _after_waiting_keys(self, callback: Callable[..., None], *arguments: object) -> None:
        """Run `callback` after the keys that are already queued, in the app's queue and in this widget's."""
        self.app.call_later(self.call_later, callback, *arguments)

    def _tick(self, at: float) -> None:
        if not self._has_ended:
            self.panel.tick(at)
            self._after_change()

    def catch_up(self) -> None:
        """Show a change that no key made: in the ask's deadline, or in the number of asks that wait."""
        if self._was_painted:
            self._after_waiting_keys(self._tick, _now())

    def _after_change(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.panel.outcome:
            self._after_waiting_keys(self.close)
            return
        if (due := self.panel.due) is not None:
            # A Textual timer divides by its interval, so that cannot be zero.
            wait = max(0.001, due - _now())
            self._timer = self.set_timer(wait, lambda: self._after_waiting_keys(self._tick, _now()))
        self._redraw()

    # Drawing.

    def _redraw(self) -> None:
        if self._frame is None or self.panel.outcome:
            return
        before, self._frame = self._frame, None
        if (after := self._frame_for(*self._room)) != before:
            self.refresh(layout=len(after.rows) != len(before.rows))
        self.call_after_refresh(self._after_layout)

    def _frame_for(self, columns: int, rows: int) -> Frame:
        if (columns, rows) != self._room:
            self._room, self._frame = (columns, rows), None
            self._must_scroll_into_view = True
        if self._frame is None:
            self.panel.more_waiting = self._ask.turn.others
            self._frame = self.panel.frame(columns, rows, fills_width=True)
        return self._frame

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._frame_for(width, self._rows_left or rows_for(self)).rows) if width else 0

    def _after_layout(self, *_: object) -> None:
        if self._has_ended or not self.size:
            return
        self._rows_left = rows_for(self)
        if self._room != (self.size.width, self._rows_left):
            self.refresh(layout=True)
        elif self._must_scroll_into_view:
            self._must_scroll_into_view = False
            self.scroll_visible(animate=False, immediate=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        frame = self._frame_for(self.size.width, self._room[1])
        if not self._has_ended and self.screen.is_active:
            self.panel.drawn(_now())
            if not self._was_painted:
                self._was_painted = True
                self.call_later(self._open)
            if frame.cursor and self.has_focus:
                # Textual hides the terminal's cursor, but an input method opens its window where that is.
                self.app.cursor_position = self.content_region.offset + Offset(*frame.cursor[::-1])
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        frame = self._frame_for(self.size.width, self._room[1])
        if frame.cursor and frame.cursor[0] == y and self.has_focus:
            frame = with_drawn_cursor(frame)
        return self._strip(list(frame.rows[y : y + 1]))
