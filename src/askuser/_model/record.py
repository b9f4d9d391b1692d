"""One ask, as the transcript keeps it."""

from datetime import datetime

from pydantic import AwareDatetime, Field

from askuser._model.ask import Ask
from askuser._model.base import Frozen, public
from askuser._model.outcome import Outcome


@public
class Record(Frozen):
    """One ask in a transcript. Secrets in it are masked.

    Attributes:
        asked_at: When the ask began.
        call: The questions.
        outcome: How the ask ended, and what the person gave.
        sent: The text that was worded for the model.
        directory: The host's working directory. Older records have none.
        replaces: If the person changed their answers, the outcome that held the earlier ones. The
            record that this one replaces is the earlier one with the same `call` and that `outcome`.
        changed_secrets: The ids of the secret questions whose answers differ from those in `replaces`.
            The masks cannot show that.
    """

    asked_at: AwareDatetime
    call: Ask
    outcome: Outcome
    sent: str
    directory: str | None = None
    replaces: Outcome | None = None
    changed_secrets: list[str] = Field(default=[])

    @property
    def answered_at(self) -> datetime:
        """When the ask ended, whether or not anything was sent."""
        return self.outcome.ended_at
