"""A stream that takes the place of one of the host's while a panel is open."""

import codecs
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, Any, ClassVar


class StreamProxy:
    """Hands text to the open panel, or to the real stream when no panel is open.

    Each stream has one proxy, which is kept until that stream closes. A thread or a logging handler may
    still be using it, and CPython's `print` can crash if its stream is freed during the call.
    """

    # The open panel's callback for the host's output. It returns false if the panel has closed meanwhile.
    sink: ClassVar[Callable[[str], bool] | None] = None
    _made: ClassVar[dict[int, "StreamProxy"]] = {}

    def __init__(self, real: IO[str]) -> None:
        self.real = real
        self._bytes: _Bytes | None = None

    @classmethod
    def of(cls, real: IO[str]) -> "StreamProxy":
        if id(real) not in cls._made:
            cls._made = {key: each for key, each in cls._made.items() if not getattr(each, "closed", False)}
            cls._made[id(real)] = cls(real)
        return cls._made[id(real)]

    def give_back(self) -> IO[str]:
        if self._bytes:
            with suppress(OSError, ValueError):
                self._bytes.pass_on(b"")
        return self.real

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        sink = StreamProxy.sink
        if sink is None or not sink(text):
            self.real.write(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        if StreamProxy.sink is None:
            self.real.flush()

    @property
    def buffer(self) -> "_Bytes":
        self._bytes = self._bytes or _Bytes(self.real)
        return self._bytes

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


class _Bytes:
    """The proxy's `buffer`. It joins a character's bytes across writes, even if the panel closes between."""

    def __init__(self, text: Any) -> None:
        self._real: IO[bytes] = text.buffer
        self._characters = codecs.getincrementaldecoder(text.encoding or "utf-8")("replace")

    def write(self, data: bytes) -> int:
        sink, state = StreamProxy.sink, self._characters.getstate()
        if sink is None or not sink(self._characters.decode(bytes(data))):
            self._characters.setstate(state)
            self.pass_on(data)
        return len(data)

    def writelines(self, lines: Iterable[bytes]) -> None:
        self.write(b"".join(lines))

    def pass_on(self, data: bytes) -> None:
        begun = self._characters.getstate()[0]
        self._characters.reset()
        self._real.write(begun + data)

    def flush(self) -> None:
        if StreamProxy.sink is None:
            self._real.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


if hasattr(os, "register_at_fork"):
    # A forked child's prints must not paint its copy of the panel.
    os.register_at_fork(after_in_child=lambda: setattr(StreamProxy, "sink", None))
