"""A tool's definition and its results, in the form that each provider's API takes."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from askuser._model.outcome import Attachment
from askuser._model.result import Result
from askuser._wire.schema import Schema

Json = dict[str, Any]
Batch = list[Result | Json]


def definition(provider: str, name: str, description: str, schema: Schema, *, strict: bool = False) -> Json:
    """One tool's definition. `strict` is OpenAI's strict mode, and means nothing to the others."""
    _check_known(provider, PROVIDERS)
    form = _PROVIDERS[provider]
    if not re.fullmatch(form.name_pattern, name):
        raise ValueError(
            f"{provider} does not take the tool name {name!r}: it must match {form.name_pattern}"
        )
    return form.define({"name": name, "description": description}, schema, strict)


def messages(provider: str, batch: Iterable[Result | Mapping[str, Any]]) -> list[Any]:
    """The messages that carry one turn's tool results, ordered and merged as the provider requires.

    Args:
        provider: `openai` (Chat Completions), `openai-responses`, `anthropic`, `gemini`, `mcp`, or
            `prompt` for a model with no tool calling, which gets Chat Completions user messages.
        batch: `Result`s and the results of the host's own tools, in the order of the calls. The
            host's are dicts in the provider's form, and are not changed. For `anthropic` and
            `gemini`, each may be a block or part, or a whole message of them.

    The messages are dicts, typed `Any` so that they fit each SDK's own types.
    Raises `ValueError` for an unknown provider, or a result with no `call_id` where one is needed.
    """
    _check_known(provider, (*PROVIDERS, "prompt"))
    items: Batch = []
    for item in [batch] if isinstance(batch, Result | dict) else batch:
        if not isinstance(item, Result | Mapping):
            raise TypeError(f"a batch holds Results and dicts, not {type(item).__name__}")
        items.append(item if isinstance(item, Result | dict) else dict(item))
    if not items:
        return []
    return _prompt_messages(items) if provider == "prompt" else _PROVIDERS[provider].send(items)


def _check_known(provider: str, known: tuple[str, ...]) -> None:
    if provider not in known:
        raise ValueError(f"unknown provider {provider!r}: the providers are {', '.join(known)}")


def _call_id(result: Result) -> str:
    if not result.call_id:
        raise ValueError("this provider needs the id of the call that a result answers: pass call_id=")
    return result.call_id


def data_url(image: Attachment) -> str:
    return f"data:{image.media_type};base64,{image.data}"


def _with_each_object(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    if "items" in schema:
        return {**schema, "items": _with_each_object(schema["items"], change)}
    if "properties" not in schema:
        return schema
    properties = {key: _with_each_object(each, change) for key, each in schema["properties"].items()}
    return change({**schema, "properties": properties})


def _strict_object(schema: Schema) -> Schema:
    properties = {
        key: each if key in schema.get("required", ()) else _nullable(each)
        for key, each in schema["properties"].items()
    }
    return {**schema, "properties": properties, "required": list(properties), "additionalProperties": False}


def _nullable(schema: Schema) -> Schema:
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return {**schema, "type": [schema["type"], "null"], **choices}


def _openai_function(named: Json, schema: Schema, strict: bool) -> Json:
    # Left unstated, Responses tries strict mode and Chat Completions does not.
    parameters = _with_each_object(schema, _strict_object) if strict else schema
    return {**named, "parameters": parameters, "strict": strict}


def _define_chat(named: Json, schema: Schema, strict: bool) -> Json:
    return {"type": "function", "function": _openai_function(named, schema, strict)}


def _define_responses(named: Json, schema: Schema, strict: bool) -> Json:
    return {"type": "function", **_openai_function(named, schema, strict)}


def _define_anthropic(named: Json, schema: Schema, strict: bool) -> Json:
    return {**named, "input_schema": schema}


def _define_gemini(named: Json, schema: Schema, strict: bool) -> Json:
    def opened(record: Schema) -> Schema:
        return {key: each for key, each in record.items() if key != "additionalProperties"}

    return {**named, "parameters": _with_each_object(schema, opened)}


def _define_mcp(named: Json, schema: Schema, strict: bool) -> Json:
    return {**named, "inputSchema": schema}


def _chat_images(result: Result) -> list[Json]:
    """Each image after its token. Every call numbers its tokens from 1, so the call is named too."""
    call = f" of call {result.call_id}" if result.call_id else ""
    parts: list[Json] = []
    for image in result.images:
        parts.append({"type": "text", "text": f"{image.token}{call}:"})
        parts.append({"type": "image_url", "image_url": {"url": data_url(image)}})
    return parts


def _chat_messages(batch: Batch) -> list[Json]:
    sent = [
        item
        if isinstance(item, dict)
        else {"role": "tool", "tool_call_id": _call_id(item), "content": item.text}
        for item in batch
    ]
    # A tool message cannot hold an image, and nothing may come between a turn's tool messages.
    sent.sort(key=lambda message: message.get("role") != "tool")
    images = [part for item in batch if isinstance(item, Result) for part in _chat_images(item)]
    return [*sent, {"role": "user", "content": images}] if images else sent


def _prompt_messages(batch: Batch) -> list[Json]:
    def message(result: Result) -> Json:
        parts = [{"type": "text", "text": result.text}, *_chat_images(result)]
        return {"role": "user", "content": parts if result.images else result.text}

    return [item if isinstance(item, dict) else message(item) for item in batch]


def _responses_items(batch: Batch) -> list[Json]:
    def output(result: Result) -> Json:
        images = [{"type": "input_image", "image_url": data_url(each)} for each in result.images]
        content = [{"type": "input_text", "text": result.text}, *images] if images else result.text
        return {"type": "function_call_output", "call_id": _call_id(result), "output": content}

    return [item if isinstance(item, dict) else output(item) for item in batch]


def _anthropic_messages(batch: Batch) -> list[Json]:
    blocks: list[Json] = []
    for item in batch:
        if isinstance(item, Result):
            blocks.append(_anthropic_block(item))
        elif "role" not in item:
            blocks.append(item)
        elif isinstance(item["content"], str):
            blocks.append({"type": "text", "text": item["content"]})
        else:
            blocks += item["content"]
    # Every tool result must come before any other block.
    blocks.sort(key=lambda block: block.get("type") != "tool_result")
    return [{"role": "user", "content": blocks}]


def _anthropic_block(result: Result) -> Json:
    images = [
        {"type": "image", "source": {"type": "base64", "media_type": each.media_type, "data": each.data}}
        for each in result.images
    ]
    return {
        "type": "tool_result",
        "tool_use_id": _call_id(result),
        "content": [{"type": "text", "text": result.text}, *images] if images else result.text,
        "is_error": result.is_error,
    }


def _gemini_contents(batch: Batch) -> list[Json]:
    parts: list[Json] = []
    for item in batch:
        parts += _gemini_parts(item) if isinstance(item, Result) else item.get("parts", [item])
    parts.sort(key=lambda part: not (part.get("functionResponse") or part.get("function_response")))
    return [{"role": "user", "parts": parts}]


def _gemini_parts(result: Result) -> list[Json]:
    response = {"name": result.name, "response": {"error" if result.is_error else "output": result.text}}
    # Only some models take an image inside the response; beside it, all do.
    return [
        {"functionResponse": {"id": result.call_id, **response} if result.call_id else response},
        *({"inlineData": {"mimeType": each.media_type, "data": each.data}} for each in result.images),
    ]


def _mcp_results(batch: Batch) -> list[Json]:
    def call_tool_result(result: Result) -> Json:
        images = [{"type": "image", "data": each.data, "mimeType": each.media_type} for each in result.images]
        return {"content": [{"type": "text", "text": result.text}, *images], "isError": result.is_error}

    return [item if isinstance(item, dict) else call_tool_result(item) for item in batch]


class _Provider(NamedTuple):
    name_pattern: str
    define: Callable[[Json, Schema, bool], Json]
    send: Callable[[Batch], list[Json]]


_PROVIDERS: Mapping[str, _Provider] = {
    "openai": _Provider("[A-Za-z0-9_-]{1,64}", _define_chat, _chat_messages),
    "openai-responses": _Provider("[A-Za-z0-9_-]{1,64}", _define_responses, _responses_items),
    "anthropic": _Provider("[A-Za-z0-9_-]{1,128}", _define_anthropic, _anthropic_messages),
    "gemini": _Provider("[A-Za-z_][A-Za-z0-9_.:-]{0,127}", _define_gemini, _gemini_contents),
    "mcp": _Provider("[A-Za-z0-9_.-]{1,128}", _define_mcp, _mcp_results),
}
PROVIDERS = tuple(_PROVIDERS)
