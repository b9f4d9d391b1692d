"""What the tool needs from a frontend."""

from collections.abc import Callable
from typing import Protocol

from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings

# Called once with the outcome, even where the caller is cancelled or killed and never sees it.
OnEnd = Callable[["Outcome"], None]


class CtrlC(KeyboardInterrupt):
    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome


class Frontend(Protocol):
    def is_attended(self) -> bool: ...

    def put(self, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome: ...

    async def put_async(self, call: Ask, settings: Settings, on_end: OnEnd) -> Outcome: ...
