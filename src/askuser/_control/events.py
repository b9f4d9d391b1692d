"""What the controller is told (events), and what it asks the frontend to do (effects)."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from askuser._model.outcome import Attachment


class Key(NamedTuple):
    """One key: a printable character, or a name such as `up`, `space` or `ctrl+a`."""

    name: str

    @classmethod
    def of(cls, character: str) -> Key:
        return cls("space" if character == " " else character)

    @property
    def text(self) -> str:
        """What the key types, if anything."""
        if len(self.name) == 1:
            return self.name
        return " " if self.name == "space" else ""


class Typed(NamedTuple):
    """A run of printable characters, kept whole so that a burst costs one insertion."""

    text: str


class Paste(NamedTuple):
    text: str


class Click(NamedTuple):
    """A click on the screen, from zero. The view turns it into `Pick` or `Place`."""

    row: int
    column: int


class Pick(NamedTuple):
    """A row of the list was picked, as by its digit."""

    row: int


class Place(NamedTuple):
    """Put the cursor at `offset` in the typed answer or the note, and type there."""

    field: str
    offset: int


class Move(NamedTuple):
    """Move the mark: the wheel turned, or the cursor stepped off the edge of the editor."""

    step: int


class Attached(NamedTuple):
    attachments: list[Attachment]


class Rewritten(NamedTuple):
    """The editor program returned this text."""

    text: str


class Notice(NamedTuple):
    """Show the line of this name until the next key."""

    word: str


Input = Key | Typed | Paste | Click | Move
Event = Key | Typed | Paste | Pick | Place | Move | Attached | Rewritten | Notice


class Scroll(NamedTuple):
    pages: int


class StepRow(NamedTuple):
    """Move the cursor by a drawn row, which only the view can find."""

    step: int


class FindFiles(NamedTuple):
    """Answer with `Attached` if the pasted text is paths, and else with `Typed`."""

    text: str


class OpenEditor(NamedTuple):
    text: str


class ReadClipboard:
    pass


class Suspend:
    pass


Effect = Scroll | StepRow | FindFiles | OpenEditor | ReadClipboard | Suspend
