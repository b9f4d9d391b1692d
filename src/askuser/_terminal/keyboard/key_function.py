"""Keys from a function of the host's, such as `readchar.readkey`."""

from collections.abc import Callable
from typing import Any

from askuser._keys.names import CutSequences
from askuser._keys.readchar_values import events_of
from askuser._panel.events import Input, Key
from askuser._terminal.keyboard import Keyboard


class FunctionKeyboard:
    """A host's own key source. It blocks, so a resize, timeout or cancel acts only at the next key.

    It is a `Keyboard` that leaves everything but reading to the terminal's own, which is `device`.
    """

    decodes_reports = False

    def __init__(self, source: Callable[[], str], device: Keyboard) -> None:
        self.is_in_key_function = False
        self._source = source
        self._device = device
        self._cut = CutSequences()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._device, name)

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
        # A line feed must be the key that it is from the function, or a held enter would look like two keys.
        (line_feed,) = events_of("\n")
        return [line_feed if event == Key("ctrl+j") else event for event in self._device.drain()]
