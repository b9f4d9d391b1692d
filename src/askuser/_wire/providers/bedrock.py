"""Amazon Bedrock's Converse API, as boto3 takes it."""

import base64
from typing import Any

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.image_size import MAX_SIDE
from askuser._wire.providers.anthropic import strict_schema
from askuser._wire.providers.base import Batch, Json, Provider, call_id, member
from askuser._wire.providers.image_limits import COMMON_TYPES, ImageLimits
from askuser._wire.schema import Schema

_MAX_IMAGE_BYTES = 3_750_000
_MAX_IMAGES = 20


class Bedrock(Provider):
    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        if strict:
            return {"toolSpec": {**named, "inputSchema": {"json": strict_schema(schema)}, "strict": True}}
        return {"toolSpec": {**named, "inputSchema": {"json": schema}}}

    def messages(self, batch: Batch, model: str) -> list[Any]:
        blocks: list[Any] = []
        for item in batch:
            if isinstance(item, Result):
                blocks.append(_block(item, model))
            else:
                blocks += member(item, "content") if member(item, "role") else [item]
        blocks.sort(key=lambda block: not member(block, "toolResult"))
        return [{"role": "user", "content": blocks}]

    def image_limits(self, model: str) -> ImageLimits:
        count = _MAX_IMAGES if _may_be_claude_or_nova(model) else 0
        return ImageLimits(COMMON_TYPES, MAX_SIDE, _MAX_IMAGE_BYTES, count)


def _may_be_claude_or_nova(model: str) -> bool:
    """Only Claude and Nova take an image or a status in a tool's result.

    An id with no dot, such as an inference profile's, does not name its model, so it may be either.
    """
    name = model.rpartition("/")[2]
    return "claude" in name or "nova" in name or "." not in name


def _block(result: Result, model: str) -> Json:
    status = {"status": "error"} if result.is_error and _may_be_claude_or_nova(model) else {}
    content = [{"text": result.text}, *map(_image, result.images)]
    return {"toolResult": {"toolUseId": call_id(result), "content": content, **status}}


def _image(image: Attachment) -> Json:
    # boto3 does the base64 itself.
    source = {"bytes": base64.b64decode(image.data or "")}
    return {"image": {"format": (image.media_type or "").removeprefix("image/"), "source": source}}
