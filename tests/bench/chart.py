"""The benchmark's chart."""

import matplotlib
from matplotlib.figure import Figure

from tests.bench.measures import LIBRARIES
from tests.bench.report import COMPARED

_OURS, _THEIRS, _INK = "#0969da", "#afb8c1", "#1f2328"
_STYLE = {"font.size": 10, "text.color": _INK, "svg.hashsalt": "askuser", "svg.fonttype": "path"}


def draw(figures, path):
    with matplotlib.rc_context(_STYLE):
        # The chart has a white background, so that it is legible on a dark page too.
        chart = Figure(figsize=(9, 6.6), facecolor="white", layout="constrained")
        chart.get_layout_engine().set(w_pad=0.15, h_pad=0.12)
        chart.suptitle("One question with four options, at 80×30. Shorter is better.", fontsize=12)
        for axes, measure in zip(chart.subplots(3, 2).flat, COMPARED, strict=True):
            _bars(axes, measure, measure.values(figures))
        chart.savefig(path, metadata={"Date": None, "Title": "askuser beside five prompt libraries"})


def _bars(axes, measure, values):
    names = sorted(LIBRARIES, key=values.get, reverse=True)
    lengths = [values[name] for name in names]
    bars = axes.barh(names, lengths, height=0.7, color=[_OURS if n == "askuser" else _THEIRS for n in names])
    numbers = axes.bar_label(bars, [measure.number(length) for length in lengths], padding=4)
    for text in (numbers, axes.get_yticklabels()):
        text[names.index("askuser")].set(fontweight="bold", color=_OURS)
    axes.set_title(f"{measure.title}, {measure.unit}", loc="left", fontsize=10, fontweight="bold")
    axes.set(xlim=(0, max(lengths) * 1.15), xticks=[], frame_on=False)
    axes.tick_params(length=0)
