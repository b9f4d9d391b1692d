"""`ask`, `check`, `schema` and `filter`, as installed."""

import io
import json
import subprocess
from importlib.metadata import version

import pytest

from tests.hosts import read_back, unstamped
from tests.person import DATABASE, TARGETS
from tests.rig import ASKUSER, Terminal, environment

CALL = json.dumps(DATABASE)


@pytest.fixture
def run(run_command, tmp_path, monkeypatch):
    """The command in this process, with nobody to ask."""

    def run(*words, input=CALL, **env):
        (tmp_path / "input").write_text(input, "utf-8")
        with (tmp_path / "input").open() as piped:
            monkeypatch.setattr("sys.stdin", piped)
            return run_command(*words, ASKUSER_HEADLESS="true", **env)

    return run


def installed(folder, *words):
    """The command with no controlling terminal."""
    return subprocess.run(
        [ASKUSER, *words],
        input=CALL,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment(folder),
        start_new_session=True,
    )


@pytest.mark.pty
@pytest.mark.parametrize(
    "line", ["{} ask call.json", "cat call.json | {} ask -", "{} ask < call.json 2> /dev/null"]
)
def test_the_panel_is_on_the_terminal_and_the_result_on_stdout(tmp_path, line):
    (tmp_path / "call.json").write_text(CALL)
    with Terminal(
        ["sh", "-c", f'result=$({line.format(ASKUSER)}) && echo "$result" > out'], cwd=tmp_path
    ) as term:
        term.wait_for("Which database?")
        term.press("2", "enter")
        assert term.finish() == 0
        assert unstamped(term.scrollback) == read_back("Which database?", "SQLite")
    assert json.loads((tmp_path / "out").read_text().splitlines()[1])["answers"][0]["selected"] == ["SQLite"]


@pytest.mark.pty
def test_keys_typed_ahead_are_shown_on_stderr(tmp_path):
    (tmp_path / "call.json").write_text(CALL)
    with Terminal(
        [ASKUSER, "ask", "call.json"], cwd=tmp_path, stdout=subprocess.PIPE, before="echo hello"
    ) as term:
        term.wait_for("Which database?")
        term.press("down", "enter")
        term.finish()
        assert term.screen[-1] == "askuser: typed ahead, and not sent: echo hello"
        assert "hello" not in term.output


def test_only_a_form_may_prefill_and_check_and_a_plain_call_says_what_was_ignored(run):
    port = {"question": "Port?", "default": 8080, "checks": {"format": "integer"}}
    form = json.dumps([{"question": "Delete it?", "options": ["Yes", "No"], "default": "No"}, port])

    def asked(*flags):
        done = run("ask", "--json", "--set", "unattended=first", *flags, input=form)
        delete, port = json.loads(done.stdout)["answers"]
        return delete["selected"], port["text"], done.stderr.partition("●")[0]

    assert asked("--form", "--set", "enabled=false") == (["No"], "8080", "")
    notice = "askuser: ignored without --form: questions[1].checks, questions[1].default\n"
    assert asked() == (["No"], None, notice)
    assert (
        json.loads(run("check", "--form", input=form).stdout)["questions"][1]["checks"]["format"] == "integer"
    )


def test_version(tmp_path):
    assert installed(tmp_path, "--version").stdout == f"askuser {version('askuser-panel')}\n"


def test_the_outcome_has_exactly_its_documented_keys(tmp_path):
    done = installed(tmp_path, "ask", "--json", "--set", "unattended=first")
    outcome = json.loads(done.stdout)
    assert (done.returncode, outcome["status"]) == (0, "auto_selected")
    assert " ".join(outcome) == "status ended_at answers end_turn action attachments unsent typed_ahead"
    assert " ".join(outcome["answers"][0]) == "id header question selected values text note skipped secret"


@pytest.mark.parametrize(
    ("flags", "status", "says"),
    [
        ([], 1, '"unavailable"'),
        (["--preset", "pi"], 1, '{"status":"unavailable"}'),
        (["--preset", "unipi"], 1, "switched off"),
        (["--preset", "unipi", "--set", "enabled=on"], 1, "in your reply"),
        (["--preset", "chatcli"], 0, '"selected":["Postgres"]'),
    ],
)
def test_with_nobody_there(run, flags, status, says):
    done = run("ask", "-", *flags)
    assert done.returncode == status
    assert says in done.stdout
    assert ("taken automatically" in done.stderr) is (status == 0)


def test_chatclis_own_variable_switches_the_tool_off(run):
    assert "switched off" in run("ask", "--preset", "chatcli", CHATCLI_CHAT_ASK="false").stdout


