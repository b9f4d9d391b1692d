"""Small host programs, and the command, on a pty."""

import json
import re
import subprocess
import sys
import textwrap
from contextlib import contextmanager

from tests.rig import ASKUSER, Terminal

_PRELUDE = """
import asyncio, json, os, signal, sys, threading, time
import askuser
from rich.console import Console

console = Console()
DATABASE = {"question": "Which database?", "options": ["Postgres", "SQLite"]}
NAME = {"question": "What is it called?"}

def report(value):
    with open("report.json", "w") as file:
        json.dump(value, file)

def when_exists(name):
    while not os.path.exists(name):
        time.sleep(0.01)
"""


def script(folder, source):
    (folder / "host.py").write_text(_PRELUDE + textwrap.dedent(source), encoding="utf-8")
    return [sys.executable, str(folder / "host.py")]


@contextmanager
def host(folder, source, **options):
    """`term.report()` waits for the end, and returns what the program gave to `report`."""
    with Terminal(script(folder, source), cwd=folder, **options) as term:

        def report():
            assert term.finish() == 0, term.text
            return json.loads((folder / "report.json").read_text())

        term.report = report
        yield term


@contextmanager
def asking(folder, call, *flags, **options):
    """`askuser ask --json`. `term.outcome()` waits for the end, and returns what it printed."""
    (folder / "call.json").write_text(json.dumps(call))
    command = [ASKUSER, "ask", "call.json", "--json", *flags]
    with Terminal(command, cwd=folder, stdout=subprocess.PIPE, **options) as term:

        def outcome():
            term.finish()
            assert term.output, term.text
            return json.loads(term.output)

        term.outcome = outcome
        yield term


def unstamped(lines):
    """The lines without the time of day that ends a read-back's first row."""
    return [re.sub(r" . \d\d:\d\d$", "", line) for line in lines]


def read_back(question, answer):
    return [f"● {question}", f"  → {answer}"]
