"""From the laps' figures to medians, verdicts and tables."""

from collections.abc import Callable
from statistics import mean, median
from typing import NamedTuple

from tests.bench.inbox import MANY
from tests.bench.measures import COMMAND, ECHO, FIRST_VISITS, FLOOR, IDLE_SECONDS, LIBRARIES, PEERS

_MEASURABLE_CPU = 0.001
_A_FEW_FRAMES = 5
# Peak memory counts mapped libraries, and varies by this much between runs.
_LEVEL = 1.05
_LONG_QUESTION_MS, _LONG_QUESTION_MB = 470, 127
# No call may take over 1 s where a plain one starts in 0.25 s, so its time is counted in plain starts.
_SLOWEST_STARTS, _SLOWEST_MB = 4, 100


class Figures:
    def __init__(self):
        self.laps = {}
        self.imported = None

    def add(self, group, subject, figures):
        self.laps.setdefault((group, subject), []).append(figures)

    def has(self, group):
        return any(key[0] == group for key in self.laps)

    def of(self, group, subject, name):
        """The median over the laps; for a run of keys, one for each key."""
        values = [lap[name] for lap in self.laps[group, subject]]
        if isinstance(values[0], list):
            return [median(key) for key in zip(*values, strict=True)]
        return median(values)


class Measure(NamedTuple):
    title: str
    unit: str
    decimals: int
    group: str
    name: str
    convert: Callable

    def values(self, figures):
        subjects = [each for group, each in figures.laps if group == self.group]
        return {each: self.convert(figures.of(self.group, each, self.name)) for each in subjects}

    def number(self, value):
        return f"{value:,.{self.decimals}f}"


def _ms(seconds):
    return seconds * 1000


def _mb(size):
    return size / 1e6


def _first_visit(keys):
    return _ms(median(keys[:FIRST_VISITS]))


def _revisit(keys):
    return _ms(median(keys[FIRST_VISITS:]))


HOST = Measure("Call to paint, every prompt built on the clock", "ms", 2, "host", "library", _ms)
HOST_AHEAD = Measure("Call to paint, peers' prompts built ahead", "ms", 2, "host", "prompt", _ms)
HOST_BARE = Measure("Call to paint, nothing built ahead", "ms", 2, "host", "nothing", _ms)
COLD = Measure("Cold start to a first key's effect", "ms", 0, "cold", "start", _ms)
FIRST_VISIT = Measure("Arrow key to a new row", "ms", 2, "race", "keys", _first_visit)
REVISIT = Measure("Arrow key to a row seen before", "ms", 2, "race", "keys", _revisit)
BYTES = Measure("Written for an arrow key", "bytes", 0, "race", "bytes", mean)
MEMORY = Measure("Peak memory", "MB", 1, "race", "memory", _mb)
IDLE_BYTES = Measure(f"Written in {IDLE_SECONDS} s of waiting", "bytes", 0, "idle", "bytes", int)
IDLE_CPU = Measure(f"CPU in {IDLE_SECONDS} s of waiting", "ms", 1, "idle", "cpu", _ms)
COMPARED = (FIRST_VISIT, REVISIT, COLD, HOST_AHEAD, BYTES, MEMORY)


def tables(figures):
    """The main targets, the libraries side by side, and the other targets, as Markdown."""
    subjects = (*LIBRARIES, FLOOR, ECHO)
    beside = _side_by_side(figures, (*COMPARED, HOST, HOST_BARE, IDLE_BYTES, IDLE_CPU), subjects)
    targets = ["Measure", "askuser", "Target", "Verdict"]
    parts = [
        ("Main targets", targets, list(_main_targets(figures))),
        ("Side by side", ["", *subjects], beside),
        ("Other targets", targets, list(_other_targets(figures))),
    ]
    return "\n\n".join(f"## {title}\n\n{_table(header, rows)}" for title, header, rows in parts if rows)


def manual_table(figures):
    """The libraries side by side, as docs/performance.md shows them."""
    return _table(["Measure", *LIBRARIES], _side_by_side(figures, COMPARED, LIBRARIES))


