"""How waiting asks are listed. Their words come from other processes, so each is made harmless."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rich.console import Group
from rich.text import Text

from askuser._inbox.messages import Offered
from askuser._view.approval import one_line
from askuser._view.cells import shortened

_LONGEST_ASKER, _LONGEST_DIRECTORY, _LONGEST_QUESTION = 20, 30, 200
_UNITS = (("d", 86400), ("h", 3600), ("m", 60))
_NOTHING = "Nothing is waiting. To see an agent's questions here, run it with ASKUSER_INBOX=on."


class Screen(NamedTuple):
    waiting: int
    unread: int
    # For each ask in view, whether it has the pointer, and its cells.
    rows: list[tuple[bool, tuple[str, ...]]]
    typed: str
    ignores_keys: bool


def drawn(screen: Screen) -> Group:
    heading = Text(f"{screen.waiting} waiting", "bold") if screen.rows else Text(_NOTHING)
    heading.append(f" {unread(screen.unread)}" if screen.unread else "", "not bold")
    # The question has a line of its own, so that it can be read on a phone.
    asks = Text(no_wrap=True, overflow="ellipsis", end="")
    for has_pointer, (number, asker, directory, age, question) in screen.rows:
        pointer, style = (">", "bold magenta") if has_pointer else (" ", "")
        asks.append(f"{pointer} {number} {asker}  {directory}  {age}\n", style)
        asks.append(f"{'':{len(number) + 3}}{question}\n")
    hints = "Press enter to open, after a number or arrows, or" if screen.rows else "Press"
    hints = "Press esc to go on, or" if screen.ignores_keys else hints
    typed = f"Number: {shortened(screen.typed, _LONGEST_QUESTION)}" if screen.typed else ""
    return Group(heading, asks, Text(typed or f"{hints} ctrl+c to quit."))


def columns(offered: Offered) -> tuple[str, str, str, str]:
    """The asker, the directory, the age and the question."""
    return _asker(offered), _directory(offered), _age(offered), _question(offered)


def who(offered: Offered) -> str:
    return f"{_asker(offered)} in {_directory(offered)}"


def _asker(offered: Offered) -> str:
    return shortened(offered.call.asker or "agent", _LONGEST_ASKER)


def _directory(offered: Offered) -> str:
    path = Path(offered.directory)
    if path.is_relative_to(Path.home()):
        path = "~" / path.relative_to(Path.home())
    # Directories differ at their end, so a long one loses its start.
    if len(str(path)) > _LONGEST_DIRECTORY:
        path = Path("…", path.parent.name, path.name)
    return shortened(str(path if len(str(path)) <= _LONGEST_DIRECTORY else path.name), _LONGEST_DIRECTORY)


def _age(offered: Offered) -> str:
    seconds = int((datetime.now().astimezone() - offered.asked_at).total_seconds())
    return next((f"{seconds // size}{unit}" for unit, size in _UNITS if seconds >= size), "<1m")


def _question(offered: Offered) -> str:
    first, *others = offered.call.questions
    text = first.question
    if approval := offered.call.approval:
        where = "" if offered.answerable else " in its own terminal"
        text = f"Approve{where}: {text} {one_line((approval.command or '')[:_LONGEST_QUESTION])}"
    return shortened(text, _LONGEST_QUESTION) + (f" (+{len(others)})" if others else "")


def unread(count: int) -> str:
    return f"({count} not shown: stopped, or from a newer askuser)"
