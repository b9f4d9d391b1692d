"""The Model Context Protocol's tools."""

from typing import Any

from askuser._model.result import Result
from askuser._wire.providers.base import Batch, Json, Provider
from askuser._wire.schema import Schema


class Mcp(Provider):
    name_pattern = "[A-Za-z0-9_.-]{1,128}"

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        return {**named, "inputSchema": schema}

    def messages(self, batch: Batch, model: str) -> list[Any]:
        return [_call_tool_result(item) if isinstance(item, Result) else item for item in batch]


def _call_tool_result(result: Result) -> Json:
    images = [{"type": "image", "data": each.data, "mimeType": each.media_type} for each in result.images]
    return {"content": [{"type": "text", "text": result.text}, *images], "isError": result.is_error}
