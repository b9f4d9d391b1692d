from functools import partial

import pytest

from askuser._model.settings import Settings


@pytest.fixture
def file(tmp_path):
    (tmp_path / "askuser").mkdir()
    return tmp_path / "askuser" / "config.toml"


@pytest.fixture
def config(run_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return partial(run_command, "config")


def rows(done):
    assert done.returncode == 0, done.stderr
    table = done.stdout.split("\n\n")[0]
    return {key: rest for key, *rest in (line.split(None, 2) for line in table.splitlines())}


def test_it_shows_each_setting_and_where_it_came_from(config, file):
    file.write_text("\nmaxQuestions = 2\n")
    done = config("--preset", "unipi", "--set", "timeout=1.5", ASKUSER_PLAIN="on")
    shown = rows(done)
    assert tuple(shown) == Settings._fields
    assert [shown[key] for key in ("transcript", "enabled", "max_questions", "plain", "timeout")] == [
        ["none", "default"],
        ["false", "preset"],
        ["2", f"{file}, line 2"],
        ["true", "variable ASKUSER_PLAIN"],
        ["1.5", "--set"],
    ]
    assert done.stdout.endswith(f"stored in {file}\n")


def test_store_show_toggle_and_unset(config, file):
    assert (
        rows(config("helpLine", "on"))
        == rows(config("help_line"))
        == {"help_line": ["true", f"{file}, line 1"]}
    )
    assert rows(config("help_line", "toggle"))["help_line"][0] == "false"
    assert file.read_text() == "help_line = false\n"
    assert rows(config("help_line", "unset")) == {"help_line": ["false", "default"]}
    assert file.read_text() == ""


def test_a_relative_path_is_taken_from_where_it_was_typed(config, tmp_path):
    assert f" {tmp_path / 'asks.jsonl'} " in config("transcript", "asks.jsonl").stdout


def test_it_says_when_a_variable_wins_over_what_was_stored(config, file):
    done = config("plain", "toggle", ASKUSER_PLAIN="off")
    assert file.read_text() == "plain = true\n"
    assert "variable ASKUSER_PLAIN wins" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["plian"], "Did you mean 'plain'?"),
        (["escape", "sned"], "Did you mean 'send'?"),
        (["--set", "timeout=x"], "--set: timeout must be"),
    ],
)
def test_a_slip_is_wrong_use(config, file, arguments, words):
    done = config(*arguments)
    assert (done.returncode, done.stdout, file.exists()) == (2, "", False)
    assert words in done.stderr


def test_it_mends_a_file_one_value_at_a_time(config, file):
    file.write_text('escape = "sned" # why\ntimeout = "soon"\n')
    assert f"{file}, line 1: escape must be" in config().stderr
    assert f"{file}, line 2: timeout must be" in config("escape", "send").stderr
    assert config("timeout", "5").stderr == ""
    assert file.read_text() == 'escape = "send" # why\ntimeout = 5\n'
