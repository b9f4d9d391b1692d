"""What goes back to the model."""

from collections.abc import Iterator
from typing import Any

from askuser._model.base import Extended, public
from askuser._model.outcome import MASK, Attachment, Outcome


@public
class Result(Extended):
    """The reply to one call: `text` and `images` for the model, the rest for the host.

    `outcome` is `None` when the call was malformed. `name` is the tool's. `is_revision` is true for a result
    of `Tool.revise`, which goes to the model as a user's message and not as a tool's result.

    `arguments` is the call for the model's history, always as the text of a valid JSON object. Some servers
    refuse every later request while the history holds a malformed call.
    """

    _later_fields = ("is_revision", "arguments")

    text: str
    is_error: bool = False
    end_turn: bool = False
    outcome: Outcome | None = None
    call_id: str | None = None
    name: str = "ask_user"
    is_revision: bool = False
    arguments: str = "{}"

    @property
    def images(self) -> list[Attachment]:
        """The images that go to the model with `text`."""
        attachments = self.outcome.attachments if self.outcome else []
        return [each for each in attachments if each.kind == "image" and each.data]

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        # Each dialect escapes a secret in its own way, so the whole text is masked.
        answers = self.outcome.answers if self.outcome else []
        has_secret = any(answer.secret and (answer.text or answer.note) for answer in answers)
        for name, value in super().__repr_args__():
            yield name, MASK if name == "text" and has_secret else value
