"""Everything that the person has done so far, as one immutable value."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from askuser._control.keymap import Keymap
from askuser._control.text_and_cursor import Draft
from askuser._model.ask import Ask, Question
from askuser._model.outcome import Attachment, Launch, Status
from askuser._model.settings import Settings

# `answer` and `note` are typing, and name the field that takes the text.
Mode = Literal["list", "filter", "answer", "note", "review", "launch"]
LAUNCHES: tuple[Launch, Launch] = ("compact", "direct")
LAST_DIGIT = 9
# What commits a line of printable keys, once the setting's `auto` has been resolved.
Shortcuts = Literal["enter", "pause", "instant"]
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")


class Behaviour(NamedTuple):
    """Behaviour that presets differ in, and that no key or setting expresses."""

    leave_row: bool = True
    arrows_reach_leave_row: bool = True
    mark_wraps: bool = False
    # Warn before leaving typed words behind, and stop for review when some will not be sent.
    guard_typed_words: bool = True
    type_when_marked: bool = False
    # The actions whose printable keys still act on the free-text row, where all others are text.
    text_row_actions: tuple[str, ...] = ()
    # What `shortcuts=auto` means when a person is at the keys.
    shortcuts: Shortcuts = "enter"
    # Whether the mark can move up from Send to the review's row for each question.
    reviews_by_row: bool = True
    # Whether the dialect tells the model the options chosen so far when the person wants to talk first.
    shares_choices: bool = False


class QuestionState(NamedTuple):
    """One question, as the person left it. Its rows are the options, free text, then leaving."""

    mode: Mode = "list"
    mark: int = 0
    chosen: frozenset[int] = frozenset()
    answer: Draft = Draft()
    note: Draft = Draft()
    filter: str = ""
    matches: tuple[int, ...] = ()
    # The words of closed filters that matched nothing. They go to the host, and bring up no review.
    unmatched: tuple[str, ...] = ()
    # In plain rows: the numbers or text being entered, and typed answers that a later reply replaced.
    entry: Draft = Draft()
    replaced: tuple[str, ...] = ()
    # Why the answer fails the question's checks, once the person has tried to go on with it.
    problem: str | None = None
    # Whether it would send a default that the person has not gone on from.
    has_unconfirmed_default: bool = False
    # The rows of that default which no frame has shown yet. It is `None` until the question is first drawn.
    undrawn_defaults: frozenset[int] | None = None


class Ending(NamedTuple):
    """`answered` stands for any sending: the answers decide whether it was `skipped`."""

    status: Status
    end_turn: bool = False
    launch: Launch | None = None
    interrupted: bool = False


INTERRUPTED = Ending("cancelled", end_turn=True, interrupted=True)


class State(NamedTuple):
    ask: Ask
    settings: Settings
    keymap: Keymap
    behaviour: Behaviour
    question_states: tuple[QuestionState, ...]
    question_index: int = 0
    shortcuts: Shortcuts = "instant"
    # False when no row is marked and no cursor shows, so that enter takes nothing.
    has_mark: bool = True
    # The printable keys that have been typed in the list and not yet committed. Only drawn states have one.
    line: str = ""
    # Whether the questions are printed a row at a time, in place of the panel.
    plain: bool = False
    # The screen that stands in front of sending, and which of its rows is marked. Its two choices are 0
    # and 1. The review's rows for the questions stand above them, so the last question's is -1.
    confirming: Literal["review", "launch"] | None = None
    confirm_mark: int = 0
    # Whether the person came to this question from its row in the review.
    returns_to_review: bool = False
    notice: str | None = None
    notice_text: str = ""
    # The key that, pressed again, leaves typed words behind.
    warned: str | None = None
    cut: str = ""
    # Typed words from a resumed outcome whose question is gone, each with whether it is a secret.
    orphaned: tuple[tuple[str, bool], ...] = ()
    attachments: tuple[Attachment, ...] = ()
    attachments_made: int = 0
    # In plain rows: the last key was a whole reply, and an enter after it is only habit.
    just_picked: bool = False
    ending: Ending | None = None

    @property
    def question(self) -> Question:
        return self.ask.questions[self.question_index]

    @property
    def current(self) -> QuestionState:
        return self.question_states[self.question_index]

    @property
    def mode(self) -> Mode:
        return self.confirming or self.question_states[self.question_index].mode

    @property
    def mark(self) -> int:
        return self.confirm_mark if self.confirming else self.question_states[self.question_index].mark

    @property
    def is_typing(self) -> bool:
        return self.mode in ("answer", "note")

    @property
    def draft(self) -> Draft:
        """The text under the cursor, while typing."""
        progress = self.question_states[self.question_index]
        return progress.note if progress.mode == "note" else progress.answer

    @property
    def is_secret(self) -> bool:
        return self.is_typing and self.question.secret

    @property
    def text_row(self) -> int | None:
        question = self.question
        return len(question.options) if question.takes_text else None

    @property
    def leave_row(self) -> int | None:
        question = self.question
        return len(question.options) + question.takes_text if self.behaviour.leave_row else None

    @property
    def rows(self) -> Sequence[int]:
        """The rows that the mark can be on."""
        if self.confirming:
            by_row = self.behaviour.reviews_by_row and self.shortcuts != "instant" and not self.plain
            return range(-len(self.question_states) if by_row and self.confirming == "review" else 0, 2)
        if self.current.mode == "filter":
            return self.current.matches
        question = self.question
        return range(len(question.options) + question.takes_text + self.behaviour.leave_row)

    @property
    def numbered_rows(self) -> range:
        """The rows that a number picks. Row 0 has the number 1."""
        if self.confirming:
            return range(0 if self.shortcuts == "enter" else 2)
        return numbered_rows(self.question, self.shortcuts, self.behaviour)

    @property
    def layers(self) -> tuple[str, ...]:
        """The parts of the keymap that are in force, the topmost first."""
        mode = self.mode
        if mode == "answer":
            return ("answer", "edit") if self.current.answer.text else ("empty_answer", "answer", "edit")
        if mode == "note":
            return ("note", "edit")
        return ("review",) if self.confirming else (mode,)

    def action_of(self, key: str) -> str | None:
        for layer in self.layers:
            if action := self.keymap[layer].get(key):
                # Under `enter` a letter never opens a note, because too many answers start with `n`.
                return None if action == "note" and len(key) == 1 and self.shortcuts == "enter" else action
        # Some terminals and most scripts send a line feed for enter.
        return self.action_of("enter") if key == "ctrl+j" and not self.is_typing else None

    def with_current(self, **changes: Any) -> "State":
        question_states, at = self.question_states, self.question_index
        return self._replace(
            question_states=(
                *question_states[:at],
                question_states[at]._replace(**changes),
                *question_states[at + 1 :],
            )
        )


def numbered_rows(question: Question, shortcuts: Shortcuts, behaviour: Behaviour) -> range:
    """The rows of `question` that a number picks."""
    # A person who types 3 among the options 3, 5 and 10 means the first, so there no row has a number.
    if shortcuts != "instant" and any(_NUMBER.fullmatch(option.label) for option in question.options):
        return range(0)
    own_rows = 0 if shortcuts == "enter" else question.takes_text + behaviour.leave_row
    return range(len(question.options) + own_rows)
