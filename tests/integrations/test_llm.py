"""The real `llm` program, against the scripted model."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import llm
import pytest

from tests.integrations.hosts import DATABASE, TWO_MEANINGS, has_panel, last_line
from tests.integrations.loopback import Call
from tests.rig import Terminal

LLM = str(Path(sys.executable).with_name("llm"))
WITH_TOOL = ["-m", "scripted", "-T", "ask_user"]
needs_tools = pytest.mark.skipif(not hasattr(llm, "Tool"), reason="llm has tools from 0.26")


@pytest.fixture(autouse=True)
def _user_folder(model, monkeypatch, tmp_path):
    scripted = {"model_id": "scripted", "model_name": "scripted", "api_base": f"{model.url}/v1"}
    (tmp_path / "extra-openai-models.yaml").write_text(json.dumps([{**scripted, "supports_tools": True}]))
    (tmp_path / "default_model.txt").write_text("scripted")
    monkeypatch.setenv("LLM_USER_PATH", str(tmp_path))


def say(term, line, draft=""):
    term.wait_until(lambda: last_line(term) == f"> {draft}".strip() and not has_panel(term), "the prompt")
    term.type(line)
    term.press("enter")


@needs_tools
def test_a_chat_asks_and_goes_on_after_ctrl_c(model):
    model.says(["One question.", Call("a", DATABASE)], "SQLite it is.")
    model.says(Call("b", {"question": "Which name?"}), "Stopped.", "Still here.")
    with Terminal([LLM, "chat", *WITH_TOOL], rows=50) as term:
        say(term, "build it")
        term.wait_for("SQLite")
        assert "One question." in term.screen
        term.press("down", "enter")
        term.wait_for("SQLite it is.")
        say(term, "name it")
        term.wait_for("Which name?")
        term.type("Ada")
        term.wait_for("Ada")
        term.press("ctrl+c")
        term.wait_for("Stopped.")
        say(term, " it is", draft="Ada")
        term.wait_for("Still here.")
        say(term, "exit")
        assert term.finish() == 0
        term.assert_restored()
    assert "questions" in model.requests[0].tools["ask_user"]["parameters"]["properties"]
    results = model.requests[-1].results
    assert "SQLite" in results["a"] and "Ada" not in results["b"]
    assert model.requests[-1].messages[-1]["content"] == "Ada it is"


@pytest.mark.parametrize("errors", ["", "2>/dev/null"])
@needs_tools
def test_it_finds_the_terminal_with_input_and_output_piped(model, errors):
    model.says(Call("a", DATABASE), "SQLite it is.")
    line = f"echo build it | {shlex.join([LLM, *WITH_TOOL])} {errors}"
    with Terminal(["sh", "-c", line], stdout=subprocess.PIPE, before="and then") as term:
        term.wait_for("SQLite")
        term.press("down", "down", "enter")
        assert term.finish() == 0
        term.assert_restored()
        assert "Typed ahead, and not sent: and then" in term.text
    assert term.output.strip() == "SQLite it is."
    assert "SQLite" in model.requests[1].results["a"]


@needs_tools
def test_with_no_terminal_the_model_is_told_and_a_bad_call_is_refused(model):
    model.says([Call("a", DATABASE), Call("b", TWO_MEANINGS)], "Done.")
    ran = subprocess.run(
        [LLM, *WITH_TOOL], input="hi", capture_output=True, text=True, start_new_session=True
    )
    assert (ran.returncode, ran.stdout.strip(), ran.stderr) == (0, "Done.", "")
    results = model.requests[1].results
    assert "unavailable" in results["a"]
    assert "Yes" in results["b"]


@needs_tools
def test_a_start_that_does_not_use_the_tool_loads_only_the_plugin():
    code = (
        "import llm.default_plugins.openai_models, sys; before = set(sys.modules)\n"
        "assert 'ask_user' in llm.get_tools(); print(*sorted(set(sys.modules) - before))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert [name for name in loaded if name.startswith(("askuser", "rich"))] == [
        "askuser",
        "askuser.integrations",
        "askuser.integrations._llm_plugin",
    ]


def test_llm_loads_the_plugin_and_works_as_before_without_the_tool(model):
    model.says("Hello.")
    plugins = subprocess.run([LLM, "plugins"], capture_output=True, text=True)
    assert "askuser-panel" in plugins.stdout, plugins.stderr
    ran = subprocess.run([LLM, "-m", "scripted"], input="hi", capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.strip(), ran.stderr) == (0, "Hello.", "")
