"""The inbox with many waiting processes. They are slow to start, so one set serves every lap."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.bench.driver import PATIENCE, BenchError, Run, cpu_seconds
from tests.bench.measures import IDLE_SECONDS, PROGRAMS
from tests.rig import ASKUSER, KEYS, environment

MANY = 100
# The panel takes no key until it has been open for a moment.
_SETTLED = 0.6


def measure(folder, laps):
    """The figures of each lap. The idle CPU is measured once, and is the same in all."""
    with _agents(folder / "one", 1) as (one, _), _agents(folder / "many", MANY) as (many, parent):
        figures = [{"one": _listing(one, 1), "many": _listing(many, MANY)} for _ in range(laps + 1)][1:]
        with Run([ASKUSER, "inbox"], many) as run:
            run.wait_for(f"{MANY} waiting", quiet=_SETTLED)
            idle = _idle(run, Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text().split())
            return [each | idle | {"answer": _answer(run, parent)} for each in figures]


@contextmanager
def _agents(box, count):
    variables = environment(box.parent, ASKUSER_INBOX_FOLDER=str(box))
    command = [sys.executable, PROGRAMS / "waiting_agents.py", str(count)]
    with subprocess.Popen(
        command, env=variables, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as parent:
        try:
            deadline = time.monotonic() + 4 * PATIENCE
            while len(list(box.glob("*"))) < count:
                if time.monotonic() > deadline:
                    raise BenchError("the agents never offered their questions")
                time.sleep(0.1)
            yield variables, parent
        finally:
            os.killpg(parent.pid, signal.SIGKILL)


def _listing(variables, count):
    start = time.monotonic()
    lines = subprocess.check_output([ASKUSER, "inbox", "--list"], env=variables).splitlines()
    if len(lines) != count:
        raise BenchError(f"--list printed {len(lines)} of {count} questions")
    return time.monotonic() - start


def _idle(run, agents):
    before, inbox = list(map(cpu_seconds, agents)), run.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    used = [cpu_seconds(pid) - earlier for pid, earlier in zip(agents, before, strict=True)]
    return {"agent cpu": max(used), "inbox cpu": run.cpu_seconds() - inbox}


def _answer(run, parent):
    """The time from the enter in the inbox's panel until `handle` has returned in the agent."""
    run.send(KEYS["enter"], quiet=0)
    run.wait_for("Postgres", quiet=_SETTLED)
    run.send("2", quiet=_SETTLED)
    sent = run.send(KEYS["enter"], quiet=0)
    run.wait_for("Sent to", quiet=_SETTLED)
    _, label, returned_at = next(line for line in parent.stdout if line.startswith("answered ")).split()
    if label != "Postgres":
        raise BenchError(f"the agent got {label}")
    return float(returned_at) - sent.at
