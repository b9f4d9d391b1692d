"""The plugin that the `llm` command finds by its entry point: `llm chat -T ask_user`.

`llm` loads every plugin and lists its tools at each start, so the rest of askuser is imported only
when this tool is used.
"""

from collections.abc import Callable
from typing import Any

import llm


def _tool() -> "llm.Tool":
    # The class is made here because `llm.Tool` does not exist before llm 0.26.
    class AskUser(llm.Tool):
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

    return AskUser()


def _ask(llm_tool_call: object = None, **arguments: object) -> str:
    """llm 0.31 and earlier do not pass `llm_tool_call`, so the call's id is then unknown."""
    from askuser.integrations._llm_tool import answer

    return answer(arguments, getattr(llm_tool_call, "tool_call_id", None))


# llm 0.25 and earlier have no such hook, and never call this.
@llm.hookimpl(optionalhook=True)
def register_tools(register: "Callable[[llm.Tool], None]") -> None:
    register(_tool())
