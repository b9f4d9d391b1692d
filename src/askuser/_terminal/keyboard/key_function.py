"""Keys from a function of the host's, such as `readchar.readkey`."""

import shutil
from collections.abc import Callable

from askuser._control.events import Input, Key
from askuser._keys.cut_sequences import CutSequences
from askuser._keys.readchar_values import events_of
from askuser._terminal.keyboard import Keyboard


class FunctionKeyboard:
    """A host's own key source. It blocks, so a resize, timeout or cancel acts only at the next key."""

    decodes_reports = False

    def __init__(self, source: Callable[[], str], device: Keyboard | None) -> None:
        self.descriptor = device.descriptor if device else None
        self.is_in_key_function = False
        self._source = source
        self._device = device
        self._cut = CutSequences()

    def wait_for_other_processes(self, is_cancelled: Callable[[], bool]) -> None:
        if self._device:
            self._device.wait_for_other_processes(is_cancelled)

    def recover_from_a_kill(self) -> bool:
        return self._device is not None and self._device.recover_from_a_kill()

    def write_if_killed(self, text: str) -> None:
        if self._device:
            self._device.write_if_killed(text)

    def enter_raw_mode(self) -> None:
        if self._device:
            self._device.enter_raw_mode()

    def restore_mode(self) -> None:
        if self._device:
            self._device.restore_mode()

    def close(self) -> None:
        if self._device:
            self._device.close()

    def size(self) -> tuple[int, int]:
        if self._device:
            return self._device.size()
        columns, rows = shutil.get_terminal_size()
        return columns, rows

    def read(self, timeout: float | None) -> list[Input]:
        self.is_in_key_function = True
        try:
            value = self._source()
        except KeyboardInterrupt:
            return [Key("ctrl+c")]
        except (StopIteration, OSError) as error:
            raise EOFError from error
        finally:
            self.is_in_key_function = False
        if not value:
            raise EOFError
        whole = self._cut.joined(value)
        return [] if whole is None else events_of(whole)

    def drain(self) -> list[Input]:
        return self._device.drain() if self._device else []

    def wake(self) -> None:
        """This ends a wait for other processes. A source that blocks cannot be woken."""
        if self._device:
            self._device.wake()

    def suspend(self) -> None:
        if self._device:
            self._device.suspend()
