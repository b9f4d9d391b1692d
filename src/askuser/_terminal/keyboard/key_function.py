"""Keys from a function of the host's, such as `readchar.readkey`."""

import shutil
from collections.abc import Callable

from askuser._control.events import Input, Key
from askuser._keys.readchar_values import events_of
from askuser._terminal.keyboard import Keyboard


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
