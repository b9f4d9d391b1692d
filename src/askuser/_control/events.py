"""What the controller is told (events), and what it asks the frontend to do (effects)."""

from dataclasses import dataclass

from askuser._model.outcome import Attachment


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


@dataclass(frozen=True)
class Typed:
    """A run of printable characters, kept whole so that a burst costs one insertion."""

    text: str


@dataclass(frozen=True)
class Paste:
    text: str


@dataclass(frozen=True)
class Click:
    """A click on the screen, from zero. The view turns it into `Pick` or `Place`."""

    row: int
    column: int


@dataclass(frozen=True)
class Pick:
    """A row of the list was picked, as by its digit."""

    row: int


@dataclass(frozen=True)
class Mark:
    """Mark a row of the list, and take nothing."""

    row: int


@dataclass(frozen=True)
class StartAnswer:
    """Open the answer's editor, and type `text` there."""

    text: str


@dataclass(frozen=True)
class Place:
    """Put the cursor at `offset` in the typed answer or the note, and type there."""

    field: str
    offset: int


@dataclass(frozen=True)
class Move:
    """Move the mark: the wheel turned, or the cursor stepped off the edge of the editor."""

    step: int


@dataclass(frozen=True)
class Attached:
    attachments: list[Attachment]


@dataclass(frozen=True)
class Rewritten:
    """The editor program returned this text."""

    text: str


@dataclass(frozen=True)
class Notice:
    """Show the line of this name until the next key."""

    word: str


Input = Key | Typed | Paste | Click | Move
Event = Key | Typed | Paste | Pick | Mark | StartAnswer | Place | Move | Attached | Rewritten | Notice


@dataclass(frozen=True)
class Scroll:
    pages: int


@dataclass(frozen=True)
class StepRow:
    """Move the cursor by a drawn row, which only the view can find."""

    step: int


@dataclass(frozen=True)
class FindFiles:
    """Answer with `Attached` if the pasted text is paths, and else with `Typed`."""

    text: str


@dataclass(frozen=True)
class OpenEditor:
    text: str


@dataclass(frozen=True)
class ReadClipboard:
    pass


@dataclass(frozen=True)
class Suspend:
    pass


Effect = Scroll | StepRow | FindFiles | OpenEditor | ReadClipboard | Suspend
