"""Race askuser against other prompt libraries: `python -m tests.bench`. See docs/performance.md.

Needs Linux, pyte, questionary, InquirerPy, inquirer, beaupy and textual.
"""

import argparse
import compileall
import gc
import os
import platform
import random
import re
import subprocess
import sys
import sysconfig
import tempfile
import textwrap
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import askuser
from tests.bench import inbox
from tests.bench.driver import BenchError
from tests.bench.measures import PEERS, PROGRAMS, Trials
from tests.bench.report import Figures, manual_table, tables
from tests.rig import ROOT

GROUPS = (
    "race",
    "cold",
    "host",
    "spans",
    "transcript",
    "history",
    "slowest",
    "large",
    "text",
    "question",
    "idle",
    "inbox",
    "import",
)
PAGE = ROOT / "docs" / "performance.md"
BEGIN, END = "<!-- figures: begin -->", "<!-- figures: end -->"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__.splitlines()[0])
    parser.add_argument("--laps", type=int, default=7, metavar="N", help="7 by default")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS, help="measure only these")
    part.add_argument("--write-docs", action="store_true", help="rewrite the table in docs/performance.md")
    args = parser.parse_args()
    if args.laps < 1:
        parser.error("--laps must be 1 or more")
    if sys.platform != "linux":
        parser.error("the benchmark reads /proc, so it needs Linux")

    for folder in (sysconfig.get_path("purelib"), Path(askuser.__file__).parent, PROGRAMS):
        compileall.compile_dir(folder, quiet=2)
    with tempfile.TemporaryDirectory() as folder, cores_awake():
        figures = measure(Trials(Path(folder)), args.only, args.laps)
        for found in inbox.measure(Path(folder), args.laps) if "inbox" in args.only else ():
            figures.add("inbox", "askuser", found)
    print(f"{tables(figures)}\n\n{conditions(args.laps)}")
    if args.write_docs:
        write_docs(f"{manual_table(figures)}\n\n{conditions(args.laps)}")


@contextmanager
def cores_awake():
    """Keep every core busy, because waking a halted one can take longer than a key does.

    These loops run only when nothing else wants the core.
    """
    loop = "import os; os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))\n"
    loop += f"while os.getppid() == {os.getpid()}: pass"
    loops = [subprocess.Popen([sys.executable, "-c", loop]) for _ in os.sched_getaffinity(0)]
    try:
        yield
    finally:
        for each in loops:
            each.kill()
            each.wait()


def measure(trials, groups, laps):
    figures, lap, order = Figures(), trials.lap(groups), random.Random(0)
    # This process's garbage collector must not run while a key is being timed.
    gc.disable()
    # Lap 0 fills the file cache, and is not counted.
    for number in range(laps + 1):
        print(f"lap {number} of {laps}" if number else "warming up", file=sys.stderr)
        order.shuffle(lap)
        for key, trial in lap:
            found = attempt(trial, ", ".join(key))
            if number:
                figures.add(*key, found)
    gc.enable()
    if "import" in groups:
        figures.imported = trials.imported()
    if "idle" in groups:
        for name, found in trials.idle().items():
            figures.add("idle", name, found)
    return figures


def attempt(trial, name):
    """A busy machine can stall a program in the middle of a frame, so a trial may fail once."""
    for _ in range(2):
        gc.collect()
        try:
            return trial()
        except BenchError as error:
            print(f"{name} failed: {error}", file=sys.stderr)
    raise SystemExit(1)


def conditions(laps):
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    packages = ", ".join(f"{name} {version(name)}" for name in ("Rich", "pydantic", *PEERS))
    return textwrap.fill(
        f"Medians of {laps} laps on {os.cpu_count()} cores of {model[1] if model else platform.machine()}, "
        f"Linux {platform.release().split('-')[0]}, Python {platform.python_version()}, with {packages}.",
        110,
    )


def write_docs(text):
    before, rest = PAGE.read_text(encoding="utf-8").split(BEGIN)
    _, after = rest.split(END)
    PAGE.write_text(f"{before}{BEGIN}\n\n{text}\n\n{END}{after}", encoding="utf-8")


if __name__ == "__main__":
    main()
