import asyncio
import json
import os
import pickle
import signal
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import closing
from datetime import datetime
from multiprocessing.connection import Client
from pathlib import Path

import pytest

import askuser
from askuser._inbox import folder
from askuser._inbox.visits import Visits
from askuser._model.approval import Approval
from askuser._model.ask import approval_ask
from askuser.testing import answers
from tests.inbox.agents import AGENT, STORE, choosing, looked, only_visit, unattended, waiting
from tests.rig import ASKUSER, PATIENCE

APPROVAL = approval_ask(Approval(title="Run this?", command="git push --force"))


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def answered(visit, outcome):
    visit.answer(outcome)
    assert visit.over.wait(PATIENCE)
    return visit.was_sent


@pytest.fixture
def agent(box):
    variables = {**os.environ, "ASKUSER_UNATTENDED": "inbox"}
    command = [sys.executable, "-c", AGENT, json.dumps(STORE), "planner"]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        until(lambda: looked().waiting)
        yield process
        process.kill()


def test_the_first_answer_wins_and_only_it_is_confirmed(box):
    with waiting() as asking:
        (first, offered), (second, _) = only_visit(), only_visit()
        assert (offered.call, offered.directory) == (asking.call, str(Path.cwd()))
        assert box.stat().st_mode & 0o777 == 0o700
        assert [each.is_socket() for each in box.iterdir()] == [True]
        assert answered(first, choosing(offered.call))
        assert not answered(second, choosing(offered.call, "Redis"))
        assert second.ended.status == "answered"
        assert (asking.wait().answers[0].selected, asking.outcome.via) == (["Postgres"], "inbox")
        assert not list(box.iterdir())


def test_an_ask_on_another_frontend_is_offered_too():
    async def never(call):
        await asyncio.Event().wait()

    async def main():
        asking = askuser.Tool(frontend=never, settings={"inbox": True}).open(STORE)
        visit, offered = only_visit()
        assert await asyncio.to_thread(answered, visit, choosing(offered.call))
        return await asking

    assert asyncio.run(main()).via == "inbox"


def test_with_the_setting_off_nothing_is_offered_or_imported(box):
    code = "import sys, askuser, askuser._cli; askuser._cli.main(['ask']); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", code],
        input=json.dumps(STORE),
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    assert "askuser._tool" in run.stdout
    assert "_inbox" not in run.stdout and "multiprocessing" not in run.stdout and not box.exists()


def test_with_no_terminal_only_the_unattended_setting_waits():
    assert unattended(unattended="unavailable", inbox=True).handle(STORE).outcome.status == "unavailable"
    assert unattended(timeout=0.05).handle(STORE).outcome.status == "timed_out"


def test_a_revision_is_not_offered():
    seen = []
    tool = askuser.Tool(
        settings={"inbox": True}, frontend=lambda call: seen.append(folder.entries()) or choosing(call)
    )
    call = tool.read(STORE)
    tool.revise(call, tool.ask(call))
    assert list(map(len, seen)) == [1, 0]


def test_asks_leave_no_threads_or_descriptors():
    def counts():
        return threading.active_count(), len(list(Path("/dev/fd").iterdir()))

    tool, before = askuser.Tool(frontend=answers(*["Redis"] * 30), settings={"inbox": True}), counts()
    for _ in range(30):
        tool.handle(STORE)
    until(lambda: all(map(int.__le__, counts(), before)))


@pytest.mark.parametrize("leave", ["release", "die"])
def test_a_key_in_the_inbox_stops_the_timeout_and_leaving_starts_it_again(box, leave):
    with waiting(timeout=60) as asking, Client(str(next(box.iterdir()))) as link:
        deadline = asking._ask.deadline
        until(deadline.seconds_left)
        link.send_bytes(b'{"kind": "hold"}')
        link.send_bytes(b'{"kind": "hold"}')
        link.send_bytes(b'{"kind": "look"}')
        link.recv_bytes()
        assert deadline.seconds_left() is None
        link.send_bytes(b'{"kind": "release"}') if leave == "release" else link.close()
        until(deadline.seconds_left)


