"""Decides what each key, paste and click is for. Only what the person meant reaches the answers.

A printable key could be a command or the start of a sentence, and no timer can tell which. So in the
list it does not act. It joins a *line*, and the panel shows what the line would mean (`line.py`).
Nothing has happened until the line is committed, so nothing ever needs to be undone.

The gate is always in one of six states, and `_receivers` gives each its rules:

    UNFOCUSED  The driver says that the keyboard is elsewhere. All input is kept for the host's prompt.
    SETTLING   The person may not have noticed the panel yet, so input is kept for the prompt. This
               lasts until `settle_ms` pass with no key, or until an arrow is pressed. The gate also
               settles after the enter that ends a secret, in case the rest of a paste follows it.
    PROMPT     A line for the prompt is unfinished. Text goes on with it. Enter or an arrow ends it.
    READY      The panel has the focus, and there is no line. A printable key starts one in the list,
               and is typed in a text field or the filter. Other keys act.
    LINE       Printable keys lengthen the line, and backspace shortens it. Enter commits it. Any other
               key keeps the line's pointer, checkboxes or text, accepts nothing, and then acts.
    ENDED      The ask is over. All input is kept for the prompt.

Once words have gone to the prompt, the pointer is hidden until the person moves it. So no number of enters
can choose an option that the person did not point at.

`shortcuts` says what else commits a line. With `enter`, nothing does. With `pause`, a row's number or
a command key is committed after a moment of quiet. With `instant` there is no line, and
`script_keys.py` has each printable key act as it comes.

Where the driver gives times, two more guards stand before any key that chooses or sends: the key must
not be held down (`key_repeat.py`), and the screen that it answers must have been drawn.
"""

import re
from collections.abc import Callable
from enum import Enum, auto

from askuser._control.actions import PAGES, STEPS
from askuser._control.events import Click, Do, Event, Input, Key, Mark, Move, Notice, Paste, Pick, Typed
from askuser._control.navigation import has_ticks
from askuser._control.state import INTERRUPTED, State
from askuser._control.text_and_cursor import erased, with_end_cursor
from askuser._control.update import action_of, takes_runs, takes_text, update, without_notice
from askuser._panel import line
from askuser._panel.controller import Controller
from askuser._panel.key_repeat import REPEAT_GAP, KeyRepeat
from askuser._panel.prompt_line import ERASING_KEYS, PromptLine, belongs_in_a_line
from askuser._panel.script_keys import ScriptKeys, starts_with_a_word

# With `shortcuts=pause`, a typed number or command key acts after this many seconds with no key.
_PAUSE = 0.3
# After this many seconds with no key, earlier moves (j, k) are final, and a digit starts a new number.
_QUIET = 1.0
# A second click on a row chooses it within this many seconds. A later one may only be focusing the window.
_SECOND_CLICK_WITHIN = 5.0

# A printable key counts as held down at this many repeats. Fewer could be a number such as 111.
_REPEATS_OF_A_HELD_CHARACTER = 4
# Of characters that arrive together, this many are pressed one by one: enough to notice a held key.
_KEYS_IN_A_BURST = 8
_SHOWN_OF_A_LINE = 60
_ARROWS = frozenset(map(Key, ("up", "down", "left", "right")))
_ALWAYS_ACT = frozenset(map(Key, ("esc", "ctrl+c", "ctrl+z")))
_TAKES_OR_SENDS = frozenset(
    {"accept", "finish", "pick", "toggle", "toggle_all", "mark", "take_back"}
    | {"send", "escape", "leave", "not_ready"}
)
# VS Code's terminal sends a dropped file's path in one write, without paste brackets.
_DROPPED_PATH = re.compile(r"""(& )?(\$?['"])?(~?/[^/]+/|[A-Za-z]:[\\/]|\\\\|file:).""")


class Phase(Enum):
    UNFOCUSED = auto()
    SETTLING = auto()
    PROMPT = auto()
    READY = auto()
    LINE = auto()
    ENDED = auto()


