"""The Model Context Protocol's tools."""

from askuser._model.result import Result
from askuser._wire.providers.base import Json, Provider
from askuser._wire.schema import Schema


class Mcp(Provider):
    name_pattern = "[A-Za-z0-9_.-]{1,128}"

    def definition(self, named: Json, schema: Schema, strict: bool) -> Json:
        # Without the hint, a client asks the person for permission before each question.
        return {**named, "inputSchema": schema, "annotations": {"readOnlyHint": True}}

    def reply(self, result: Result) -> Json:
        images = [{"type": "image", "data": each.data, "mimeType": each.media_type} for each in result.images]
        return {"content": [{"type": "text", "text": result.text}, *images], "isError": result.is_error}

    def user_messages(self, result: Result) -> list[Json]:
        # MCP's prompts and sampling take one piece of content in a message.
        return [{"role": "user", "content": each} for each in self.reply(result)["content"]]
