"""Decides whom each key, paste and click is for: the panel, or the host's prompt.

This is the only place where time has a say. It decides who has the focus, whether a key is held down, and
what was pasted. What a key then does is up to `update.py`, which has no clock.

The gate is always in one of five phases:

    UNFOCUSED  The driver says that the keyboard is elsewhere. All input is kept for the host's prompt.
    SETTLING   The person may not have noticed the panel yet, so input is kept for the prompt. This
               lasts until `settle_ms` pass with no key, or until an arrow is pressed.
    PROMPT     A line for the prompt is unfinished. Text goes on with it. Enter or an arrow ends it.
    READY      The panel has the focus.
    ENDED      The ask is over. All input is kept for the prompt.

Once words have gone to the prompt, the pointer is hidden until the person moves it. So no number of enters
can choose an option that the person did not point at.

Where the driver gives times, two more guards stand before any key that chooses or sends: the key must not be
held down (`key_repeat.py`), and the screen that it answers must have been drawn.
"""

import math
import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

from askuser._panel.events import (
    Click,
    Event,
    Input,
    Key,
    Mark,
    Move,
    Notice,
    Paste,
    Paused,
    Pick,
    Place,
    Typed,
)
from askuser._panel.key_repeat import REPEAT_GAP, KeyRepeat
from askuser._panel.prompt_line import PromptLine, belongs_in_a_line
from askuser._panel.state import INTERRUPTED, State
from askuser._panel.update import PAGES, STEPS, update

# With `shortcuts=pause`, a typed number or command acts after this many seconds with no key.
_PAUSE = 0.3
# An enter that follows such a number within this many seconds is from habit, and answers nothing.
_HABIT = 1.0
# A second click on a row chooses it within this many seconds. A later one may only be focusing the window.
_SECOND_CLICK_WITHIN = 5.0
# An enter that follows text within the first of these times may have come with it. Some terminals send a
# long paste a line at a time, and the next line then comes within the second.
WITH_ITS_TEXT, _NEXT_PASTED_LINE = 0.1, 0.3
_SHOWN_OF_A_LINE = 60
_ARROWS = frozenset(map(Key, ("up", "down", "left", "right")))
_ENTERS = frozenset(map(Key, ("enter", "ctrl+j")))
_ALWAYS_ACT = frozenset(map(Key, ("esc", "ctrl+c", "ctrl+z")))
_TAKES_OR_SENDS = frozenset(
    {"accept", "finish", "toggle", "toggle_all", "mark", "send", "escape", "leave", "not_ready"}
)
# VS Code's terminal sends a dropped file's path in one write, without paste brackets.
_DROPPED_PATH = re.compile(r"""(& )?(\$?['"])?(~?/[^/]+/|[A-Za-z]:[\\/]|\\\\|file:).""")


class Controlled(Protocol):
    """What the gate stands in front of."""

    state: State

    def apply(self, event: Event) -> None: ...

    def under(self, click: Click) -> Pick | Place | None: ...


class Phase(Enum):
    UNFOCUSED = auto()
    SETTLING = auto()
    PROMPT = auto()
    READY = auto()
    ENDED = auto()


