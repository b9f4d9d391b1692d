"""The two ways in which a model with no tool calling writes a call in its reply."""

import re
from typing import NamedTuple


class Markup(NamedTuple):
    """The text before and after a call's JSON, and every spelling of each that is read.

    In a spelling, a space stands for any white space, or none.
    """

    opening: str
    closing: str
    openings: tuple[str, ...]
    closings: tuple[str, ...]
    # Starts of an opening that can be nothing else, so that a reply which ends there was cut off.
    telltales: tuple[str, ...] = ()
    # The JSON stands in an XML attribute, so it may have been escaped as one.
    is_attribute: bool = False


class Block(NamedTuple):
    """A call that was found in a reply: its JSON, or what is wrong with it."""

    text: str
    fault: str | None = None
    later_blocks: int = 0


MARKER = Markup("[ASK_USER]", "[/ASK_USER]", ("[ASK_USER]",), ("[/ASK_USER]",))

_NAMED_TAGS = tuple(
    f"<tool_call name = {quote}{name}{quote}" for name in ("@ask", "ask_user") for quote in "\"'"
)
XML = Markup(
    '<tool_call name="@ask" args=\'',
    "' />",
    openings=tuple(f"{tag} args = {quote}" for tag in _NAMED_TAGS for quote in "'\""),
    closings=(*(f"{quote} {end}" for quote in ("'", '"', "") for end in ("/>", ">")), "</tool_call>"),
    telltales=_NAMED_TAGS,
    is_attribute=True,
)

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
