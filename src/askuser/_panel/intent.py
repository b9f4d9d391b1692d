"""Lets through only what the person meant for the panel.

Each input passes three questions. Is it for the host's prompt (`typed_ahead.py`)? Is it a key held
down (`key_repeat.py`), or one pressed before this screen was drawn? Is it a command, or the start of
words (`commands_or_words.py`)? With no time given, only the rules that need none apply.
"""

from askuser._control.actions import PAGES
from askuser._control.events import Click, Input, Key, Mark, Move, Notice, Paste, Pick, Typed
from askuser._control.state import INTERRUPTED, State
from askuser._control.update import action_of, takes_runs, takes_text
from askuser._panel.commands_or_words import LONG_WAIT, CommandsOrWords, as_command
from askuser._panel.controller import Controller
from askuser._panel.key_repeat import REPEAT_GAP, KeyRepeat, Press
from askuser._panel.typed_ahead import ENDS_LINE, LoneNumber, PromptLine, belongs_in_a_line

_SHOWN_OF_A_LINE = 60
# In seconds. A later click may be one that gives the window the focus again.
_SECOND_CLICK_WITHIN = 5
_ARROWS = frozenset(map(Key, ("up", "down", "left", "right")))
_ALWAYS_ACT = frozenset(map(Key, ("esc", "ctrl+c", "ctrl+z")))
_TAKES_OR_SENDS = frozenset(
    {"accept", "pick", "toggle", "toggle_all", "mark", "send", "escape", "leave", "not_ready"}
)


