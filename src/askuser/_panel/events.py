"""What the controller is told (events), and what it asks the driver to do (effects)."""

from askuser._model.outcome import Attachment


class _Event:
    """Two events are equal if they have the same class and fields.

    They are not dataclasses, which compile their methods at import and so slow a cold start.
    """

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class _Text(_Event):
    """The base of the events that carry only a text."""

    def __init__(self, text: str) -> None:
        self.text = text


class _Step(_Event):
    """The base of the events that go up (-1) or down (1)."""

    def __init__(self, step: int) -> None:
        self.step = step


class Key(_Event):
    """One key: a printable character, or a name such as `up`, `space` or `ctrl+a`."""

    def __init__(self, name: str) -> None:
        self.name = name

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


class Click(_Event):
    """A mouse click, with row and column counted from zero. The view turns it into `Pick` or `Place`."""

    def __init__(self, row: int, column: int) -> None:
        self.row, self.column = row, column


class Pick(_Event):
    """Choose a row of the list, or toggle its checkbox."""

    def __init__(self, row: int) -> None:
        self.row = row


class Mark(_Event):
    """Move the pointer to a row of the list without choosing it, or with `None` hide the pointer."""

    def __init__(self, row: int | None) -> None:
        self.row = row


class Paused(_Event):
    """No key has come for a moment since a number or a command was typed, under `shortcuts=pause`."""


class Place(_Event):
    """Put the cursor at `offset` in the line, if `field` is "answer", or in the note."""

    def __init__(self, field: str, offset: int) -> None:
        self.field, self.offset = field, offset


class Move(_Step):
    """Move the pointer by a row: the mouse wheel turned, or the cursor left the line."""


class Attached(_Event):
    """Put these files or images into the text that is being typed."""

    def __init__(self, attachments: list[Attachment], replaces: int = 0) -> None:
        self.attachments = attachments
        # This many characters before the cursor are the files' pasted paths, which the attachments replace.
        self.replaces = replaces


class Rewritten(_Text):
    """The person saved this text in their external editor (`$EDITOR`)."""


class Notice(_Event):
    """Show a message until the next key. `word` is its name in `NOTICES`, and any `text` goes under it."""

    def __init__(self, word: str, text: str = "") -> None:
        self.word, self.text = word, text


Input = Key | Typed | Paste | Click | Move
Event = Key | Typed | Paste | Pick | Mark | Paused | Place | Move | Attached | Rewritten | Notice


class Scroll(_Event):
    """Scroll the panel by `pages`: down if it is positive, and up if it is negative."""

    def __init__(self, pages: int) -> None:
        self.pages = pages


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