class InputGate:
    def __init__(self, panel: Controlled) -> None:
        self.prompt = PromptLine()
        self.has_focus = True
        self._panel = panel
        self._settle = panel.state.settings.settle_ms / 1000
        self._repeat = KeyRepeat(0)
        # The time of the input that is being handled, if it has one, and the time since the one before.
        self._now: float | None = None
        self._gap = self._last_at = 0.0
        self._settled_at: float | None = None
        # An event that happens at a given time, unless what comes first shows that it was not meant.
        self._waiting: tuple[Key | Paused, float] | None = None
        self._secret_paste_ends_at = -math.inf
        self._has_just_paused = False
        self._drawn: tuple[object, float | None] = None, None
        self._clicked: object = None
        self._lost_a_secret = False
        self._receivers: dict[Phase, Callable[[Input], None]] = {
            Phase.UNFOCUSED: self._while_unfocused,
            Phase.SETTLING: self._while_settling,
            Phase.PROMPT: self._while_prompt_is_open,
            Phase.READY: self._while_ready,
            Phase.ENDED: self._keep,
        }

    @property
    def phase(self) -> Phase:
        if self._panel.state.ending:
            return Phase.ENDED
        if not self.has_focus:
            return Phase.UNFOCUSED
        if self._settled_at is not None:
            return Phase.SETTLING
        return Phase.PROMPT if self.prompt.is_open else Phase.READY

    @property
    def due(self) -> float | None:
        return self._waiting[1] if self._waiting else self._settled_at

    def open(self, at: float) -> None:
        self._repeat, self._last_at = KeyRepeat(at), at
        self._settled_at = at + self._settle if self._settle else None

    def drawn(self, shown: State, at: float | None) -> bool:
        """Record that `shown` reached the screen. Returns whether it is a new question or review."""
        screen = shown.screen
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
            self._panel.apply(Mark(None))
            self._say_line_is_kept()

    def continue_lost_line(self, *, is_secret: bool) -> None:
        """The person was typing in a panel that has closed by itself. The rest of that line is no answer."""
        self.prompt.is_open, self._lost_a_secret = True, is_secret
        self._panel.apply(Mark(None))
        self._say("other_panel_closed")

    def tick(self, at: float) -> None:
        """Run the timer, if it is due by `at`."""
        if (due := self.due) is not None and at >= due:
            waiting, self._waiting, self._settled_at = self._waiting, None, None
            if waiting:
                before = self._panel.state.screen
                self._press(waiting[0])
                self._has_just_paused = waiting[0] == Paused() and self._panel.state.screen != before

    def receive(self, event: Input, at: float | None) -> None:
        self._now = at
        if self._waiting:
            self._end_waiting(self._waiting[0], event)
        if at is not None:
            self._gap, self._last_at = at - self._last_at, at
            self._repeat.count(event, at)
        if self._settled_at is not None and self.has_focus and (at is None or self._only_moves(event)):
            self._settled_at = None
        self._receivers[self.phase](event)
        self._has_just_paused = False

    def _end_waiting(self, waiting: Key | Paused, event: Input) -> None:
        self._waiting = None
        if self._last_at < self._secret_paste_ends_at and belongs_in_a_line(event):
            self._panel.apply(Typed("\n"))
        elif isinstance(waiting, Key) and waiting != event:
            self._press(waiting)

    # One method for each `Phase`, which handles the input that arrives in it.

    def _while_unfocused(self, event: Input) -> None:
        self._keep(event)
        if self.prompt.is_open and not self._may_be_secret():
            self._say_line_is_kept()
        elif self.prompt.whole.strip() and self._panel.state.current.mark is None:
            self._say("words_sent_on")

    def _while_settling(self, event: Input) -> None:
        if isinstance(event, Click):
            self._click(event)
        elif event in _ALWAYS_ACT:
            self._turn_to_panel(event)
        else:
            self._settled_at = self._last_at + self._settle
            if event in _ENTERS and self._repeat.latest == "held" and self.prompt.whole.endswith("\n"):
                self._say("key_held")
            else:
                self._keep_and_say(event)

    def _while_prompt_is_open(self, event: Input) -> None:
        action = self._panel.state.action_of(event.name) if isinstance(event, Key) else None
        if belongs_in_a_line(event):
            self._keep_and_say(event)
        elif not isinstance(event, Key) or self._gives_focus(event, action):
            self._turn_to_panel(event)
        else:
            # Paging and ctrl+z still work. Any other key, such as tab, was meant for the host's prompt.
            if action in PAGES or event.name == "ctrl+z":
                self._panel.apply(event)
            self._say_line_is_kept()

    def _turn_to_panel(self, event: Input) -> None:
        if not isinstance(event, Click):
            self._settled_at = None
            self.prompt.close()
        self._while_ready(event)

    def _while_ready(self, event: Input) -> None:
        if isinstance(event, Click):
            return self._click(event)
        state, self._clicked, self._lost_a_secret = self._panel.state, None, False
        if isinstance(event, Typed | Key) and event.text:
            self._type(event)
        elif event in _ENTERS and self._has_just_paused and self._gap < _HABIT and not state.confirming:
            self._say("enter_after_number")
        elif isinstance(event, Key) and event in _ENTERS and self._may_break_a_pasted_secret(state):
            self._wait_for_more_of_the_secret(event)
        elif isinstance(event, Key):
            self._press_unless_held(event)
        else:
            self._panel.apply(event)
        return self._time_the_pause()

    def _type(self, event: Typed | Key) -> None:
        text = event.text
        if not self._panel.state.is_secret and _DROPPED_PATH.match(text):
            return self._panel.apply(Paste(text))
        # Until the line has text, a space is a key like any other. An input method types a full-width one.
        while text[:1] in (" ", "\u3000") and not self._panel.state.types_a_space:
            self._press_unless_held(Key("space"))
            text = text[1:]
        return self._panel.apply(Typed(text)) if text and not self._panel.state.ending else None

    def _time_the_pause(self) -> None:
        state = self._panel.state
        if not state.acts_after_a_pause or self._now is None or self._waiting or state.warned or state.ending:
            return
        progress, text = state.current, state.current.answer.text
        is_number = progress.meaning in ("option", "ticks", "own_row") and text.isdecimal()
        if (is_number and state.numbered_rows) or progress.meaning in ("command", "moves"):
            # A number that begins a longer one gets twice the time, so that 1 does not cut 12 short.
            may_grow = is_number and int(text) * 10 <= len(state.numbered_rows)
            self._waiting = Paused(), self._now + _PAUSE * (1 + may_grow)

    # Guards that stop a key from choosing or sending if it is pasted, held down, or early.

    @property
    def _is_guarded(self) -> bool:
        return self._now is not None and self._settle > 0

    def guards(self, event: Input) -> bool:
        """Whether `event` would do nothing now if it were held down."""
        key = Key("space") if event == Typed(" ") else event
        action = self._panel.state.action_of(key.name) if isinstance(key, Key) else None
        return self._is_guarded and action in _TAKES_OR_SENDS

    def _may_break_a_pasted_secret(self, state: State) -> bool:
        is_pasted = self._gap < WITH_ITS_TEXT or self._last_at < self._secret_paste_ends_at
        is_a_secret = state.is_secret and state.mode == "answer" and not state.draft.is_blank
        return self._is_guarded and is_a_secret and is_pasted and not state.current.problem

    def _wait_for_more_of_the_secret(self, enter: Key) -> None:
        """If enter went on at once, the secret's other lines would show in whatever comes next."""
        self._secret_paste_ends_at = self._last_at + _NEXT_PASTED_LINE
        if "\n" in self._panel.state.draft.text:
            self._panel.apply(Typed("\n"))
        else:
            self._waiting = enter, self._secret_paste_ends_at

    def _press_unless_held(self, key: Key) -> None:
        if not self.guards(key) or self._repeat.latest == "pressed":
            self._press(key)
        elif self._repeat.latest == "unsure":
            self._waiting = key, self._last_at + REPEAT_GAP
        else:
            self._say("key_held")

    def _press(self, event: Key | Paused) -> None:
        state = self._panel.state
        screen, drawn_at = self._drawn
        has_seen = screen == state.screen and (drawn_at is None or self._last_at >= drawn_at)
        if self._is_guarded and not has_seen and _answers_for_them(state, event):
            self._say("not_seen")
        else:
            self._panel.apply(event)

    def _click(self, click: Click) -> None:
        """The first click on a row only moves the pointer there, as it may just be focusing the window."""
        meant = self._panel.under(click)
        if meant is None:
            return
        self.prompt.close()
        clicked = self._panel.state.screen, meant
        is_late = self._now is not None and self._gap > _SECOND_CLICK_WITHIN
        if isinstance(meant, Pick) and (clicked != self._clicked or is_late):
            self._panel.apply(Mark(meant.row))
            self._say("click_again")
        else:
            self._panel.apply(meant)
        self._clicked = (
            clicked if clicked[0] == self._panel.state.screen and self._settled_at is None else None
        )

    # Keys that are for the host's prompt.

    def _only_moves(self, event: Input) -> bool:
        if isinstance(event, Key):
            return event in _ARROWS and self._panel.state.action_of(event.name) not in _TAKES_OR_SENDS
        return isinstance(event, Move)

    def _gives_focus(self, key: Key, action: str | None) -> bool:
        if key in _ARROWS and action in ("previous", "next"):
            # With one question, left and right do nothing here. They were probably for the host's prompt.
            return len(self._panel.state.question_states) > 1
        return key.name in ("esc", "ctrl+c") or action in STEPS

    def _keep(self, event: Input) -> None:
        state = self._panel.state
        if event == Key("ctrl+c"):
            # An answer that was already sent stands, and the host is still interrupted.
            ending = state.ending._replace(end_turn=True, interrupted=True) if state.ending else INTERRUPTED
            self._panel.state = state._replace(ending=ending)
        # Keys from before the panel had the focus were typed at the host's prompt, so they are no secret.
        self.prompt.add(event, secret=(self.has_focus or self._lost_a_secret) and self._may_be_secret())
        if isinstance(event, Key | Typed | Paste) and event.text.strip() and not state.ending:
            self._panel.apply(Mark(None))

    def _keep_and_say(self, event: Input) -> None:
        self._keep(event)
        state = self._panel.state
        if self._may_be_secret():
            self._say("not_taken")
        elif isinstance(event, Paste):
            self._say("paste_kept")
        elif self.prompt.is_open:
            self._say_line_is_kept()
        elif state.current.mark is not None:
            self._say("typed_ahead")
        else:
            self._say("number_kept" if state.plain else "words_sent_on")

    def _may_be_secret(self) -> bool:
        """Whether text typed now may be a secret: a secret question is open, just answered, or skipped."""
        state = self._panel.state
        is_near = self._lost_a_secret or state.is_secret or state.lacks_a_secret(state.question_index)
        return is_near and not self.prompt.is_password

    def _say_line_is_kept(self) -> None:
        # The notice shows the prompt's text, so that nobody types blind. It is left out for a password, and
        # in plain rows, which would print it again at each key.
        is_hidden = self._panel.state.plain or self.prompt.is_password
        shown = "" if is_hidden else self.prompt.whole[-_SHOWN_OF_A_LINE:].rpartition("\n")[2]
        self._panel.apply(Notice("line_held", shown))

    def _say(self, notice: str) -> None:
        self._panel.apply(Notice(notice))


def _answers_for_them(state: State, event: Key | Paused) -> bool:
    """Whether `event` would do more than accept text that the person typed, such as choose an option or send.

    Accepting their own text is allowed before the screen is drawn. Otherwise quick typing that is meant for
    several fields would all land in the first.
    """
    if isinstance(event, Paused):
        return True
    if state.action_of(event.name) not in _TAKES_OR_SENDS:
        return False
    if event.name == "esc" and state.settings.escape != "send":
        return False
    return state.mode != "answer" or state.draft.is_blank or update(state, event)[0].ending is not None
