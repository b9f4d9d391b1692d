"""Web addresses as terminal hyperlinks. A link is always its own visible text, so it cannot mislead."""

import re
from urllib.parse import quote

from askuser._view.rows import Span, Spans, restyled, text_of

# Other scripts count only at the start of a part of the path: Japanese goes on with no space.
_ADDRESS = r"(?<![A-Za-z0-9+])(?i:https?)://(?:[!#-;=?-\[\]_a-z~\u00c0-\u052f]|(?<=[/=#])[^\W\x00-\x7f]+)+"
# Terminals drop a longer one.
_LONGEST = 2000
_PUNCTUATION = "!#$%&'()*+,/:;=?@[]"


def percent_encoded(address: str) -> str:
    """With nothing but printable ASCII left."""
    return quote(address, safe=_PUNCTUATION)


def linked(spans: Spans) -> Spans:
    text = text_of(spans)
    if "://" not in text:
        return spans
    done: list[Span] = []
    waiting, offset = list(reversed(spans)), 0
    for found in re.finditer(_ADDRESS, text):
        address = _trimmed(found[0]) if len(found[0]) <= _LONGEST else ""
        # So nothing in it can end the escape sequence.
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
    """Without the punctuation of the sentence around it."""
    while True:
        address = address.rstrip(".,;:!?'*")
        opening = {")": "(", "]": "["}.get(address[-1])
        if not opening or address.count(opening) >= address.count(address[-1]):
            return address
        address = address[:-1]
