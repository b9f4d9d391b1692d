"""Highlights the words that a search of the transcript matched, in an ask's printed summary."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from askuser._view.rows import Row, Spans, hanging_spans, restyled
from askuser._view.words import Words, say

_MOST_EXCERPTS = 3
# An excerpt has this many characters on each side of the match.
_AROUND = 30


def folded(text: str) -> str:
    """`text` without the differences of case, Unicode form and spacing that a search ignores."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def with_matches(
    rows: Iterable[Row], texts: Iterable[str], wanted: list[str], words: Words, width: int
) -> Iterator[Row]:
    """`rows` with each of the case-folded words in `wanted` highlighted.

    A word may have matched a text that the rows do not show. Excerpts of those `texts` follow the rows.
    """
    unseen = list(wanted)
    for row in rows:
        unseen = [word for word in unseen if word not in folded(row.text)]
        yield Row(_highlighted(row.spans, row.text, wanted))
    lead: Spans = ((f"  {say(words, 'found')} ", "description"),)
    for excerpt in _excerpts(list(dict.fromkeys(texts)), unseen):
        yield from map(Row, hanging_spans(lead, _highlighted(((excerpt, "prose"),), excerpt, wanted), width))


def _highlighted(spans: Spans, text: str, wanted: list[str]) -> Spans:
    for word in wanted:
        offset = 0
        while found := _find(text[offset:], word):
            spans = restyled(spans, offset + found.start, offset + found.stop, "match")
            offset += found.stop
    return spans


def _excerpts(texts: list[str], wanted: list[str]) -> Iterator[str]:
    """A few excerpts for each word, unless an earlier word's excerpts already show it."""
    shown: list[str] = []
    for word in wanted:
        if word not in folded(" ".join(shown)):
            shown += islice(filter(None, (_excerpt(text, word) for text in texts)), _MOST_EXCERPTS)
    yield from shown


def _excerpt(text: str, wanted: str) -> str | None:
    if not (found := _find(text, wanted)):
        return None
    start, end = max(0, found.start - _AROUND), found.stop + _AROUND
    return "…" * (start > 0) + " ".join(text[start:end].split()) + "…" * (end < len(text))


def _find(text: str, wanted: str) -> range | None:
    """The offsets in `text` of the first match of the case-folded word `wanted`."""
    offset = folded(text).find(wanted)
    if offset < 0:
        return None
    # Folding can change a text's length (ß becomes ss), so offsets in the folded text are mapped back.
    start, end = (
        bisect_left(range(len(text)), length, key=lambda cut: len(folded(text[:cut])))
        for length in (offset + 1, offset + len(wanted))
    )
    while end < len(text) and unicodedata.combining(text[end]):
        end += 1
    return range(start - 1, end)
