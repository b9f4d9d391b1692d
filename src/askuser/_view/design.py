"""All that a preset or a host decides about the panel."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.errors import StyleSyntaxError
from rich.style import Style, StyleType

from askuser._control.keymap import NATIVE, Keymap, Rebinding, check_rebinding, rebound
from askuser._control.state import Behaviour
from askuser._model.names import check_name
from askuser._view.look import Look
from askuser._view.theme import STYLES
from askuser._view.words import WORDS, Words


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
