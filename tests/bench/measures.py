"""The trials. Each runs one program once, checks what it drew, and returns its figures by name.

A key is timed until the last byte before `QUIET` seconds of silence. Peak memory is `VmHWM` after the arrow
keys, and idle CPU time is the kernel's count for all threads. Large previews, plans and lists are timed on a
running host's second call, so that no import is on the clock.

The libraries do not draw the same amount. askuser draws a border, hints and every description, while
questionary and inquirer show only the description at the pointer. Two programs are baselines: `ECHO` writes
each key straight back, and `FLOOR` does so after importing `rich.live` and defining a pydantic model.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from tests.bench import calls
from tests.bench.driver import QUIET, BenchError, Run
from tests.bench.programs.question import OPTIONS, QUESTION, READY
from tests.bench.replay import Replay
from tests.rig import ASKUSER, KEYS, ROOT, environment

PROGRAMS = Path(__file__).parent / "programs"
PEERS = ("questionary", "InquirerPy", "inquirer", "beaupy", "Textual")
LIBRARIES = ("askuser", *PEERS)
COMMAND, ECHO, FLOOR = "askuser ask", "bare echo", "Rich + pydantic"
IDLE_SECONDS = 10

# The first three steps mark rows for the first time, so their marked look is not cached yet.
FIRST_VISITS = 3
_WALK = [1, 2, 3, 2, 1, 0] * 2
_SHORT_WALK = _WALK[:6]
# This walk goes far enough down a long list to scroll it.
_LONG_WALK = range(1, 31)
# This is pasted into the line first, so that no timed key is the one that starts an answer.
_OPENING = "Neither:"
_TYPED = "pack-my-box-with"
_PASTE_END = "\nThe end:"
# Start-up work that follows the first paint must not be billed to the first key.
_SETTLED = 0.25


class Trials:
    def __init__(self, folder):
        self._folder = folder
        # These variables are removed, so that each library and Python itself run with their defaults.
        unset = dict.fromkeys(
            name for name in os.environ if name.startswith(("PYTHON", "TEXTUAL", "PROMPT_"))
        )
        self._environment = environment(folder, ASKUSER_SETTLE_MS=None, COLORTERM=None, **unset)

    def lap(self, groups):
        """The trials of one lap, by group and subject."""
        plain, preview, plan = calls.plain(), calls.previews(50, "old"), calls.plan(50, "old")
        trials = {
            **{("race", name): partial(self.race, name) for name in (*LIBRARIES, FLOOR, ECHO)},
            **{("cold", name): partial(self.cold, name) for name in (*LIBRARIES, COMMAND, FLOOR, ECHO)},
            **{("host", name): partial(self.host, name) for name in (*LIBRARIES, ECHO)},
            ("spans", "plain"): partial(self.first_call, plain),
            ("spans", "code spans"): partial(self.first_call, calls.code_spans()),
            ("transcript", "without"): partial(self.write, 0),
            ("transcript", "with"): self.write_with_transcript,
            ("history", "short"): partial(self.search, 3),
            ("history", "long"): partial(self.search, 100_000),
            ("slowest", "plain"): partial(self.to_the_end, plain),
            ("slowest", "slowest"): partial(self.to_the_end, calls.slowest()),
            ("large", "plain"): partial(self.two_calls, plain, plain),
            ("large", "options"): partial(self.two_calls, plain, calls.long_list(), _LONG_WALK),
            ("large", "short preview"): partial(self.two_calls, preview, calls.previews(50, "new")),
            ("large", "long preview"): partial(self.two_calls, preview, calls.previews(5000, "new")),
            ("large", "short plan"): partial(self.two_calls, plan, calls.plan(50, "new")),
            ("large", "long plan"): partial(self.two_calls, plan, calls.plan(5000, "new")),
            ("question", "short"): partial(self.from_file, plain),
            ("question", "long"): partial(self.from_file, calls.long_question(300_000)),
            ("text", "none"): partial(self.write, 0),
            ("text", "100 KB"): partial(self.write, 100_000),
            ("text", "1 MB"): partial(self.write, 1_000_000),
        }
        return [(key, trial) for key, trial in trials.items() if key[0] in groups]

    def race(self, name):
        with self._start(self._command(name)) as run:
            keys = _walk(run, _WALK)
            peak = run.peak_bytes()
        _checked(run.exchanges, name, calls.plain(), _WALK)
        return {
            "keys": [key.seconds for key in keys],
            "bytes": [len(key.written) for key in keys],
            "memory": peak,
        }

    def cold(self, name):
        """An arrow is pressed the moment that the options are up."""
        labels = list(OPTIONS)
        with self._start(self._command(name), until=labels[-1], quiet=0) as run:
            run.wait_for_key_mode()
            key = run.send(KEYS["down"], quiet=_SETTLED)
        start, replay = run.exchanges[0], Replay()
        replay.feed(start.written)
        if name not in (ECHO, FLOOR):
            return {"start": replay.first_move(key, labels[1], labels) - start.at}
        _checked(run.exchanges, name, calls.plain(), [1])
        return {"start": key.reads[-1][0] - start.at}

    def host(self, name):
        """The time to paint, by what was built before the call came. `programs/host.py` explains each."""
        return {
            ahead: self._first_paint(self._host(name, ahead), name, calls.plain())
            for ahead in ("prompt", "library", "nothing")
        }

    def first_call(self, call):
        return {
            "paint": self._first_paint([*self._host("askuser"), self._file("call", call)], "askuser", call)
        }

    def _first_paint(self, command, name, call):
        with self._start(command, until=READY, quiet=QUIET) as run:
            exchanges = _ask(run, [1])
        return _checked(exchanges, name, call, [1])

    def to_the_end(self, call):
        """From a cold start to the paint, then an arrow, then the answer and its read-back."""
        # The host waits for a second call after this one, so that its memory can still be read.
        command = [*self._host("askuser"), self._file("call", call), self._file("second", calls.plain())]
        with self._start(command, until=READY, quiet=0) as run:
            exchanges = _ask(run, [1])
            answer = run.send(KEYS["enter"], quiet=0)
            run.wait_for(READY, quiet=QUIET)
            peak = run.peak_bytes()
        if list(OPTIONS)[1].encode() not in answer.written:
            raise BenchError("the read-back lacks the answer")
        return {
            "paint": run.exchanges[0].seconds + _checked(exchanges, "askuser", call, [1]),
            "key": exchanges[1].seconds,
            "read-back": answer.seconds,
            "memory": peak,
        }

    def two_calls(self, first, second, rows=_SHORT_WALK):
        """In a running host. The first call loads whatever its kind of content needs."""
        command = [*self._host("askuser"), self._file("first", first), self._file("second", second)]
        with self._start(command, until=READY, quiet=QUIET) as run:
            before = _ask(run, [1])
            run.send(KEYS["enter"], quiet=0)
            run.wait_for(READY, quiet=QUIET)
            after = _ask(run, rows)
        return {
            "first": _checked(before, "askuser", first, [1]),
            "paint": _checked(after, "askuser", second, rows),
            "keys": [key.seconds for key in after[1:]],
        }

    def from_file(self, call):
        with self._start([sys.executable, str(PROGRAMS / "from_file.py"), self._file("call", call)]) as run:
            _walk(run, [1])
            peak = run.peak_bytes()
        return {"paint": _checked(run.exchanges, "askuser", call, [1]), "memory": peak}

    def write_with_transcript(self):
        transcript = self._folder / "asks.jsonl"
        transcript.unlink(missing_ok=True)
        figures = self.write(0, ASKUSER_TRANSCRIPT=str(transcript))
        if _TYPED not in transcript.read_text(encoding="utf-8"):
            raise BenchError("the transcript lacks the answer")
        return figures

    def write(self, size, **variables):
        """Walk the options, begin an answer of one's own, paste `size` bytes into it, type, and send."""
        words = " ".join(islice(cycle(" ".join(OPTIONS.values()).split()), size // 3))
        pasted = words[: size - len(_PASTE_END)] + _PASTE_END if size else ""
        result = self._folder / "result"
        with self._start([*self._command(COMMAND), "--json"], str(result), **variables) as run:
            arrows = _walk(run, [*_WALK, *range(1, len(OPTIONS) + 1)])
            run.send(f"\x1b[200~{_OPENING}\x1b[201~", quiet=_SETTLED)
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
        if json.loads(result.read_text())["answers"][0]["text"] != _OPENING + pasted + _TYPED:
            raise BenchError("the answer is not what was pasted and typed")
        figures = {"keys": [key.seconds for key in keys], "arrows": [key.seconds for key in arrows]}
        if paste:
            figures |= {"paste": paste.seconds, "frames": paste.written.count(b"\x1b[?2026l")}
        return figures

    def search(self, count):
        """The CPU time of `askuser history --search` with no match, among `count` records."""
        transcript = self._folder / f"{count}.jsonl"
        if not transcript.exists():
            lines = (ROOT / "fixtures" / "transcript-v1.jsonl").read_bytes().splitlines(keepends=True)
            with transcript.open("wb") as file:
                file.writelines(islice(cycle(lines), count))
        command = [ASKUSER, "history", transcript, "--search", "zebra"]
        before = os.times()
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True)
        after = os.times()
        if (done.stdout, done.stderr) != ("", "askuser: no ask mentions 'zebra'\n"):
            raise BenchError(f"the search printed {done.stdout + done.stderr!r:.200}")
        return {
            "cpu": after.children_user + after.children_system - before.children_user - before.children_system
        }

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
                _checked(run.exchanges, name, calls.plain(), [1])
        return {name: {"bytes": written[name], "cpu": cpu[name]} for name in runs}

    def imported(self):
        """The modules that `import askuser` adds."""
        code = "import sys; before = set(sys.modules); import askuser; print(*set(sys.modules) - before)"
        output = subprocess.check_output([sys.executable, "-c", code], env=self._environment, text=True)
        return sorted(output.split())

    def _command(self, name):
        if name == COMMAND:
            return [ASKUSER, "ask", self._file("call", calls.plain())]
        return [sys.executable, str(PROGRAMS / f"{_module(name)}.py")]

    def _host(self, name, ahead="library"):
        return [sys.executable, str(PROGRAMS / "host.py"), _module(name), ahead]

    def _file(self, name, call):
        path = self._folder / f"{name}.json"
        path.write_text(call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments))
        return str(path)

    def _start(self, command, output=None, *, until=QUESTION, quiet=_SETTLED, **variables):
        with ExitStack() as on_failure:
            run = on_failure.enter_context(Run(command, self._environment | variables, output))
            run.wait_for(until, quiet=quiet)
            on_failure.pop_all()
        return run


