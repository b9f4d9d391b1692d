"""A stream that stands in for one of the host's while a panel is open."""

from collections.abc import Callable, Iterable
from typing import IO, Any, ClassVar


class StreamProxy:
    """Hands text to the open panel, and else to the real stream.

    There is one for each stream, for good: a thread or a logging handler may hold on to it, and
    `print` does not survive the freeing of the stream that it is writing to.
    """

    # Takes text, and says whether it was still open to take it.
    sink: ClassVar[Callable[[str], bool] | None] = None
    _made: ClassVar[dict[int, "StreamProxy"]] = {}

    def __init__(self, real: IO[str]) -> None:
        self.real = real

    @classmethod
    def of(cls, real: IO[str]) -> "StreamProxy":
        if id(real) not in cls._made:
            cls._made = {key: each for key, each in cls._made.items() if not getattr(each, "closed", False)}
            cls._made[id(real)] = cls(real)
        return cls._made[id(real)]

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
        return _Bytes(self)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


class _Bytes:
    def __init__(self, text: StreamProxy) -> None:
        self._text = text

    def write(self, data: bytes) -> int:
        self._text.write(str(data, self._text.encoding, "replace"))
        return len(data)

    def flush(self) -> None:
        self._text.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._text.real.buffer, name)  # type: ignore[attr-defined]
