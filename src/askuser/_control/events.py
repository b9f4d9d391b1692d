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
    """Several printable characters that arrived together. As one event they cost one insertion."""


class Paste(_Text):
    pass


@dataclass(frozen=True, eq=False, repr=False)
class Click(_Event):
    """A mouse click, with row and column counted from zero. The view turns it into `Pick` or `Place`."""

    row: int
    column: int


@dataclass(frozen=True, eq=False, repr=False)
class Pick(_Event):
    """Choose a row of the list, or toggle its checkbox.

    If that brings up the warning about leaving, `key` is what the person must press again.
    """

    row: int
    key: str = "click"


@dataclass(frozen=True, eq=False, repr=False)
class Mark(_Event):
    """Move the pointer to a row of the list, without choosing it."""

    row: int


@dataclass(frozen=True, eq=False, repr=False)
class Do(_Event):
    """Run an action of the keymap.

    If that brings up the warning about leaving, `key` is what the person must press again.
    """

    action: str
    key: str


class StartAnswer(_Text):
    """Open the inline text field for the person's own answer, and type `text` there."""


@dataclass(frozen=True, eq=False, repr=False)
class Place(_Event):
    """Open the text field named `field` ("answer" or "note"), and put the cursor at `offset` in it."""

    field: str
    offset: int


class Move(_Step):
    """Move the pointer by a row: the mouse wheel turned, or the cursor left the inline text field."""


@dataclass(frozen=True, eq=False, repr=False)
class Attached(_Event):
    """Put these files or images into the text that is being typed."""

    attachments: list[Attachment]
    # This many characters before the cursor are the files' pasted paths, which the attachments replace.
    replaces: int = 0


class Rewritten(_Text):
    """The person saved this text in their external editor (`$EDITOR`)."""


@dataclass(frozen=True, eq=False, repr=False)
class Notice(_Event):
    """Show a message until the next key. `word` is its name in `NOTICES`, and any `text` goes under it."""

    word: str
    text: str = ""


Input = Key | Typed | Paste | Click | Move
Event = Key | Typed | Paste | Pick | Mark | Do | StartAnswer | Place | Move | Attached | Rewritten | Notice


@dataclass(frozen=True, eq=False, repr=False)
class Scroll(_Event):
    """Scroll the panel by `pages`: down if it is positive, and up if it is negative."""

    pages: int


class StepRow(_Step):
    """Move the text cursor up or down one screen row. Only the view knows where the text wraps."""


class FindFiles(_Text):
    """The text has just been pasted. The driver answers with `Attached` if it is the paths of files."""


class OpenEditor(_Text):
    pass


class ReadClipboard(_Event):
    pass


class Suspend(_Event):
    pass


Effect = Scroll | StepRow | FindFiles | OpenEditor | ReadClipboard | Suspend
