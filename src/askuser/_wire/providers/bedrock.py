"""Amazon Bedrock's Converse API, as boto3 takes it."""

import base64

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.image_size import MAX_SIDE
from askuser._wire.providers.anthropic import strict_schema
from askuser._wire.providers.base import Batch, Json, Provider, call_id, member, merged
from askuser._wire.providers.image_limits import COMMON_TYPES, ImageLimits
from askuser._wire.schema import Schema

_MAX_IMAGE_BYTES = 3_750_000
_MAX_IMAGES = 20


class Bedrock(Provider):
    def __init__(self, model: str = "") -> None:
        super().__init__(model)
        # Only Claude and Nova take an image or a status in a tool's result. An id with no dot, such as an
        # inference profile's, does not name its model, so it may be either.
        name = model.rpartition("/")[2]
        self._may_be_claude_or_nova = "claude" in name or "nova" in name or "." not in name
        count = _MAX_IMAGES if self._may_be_claude_or_nova else 0
        self.image_limits = ImageLimits(COMMON_TYPES, MAX_SIDE, _MAX_IMAGE_BYTES, count)

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        if strict:
            return {"toolSpec": {**named, "inputSchema": {"json": strict_schema(schema)}, "strict": True}}
        return {"toolSpec": {**named, "inputSchema": {"json": schema}}}

    def reply(self, result: Result) -> Json:
        status = {"status": "error"} if result.is_error and self._may_be_claude_or_nova else {}
        return {"toolResult": {"toolUseId": call_id(result), "content": _content(result), **status}}

    def messages(self, batch: Batch) -> Batch:
        return merged(super().messages(batch), "content", lambda part: member(part, "toolResult"))

    def user_messages(self, result: Result) -> list[Json]:
        return [{"role": "user", "content": _content(result)}]


def _content(result: Result) -> list[Json]:
    return [{"text": result.text}, *map(_image, result.images)]


def _image(image: Attachment) -> Json:
    # boto3 does the base64 itself.
    source = {"bytes": base64.b64decode(image.data or "")}
    return {"image": {"format": (image.media_type or "").removeprefix("image/"), "source": source}}
