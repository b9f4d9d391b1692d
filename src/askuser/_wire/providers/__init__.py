"""A tool's definition and its results, in the form that each provider's API takes. A file for each."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from askuser._model.result import Result
from askuser._wire.providers.anthropic import Anthropic
from askuser._wire.providers.base import Batch, Json, Provider
from askuser._wire.providers.bedrock import Bedrock
from askuser._wire.providers.gemini import Gemini
from askuser._wire.providers.image_limits import ImageLimits, within_limits
from askuser._wire.providers.mcp import Mcp
from askuser._wire.providers.ollama import Ollama
from askuser._wire.providers.openai import ChatCompletions, Prompt, Responses, data_url
from askuser._wire.schema import Schema

__all__ = ["PROVIDERS", "data_url", "definition", "image_limits_by_name", "messages"]

_WITH_TOOLS: Mapping[str, type[Provider]] = {
    "openai": ChatCompletions,
    "openai-responses": Responses,
    "anthropic": Anthropic,
    "gemini": Gemini,
    "bedrock": Bedrock,
    "ollama": Ollama,
    "mcp": Mcp,
}
_ALL: Mapping[str, type[Provider]] = {**_WITH_TOOLS, "prompt": Prompt}
PROVIDERS = tuple(_WITH_TOOLS)
# A word in a model's name, and the provider that then serves it. The first one that matches counts.
_BY_MODEL = {
    "ollama": "ollama",
    "bedrock": "bedrock",
    "gemini": "gemini",
    "claude": "anthropic",
    "anthropic": "anthropic",
}


def definition(provider: str, name: str, description: str, schema: Schema, *, strict: bool = False) -> Json:
    """One tool's definition. `strict` means nothing to a provider that has no strict mode."""
    chosen = _provider(provider, _WITH_TOOLS)()
    if not re.fullmatch(chosen.name_pattern, name):
        raise ValueError(
            f"{provider} does not take the tool name {name!r}: it must match {chosen.name_pattern}"
        )
    return chosen.definition({"name": name, "description": description}, schema, strict)


def messages(
    provider: str, batch: Iterable[Result | Mapping[str, Any] | BaseModel], *, model: str | None = None
) -> list[Any]:
    """The messages that carry one turn's tool results, ordered and merged as the provider requires.

    An image that the provider would refuse is left out, and the result's text says so. A result of
    `Tool.revise` becomes a user's message after the others, or nothing if no answer changed.

    Args:
        provider: `openai` (Chat Completions), `openai-responses`, `anthropic`, `gemini`, `bedrock`
            (Converse), `ollama`, `mcp`, or `prompt` for a model with no tool calling, which gets
            Chat Completions user messages.
        batch: `Result`s and the results of the host's own tools, in the order of the calls. The
            host's are dicts in the provider's form or its SDK's objects, and are not changed. For
            `anthropic`, `gemini` and `bedrock`, each may be a block or part, or a whole message.
        model: The model's name. It decides which images can be sent, and how, whether a
            `gemini` response has an `id`, and whether `openai` messages keep to Mistral's order of roles.

    The messages are dicts, typed `Any` so that they fit each SDK's own types.
    Raises `ValueError` for an unknown provider, or a result with no `call_id` where one is needed.
    """
    chosen = _provider(provider, _ALL)((model or "").lower())
    items: Batch = []
    for item in [batch] if isinstance(batch, BaseModel | dict) else batch:
        if not isinstance(item, BaseModel | Mapping):
            raise TypeError(f"a batch holds Results, dicts and an SDK's objects, not {type(item).__name__}")
        items.append(item if isinstance(item, BaseModel | dict) else dict(item))
    items = [each for each in items if not _is_revision(each) or each.text]
    items = within_limits(items, chosen.image_limits)
    items = within_limits(items, image_limits_by_name(chosen.model))
    # Changed answers reply to no tool call, so they become user messages, after the tools' results.
    revisions = [message for each in filter(_is_revision, items) for message in chosen.user_messages(each)]
    items = [*(each for each in items if not _is_revision(each)), *revisions]
    return chosen.messages(items) if items else []


def _is_revision(item: object) -> bool:
    return isinstance(item, Result) and item.is_revision


def image_limits_by_name(name: str) -> ImageLimits:
    """The image limits of a model behind a framework or a gateway, by a name such as `gemini/…`."""
    found = (_ALL[provider]().image_limits for word, provider in _BY_MODEL.items() if word in name.lower())
    return next(found, ImageLimits())


def _provider(name: str, known: Mapping[str, type[Provider]]) -> type[Provider]:
    if name not in known:
        raise ValueError(f"unknown provider {name!r}: the providers are {', '.join(known)}")
    return known[name]
