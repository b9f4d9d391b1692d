"""Everything that the person has done so far, as one immutable value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from askuser._control.editor import Draft
from askuser._control.keymap import Keymap
from askuser._model.call import Call, CallQuestion
from askuser._model.settings import Settings

if TYPE_CHECKING:
    from askuser._model.outcome import Attachment, Launch, Status

# `answer` and `note` are typing, and name the field of the sheet that takes the text.
Mode = Literal["list", "filter", "answer", "note", "review", "launch"]
LAUNCHES: tuple[Launch, Launch] = ("compact", "direct")
LAST_DIGIT = 9


class Manners(NamedTuple):
    """Behaviour that presets differ in, and that no key or setting expresses."""

    leave_row: bool = True
    # Warn before leaving typed words behind, and stop for review when some will not be sent.
    guard_typed_words: bool = True
    type_when_marked: bool = False


class Sheet(NamedTuple):
    """One question, as the person left it. Its rows are the options, free text, then leaving."""

    mode: Mode = "list"
    mark: int = 0
    chosen: frozenset[int] = frozenset()
    answer: Draft = Draft()
    note: Draft = Draft()
    filter: str = ""
    matches: tuple[int, ...] = ()
    # In plain rows: the numbers or text being entered, and typed answers that a later reply replaced.
    entry: Draft = Draft()
    replaced: tuple[str, ...] = ()


class Ending(NamedTuple):
    """`answered` stands for any sending: the answers decide whether it was `skipped`."""

    status: Status
    end_turn: bool = False
    launch: Launch | None = None
    interrupted: bool = False


class State(NamedTuple):
    ask: Call
    settings: Settings
    keymap: Keymap
    manners: Manners
    sheets: tuple[Sheet, ...]
    at: int = 0
    # A stop that stands in front of the question, and which of its two rows is marked.
    stop: Literal["review", "launch"] | None = None
    stop_mark: int = 0
    notice: str | None = None
    # The key that, pressed again, leaves typed words behind.
    warned: str | None = None
    cut: str = ""
    attachments: tuple[Attachment, ...] = ()
    attachments_made: int = 0
    # In plain rows: the last key was a whole reply, and an enter after it is only habit.
    just_picked: bool = False
    ending: Ending | None = None

    @property
    def question(self) -> CallQuestion:
        return self.ask.questions[self.at]

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.at]

    @property
    def mode(self) -> Mode:
        return self.stop or self.sheets[self.at].mode

    @property
    def mark(self) -> int:
        return self.stop_mark if self.stop else self.sheets[self.at].mark

    @property
    def is_typing(self) -> bool:
        return self.mode in ("answer", "note")

    @property
    def draft(self) -> Draft:
        """The text under the cursor, while typing."""
        sheet = self.sheets[self.at]
        return sheet.note if sheet.mode == "note" else sheet.answer

    @property
    def is_secret(self) -> bool:
        return self.mode == "answer" and self.question.secret

    @property
    def text_row(self) -> int | None:
        question = self.question
        return len(question.options) if question.takes_text else None

    @property
    def leave_row(self) -> int | None:
        question = self.question
        return len(question.options) + question.takes_text if self.manners.leave_row else None

    @property
    def rows(self) -> Sequence[int]:
        """The rows that the mark can be on."""
        if self.stop:
            return range(2)
        if self.sheet.mode == "filter":
            return self.sheet.matches
        question = self.question
        return range(len(question.options) + question.takes_text + self.manners.leave_row)

    @property
    def layers(self) -> tuple[str, ...]:
        """The parts of the keymap that are in force, the topmost first."""
        mode = self.mode
        if mode == "answer":
            return ("answer", "edit") if self.sheet.answer.text else ("empty_answer", "answer", "edit")
        if mode == "note":
            return ("note", "edit")
        return ("review",) if self.stop else (mode,)

    def action_of(self, key: str) -> str | None:
        for layer in self.layers:
            if action := self.keymap[layer].get(key):
                return action
        # Some terminals and most scripts send a line feed for enter.
        return self.action_of("enter") if key == "ctrl+j" and not self.is_typing else None

    def with_sheet(self, **changes: Any) -> State:
        sheets, at = self.sheets, self.at
        return self._replace(sheets=(*sheets[:at], sheets[at]._replace(**changes), *sheets[at + 1 :]))


def start(ask: Call, settings: Settings, keymap: Keymap, manners: Manners) -> State:
    sheets = tuple(Sheet("list" if question.options else "answer") for question in ask.questions)
    return State(ask, settings, keymap, manners, sheets)