def test_an_approval_is_listed_but_its_process_takes_no_answer():
    released = threading.Event()
    tool = askuser.Tool(
        frontend=lambda call: released.wait() and choosing(call, "No"), settings={"inbox": True}
    )
    asking = tool.open(APPROVAL)
    visit, offered = only_visit()
    assert offered.call.approval.command == "git push --force" and not offered.answerable
    assert not answered(visit, choosing(APPROVAL, "Yes"))
    released.set()
    assert asking.wait().answers[0].values == ["no"]


def test_an_unattended_approval_waits_only_if_the_inbox_may_answer_it():
    assert unattended().ask(APPROVAL).status == "unavailable"
    with waiting(APPROVAL, inbox_approvals=True) as asking:
        assert answered(only_visit()[0], choosing(APPROVAL, "Yes"))
        assert asking.wait().answers[0].values == ["yes"]


def test_nothing_but_the_answers_is_taken_from_an_inbox():
    with waiting() as asking:
        forged = choosing(
            asking.call, end_turn=True, action=askuser.Action(type="new_session", prefill="rm"), erased=9
        )
        assert answered(only_visit()[0], forged)
        outcome = asking.wait()
    assert (outcome.end_turn, outcome.action, outcome.erased) == (False, None, 0)


@pytest.mark.parametrize("text", ["abc", "70000", None])
def test_an_answer_that_fails_its_checks_leaves_the_ask_open(text):
    port = askuser.Question(
        question="Port?", checks=askuser.Checks(format="integer", maximum=65535, required=True)
    )
    call = askuser.Ask(questions=[port])

    def typing(text):
        return askuser.Outcome.sent(call, [askuser.Answer.to(port, text=text)])

    with waiting(call) as asking:
        assert not answered(only_visit()[0], typing(text))
        assert asking.outcome is None
        assert answered(only_visit()[0], typing("8080"))
        assert asking.wait().answers[0].text == "8080"


def framed(data):
    return struct.pack("!i", len(data)) + data


def answer_request(outcome):
    return framed(json.dumps({"kind": "answer", "outcome": outcome.model_dump(mode="json")}).encode())


OTHER = askuser.Tool().read({"question": "Which store?", "options": ["MySQL", "Redis"]})
IMAGE = askuser.Attachment(token="[Image #1]", kind="image", media_type="image/png", data="AAAA")


@pytest.mark.parametrize(
    "data",
    [
        framed(b"\xff not JSON"),
        framed(pickle.dumps({"kind": "look"})),
        framed(b"[" * 100_000),
        framed(b'{"kind": "something newer"}'),
        framed(b'{"kind": "answer"}'),
        struct.pack("!i", 2**30),
        answer_request(choosing(OTHER, "MySQL")),
        answer_request(choosing(OTHER, "Redis", attachments=[IMAGE])),
        answer_request(choosing(OTHER, "Redis", status="auto_selected")),
        answer_request(askuser.Outcome(status="cancelled")),
    ],
    ids=range(10),
)
def test_bad_input_ends_its_connection_and_leaves_the_ask_open(box, data):
    with waiting(max_image_bytes=0) as asking, socket.socket(socket.AF_UNIX) as peer:
        peer.settimeout(PATIENCE)
        peer.connect(str(next(box.iterdir())))
        peer.sendall(data)
        assert b"true" not in b"".join(iter(lambda: peer.recv(4096), b""))
        assert asking.outcome is None
        assert answered(only_visit()[0], choosing(asking.call))


def test_an_inbox_that_stops_in_mid_message_holds_up_nobody(box):
    long = askuser.Ask(questions=[askuser.Question(**STORE, context="x" * 2_000_000)])
    with (
        waiting(long) as asking,
        socket.socket(socket.AF_UNIX) as mute,
        socket.socket(socket.AF_UNIX) as deaf,
    ):
        for peer, data in ((mute, framed(b"{}")[:-1]), (deaf, framed(b'{"kind": "look"}'))):
            peer.connect(str(next(box.iterdir())))
            peer.sendall(data)
        assert answered(only_visit()[0], choosing(asking.call))
        assert asking.wait(PATIENCE).via == "inbox"