def _module(name):
    return {ECHO: "echo", FLOOR: "floor"}.get(name, f"with_{name.lower()}")


def _walk(run, rows):
    steps = zip([0, *rows], rows, strict=False)
    return [run.send(KEYS["down" if row > before else "up"]) for before, row in steps]


def _ask(run, rows):
    """Have a waiting host ask, and walk the options. Returns the exchanges from the call on."""
    call = run.send("\n", quiet=0)
    run.wait_for(QUESTION, quiet=_SETTLED)
    return [call, *_walk(run, rows)]


def _checked(exchanges, name, call, rows):
    """Check the screen at the start and after each step, and return the seconds to the first paint."""
    start, *keys = exchanges
    labels, replay = list(call.options), Replay()
    texts = [*call.texts, *labels[:4], call.options[labels[0]], *call.coloured[:1]]
    seconds = replay.first_paint(start, texts) - start.at
    if name in (ECHO, FLOOR):
        if any(key.written != key.sent for key in keys):
            raise BenchError(f"{name} did not write each key back")
        return seconds
    for written, row in zip([b"", *(key.written for key in keys)], [0, *rows], strict=True):
        replay.feed(written)
        replay.expect_mark(labels[row], labels)
        replay.expect(call.options[labels[row]])
        if call.coloured:
            replay.expect_coloured(call.coloured[row])
    return seconds
