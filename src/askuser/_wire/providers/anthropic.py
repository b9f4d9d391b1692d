"""Anthropic's Messages API."""

from askuser._model.result import Result
from askuser._wire.image_size import MAX_SIDE
from askuser._wire.providers.base import Batch, Json, Provider, call_id, content, member, merged
from askuser._wire.providers.image_limits import COMMON_TYPES, ImageLimits
from askuser._wire.schema import Schema, with_each_node

# Anthropic's limit is 5 MiB after base64 encoding.
_MAX_IMAGE_BYTES = 5 * 2**20 * 3 // 4


class Anthropic(Provider):
    name_pattern = "[A-Za-z0-9_-]{1,128}"
    image_limits = ImageLimits(COMMON_TYPES, MAX_SIDE, _MAX_IMAGE_BYTES)

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        if strict:
            return {**named, "input_schema": strict_schema(schema), "strict": True}
        return {**named, "input_schema": schema}

    def reply(self, result: Result) -> Json:
        return {
            "type": "tool_result",
            "tool_use_id": call_id(result),
            "content": _content(result),
            "is_error": result.is_error,
        }

    def messages(self, batch: Batch) -> Batch:
        return merged(super().messages(batch), "content", lambda part: member(part, "type") == "tool_result")

    def user_messages(self, result: Result) -> list[Json]:
        return [{"role": "user", "content": _content(result)}]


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


def _content(result: Result) -> str | list[Json]:
    sources = ({"type": "base64", "media_type": each.media_type, "data": each.data} for each in result.images)
    return content(result, "text", [{"type": "image", "source": each} for each in sources])
