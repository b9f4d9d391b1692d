"""What a provider is, and what several of them share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.providers.image_limits import ImageLimits
from askuser._wire.schema import Schema

Json = dict[str, Any]
# One turn's results: askuser's `Result`s, and the host's own as dicts or as an SDK's objects.
Batch = list[Any]
_LONGEST_ID = 40


class Provider(ABC):
    """How one API takes tools and results. `model` is always lower case, and empty if it is unknown."""

    name_pattern: ClassVar[str] = "[A-Za-z0-9_-]{1,64}"
    image_limits = ImageLimits()

    def __init__(self, model: str = "") -> None:
        self.model = model

    @abstractmethod
    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        """The tool's definition for this API. `named` has the tool's name and description."""

    @abstractmethod
    def reply(self, result: Result) -> Json:
        """One result, as the reply to its call."""

    @abstractmethod
    def user_messages(self, result: Result) -> list[Json]:
        """A result of `Tool.revise`. It answers no call, so it goes as the user's."""

    def messages(self, batch: Batch) -> Batch:
        """What to append to the history for one turn's results."""
        return [self.reply(item) if isinstance(item, Result) else item for item in batch]


def merged(items: Batch, field: str, is_result: Callable[[object], object]) -> Batch:
    """Whole messages and loose parts as one user's message, with the parts in `field`."""
    parts: Batch = []
    for item in items:
        own = member(item, field) if member(item, "role") or member(item, "parts") is not None else [item]
        parts += [{"type": "text", "text": own}] if isinstance(own, str) else own
    # Every tool result must come before any other part.
    return [{"role": "user", field: sorted(parts, key=lambda part: not is_result(part))}]


def member(item: object, key: str) -> Any:
    """A field of a dict or of an SDK's object, or `None`."""
    return item.get(key) if isinstance(item, dict) else getattr(item, key, None)


def content(result: Result, text_type: str, images: list[Json]) -> str | list[Json]:
    """A result's text alone, or a list of parts if it has images."""
    return [{"type": text_type, "text": result.text}, *images] if images else result.text


def call_id(result: Result) -> str:
    if not result.call_id:
        raise ValueError("this provider needs the id of the call that a result answers: pass call_id=")
    return result.call_id


def caption(result: Result, image: Attachment) -> str:
    """The caption of an image sent outside its result.

    It names the call, since each call has an `[Image #1]`. LiteLLM appends kilobytes of signature to an id.
    """
    return f"{image.token} of call {result.call_id[:_LONGEST_ID]}:" if result.call_id else f"{image.token}:"
