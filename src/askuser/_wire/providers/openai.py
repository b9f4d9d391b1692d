"""OpenAI's Chat Completions and Responses, and Chat Completions with no tool calling."""

import re
from typing import Any

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.providers.base import Batch, Json, Provider, call_id, caption, member
from askuser._wire.providers.image_limits import COMMON_TYPES, ImageLimits
from askuser._wire.schema import Schema, with_each_node

_MISTRAL_MODELS = re.compile("(mis|mix|minis|magis|devs|codes|pix|vox)tral")


class ChatCompletions(Provider):
    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        return {"type": "function", "function": _function(named, schema, strict)}

    def messages(self, batch: Batch, model: str) -> list[Any]:
        sent = [
            {"role": "tool", "tool_call_id": call_id(item), "content": item.text}
            if isinstance(item, Result)
            else item
            for item in batch
        ]
        # A tool message cannot hold an image, and nothing may come between a turn's tool messages.
        sent.sort(key=lambda message: member(message, "role") != "tool")
        images = [part for item in batch if isinstance(item, Result) for part in _image_parts(item)]
        if images:
            sent.append({"role": "user", "content": images})
        roles = [member(message, "role") for message in sent]
        if _MISTRAL_MODELS.search(model) and "tool" in roles and "user" in roles:
            # Mistral refuses a user's message straight after a tool's.
            sent.insert(roles.count("tool"), {"role": "assistant", "content": "I have the results."})
        return sent

    def image_limits(self, model: str) -> ImageLimits:
        return ImageLimits(COMMON_TYPES)


class Prompt(ChatCompletions):
    def messages(self, batch: Batch, model: str) -> list[Any]:
        def message(result: Result) -> Json:
            parts = [{"type": "text", "text": result.text}, *_image_parts(result)]
            return {"role": "user", "content": parts if result.images else result.text}

        return [message(item) if isinstance(item, Result) else item for item in batch]

    def image_limits(self, model: str) -> ImageLimits:
        # The provider is unknown, so no limits are known either.
        return ImageLimits()


class Responses(Provider):
    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        return {"type": "function", **_function(named, schema, strict)}

    def messages(self, batch: Batch, model: str) -> list[Any]:
        def output(result: Result) -> Json:
            images = [{"type": "input_image", "image_url": data_url(each)} for each in result.images]
            content = [{"type": "input_text", "text": result.text}, *images] if images else result.text
            return {"type": "function_call_output", "call_id": call_id(result), "output": content}

        return [output(item) if isinstance(item, Result) else item for item in batch]

    def image_limits(self, model: str) -> ImageLimits:
        return ImageLimits(COMMON_TYPES)


def data_url(image: Attachment) -> str:
    return f"data:{image.media_type};base64,{image.data}"


def _image_parts(result: Result) -> list[Json]:
    parts: list[Json] = []
    for image in result.images:
        parts.append({"type": "text", "text": caption(result, image)})
        parts.append({"type": "image_url", "image_url": {"url": data_url(image)}})
    return parts


def _function(named: Json, schema: Schema, strict: bool) -> Json:
    # `strict` is always stated, because Responses and Chat Completions have different defaults.
    return {**named, "parameters": with_each_node(schema, _strict) if strict else schema, "strict": strict}


def _strict(node: Schema) -> Schema:
    if "properties" not in node:
        return node
    properties = {
        key: each if key in node.get("required", ()) else _nullable(each)
        for key, each in node["properties"].items()
    }
    return {**node, "properties": properties, "required": list(properties), "additionalProperties": False}


def _nullable(node: Schema) -> Schema:
    choices = {"enum": [*node["enum"], None]} if "enum" in node else {}
    return {**node, "type": [node["type"], "null"], **choices}
