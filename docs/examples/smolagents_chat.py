"""askuser in a framework that it has no module for. Needs `smolagents`, `openai` and OPENAI_API_KEY."""

import smolagents

import askuser

tool = askuser.Tool()


class AskUser(smolagents.Tool):
    output_type = "string"

    def __init__(self, definition: dict) -> None:
        super().__init__()
        self.name, self.description = definition["name"], definition["description"]
        self.inputs = definition["inputSchema"]["properties"]

    def forward(self, questions: list) -> str:
        try:
            result = tool.handle({"questions": questions}, images=False)
        except askuser.Interrupted as interrupted:
            result = interrupted.result
        if result.end_turn:
            agent.interrupt()
        return result.text


agent = smolagents.ToolCallingAgent(
    tools=[AskUser(definition) for definition in tool.definitions("mcp")],
    model=smolagents.OpenAIModel("gpt-5.5"),
    verbosity_level=smolagents.LogLevel.OFF,
)

while prompt := input("you> "):
    try:
        print(agent.run(prompt, reset=False))
    except smolagents.AgentError:
        if not agent.interrupt_switch:  # It is set when the person ended the turn.
            raise
