"""What the controller is told (events), and what it asks the driver to do (effects)."""

from dataclasses import dataclass

from askuser._model.outcome import Attachment


# Defining a dataclass slows the start, so events with the same fields share a base class. Two events of
# different classes are still unequal.
@dataclass(frozen=True)
class _Text:
    text: str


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


@dataclass(frozen=True)
class Pick:
    """Take or tick a row of the list. If that warns, `key` is what the person must press again."""

    row: int
    key: str = "click"


@dataclass(frozen=True)
class Mark:
    """Mark a row of the list, and take nothing."""

    row: int


@dataclass(frozen=True)
class Do:
    """Run an action of the keymap. If that warns, `key` is what the person must press again."""

    action: str
    key: str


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
    # How many characters before the cursor were the pasted paths of these attachments.
    replaces: int = 0


class Rewritten(_Text):
    """The editor program returned this text."""


@dataclass(frozen=True)
class Notice:
    """Show the notice that is named `word` until the next key, with any `text` under it."""

    word: str
    text: str = ""


Input = Key | Typed | Paste | Click | Move
Event = Key | Typed | Paste | Pick | Mark | Do | StartAnswer | Place | Move | Attached | Rewritten | Notice


@dataclass(frozen=True)
class Scroll:
    pages: int


class StepRow(_Step):
    """Move the cursor by a drawn row, which only the view can find."""


class FindFiles(_Text):
    """The text has just been pasted. The driver answers with `Attached` if it is the paths of files."""


class OpenEditor(_Text):
    pass


class ReadClipboard(_Bare):
    pass


class Suspend(_Bare):
    pass


Effect = Scroll | StepRow | FindFiles | OpenEditor | ReadClipboard | Suspend
