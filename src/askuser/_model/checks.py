"""What an answer must satisfy, as data."""

from typing import Literal

from pydantic import ConfigDict, Field, model_validator

from askuser._model.base import Frozen, public

Format = Literal["integer", "number", "email", "uri", "date", "date-time"]
_BOUNDS = (("minimum", "maximum"), ("min_length", "max_length"), ("min_ticked", "max_ticked"))


@public
class Checks(Frozen):
    """What the panel demands of an answer. Unless it is `required`, a question can still be skipped.

    `minimum` and `maximum` bound a number, and imply the format "number" if none is given. `min_length` and
    `max_length` bound typed text. `min_ticked` and `max_ticked` bound how many options of a multiple choice
    are ticked, where typed text counts as one option.
    """

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    required: bool = False
    format: Format | None = None
    minimum: int | float | None = None
    maximum: int | float | None = None
    min_length: int | None = Field(default=None, ge=0)
    max_length: int | None = Field(default=None, ge=0)
    min_ticked: int | None = Field(default=None, ge=0)
    max_ticked: int | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _check_they_can_be_met(self) -> "Checks":
        for least, most in _BOUNDS:
            low, high = getattr(self, least), getattr(self, most)
            if low is not None and high is not None and low > high:
                raise ValueError(f"{least} is above {most}")
        if (self.minimum, self.maximum) != (None, None) and self.format not in (None, "integer", "number"):
            raise ValueError(f"minimum and maximum bound a number, and the format is {self.format!r}")
        return self
