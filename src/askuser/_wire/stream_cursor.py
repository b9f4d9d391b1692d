"""A place in text that arrives in chunks.

Each method is a generator that yields whenever it needs more text. A parser made of them reads as if
it had the whole text, so it cannot come to depend on where the chunks were split.
"""

import re
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

_T = TypeVar("_T")
Waits = Generator[None, None, _T]
Sink = Callable[[str], object]

# Bounds what is held back while looking ahead, and so the time for each character.
_MAX_RUN = 256


class Cursor:
    def __init__(self) -> None:
        self._text = ""
        self._at = 0
        self.ended = False

    def extend(self, chunk: str) -> None:
        self._text = self._text[self._at :] + chunk
        self._at = 0

    def take(self, length: int) -> str:
        """Step over characters that have been looked at."""
        taken = self._text[self._at : self._at + length]
        self._at += len(taken)
        return taken

    def peek(self, ahead: int = 0) -> Waits[str]:
        """One character, or "" past the end of the text."""
        while self._at + ahead >= len(self._text) and not self.ended:
            yield
        return self._text[self._at + ahead : self._at + ahead + 1]

    def pass_run(self, run: re.Pattern[str], sink: Sink) -> Waits[int]:
        """Step over a run of one class of characters, handing it on as it comes. Gives its length."""
        length = 0
        while True:
            if (found := run.match(self._text, self._at)) and found[0]:
                sink(found[0])
                length += len(found[0])
                self._at = found.end()
            if self._at < len(self._text) or self.ended:
                return length
            yield

    def past(self, belongs: Callable[[str], bool], ahead: int = 0) -> Waits[int]:
        """How far ahead a short run of characters ends."""
        end = ahead
        while end - ahead < _MAX_RUN and (character := (yield from self.peek(end))) and belongs(character):
            end += 1
        return end

    def match(self, spellings: Iterable[str], ahead: int = 0, *, ignores_case: bool = False) -> Waits[int]:
        """How far ahead the first spelling that matches ends, or 0. A space is any white space, or none."""
        fold = str.lower if ignores_case else str
        for spelling in spellings:
            end = ahead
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
