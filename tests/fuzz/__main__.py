"""Fuzz askuser's parsers, and check how their cost grows: `python -m tests.fuzz [--seconds N] [TARGET...]`.

Needs atheris and Linux. A target is a file in `targets/` that defines:

    SEEDS, WORDS   inputs to start from, and pieces to splice into them
    check(data)    raises if the parser mishandles these bytes
    run(value)     parses one input, and returns whether it was taken
    SIZE, SHAPES   by name, functions from a size to an input; each is timed at SIZE and ten times that
    MOST_SECONDS   optionally, the processor time that a shape may take at the larger size
    PAST_LIMITS    by name, functions that make an input which must not be taken
"""

import argparse
import importlib
import math
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGETS = sorted(path.stem for path in (Path(__file__).parent / "targets").glob("*.py"))
MEMORY_BYTES = 2 << 30
SECONDS_FOR_ONE_INPUT = 5
SECONDS_FOR_SCALING = 300
# Linear cost gives 10 and quadratic cost 100. The gap is for a busy machine.
WORST_RATIO = 30


def load(name):
    return importlib.import_module(f"tests.fuzz.targets.{name}")


def fuzz(name, seconds, folder):
    import atheris

    with atheris.instrument_imports(include=["askuser"]):
        target = load(name)
    corpus, words = folder / "corpus", folder / "words"
    corpus.mkdir()
    for index, seed in enumerate(target.SEEDS):
        (corpus / str(index)).write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.WORDS)
    words.write_text("".join(f'"{word}"\n' for word in escaped))
    flags = {
        "max_total_time": seconds,
        "timeout": SECONDS_FOR_ONE_INPUT,
        "max_len": 4096,
        "dict": words,
        "artifact_prefix": Path(tempfile.gettempdir()) / f"askuser-{name}-",
    }
    atheris.Setup([name, str(corpus), *(f"-{key}={value}" for key, value in flags.items())], target.check)
    atheris.Fuzz()


def cost(run, value):
    """The least processor time of three laps, each repeated until it is long enough to measure."""
    laps = []
    for _ in range(3):
        started, repeats = time.process_time(), 0
        while (elapsed := time.process_time() - started) < 0.01:
            run(value)
            repeats += 1
        laps.append(elapsed / repeats)
    return min(laps)


def scale(name):
    target, passed = load(name), True
    for shape, make in target.SHAPES.items():
        small, large = (cost(target.run, make(size)) for size in (target.SIZE, 10 * target.SIZE))
        is_quick = large / small <= WORST_RATIO and large <= getattr(target, "MOST_SECONDS", math.inf)
        passed &= is_quick
        verdict = "" if is_quick else "  FAILED"
        print(f"  {shape:<36}{large / small:6.1f}x for ten times the size{large * 1000:9.1f} ms{verdict}")
    for limit, make in target.PAST_LIMITS.items():
        value = make()
        is_taken = target.run(value)
        passed &= not is_taken
        verdict = "TAKEN" if is_taken else "refused"
        print(f"  {limit:<36}{verdict:>30}{cost(target.run, value) * 1000:9.1f} ms")
    return passed


def in_child(stage, name, seconds, patience):
    """Run one stage in a process of its own, under the caps. Gives its success and its stderr."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tests.fuzz", name, f"--seconds={seconds}", "--child", stage, folder]
        try:
            ended = subprocess.run(command, stderr=subprocess.PIPE, timeout=patience, check=False)
        except subprocess.TimeoutExpired:
            return False, f"{stage} did not end within {patience} s"
    return ended.returncode == 0, ended.stderr.decode(errors="replace")


def check_target(name, seconds):
    print(name, flush=True)
    scaled, complaint = in_child("scale", name, seconds, SECONDS_FOR_SCALING)
    print(complaint, end="", flush=True)
    if not seconds:
        return scaled
    fuzzed, log = in_child("fuzz", name, seconds, seconds + 60)
    done = re.search(r"Done (\d+) runs", log)
    progress = r"(?m)^(#\d+\t|INFO: ).*\n"
    print(
        f"  {int(done[1]):,} inputs, no fault" if fuzzed and done else re.sub(progress, "", log), flush=True
    )
    return scaled and fuzzed


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__.splitlines()[0])
    parser.add_argument(
        "targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)}; all by default"
    )
    parser.add_argument(
        "--seconds", type=int, default=40, help="of fuzzing for each target; 0 for scaling alone"
    )
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if unknown := set(given.targets) - set(TARGETS):
        parser.error(f"unknown target {min(unknown)!r}: the targets are {', '.join(TARGETS)}")
    if not given.child:
        verdicts = [check_target(name, given.seconds) for name in given.targets or TARGETS]
        return all(verdicts)
    stage, folder = given.child
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    if stage == "scale":
        return scale(given.targets[0])
    return fuzz(given.targets[0], given.seconds, Path(folder))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
