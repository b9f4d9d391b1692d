"""`Panel`, the public object for one ask. askuser's own drivers use it exactly as a host's loop would."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from askuser._control import events
from askuser._control.events import Attached, Click, Input, Key, Move, Notice, Paste, Rewritten, Typed
from askuser._control.navigation import start
from askuser._control.outcome import outcome_of
from askuser._control.resume import resumed
from askuser._control.state import Behaviour, Ending, Shortcuts, State
from askuser._keys.cut_sequences import CutSequences
from askuser._model.ask import Ask
from askuser._model.base import public
from askuser._model.misspelt_names import check_name
from askuser._model.outcome import Attachment, Outcome
from askuser._model.settings import Settings
from askuser._panel.controller import Controller
from askuser._panel.effect import Effect
from askuser._panel.input_gate import InputGate
from askuser._panel.key_names import events_of_key, is_unbindable_key, own_name
from askuser._panel.plain_screen import PlainScreen
from askuser._panel.prompt_line import belongs_in_a_line
from askuser._view.drawn_cursor import with_drawn_cursor
from askuser._view.notices import NOTICES
from askuser._view.preset_design import Design
from askuser._view.rows import Frame, Row, segments
from askuser._view.theme import lacks_glyphs

# Where a panel's keys come from:
# person  One of askuser's own drivers reads a keyboard, and calls `tick` on time.
# host    A host's own loop, which may or may not give times, and may call `tick` late.
# script  `testing.keys`, or a host's key source. Neither can call `tick` while it waits for a key.
Typist = Literal["person", "host", "script"]


def _shortcuts(settings: Settings, behaviour: Behaviour, typist: Typist, *, has_times: bool) -> Shortcuts:
    """Resolve the `shortcuts` setting, which says when a typed key acts. Nothing else reads the setting."""
    if settings.shortcuts != "auto":
        return settings.shortcuts
    if settings.settle_ms == 0 or typist == "script" or (typist == "host" and not has_times):
        return "instant"
    return behaviour.shortcuts if typist == "person" else "pause"


@public
class Panel:
    """One ask: its state, what each key does, and how it looks. `Tool.panel` makes one.

    It is a Rich renderable, does no I/O and reads no clock. Each `at` is a time in seconds on any one
    clock. With times, the panel also guards against keys that are typed ahead or held down.
    """

    def __init__(
        self,
        call: Ask,
        settings: Settings,
        design: Design,
        *,
        typist: Typist = "host",
        resume: Outcome | None = None,
        left_work: Outcome | None = None,
        on_input: Callable[[], object] = lambda: None,
    ) -> None:
        state = start(call, settings, design.keymap, design.behaviour)
        state = state._replace(shortcuts=_shortcuts(settings, design.behaviour, typist, has_times=False))
        earlier = resume or (None if state.shortcuts == "instant" else left_work)
        self._design = design
        self._settings = settings
        self._typist = typist
        self._on_input = on_input
        self._controller = Controller(resumed(state, earlier) if earlier else state, design)
        self._gate = InputGate(self._controller, can_tick=typist != "script")
        self._cut = CutSequences()
        self._outcome: Outcome | None = None
        self._now: float | None = None
        self._times_out_at: float | None = None
        self._laid_out_for: object = None
        self._last_frame: tuple[Frame, State] | None = None

    @property
    def outcome(self) -> Outcome | None:
        """How the ask ended, or `None` while it is open."""
        state, prompt = self._controller.state, self._gate.prompt
        if self._outcome is None and state.ending:
            self._outcome = outcome_of(state, prompt.typed_ahead, prompt.secret, prompt.erased)
        return self._outcome

    @property
    def so_far(self) -> Outcome:
        """The outcome that leaving now would give. It holds no answers, and any thread may read it."""
        prompt = self._gate.prompt
        return outcome_of(
            self._gate.work._replace(ending=None), prompt.typed_ahead, prompt.secret, prompt.erased
        )

    @property
    def interrupted(self) -> bool:
        """Whether the person pressed ctrl+c."""
        ending = self._controller.state.ending
        return ending is not None and ending.interrupted

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The text cursor's row and column in the last frame, from zero, or `None` if nobody is typing."""
        return self._last_frame[0].cursor if self._last_frame else None

    @property
    def due(self) -> float | None:
        """When to call `tick` if no key has come by then, or `None` if no timer is pending."""
        due = self._gate.due
        if self._times_out_at is not None and (seconds := self._seconds_left()) is not None:
            due = min(self._times_out_at - seconds + 1, math.inf if due is None else due)
        return None if self._controller.state.ending else due

    @property
    def effect(self) -> Effect | None:
        """What the last input asks the driver to do. If the driver ignores it, the next input drops it."""
        if (asked := self._controller.effect) is None:
            return None
        if isinstance(asked, events.FindFiles | events.OpenEditor):
            return Effect("edit" if isinstance(asked, events.OpenEditor) else "find_files", asked.text)
        return Effect("suspend" if isinstance(asked, events.Suspend) else "read_clipboard")

    def press(self, key: str, at: float | None = None) -> bool:
        """Press a key, given as its name ("down", "ctrl+w", "a") or as a `readchar.key` value.

        Returns false if the key means nothing to the panel now, so that the host may act on it.
        """
        whole = self._cut.joined(key)
        if whole is None:
            return True
        name, is_used = own_name(whole), False
        for event in () if is_unbindable_key(name) else events_of_key(name):
            is_used |= self._uses(event)
            self._receive(event, at)
        return is_used

    def type(self, text: str, at: float | None = None) -> None:
        """Press the key of each character, even if the text as a whole is the name of a key."""
        self._receive(Key.of(text) if len(text) == 1 else Typed(text), at)

    def paste(self, text: str, at: float | None = None) -> None:
        """Paste text, which never presses a key."""
        self._receive(Paste(text), at)

    def click(self, row: int, column: int, at: float | None = None) -> None:
        """Click a cell of what was last drawn, counted from zero."""
        self._receive(Click(row, column), at)

    def wheel(self, step: int, at: float | None = None) -> None:
        """Turn the mouse wheel by one notch: -1 is up, and 1 is down."""
        self._receive(Move(step), at)

    def tick(self, at: float) -> None:
        """Tell the panel that the time is `at` and no key is waiting.

        Call it after the first paint, and at `due`.
        """
        self._set_time(at)
        if self._controller.state.ending:
            return
        self._gate.tick(at)
        if self._times_out_at is not None and at >= self._times_out_at:
            self._end(Ending("timed_out"))

    def focus(self, has_focus: bool) -> None:
        """Say whether the panel has the keyboard focus. Without it, keys are kept for the host's prompt."""
        self._gate.has_focus = has_focus

    def continue_line(self, text: str, *, password: bool = False) -> None:
        """Say that the host's prompt has the unfinished input `text`.

        What the person types next continues it.
        """
        self._use_shortcuts(has_times=True)
        self._gate.continue_line(text, is_password=password)

    def finish_effect(
        self, text: str | None = None, *, attachments: Sequence[Attachment] = (), notice: str | None = None
    ) -> None:
        """Give the result of `effect`: text or attachments, and the name of any notice to show."""
        if notice is not None:
            check_name("notice", notice, NOTICES)
        effect, self._controller.effect = self.effect, None
        if effect and attachments:
            pasted = len(effect.text) if effect.kind == "find_files" else 0
            self._controller.apply(Attached(list(attachments), pasted))
        elif effect and text is not None and effect.kind in ("edit", "read_clipboard"):
            self._controller.apply(Rewritten(text) if effect.kind == "edit" else Paste(text))
        if notice is not None:
            self._controller.apply(Notice(notice))

    def cancel(self) -> Outcome:
        """End the ask with nothing sent, if it is still open. The outcome holds whatever was typed."""
        self._end(Ending("cancelled"))
        assert self.outcome is not None
        return self.outcome

    def frame(
        self,
        columns: int,
        rows: int,
        *,
        ascii: bool = False,
        plain: bool = False,
        scrollback: bool = False,
        fills_width: bool = False,
        under: Sequence[Row] = (),
    ) -> Frame:
        """The panel in a space of this size, as `rows` of styled text and a `cursor`.

        A driver with a `scrollback` prints the frame's `printed` rows once, above the panel. `plain` asks for
        the line-by-line mode, `fills_width` makes the border as wide as the space, and the rows of `under`
        stand below the panel if there is room.
        """
        controller = self._controller
        layout = columns, rows, ascii, plain, scrollback, fills_width, under, controller.state.shortcuts
        if layout != self._laid_out_for:
            self._laid_out_for = layout
            ascii = ascii or self._settings.ascii
            controller.lay_out(
                columns,
                rows,
                ascii=ascii,
                plain=plain,
                scrollback=scrollback,
                fills_width=fills_width,
                prompt=under,
            )
        view, shown = controller.view, self._gate.shown
        if isinstance(view, PlainScreen) and not scrollback:
            frame = view.whole_step(shown, rows)
        else:
            frame = view.frame(shown, self._seconds_left())
        self._last_frame = frame, shown
        return frame

    def drawn(self, at: float | None = None) -> bool:
        """Say that the last `frame` reached the screen at `at`. No key from before then can answer it.

        Returns true if that frame is the first of its question, review or filter. Rich calls this itself.
        """
        if self._last_frame is None:
            return False
        frame, shown = self._last_frame
        if shown.question_index == self._controller.state.question_index:
            self._controller.note_drawn(frame)
        return self._gate.drawn(shown, at)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        ascii = self._settings.ascii or lacks_glyphs(console.encoding)
        # One row stays free, because Rich's `Live` writes a line break as it stops.
        frame = self.frame(options.max_width, options.height or options.max_height - 1, ascii=ascii)
        self.drawn()
        for row in with_drawn_cursor(frame).rows:
            line = list(segments([row], console, self._design.styles, ascii=ascii))[:-1]
            yield from Segment.adjust_line_length(line, options.max_width, pad=False)
            yield Segment.line()

    def _uses(self, event: Input) -> bool:
        state = self._gate.work
        if state.ending or not isinstance(event, Key):
            return not state.ending
        return event.name == "ctrl+c" or belongs_in_a_line(event) or state.action_of(event.name) is not None

    def _receive(self, event: Input, at: float | None) -> None:
        if at is None:
            self._use_shortcuts(has_times=False)
        else:
            self._set_time(at)
            # A host's loop may have missed a call to `tick`, so it is made here. askuser's own drivers never
            # miss one, and for them a key with a late time may only have been read late.
            if self._typist != "person":
                self._gate.tick(at)
        self._times_out_at = self._outcome = self._controller.effect = None
        self._on_input()
        self._gate.receive(event, at)

    def _use_shortcuts(self, *, has_times: bool) -> None:
        shortcuts = _shortcuts(self._settings, self._design.behaviour, self._typist, has_times=has_times)
        if shortcuts != self._controller.state.shortcuts:
            self._gate.keep_line()
            self._controller.state = self._controller.state._replace(shortcuts=shortcuts)

    def _set_time(self, at: float) -> None:
        self._use_shortcuts(has_times=True)
        if self._now is None:
            self._gate.open(at)
            self._times_out_at = at + self._settings.timeout if self._settings.timeout else None
        self._now = at

    def _seconds_left(self) -> int | None:
        if self._times_out_at is None or self._now is None:
            return None
        return max(1, math.ceil(round(self._times_out_at - self._now, 6)))

    def _end(self, ending: Ending) -> None:
        if not self._controller.state.ending:
            self._gate.keep_line()
            self._controller.state = self._controller.state._replace(ending=ending)