def _side_by_side(figures, measures, subjects):
    return [
        [
            f"{measure.title}, {measure.unit}",
            *(measure.number(values[each]) if each in values else "" for each in subjects),
        ]
        for measure in measures
        if (values := measure.values(figures))
    ]


def _main_targets(figures):
    sections = [
        ("race", _arrows),
        ("cold", _cold),
        ("host", _host),
        ("spans", _spans),
        ("race", _bytes_and_memory),
    ]
    for group, rows in sections:
        if figures.has(group):
            yield from rows(figures)


def _other_targets(figures):
    sections = [
        ("transcript", _transcript),
        ("history", _history),
        ("slowest", _slowest),
        ("race", _arrows_to_floor),
        ("cold", _other_cold_starts),
        ("large", _large),
        ("text", _text),
        ("question", _question),
        ("idle", _idle),
        ("inbox", _inbox),
    ]
    for group, rows in sections:
        if figures.has(group):
            yield from rows(figures)
    if figures.imported is not None:
        heavy = [name for name in ("rich", "pydantic") if name in figures.imported]
        loads = ", ".join(f"`{name}`" for name in heavy or figures.imported)
        yield "Modules that `import askuser` loads", loads, "neither Rich nor pydantic", _verdict(not heavy)


def _arrows(figures):
    for measure in (FIRST_VISIT, REVISIT):
        yield _against_best_peer(figures, measure, 1)


def _cold(figures):
    yield _against(figures, COLD, "questionary", 1)


def _host(figures):
    yield _against_best_peer(figures, HOST, 0.5)
    yield _against_best_peer(figures, HOST_AHEAD, None)
    yield _against_best_peer(figures, HOST_BARE, None)


def _spans(figures):
    spans, plain = (_ms(figures.of("spans", subject, "paint")) for subject in ("code spans", "plain"))
    yield _scaling("A process's first call with code spans", spans, plain, "plain", 2)


def _bytes_and_memory(figures):
    yield _against(figures, BYTES, "questionary", 0.59)
    yield _against(figures, MEMORY, "questionary", _LEVEL)


def _transcript(figures):
    for title, name in (("Arrow key", "arrows"), ("Typed key", "keys")):
        kept, unkept = (_ms(median(figures.of("transcript", each, name))) for each in ("with", "without"))
        yield _scaling(f"{title} with a transcript", kept, unkept, "without", 1.1)


def _history(figures):
    long, short = (_ms(figures.of("history", size, "cpu")) for size in ("long", "short"))
    shown = _ratio(long, short, "3 records", "ms")
    yield "CPU to search 100,000 records", shown, "≤ 1000 ms", _verdict(long <= 1000)


def _slowest(figures):
    start = _ms(figures.of("slowest", "plain", "paint"))
    for title, name in (("cold start to paint", "paint"), ("a key", "key"), ("its read-back", "read-back")):
        slowest = _ms(figures.of("slowest", "slowest", name))
        yield _scaling(f"Slowest call: {title}", slowest, start, "a plain start", _SLOWEST_STARTS)
    peak = _mb(figures.of("slowest", "slowest", "memory"))
    yield "Slowest call: peak memory", f"{peak:.0f} MB", f"≤ {_SLOWEST_MB} MB", _verdict(peak <= _SLOWEST_MB)


def _arrows_to_floor(figures):
    for measure in (FIRST_VISIT, REVISIT):
        yield _against(figures, measure, ECHO, 2, kind="aim: ")


def _other_cold_starts(figures):
    yield _against(figures, COLD, FLOOR, 1, kind="aim: ")
    values = COLD.values(figures)
    yield _scaling(f"The same for `{COMMAND}`", values[COMMAND], values["questionary"], "questionary", 1)


