"""What the controller is told (events), and what it asks the driver to do (effects)."""

from dataclasses import dataclass

from askuser._model.outcome import Attachment


class _Event:
    """Two events are equal if they have the same class and fields.

    `dataclass` compiles each method that it adds, at import. Sharing these three shortens a cold start.
    """

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


@dataclass(frozen=True, eq=False, repr=False)
class _Text(_Event):
    """The base of the events that carry only a text."""

    text: str


@dataclass(frozen=True, eq=False, repr=False)
class _Step(_Event):
    """The base of the events that go up (-1) or down (1)."""

    step: int


@dataclass(frozen=True, eq=False, repr=False)
class Key(_Event):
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


@dataclass(frozen=True, eq=False, repr=False)
class Click(_Event):
    """A click on the screen, from zero. The view turns it into `Pick` or `Place`."""

    row: int
    column: int


@dataclass(frozen=True, eq=False, repr=False)
class Pick(_Event):
    """Take or tick a row of the list. If that warns, `key` is what the person must press again."""

    row: int
    key: str = "click"


@dataclass(frozen=True, eq=False, repr=False)
class Mark(_Event):
    """Mark a row of the list, and take nothing."""

    row: int


@dataclass(frozen=True, eq=False, repr=False)
class Do(_Event):
    """Run an action of the keymap. If that warns, `key` is what the person must press again."""

    action: str
    key: str


class StartAnswer(_Text):
    """Open the answer's editor, and type `text` there."""


@dataclass(frozen=True, eq=False, repr=False)
class Place(_Event):
    """Put the cursor at `offset` in the typed answer or the note, and type there."""

    field: str
    offset: int


class Move(_Step):
    """Move the mark: the wheel turned, or the cursor stepped off the edge of the editor."""


@dataclass(frozen=True, eq=False, repr=False)
class Attached(_Event):
    """Put these files or images into the text that is being typed."""

    attachments: list[Attachment]
    # How many characters before the cursor were the pasted paths of these attachments.
    replaces: int = 0


class Rewritten(_Text):
    """The editor program returned this text."""


@dataclass(frozen=True, eq=False, repr=False)
class Notice(_Event):
    """Show the notice that is named `word` until the next key, with any `text` under it."""

    word: str
    text: str = ""


Input = Key | Typed | Paste | Click | Move
Event = Key | Typed | Paste | Pick | Mark | Do | StartAnswer | Place | Move | Attached | Rewritten | Notice


@dataclass(frozen=True, eq=False, repr=False)
class Scroll(_Event):
    """Turn the view by `pages`: down if it is positive, and up if it is negative."""

    pages: int


class StepRow(_Step):
    """Move the cursor by a drawn row, which only the view can find."""


class FindFiles(_Text):
    """The text has just been pasted. The driver answers with `Attached` if it is the paths of files."""


class OpenEditor(_Text):
    pass


class ReadClipboard(_Event):
    pass


class Suspend(_Event):
    pass


Effect = Scroll | StepRow | FindFiles | OpenEditor | ReadClipboard | Suspend
