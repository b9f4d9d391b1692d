"""An OpenAI Agents SDK agent that can ask. Needs `openai-agents` and OPENAI_API_KEY."""

from agents import Agent, RunConfig, Runner, SQLiteSession

from askuser.integrations.openai_agents import ask_user_tool, stop_when_turn_ends

agent = Agent("assistant", tools=[ask_user_tool()], tool_use_behavior=stop_when_turn_ends)
session = SQLiteSession("chat")
# By default, a call to a tool that is switched off raises.
config = RunConfig(tool_not_found_behavior="return_error_to_model")

while prompt := input("you> "):
    print(Runner.run_sync(agent, prompt, session=session, run_config=config).final_output)
