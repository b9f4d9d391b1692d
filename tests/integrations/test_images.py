import pytest
from claude_agent_sdk import ClaudeAgentOptions

import askuser
from askuser.integrations.claude_agent_sdk import with_ask_user
from askuser.integrations.langgraph import ask_user_tools
from askuser.integrations.mcp import elicitation_callback


@pytest.mark.parametrize(
    "integrate",
    [ask_user_tools, elicitation_callback, lambda tool: with_ask_user(ClaudeAgentOptions(), tool)],
)
def test_an_integration_that_cannot_carry_images_leaves_the_tools_settings_alone(integrate):
    tool = askuser.Tool(dialect="claude")
    before = dict(tool.settings)
    integrate(tool)
    assert tool.settings == before
