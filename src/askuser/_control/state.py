"""Everything that the person has done so far, as one immutable value."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from askuser._control.keymap import Keymap
from askuser._control.text_and_cursor import Draft
from askuser._model.ask import Ask, Question
from askuser._model.outcome import Attachment, Launch, Status
from askuser._model.settings import Settings

# In the modes `answer` and `note` the editor is open, on the field of that name.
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
    # Under `instant`, printable keys are text on the free-text row, except those bound to these actions.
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
    # The words of closed filters that matched no option. They go to the host as unsent, without a review.
    unmatched: tuple[str, ...] = ()
    # The numbers or text being entered in plain rows under `instant`, which has no line.
    entry: Draft = Draft()
    # Typed answers that a later reply replaced. They go to the host as unsent.
    replaced: tuple[str, ...] = ()
    # Why the answer fails the question's checks, once the person has tried to go on with it.
    problem: str | None = None
    # Whether the answer is a default that the person has yet to see and confirm.
    has_unconfirmed_default: bool = False
    # The rows of that default which no frame has shown yet. It is `None` until the question is first drawn.
    undrawn_defaults: frozenset[int] | None = None


class Edit(NamedTuple):
    """One step that `undo` takes back. `field` is the question's index, and `answer` or `note`."""

    kind: str
    field: tuple[int, str]
    before: Draft
    after: Draft
    attachments: tuple[Attachment, ...]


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
    # What a notice puts in place of `{keys}` and `{count}`.
    notice_keys: str = ""
    notice_count: int = 0
    # The key that brought up the warning about leaving. Pressing it again leaves.
    warned: str | None = None
    cut: str = ""
    edits: tuple[Edit, ...] = ()
    # Typed words from a resumed outcome whose question is gone, each with whether it is a secret.
    orphaned: tuple[tuple[str, bool], ...] = ()
    attachments: tuple[Attachment, ...] = ()
    attachments_made: int = 0
    # In plain rows, whether a digit has just answered a question. An enter straight after it is ignored.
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
        if self.confirming == "review" and self.shortcuts == "enter":
            # No digit leaves, so Cancel has no number. Send has one only in plain rows, which show no mark.
            return range(self.plain)
        if self.confirming:
            return range(2)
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

    def key_for(self, action: str) -> str | None:
        """The first key that does `action` now."""
        bound = (key for layer in self.layers for key, does in self.keymap[layer].items() if does == action)
        return next((key for key in bound if self.action_of(key) == action), None)

    def with_current(self, **changes: Any) -> "State":
        question_states, index = self.question_states, self.question_index
        return self._replace(
            question_states=(
                *question_states[:index],
                question_states[index]._replace(**changes),
                *question_states[index + 1 :],
            )
        )


def numbered_rows(question: Question, shortcuts: Shortcuts, behaviour: Behaviour) -> range:
    """The rows of `question` that a number picks."""
    # A person who types 3 among the options 3, 5 and 10 means the first, so there no row has a number.
    if shortcuts != "instant" and any(_NUMBER.fullmatch(option.label) for option in question.options):
        return range(0)
    own_rows = 0 if shortcuts == "enter" else question.takes_text + behaviour.leave_row
    return range(len(question.options) + own_rows)
