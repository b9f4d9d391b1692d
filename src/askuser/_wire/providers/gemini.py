"""Gemini's generateContent."""

import re

from askuser._model.result import Result
from askuser._wire.providers.base import Batch, Json, Provider, member, merged
from askuser._wire.providers.image_limits import ImageLimits
from askuser._wire.schema import Schema, with_each_node


class Gemini(Provider):
    name_pattern = "[A-Za-z_][A-Za-z0-9_.:-]{0,127}"
    image_limits = ImageLimits(("image/png", "image/jpeg", "image/webp", "image/heic", "image/heif"))

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        def opened(node: Schema) -> Schema:
            return {key: each for key, each in node.items() if key != "additionalProperties"}

        return {**named, "parameters": with_each_node(schema, opened)}

    def reply(self, result: Result) -> Json:
        version = _major_version(self.model)
        # Before Gemini 3 a call has no id, and Vertex refuses one in a response. The Live API always has ids.
        takes_id = version is None or version >= 3 or re.search("live|native-audio", self.model)
        response: Json = {
            **({"id": result.call_id} if result.call_id and takes_id else {}),
            "name": result.name,
            "response": {"error" if result.is_error else "output": result.text},
        }
        images = _images(result)
        # From Gemini 3 on, an image belongs inside the response. Earlier models refuse it there.
        if images and version is not None and version >= 3:
            return {"functionResponse": {**response, "parts": images}}
        return {"parts": [{"functionResponse": response}, *images]}

    def messages(self, batch: Batch) -> Batch:
        return merged(super().messages(batch), "parts", _is_response)

    def user_messages(self, result: Result) -> list[Json]:
        return [{"role": "user", "parts": [{"text": result.text}, *_images(result)]}]


def _is_response(part: object) -> object:
    return member(part, "functionResponse") or member(part, "function_response")


def _images(result: Result) -> list[Json]:
    return [{"inlineData": {"mimeType": each.media_type, "data": each.data}} for each in result.images]


def _major_version(model: str) -> int | None:
    """The generation in a model's name, if it has one. A `-latest` alias stands for Gemini 3 or later."""
    if version := re.search(r"gemini-(?:live-)?(\d+)", model):
        return int(version[1])
    return 3 if re.search(r"gemini-.*-latest", model) else None
