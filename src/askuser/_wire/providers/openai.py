"""OpenAI's Chat Completions and Responses, and Chat Completions with no tool calling."""

import re

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.providers.base import Batch, Json, Provider, call_id, caption, content, member
from askuser._wire.providers.image_limits import COMMON_TYPES, ImageLimits
from askuser._wire.schema import Schema, with_each_node

_MISTRAL_MODELS = re.compile("(mis|mix|minis|magis|devs|codes|pix|vox)tral")


class ChatCompletions(Provider):
    image_limits = ImageLimits(COMMON_TYPES)

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        return {"type": "function", "function": _function(named, schema, strict)}

    def reply(self, result: Result) -> Json:
        return {"role": "tool", "tool_call_id": call_id(result), "content": result.text}

    def messages(self, batch: Batch) -> Batch:
        # A tool message cannot hold an image, and nothing may come between a turn's tool messages.
        sent = sorted(super().messages(batch), key=lambda message: member(message, "role") != "tool")
        images = [part for item in batch if isinstance(item, Result) for part in _image_parts(item)]
        if images:
            sent.append({"role": "user", "content": images})
        roles = [member(message, "role") for message in sent]
        if _MISTRAL_MODELS.search(self.model) and "tool" in roles and "user" in roles:
            # Mistral refuses a user's message straight after a tool's.
            sent.insert(roles.count("tool"), {"role": "assistant", "content": "I have the results."})
        return sent

    def user_messages(self, result: Result) -> list[Json]:
        return [{"role": "user", "content": content(result, "text", list(map(_image, result.images)))}]


class Prompt(ChatCompletions):
    # The provider is unknown, so no limits are known either.
    image_limits = ImageLimits()
    messages = Provider.messages

    def reply(self, result: Result) -> Json:
        return {"role": "user", "content": content(result, "text", _image_parts(result))}


class Responses(Provider):
    image_limits = ImageLimits(COMMON_TYPES)

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        return {"type": "function", **_function(named, schema, strict)}

    def reply(self, result: Result) -> Json:
        return {"type": "function_call_output", "call_id": call_id(result), "output": _input(result)}

    def user_messages(self, result: Result) -> list[Json]:
        return [{"role": "user", "content": _input(result)}]


def data_url(image: Attachment) -> str:
    return f"data:{image.media_type};base64,{image.data}"


def _input(result: Result) -> str | list[Json]:
    images = [{"type": "input_image", "image_url": data_url(each)} for each in result.images]
    return content(result, "input_text", images)


def _image(image: Attachment) -> Json:
    return {"type": "image_url", "image_url": {"url": data_url(image)}}


def _image_parts(result: Result) -> list[Json]:
    pairs = (({"type": "text", "text": caption(result, each)}, _image(each)) for each in result.images)
    return [part for pair in pairs for part in pair]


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
