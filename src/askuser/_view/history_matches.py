"""What a search of the transcript matched, marked in a read-back."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from askuser._view.rows import Row, Spans, hanging_spans, restyled
from askuser._view.words import Words, say

_MOST_EXCERPTS = 3
# The characters that an excerpt has on each side of the match.
_AROUND = 30


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def with_matches(
    rows: Iterable[Row], texts: Iterable[str], search: str, words: Words, width: int
) -> Iterator[Row]:
    """`rows` with the matches marked. If none is in sight, excerpts of the `texts` that matched follow."""
    wanted, is_in_sight = folded(search), False
    for row in rows:
        spans = _marked(row.spans, row.text, wanted)
        is_in_sight |= spans != row.spans
        yield Row(spans)
    if is_in_sight or not wanted:
        return
    lead: Spans = ((f"  {say(words, 'found')} ", "description"),)
    excerpts = filter(None, (_excerpt(text, wanted) for text in dict.fromkeys(texts)))
    for excerpt in islice(excerpts, _MOST_EXCERPTS):
        yield from map(Row, hanging_spans(lead, _marked(((excerpt, "prose"),), excerpt, wanted), width))


def _marked(spans: Spans, text: str, wanted: str) -> Spans:
    done = 0
    while wanted and (found := _find(text[done:], wanted)):
        spans = restyled(spans, done + found.start, done + found.stop, "match")
        done += found.stop
    return spans


def _excerpt(text: str, wanted: str) -> str | None:
    if not (found := _find(text, wanted)):
        return None
    start, end = max(0, found.start - _AROUND), found.stop + _AROUND
    return "…" * (start > 0) + " ".join(text[start:end].split()) + "…" * (end < len(text))


def _find(text: str, wanted: str) -> range | None:
    """Where the first match is in `text`, whose length folding can change."""
    at = folded(text).find(wanted)
    if at < 0:
        return None
    start, end = (
        bisect_left(range(len(text)), length, key=lambda cut: len(folded(text[:cut])))
        for length in (at + 1, at + len(wanted))
    )
    while end < len(text) and unicodedata.combining(text[end]):
        end += 1
    return range(start - 1, end)
