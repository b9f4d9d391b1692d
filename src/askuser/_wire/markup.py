"""The ways in which a model with no tool calling writes a call in its reply."""

import re
from typing import NamedTuple


class Form(NamedTuple):
    """One syntax for a call, with every spelling of the text before and after its JSON.

    In a spelling, a space stands for any white space, or none.
    """

    # What every opening starts with.
    start: str
    openings: tuple[str, ...]
    # With no closings, the call ends where its JSON does, after one optional "]".
    closings: tuple[str, ...] = ()
    # Prefixes that can only be the start of an opening. A reply that ends in one was cut off.
    partial_openings: tuple[str, ...] = ()
    # The JSON stands in an XML attribute, so it may have been escaped as one.
    is_attribute: bool = False
    # If this is true, the spellings above must be written in lower case.
    ignores_case: bool = False


class Markup(NamedTuple):
    """The text that a model is told to put before and after a call's JSON, and the syntaxes accepted."""

    opening: str
    closing: str
    forms: tuple[Form, ...]


MARKER = Markup("[ASK_USER]", "[/ASK_USER]", (Form("[ASK_USER]", ("[ASK_USER]",), ("[/ASK_USER]",)),))

_TAGS = ("tool_call", "tool")
# Longer names come first, because the first spelling that matches is taken.
_NAMES = ("@ask_user", "ask_user", "@ask", "ask")
_NAMED_TAGS = tuple(
    f"<{tag} name = {quote}{name}{quote}" for tag in _TAGS for name in _NAMES for quote in "\"'"
)
_TAG = Form(
    "<tool",
    openings=tuple(f"{tag} args = {quote}" for tag in _NAMED_TAGS for quote in "'\""),
    closings=(
        *(f"{quote} {end}" for quote in ("'", '"', "") for end in ("/>", ">")),
        *(f"</{tag}>" for tag in _TAGS),
    ),
    partial_openings=_NAMED_TAGS,
    is_attribute=True,
    ignores_case=True,
)
_BRACKET = Form("[tool", tuple(f"[{tag} : {name} " for tag in _TAGS for name in _NAMES), ignores_case=True)
XML = Markup('<tool_call name="@ask" args=\'', "' />", (_TAG, _BRACKET))

MARKUPS = {"marker": MARKER, "chatcli": XML}

_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "apos": "'", "#39": "'", "#x27": "'", "quot": '"', "#34": '"'}


def attribute_value(text: str) -> str:
    """The JSON that an attribute holds, whether its quotes are bare, entities or after backslashes."""
    first_quote = re.search(r'\\?"|&quot;|&#34;', text)
    style = first_quote[0] if first_quote else '"'
    if style == '\\"':
        text = re.sub(r'\\(["\\])', r"\1", text)

    def character(entity: re.Match[str]) -> str:
        found = _ENTITIES[entity[1]]
        return '\\"' if found == '"' and not style.startswith("&") else found

    return re.sub(f"&({'|'.join(_ENTITIES)});", character, text)
