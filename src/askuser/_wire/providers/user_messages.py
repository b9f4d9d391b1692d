"""The result of `Tool.revise` in each provider's form. It answers no call, so it is a user's message."""

import base64
from collections.abc import Callable, Mapping

from askuser._model.result import Result
from askuser._wire.providers.base import Json
from askuser._wire.providers.openai import data_url


def _with_parts(result: Result, text_type: str, images: list[Json]) -> list[Json]:
    parts = [{"type": text_type, "text": result.text}, *images]
    return [{"role": "user", "content": parts if images else result.text}]


def _chat_completions(result: Result) -> list[Json]:
    images = [{"type": "image_url", "image_url": {"url": data_url(each)}} for each in result.images]
    return _with_parts(result, "text", images)


def _responses(result: Result) -> list[Json]:
    images = [{"type": "input_image", "image_url": data_url(each)} for each in result.images]
    return _with_parts(result, "input_text", images)


def _anthropic(result: Result) -> list[Json]:
    sources = ({"type": "base64", "media_type": each.media_type, "data": each.data} for each in result.images)
    return _with_parts(result, "text", [{"type": "image", "source": each} for each in sources])


def _gemini(result: Result) -> list[Json]:
    images = [{"inlineData": {"mimeType": each.media_type, "data": each.data}} for each in result.images]
    return [{"role": "user", "parts": [{"text": result.text}, *images]}]


def _bedrock(result: Result) -> list[Json]:
    images = (
        {
            "format": (each.media_type or "").removeprefix("image/"),
            "source": {"bytes": base64.b64decode(each.data or "")},
        }
        for each in result.images
    )
    return [{"role": "user", "content": [{"text": result.text}, *({"image": each} for each in images)]}]


def _ollama(result: Result) -> list[Json]:
    images = {"images": [each.data for each in result.images]} if result.images else {}
    return [{"role": "user", "content": result.text, **images}]


def _mcp(result: Result) -> list[Json]:
    """Messages as MCP's prompts and sampling take them, each with one piece of content."""
    images = [{"type": "image", "data": each.data, "mimeType": each.media_type} for each in result.images]
    return [{"role": "user", "content": each} for each in [{"type": "text", "text": result.text}, *images]]


USER_MESSAGES: Mapping[str, Callable[[Result], list[Json]]] = {
    "openai": _chat_completions,
    "openai-responses": _responses,
    "anthropic": _anthropic,
    "gemini": _gemini,
    "bedrock": _bedrock,
    "ollama": _ollama,
    "mcp": _mcp,
    "prompt": _chat_completions,
}
