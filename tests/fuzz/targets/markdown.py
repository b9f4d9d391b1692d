"""A model's text as Markdown and as a preview. The first byte is the width."""

from askuser._view.content.code import preview_rows
from askuser._view.content.prose import prose_rows, split_question
from askuser._view.rows import Row
from tests.view.texts import DIFF, MARKUP, PLAN, check_rows, hidden

SEEDS = [b"(" + each.encode() for each in (PLAN[:500], DIFF, "".join(MARKUP), '```json\n{"a": [1]}\n```')]
WORDS = MARKUP


def drawn(text, width):
    for rows in (prose_rows(text, "prose", width, markdown=True), preview_rows(text, width, markdown=True)):
        yield [Row(spans) for spans in rows]


def check(data):
    width, text = 16 + sum(data[:1]) % 90, data[1:].decode(errors="replace")
    assert "".join("".join(split_question(text)).split()) == "".join(text.split())
    for rows in drawn(text, width):
        check_rows(rows, width)
        assert not hidden(text, "".join(row.text for row in rows))


def run(text):
    return any(list(drawn(text, 74)))


def filled(unit, before=""):
    return lambda size: before + unit * (size // len(unit))


SIZE = 8000
SHAPES = {
    "a plan": filled(PLAN),
    "a diff": filled(DIFF),
    "highlighted code": filled("x = f(1, 'a')  # b\n", "```py\n"),
    "a string that never closes": filled('"a\\\n', "```js\n"),
    "fences": filled("```\n"),
    "fences that never close": filled("~~~a\n"),
    "backticks": filled("`"),
    "stars": filled("*a "),
    "emphasis on every line": filled("*a* **b** `c`\n"),
    "brackets": filled("[" * 60 + "](http\n"),
    "nested quotations": filled("> " * 40 + "a\n"),
    "a table": filled("| a | b |\n", "| A | B |\n|-|-|\n"),
    "addresses on one line": filled("https://e.org/a "),
    "brackets after an address": filled(")", "https://e.org/"),
    "spaces": filled(" ", "```\n```\n"),
    "Japanese": filled("日本語、"),
}
PAST_LIMITS = {}
