"""The trials. Each runs one program once, checks what it drew, and returns its figures by name."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from tests.bench.driver import BenchError, Run
from tests.bench.programs.question import OPTIONS, QUESTION, call
from tests.bench.replay import Replay
from tests.rig import ASKUSER, KEYS, environment

PROGRAMS = Path(__file__).parent / "programs"
PEERS = ("questionary", "InquirerPy", "inquirer", "beaupy", "Textual")
LIBRARIES = ("askuser", *PEERS)
ECHO, FLOOR = "bare echo", "Rich + pydantic"
IDLE_SECONDS = 10

# The first three steps reach rows that no cache can hold yet.
FIRST_VISITS = 3
_WALK = [1, 2, 3, 2, 1, 0] * 2
_MANY = {f"Server {number:04}": f"Rack {number % 37}, shelf {number % 11}" for number in range(1000)}
# Far enough to scroll about ten times.
_LONG_WALK = range(1, 61)
_TYPED = "pack-my-box-with-five-dozen-jugs"
_PASTE_END = "\nThe end:"
# Start-up work that follows the first paint must not be billed to the first key.
_SETTLED = 0.3


class Trials:
    def __init__(self, folder):
        self._folder = folder
        # Every program runs with its defaults, and with Python's.
        unset = dict.fromkeys(
            name for name in os.environ if name.startswith(("PYTHON", "TEXTUAL", "PROMPT_"))
        )
        self._environment = environment(folder, ASKUSER_SETTLE_MS=None, COLORTERM=None, **unset)
        for name, options in (("four", OPTIONS), ("many", _MANY)):
            (folder / name).write_text(json.dumps(call(options)))

    def lap(self, groups):
        """The trials of one lap, by group and subject."""
        trials = {
            **{("race", name): partial(self.race, name) for name in (*LIBRARIES, FLOOR, ECHO)},
            **{("warm", name): partial(self.warm, name) for name in (*LIBRARIES, FLOOR)},
            ("options", "4"): partial(self.race, "askuser"),
            ("options", "1,000"): self.long_list,
            ("text", "none"): partial(self.write, 0),
            ("text", "100 KB"): partial(self.write, 100_000),
            ("text", "1 MB"): partial(self.write, 1_000_000),
        }
        return [(key, trial) for key, trial in trials.items() if key[0] in groups]

    def race(self, name):
        with self._start(self._command(name)) as run:
            keys = _walk(run, _WALK)
            peak = run.peak_bytes()
        return {
            "start": _checked(run, name, OPTIONS, _WALK) - run.exchanges[0].at,
            "keys": [key.seconds for key in keys],
            "bytes": [len(key.written) for key in keys],
            "memory": peak,
        }

    def warm(self, name):
        with self._start([sys.executable, str(PROGRAMS / "host.py"), _module(name)]) as run:
            _walk(run, [1])
        imported_at = float(re.search(rb"clock (\S+);", run.exchanges[0].written)[1])
        return {"start": _checked(run, name, OPTIONS, [1]) - imported_at}

    def long_list(self):
        with self._start([ASKUSER, "ask", str(self._folder / "many")]) as run:
            keys = _walk(run, _LONG_WALK)
        return {
            "start": _checked(run, "askuser", _MANY, _LONG_WALK) - run.exchanges[0].at,
            "keys": [key.seconds for key in keys],
        }

    def write(self, size):
        """Paste `size` bytes under "Something else", type, and send."""
        words = " ".join(islice(cycle(" ".join(OPTIONS.values()).split()), size // 3))
        pasted = words[: size - len(_PASTE_END)] + _PASTE_END if size else ""
        result = self._folder / "result"
        with self._start([*self._command("askuser"), "--json"], str(result)) as run:
            _walk(run, range(1, len(OPTIONS) + 1))
            run.send(KEYS["space"])
            paste = run.send(f"\x1b[200~{pasted}\x1b[201~", quiet=_SETTLED) if size else None
            keys = [run.send(character) for character in _TYPED]
            run.send(KEYS["enter"], quiet=0)
            run.wait_for_exit()
        replay = Replay()
        for exchange in run.exchanges[: -len(keys) - 1]:
            replay.feed(exchange.written)
        if paste:
            replay.expect_before_cursor(_PASTE_END.strip())
        for count, key in enumerate(keys, 1):
            replay.feed(key.written)
            replay.expect_before_cursor(_TYPED[:count])
        if json.loads(result.read_text())["answers"][0]["text"] != pasted + _TYPED:
            raise BenchError("the answer is not what was pasted and typed")
        figures = {"keys": [key.seconds for key in keys]}
        if paste:
            figures |= {"paste": paste.seconds, "frames": paste.written.count(b"\x1b[?2026l")}
        return figures

    def idle(self):
        """All wait at once, since each process has its own count of CPU time."""
        with ExitStack() as stack:
            runs = {name: stack.enter_context(self._start(self._command(name))) for name in LIBRARIES}
            cpu = {name: run.cpu_seconds() for name, run in runs.items()}
            written = dict.fromkeys(runs, 0)
            end = time.monotonic() + IDLE_SECONDS
            while time.monotonic() < end:
                for name, run in runs.items():
                    written[name] += run.read(0.01)
            cpu = {name: run.cpu_seconds() - cpu[name] for name, run in runs.items()}
            for name, run in runs.items():
                _walk(run, [1])
                _checked(run, name, OPTIONS, [1])
        return {name: {"bytes": written[name], "cpu": cpu[name]} for name in runs}

    def imported(self):
        """The modules that `import askuser` adds."""
        code = "import sys; before = set(sys.modules); import askuser; print(*set(sys.modules) - before)"
        output = subprocess.check_output([sys.executable, "-c", code], env=self._environment, text=True)
        return sorted(output.split())

    def _command(self, name):
        if name == "askuser":
            return [ASKUSER, "ask", str(self._folder / "four")]
        return [sys.executable, str(PROGRAMS / f"{_module(name)}.py")]

    def _start(self, command, output=None):
        with ExitStack() as on_failure:
            run = on_failure.enter_context(Run(command, self._environment, output))
            run.wait_for(QUESTION, quiet=_SETTLED)
            on_failure.pop_all()
        return run


def _module(name):
    return {ECHO: "echo", FLOOR: "floor"}.get(name, f"with_{name.lower()}")


def _walk(run, rows):
    steps = zip([0, *rows], rows, strict=False)
    return [run.send(KEYS["down" if row > before else "up"]) for before, row in steps]


def _checked(run, name, options, rows):
    """Check the screen at the start and after each step, and return the time of the first paint."""
    start, *keys = run.exchanges
    labels, replay = list(options), Replay()
    painted = replay.first_paint(start, [QUESTION, *labels[:4], options[labels[0]]])
    if name in (ECHO, FLOOR):
        if any(key.written != key.sent for key in keys):
            raise BenchError(f"{name} did not write each key back")
        return painted
    replay.expect_mark(labels[0], labels)
    for key, row in zip(keys, rows, strict=True):
        replay.feed(key.written)
        replay.expect_mark(labels[row], labels)
        replay.expect(options[labels[row]])
    return painted
