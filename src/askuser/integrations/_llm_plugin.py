"""The plugin that the `llm` command finds by its entry point: `llm chat -T ask_user`.

`llm` loads every plugin and lists its tools at each start, so the rest of askuser is imported only
when this tool is used.
"""

from collections.abc import Callable
from typing import Any

import llm


class _AskUser(llm.Tool):
    def __init__(self) -> None:
        self.name = "ask_user"
        self.implementation = _ask

    @property
    def description(self) -> str:  # type: ignore[override]
        from askuser.integrations._llm_tool import definition

        return definition().description

    @property
    def input_schema(self) -> dict[str, Any]:  # type: ignore[override]
        from askuser.integrations._llm_tool import definition

        return definition().schema


def _ask(llm_tool_call: llm.ToolCall, **arguments: object) -> str:
    from askuser.integrations._llm_tool import answer

    return answer(arguments, llm_tool_call.tool_call_id)


@llm.hookimpl
def register_tools(register: Callable[[llm.Tool], None]) -> None:
    register(_AskUser())
