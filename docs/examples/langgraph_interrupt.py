"""A LangGraph graph that pauses on a question, which a later process answers.

    python langgraph_interrupt.py say "Set up the service"    # needs no terminal
    python langgraph_interrupt.py answer                      # draws the panel, and resumes

Needs `langgraph`, `langgraph-checkpoint-sqlite`, `langchain-openai` and OPENAI_API_KEY.
"""

import sys

from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, Send

from askuser.integrations.langgraph import answer_interrupts, ask_user_tools, turn_ended

tools = ask_user_tools(interrupt=True)
model = ChatOpenAI(model="gpt-5.5").bind_tools(tools)


def each_call(state: MessagesState) -> list[Send]:
    """A task for each call, so that all of a reply's questions come in one pause."""
    reply = state["messages"][-1]
    return [Send("tools", [call]) for call in reply.tool_calls] if isinstance(reply, AIMessage) else []


def after_tools(state: MessagesState) -> str:
    return END if turn_ended(state["messages"]) else "model"


builder = StateGraph(MessagesState)
builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
builder.add_node("tools", ToolNode(tools))
builder.add_node("results", lambda state: {})  # Waits for all of the calls.
builder.add_edge(START, "model")
builder.add_conditional_edges("model", each_call)
builder.add_edge("tools", "results")
builder.add_conditional_edges("results", after_tools)

thread: RunnableConfig = {"configurable": {"thread_id": "chat"}}
with SqliteSaver.from_conn_string("chat.sqlite") as saver:
    graph = builder.compile(checkpointer=saver)
    if sys.argv[1] == "say":
        state = graph.invoke({"messages": [HumanMessage(sys.argv[2])]}, thread)
    elif answers := answer_interrupts(graph.get_state(thread).interrupts):
        state = graph.invoke(Command(resume=answers), thread)
    else:
        sys.exit("No question is waiting.")

if "__interrupt__" in state:
    print("A question is waiting.")
elif isinstance(state["messages"][-1], AIMessage):
    print(state["messages"][-1].text)