class Intent:
    """`can_wait` is false for a driver that cannot tick while it waits for a key."""

    def __init__(self, controller: Controller, settle: float, *, can_wait: bool) -> None:
        self.line = PromptLine()
        self._controller = controller
        self._settle = settle
        self._can_wait = can_wait
        self._run = CommandsOrWords(controller, self._keep_words)
        self._repeat = KeyRepeat(0)
        self._last_at = 0.0
        self._was_typing_line = False
        self._has_begun = False
        self._seen: object = None
        self._clicked: object = None
        # Until then, the person may not have noticed the panel.
        self._quiet_at: float | None = None
        # A key that acts unless it repeats at once, and when it was pressed.
        self._maybe_held: tuple[Key, float] | None = None
        # A digit that is for the panel unless more of the prompt's line follows, and the state before it.
        self._lone_digit: tuple[Key, State] | None = None
        self._number = LoneNumber()
        self._number_was_kept = False

    @property
    def due(self) -> float | None:
        if self._maybe_held:
            return self._maybe_held[1] + REPEAT_GAP
        if self._lone_digit:
            return self._last_at + LONG_WAIT
        return self._run.due if self._quiet_at is None else self._quiet_at

    def open(self, at: float) -> None:
        self._repeat, self._last_at = KeyRepeat(at), at
        self._quiet_at = at + self._settle if self._settle else None

    @property
    def screen(self) -> object:
        """When this changes, a key means something else, and the person must see that first."""
        state = self._controller.state
        return state.question_index, state.confirming, state.mode == "filter" and state.current.filter

    def see(self) -> None:
        """The state as it stands is on the screen."""
        self._seen = self.screen

    def hold_line(self, text: str, *, is_password: bool = False) -> None:
        """What stands at the host's live prompt. A password is held even before its first key."""
        if text or is_password:
            self.line.begin_with(text, is_password=is_password)
            self._say_line_is_held()

    def tick(self, at: float) -> None:
        """Only a look that finds no key proves quiet: on a busy host, keys are read long after they come."""
        if (due := self.due) is None or at < due:
            return
        self._quiet_at = None
        if self._maybe_held:
            (key, pressed_at), self._maybe_held = self._maybe_held, None
            self._press(key, pressed_at)
        elif digit := self._take_lone_digit():
            self.line.close()
            self._controller.apply(as_command(self._controller.state, digit))
        self._run.tick(at)

    def receive(self, event: Input, at: float | None) -> None:
        if isinstance(event, Typed):
            return self._receive_each(event.text, at)
        if self._quiet_at is not None and self._only_moves(event):
            self._quiet_at = None
        is_settling = at is not None and self._quiet_at is not None
        timed = at if self._settle and self._can_wait else None
        press = self._settle_what_waits(event, timed)
        was_typing, self._was_typing_line = self._was_typing_line, False
        if timed is not None and timed - self._last_at > _SECOND_CLICK_WITHIN:
            self._clicked = None
        is_after_pause = not was_typing if timed is None else timed - self._last_at >= self._settle
        if is_after_pause:
            self._number.pause_before(event, is_long=timed is None or timed - self._last_at >= LONG_WAIT)
        self._last_at = self._last_at if at is None else at
        if self._controller.state.ending:
            self.keep(event)
        elif isinstance(event, Click):
            self._click(event, may_take=not is_settling)
        elif is_settling and event not in _ALWAYS_ACT:
            self._quiet_at = self._last_at + self._settle
            if press == "held" and event == Key("enter"):
                self._say("key_held")
            else:
                self._keep_and_say(event)
        elif self.line.is_open and belongs_in_a_line(event):
            self._go_on_with_line(event, is_timed=timed is not None, is_after_pause=is_after_pause)
        elif self.line.is_open and isinstance(event, Key) and not self._turns_to_panel(event):
            self._press_beside_line(event)
        elif self._needs_number_again(event):
            self._say("number_kept")
        else:
            self._quiet_at, self._clicked, self._number_was_kept = None, None, False
            self._number.forget()
            self._has_begun, before = True, self._controller.state
            self._for_panel(event, timed, press)
            if timed is not None and event == Key("enter"):
                self._guard_next_field(before, timed)
        return None

    def keep(self, event: Input, *, is_early: bool = False) -> None:
        """Keep an input for the prompt. One that `is_early` was typed before the panel opened."""
        state = self._controller.state
        if event == Key("ctrl+c"):
            # What was sent stands, and the host is still interrupted.
            ending = state.ending._replace(end_turn=True, interrupted=True) if state.ending else INTERRUPTED
            self._controller.state = state._replace(ending=ending)
        self.line.add(event, secret=self._may_be_secret() and not is_early)
        if event in ENDS_LINE:
            self._number.forget()
        elif not self.line.is_password:
            self._number.add(event)
        if is_early and not self._may_be_secret():
            if self.line.is_open:
                self._say_line_is_held()
            else:
                self._controller.state = self._controller.state._replace(notice=None, notice_text="")

    def _receive_each(self, text: str, at: float | None) -> None:
        """Each character as a key, until the rest can only be text."""
        for number, character in enumerate(text):
            if number and self._controller.state.ending:
                return self.keep(Typed(text[number:]))
            if number and self._was_typing_line:
                return self._keep_and_say(Typed(text[number:]))
            if number and takes_runs(self._controller.state) and not self._run.is_open:
                return self._controller.apply(Typed(text[number:]))
            self.receive(Key.of(character), at)
        return None

    def _settle_what_waits(self, event: Input, at: float | None) -> Press:
        """The next input decides what a waiting key was. Returns what kind of press this one is."""
        press = "new" if at is None else self._repeat.judge(event, at)
        if digit := self._take_lone_digit():
            self.keep(digit)
            self._last_at = self._last_at if at is None else at
        if self._maybe_held:
            (key, pressed_at), self._maybe_held = self._maybe_held, None
            if key == event:
                self._run.add(key, pressed_at)
                return self._repeat.confirm_held()
            self._press(key, pressed_at)
        return press

    def _take_lone_digit(self) -> Key | None:
        if self._lone_digit is None:
            return None
        (digit, before), self._lone_digit = self._lone_digit, None
        self._controller.go_back_to(before)
        return digit

    def _go_on_with_line(self, event: Input, *, is_timed: bool, is_after_pause: bool) -> None:
        state = self._controller.state
        key = as_command(state, event) if isinstance(event, Key) and not self.line.is_password else None
        if not (is_after_pause and isinstance(event, Key) and key and action_of(state, key) == "pick"):
            self._keep_and_say(event)
        elif is_timed:
            self._lone_digit = event, state
            self._controller.apply(Mark(int(key.name) - 1))
        else:
            self.line.close()
            self._controller.apply(key)

    def _press_beside_line(self, key: Key) -> None:
        """They may read on, or suspend. Any other key is the prompt's, such as tab for completion."""
        if key == Key("ctrl+z"):
            self._controller.apply(key)
        self._say_line_is_held()
        state = self._controller.state
        if pages := PAGES.get(state.action_of(key.name) or ""):
            # Not through `update`, which would drop the notice, and so make a page longer than is shown.
            self._controller.view.scroll(state, pages)

    def _for_panel(self, event: Key | Paste | Move, at: float | None, press: Press) -> None:
        self.line.close()
        if isinstance(event, Paste):
            self._run.before_paste()
            if takes_text(state := self._controller.state):
                self._controller.apply(event)
            else:
                self._keep_and_say(event)
                if state.question.secret and state.question.takes_text and not state.confirming:
                    self._say("paste_not_taken")
        elif isinstance(event, Move):
            self._run.before_other_key(None)
            self._controller.apply(event)
        elif press == "new" or at is None or not self._takes_or_sends(event):
            self._press(event, at)
        elif press == "maybe_held":
            self._maybe_held = event, at
        elif press == "doubled" and event.text:
            self._press(event, at)
        else:
            self._run.add(event, at)
            self._say("key_held")

    def _guard_next_field(self, before: State, at: float) -> None:
        """If enter did not leave a field, the rest of its burst is for later ones, and may be a secret."""
        state = self._controller.state
        stayed = before.mode == state.mode == "answer" and state.question_index == before.question_index
        if stayed and not self._maybe_held and _lacks_secret(state):
            self._quiet_at = at + REPEAT_GAP

    def _press(self, key: Key, at: float | None) -> None:
        def is_unseen(command: Key) -> bool:
            state = self._controller.state
            if at is None or self._seen == self.screen or action_of(state, command) not in _TAKES_OR_SENDS:
                return False
            if command == Key("esc") and state.settings.escape != "send":
                return False
            if (
                state.mode == "answer"
                and not state.draft.is_blank
                and not self._controller.would_end(command)
            ):
                # It takes only their own words. Held back, it would run the next field's text into this one.
                return False
            self._say("not_seen")
            return True

        if key.text:
            self._run.press(key, at, is_unseen)
        elif self._run.before_other_key(key):
            return
        elif self.line.is_open and belongs_in_a_line(key):
            # The key has just shown that the run before it was words for the prompt.
            self._keep_and_say(key)
        elif not is_unseen(key):
            self._controller.apply(key)

    def _turns_to_panel(self, key: Key) -> bool:
        state = self._controller.state
        action = state.action_of(key.name)
        if key in _ARROWS and action in ("previous", "next"):
            return len(state.question_states) > 1
        return key.name in ("esc", "ctrl+c") or action in ("up", "down")

    def _only_moves(self, event: Input) -> bool:
        if isinstance(event, Key):
            return event in _ARROWS and not self._takes_or_sends(event)
        return isinstance(event, Move)

    def _takes_or_sends(self, key: Key) -> bool:
        state = self._controller.state
        is_command = not key.text or self._run.is_command(key)
        return is_command and action_of(state, as_command(state, key)) in _TAKES_OR_SENDS

    def _click(self, click: Click, *, may_take: bool) -> None:
        """The first click on a row only marks it: it may be the click that gives the window the focus."""
        controller = self._controller
        meant = controller.view.under(click, controller.state)
        if meant is None:
            return
        clicked = self.screen, meant
        self._run.before_other_key(None)
        if isinstance(meant, Pick) and clicked != self._clicked:
            controller.apply(Mark(meant.row))
            if not controller.state.is_typing:
                self._say("click_again")
        else:
            self.line.close()
            controller.apply(meant)
        self._clicked = clicked if may_take and clicked[0] == self.screen else None

    def _keep_words(self, text: str) -> None:
        is_apart = self.line.whole[-1:].strip() and not self.line.is_open
        self._keep_and_say(Typed(f" {text}" if is_apart and not self._may_be_secret() else text))

    def _keep_and_say(self, event: Input) -> None:
        if event in ENDS_LINE and (number := self._number.value):
            self._point_at(number - 1)
        self.keep(event)
        self._was_typing_line = self.line.is_open and not isinstance(event, Paste)
        if self._needs_number_again(event):
            self._say("number_kept")
        elif self._may_be_secret():
            self._say("not_taken")
        elif isinstance(event, Paste):
            self._say("paste_kept")
        elif self.line.is_open:
            self._say_line_is_held()
        else:
            self._say("typed_ahead")

    def _point_at(self, row: int) -> None:
        """Its number went to the prompt. If they meant the row, their next enter must not take another."""
        state = self._controller.state
        if state.is_typing or row not in state.rows:
            return
        self._number_was_kept = True
        if not state.plain:
            self._controller.apply(Mark(row))

    def _needs_number_again(self, event: Input) -> bool:
        """Plain rows have no mark, so there enter would take the default."""
        return self._number_was_kept and self._controller.state.plain and event in ENDS_LINE

    def _may_be_secret(self) -> bool:
        """At a secret question; and once the person is answering, wherever one is still open."""
        state = self._controller.state
        return (state.question.secret and not state.confirming) or (self._has_begun and _lacks_secret(state))

    def _say_line_is_held(self) -> None:
        # Nobody should have to finish a line blind. Plain rows could only print it again and again.
        shown = (
            ""
            if self._controller.state.plain or self.line.is_password
            else self.line.whole[-_SHOWN_OF_A_LINE:]
        )
        self._controller.apply(Notice("line_held", shown.rpartition("\n")[2]))

    def _say(self, notice: str) -> None:
        self._controller.apply(Notice(notice))


def _lacks_secret(state: State) -> bool:
    pairs = zip(state.ask.questions, state.question_states, strict=True)
    return any(question.secret and progress.answer.is_blank for question, progress in pairs)
