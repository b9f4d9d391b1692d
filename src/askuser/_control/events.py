"""What the controller is told (events), and what it asks the frontend to do (effects)."""

from dataclasses import dataclass

from askuser._model.outcome import Attachment


# A dataclass is slow to define, so those with the same field share one. Equality still includes the class.
@dataclass(frozen=True)
class _Text:
    text: str


@dataclass(frozen=True)
class _Row:
    row: int


@dataclass(frozen=True)
class _Step:
    step: int


@dataclass(frozen=True)
class _Bare:
    pass


@dataclass(frozen=True)
class Key:
    """One key: a printable character, or a name such as `up`, `space` or `ctrl+a`."""

    name: str

    @classmethod
    def of(cls, character: str) -> "Key":
        return cls("space" if character == " " else character)

    @property
    def text(self) -> str:
        """What the key types, if anything."""
        if len(self.name) == 1:
            return self.name
        return " " if self.name == "space" else ""


class Typed(_Text):
    """A run of printable characters, kept whole so that a burst costs one insertion."""


class Paste(_Text):
    pass


@dataclass(frozen=True)
class Click:
    """A click on the screen, from zero. The view turns it into `Pick` or `Place`."""

    row: int
    column: int


class Pick(_Row):
    """A row of the list was picked, as by its digit."""


class Mark(_Row):
    """Mark a row of the list, and take nothing."""


class StartAnswer(_Text):
    """Open the answer's editor, and type `text` there."""


@dataclass(frozen=True)
class Place:
    """Put the cursor at `offset` in the typed answer or the note, and type there."""

    field: str
    offset: int


class Move(_Step):
    """Move the mark: the wheel turned, or the cursor stepped off the edge of the editor."""


@dataclass(frozen=True)
class Attached:
    attachments: list[Attachment]


class Rewritten(_Text):
    """The editor program returned this text."""


@dataclass(frozen=True)
class Notice:
    """Show the line of this name until the next key, and under it any `text`."""

    word: str
    text: str = ""


Input = Key | Typed | Paste | Click | Move
Event = Key | Typed | Paste | Pick | Mark | StartAnswer | Place | Move | Attached | Rewritten | Notice


@dataclass(frozen=True)
class Scroll:
    pages: int


class StepRow(_Step):
    """Move the cursor by a drawn row, which only the view can find."""


class FindFiles(_Text):
    """Answer with `Attached` if the pasted text is paths, and else with `Typed`."""


class OpenEditor(_Text):
    pass


class ReadClipboard(_Bare):
    pass


class Suspend(_Bare):
    pass


Effect = Scroll | StepRow | FindFiles | OpenEditor | ReadClipboard | Suspend
