"""docs/examples/chat.py, on a terminal. The model streams everything in pieces of a few characters."""

import json
from pathlib import Path

from tests.integrations.hosts import (
    CACHE,
    DATABASE,
    PNG,
    STOPPING,
    TWO_MEANINGS,
    choice,
    drop_image,
    example,
    last_line,
    say,
    wait_for_prompt,
)
from tests.integrations.loopback import Call


def chat(*flags):
    return example("chat.py", "--model", "scripted", *flags)


def leave(term):
    wait_for_prompt(term)
    term.press("ctrl+d")
    assert term.finish() == 0
    term.assert_restored()


def test_a_streamed_call_is_asked_above_the_prompt(model):
    model.says(["Let me [red]ask\x1b[2J first.", Call("call_1", DATABASE)], "SQLite it is.")
    model.may_reply.clear()
    with chat() as term:
        say(term, "hello")
        term.wait_for("Thinking…")
        model.may_reply.set()
        term.wait_for("esc leave")
        assert last_line(term) == "you>"
        term.press("down", "enter")
        term.wait_for("SQLite it is.")
        leave(term)
        screen = "\n".join(term.screen)
    assert "Thinking…" not in screen
    places = [
        screen.index(text) for text in ("Let me [red]ask[2J first.", "Which database?", "SQLite it is.")
    ]
    assert places == sorted(places)
    sent = model.requests[1]
    assert json.loads(sent.messages[2]["tool_calls"][0]["function"]["arguments"]) == DATABASE
    assert '"selected":["SQLite"]' in sent.results["call_1"]


def test_an_image_in_the_first_of_two_answers_follows_both_results(model):
    model.says([Call("call_1", DATABASE), Call("call_2", CACHE)], "All set.")
    with chat() as term:
        say(term, "hello")
        term.wait_for("2. SQLite")
        drop_image(term)
        term.wait_for("[Image #1]")
        term.press("enter")
        term.wait_for("2. Memcached")
        term.press("2", "enter")
        term.wait_for("All set.")
        leave(term)
    sent = model.requests[1]
    assert sent.roles == ["system", "user", "assistant", "tool", "tool", "user"]
    assert sent.images == [PNG]
    assert PNG in str(sent.messages[-1])
    assert "[Image #1]" in sent.results["call_1"]
    assert "Memcached" in sent.results["call_2"]


def test_the_model_corrects_a_refused_call(model):
    model.says([Call("bad", TWO_MEANINGS), Call("other", {}, "weather")], Call("good", DATABASE), "All set.")
    with chat() as term:
        say(term, "hello")
        term.wait_for("2. SQLite")
        term.press("enter")
        term.wait_for("All set.")
        leave(term)
    assert "questions[0].options[1]" in model.requests[1].results["bad"]
    assert "no tool weather" in model.requests[1].results["other"]
    assert "Postgres" in model.requests[2].results["good"]


def test_the_history_never_holds_a_malformed_call(model):
    cut = json.dumps(DATABASE)[:-9]
    model.says([Call("cut", cut), Call("other", "{", "weather")], Call("mended", repr(DATABASE)), "All set.")
    with chat() as term:
        say(term, "hello")
        term.wait_for("2. SQLite")
        term.press("enter")
        term.wait_for("All set.")
        leave(term)
    calls = [call for message in model.requests[2].messages for call in message.get("tool_calls", [])]
    assert [json.loads(call["function"]["arguments"]) for call in calls] == [{}, {}, DATABASE]


def test_ctrl_c_ends_the_turn_and_puts_unsent_words_at_the_prompt(model):
    model.says([Call("call_1", DATABASE), Call("call_2", CACHE)], "Hello again.")
    with chat() as term:
        say(term, "hello")
        term.wait_for("2. SQLite")
        term.type("maybe DuckDB")
        term.press("ctrl+c")
        wait_for_prompt(term, "maybe DuckDB")
        assert len(model.requests) == 1
        term.press("enter")
        term.wait_for("Hello again.")
        leave(term)
        assert "Which cache?" not in "\n".join(term.screen)
    sent = model.requests[1]
    assert sent.call_ids == list(sent.results) == ["call_1", "call_2"]
    assert "DuckDB" not in str(sent.results)
    assert sent.messages[-1] == {"role": "user", "content": "maybe DuckDB"}


def test_a_command_runs_only_if_it_is_approved(model):
    calls = [Call(name, {"command": f"touch {name}; echo made"}, "shell") for name in "abcd"]
    model.says([calls[0], calls[1], Call("bad", "{", "shell")], calls[2:], "Hello again.")
    with chat() as term:
        say(term, "hello")
        term.wait_for("touch a")
        term.press("y", "enter")
        term.wait_for("touch b")
        term.type("not that one\r")
        term.wait_for("touch c")
        term.press("ctrl+c")
        say(term, "/change")
        term.wait_for("no answer to change")
        say(term, "go on")
        term.wait_for("Hello again.")
        leave(term)
    assert [name for name in "abcd" if Path(name).exists()] == ["a"]
    sent = model.requests[-1]
    assert sent.call_ids == list(sent.results) == ["a", "b", "bad", "c", "d"]
    assert (sent.results["a"], "not that one" in sent.results["b"]) == ("Exit status 0\nmade\n", True)
    arguments = [json.loads(call["function"]["arguments"]) for call in sent.messages[2]["tool_calls"]]
    assert arguments == [calls[0].arguments, calls[1].arguments, {}]


