"""The named styles, and the ASCII character that stands in for each glyph."""

from collections.abc import Mapping

from rich.style import StyleType

from askuser._view.cells import width_of

# The styles use only the terminal's own colours, and none that is lost on a light or a dark background.
STYLES: Mapping[str, StyleType] = {
    "border": "dim",
    "title": "bold",
    "tab": "none",
    "current_tab": "bold underline",
    "question": "bold",
    "question_bar": "bold",
    "context": "dim",
    "label": "none",
    "marked": "bold magenta",
    "chosen": "green",
    # xterm draws dim black as black, so on a light background only the italics set a description apart.
    "description": "dim italic",
    "recommended": "green",
    "preview": "none",
    "typed": "none",
    "answer": "bold",
    "placeholder": "dim italic",
    "skipped": "bold bright_blue",
    "hint": "dim",
    "notice": "bold bright_blue",
    "problem": "bold red",
    "match": "reverse",
    "prose": "none",
    "main_heading": "bold underline",
    "heading": "bold",
    "strong": "bold",
    "emphasis": "italic",
    "struck": "strike",
    "link": "underline",
    # Plain blue is lost on black, and cyan and yellow on white.
    "code": "not dim bright_blue",
    "code_keyword": "magenta",
    "code_name": "bright_blue",
    "code_string": "green",
    "code_number": "bright_blue",
    "code_comment": "dim italic",
    "diff_file": "bold",
    "diff_hunk": "bright_blue",
    "diff_added": "green",
    "diff_removed": "bright_red",
}

_TWINS = {
    "+": "╭╮╰╯┌┐└┘├┤┼",
    "#": "┃",
    "o": "○",
    "-": "─·",
    "|": "│",
    ">": "›❯❭→↳",
    "<": "←",
    "^": "↑",
    "v": "↓",
    "x": "✓",
    "_": "□",
    "*": "●•",
    "~": "…",
    '"': "“”",
}
# The stand-ins for control and invisible characters become "?" in any text, as askuser put them there.
_SIGNS_TO_ASCII = dict.fromkeys([0xFFFD, *range(0x2400, 0x2422)], "?")
_TO_ASCII = {ord(glyph): twin for twin, glyphs in _TWINS.items() for glyph in glyphs} | _SIGNS_TO_ASCII
# Only askuser's own text is drawn in these styles, so only their glyphs may be replaced by ASCII.
_OWN_STYLES = frozenset(["border", "question_bar", "hint", "chosen", "skipped"])
# In a `Layered` style, this name says that the span's glyphs may be replaced by ASCII. It changes no colour.
GLYPH = "glyph"


def lacks_glyphs(encoding: str) -> bool:
    return not encoding.lower().startswith("utf")


def twinned(text: str) -> str:
    """askuser's own `text`, with each Unicode glyph replaced by a similar ASCII character."""
    return text.translate(_TO_ASCII)


def drawable(text: str, encoding: str, *, ascii: bool, style: object) -> str:
    """A span's `text` with stand-ins for the characters that the terminal cannot show, at the same width.

    Only askuser's own glyphs get ASCII lookalikes. In the model's or the person's text, `~` for `…` or `>`
    for `→` could change a command.
    """
    if text.isascii() or not ascii:
        return text
    is_own = style in _OWN_STYLES or GLYPH in getattr(style, "names", ())
    text = text.translate(_TO_ASCII if is_own else _SIGNS_TO_ASCII)
    if not lacks_glyphs(encoding):
        return text
    return "".join(each if each.encode(encoding, "ignore") else "?" * width_of(each) for each in text)
