"""Printable keys under `shortcuts=instant`, where each one acts as it comes.

Hosts' tests are scripts of keys, so these rules are a contract and do not change. A key that is bound
acts at once, and any other key starts the typed answer. Two rules keep a script's words whole:

- A letter that moved the pointer is undone if text follows it, so "keep it" arrives whole.
- A string that starts with one of a few words is text, so "no thanks" does not open a note.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from askuser._control.actions import STEPS
from askuser._control.events import Input, Key, Mark, Paste, StartAnswer
from askuser._control.state import State
from askuser._control.update import action_of, takes_text
from askuser._panel.controller import Controller
from askuser._panel.prompt_line import PromptLine

_WORD_THAT_STARTS_WITH_N = re.compile(r"(no|not|none|nope|nah|nothing|neither|never)\b")
_NUMBER_AND_ENTER = re.compile(r" *\d{1,4} *\n")
_FULL_WIDTH = {"\u3000": Key("space"), **{chr(0xFF10 + digit): Key(str(digit)) for digit in range(10)}}
_SPACE = Key("space")


def starts_with_a_word(text: str) -> bool:
    return _WORD_THAT_STARTS_WITH_N.match(text) is not None


def _as_command(state: State, key: Key) -> Key:
    """Unless a text field is open, a full-width digit or space counts as the ASCII one."""
    return key if takes_text(state) else _FULL_WIDTH.get(key.name, key)


class _LetterMove(NamedTuple):
    """A letter such as j or k that has just moved the pointer, and may yet prove to start a word."""

    before: State
    text: str
    follows_another: bool


class ScriptKeys:
    def __init__(self, controller: Controller, keep_for_prompt: Callable[[str], None]) -> None:
        self._controller = controller
        self._keep_for_prompt = keep_for_prompt
        self._move: _LetterMove | None = None
        self._is_moving_by_letters = False
        # Whether the text field was just closed. The pointer is still on its row, but there bound keys now
        # act, and do not reopen it.
        self._has_closed_editor = False
        # The latest unbroken run of keys that was kept for the host's prompt.
        self._typing_for_prompt = PromptLine()

    def press(self, typed: Key) -> None:
        state = self._controller.state
        key = _as_command(state, typed)
        action = self._action_of(state, key)
        if action:
            self._move = (
                _LetterMove(state, typed.text, self._is_moving_by_letters) if action in STEPS else None
            )
            self._is_moving_by_letters = action in STEPS or (self._is_moving_by_letters and key == _SPACE)
            self._has_closed_editor &= action == "note"
            self._controller.apply(key)
        elif key != _SPACE or takes_text(state):
            self.type(typed.text)
        elif self._move:
            self._move = self._move._replace(text=self._move.text + typed.text)

    def type(self, text: str) -> None:
        state, move, self._move = self._controller.state, self._move, None
        # If several j or k presses led to the row for a typed answer, they were moves. Otherwise the last one
        # began this text, so its move is undone.
        if move and not (move.follows_another and state.mark == state.text_row):
            self._controller.restore(move.before)
            state, text = self._controller.state, move.text + text
        self._is_moving_by_letters = False
        if takes_text(state):
            for character in text:
                self._controller.apply(Key.of(character))
        elif state.confirming or not state.question.takes_text:
            self._keep_for_prompt(text)
        else:
            self._controller.apply(StartAnswer(text))

    def before_paste(self) -> None:
        """If the pointer is on the row for a typed answer, open its inline text field for the paste."""
        state = self._controller.state
        self._move, self._is_moving_by_letters = None, False
        if state.mode == "list" and state.mark == state.text_row and not state.plain:
            self._controller.apply(StartAnswer(""))

    def before_other_input(self, key: Key | None) -> None:
        """Call this before a key that is not printable, or with `None` before a click or the wheel."""
        state = self._controller.state
        action = state.action_of(key.name) if key else None
        self._move, self._is_moving_by_letters = None, False
        closes_editor = action == "stop" or (action == "accept" and state.is_typing and state.draft.is_blank)
        self._has_closed_editor = closes_editor or (self._has_closed_editor and action in ("accept", "note"))

    def answers_with(self, event: Input, prompt: PromptLine) -> bool:
        """Whether `event` is a digit that picks a row, although the host's prompt has unfinished input.

        That needs `shortcuts=instant`, and the digit must not come in the middle of typing for the prompt.
        """
        state = self._controller.state
        if state.shortcuts != "instant" or self._typing_for_prompt.is_open or prompt.is_password:
            return False
        return isinstance(event, Key) and action_of(state, _as_command(state, event)) == "pick"

    def after_keeping(self, event: Input, prompt: PromptLine) -> None:
        """Call this after `event` was kept for the host's prompt.

        If what was kept is just a row's number and enter, the pointer moves to that row.
        """
        state, typing = self._controller.state, self._typing_for_prompt
        typing.add(event, secret=False)
        typing.is_open = prompt.is_open and not isinstance(event, Paste)
        if not typing.is_open:
            self.stop_typing_for_prompt()
        is_number = _NUMBER_AND_ENTER.fullmatch(typing.whole) and not prompt.is_password
        if is_number and state.has_mark and not (state.is_typing or state.plain):
            self._controller.apply(Mark(int(typing.whole) - 1))

    def pause_typing_for_prompt(self) -> None:
        """End the run of keys kept for the host's prompt. It is forgotten, unless it is a number so far."""
        self._typing_for_prompt.close()
        if not self._typing_for_prompt.whole.strip().isdecimal():
            self.stop_typing_for_prompt()

    def stop_typing_for_prompt(self) -> None:
        self._typing_for_prompt = PromptLine()

    def _action_of(self, state: State, key: Key) -> str | None:
        """The action of `key`.

        On the empty row for a typed answer most bound keys have none, and are typed.
        """
        action = action_of(state, key)
        invites_text = state.mode == "list" and state.mark == state.text_row and not state.current.answer.text
        if not invites_text or state.plain or self._has_closed_editor or key == _SPACE:
            return action
        still_acts = (*state.behaviour.text_row_actions, *(STEPS if self._is_moving_by_letters else ()))
        return action if action in still_acts else None
