"""The inbox on a terminal: the list, then the ordinary panel for the chosen ask, and then the list again."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from rich.console import Console

from askuser._asking.asking import Asking
from askuser._frontends.terminal import TerminalFrontend
from askuser._frontends.terminal_loop import HostTerminal
from askuser._inbox import list_loop, listing, report
from askuser._inbox.chooser import Chooser
from askuser._inbox.messages import Offered
from askuser._inbox.visits import Visit, Visits
from askuser._model.errors import Interrupted
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._terminal.output.notification import notification
from askuser._view.words import WORDS

if TYPE_CHECKING:
    from askuser._tool import Tool

# After this long with no confirmation, the list comes back. The confirmation is reported when it comes.
_CONFIRMING_SECONDS = 3.0
# The asking process has the ask's timeout and its record, and leaving here must send nothing.
_PANEL_SETTINGS = {"timeout": 0, "transcript": None, "escape": "leave", "unattended": "unavailable"}
_PANEL_SETTINGS |= dict.fromkeys(("inbox", "notify_on_ask", "headless"), False)
_PANEL_WORDS = {
    "leave": "Back to the list",
    "enter_talks": "Press enter to go back to the list, or go on typing.",
    **dict.fromkeys(("hint_leave", "hint_refuse"), "{keys} back to the list"),
}


class Inbox:
    """`new_tool` takes the arguments of `Tool`, and adds the person's own preset and settings."""

    def __init__(self, console: Console, new_tool: Callable[..., "Tool"]) -> None:
        self._console, self._new_tool = console, new_tool
        self._tool = new_tool()
        self._settings = Settings(**self._tool.settings)
        self._visits = Visits()
        # What the person had chosen and typed when they left each ask.
        self._work: dict[Visit, Outcome] = {}
        self._notified_up_to = 0

    def run(self) -> NoReturn:
        """Raises `KeyboardInterrupt` at ctrl+c, and `EOFError` if there is no keyboard."""
        chooser, offered = self._fresh_list(), None
        while True:
            try:
                number = list_loop.choose(self._console, self._settings, chooser, self._visits, self._update)
            finally:
                if offered and chooser.stray:
                    self._console.print(report.stray(chooser.stray, offered))
            visit, offered = self._visits.waiting[number]
            was_touched = self._answer(visit, offered)
            chooser = self._fresh_list() if visit.given else Chooser(number)
            if visit.over.is_set() and not visit.given:
                chooser.ignore_keys(time.monotonic(), is_typing=was_touched)

    def _fresh_list(self) -> Chooser:
        # A fresh list opens a lone ask at once, so it must first know of all that there are.
        self._visits.look()
        self._visits.wait_for_replies()
        return Chooser()

    def _update(self) -> None:
        for visit, offered in self._visits.update():
            if self._work.pop(visit, None) and visit.given:
                self._report(visit, offered, visit.given)
        newest = max(self._visits.waiting, default=0)
        if newest > self._notified_up_to and self._settings.notify_on_ask:
            self._notified_up_to, (_, offered) = newest, self._visits.waiting[newest]
            self._console.file.write(notification(WORDS["notification"], offered.call, offered.directory))
            self._console.file.flush()

    def _answer(self, visit: Visit, offered: Offered) -> bool:
        """Open the panel, and say what came of it. Returns whether the person pressed a key in it."""
        problem = ""
        try:
            outcome = self._ask(visit, offered)
        except Interrupted as pressed:
            self._report(visit, offered, pressed.outcome)
            raise
        try:
            if outcome.answers:
                visit.answer(outcome)
                visit.over.wait(_CONFIRMING_SECONDS)
        except ValueError as error:
            problem = str(error)
        finally:
            if not self._report(visit, offered, outcome, problem):
                self._work[visit] = outcome
        return visit.release()

    def _ask(self, visit: Visit, offered: Offered) -> Outcome:
        def close_when_over(asking: Asking) -> None:
            visit.over.when_set(asking.cancel)

        terminal = HostTerminal(self._console, None, None, None, on_key=visit.hold, prints_read_back=False)
        tool = self._new_tool(
            frontend=TerminalFrontend(terminal), on_open=close_when_over, words=_PANEL_WORDS
        )
        tool.configure(
            **_PANEL_SETTINGS, **offered.model_dump(include={"markdown", "review", "max_image_bytes"})
        )
        call = offered.call.model_copy(update={"asker": listing.who(offered)})
        return tool.ask(call, resume=self._work.pop(visit, None))

    def _report(self, visit: Visit, offered: Offered, outcome: Outcome, problem: str = "") -> bool:
        """Print what came of `outcome`, and return whether that is the last word on it."""
        is_over = visit.over.is_set()
        if visit.was_sent:
            self._console.print(self._tool.read_back(offered.call, outcome), report.sent(offered))
        else:
            self._console.print(report.not_sent(visit, offered, outcome, problem))
        if outcome.typed_ahead.strip():
            self._console.print(report.stray(outcome.typed_ahead.strip(), offered))
        return is_over
