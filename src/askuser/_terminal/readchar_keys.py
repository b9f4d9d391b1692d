"""Keys from readchar, or from any function that returns `readchar.key` values."""

import shutil
import sys
from collections.abc import Callable

from readchar import key

from askuser._control.events import Input, Key
from askuser._terminal.decoder import Decoder
from askuser._terminal.keyboard import Keyboard

_NAMES = {
    key.UP: "up",
    key.DOWN: "down",
    key.LEFT: "left",
    key.RIGHT: "right",
    key.HOME: "home",
    key.END: "end",
    key.PAGE_UP: "pgup",
    key.PAGE_DOWN: "pgdn",
    key.INSERT: "insert",
    key.DELETE: "delete",
    key.BACKSPACE: "backspace",
    key.ENTER: "enter",
    key.ESC: "esc",
    # On POSIX `readkey` waits for a second character after `esc`.
    key.ESC * 2: "esc",
    **{getattr(key, f"F{number}"): f"f{number}" for number in range(1, 13)},
}
if sys.platform == "win32":
    _NAMES |= {
        "\x00s": "ctrl+left",
        "\x00t": "ctrl+right",
        "\x00\x9b": "alt+left",
        "\x00\x9d": "alt+right",
        "\x00\x0f": "shift+tab",
        # This is ctrl+backspace, which cuts a word there.
        "\x7f": "alt+backspace",
    }


def events_of(value: str) -> list[Input]:
    if value in _NAMES:
        return [Key(_NAMES[value])]
    if value.startswith("\x00"):
        return []
    decoder = Decoder()
    return decoder.feed(value.encode(errors="replace"), 0) + decoder.expire()


class SourceKeyboard:
    """A host's own key source. It blocks, so a resize, a timeout or a cancel waits for the next key."""

    decodes_reports = False

    def __init__(self, source: Callable[[], str], device: Keyboard | None) -> None:
        self.descriptor = device.descriptor if device else None
        self._source = source
        self._device = device

    def hold(self) -> None:
        if self._device:
            self._device.hold()

    def release(self) -> None:
        if self._device:
            self._device.release()

    def close(self) -> None:
        if self._device:
            self._device.close()

    def size(self) -> tuple[int, int]:
        if self._device:
            return self._device.size()
        columns, rows = shutil.get_terminal_size()
        return columns, rows

    def read(self, timeout: float | None) -> list[Input]:
        try:
            value = self._source()
        except KeyboardInterrupt:
            return [Key("ctrl+c")]
        except (StopIteration, OSError) as error:
            raise EOFError from error
        if not value:
            raise EOFError
        return events_of(value)

    def drain(self) -> list[Input]:
        return self._device.drain() if self._device else []

    def wake(self) -> None:
        """A source that blocks cannot be woken."""

    def suspend(self) -> None:
        if self._device:
            self._device.suspend()
