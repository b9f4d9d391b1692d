import io
import json
import subprocess
import sys
from subprocess import PIPE

import pytest

from askuser._cli.rpc_dialogs import RpcDialogs


class Client(io.StringIO):
    """Both streams. Each reply is a raw line, or fields that go back under the last dialog's id."""

    def __init__(self, *replies):
        super().__init__()
        self.replies = list(replies)
        self.received = []

    def flush(self):
        self.received = [json.loads(line) for line in self.getvalue().splitlines()]

    def readline(self, size=-1):
        if not self.replies:
            return ""
        reply = self.replies.pop(0)
        if isinstance(reply, str):
            return reply
        return json.dumps({"type": "extension_ui_response", "id": self.asked[-1]["id"], **reply}) + "\r\n"

    @property
    def asked(self):
        return [each for each in self.received if each.get("method") in ("select", "input", "confirm")]


def talk(*replies):
    client = Client(*replies)
    return RpcDialogs(client, client), client


DIALOGS = {
    "select": lambda dialogs: dialogs.select("Which?", ["1", "b"]),
    "input": lambda dialogs: dialogs.input("What?", None),
    "confirm": lambda dialogs: dialogs.confirm("Sure?", "Really"),
}


def test_the_requests_and_their_answers():
    dialogs, client = talk({"value": "b"}, {"value": "a\nb"}, {"value": ""}, {"confirmed": False})
    assert dialogs.select("Which\u2028\x9b?", ["a", "b"]) == "b"
    assert dialogs.input("What?", "a name") == "a\nb"
    assert dialogs.input("What?", None) == ""
    assert dialogs.confirm("Sure?", "Really") is False
    assert client.getvalue().isascii()
    assert len({each.pop("id") for each in client.received}) == 4
    assert {each.pop("type") for each in client.received} == {"extension_ui_request"}
    assert client.received == [
        {"method": "select", "title": "Which\u2028\x9b?", "options": ["a", "b"]},
        {"method": "input", "title": "What?", "placeholder": "a name"},
        {"method": "input", "title": "What?"},
        {"method": "confirm", "title": "Sure?", "message": "Really"},
    ]


@pytest.mark.parametrize("dialog", DIALOGS)
@pytest.mark.parametrize("replies", [[], [{"cancelled": True, "value": "b", "confirmed": True}]])
def test_dismissal_and_end_of_input(dialog, replies):
    dialogs, client = talk(*replies)
    assert DIALOGS[dialog](dialogs) is None
    assert len(client.received) == 1


def test_what_is_not_this_dialogs_reply_is_passed_over():
    junk = ["b\n", '"b"\n', '{"value": "b\n', "[" * 100_000 + "\n", '{"value": "\udcff"}\n']
    others = [
        {"id": "other", "value": "b"},
        {"id": None, "cancelled": True},
        {"type": "prompt", "value": "b"},
    ]
    dialogs, client = talk(*junk, "\n", *others, {"value": "1"})
    assert DIALOGS["select"](dialogs) == "1"
    assert [each.get("command") for each in client.received] == [None] + ["parse"] * len(junk)


@pytest.mark.parametrize(
    ("dialog", "wrong", "right"),
    [
        ("select", {"value": "B"}, {"value": "b"}),
        ("select", {"value": 1}, {"value": "b"}),
        ("select", {"value": ["1"]}, {"value": "b"}),
        ("input", {"value": None}, {"value": "b"}),
        ("input", {"confirmed": True}, {"value": "b"}),
        ("confirm", {"confirmed": "false"}, {"confirmed": False}),
        ("confirm", {"confirmed": 0}, {"confirmed": True}),
    ],
)
def test_a_reply_that_does_not_fit_is_asked_again_and_then_given_up(dialog, wrong, right):
    dialogs, client = talk(wrong, right)
    assert DIALOGS[dialog](dialogs) == next(iter(right.values()))
    assert [each["method"] for each in client.received] == [dialog, "notify", dialog]

    dialogs, client = talk(wrong, wrong, wrong, right)
    assert DIALOGS[dialog](dialogs) is None
    assert len(client.asked) == 3


def test_a_repeated_reply_does_not_answer_the_next_dialog():
    dialogs, client = talk({"confirmed": True})
    assert dialogs.confirm("First?", "") is True
    client.replies.append({"id": client.asked[0]["id"], "confirmed": True})
    assert dialogs.confirm("Second?", "") is None


def test_broken_streams_dismiss():
    class Closed(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    assert RpcDialogs(io.StringIO(), Closed()).input("What?", None) is None
    undecodable = io.TextIOWrapper(io.BytesIO(b"\xff\n"), "utf-8")
    assert RpcDialogs(undecodable, io.StringIO()).input("What?", None) is None


def test_a_client_that_never_replies_is_timed_out():
    command = [sys.executable, "-m", "askuser", "ask", "--rpc", "--json", "--set", "timeout=0.2"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as process:
        print('{"question": "Why?"}', file=process.stdin, flush=True)
        assert (process.wait(30), process.stderr.read()) == (1, "")
        assert json.loads(process.stdout.readlines()[-1])["status"] == "timed_out"
