"""Let an LLM agent stop and ask its user multiple-choice questions.

Every name is loaded on first use, so importing the package costs next to nothing.
"""

TYPE_CHECKING = False  # Type checkers treat this name as true, and `typing` need not be imported.
if TYPE_CHECKING:
    from askuser._asking.asking import Asking
    from askuser._asking.frontend import Frontend
    from askuser._frontends.dialogs import Dialogs
    from askuser._model.approval import Approval
    from askuser._model.ask import Ask, Option, Question
    from askuser._model.checks import Checks
    from askuser._model.decision import Decision
    from askuser._model.errors import Interrupted, Refusal
    from askuser._model.outcome import Action, Answer, Attachment, Outcome
    from askuser._model.record import Record
    from askuser._model.result import Result
    from askuser._model.settings import SettingsError
    from askuser._panel.effect import Effect
    from askuser._public_panel import Panel
    from askuser._store.transcript import history
    from askuser._tool import Tool, ask, ask_async
    from askuser._view.rows import Frame, Row
    from askuser._wire.providers import messages
    from askuser._wire.stream import StreamFilter

__all__ = [
    "Action",
    "Answer",
    "Approval",
    "Ask",
    "Asking",
    "Attachment",
    "Checks",
    "Decision",
    "Dialogs",
    "Effect",
    "Frame",
    "Frontend",
    "Interrupted",
    "Option",
    "Outcome",
    "Panel",
    "Question",
    "Record",
    "Refusal",
    "Result",
    "Row",
    "SettingsError",
    "StreamFilter",
    "Tool",
    "ask",
    "ask_async",
    "history",
    "messages",
]

_HOMES = {
    "_asking.asking": ("Asking",),
    "_asking.frontend": ("Frontend",),
    "_frontends.dialogs": ("Dialogs",),
    "_model.approval": ("Approval",),
    "_model.ask": ("Ask", "Option", "Question"),
    "_model.checks": ("Checks",),
    "_model.decision": ("Decision",),
    "_model.errors": ("Interrupted", "Refusal"),
    "_model.outcome": ("Action", "Answer", "Attachment", "Outcome"),
    "_model.record": ("Record",),
    "_model.result": ("Result",),
    "_model.settings": ("SettingsError",),
    "_panel.effect": ("Effect",),
    "_public_panel": ("Panel",),
    "_store.transcript": ("history",),
    "_tool": ("Tool", "ask", "ask_async"),
    "_view.rows": ("Frame", "Row"),
    "_wire.providers": ("messages",),
    "_wire.stream": ("StreamFilter",),
}


def _load(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            found = globals()[name] = getattr(__import__(f"askuser.{home}", fromlist=[name]), name)
            return found
    raise AttributeError(f"module 'askuser' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # A type checker that saw `__getattr__` would accept any misspelt name.
    __getattr__ = _load
del TYPE_CHECKING
