"""`askuser approve`, as a shell script uses it."""

import json
import signal
import subprocess

import pytest

from askuser import Approval
from askuser._model.ask import approval_ask
from tests.rig import ASKUSER, Terminal

APPROVE = [ASKUSER, "approve", "Run this command?", "--command", "git push --force"]


@pytest.mark.pty
@pytest.mark.parametrize(
    ("keys", "status", "printed"),
    [
        (["1", "enter"], 0, ""),
        (["2", "enter"], 1, "The user refused"),
        (["use a branch", "enter"], 1, 'They said: "use a branch"'),
        (["esc"], 1, "not run"),
        (["ctrl+c"], 130, "stopped the turn"),
    ],
)
def test_the_exit_status_is_0_only_for_a_yes(keys, status, printed, tmp_path, run_command):
    transcript = tmp_path / "log"
    with Terminal([*APPROVE, "--set", f"transcript={transcript}"], stdout=True) as term:
        term.wait_for("git push --force")
        term.press(*keys)
        assert term.finish() == status
        term.assert_restored()
    assert printed in term.output and bool(term.output) == bool(printed)
    for read_back in (term.text, run_command("history", transcript, "--search", "--force push").stdout):
        heading, command, *_ = read_back.splitlines()
        assert heading.startswith("✗ Refused" if status else "✓ Allowed")
        assert command.endswith("git push --force")


@pytest.mark.pty
def test_a_signal_is_no_yes():
    with Terminal(APPROVE) as term:
        term.wait_for("git push --force")
        term.process.send_signal(signal.SIGTERM)
        assert term.finish() == -signal.SIGTERM
        term.assert_restored()


def test_with_no_terminal_it_refuses_whatever_is_piped_in():
    command = [*APPROVE, "--set", "unattended=first"]
    done = subprocess.run(command, input="1\ny\n", capture_output=True, text=True, start_new_session=True)
    assert (done.returncode, "nobody could be asked" in done.stdout) == (1, True)


@pytest.mark.parametrize("arguments", [[" "], ["Run?", "--command="], ["Apply?", "--diff", "\n"]])
def test_a_blank_argument_is_wrong_use(run_command, arguments):
    done = run_command("approve", *arguments)
    assert (done.returncode, "must not be blank" in done.stderr) == (2, True)


def test_a_models_copy_of_an_approval_is_an_ordinary_question_over_rpc():
    copy = approval_ask(Approval(title="Run?", command="ls")).model_dump_json()
    done = subprocess.run([ASKUSER, "ask", "--rpc"], input=copy + "\n", capture_output=True, text=True)
    dialog = json.loads(done.stdout.splitlines()[0])
    assert (dialog["title"].splitlines()[0], dialog["options"][:2]) == ("Run?", ["Yes", "No"])
