"""`Panel`, the public object for one ask. askuser's own drivers use it exactly as a host's loop would."""

import math
from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from askuser._keys.names import CutSequences, events_of_key, is_unbindable_key, own_name
from askuser._model.ask import Ask
from askuser._model.base import public
from askuser._model.misspelt_names import check_name
from askuser._model.outcome import Attachment, Outcome
from askuser._model.settings import Settings
from askuser._panel import events
from askuser._panel.effect import Effect
from askuser._panel.events import Attached, Click, Input, Key, Move, Notice, Paste, Rewritten, Typed
from askuser._panel.input_gate import InputGate, Phase
from askuser._panel.navigation import start
from askuser._panel.outcome import outcome_of
from askuser._panel.prompt_line import belongs_in_a_line
from askuser._panel.state import LAUNCHES, Ending, State
from askuser._view.controller import Controller
from askuser._view.notices import NOTICES
from askuser._view.panel.chrome import Status
from askuser._view.panel.layout import PanelView
from askuser._view.preset_design import Design
from askuser._view.rows import Frame, Row, segments
from askuser._view.theme import lacks_glyphs


@public
class Panel:
    """One ask: its state, what each key does, and how it looks. `Tool.panel` makes one.

    It is a Rich renderable, does no I/O and reads no clock. Each `at` is a time in seconds on any one
    clock. With times, the panel also guards against keys that are typed ahead or held down.
    """

    def __init__(self) -> None:
        raise TypeError("a Panel is made by Tool.panel")

    def _start(self, call: Ask, settings: Settings, design: Design, resume: Outcome | None) -> None:
        design = design.for_approvals() if call.approval else design
        labels = tuple(design.words[name] for name in ("send", "cancel", *LAUNCHES))
        state = start(call, settings, design.keymap, design.behaviour)._replace(confirm_labels=labels)
        if resume:
            # The import is here because most asks have nothing to restore.
            from askuser._panel.resume import resumed

            state = resumed(state, resume)
        # How many other asks wait behind this one. A driver sets it, and the border shows it.
        self.more_waiting = 0
        self._design = design
        self._settings = settings
        self._controller = Controller(state, design)
        self._gate = InputGate(self._controller)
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
            self._outcome = outcome_of(state, *prompt.for_the_outcome)
        return self._outcome

    @property
    def so_far(self) -> Outcome:
        """The outcome that leaving now would give. It holds no answers, and any thread may read it."""
        prompt = self._gate.prompt
        return outcome_of(self._controller.state._replace(ending=None), *prompt.for_the_outcome)

    @property
    def password(self) -> str | None:
        """After `continue_line(password=True)`, the new text for that prompt. No outcome holds it."""
        return self._gate.prompt.password

    @property
    def interrupted(self) -> bool:
        """Whether the person pressed ctrl+c."""
        ending = self._controller.state.ending
        return ending is not None and ending.interrupted

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The text cursor's row and column in the last frame, from zero, or `None` if keys go elsewhere."""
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

        Common names such as "escape" and "PageDown" work too, and any other string is typed.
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

        What the person types next continues it. With `password`, the panel does not show it, and keeps it in
        its own `password` and out of the outcome.
        """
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
        plain rows, `fills_width` makes the border as wide as the space, and the rows of `under`
        stand below the panel if there is room.
        """
        controller = self._controller
        layout = columns, rows, ascii, plain, scrollback, fills_width, under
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
        view, shown, phase = controller.view, controller.state, self._gate.phase
        if phase is Phase.UNFOCUSED:
            shown = shown.with_current(mark=None)._replace(notice="no_focus", notice_text="")
        has_keys = phase is not Phase.UNFOCUSED and not self._gate.prompt.is_open
        status = Status(self._seconds_left(), self.more_waiting, has_keys)
        if scrollback or isinstance(view, PanelView):
            frame = view.frame(shown, status)
        else:
            frame = view.whole_step(shown, rows, status)
        self._last_frame = frame, shown
        return frame

    def drawn(self, at: float | None = None) -> bool:
        """Say that the last `frame` reached the screen at `at`. No key from before then can answer it.

        Returns true if that frame is the first of its question or review. Rich calls this itself.
        """
        if self._last_frame is None:
            return False
        frame, shown = self._last_frame
        if shown.question_index == self._controller.state.question_index:
            self._controller.note_drawn(frame)
        return self._gate.drawn(shown, at)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        # The import is here because askuser's own driver uses the terminal's cursor.
        from askuser._view.panel.drawn_cursor import with_drawn_cursor

        ascii = self._settings.ascii or lacks_glyphs(console.encoding)
        # One row stays free, because Rich's `Live` writes a line break as it stops.
        frame = self.frame(options.max_width, options.height or options.max_height - 1, ascii=ascii)
        self.drawn()
        for row in with_drawn_cursor(frame).rows:
            line = list(segments([row], console, self._design.styles, ascii=ascii))[:-1]
            yield from Segment.adjust_line_length(line, options.max_width, pad=False)
            yield Segment.line()

    def _uses(self, event: Input) -> bool:
        state = self._controller.state
        if state.ending or not isinstance(event, Key):
            return not state.ending
        return event.name == "ctrl+c" or belongs_in_a_line(event) or state.action_of(event.name) is not None

    def _receive(self, event: Input, at: float | None) -> None:
        if at is not None:
            self._set_time(at)
            # The driver may have missed a call to `tick`.
            self._gate.tick(at)
        self._times_out_at = self._outcome = self._controller.effect = None
        self._gate.receive(event, at)

    def _set_time(self, at: float) -> None:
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
            self._controller.state = self._controller.state._replace(ending=ending)


def open_panel(call: Ask, settings: Settings, design: Design, resume: Outcome | None = None) -> Panel:
    """Make a `Panel` that has no open ask. Its parts are private, so its class takes no arguments."""
    panel = Panel.__new__(Panel)
    panel._start(call, settings, design, resume)  # noqa: SLF001
    return panel
