"""All that a preset or a host decides about the panel."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from rich.errors import StyleSyntaxError
from rich.style import Style, StyleType

from askuser._model.misspelt_names import check_name
from askuser._panel.keymap import NATIVE, Keymap, Rebinding, check_rebinding, rebound
from askuser._panel.state import Behaviour
from askuser._view.theme import STYLES
from askuser._view.words import WORDS, Words


class Look(NamedTuple):
    """How a preset draws the panel. The defaults are the native preset's."""

    # A `captioned` frame is a box with the headers in its top border and the key hints in its bottom border.
    # The other frames have the hints in rows of their own, underneath.
    # Only an approval has the `double` frame, which is otherwise the captioned one.
    frame: Literal["captioned", "double", "box", "rules", "bare"] = "captioned"
    # `tabs` names every question; `count` says only which one this is.
    heading: Literal["tabs", "count"] = "tabs"
    header_width: int = 24
    blank_under_question: bool = True
    # Whether a long question or context is printed above the panel, if the driver has a scrollback.
    prints_plans: bool = True
    pointer: str = "›"
    numbered: bool = True
    # Whether the numbers stay while the pointer is on the line, where a digit is text.
    keeps_numbers: bool = True
    # The radio button or checkbox, when not chosen and when chosen. With `None`, a ✓ follows a chosen label.
    single_boxes: tuple[str, str] | None = None
    multiple_boxes: tuple[str, str] = ("[ ]", "[✓]")
    # Where a description stands: `under` its label, `inline` after it, or in a `column` if they all fit.
    descriptions: Literal["under", "inline", "column"] = "column"
    # The least indent of the rows under a label, which keeps them out of the column of unnumbered labels.
    least_indent: int = 4
    # What the line begins with, unless it has a number.
    line_lead: str = "> "
    # With no limit, a preview takes the rows that the window has.
    most_preview_rows: int | None = None
    draws_empty_preview: bool = False
    # The review is a `table` of headers and answers, or a `list` of whole questions.
    review: Literal["table", "list"] = "table"
    # The names of the key hints, in the order in which they are drawn.
    hints: tuple[str, ...] = (
        "done",
        "select",
        "continue",
        "toggle",
        "change",
        "matches",
        "move",
        "page",
        "between",
        "toggle_all",
        "new_line",
        "image",
        "note",
        "stop",
        "refuse",
        "leave",
        "send",
        "back",
        "talk",
    )
    key_names: Mapping[str, str] = {}
    # The separator between two arrow keys in a hint, such as the "/" in "↑/↓".
    key_joint: str = ""


class Design(NamedTuple):
    keymap: Keymap = NATIVE
    behaviour: Behaviour = Behaviour()
    look: Look = Look()
    words: Words = WORDS
    styles: Mapping[str, StyleType] = STYLES
    # Those of `words` that the host has set, as opposed to the preset.
    host_words: Words = MappingProxyType({})

    def for_approvals(self) -> "Design":
        """An approval looks the same in every preset, and unlike any question."""
        return self._replace(
            behaviour=Behaviour(),
            look=Look(frame="double", prints_plans=False),
            words={**WORDS, **self.host_words},
        )

    def customised(
        self,
        *,
        keymap: Rebinding | None = None,
        styles: Mapping[str, StyleType] | None = None,
        words: Words | None = None,
    ) -> "Design":
        """This design with a host's changes. A wrong one raises `ValueError` now, before any panel opens."""
        keymap, styles, words = keymap or {}, styles or {}, words or {}
        check_rebinding(keymap)
        for name, word in words.items():
            check_name("word", name, WORDS)
            if not isinstance(word, str):
                raise ValueError(f"the word {name!r} must be text, not {word!r}")
        for name, style in styles.items():
            check_name("style", name, STYLES)
            _check_style(name, style)
        if "notice" in styles:
            # A failed check's message uses the host's "notice" style, unless the host also set "problem".
            styles = {"problem": styles["notice"], **styles}
        return self._replace(
            keymap=rebound(self.keymap, keymap),
            words={**self.words, **words},
            host_words={**self.host_words, **words},
            styles={**self.styles, **styles},
        )


def _check_style(name: str, style: StyleType) -> None:
    try:
        if not isinstance(style, Style):
            Style.parse(str(style))
    except StyleSyntaxError as error:
        raise ValueError(f"the style {name!r} is wrong: {error}") from None