def _large(figures):
    def paint(subject, which="paint"):
        return _ms(figures.of("large", subject, which))

    def keys(subject):
        return figures.of("large", subject, "keys")

    first = paint("plain", "first")
    yield _scaling("A later call to its paint", paint("plain"), first, "the first")
    for kind, title in (("preview", "highlighted previews"), ("plan", "a Markdown plan")):
        short, long = f"short {kind}", f"long {kind}"
        yield _scaling(f"Paint with {title} of 5,000 lines", paint(long), paint(short), "50 lines", 3)
        yield _scaling(f"A process's first call with {title}", paint(short, "first"), first, "plain")
    new, seen = _first_visit(keys("plain")), _revisit(keys("plain"))
    for title, large, plain in (
        ("Arrow key to a new 5,000-line preview", _first_visit(keys("long preview")), new),
        ("Arrow key to one seen before", _revisit(keys("long preview")), seen),
        ("Arrow key under a 5,000-line plan", _first_visit(keys("long plan")), new),
        ("Arrow key among 1,000 options, median", _ms(median(keys("options"))), new),
        ("Arrow key among 1,000 options, mean", _ms(mean(keys("options"))), new),
    ):
        yield _scaling(title, large, plain, "plain", 2)


def _text(figures):
    empty, full = (_ms(median(figures.of("text", size, "keys"))) for size in ("none", "100 KB"))
    yield _scaling("Typed key after 100 KB", full, empty, "no text", 2)
    small, large = (_ms(figures.of("text", size, "paste")) for size in ("100 KB", "1 MB"))
    yield _scaling("1 MB paste", large, small, "100 KB", 12)
    frames = max(lap["frames"] for lap in figures.laps["text", "1 MB"])
    yield "Frames for a 1 MB paste", str(frames), f"≤ {_A_FEW_FRAMES}", _verdict(0 < frames <= _A_FEW_FRAMES)


def _question(figures):
    for title, name, convert, unit, most in (
        ("cold start to paint", "paint", _ms, "ms", _LONG_QUESTION_MS),
        ("peak memory", "memory", _mb, "MB", _LONG_QUESTION_MB),
    ):
        long, short = (convert(figures.of("question", size, name)) for size in ("long", "short"))
        shown = _ratio(long, short, "one line", unit)
        yield f"Question of 300,000 lines: {title}", shown, f"< {most} {unit}", _verdict(long < most)


def _idle(figures):
    written, cpu = (figures.of("idle", "askuser", name) for name in ("bytes", "cpu"))
    yield (
        f"{IDLE_SECONDS} s of waiting",
        f"{written} bytes, {_ms(cpu):.2f} ms of CPU",
        f"0 bytes, < {_ms(_MEASURABLE_CPU):g} ms",
        _verdict(not written and cpu < _MEASURABLE_CPU),
    )


def _inbox(figures):
    def ms(name):
        return _ms(figures.of("inbox", "askuser", name))

    yield _scaling(f"`askuser inbox --list` with {MANY} waiting", ms("many"), ms("one"), "one", 2)
    for title, name, most in (
        ("From enter in the inbox to the agent", "answer", 100),
        (f"CPU of the busiest agent in {IDLE_SECONDS} s of waiting", "agent cpu", _ms(_MEASURABLE_CPU)),
        (f"CPU of the inbox in {IDLE_SECONDS} s of waiting", "inbox cpu", _ms(IDLE_SECONDS / 100)),
    ):
        yield title, f"{ms(name):.1f} ms", f"< {most:g} ms", _verdict(ms(name) < most)


def _against(figures, measure, other, most, *, kind="", remark=""):
    values = measure.values(figures)
    ratio = values["askuser"] / values[other]
    judged = (f"{kind}≤ {most}", _verdict(ratio <= most)) if most else ("none", "")
    return measure.title, f"{ratio:.2f} × {other}{remark}", *judged


def _against_best_peer(figures, measure, most):
    best = min(PEERS, key=measure.values(figures).get)
    return _against(figures, measure, best, most, remark=", the best peer")


def _scaling(title, large, small, baseline, most=None):
    judged = (f"≤ {most}", _verdict(large / small <= most)) if most else ("none", "")
    return title, _ratio(large, small, baseline, "ms"), *judged


def _ratio(large, small, baseline, unit):
    decimals = 2 if small < 10 else 0
    return f"{large / small:.2f} × {baseline} ({large:.{decimals}f} and {small:.{decimals}f} {unit})"


def _verdict(is_met):
    return "met" if is_met else "missed"


def _table(header, rows):
    """Padded, so that it reads in a terminal too."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
