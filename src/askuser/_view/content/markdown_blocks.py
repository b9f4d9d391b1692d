"""Headings, lists, quotations, rules and tables, from Rich's Markdown parser.

The parser only says what each line is. Its indentation, number and line break come from the source, and
a line that is none of these is drawn as it was written. Rich's own `Markdown` would join lines, number
lists anew, drop HTML and cut table cells short.
"""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from askuser._view.cells import harmless
from askuser._view.content.inline import inline_spans
from askuser._view.content.links import linked
from askuser._view.content.table import table_rows
from askuser._view.rows import Span, Spans, hanging_spans

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
# Older parsers have no `text_join`.
_PARSER.disable(["inline", "text_join", "reference", "lheading"], ignoreInvalid=True)
_LEAVES = ("paragraph_open", "heading_open", "hr", "table_open")


def block_rows(text: str, style: str, width: int, *, continues: bool) -> Iterator[Spans]:
    """`continues` says that text came before, so that an indented start may be inside a list."""
    lines = [harmless(line) for line in text.split("\n")]
    indent = _indent(next((line for line in lines if line.strip()), "")) if continues else 0
    tokens = _PARSER.parse("\n".join([line[min(indent, _indent(line)) :] for line in lines]))
    # A minus is no bullet in a diff, nor beside a plus: that may be for and against.
    bullets = "*" if "@@ " in text or any(token.markup == "+" for token in tokens) else "*-"
    done = 0
    for at, token in enumerate(tokens):
        if token.type not in _LEAVES or not token.map:
            continue
        first, end = token.map
        if rows := _leaf_rows(tokens, at, lines[first:end], style, width, bullets):
            yield from _as_written(lines[done:first], style, width)
            yield from rows
            done = end
    yield from _as_written(lines[done:], style, width)


def _leaf_rows(
    tokens: Sequence[Token], at: int, lines: Sequence[str], style: str, width: int, bullets: str
) -> list[Spans]:
    """No rows if the lines are better drawn as they were written."""
    token = tokens[at]
    if token.type == "table_open":
        return table_rows(tokens[at:], lines, style, width)
    if token.type == "hr":
        return [] if token.level else [(("─" * width, "border"),)]
    content, text_style = tokens[at + 1].content, style
    if token.type == "heading_open":
        leads, texts = [lines[0].partition("#")[0]], [content]
        text_style = "main_heading" if token.tag == "h1" else "heading"
    else:
        texts = [line.strip() for line in content.split("\n")]
        leads = [line[: line.rfind(text)] for line, text in zip(lines, texts, strict=False)]
    if len(texts) != len(lines) or not all(texts) or max(map(len, leads)) > width // 2:
        return []
    drawn = _split_lines(inline_spans("\n".join(texts), text_style, markdown=True))
    return [
        row
        for lead, spans in zip(leads, drawn, strict=True)
        for row in _beside_lead(lead, spans, style, width, bullets)
    ]


def _beside_lead(lead: str, spans: Spans, style: str, width: int, bullets: str) -> Iterator[Spans]:
    # A quotation keeps its `>`, which at the start of a line may as well mean "more than".
    style = "border" if ">" in lead else style
    first = re.sub(f"[{bullets}]", "•", lead)
    return hanging_spans(((first, style),), spans, width, follow=((re.sub("[^>]", " ", lead), style),))


def _as_written(lines: Sequence[str], style: str, width: int) -> Iterator[Spans]:
    for line in lines:
        yield from hanging_spans((), linked(((line, style),)), width)


def _split_lines(spans: Spans) -> list[Spans]:
    lines: list[list[Span]] = [[]]
    for text, style in spans:
        first, *others = text.split("\n")
        lines[-1].append((first, style))
        lines += [[(other, style)] for other in others]
    return [tuple(line) for line in lines]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
