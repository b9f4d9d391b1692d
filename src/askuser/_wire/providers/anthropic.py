"""Anthropic's Messages API."""

from typing import Any

from askuser._model.result import Result
from askuser._wire.image_size import MAX_SIDE
from askuser._wire.providers.base import Batch, Json, Provider, call_id, member
from askuser._wire.providers.image_limits import COMMON_TYPES, ImageLimits
from askuser._wire.schema import Schema, with_each_node

# Anthropic's limit is 5 MiB after base64 encoding.
_MAX_IMAGE_BYTES = 5 * 2**20 * 3 // 4


class Anthropic(Provider):
    name_pattern = "[A-Za-z0-9_-]{1,128}"

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        if strict:
            return {**named, "input_schema": strict_schema(schema), "strict": True}
        return {**named, "input_schema": schema}

    def messages(self, batch: Batch, model: str) -> list[Any]:
        blocks: list[Any] = []
        for item in batch:
            if isinstance(item, Result):
                blocks.append(_block(item))
            elif not member(item, "role"):
                blocks.append(item)
            elif isinstance(content := member(item, "content"), str):
                blocks.append({"type": "text", "text": content})
            else:
                blocks += content
        # Every tool result must come before any other block.
        blocks.sort(key=lambda block: member(block, "type") != "tool_result")
        return [{"role": "user", "content": blocks}]

    def image_limits(self, model: str) -> ImageLimits:
        return ImageLimits(COMMON_TYPES, MAX_SIDE, _MAX_IMAGE_BYTES)


def strict_schema(schema: Schema) -> Schema:
    """Strict mode requires closed objects, and allows no `maxItems` and no `minItems` above 1."""
    return with_each_node(schema, _strict)


def _strict(node: Schema) -> Schema:
    if "properties" in node:
        return {**node, "additionalProperties": False}
    least, most = node.get("minItems", 0), node.get("maxItems")
    if least <= 1 and most is None:
        return node
    count = f"At least {least}" if most is None else f"From {least} to {most}"
    kept = {key: each for key, each in node.items() if key not in ("minItems", "maxItems")}
    return {**kept, "description": f"{node['description']} {count} items.", "minItems": min(least, 1)}


def _block(result: Result) -> Json:
    images = [
        {"type": "image", "source": {"type": "base64", "media_type": each.media_type, "data": each.data}}
        for each in result.images
    ]
    return {
        "type": "tool_result",
        "tool_use_id": call_id(result),
        "content": [{"type": "text", "text": result.text}, *images] if images else result.text,
        "is_error": result.is_error,
    }
