"""What the host gives for every ask, and what follows from it."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.console import Console, RenderableType

from askuser._model.ask import Ask
from askuser._model.settings import Settings
from askuser._terminal.output import notification
from askuser._view.design import Design
from askuser._view.rows import Row
from askuser._view.theme import lacks_glyphs
from askuser._view.words import say


class Stage(NamedTuple):
    console: Console
    design: Design
    prompt: RenderableType | None
    read_key: Callable[[], str] | None
    notifier: Callable[[Ask], object] | None

    @property
    def takes_escapes(self) -> bool:
        return not (self.console.is_dumb_terminal or self.console.legacy_windows)

    def wants_ascii(self, settings: Settings) -> bool:
        # Python writes UTF-8 even in the C locale, where the terminal may well not read it.
        c_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
        return settings.ascii or c_locale or lacks_glyphs(self.console.encoding)

    def prompt_rows(self, columns: int) -> list[Row]:
        if self.prompt is None:
            return []
        lines = self.console.render_lines(self.prompt, self.console.options.update_width(columns), pad=False)
        return [
            Row(tuple((each.text, each.style or "") for each in line if not each.control)) for line in lines
        ]

    def notify(self, call: Ask) -> str:
        """Tell the host's notifier, or else return what tells the terminal."""
        if self.notifier:
            notification.call_aside(partial(self.notifier, call))
            return ""
        return (
            notification.notification(say(self.design.words, "title"), call)
            if self.takes_escapes
            else notification.BELL
        )