@pytest.mark.parametrize("words", [["ask"], ["ask", "--json"], ["check"]])
def test_a_refusal_is_the_models_result(run, words):
    done = run(*words, input='{"questions": [{"question": " "}]}')
    assert (done.returncode, done.stderr) == (2, "")
    assert "questions[0].question" in done.stdout


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["ask", "missing.json"], "missing.json: No such file"),
        (["ask", "."], "Is a directory"),
        (["ask", "--preset", "unipy"], "did you mean 'unipi'"),
        (["ask", "--dialect", "nope"], "nope"),
        (["ask", "--set", "timeout"], "KEY=VALUE"),
        (["ask", "--set", "timeuot=3"], "--set"),
        (["schema", "--for", "openia"], "openai-responses"),
        (["schema", "--for", "openai", "--preset", "marker"], "--for prompt"),
    ],
)
def test_wrong_use_is_named_on_stderr(run_command, monkeypatch, tmp_path, words, says):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CALL.encode())))
    done = run_command(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("words", "says"), [(["demo"], "needs a terminal"), ([], "COMMAND")])
def test_wrong_use_of_the_installed_command(tmp_path, words, says):
    done = installed(tmp_path, *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
    assert "Traceback" not in done.stderr


def test_check_prints_a_native_call_that_reads_the_same_again(run):
    first = run(
        "check", input="[{'question': 'Où\u00a0?', 'several': 'true', 'answers': ['A (Recommended)']}]"
    ).stdout
    assert "Où\u00a0?" in first
    assert json.loads(first)["questions"] == [
        {
            "id": "Où\u00a0?",
            "header": "Où ?",
            "question": "Où\u00a0?",
            "multiSelect": True,
            "other": True,
            "options": [{"label": "A", "value": "A", "recommended": True}],
        }
    ]
    assert run("check", input=first).stdout == first


def test_schema_prints_a_tool_that_is_not_on_offer_here(run_command):
    assert (
        json.loads(run_command("schema", "--for", "Anthropic", "--preset", "Crucible").stdout)["name"]
        == "ask_user"
    )
    assert (
        json.loads(run_command("schema", "--for", "OpenAI", "--strict").stdout)["function"]["strict"] is True
    )
    assert "[ASK_USER]" in run_command("schema", "--for", "prompt").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_filter_reads_a_reply_as_a_shell_saves_it(run_command, tmp_path, monkeypatch, encoding):
    reply = "Café 😀 日本\n" * 2000
    (tmp_path / "reply").write_bytes(reply.encode(encoding))
    with (tmp_path / "reply").open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        assert run_command("filter").stdout == reply


def test_filter_passes_a_reply_with_no_call(run):
    done = run("filter", input="Use `[ASK_USER]` to ask. [ASK")
    assert (done.returncode, done.stdout) == (0, "Use `[ASK_USER]` to ask. [ASK")


@pytest.mark.pty
@pytest.mark.parametrize(
    ("preset", "block"),
    [("marker", f"[ASK_USER]{CALL}[/ASK_USER]"), ("chatcli", f"<tool_call name=\"@ask\" args='{CALL}' />")],
)
def test_filter_streams_the_prose_and_then_asks(tmp_path, preset, block):
    (tmp_path / "rest").write_text(block[5:])
    model = f"printf 'One thing. {block[:5]}'; until [ -e go ]; do sleep 0.05; done; cat rest"
    with Terminal(["sh", "-c", f"({model}) | {ASKUSER} filter --preset {preset}"], cwd=tmp_path) as term:
        term.wait_for("One thing.")
        (tmp_path / "go").touch()
        term.wait_for("Which database?")
        term.press("2", "enter")
        assert term.finish() == 0
        assert unstamped(term.scrollback)[:3] == ["One thing.", *read_back("Which database?", "SQLite")]
        assert '"SQLite"' in "".join(term.scrollback[3:])
        assert block[:5].encode() not in term.raw


def test_rpc_asks_in_json_lines_and_ends_on_the_result(tmp_path):
    command = [ASKUSER, "ask", "-", "--rpc", "--preset", "pi"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, env=environment(tmp_path), **pipes) as process:
        print(json.dumps([DATABASE, TARGETS]), file=process.stdin)
        methods = []
        for reply in [
            {"value": "Other (free text)"},
            {"value": "DuckDB"},
            *[{"confirmed": n == 1} for n in range(4)],
        ]:
            request = json.loads(process.stdout.readline())
            methods.append(request["method"])
            print(
                json.dumps({"type": "extension_ui_response", "id": request["id"], **reply}),
                file=process.stdin,
            )
        result = json.loads(process.stdout.readline())
    assert (process.returncode, methods) == (0, ["select", "input", *["confirm"] * 4])
    assert json.loads(result["text"])["answers"] == {
        "db": {"answers": ["DuckDB"]},
        "Where?": {"answers": ["staging"]},
    }
