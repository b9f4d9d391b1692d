"""Gemini's generateContent."""

import re
from typing import Any

from askuser._model.result import Result
from askuser._wire.providers.base import Batch, Json, Provider, member
from askuser._wire.providers.image_limits import ImageLimits
from askuser._wire.schema import Schema, with_each_node


class Gemini(Provider):
    name_pattern = "[A-Za-z_][A-Za-z0-9_.:-]{0,127}"

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        def opened(node: Schema) -> Schema:
            return {key: each for key, each in node.items() if key != "additionalProperties"}

        return {**named, "parameters": with_each_node(schema, opened)}

    def messages(self, batch: Batch, model: str) -> list[Any]:
        parts: list[Any] = []
        for item in batch:
            if isinstance(item, Result):
                parts += _parts(item, model)
            else:
                parts += [item] if (own := member(item, "parts")) is None else own
        parts.sort(
            key=lambda part: not (member(part, "functionResponse") or member(part, "function_response"))
        )
        return [{"role": "user", "parts": parts}]

    def image_limits(self, model: str) -> ImageLimits:
        return ImageLimits(("image/png", "image/jpeg", "image/webp", "image/heic", "image/heif"))


def _parts(result: Result, model: str) -> list[Json]:
    version = _major_version(model)
    # Before Gemini 3 a call has no id, and Vertex refuses one in a response. The Live API always has ids.
    takes_id = version is None or version >= 3 or re.search("live|native-audio", model)
    response: Json = {
        **({"id": result.call_id} if result.call_id and takes_id else {}),
        "name": result.name,
        "response": {"error" if result.is_error else "output": result.text},
    }
    images = [{"inlineData": {"mimeType": each.media_type, "data": each.data}} for each in result.images]
    # From Gemini 3 on, an image belongs inside the response. Earlier models refuse it there.
    if images and version is not None and version >= 3:
        return [{"functionResponse": {**response, "parts": images}}]
    return [{"functionResponse": response}, *images]


def _major_version(model: str) -> int | None:
    """The generation in a model's name, if it has one. A `-latest` alias stands for Gemini 3 or later."""
    if version := re.search(r"gemini-(?:live-)?(\d+)", model):
        return int(version[1])
    return 3 if re.search(r"gemini-.*-latest", model) else None
