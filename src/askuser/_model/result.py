"""What goes back to the model, and the two exceptions that carry it."""

from askuser._model.base import Frozen
from askuser._model.outcome import Attachment, Outcome


class Result(Frozen):
    """The reply to one call: `text` and `images` for the model, the rest for the host.

    `outcome` is `None` when the call was malformed. `name` is the tool's.
    """

    text: str
    is_error: bool = False
    end_turn: bool = False
    outcome: Outcome | None = None
    call_id: str | None = None
    name: str = "ask_user"

    @property
    def images(self) -> list[Attachment]:
        """The images that go to the model with `text`."""
        attachments = self.outcome.attachments if self.outcome else []
        return [each for each in attachments if each.kind == "image" and each.data]


class Refusal(ValueError):
    """A call that will not be asked. `result` tells the model why, and what to do instead."""

    def __init__(self, text: str, result: Result | None = None) -> None:
        super().__init__(text)
        self.result = result or Result.model_construct(text=text, is_error=True)


class Interrupted(KeyboardInterrupt):
    """The person pressed ctrl+c. The terminal is restored, and `result` closes the model's call."""

    def __init__(self, outcome: Outcome, result: Result) -> None:
        super().__init__()
        self.outcome = outcome
        self.result = result

    def __reduce__(self) -> tuple[type["Interrupted"], tuple[Outcome, Result]]:
        return type(self), (self.outcome, self.result)
