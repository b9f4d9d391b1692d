"""Everything that the person has done so far, as one immutable value."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from askuser._model.ask import Ask, Question, default_of
from askuser._model.outcome import Attachment, Launch, Status
from askuser._model.settings import Settings
from askuser._panel.keymap import ERASES, WORK_FROM_A_LIST, Keymap
from askuser._panel.text_and_cursor import Draft

# In the mode `answer` the pointer is on the line, and in `note` the note has the cursor.
Mode = Literal["list", "answer", "note", "review", "launch"]
# What the line can mean. `line.py` decides which.
# option   One option, by its number or label. It has the pointer, and in a multiple choice a tick.
# ticks    Option numbers in a multiple choice, each of which ticks or unticks.
# either   Digits such as 212, which may be a corrected choice or a number. The last has the pointer.
# own_row  The number of the line itself, or of the row that leaves.
# moves    Characters that the host has bound to moving or ticking.
# command  One character that is bound to anything else, such as `?`.
# text     The person's own answer. An empty line has this meaning too.
# words    The same, where no typed answer is taken.
Meaning = Literal["option", "ticks", "either", "own_row", "moves", "command", "text", "words"]
LAUNCHES: tuple[Launch, Launch] = ("compact", "direct")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")


class Behaviour(NamedTuple):
    """Behaviour that presets differ in, and that no key or setting expresses."""

    leave_row: bool = False
    arrows_reach_leave_row: bool = True
    mark_wraps: bool = False
    # Whether to warn before leaving discards typed text, and to show the review if some will not be sent.
    guard_typed_words: bool = True
    # Whether enter stays on a multiple choice in which nothing is ticked.
    holds_back_empty: bool = True
    # Whether enter on the empty line skips a single choice. Otherwise it stays, and says to type.
    empty_line_skips: bool = False
    # Whether, on the review screen, the pointer can move up from Send to a question, to change its answer.
    reviews_by_row: bool = True
    # Whether the model is told the options chosen so far, if the person leaves to discuss the question.
    shares_choices: bool = False


class QuestionState(NamedTuple):
    """What the person has done on one question, or on a screen that confirms.

    Its rows are numbered from 0: the options, then the line, then the row that leaves.
    """

    # The row that has the pointer. With `None`, enter chooses nothing.
    mark: int | None = 0
    chosen: frozenset[int] = frozenset()
    # The line.
    answer: Draft = Draft()
    meaning: Meaning = "text"
    # Whether the line was typed with the pointer in the `list` or on the `line`, or was `given` by a paste,
    # a default or a restored answer. Only the first can name an option.
    origin: Literal["list", "line", "given"] = "given"
    # The pointer and the chosen options as they would be without the line. It is `None` while the line has
    # no say in them: when it is empty, or the pointer has been moved since the last edit.
    before_line: tuple[int | None, frozenset[int]] | None = None
    # The options to which the line narrows a long list. If there are none, the whole list shows.
    matches: tuple[int, ...] = ()
    note: Draft = Draft()
    is_in_note: bool = False
    # Why the answer fails the question's checks, once the person has tried to go on with it.
    problem: str | None = None
    # Whether the answer is a default that the person has yet to see and confirm.
    has_unconfirmed_default: bool = False
    # The rows of that default which have not been on screen yet, or `None` before the question is drawn.
    undrawn_defaults: frozenset[int] | None = None

    @property
    def is_searching(self) -> bool:
        """Whether the pointer is on an option that the line has found, so that the line is no answer."""
        return self.mark in self.matches


class Edit(NamedTuple):
    """One edit that undo can reverse: at `start`, `added` characters took the place of `removed`.

    It holds no copy of the whole text, which may be a paste of many megabytes.
    """

    kind: str
    # The question's index, or -1 on a screen that confirms, and whether the edit was in its note.
    field: tuple[int, bool]
    start: int
    removed: str
    added: int
    cursor_before: int
    attachments: tuple[Attachment, ...]


class Ending(NamedTuple):
    """How the ask ended. `status` is "answered" whenever the person sent, even if they skipped everything."""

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
    # The labels of Send and Cancel, and then of the two ways to start a session, which can be typed too.
    confirm_labels: tuple[str, ...] = ()
    question_index: int = 0
    # Whether the questions are printed as plain rows, which show no pointer.
    plain: bool = False
    # The screen that confirms, if one is showing. Its two choices are rows 0 and 1. The review lists the
    # questions above them, so the last question is row -1.
    confirming: Literal["review", "launch"] | None = None
    confirmation: QuestionState = QuestionState()
    # Whether the person reopened this question from the review screen, and so goes back there after it.
    returns_to_review: bool = False
    notice: str | None = None
    notice_text: str = ""
    # The values for the `{keys}` and `{count}` placeholders in the notice's message.
    notice_keys: str = ""
    notice_count: int = 0
    # The key that brought up a warning. Pressing it again goes ahead.
    warned: str | None = None
    cut: str = ""
    edits: tuple[Edit, ...] = ()
    # Typed words that are on no line any more, each with whether it is a secret. They end up in `unsent`.
    orphaned: tuple[tuple[str, bool], ...] = ()
    attachments: tuple[Attachment, ...] = ()
    attachments_made: int = 0
    ending: Ending | None = None

    @property
    def question(self) -> Question:
        return self.ask.questions[self.question_index]

    @property
    def current(self) -> QuestionState:
        return self.confirmation if self.confirming else self.question_states[self.question_index]

    @property
    def screen(self) -> tuple[int, str | None]:
        return self.question_index, self.confirming

    @property
    def mode(self) -> Mode:
        progress = self.current
        if self.confirming or progress.is_in_note:
            return self.confirming or "note"
        return "answer" if self.mark == self.text_row is not None and progress.meaning == "text" else "list"

    @property
    def mark(self) -> int | None:
        """The row that enter takes."""
        progress = self.current
        if self.plain and progress.before_line is None and progress.mark is not None:
            return self._standing_row
        return progress.mark

    @property
    def _standing_row(self) -> int | None:
        """Plain rows show no pointer, so there enter takes only what already stands, or a default."""
        question, progress = self.question, self.current
        if self.confirming:
            return 0 if self.confirming == "review" else None
        if progress.answer.text or not question.options:
            return self.text_row
        return 0 if self.has_ticks else min(progress.chosen or default_of(question)[0], default=None)

    @property
    def has_ticks(self) -> bool:
        """Whether the options have checkboxes, so that choosing one does not go on to the next question."""
        return not self.confirming and has_ticks(self.question)

    @property
    def is_typing(self) -> bool:
        return self.mode in ("answer", "note")

    @property
    def draft(self) -> Draft:
        """The text that has the cursor: the note, or else the line."""
        progress = self.current
        return progress.note if progress.is_in_note else progress.answer

    @property
    def is_secret(self) -> bool:
        return self.masks(self.current, self.question_index)

    def masks(self, progress: QuestionState, index: int) -> bool:
        """Whether what is typed in `progress`, at question `index` or the review, may be a secret."""
        if progress is not self.confirmation and self.ask.questions[index].secret:
            return True
        # Someone who has passed a secret question by mistake may type the secret at the next screen.
        return progress.meaning == "words" and self.lacks_a_secret(index)

    def lacks_a_secret(self, index: int) -> bool:
        """Whether any question up to `index` asks for a secret, and has none."""
        pairs = zip(self.ask.questions[: index + 1], self.question_states, strict=False)
        return any(question.secret and progress.answer.is_blank for question, progress in pairs)

    @property
    def text_row(self) -> int | None:
        """The line's row, if the pointer can be on it."""
        question = self.question
        return len(question.options) if question.takes_text and not self.confirming else None

    @property
    def leave_row(self) -> int | None:
        question = self.question
        is_there = self.behaviour.leave_row and not self.confirming
        return len(question.options) + question.takes_text if is_there else None

    @property
    def rows(self) -> Sequence[int]:
        """The rows that the pointer can be on."""
        if self.confirming:
            by_row = self.behaviour.reviews_by_row and self.confirming == "review"
            return range(-len(self.question_states) if by_row else 0, 2)
        count = len(self.question.options)
        every = range(count + self.question.takes_text + self.behaviour.leave_row)
        if self.current.is_searching:
            # A search would be sent as an answer if an arrow too many led back onto the line.
            return self.current.matches
        return (*matches, *every[count:]) if (matches := self.current.matches) else every

    @property
    def acts_after_a_pause(self) -> bool:
        """Whether a number or a command needs no enter. Nothing else reads the `shortcuts` setting."""
        return self.settings.shortcuts == "pause"

    @property
    def numbered_rows(self) -> range:
        """The rows that can be chosen by typing their number. Row 0 has the number 1."""
        return range(2) if self.confirming else self.numbered_rows_of(self.question)

    def numbered_rows_of(self, question: Question) -> range:
        # If the labels are numbers, such as 3, 5 and 10, a typed 3 means the label. So no row is numbered.
        if not question.options or any(_NUMBER.fullmatch(option.label) for option in question.options):
            return range(0)
        # Where a number acts by itself, an answer that starts with one needs a key that leads to the line.
        own_rows = question.takes_text + self.behaviour.leave_row if self.acts_after_a_pause else 0
        return range(len(question.options) + own_rows)

    @property
    def layers(self) -> tuple[str, ...]:
        """The keymap's modes in which a key is looked up now, in order."""
        mode = self.mode
        if mode == "answer":
            return ("answer", "edit") if self.current.answer.text else ("empty_answer", "answer", "edit")
        if mode == "note":
            return ("note", "edit")
        return ("review",) if self.confirming else ("list",)

    @property
    def types_a_space(self) -> bool:
        """Whether space goes on the line. Otherwise it does what it is bound to, if anything."""
        progress = self.current
        if self.is_typing:
            return self.bound_to("space") is None
        has_left_words = progress.before_line is None and self.has_ticks and self.mark is not None
        return bool(progress.answer.text) and not has_left_words

    def bound_to(self, key: str) -> str | None:
        return next((action for layer in self.layers if (action := self.keymap[layer].get(key))), None)

    def action_of(self, key: str) -> str | None:
        """What `key` does at once. A character does nothing at once: it goes on the line."""
        if len(key) == 1 or (key == "space" and self.types_a_space):
            return None
        action = self.bound_to(key)
        if self.is_typing:
            return action
        # Some terminals and most scripts send a line feed for enter.
        if key == "ctrl+j" and action is None:
            return self.action_of("enter")
        editing, has_text = self.keymap["edit"].get(key), bool(self.current.answer.text)
        if has_text and (editing in ERASES or (editing == "accept" and action is None)):
            return editing
        return action or (editing if editing in WORK_FROM_A_LIST else None)

    def keys_for(self, action: str) -> list[str]:
        """The keys that do `action` now, but for characters."""
        layers = (*self.layers, "edit")
        bound = [key for layer in layers for key, does in self.keymap[layer].items() if does == action]
        return [key for key in dict.fromkeys(bound) if self.action_of(key) == action]

    def with_current(self, **changes: Any) -> "State":
        if self.confirming:
            return self._replace(confirmation=self.confirmation._replace(**changes))
        question_states, index = self.question_states, self.question_index
        return self._replace(
            question_states=(
                *question_states[:index],
                question_states[index]._replace(**changes),
                *question_states[index + 1 :],
            )
        )

    def saying(self, notice: str, keys: str = "", count: int = 0) -> "State":
        return self._replace(notice=notice, notice_keys=keys, notice_count=count)


def has_ticks(question: Question) -> bool:
    return question.multi_select and bool(question.options)


def has_previews(question: Question) -> bool:
    return any(option.preview for option in question.options)
