"""Headings, lists, quotations, rules and tables, as found by the Markdown parser.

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
from askuser._view.content.table import MOST_COLUMNS, table_rows
from askuser._view.rows import Layered, Span, Spans, hanging_spans
from askuser._view.theme import GLYPH

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
# Older versions of the parser have no `text_join` rule.
_PARSER.disable(["inline", "text_join", "reference", "lheading"], ignoreInvalid=True)
_LEAVES = ("paragraph_open", "heading_open", "hr", "table_open")
_HEADING_LEAD = re.compile(r"[^#]*#+ *")
# A star that no word follows may be a wildcard, as in the crontab line `* 5 * * * job`.
_STAR_AS_WILDCARD = re.compile(r"^[ >]*\* +(?![^\W\d]|\*\*?[\w`]|[ `\[])", re.M)


def block_rows(text: str, style: str, width: int, *, continues: bool) -> Iterator[Spans]:
    """Markdown `text` as rows.

    `continues` says that other text came before, so an indented first line may be inside a list.
    """
    lines = [harmless(line) for line in text.split("\n")]
    tokens = _parsed(lines, continues=continues)
    bullets = _bullets(text, tokens)
    done = 0
    for index, token in enumerate(tokens):
        if token.type not in _LEAVES or not token.map:
            continue
        first, end = token.map
        if rows := _leaf_rows(tokens, index, lines[first:end], style, width, bullets):
            yield from _as_written(lines[done:first], style, width)
            yield from rows
            done = end
    yield from _as_written(lines[done:], style, width)


def _parsed(lines: Sequence[str], *, continues: bool) -> list[Token]:
    indent = _indent(next((line for line in lines if line.strip()), "")) if continues else 0
    # The parser pads every row of a table to the header's length, which is slow for a very wide one.
    # Hiding the pipes of such a line makes the parser read it as a paragraph.
    narrow = (line.replace("|", "!") if line.count("|") > MOST_COLUMNS + 1 else line for line in lines)
    return _PARSER.parse("\n".join([line[min(indent, _indent(line)) :] for line in narrow]))


def _bullets(text: str, tokens: Sequence[Token]) -> str:
    """The list markers that can be drawn as `•` in this text, because they can mean nothing else."""
    # A minus means "removed" in a diff, and may mean "against" beside a plus.
    minus_has_meaning = "@@ " in text or any(token.markup == "+" for token in tokens)
    return ("" if minus_has_meaning else "-") + ("" if _STAR_AS_WILDCARD.search(text) else "*")


def _leaf_rows(
    tokens: Sequence[Token], index: int, lines: Sequence[str], style: str, width: int, bullets: str
) -> list[Spans]:
    """The rows of the block at `tokens[index]`, or none if its `lines` should be drawn as written."""
    token = tokens[index]
    if token.type == "table_open":
        return table_rows(lines, style, width)
    if token.type == "hr":
        # Only dashes make a rule. Markdown would also take `* * * * *`, which is a crontab schedule.
        return [] if token.level or lines[0].strip().strip("-") else [(("─" * width, "border"),)]
    if token.type == "heading_open":
        # A heading keeps its `#`, which may as well begin a comment or stand for "number".
        lengths = [len(lead) for lead in _HEADING_LEAD.findall(lines[0])[:1]]
        text_style = "main_heading" if token.tag == "h1" else "heading"
    else:
        parsed = tokens[index + 1].content.split("\n")
        lengths = [len(line.rstrip()) - len(text.strip()) for line, text in zip(lines, parsed, strict=False)]
        text_style = style
    texts = [line[length:].rstrip() for line, length in zip(lines, lengths, strict=False)]
    if len(texts) != len(lines) or not all(texts) or max(lengths) > width // 2:
        return []
    drawn = _split_lines(inline_spans("\n".join(texts), text_style, markdown=True))
    return [
        row
        for line, length, spans in zip(lines, lengths, drawn, strict=True)
        for row in _beside_lead(line[:length], spans, style, width, bullets)
    ]


def _beside_lead(lead: str, spans: Spans, style: str, width: int, bullets: str) -> Iterator[Spans]:
    """Wrap `spans` beside `lead`, which is the line's indentation with its `>`, `#` or list markers."""
    # A quotation keeps its `>`, which at the start of a line may as well mean "more than".
    style = "border" if ">" in lead else style
    markers = re.findall("[-*+]", lead)
    first: Span = lead, style
    if len(markers) == 1 and markers[0] in bullets:
        first = lead.replace(markers[0], "•"), Layered((GLYPH, style))
    return hanging_spans((first,), spans, width, follow=((re.sub("[^>]", " ", lead), style),))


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
