"""`StreamFilter`, through which a host passes a reply."""

from typing import Literal

from askuser._model.base import public
from askuser._wire.reply_parser import ReplyParser


@public
class StreamFilter:
    """Takes one reply in chunks, passes its prose on, and keeps the call that is written in it.

    Get one from `Tool.stream_filter()`. Show what `feed` and `close` return, then pass `call`, unless
    it is `None`, to `Tool.handle`. Where the chunks are split makes no difference to either.

    `markup` is the syntax that the model was told to use, and `name` is the tool's.
    """

    def __init__(self, markup: Literal["marker", "chatcli"] = "marker", name: str = "ask_user") -> None:
        self._prose: list[str] = []
        self._parser = ReplyParser(markup, name, self._prose.append)
        self._steps = self._parser.reply()

    @property
    def call(self) -> object | None:
        """After `close`, the reply's call for `Tool.handle` or `Tool.read`, or `None` if it has none.

        A block that was cut off is a call too, which is then refused.
        """
        return self._parser.block

    def feed(self, chunk: str) -> str:
        """Take the next chunk, and return the prose that can be shown now."""
        if self._parser.cursor.ended:
            raise ValueError("this filter is closed: take a new one for each reply")
        self._parser.cursor.extend(chunk)
        return self._advance()

    def close(self) -> str:
        """End the reply, and return the rest of its prose."""
        self._parser.cursor.ended = True
        return self._advance()

    def _advance(self) -> str:
        next(self._steps, None)
        prose = "".join(self._prose)
        self._prose.clear()
        return prose