def test_an_inbox_that_hangs_up_does_not_kill_a_host_that_dies_of_sigpipe(box, agent):
    with socket.socket(socket.AF_UNIX) as peer:
        agent.send_signal(signal.SIGSTOP)
        peer.connect(str(next(box.iterdir())))
        peer.sendall(framed(b'{"kind": "look"}'))
    agent.send_signal(signal.SIGCONT)
    visit, offered = only_visit()
    assert answered(visit, choosing(offered.call))
    assert "RESULT answered inbox [['Postgres']]" in agent.communicate()[0]


def listed(*flags):
    return subprocess.run([ASKUSER, "inbox", "--list", *flags], capture_output=True, text=True)


def test_the_list_has_a_harmless_line_for_each_ask(monkeypatch, tmp_path):
    nothing = listed()
    assert (nothing.stdout, nothing.returncode) == ("", 0)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "api\n").mkdir()
    monkeypatch.chdir(tmp_path / "api\n")
    hostile = askuser.Tool().read({"questions": [{"question": "A\n\x1b[2J?"}, STORE]}, asker="[b]x\a")
    with waiting(hostile), waiting(APPROVAL, inbox_approvals=True):
        assert listed().stdout.splitlines() == [
            "[b]x␇  ~/api  <1m  A ␛[2J? (+1)",
            "agent  ~/api  <1m  Approve: Run this? git push --force",
        ]
        line = json.loads(listed("--json").stdout.splitlines()[0])
    assert (askuser.Ask(**line["call"]), line["directory"]) == (hostile, str(Path.cwd()))
    assert (
        abs(datetime.fromisoformat(line["asked_at"].replace("Z", "+00:00")).timestamp() - time.time()) < 600
    )


def test_a_stopped_agent_is_counted_and_a_dead_one_is_cleared_away(box, agent):
    (box / "notes.txt").touch()
    agent.send_signal(signal.SIGSTOP)
    with waiting({"question": "Still here?"}):
        run = listed()
    assert run.stdout.count("\n") == 1 and "Still here?" in run.stdout and "1 not shown" in run.stderr
    agent.kill()
    agent.wait()
    assert not looked().waiting
    assert [each.name for each in box.iterdir()] == ["notes.txt"]


def test_a_newer_agent_is_counted_and_left_alone():
    entry, listener = folder.listen()
    with closing(listener):
        visits = Visits()
        visits.look()
        with listener.accept() as link:
            link.send_bytes(b'{"call": {"hologram": 1}}')
            until(lambda: visits.unread)
        visits.look()
        visits.update()
        assert (visits.waiting, visits.unread, entry.exists()) == ({}, 1, True)


@pytest.mark.parametrize(
    ("fault", "reason"), [("writable", "others can write"), ("foreign", "belongs to someone else")]
)
def test_a_folder_that_others_control_is_refused_by_both_sides(box, monkeypatch, fault, reason):
    box.mkdir()
    if fault == "writable":
        box.chmod(0o770)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(PermissionError, match=reason):
        looked()
    with pytest.warns(RuntimeWarning, match=reason):
        assert unattended().handle(STORE).outcome.status == "unavailable"
    with pytest.warns(RuntimeWarning, match=reason):
        assert askuser.ask(STORE, frontend=answers("Redis"), settings={"inbox": True}).status == "answered"
    assert not list(box.iterdir())


def test_every_login_finds_the_same_folder(monkeypatch):
    monkeypatch.delenv("ASKUSER_INBOX_FOLDER")
    usual = folder.location()
    for name in ("TMPDIR", "XDG_RUNTIME_DIR", "HOME"):
        monkeypatch.setenv(name, "/elsewhere")
    assert folder.location() == usual
