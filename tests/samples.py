"""The Python samples in the README and the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDE = ROOT / "docs" / "guide.md"
# The samples in the guide's steps are named files that import each other, so they have tests of their own.
_FILE_NAME = re.compile(r"# (\w+\.py)\n")


def samples(*, calling_a_model):
    """Each sample's source, by page and number. Those that call a model run with the integrations."""
    return {
        f"{page.name}-{number}": source
        for page in PAGES
        for number, source in enumerate(_blocks("python", page.read_text("utf-8")), 1)
        if not _FILE_NAME.match(source) and ("import openai" in source) == calling_a_model
    }


def follow_the_guide(folder, *, to_step):
    """Write the files that a reader has after that step, and return the output that it shows."""
    steps = re.findall(r"^## \d+\. .*?(?=^## )", GUIDE.read_text("utf-8"), re.S | re.M)
    for source in _blocks("python", "".join(steps[:to_step])):
        (folder / _FILE_NAME.match(source)[1]).write_text(source, "utf-8")
    return "".join(_blocks("text", steps[to_step - 1])).rstrip()


def _blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)
