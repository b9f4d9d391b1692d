"""What a provider is, and what several of them share."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.providers.image_limits import ImageLimits
from askuser._wire.schema import Schema

Json = dict[str, Any]
# One turn's results: askuser's `Result`s, and the host's own as dicts or as an SDK's objects.
Batch = list[Any]


class Provider(ABC):
    """How one API takes tools and results. `model` is always lower case, and empty if it is unknown."""

    name_pattern: ClassVar[str] = "[A-Za-z0-9_-]{1,64}"

    @abstractmethod
    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        """The tool's definition for this API. `named` has the tool's name and description."""

    @abstractmethod
    def messages(self, batch: Batch, model: str) -> list[Any]:
        """What to append to the history for one turn's results."""

    def image_limits(self, model: str) -> ImageLimits:
        return ImageLimits()


def member(item: object, key: str) -> Any:
    """A field of a dict or of an SDK's object, or `None`."""
    return item.get(key) if isinstance(item, dict) else getattr(item, key, None)


def call_id(result: Result) -> str:
    if not result.call_id:
        raise ValueError("this provider needs the id of the call that a result answers: pass call_id=")
    return result.call_id


def caption(result: Result, image: Attachment) -> str:
    """The caption of an image sent outside its result.

    It names the call, since each call has an `[Image #1]`.
    """
    return f"{image.token} of call {result.call_id}:" if result.call_id else f"{image.token}:"
