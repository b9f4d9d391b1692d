"""Arguments that a model writes as XML tags, which is how many are trained to call a tool."""

import re
from collections.abc import Collection
from typing import Any

from askuser._wire.limits import MAX_ITEMS

# A parameter's opening tag, with its name in the only group that matches: Qwen's and Anthropic's, then GLM's.
_OPENING = (
    r"""<parameter(?:=|\s{1,9}name=)["']?([\w-]{1,64})["']?>"""
    r"|<arg_key>([\w-]{1,64})</arg_key>\s*<arg_value>"
)
_CLOSINGS = ("parameter", "arg_value", "function", "invoke", "function_calls", "tool_call")


def parameters(text: str, bare_names: Collection[str] = ()) -> dict[str, str]:
    """The text of each parameter in `text`. One of `bare_names` may also be a tag itself, as `<options>`."""
    bare = "|".join(map(re.escape, bare_names)) or "(?!)"
    pieces = re.split(f"{_OPENING}|<({bare})>", text, maxsplit=MAX_ITEMS)[1:]
    named = ((next(filter(None, pieces[at : at + 3])), pieces[at + 3]) for at in range(0, len(pieces), 4))
    return {name: _without_closings(value, name) for name, value in named}


def _without_closings(value: str, name: str) -> str:
    # Each tag is taken off once, from the outermost in, so that a value which itself ends in a tag keeps it.
    for tag in (*reversed(_CLOSINGS), name):
        value = value.rstrip().removesuffix(f"</{tag}>")
    return value.strip()


def with_leaked_fields(sent: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    """`sent`, with the fields that a server left inside another's text because it missed a closing tag.

    Such a text goes on, mostly after its own closing tag, with one of `names` or with the end of the call.
    """
    mended = dict(sent)
    for key in names:
        text = sent.get(key)
        end = rf"</(?:{key}|parameter|arg_value)>\s*(?=<)|(?=<parameter[= ])"
        closing = isinstance(text, str) and re.search(end, text)
        if not closing:
            continue
        own, rest = closing.string[: closing.start()], closing.string[closing.end() :]
        # The text is about such markup if it opened the tag itself, or has it in a code span.
        if own.count("`") % 2 or re.search(f"<{key}>|{_OPENING}", own):
            continue
        leaked = parameters(rest, names)
        if not leaked.keys().isdisjoint(names) or not _without_closings(rest, key):
            mended |= {name: value for name, value in leaked.items() if not sent.get(name)}
            mended[key] = own.strip()
    return mended
