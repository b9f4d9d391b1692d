"""A LangChain agent that can ask. Needs `langchain`, `langchain-openai` and OPENAI_API_KEY."""

from langchain.agents import create_agent
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from askuser.integrations.langchain import AskUserMiddleware

agent = create_agent("openai:gpt-5.5", middleware=[AskUserMiddleware()])
history: list[AnyMessage] = []

while prompt := input("you> "):
    history = agent.invoke({"messages": [*history, HumanMessage(prompt)]})["messages"]
    if isinstance(history[-1], AIMessage):  # It is a tool's result if the person ended the turn.
        print(history[-1].text)
