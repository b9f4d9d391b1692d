"""Everything that the person has done so far, as one immutable value."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from askuser._control.keymap import Keymap
from askuser._control.text_and_cursor import Draft
from askuser._model.ask import Ask, Question
from askuser._model.outcome import Attachment, Launch, Status
from askuser._model.settings import Settings

# In the modes `answer` and `note`, the inline text field of that name is open.
Mode = Literal["list", "filter", "answer", "note", "review", "launch"]
LAUNCHES: tuple[Launch, Launch] = ("compact", "direct")
LAST_DIGIT = 9
# When a printable key typed in the list of options acts: on enter, also after a short pause, or instantly.
# This is the `shortcuts` setting, with `auto` resolved.
Shortcuts = Literal["enter", "pause", "instant"]
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")


class Behaviour(NamedTuple):
    """Behaviour that presets differ in, and that no key or setting expresses."""

    leave_row: bool = True
    arrows_reach_leave_row: bool = True
    mark_wraps: bool = False
    # Whether to warn before leaving discards typed text, and to show the review if some will not be sent.
    guard_typed_words: bool = True
    type_when_marked: bool = False
    # With `shortcuts=instant`, a printable key on the row for a typed answer starts that answer, unless the
    # key is bound to one of these actions.
    text_row_actions: tuple[str, ...] = ()
    # What `shortcuts=auto` resolves to when the keys come from a person, and not from a script.
    shortcuts: Shortcuts = "enter"
    # Whether, on the review screen, the pointer can move up from Send to a question, to change its answer.
    reviews_by_row: bool = True
    # Whether the model is told the options chosen so far, if the person leaves to discuss the question.
    shares_choices: bool = False


class QuestionState(NamedTuple):
    """What the person has done on one question.

    Its rows are numbered from 0: the options, then the row for a typed answer, then the row that leaves.
    """

    mode: Mode = "list"
    mark: int = 0
    chosen: frozenset[int] = frozenset()
    answer: Draft = Draft()
    note: Draft = Draft()
    filter: str = ""
    matches: tuple[int, ...] = ()
    # Texts typed into the search filter that matched no option. They end up in `Outcome.unsent`.
    unmatched: tuple[str, ...] = ()
    # The reply being typed in the line-by-line mode. It is used only with `shortcuts=instant`.
    entry: Draft = Draft()
    # Typed answers that a later reply replaced. They end up in `Outcome.unsent`.
    replaced: tuple[str, ...] = ()
    # Why the answer fails the question's checks, once the person has tried to go on with it.
    problem: str | None = None
    # Whether the answer is a default that the person has yet to see and confirm.
    has_unconfirmed_default: bool = False
    # The rows of that default which have not been on screen yet, or `None` before the question is drawn.
    undrawn_defaults: frozenset[int] | None = None


class Edit(NamedTuple):
    """One edit that undo can reverse. `field` is the question's index, and "answer" or "note"."""

    kind: str
    field: tuple[int, str]
    before: Draft
    after: Draft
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
    question_index: int = 0
    shortcuts: Shortcuts = "instant"
    # Whether the pointer, or the text cursor, is shown. While it is hidden, enter chooses nothing.
    has_mark: bool = True
    # The characters typed in the list of options that have not been acted on yet. This is set only on the
    # copy of the state that is drawn.
    line: str = ""
    # Whether the line-by-line mode is on: questions are printed as ordinary text, in place of the panel.
    plain: bool = False
    # The confirmation screen that is showing, if any, and the row that its pointer is on. Its two choices are
    # rows 0 and 1. The review lists the questions above them, so the last question is row -1.
    confirming: Literal["review", "launch"] | None = None
    confirm_mark: int = 0
    # Whether the person reopened this question from the review screen, and so goes back there after it.
    returns_to_review: bool = False
    notice: str | None = None
    notice_text: str = ""
    # The values for the `{keys}` and `{count}` placeholders in the notice's message.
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
    # In the line-by-line mode, whether a digit has just answered. An enter straight after it is ignored.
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
        """The text and cursor of the open text field, which is the note or the typed answer."""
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
        """The rows that the pointer can be on."""
        if self.confirming:
            by_row = self.behaviour.reviews_by_row and self.shortcuts != "instant" and not self.plain
            return range(-len(self.question_states) if by_row and self.confirming == "review" else 0, 2)
        if self.current.mode == "filter":
            return self.current.matches
        question = self.question
        return range(len(question.options) + question.takes_text + self.behaviour.leave_row)

    @property
    def numbered_rows(self) -> range:
        """The rows that can be chosen by typing their number. Row 0 has the number 1."""
        if self.confirming == "review" and self.shortcuts == "enter":
            # A digit must never leave, so Cancel has no number. Send has one only in the line-by-line mode,
            # which has no pointer.
            return range(self.plain)
        if self.confirming:
            return range(2)
        return numbered_rows(self.question, self.shortcuts, self.behaviour)

    @property
    def layers(self) -> tuple[str, ...]:
        """The keymap's modes in which a key is looked up now, in order."""
        mode = self.mode
        if mode == "answer":
            return ("answer", "edit") if self.current.answer.text else ("empty_answer", "answer", "edit")
        if mode == "note":
            return ("note", "edit")
        return ("review",) if self.confirming else (mode,)

    def action_of(self, key: str) -> str | None:
        for layer in self.layers:
            if action := self.keymap[layer].get(key):
                # With `shortcuts=enter` a letter never opens a note, because too many answers start with `n`.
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
    """The rows of `question` that can be chosen by typing their number."""
    # If the labels are numbers, such as 3, 5 and 10, a typed 3 means the label. So no row is numbered.
    if shortcuts != "instant" and any(_NUMBER.fullmatch(option.label) for option in question.options):
        return range(0)
    own_rows = 0 if shortcuts == "enter" else question.takes_text + behaviour.leave_row
    return range(len(question.options) + own_rows)
