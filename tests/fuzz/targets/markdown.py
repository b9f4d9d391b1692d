"""A model's text as Markdown and as a preview. The first byte is the width."""

from askuser._view.content.code import preview_rows
from askuser._view.content.prose import prose_rows, split_question
from askuser._view.rows import Row
from tests.view.texts import DIFF, MARKUP, PLAN, check_rows, has_table, hidden, undrawn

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
        assert not undrawn(text, next(drawn(text, 20_000)) if has_table(rows) else rows)


def run(text):
    return any(list(drawn(text, 74)))


def filled(unit, before=""):
    return lambda size: before + unit * (size // len(unit))


def table(columns, rows):
    return "|a" * columns + "|\n" + "|-" * columns + "|\n" + rows


def nested_list(size):
    return "".join(" " * (2 * (line % 20)) + "- a\n" for line in range(size // 23))


SIZE = 2000
# A shape is drawn whole, which may be 10,000 rows. That is ten times as many as are printed of a plan.
MOST_SECONDS = 2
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
    "a table of ever more columns": lambda size: table(size // 5, "x\n" * 98),
    "tables of the most columns": filled(table(20, "x\n" * 98) + "\n"),
    "markup in every cell": filled(table(8, ("|*a*" * 8 + "|\n") * 25) + "\n"),
    "long cells": filled(table(2, ("|" + "a " * 450 + "|b|\n") * 2) + "\n"),
    "a list": filled("- a\n"),
    "a numbered list with markup": filled("1. **a** `b`\n"),
    "a list that nests ever deeper": nested_list,
    "list markers on one line": filled("- " * 40 + "a\n"),
    "a quotation's lazy lines": filled("> " * 19 + "a\n" + "b\n" * 99),
    "nested emphasis": filled("**a " * 10 + "b** " * 10 + "\n\n"),
    "nested links": filled("[" * 50 + "a" * 200 + "](http://a)" * 50 + "\n\n"),
    "runs of backticks": filled("".join("`" * run + "a" for run in range(1, 60)) + "\n\n"),
    "invisible characters": filled("a\u200b"),
    "combining marks": filled("\u0301", "a"),
    "addresses on one line": filled("https://e.org/a "),
    "brackets after an address": filled(")", "https://e.org/"),
    "spaces": filled(" ", "```\n```\n"),
    "Japanese": filled("日本語、"),
}
PAST_LIMITS = {}
