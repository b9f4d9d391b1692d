"""A position in text that arrives in chunks.

Each method is a generator that yields whenever it needs more text. A parser made of them reads as if
it had the whole text, so it cannot come to depend on where the chunks were split.
"""

import re
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

_T = TypeVar("_T")
Waits = Generator[None, None, _T]
Sink = Callable[[str], object]

# The longest run that `past` looks over. It bounds how much prose is delayed, and the work per character.
_MAX_RUN = 256


class Cursor:
    def __init__(self) -> None:
        self._text = ""
        self._position = 0
        self.ended = False

    def extend(self, chunk: str) -> None:
        self._text = self._text[self._position :] + chunk
        self._position = 0

    def take(self, length: int) -> str:
        """Consume and return `length` characters, which must already have been peeked at."""
        taken = self._text[self._position : self._position + length]
        self._position += len(taken)
        return taken

    def peek(self, ahead: int = 0) -> Waits[str]:
        """One character, or "" past the end of the text."""
        while self._position + ahead >= len(self._text) and not self.ended:
            yield
        return self._text[self._position + ahead : self._position + ahead + 1]

    def pass_run(self, run: re.Pattern[str], sink: Sink) -> Waits[int]:
        """Consume the characters that match `run`, passing them to `sink` as they come. Returns the count."""
        length = 0
        while True:
            if (found := run.match(self._text, self._position)) and found[0]:
                sink(found[0])
                length += len(found[0])
                self._position = found.end()
            if self._position < len(self._text) or self.ended:
                return length
            yield

    def past(self, belongs: Callable[[str], bool], ahead: int = 0) -> Waits[int]:
        """The offset from the cursor at which a run of characters that satisfy `belongs` ends."""
        end = ahead
        while end - ahead < _MAX_RUN and (character := (yield from self.peek(end))) and belongs(character):
            end += 1
        return end

    def match(self, spellings: Iterable[str], ahead: int = 0, *, ignores_case: bool = False) -> Waits[int]:
        """The offset from the cursor at which the first matching spelling ends, or 0 if none matches.

        A space in a spelling matches any amount of white space, including none.
        """
        fold = str.lower if ignores_case else str
        for spelling in spellings:
            # Most spellings can be ruled out at once, by as much of their first word as has arrived.
            word, end = spelling.partition(" ")[0], ahead
            if not word.startswith(fold(self._text[self._position + end : self._position + end + len(word)])):
                continue
            for wanted in spelling:
                if wanted == " ":
                    end = yield from self.past(str.isspace, end)
                elif wanted == fold((yield from self.peek(end))):
                    end += 1
                else:
                    break
            else:
                return end
        return 0
