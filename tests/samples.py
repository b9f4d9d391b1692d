"""The Python samples in the README and the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def samples(*, calling_a_model):
    """Each sample's source, by page and number. Those that call a model run with the integrations."""
    return {
        f"{page.name}-{number}": source
        for page in PAGES
        for number, source in enumerate(
            re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M), 1
        )
        if ("import openai" in source) == calling_a_model
    }
