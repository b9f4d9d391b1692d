"""What the tests of every integration share."""

import base64
import sys
from pathlib import Path

from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

import askuser
from askuser import Answer, Outcome
from askuser.integrations.langgraph import turn_ended
from tests.rig import Terminal

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples"
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


def choice(question, *labels):
    """A call that every dialect takes."""
    options = [{"label": label, "description": "An option"} for label in labels]
    return {"questions": [{"question": question, "header": "Pick", "multiSelect": False, "options": options}]}


DATABASE = choice("Which database?", "Postgres", "SQLite")
CACHE = choice("Which cache?", "Redis", "Memcached")
TWO_MEANINGS = choice("Keep it?", "Yes", "Yes")
TWO_MEANINGS["questions"][0]["options"][1]["description"] = "Another meaning"
STOPPING = choice("Go on?", "Yes", "Stop here")
STOPPING["questions"][0]["options"][1]["action"] = "end_turn"


class Person:
    """A frontend that takes the last option of each question, and keeps what it was asked."""

    def __init__(self):
        self.asked = []

    def __call__(self, call):
        self.asked.append(call)
        return Outcome.sent(
            call,
            [
                Answer.to(each, each.options[-1].label) if each.options else Answer.to(each, text="words")
                for each in call.questions
            ],
        )

    def tool(self, **options):
        return askuser.Tool(frontend=self, **options)


def graph_of(tools, *, streaming=False, checkpointer=None):
    """The usual loop of a model and a `ToolNode`."""
    model = ChatOpenAI(model="scripted", streaming=streaming).bind_tools(tools)
    builder = StateGraph(MessagesState)
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("tools", ToolNode(tools))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition)
    builder.add_conditional_edges("tools", lambda state: END if turn_ended(state["messages"]) else "model")
    return builder.compile(checkpointer=checkpointer)


def example(name, *arguments, **env):
    return Terminal([sys.executable, str(EXAMPLES / name), *arguments], cols=100, rows=60, env=env)


def has_panel(term):
    return any(line.startswith("╭") for line in term.screen)


def last_line(term):
    return next((line.rstrip() for line in reversed(term.screen) if line.strip()), "")


def wait_for_prompt(term, draft=""):
    term.wait_until(lambda: last_line(term) == f"you> {draft}".strip() and not has_panel(term), "the prompt")


def say(term, line):
    wait_for_prompt(term)
    term.type(line)
    term.wait_until(lambda: last_line(term) == f"you> {line}".strip(), "the prompt")
    term.press("enter")


def leave(term):
    wait_for_prompt(term)
    term.press("enter")
    assert term.finish() == 0
    term.assert_restored()
    assert "Traceback" not in "\n".join([*term.scrollback, *term.screen])


def mark(term, label):
    """Wait for the panel's row with this label, and move the pointer down to it."""

    def marked():
        return next((line for line in term.screen if line.startswith("│") and "›" in line), None)

    term.wait_until(lambda: any(line.startswith("│") and label in line for line in term.screen), label)
    while label not in ((before := marked()) or ""):
        term.press("down")
        term.wait_until(lambda: marked() not in (before, None), "the pointer to move")


def choose(term, label):
    mark(term, label)
    term.press("enter")


def drop_image(term):
    """Drop a PNG file into the line."""
    path = Path("pixel.png").absolute()
    path.write_bytes(base64.b64decode(PNG))
    term.wait_until(lambda: has_panel(term), "the panel")
    term.paste(str(path))
