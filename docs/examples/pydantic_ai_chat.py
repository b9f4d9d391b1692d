"""A Pydantic AI agent that can ask. Needs `pydantic-ai-slim[openai]` and OPENAI_API_KEY."""

from pydantic_ai import Agent, ModelMessage, RunCancelled

from askuser.integrations.pydantic_ai import AskUser

agent = Agent("openai-chat:gpt-5.5", name="assistant", capabilities=[AskUser()])
history: list[ModelMessage] = []

while prompt := input("you> "):
    try:
        result = agent.run_sync(prompt, message_history=history)
    except RunCancelled as ended:  # The person ended the turn.
        history = ended.all_messages()
    else:
        history = result.all_messages()
        print(result.output)