class InputGate:
    """Routes each key, paste and click to the panel, or keeps it for the host's prompt.

    `can_tick` is false for a driver that blocks while it reads a key, and so cannot call `tick` on time.
    """

    def __init__(self, controller: Controller, *, can_tick: bool) -> None:
        self.prompt = PromptLine()
        self.has_focus = True
        self._controller = controller
        self._settle = controller.state.settings.settle_ms / 1000
        self._can_tick = can_tick
        self._script = ScriptKeys(controller, self._keep_words)
        self._repeat = KeyRepeat(0)
        self._line = ""
        self._last_reading: tuple[State, str, line.Reading] | None = None
        # The time of the input that is being handled, if it has one, and the time since the one before.
        self._now: float | None = None
        self._gap = self._last_at = 0.0
        self._settled_at: float | None = None
        self._commits_at: float | None = None
        # A key that would choose or send, but may be a held key's first auto-repeat. It acts shortly, unless
        # it repeats again first.
        self._maybe_held: Key | None = None
        self._drawn: tuple[object, float | None] = None, None
        self._clicked: object = None
        self._has_begun = self._is_after_a_secret = False
        self._receivers: dict[Phase, Callable[[Input], None]] = {
            Phase.UNFOCUSED: self._while_unfocused,
            Phase.SETTLING: self._while_settling,
            Phase.PROMPT: self._while_prompt_is_open,
            Phase.READY: self._while_ready,
            Phase.LINE: self._while_line_is_open,
            Phase.ENDED: self._keep,
        }

    @property
    def phase(self) -> Phase:
        if self._controller.state.ending:
            return Phase.ENDED
        if not self.has_focus:
            return Phase.UNFOCUSED
        if self._settled_at is not None:
            return Phase.SETTLING
        if self.prompt.is_open:
            return Phase.PROMPT
        return Phase.LINE if self._line else Phase.READY

    @property
    def work(self) -> State:
        """The state, with the effect of any characters that are typed but not committed.

        Any thread may read it.
        """
        state, text = self._controller.state, self._line
        return self._read(state, text).state if text else state

    @property
    def shown(self) -> State:
        """The state to draw, which previews any characters that are typed but not committed."""
        state = self._controller.state
        if self._line:
            is_hidden = self._may_be_secret() and (state.question.secret or self._reading.meaning == "words")
            text = "*" * len(self._line) if is_hidden else self._line
            read = self._reading.state
            said = _end_of(text) if read.notice_text and not state.plain else ""
            # The line-by-line mode has no pointer or text field, so it shows only the typed characters.
            state = (state._replace(notice_keys=read.notice_keys) if state.plain else read)._replace(
                line=text, notice=read.notice, notice_text=said
            )
        return state if self.has_focus else state._replace(has_mark=False, notice="no_focus", notice_text="")

    @property
    def due(self) -> float | None:
        if self._maybe_held:
            return self._last_at + REPEAT_GAP
        return self._commits_at if self._settled_at is None else self._settled_at

    def open(self, at: float) -> None:
        self._repeat, self._last_at = KeyRepeat(at), at
        self._settled_at = at + self._settle if self._settle else None

    def drawn(self, shown: State, at: float | None) -> bool:
        """Record that `shown` reached the screen. Returns whether it is a new question, review or filter."""
        screen = _screen_of(shown)
        is_new = screen != self._drawn[0]
        # Rich reports a frame with no time. The host may then report the same frame with one.
        if is_new or self._drawn[1] is None:
            self._drawn = screen, at
        return is_new

    def continue_line(self, text: str, *, is_password: bool) -> None:
        """Record that the host's prompt has the unfinished input `text`, so that further typing continues it.

        A password prompt counts as unfinished even while it is empty.
        """
        if text or is_password:
            self.prompt.begin_with(text, is_password=is_password)
            self._unmark()
            self._say_line_is_kept()

    def tick(self, at: float) -> None:
        """Run the timers that are due by `at`, a time at which no key was waiting.

        The gap between two keys cannot show that the person paused, since a busy host reads keys late.
        """
        if (due := self.due) is None or at < due:
            return
        self._settled_at = None
        self._press_what_waits()
        if self._commits_at is not None and at >= self._commits_at:
            self._commit(None)

    def receive(self, event: Input, at: float | None) -> None:
        if isinstance(event, Typed):
            return self._receive_burst(event.text, at)
        if self._maybe_held and event != self._maybe_held:
            self._press_what_waits()
        self._now, self._maybe_held = at, None
        if at is not None:
            self._gap, self._last_at = at - self._last_at, at
            self._repeat.count(event, at)
        if self._settled_at is not None and self.has_focus and (at is None or self._only_moves(event)):
            self._settled_at = None
        return self._receivers[self.phase](event)

    def keep_line(self, event: Event | None = None) -> None:
        """Make the uncommitted characters' preview (pointer, checkboxes or text) real, without answering.

        Then apply `event`, if there is one.
        """
        shown = self.shown if self._line else None
        self._keep_reading()
        if event:
            self.prompt.close()
            self._controller.apply(event, shown)

    # One method for each `Phase`, which handles the input that arrives in it.

    def _while_unfocused(self, event: Input) -> None:
        self._keep(event)
        if self.prompt.is_open and not self._may_be_secret():
            self._say_line_is_kept()
        elif self.prompt.whole.strip() and not self._controller.state.has_mark:
            self._say("words_sent_on")

    def _while_settling(self, event: Input) -> None:
        if isinstance(event, Click):
            self._click(event)
        elif event in _ALWAYS_ACT:
            self._turn_to_panel(event)
        else:
            self._settled_at = self._last_at + self._settle
            if event == Key("enter") and self._repeat.is_rapid and self.prompt.whole.endswith("\n"):
                self._say("key_held")
            else:
                self._keep_and_say(event)

    def _while_prompt_is_open(self, event: Input) -> None:
        state = self._controller.state
        action = state.action_of(event.name) if isinstance(event, Key) else None
        if belongs_in_a_line(event) and not self._script.answers_with(event, self.prompt):
            self._keep_and_say(event)
        elif not isinstance(event, Key) or event.text or self._gives_focus(event, action):
            self._turn_to_panel(event)
        else:
            # Paging and ctrl+z still work. Any other key, such as tab, was meant for the host's prompt.
            self._page_or_suspend(event)
            self._script.pause_typing_for_prompt()
            self._say_line_is_kept()

    def _while_ready(self, event: Input) -> None:
        state = self._controller.state
        if isinstance(event, Click):
            return self._click(event)
        self._has_begun, self._is_after_a_secret, self._clicked = True, False, None
        self._script.stop_typing_for_prompt()
        if isinstance(event, Paste):
            return self._paste(event)
        if isinstance(event, Key) and event.text and state.shortcuts == "instant":
            return self._script.press(event)
        if isinstance(event, Key) and event.text and (self._line or not takes_text(state)):
            return self._lengthen_line(event)
        if state.shortcuts == "instant":
            self._script.before_other_input(event if isinstance(event, Key) else None)
        return self._press_unless_held(event) if isinstance(event, Key) else self.keep_line(event)

    def _while_line_is_open(self, event: Input) -> None:
        if self._is_line_over_before(event if isinstance(event, Key) else Key("")):
            self.keep_line()
        if not self._line or not isinstance(event, Key) or event.text or event.name == "ctrl+c":
            self._while_ready(event)
        elif event.name == "backspace" or (event.name in ERASING_KEYS and not self.work.is_typing):
            self._set_line(erased(with_end_cursor(self._line), ERASING_KEYS[event.name]).text)
        elif not self._page_or_suspend(event) and self._action_of(event):
            self._while_ready(event)

    def _turn_to_panel(self, event: Input) -> None:
        if not isinstance(event, Click):
            self._settled_at = None
            self.prompt.close()
        self._while_ready(event)

    # The line: characters that have been typed in the list of options, and not yet acted on.

    @property
    def _reading(self) -> line.Reading:
        return self._read(self._controller.state, self._line)

    def _read(self, state: State, text: str) -> line.Reading:
        last = self._last_reading
        if last is None or last[0] is not state or last[1] is not text:
            last = self._last_reading = state, text, line.read(state, text)
        return last[2]

    def _is_line_over_before(self, key: Key) -> bool:
        state, gap = self._controller.state, 0 if self._now is None else self._gap
        if (
            state.shortcuts == "pause"
            and gap >= _PAUSE
            and key.text
            and line.is_next_command(state, self._line, key)
        ):
            return True
        return gap >= _QUIET and line.is_finished_by(state, self._line, key)

    def _action_of(self, key: Key) -> str | None:
        """The action of `key`. After a typed command such as `?`, enter runs it even if enter was rebound."""
        is_commit = key.name == "enter" and self._line and self._reading.meaning == "command"
        return "accept" if is_commit else action_of(self.work, key)

    def _lengthen_line(self, key: Key) -> None:
        state, extra = self._controller.state, self._repeat.repeats - _REPEATS_OF_A_HELD_CHARACTER
        if self._is_guarded and extra >= 0 and action_of(state, key) in _TAKES_OR_SENDS:
            # The first few auto-repeats were added as text before the key was known to be held, so drop them.
            once = self._line[: 1 - _REPEATS_OF_A_HELD_CHARACTER] if extra == 0 else self._line
            if not once or line.read(state, once).meaning not in ("answer", "words", "filter"):
                self._set_line(once)
                return self._say("key_held")
        return self._set_line(self._line + key.text)

    def _set_line(self, text: str) -> None:
        state = self._controller.state = without_notice(self._controller.state, Key.of(text).name)
        self._line, self._commits_at = text, None
        if text and state.shortcuts == "pause" and self._now is not None and self._can_tick:
            meaning = self._reading.meaning
            is_number = text.isdecimal() and meaning in ("own_row", None if has_ticks(state) else "option")
            if (is_number or self._command) and self._has_seen(state):
                # A number that begins a longer one gets twice the time, so that 1 does not cut 12 short.
                may_grow = is_number and int(text) * 10 <= len(state.numbered_rows)
                self._commits_at = self._now + _PAUSE * (1 + may_grow)

    @property
    def _command(self) -> Do | None:
        """If one character has been typed, the action bound to it, unless that moves, picks or filters."""
        state = self._controller.state
        return line.command_of(state, self._line) if self._line else None

    def _commit(self, enter: Key | None) -> None:
        """Act on the characters typed in the list.

        `enter` is the key that confirmed them, or `None` for a pause.
        """
        reading, text, command = self._reading, self._line, self._command
        if reading.meaning == "words" and enter:
            self.keep_line()
            self._keep_and_say(enter)
        elif command and (reading.meaning == "command" or not enter):
            shown, self._line, self._commits_at = self.shown, "", None
            self._controller.apply(command, shown)
            if enter and self._controller.state.warned == command.key and not self._controller.state.ending:
                # The command only warned about leaving. It stays typed, so that the next enter runs it again.
                self._line = text
                self._controller.state = self._controller.state._replace(notice_keys=enter.name)
        elif enter and reading.meaning != "own_row":
            self.keep_line(Do("accept", enter.name) if reading.meaning != "moves" else enter)
        else:
            self.keep_line(Pick(reading.state.mark, text))

    def _keep_reading(self, reading: line.Reading | None = None) -> None:
        reading = reading or (self._reading if self._line else None)
        text, self._line, self._commits_at = self._line, "", None
        if reading and reading.meaning == "words" and text:
            self._keep_words(text)
        elif reading and reading.meaning not in ("words", "command"):
            self._controller.state = reading.state

    def _paste(self, paste: Paste) -> None:
        state = self._controller.state
        if state.shortcuts == "instant":
            self._script.before_paste()
        else:
            # A paste is never a command, so any characters typed just before it are taken as text too.
            self._keep_reading(None if takes_text(self.work) else line.as_text(state, self._line))
        if takes_text(self._controller.state):
            return self._controller.apply(paste)
        self._keep_and_say(paste)
        if state.question.secret and state.question.takes_text and not state.confirming:
            self._say("paste_not_taken")
        return None

    def _receive_burst(self, text: str, at: float | None) -> None:
        """Handle characters that arrived together: one key at a time, until the rest can only be text."""
        state = self._controller.state
        is_instant, is_listening = state.shortcuts == "instant", self.phase in (Phase.READY, Phase.LINE)
        if is_listening and not is_instant and not state.question.secret and _DROPPED_PATH.match(text):
            return self.receive(Paste(text), at)
        if is_listening and is_instant and not takes_text(state) and starts_with_a_word(text):
            self._script.type(text[0])
            text = text[1:]
        for index, character in enumerate(text):
            phase, rest = self.phase, Typed(text[index:])
            if index >= _KEYS_IN_A_BURST and phase is Phase.LINE:
                return self._set_line(self._line + rest.text)
            if index and phase is Phase.READY and takes_runs(self._controller.state):
                return self._controller.apply(rest)
            if index and phase not in (Phase.READY, Phase.LINE):
                return self._receivers[phase](rest)
            self.receive(Key.of(character), at)
        return None

    # Guards that stop a key from choosing or sending if it is held down, or came before the screen was drawn.

    @property
    def _is_guarded(self) -> bool:
        is_timed = self._now is not None and self._can_tick and self._settle > 0
        return is_timed and self._controller.state.shortcuts != "instant"

    def _has_seen(self, state: State) -> bool:
        screen, drawn_at = self._drawn
        is_after = drawn_at is None or self._last_at >= drawn_at
        return not self._is_guarded or (screen == _screen_of(state) and is_after)

    def _press_unless_held(self, key: Key) -> None:
        before = self.work
        action = self._action_of(key) if self._is_guarded else None
        if action not in _TAKES_OR_SENDS or not (self._repeat.is_rapid or self._repeat.repeats):
            self._press(key)
        elif not self._repeat.is_rapid:
            self._maybe_held = key
            return
        elif action != "take_back":
            # Backspace gets no notice, because people hold it to clear their text and overshoot.
            self._say("key_held")
        if action == "accept" and before.mode == "answer":
            after = self._controller.state
            stayed = (after.question_index, after.mode) == (before.question_index, "answer")
            if before.question.secret or (stayed and _lacks_secret(after)):
                # Keys right after this enter may be the rest of a pasted secret, so no question gets them.
                self._settled_at, self._is_after_a_secret = self._last_at + REPEAT_GAP / 2, True

    def _press_what_waits(self) -> None:
        key, self._maybe_held = self._maybe_held, None
        if key:
            self._press(key)

    def _press(self, key: Key) -> None:
        state, action = self.work, self._action_of(key)
        if action in _TAKES_OR_SENDS and not self._has_seen(state) and _answers_for_them(state, key):
            self._say("not_seen")
        elif self._line and action == "accept":
            self._commit(key)
        else:
            self.keep_line(key)

    def _click(self, click: Click) -> None:
        """The first click on a row only moves the pointer there, as it may just be focusing the window."""
        meant = self._controller.view.under(click, self.shown)
        if meant is None:
            return
        self._script.before_other_input(None)
        clicked = _screen_of(self.shown), meant
        is_late = self._now is not None and self._gap > _SECOND_CLICK_WITHIN
        if isinstance(meant, Pick) and (clicked != self._clicked or is_late):
            self.keep_line(Mark(meant.row))
            if not self._controller.state.is_typing:
                self._say("click_again")
        else:
            self.keep_line(meant)
        is_same_screen = clicked[0] == _screen_of(self._controller.state)
        self._clicked = clicked if is_same_screen and self._settled_at is None else None

    # Keys that are for the host's prompt.

    def _only_moves(self, event: Input) -> bool:
        if isinstance(event, Key):
            return event in _ARROWS and action_of(self._controller.state, event) not in _TAKES_OR_SENDS
        return isinstance(event, Move)

    def _gives_focus(self, key: Key, action: str | None) -> bool:
        if key in _ARROWS and action in ("previous", "next"):
            # With one question, left and right do nothing here. They were probably for the host's prompt.
            return len(self._controller.state.question_states) > 1
        return key.name in ("esc", "ctrl+c") or action in STEPS

    def _page_or_suspend(self, key: Key) -> bool:
        """Act on `key` if it pages or suspends, and return whether it did. Half-typed text is left alone."""
        pages = PAGES.get(self.work.action_of(key.name) or "")
        if pages:
            self._controller.view.scroll(self.shown, pages)
        elif key.name == "ctrl+z":
            self._controller.apply(key)
        return bool(pages) or key.name == "ctrl+z"

    def _keep(self, event: Input) -> None:
        state = self._controller.state
        if event == Key("ctrl+c"):
            # An answer that was already sent stands, and the host is still interrupted.
            ending = state.ending._replace(end_turn=True, interrupted=True) if state.ending else INTERRUPTED
            self.keep_line()
            self._controller.state = self._controller.state._replace(ending=ending)
        # Keys from before the panel had the focus were typed at the host's prompt, so they are no secret.
        self.prompt.add(event, secret=self.has_focus and self._may_be_secret())
        if isinstance(event, Key | Typed | Paste) and event.text.strip():
            self._unmark()

    def _unmark(self) -> None:
        self._keep_reading()
        state = self._controller.state
        # Hide the pointer, so that a stray enter chooses nothing. With `shortcuts=instant`, scripts rely on
        # enter working, so it is hidden only if the keys came just as the panel opened.
        if state.shortcuts != "instant" or self._settled_at is not None:
            self._controller.state = state._replace(has_mark=False)

    def _keep_words(self, text: str) -> None:
        follows_words = self.prompt.whole[-1:].strip() and not self.prompt.is_open
        self._keep_and_say(Typed(f" {text}" if follows_words and not self._may_be_secret() else text))

    def _keep_and_say(self, event: Input) -> None:
        self._keep(event)
        if self._controller.state.shortcuts == "instant":
            self._script.after_keeping(event, self.prompt)
        state = self._controller.state
        if self._may_be_secret():
            self._say("not_taken")
        elif isinstance(event, Paste):
            self._say("paste_kept")
        elif self.prompt.is_open:
            self._say_line_is_kept()
        elif state.has_mark or state.is_typing:
            self._say("typed_ahead")
        else:
            self._say("number_kept" if state.plain else "words_sent_on")

    def _may_be_secret(self) -> bool:
        """Whether text typed now may be a secret: a secret question is open, just answered, or skipped."""
        state = self._controller.state
        is_at_secret = state.question.secret and not state.confirming
        return (
            is_at_secret or self._is_after_a_secret or (self._has_begun and _lacks_secret(state, passed=True))
        )

    def _say_line_is_kept(self) -> None:
        # The notice shows the prompt's text, so that nobody types blind. It is left out for a password, and
        # in the line-by-line mode, which would print it again at each key.
        is_hidden = self._controller.state.plain or self.prompt.is_password
        self._controller.apply(Notice("line_held", "" if is_hidden else _end_of(self.prompt.whole)))

    def _say(self, notice: str) -> None:
        self._controller.apply(Notice(notice))


def _screen_of(state: State) -> object:
    """A value that identifies the screen. When it changes, the person must see it before a key can answer."""
    return state.question_index, state.confirming, state.mode == "filter" and state.current.filter


def _answers_for_them(state: State, key: Key) -> bool:
    """Whether `key` would do more than accept text that the person typed, such as choose an option or send.

    Accepting their own text is allowed before the screen is drawn. Otherwise quick typing that is meant for
    several fields would all land in the first.
    """
    if key.name == "esc" and state.settings.escape != "send":
        return False
    return state.mode != "answer" or state.draft.is_blank or update(state, key)[0].ending is not None


def _end_of(text: str) -> str:
    return text[-_SHOWN_OF_A_LINE:].rpartition("\n")[2]


def _lacks_secret(state: State, *, passed: bool = False) -> bool:
    """Whether a secret is still blank. With `passed`, only questions up to the current one count."""
    count = state.question_index + 1 if passed and state.shortcuts != "instant" else None
    pairs = zip(state.ask.questions[:count], state.question_states, strict=False)
    return any(question.secret and progress.answer.is_blank for question, progress in pairs)
