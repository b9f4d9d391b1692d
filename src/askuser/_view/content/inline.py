"""A label, a description or a paragraph as spans."""

import re

from askuser._view.cells import lines_of
from askuser._view.content.links import linked
from askuser._view.rows import Spans

_MARKUP = re.compile(r"`[^`]+`|\*[^\s*./][^*]*(?<!\s)\*|~~[^\s~][^~]*~~|\]\(<?(?i:http)")
# Some runs of brackets cost the parser far more than their length.
_LONGEST_PARSED = 4000


def inline_spans(text: str, style: str, *, markdown: bool) -> Spans:
    """With code spans, emphasis and links."""
    text = lines_of(text)
    return linked(_parsed(text, style, code_only=False)) if markdown else ((text, style),)


def label_spans(text: str, style: str, *, markdown: bool) -> Spans:
    """With code spans alone."""
    text = lines_of(text)
    return _parsed(text, style, code_only=True) if markdown and "`" in text else ((text, style),)


def _parsed(text: str, style: str, *, code_only: bool) -> Spans:
    if not _MARKUP.search(text):
        return ((text, style),)
    from askuser._view.content.markdown_inline import parse

    if len(text) <= _LONGEST_PARSED and (spans := parse(text, style, code_only=code_only)):
        return spans
    if "\n" not in text:
        return ((text, style),)
    lines = [(("\n", style), *_parsed(line, style, code_only=code_only)) for line in text.split("\n")]
    return tuple(span for line in lines for span in line)[1:]
