"""Web addresses as terminal hyperlinks. A link is always its own visible text, so it cannot mislead."""

import re
from urllib.parse import quote

from askuser._view.rows import Span, Spans, restyled, text_of

# A web address. Japanese puts no space after one, so most non-Latin letters count only after `/`, `=` or `#`.
_ADDRESS = r"(?<![A-Za-z0-9+])(?i:https?)://(?:[!#-;=?-\[\]_a-z~\u00c0-\u052f]|(?<=[/=#])[^\W\x00-\x7f]+)+"
# Terminals ignore a hyperlink to a longer address.
_LONGEST = 2000
# A longer text is not searched for addresses, because it is searched whole before its first row is drawn.
_LONGEST_TEXT = 16_000
_PUNCTUATION = "!#$%&'()*+,/:;=?@[]"


def percent_encoded(address: str) -> str:
    """`address` in printable ASCII alone."""
    return quote(address, safe=_PUNCTUATION)


def linked(spans: Spans) -> Spans:
    """`spans` with each web address in them styled as a link to itself."""
    text = text_of(spans)
    if len(text) > _LONGEST_TEXT or "://" not in text:
        return spans
    done: list[Span] = []
    waiting, offset = list(reversed(spans)), 0
    for found in re.finditer(_ADDRESS, text):
        address = _trimmed(found[0]) if len(found[0]) <= _LONGEST else ""
        # Encoding leaves no character that could end the hyperlink's escape sequence early.
        target = percent_encoded(address)
        if not address.partition("://")[2] or len(target) > _LONGEST:
            continue
        start, end = found.start(), found.start() + len(address)
        while offset < end:
            part, style = waiting.pop()
            if len(part) > end - offset:
                waiting.append((part[end - offset :], style))
                part = part[: end - offset]
            done += restyled(((part, style),), start - offset, end - offset, "link", target)
            offset += len(part)
    return (*done, *reversed(waiting))


def _trimmed(address: str) -> str:
    """`address` without trailing punctuation or brackets that belong to the sentence around it."""
    while True:
        address = address.rstrip(".,;:!?'*")
        opening = {")": "(", "]": "["}.get(address[-1])
        if not opening or address.count(opening) >= address.count(address[-1]):
            return address
        address = address[:-1]
