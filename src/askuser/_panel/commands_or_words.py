"""Printable keys outside the editor, which may be commands or the start of words.

A command acts at once, and the state before it is remembered. If the next key shows that the run of
keys was the start of words, the state is put back and the whole run is typed. Only ending the ask
cannot be undone, so a key that would end it waits for a moment first.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from askuser._control.events import Key, Mark, Pick, StartAnswer
from askuser._control.navigation import has_ticks
from askuser._control.state import State
from askuser._control.update import action_of, takes_text
from askuser._panel.controller import Controller

# All in seconds. Commands come at least 150 ms apart, so keys closer than this are typing.
_FLUENT_GAP = 0.12
SEND_WAIT = 0.3
# For a digit that may well have more after it.
LONG_WAIT = 0.7
_GAP_IN_A_WORD, _GAP_BETWEEN_WORDS = 0.5, 2.0

# `n` and then "ask Kim" is a note, and "no port" is not. At a middling pace only the word can tell.
_WORDS_THAT_START_WITH_KEYS = (
    *("no", "not", "none", "nope", "nah", "nothing", "neither", "never", "need", "needs", "new", "next"),
    *("now", "name", "nice", "know", "k3s", "k8s", "1st", "2nd", "3rd", "4th", "5th"),
)
_FULL_WIDTH = {"\u3000": Key("space"), **{chr(0xFF10 + digit): Key(str(digit)) for digit in range(10)}}
_MOVES = ("up", "down")
_SPACE = Key("space")


def as_command(state: State, key: Key) -> Key:
    return key if takes_text(state) else _FULL_WIDTH.get(key.name, key)


@dataclass
class _Run:
    before: State
    text: str = ""
    last_at: float | None = None
    lasts_for: float = _GAP_IN_A_WORD
    # Whether it began with a letter that moved the mark, and whether one did just before that too.
    starts_with_move: bool = False
    follows_move: bool = False
    # Whether its last key was typed into a field, and not a command.
    is_in_field: bool = False
    # The row's number that its last keys make, and the state before the first of them.
    number: str = ""
    before_number: State | None = None


class CommandsOrWords:
    def __init__(self, controller: Controller, keep_for_prompt: Callable[[str], None]) -> None:
        # When the key that waits will act.
        self.due: float | None = None
        self._controller = controller
        self._keep_for_prompt = keep_for_prompt
        self._run: _Run | None = None
        self._waiting: tuple[Key, State] | None = None
        self._moved_by_letter = False
        self._stopped_typing = False

    @property
    def is_open(self) -> bool:
        return self._run is not None

    def is_command(self, key: Key) -> bool:
        """Whether a printable key would act, as things stand."""
        state = self._controller.state
        return self._waiting is None and self._action_of(state, as_command(state, key)) is not None

    def press(self, typed: Key, at: float | None, hold_back: Callable[[Key], bool]) -> None:
        """A printable key. `hold_back` says whether a command must not act."""
        state, run = self._controller.state, self._run
        gap = None if at is None or run is None or run.last_at is None else at - run.last_at
        follows_move = self._moved_by_letter and (gap is None or gap < _GAP_BETWEEN_WORDS)
        if run and gap is not None and gap > run.lasts_for and not self._waiting:
            run = self._run = None
        if run and self._add_to_number(run, typed, at):
            return
        key = as_command(state, typed)
        action = self._action_of(state, key)
        if run and self._shows_words(run, key, action, gap):
            self._turn_into_words(typed.text)
        elif action or (key == _SPACE and not takes_text(state)):
            # No words begin with a space, and a move begins the run anew: only the last can begin a word.
            if key != _SPACE and (run is None or (action in _MOVES and run.starts_with_move)):
                self._run = _Run(state, starts_with_move=action in _MOVES, follows_move=follows_move)
            self.add(typed, at)
            self._command(key, action, at, hold_back)
        else:
            self._type(typed, at)

    def add(self, key: Key, at: float | None) -> None:
        """Count a key as part of the run, so that it is not missing if the run turns out to be words."""
        if run := self._run:
            run.text, run.last_at, run.number, run.before_number = run.text + key.text, at, "", None
            run.lasts_for = _GAP_BETWEEN_WORDS if re.search(r"\d\s$", run.text) else _GAP_IN_A_WORD

    def before_other_key(self, key: Key | None) -> bool:
        """End the run, for a key that is not printable. True if the key is used up in doing so."""
        state, run, waiting = self._controller.state, self._run, self._waiting
        action = state.action_of(key.name) if key else None
        if run and run.text.lower() in _WORDS_THAT_START_WITH_KEYS:
            self._turn_into_words("")
        self._run, self._waiting, self.due, self._moved_by_letter = None, None, None, False
        closes_editor = action == "stop" or (action == "accept" and state.is_typing and state.draft.is_blank)
        self._stopped_typing = closes_editor or (self._stopped_typing and action in ("accept", "note"))
        if waiting is None:
            return False
        self._controller.go_back_to(waiting[1])
        if key == Key("backspace"):
            return True
        if action == "accept" or not self._controller.would_end(waiting[0]):
            self._controller.apply(waiting[0])
        else:
            # The person has thought better of sending, and goes on from the row that they see marked.
            self._controller.go_back_to(state.with_current(entry=waiting[1].current.entry))
        return action == "accept"

    def before_paste(self) -> None:
        state = self._controller.state
        if self._waiting:
            self._turn_into_words("")
        elif state.mode == "list" and state.mark == state.text_row and not state.plain:
            self._controller.apply(StartAnswer(""))
        self._run, self._moved_by_letter = None, False

    def tick(self, at: float) -> None:
        if self._waiting and self.due is not None and at >= self.due:
            (key, state), self._waiting, self.due, self._run = self._waiting, None, None, None
            self._controller.go_back_to(state)
            self._controller.apply(key)

    def _turn_into_words(self, more: str) -> None:
        assert self._run is not None
        run, self._run, self._waiting, self.due = self._run, None, None, None
        self._controller.go_back_to(run.before)
        self._start_words(run.text + more)

    def _action_of(self, state: State, key: Key) -> str | None:
        action = action_of(state, key)
        invites_text = state.mode == "list" and state.mark == state.text_row and not state.current.answer.text
        if not invites_text or state.plain or self._stopped_typing or key == _SPACE:
            return action
        still_acts = (*state.behaviour.text_row_actions, *(_MOVES if self._moved_by_letter else ()))
        return action if action in still_acts else None

    def _shows_words(self, run: _Run, key: Key, action: str | None, gap: float | None) -> bool:
        """Whether `key`, coming after the run, shows that the run was no commands."""
        state, before = self._controller.state, run.before
        if self._waiting or (len(run.number) > 1 and not has_ticks(state)):
            return True
        is_text = action is None and (key != _SPACE or takes_text(state))
        # Several moves that end on the free-text row were the way there.
        moved_there = run.starts_with_move and run.follows_move and state.mark == state.text_row
        if (state.question_index, state.confirming) == (
            before.question_index,
            before.confirming,
        ) and not takes_text(state):
            return is_text and not moved_there
        # From here on, the run has left its question or opened a field.
        if state.question.secret and state.question_index != before.question_index and key != _SPACE:
            # It may be the secret, which must not move to a question that shows it.
            return False
        if run.is_in_field:
            return not key.text.isalnum() and run.text.lower() in _WORDS_THAT_START_WITH_KEYS
        if moved_there or (state.mode == "filter" and not run.text[0].isdigit()):
            return False
        if gap is not None and gap < _FLUENT_GAP:
            return True
        after_digit = run.text[-1].isdigit() and gap is not None and gap < SEND_WAIT
        return is_text and bool(
            before.question.secret
            or not _has_editor(state)
            or (
                run.starts_with_move
                and re.fullmatch(
                    r".\s*" if state.question_index == before.question_index else r".\d*\s*", run.text
                )
            )
            or (after_digit and not (takes_text(state) and key.text.isalpha()))
            or re.search(r"\d\s", run.text)
        )

    def _add_to_number(self, run: _Run, typed: Key, at: float | None) -> bool:
        before, number = run.before_number, run.number + typed.name
        if before is None or not number.isdecimal() or int(number) > len(before.rows):
            return False
        row = int(number) - 1
        if has_ticks(before) and row == before.leave_row:
            # Two ticks are far likelier, and the enter after them would throw every answer away.
            return False
        self.add(typed, at)
        run.number, run.before_number, run.lasts_for = number, before, LONG_WAIT
        self._waiting = self.due = None
        self._controller.go_back_to(before)
        self._controller.apply(Pick(row) if has_ticks(before) else Mark(row))
        return True

    def _command(
        self, key: Key, action: str | None, at: float | None, hold_back: Callable[[Key], bool]
    ) -> None:
        state, run = self._controller.state, self._run
        if action is None or hold_back(key):
            return
        self._moved_by_letter = action in _MOVES or (self._moved_by_letter and key == _SPACE)
        self._stopped_typing &= action == "note"
        if at is None or run is None:
            self._run = run if action in _MOVES else None
            self._controller.apply(key)
            return
        may_grow = action == "pick" and int(key.name) * 10 <= len(state.rows)
        if may_grow:
            run.number, run.before_number, run.lasts_for = key.name, state, LONG_WAIT
        if (may_grow and not has_ticks(state)) or self._controller.would_end(key):
            self._waiting, self.due = (key, state), at + (LONG_WAIT if may_grow else SEND_WAIT)
            if action == "pick":
                self._controller.apply(Mark(int(key.name) - 1))
            return
        self._controller.apply(key)
        if (state.question_index, state.confirming) != (
            self._controller.state.question_index,
            self._controller.state.confirming,
        ):
            # No longer than it would have waited, had it sent.
            run.lasts_for = SEND_WAIT
        elif state.question_index != run.before.question_index:
            run.lasts_for = _GAP_IN_A_WORD

    def _type(self, key: Key, at: float | None) -> None:
        """A key that is text where it is. The run lasts only while it may become one of the known words."""
        self.add(key, at)
        run = self._run
        if run and any(word.startswith(run.text.lower()) for word in _WORDS_THAT_START_WITH_KEYS):
            run.is_in_field, run.lasts_for = True, math.inf
        else:
            self._run = None
        if takes_text(self._controller.state):
            self._controller.apply(key)
        else:
            self._start_words(key.text)

    def _start_words(self, text: str) -> None:
        self._moved_by_letter = False
        if _has_editor(self._controller.state):
            self._controller.apply(StartAnswer(text))
        else:
            self._keep_for_prompt(text)


def _has_editor(state: State) -> bool:
    return state.is_typing or (not state.confirming and state.question.takes_text)
