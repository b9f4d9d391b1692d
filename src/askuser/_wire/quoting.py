"""Putting someone's text in a result, so that it stays on its line and stays text."""

import json
import re

# `json.dumps` does not escape these, yet they break a line, control a terminal or cannot be encoded.
_UNSAFE = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_EXCERPT_CHARACTERS = 60


def as_json(value: object) -> str:
    """JSON on one line."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return text if text.isprintable() else re.sub(_UNSAFE, lambda found: f"\\u{ord(found[0]):04x}", text)


def on_one_line(text: str) -> str:
    """`text` as it is, or as a JSON string if it has a line break or another control character."""
    return text if text.isprintable() else as_json(text)


def excerpt(value: object) -> str:
    """The start of a value, for a refusal to show what was sent."""
    text = as_json(value)
    return text if len(text) <= _EXCERPT_CHARACTERS else f"{text[:_EXCERPT_CHARACTERS]}…"


def member_path(path: str, key: str) -> str:
    """The path of an object's member, such as `questions[0].header`."""
    if not key.isidentifier() or len(key) > _EXCERPT_CHARACTERS:
        return f"{path}[{excerpt(key)}]"
    return f"{path}.{key}" if path else key
