"""All that a preset or a host decides about the panel."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rich.errors import StyleSyntaxError
from rich.style import Style, StyleType

from askuser._control.keymap import NATIVE, Keymap, Rebinding, check_rebinding, rebound
from askuser._control.state import Behaviour
from askuser._model.misspelt_names import check_name
from askuser._view.theme import STYLES
from askuser._view.words import WORDS, Words

# Hints that leave the arrows and `enter` in a single choice unsaid.
ESCAPE_FIRST = (
    *("done", "stop", "clear", "leave", "send", "back", "toggle", "continue"),
    *("between", "filter", "note", "new_line", "image", "move"),
)


class Look(NamedTuple):
    """How a preset draws the same state."""

    frame: Literal["box", "rules", "bare"] = "box"
    # `tabs` names every question; `count` says only which one this is.
    heading: Literal["tabs", "count"] = "tabs"
    pointer: str = "›"
    numbered: bool = True
    # Not chosen, then chosen. With no marks, a chosen option gets a tick after its label.
    single_marks: tuple[str, str] | None = None
    multiple_marks: tuple[str, str] = ("[ ]", "[✓]")
    text_row_mark: str | None = None
    field_lead: str = ""
    descriptions_inline: bool = False
    blank_under_question: bool = True
    header_width: int = 24
    # With no limit, a preview takes the rows that the window has.
    most_preview_rows: int | None = None
    # The hints in order, the first being the last to go in a small window.
    # `move+select` is the hint `select` with the keys of both.
    hints: tuple[str, ...] = (
        *("done", "stop", "move+select", "move+toggle", "continue", "clear", "leave", "send", "back"),
        *("page", "between", "filter", "note", "toggle_all", "new_line", "image", "move"),
    )
    key_names: Mapping[str, str] = {}
    key_joint: str = ""


class Design(NamedTuple):
    keymap: Keymap = NATIVE
    behaviour: Behaviour = Behaviour()
    look: Look = Look()
    words: Words = WORDS
    styles: Mapping[str, StyleType] = STYLES

    def customised(
        self,
        *,
        keymap: Rebinding | None = None,
        styles: Mapping[str, StyleType] | None = None,
        words: Words | None = None,
    ) -> "Design":
        """With a host's changes. A wrong one raises `ValueError` now, not in front of the person."""
        keymap, styles, words = keymap or {}, styles or {}, words or {}
        check_rebinding(keymap)
        for name, word in words.items():
            check_name("word", name, WORDS)
            if not isinstance(word, str):
                raise ValueError(f"the word {name!r} must be text, not {word!r}")
        for name, style in styles.items():
            check_name("style", name, STYLES)
            _check_style(name, style)
        return self._replace(
            keymap=rebound(self.keymap, keymap),
            words={**self.words, **words},
            styles={**self.styles, **styles},
        )


def _check_style(name: str, style: StyleType) -> None:
    try:
        if not isinstance(style, Style):
            Style.parse(str(style))
    except StyleSyntaxError as error:
        raise ValueError(f"the style {name!r} is wrong: {error}") from None
