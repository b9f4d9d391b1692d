"""From the laps' figures to medians, verdicts and tables."""

from collections.abc import Callable
from statistics import mean, median
from typing import NamedTuple

from tests.bench.measures import ECHO, FIRST_VISITS, FLOOR, IDLE_SECONDS, LIBRARIES, PEERS

_MEASURABLE_CPU = 0.001
_A_FEW_FRAMES = 5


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
        subjects = [each for each in (*LIBRARIES, FLOOR, ECHO) if (self.group, each) in figures.laps]
        return {each: self.convert(figures.of(self.group, each, self.name)) for each in subjects}

    def number(self, value):
        return f"{value:,.{self.decimals}f}"


def _ms(seconds):
    return seconds * 1000


def _first_visit(keys):
    return _ms(median(keys[:FIRST_VISITS]))


def _revisit(keys):
    return _ms(median(keys[FIRST_VISITS:]))


START = Measure("Process start to first paint", "ms", 0, "race", "start", _ms)
WARM = Measure("Import to first paint, warm host", "ms", 1, "warm", "start", _ms)
FIRST_VISIT = Measure("Arrow key to a new row", "ms", 2, "race", "keys", _first_visit)
REVISIT = Measure("Arrow key to a row seen before", "ms", 2, "race", "keys", _revisit)
BYTES = Measure("Written for an arrow key", "bytes", 0, "race", "bytes", mean)
MEMORY = Measure("Peak memory", "MB", 1, "race", "memory", lambda size: size / 1e6)
IDLE_BYTES = Measure(f"Written in {IDLE_SECONDS} s of waiting", "bytes", 0, "idle", "bytes", int)
IDLE_CPU = Measure(f"CPU in {IDLE_SECONDS} s of waiting", "ms", 1, "idle", "cpu", _ms)
COMPARED = (START, WARM, FIRST_VISIT, REVISIT, BYTES, MEMORY)


def tables(figures):
    """The targets, then the libraries side by side, as Markdown."""
    subjects = (*LIBRARIES, FLOOR, ECHO)
    beside = [
        [
            f"{measure.title}, {measure.unit}",
            *(measure.number(values[each]) if each in values else "" for each in subjects),
        ]
        for measure in (*COMPARED, IDLE_BYTES, IDLE_CPU)
        if (values := measure.values(figures))
    ]
    parts = [_table(["Measure", "askuser", "Target", "Verdict"], list(_targets(figures)))]
    return "\n\n".join([*parts, _table(["", *subjects], beside)] if beside else parts)


def _targets(figures):
    if figures.has("race"):
        for measure in (FIRST_VISIT, REVISIT):
            yield _against_best_peer(figures, measure)
            yield _against(figures, measure, ECHO, 1.5, kind="aim: ")
        yield _against_best_peer(figures, BYTES)
        yield _against(figures, START, "questionary", 1)
        yield _against(figures, START, "beaupy", 1, kind="aim: ")
        yield _against(figures, MEMORY, "questionary", 1)
    if figures.has("warm"):
        yield _against(figures, WARM, "questionary", 0.5)
    if figures.imported is not None:
        heavy = [name for name in ("rich", "pydantic") if name in figures.imported]
        loads = ", ".join(f"`{name}`" for name in heavy or figures.imported)
        yield "Modules that `import askuser` loads", loads, "neither Rich nor pydantic", _verdict(not heavy)
    if figures.has("options"):
        few, many = _first_visit(figures.of("options", "4", "keys")), figures.of("options", "1,000", "keys")
        for average in (median, mean):
            title = f"Arrow key among 1,000 options, {average.__name__}"
            yield _scaling(title, _ms(average(many)), few, "4 options", 2)
    if figures.has("text"):
        empty, full = (_ms(median(figures.of("text", size, "keys"))) for size in ("none", "100 KB"))
        yield _scaling("Typed key after 100 KB", full, empty, "no text", 2)
        small, large = (_ms(figures.of("text", size, "paste")) for size in ("100 KB", "1 MB"))
        yield _scaling("1 MB paste", large, small, "100 KB", 12)
        frames = max(lap["frames"] for lap in figures.laps["text", "1 MB"])
        yield (
            "Frames for a 1 MB paste",
            str(frames),
            f"≤ {_A_FEW_FRAMES}",
            _verdict(0 < frames <= _A_FEW_FRAMES),
        )
    if figures.has("idle"):
        written, cpu = (figures.of("idle", "askuser", name) for name in ("bytes", "cpu"))
        yield (
            f"{IDLE_SECONDS} s of waiting",
            f"{written} bytes, {_ms(cpu):.2f} ms of CPU",
            f"0 bytes, < {_ms(_MEASURABLE_CPU):g} ms",
            _verdict(not written and cpu < _MEASURABLE_CPU),
        )


def _against(figures, measure, other, most, *, kind=""):
    values = measure.values(figures)
    ratio = values["askuser"] / values[other]
    return measure.title, f"{ratio:.2f} × {other}", f"{kind}≤ {most}", _verdict(ratio <= most)


def _against_best_peer(figures, measure):
    values = measure.values(figures)
    best = min(PEERS, key=values.get)
    ratio = values["askuser"] / values[best]
    return measure.title, f"{ratio:.2f} × {best}, the best peer", "< 1", _verdict(ratio < 1)


def _scaling(title, large, small, baseline, most):
    shown = f"{large / small:.2f} × {baseline} ({large:.2f} and {small:.2f} ms)"
    return title, shown, f"≤ {most}", _verdict(large / small <= most)


def _verdict(is_met):
    return "met" if is_met else "missed"


def _table(header, rows):
    """Padded, so that it reads in a terminal too."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
