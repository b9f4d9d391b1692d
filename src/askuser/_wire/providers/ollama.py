"""Ollama's own chat API."""

from typing import Any

from askuser._model.result import Result
from askuser._wire.providers.base import Batch, Json, Provider, caption, member
from askuser._wire.providers.image_limits import ImageLimits
from askuser._wire.schema import Schema


class Ollama(Provider):
    name_pattern = r"\S+"

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        return {"type": "function", "function": {**named, "parameters": schema}}

    def messages(self, batch: Batch, model: str) -> list[Any]:
        sent = [
            {"role": "tool", "tool_name": item.name, "content": item.text}
            if isinstance(item, Result)
            else item
            for item in batch
        ]
        sent.sort(key=lambda message: member(message, "role") != "tool")
        # Each model's template decides what a tool message may hold, so images go as the user's.
        return sent + [
            {"role": "user", "content": caption(item, image), "images": [image.data]}
            for item in batch
            if isinstance(item, Result)
            for image in item.images
        ]

    def image_limits(self, model: str) -> ImageLimits:
        return ImageLimits(("image/png", "image/jpeg", "image/webp"))
