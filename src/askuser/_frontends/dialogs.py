"""The questions as three kinds of dialog, for hosts whose screen is somewhere else."""

from collections.abc import Callable

from askuser._control import whole_replies
from askuser._control.draft import at_end
from askuser._control.navigation import accept_text
from askuser._control.outcome import outcome_of
from askuser._control.state import Behaviour, Ending, State, start
from askuser._control.update import INTERRUPTED
from askuser._frontends.base import CtrlC
from askuser._frontends.callback import Designed
from askuser._model.ask import Ask, made_unique
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._view import dialogs
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.design import Design

_BEHAVIOUR = Behaviour(leave_row=False, guard_typed_words=False)


class Dialogs(Designed):
    """A frontend made of a host's dialogs. Each returns `None` if it is dismissed, which cancels the call.

    Args:
        select: Given a title and options, returns one of the options.
        input: Given a title and a placeholder, returns the text that was typed.
        confirm: Given a title and a message, returns yes or no.
    """

    def __init__(
        self,
        *,
        select: Callable[[str, list[str]], str | None],
        input: Callable[[str, str | None], str | None],
        confirm: Callable[[str, str], bool | None],
    ) -> None:
        super().__init__()
        self._select = select
        self._input = input
        self._confirm = confirm

    def _walk(self, call: Ask, settings: Settings, design: Design) -> Outcome:
        canvas = Canvas(design._replace(behaviour=_BEHAVIOUR), WIDEST, ascii=False)
        state = start(call, settings._replace(review="never"), design.keymap, _BEHAVIOUR)
        steps = {"one": self._one, "many": self._many, "text": self._text}
        dismissed = Ending("cancelled", end_turn=settings.escape == "stop")
        try:
            while state.ending is None:
                state = steps[whole_replies.step_of(state)](canvas, state) or state._replace(ending=dismissed)
        except KeyboardInterrupt:
            raise CtrlC(outcome_of(state._replace(ending=INTERRUPTED))) from None
        return outcome_of(state)

    def _one(self, canvas: Canvas, state: State) -> State | None:
        labels = made_unique(dialogs.labels(canvas, state))
        label = self._select(dialogs.title(canvas, state, with_details=True), list(labels))
        if label is None:
            return None
        if label not in labels:
            raise ValueError(f"select returned {label!r}, which is not among its options")
        return whole_replies.reply_with_rows(state, [labels.index(label)], "enter")

    def _many(self, canvas: Canvas, state: State) -> State | None:
        rows = []
        for row in state.rows:
            wanted = self._confirm(dialogs.title(canvas, state), dialogs.message(canvas, state, row))
            if wanted is None:
                return None
            if not isinstance(wanted, bool):
                raise ValueError(f"confirm returned {wanted!r}, not True, False or None")
            rows += [row] if wanted else []
        return whole_replies.reply_with_rows(state, rows, "enter")

    def _text(self, canvas: Canvas, state: State) -> State | None:
        text = self._input(dialogs.title(canvas, state), dialogs.placeholder(state))
        return None if text is None else accept_text(state.with_current(answer=at_end(text)))
