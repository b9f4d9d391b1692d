"""The two exceptions that carry a result."""

from askuser._model.base import public
from askuser._model.outcome import Outcome
from askuser._model.result import Result


@public
class Refusal(ValueError):
    """A call that will not be asked. `result` tells the model why, and what to do instead."""

    def __init__(self, text: str, result: Result | None = None) -> None:
        super().__init__(text)
        self.result = result or Result.model_construct(text=text, is_error=True)


@public
class Interrupted(KeyboardInterrupt):
    """The person pressed ctrl+c. The terminal is restored, and `result` closes the model's call."""

    def __init__(self, outcome: Outcome, result: Result) -> None:
        super().__init__()
        self.outcome = outcome
        self.result = result

    def __reduce__(self) -> tuple[type["Interrupted"], tuple[Outcome, Result]]:
        return type(self), (self.outcome, self.result)
