"""The markup that models are trained to write, whatever they are told: thinking, and calls of any tool.

A server normally takes both out of a reply, but only if it has a parser for that model. In a spelling, a
space stands for any white space, or none.
"""

import re

from askuser._wire.lenient_json import Unreadable, decode
from askuser._wire.limits import CUT_OFF
from askuser._wire.parameters import parameters
from askuser._wire.sent import Block

_THINKING_TAGS = ("think", "thinking", "thought", "seed:think")
THINKING_OPENINGS = (*(f"<{tag}>" for tag in _THINKING_TAGS), "[THINK]")
THINKING_CLOSINGS = (*(f"</{tag}>" for tag in _THINKING_TAGS), "[/THINK]")

JSON_OPENING = "<tool_call> {"
CALL_OPENINGS = (JSON_OPENING, "<tool_call> <function=", "<function=", "<invoke name=")
CALL_CLOSINGS = ("</function> </tool_call>", "</function>", "</tool_call>", "</invoke>")

_NAME_IN_TAG = r"""(?:<tool_call>\s*)?(?:<function=|<invoke\s*name=)?["']?([\w.:@-]+)["']?>?\s*"""
_NAME_IN_JSON = r"""\A\{\s*["']name["']\s*:\s*["'](.*?)["']|["']name["']\s*:\s*["']([^"']*)["']\s*\}\Z"""


def call_of(name: str, text: str, *, is_closed: bool) -> Block | None:
    """The call in `text`, which has no closing tag, or `None` if it is a call of another tool than `name`."""
    if not (tag := re.match(_NAME_IN_TAG, text)):
        return _json_call(name, text.removeprefix("<tool_call>").strip())
    if tag[1] != name:
        return None
    body = text[tag.end() :]
    if body.startswith("{"):
        return Block(body)
    return Block(parameters(body)) if is_closed else Block("", CUT_OFF)


def _json_call(name: str, text: str) -> Block | None:
    try:
        call = decode(text)
    except Unreadable as unreadable:
        named = re.search(_NAME_IN_JSON, text)
        return Block("", str(unreadable)) if named and name in named.groups() else None
    if call.get("name") != name:
        return None
    return Block(call.get("arguments", call.get("parameters", {})))