def test_an_approval_that_was_open_at_a_kill_is_asked_again_with_no_choice_made(model):
    model.says(Call("call_1", {"command": "touch a"}, "shell"), "All set.")
    with chat() as term:
        say(term, "hello")
        term.wait_for("touch a")
        term.press("y")
        term.wait_until(lambda: list(Path().glob("*.pending")))
        term.idle(0.5)
    with chat() as term:
        term.wait_for("touch a")
        term.press("enter", "n", "enter")
        term.wait_for("All set.")
        leave(term)
    assert not Path("a").exists()
    assert not list(Path().glob("*.pending"))
    assert "The user refused" in model.requests[-1].messages[-1]["content"]


def test_an_unsent_secret_is_not_put_at_the_prompt(model):
    model.says(Call("call_1", {"questions": [{"question": "Which token?", "secret": True}]}))
    with chat() as term:
        say(term, "hello")
        term.wait_for("Which token?")
        term.type("hunter2")
        term.press("ctrl+c")
        leave(term)
        assert "hunter2" not in "\n".join(term.screen)


def test_keys_typed_while_the_model_thinks_go_to_the_next_prompt(model):
    model.says(Call("call_1", DATABASE), "All set.")
    model.may_reply.clear()
    with chat() as term:
        say(term, "hello")
        term.wait_for("Thinking…")
        term.send("2 more things")
        model.may_reply.set()
        term.wait_for("2. SQLite")
        term.press("up", "enter")
        wait_for_prompt(term, "2 more things")
    assert "Postgres" in model.requests[1].results["call_1"]


def test_the_marker_is_asked_and_never_shown(model):
    reply = f"One thing first.\n[ASK_USER]{json.dumps(DATABASE)}[/ASK_USER]"
    model.says(reply, "All set.")
    with chat("--marker") as term:
        say(term, "hello")
        term.wait_for("2. SQLite")
        term.press("2", "enter")
        term.wait_for("All set.")
        leave(term)
        screen = "\n".join(term.screen)
    assert "One thing first." in screen
    assert "ASK_USER" not in screen
    sent = model.requests[1]
    assert not sent.tools
    assert sent.roles == ["system", "user", "assistant", "user"]
    assert "[ASK_USER]" in sent.messages[0]["content"]
    assert sent.messages[2]["content"] == reply
    assert "SQLite" in sent.messages[3]["content"]


def test_slash_ask_switches_the_tool(model):
    model.says("One.", "Two.", "Three.")
    with chat() as term:
        for setting in ("off", "toggle", "sideways"):
            say(term, f"/ask {setting}")
            say(term, "hello")
        term.wait_for("Three.")
        leave(term)
        screen = "\n".join(term.screen)
    assert [list(request.tools) for request in model.requests] == [["shell"], *[["ask_user", "shell"]] * 2]
    assert screen.index("Questions are off.") < screen.index("Questions are on.")
    assert screen.count("sideways") == 2


def test_options_end_the_turn_and_start_a_new_session(model):
    starting = choice("What next?", "Stay", "Build it")
    starting["questions"][0]["options"][1].update(action="new_session", prefill="Build the plan")
    model.says(Call("call_1", STOPPING), Call("call_2", starting), "The summary.", "Building.")
    with chat() as term:
        say(term, "hello")
        term.wait_for("2. Stop here")
        term.press("2", "enter")
        wait_for_prompt(term)
        assert len(model.requests) == 1
        say(term, "go on")
        term.wait_for("2. Build it")
        term.press("2", "enter")
        term.wait_for("Compact & run")
        term.press("enter")
        term.wait_for("Building.")
        leave(term)
    compacting, building = model.requests[-2:]
    assert compacting.roles == ["user"]
    assert "Build it" in compacting.messages[0]["content"]
    assert building.roles == ["system", "user"]
    assert building.messages[1]["content"].endswith("The summary.\n\nBuild the plan")


def test_an_error_from_the_endpoint_is_shown_and_the_chat_goes_on(model):
    with chat("--base-url", f"{model.url}/wrong") as term:
        say(term, "hello")
        term.wait_for("404")
        leave(term)


def test_a_question_that_was_open_at_a_kill_is_taken_up_and_can_be_changed(model):
    model.says(Call("call_1", DATABASE), "DuckDB it is.", "Changed.")
    with chat() as term:
        say(term, "/change")
        term.wait_for("no answer to change")
        say(term, "hello")
        term.wait_for("2. SQLite")
        term.type("Duck")
        term.wait_until(lambda: any('"Duck"' in each.read_text() for each in Path().glob("*.pending")))
    with chat() as term:
        term.wait_for("earlier answers are back")
        term.press("DB", "enter")
        term.wait_for("DuckDB it is.")
        say(term, "/change")
        term.wait_for("earlier answers are back")
        term.press("left", "up", "enter", "enter")
        term.wait_for("Changed.")
        leave(term)
    _, taken_up, changed = model.requests
    assert taken_up.roles == ["system", "user"] and '"text":"DuckDB"' in taken_up.messages[1]["content"]
    assert changed.roles == ["system", "user", "assistant", "user"]
    assert 'was the typed answer "DuckDB", and is now "SQLite"' in changed.messages[3]["content"]
