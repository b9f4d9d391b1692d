"""Quick looks at a text, which tell whether the code that draws listings and diffs is needed at all."""

import re

# The pattern is compiled on first use, since most calls have no diff.
DIFF_HEADING = r"(?m)^(?:diff --git |@@ .*@@|--- .*\n\+\+\+ )"
# Only this many characters at the start of a text are looked at to decide whether it is a diff.
DIFF_SAMPLE = 2000


def has_fence(text: str) -> bool:
    return "```" in text or "~~~" in text


def begins_as_diff(text: str) -> bool:
    return text.startswith(("diff ", "@@ ", "--- ")) and bool(re.match(DIFF_HEADING, text[:DIFF_SAMPLE]))
