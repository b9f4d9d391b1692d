"""Markdown as models write it, and what must hold however it is drawn."""

import io
import re
from collections import Counter

from rich.console import Console

from askuser._terminal.output.ansi import Ansi
from askuser._view.cells import harmless, width_of
from askuser._view.content.languages import is_language
from askuser._view.invisible import is_all_visible
from askuser._view.theme import STYLES

DIFF = """\
--- a/session.py
+++ b/session.py
@@ -14,3 +14,4 @@
 def refresh(self):
-    self.token = fetch()
+    with self.lock:
+        self.token = fetch()  # early, so that a slow request never sees a stale token"""

PLAN = """\
# Move sessions to Redis

They live in `app/__init__.py`, so a restart logs **everyone** out. See [why](https://example.com/42).

1. Write the store:
   ```python
   def get(key: str) -> bytes:
       return client.get(f"session:{key}")
   ```
1. Switch over
   - behind a *flag*
   - ~~all at once~~ by region

> Nothing is deleted.

| Store | Latency |
|---|--:|
| Memory | 0.01 ms |
| Redis | 0.4 ms |

---
""" + "".join(f"- check c{number}\n" for number in range(49))

MARKUP = [
    *[
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "    ",
        "\t",
        "\r",
        "word",
        "Ab9 ",
        "x" * 45,
        "漢字。",
        "é",
        "😀",
        "\u3000",
    ],
    *["*", "**", "_", "__", "`", "``", "~~", "\\", "&amp;", "&#65;", "<div>", "<!-- no -->", "[red]", "!"],
    *[
        "# ",
        "## ",
        "- ",
        "+ ",
        "* ",
        "> ",
        "1. ",
        "7) ",
        "---",
        "===",
        "|",
        "| a | b |\n|-|-:|\n",
        "| c | d | e |",
    ],
    *["```", "\n```\n", "\n```py\n", "\n```diff\n", "\n```make\n", "\n~~~json\n", "@@ -1 +1 @@\n", '"', "'"],
    *["[", "]", "(", ")", "](", "[t](https://e.org/p)", '[t](http://e.org "T")', "[r]: http://e.org/r"],
    *["https://e.org/", "file:///etc", "\x1b]8;;http://bad\x1b\\", "\x1b[2J", "\x07", "\x9c", "\0", "\u202e"],
    *["/*", "❌", "\\|", "$", ";", "=", "***", "* * *", "\n```DROP\n", "\u200b", "\u200d", "\U000e0061", "ه"],
]
_OURS = re.compile(r"\x1b\[[0-9;]*m|\x1b\]8;(?:id=[\w-]+;(?i:https?)://[!-~]+|;)\x1b\\")
_LANGUAGE = re.compile(r"(?m)(```+|~~~+)[^\S\n]*[\w+#.-]{1,20}(?=[^\S\n]*$)")


def written(rows):
    console = Console(file=io.StringIO(), force_terminal=True, color_system="standard", legacy_windows=False)
    return Ansi(console, STYLES, ascii=False).lines(rows)


def check_rows(rows, width):
    """None is too wide, and a terminal is sent only styles and web links."""
    assert all(width_of(row.text) <= width and harmless(row.text) == row.text for row in rows)
    assert _OURS.sub("", written(rows)) == "".join(row.text + "\n" for row in rows)


def hidden(source, shown):
    """The letters and digits of `source` that `shown` has too few of, a fence's language aside."""
    return Counter(filter(str.isalnum, _LANGUAGE.sub("", source))) - Counter(shown)


def _without_fence(line):
    lead, info = line[1], line[2].strip()
    return lead + ("" if is_language(info.lower()) else info)


def must_be_drawn(source):
    """`source` without what docs/keys.md says that drawing may drop."""
    text = source.replace("\r\n", "\n")
    text = re.sub(r"(?m)^([ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?)(?:```+|~~~+)(.*)$", _without_fence, text)
    text, rules = re.subn(r"(?m)^(?=.*-)(?:[-|:]|[^\S\n])+$", "", text)
    if rules:
        text = re.sub(r"(?<!\\)\|", "", text)
    text = re.sub("`.*`", lambda spans: spans[0].replace("`", ""), text)
    if source.count("**") > 1:
        text = text.replace("**", "")
    if "](http" in source.lower():
        text = re.sub(r"(?i)\[|\](?=\(http)", "", text)
    return "".join(text.split())


def _stands_for(drawn, character):
    is_sign = drawn == "\ufffd" or "␀" <= drawn <= "␡"
    return (
        drawn == character
        or (drawn == "•" and character in "-*")
        or (is_sign and not is_all_visible(character))
    )


def undrawn(source, rows):
    """The rest of `source` from the first character that `rows` should show next, and do not."""
    wanted, shown = must_be_drawn(source), iter("".join(row.text for row in rows))
    for index, character in enumerate(wanted):
        if not any(_stands_for(drawn, character) for drawn in shown):
            return wanted[index:]
    return ""


def has_table(rows):
    """A table's cells wrap side by side, so its characters are in order only where it has room."""
    return any("┼" in row.text for row in rows)


# What comes first, and a unit to repeat after it. Each makes some lexer's regular expressions backtrack.
AWKWARD_CODE = [
    *[("", unit) for unit in "a1.*/\\\"'`<([{$#-:=@&%,?"],
    *[("", "a" + unit) for unit in (" ", "\n", ".", "(", "<", "[", "*", ":", "::", ",", "=", " b(", " b()")],
    *[("", unit) for unit in ("/*", "/**/", "1.", '\\"', "${", "$(", "<a ", "<<a\n", "#\n", "//\n", "- ")],
    *[("", unit) for unit in ("a" + " " * 79, "a" + " \n" * 39, "a" + " " * 399 + "\n", "a" * 99 + " ")],
    *[('"', "\\\\"), ('"', "\\\n"), ("a ", "//\\\n"), ("a f()", "/**/ "), ("RUN ", "\\\n"), ("/", "[a")],
]


def repeated_code(before, unit, size):
    """About `size` characters, in lines that are just short enough to be given to a lexer."""
    line = unit if "\n" in unit else unit * (390 // len(unit)) + "\n"
    # `before` comes again every 900 characters, so that each piece that a lexer is given has it.
    block = before + line * max(1, 900 // len(line))
    return (block * (size // len(block) + 1))[:size] + "!"
