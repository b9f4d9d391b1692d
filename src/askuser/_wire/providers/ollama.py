"""Ollama's own chat API."""

from askuser._model.result import Result
from askuser._wire.providers.base import Batch, Json, Provider, caption, member
from askuser._wire.providers.image_limits import ImageLimits
from askuser._wire.schema import Schema


class Ollama(Provider):
    name_pattern = r"\S+"
    image_limits = ImageLimits(("image/png", "image/jpeg", "image/webp"))

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        return {"type": "function", "function": {**named, "parameters": schema}}

    def reply(self, result: Result) -> Json:
        return {"role": "tool", "tool_name": result.name, "content": result.text}

    def messages(self, batch: Batch) -> Batch:
        sent = sorted(super().messages(batch), key=lambda message: member(message, "role") != "tool")
        # Each model's template decides what a tool message may hold, so images go as the user's.
        return sent + [
            {"role": "user", "content": caption(item, image), "images": [image.data]}
            for item in batch
            if isinstance(item, Result)
            for image in item.images
        ]

    def user_messages(self, result: Result) -> list[Json]:
        images = {"images": [each.data for each in result.images]} if result.images else {}
        return [{"role": "user", "content": result.text, **images}]
