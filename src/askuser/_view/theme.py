"""The named styles, and the ASCII character that stands in for each glyph."""

from collections.abc import Mapping

from rich.style import StyleType

from askuser._view.cells import width_of

# The terminal's own green is faint on white. This one can be read on white and on black.
GREEN = "green4"
# With only 16 colours it would become the terminal's own again, so there this colour takes its place.
NOT_GREEN = "bright_blue"
# No style is lost on a light or a dark background. A Markdown element's is added to that of its text.
STYLES: Mapping[str, StyleType] = {
    "border": "dim",
    "title": "bold",
    "tab": "none",
    "current_tab": "bold underline",
    "question": "bold",
    # The bar beside the model's text.
    "question_bar": "bold",
    "context": "dim",
    "label": "none",
    # The label that has the pointer.
    "marked": "bold magenta",
    "chosen": GREEN,
    "description": "dim",
    "marked_description": "none",
    "recommended": GREEN,
    "preview": "none",
    "typed": "none",
    "answer": "bold",
    "placeholder": "dim italic",
    "skipped": "bold bright_blue",
    "hint": "dim",
    "notice": "bold bright_blue",
    # Why an answer fails its checks.
    "problem": "bold red",
    # What a search of the history found.
    "match": "reverse",
    # A long text, such as a plan.
    "prose": "none",
    "main_heading": "bold underline",
    "heading": "bold",
    "strong": "bold",
    "emphasis": "italic",
    "struck": "strike",
    "link": "underline",
    # Plain blue is lost on black, and cyan and yellow on white.
    "code": "not dim bright_blue",
    "code_mark": "not bold dim",
    "code_keyword": "magenta",
    "code_name": "bright_blue",
    "code_string": GREEN,
    "code_number": "bright_blue",
    "code_comment": "dim italic",
    "diff_file": "bold",
    "diff_hunk": "bright_blue",
    "diff_added": GREEN,
    "diff_removed": "bright_red",
}

_TWINS = {
    "+": "╭╮╰╯┌┐└┘├┤┼",
    "#": "┃║╔╗╚╝╠╣",
    "=": "═",
    "o": "○",
    "-": "─·",
    "|": "│",
    ">": "›❯❭→↳",
    "<": "←",
    "^": "↑",
    "v": "↓",
    "x": "✓",
    "!": "✗",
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
