"""The questions as three kinds of dialog, for hosts whose screen is somewhere else."""

import threading
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from askuser._asking.frontend import Frontend
from askuser._asking.open_ask import OpenAsk
from askuser._model.ask import made_unique
from askuser._model.base import public
from askuser._panel import one_step_answers
from askuser._panel.navigation import start
from askuser._panel.outcome import outcome_of
from askuser._panel.state import Behaviour, Ending, State
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.plain import host_dialog_text

_T = TypeVar("_T")
_BEHAVIOUR = Behaviour(guard_typed_words=False)


@public
class Dialogs(Frontend):
    """A frontend made of a host's dialogs. Each returns `None` if it is dismissed, which cancels the call.

    Under the async methods, each may be a coroutine function.

    Args:
        select: Given a title and options, returns one of the options.
        input: Given a title and a placeholder, returns the text that was typed.
        confirm: Given a title and a message, returns yes or no.
        secret: As `input`, but it masks what is typed. Without it, a secret question goes to `input`, with a
            warning in its title.
    """

    def __init__(
        self,
        *,
        select: Callable[[str, list[str]], str | Awaitable[str | None] | None],
        input: Callable[[str, str | None], str | Awaitable[str | None] | None],
        confirm: Callable[[str, str], bool | Awaitable[bool | None] | None],
        secret: Callable[[str, str | None], str | Awaitable[str | None] | None] | None = None,
    ) -> None:
        self._queue = []
        # An ask that was abandoned leaves the queue at once, while its dialog may still be open.
        self._one_at_a_time = threading.Lock()
        self._select = select
        self._input = input
        self._confirm = confirm
        self._secret = secret

    def _show(self, ask: OpenAsk) -> None:
        if not ask.wait_for_turn():
            return
        ask.deadline.start()
        canvas = Canvas(ask.design._replace(behaviour=_BEHAVIOUR), WIDEST, ascii=False)
        # The host's dialogs cannot show a default, and a default that was not shown must not be sent.
        questions = [each.model_copy(update={"default": None}) for each in ask.call.questions]
        call = ask.call.model_copy(update={"questions": questions})
        state = start(call, ask.settings._replace(review="never"), ask.design.keymap, _BEHAVIOUR)
        steps = {"one": self._one, "many": self._many, "text": self._text}
        dismissed = Ending("cancelled", end_turn=ask.settings.escape == "stop")
        with self._one_at_a_time:
            while state.ending is None:
                ask.follow(partial(outcome_of, state))
                state = steps[one_step_answers.step_of(state)](ask, canvas, state) or state._replace(
                    ending=dismissed
                )
        ask.settle(outcome_of(state))

    def _one(self, ask: OpenAsk, canvas: Canvas, state: State) -> State | None:
        labels = made_unique(host_dialog_text.labels(canvas, state))
        # A host's dialog opens on its first option, so an approval lists No before Yes.
        offered = [labels[1], labels[0], *labels[2:]] if state.ask.approval else list(labels)
        label = _reply_to(ask, self._select, _title(canvas, state, with_details=True), offered)
        if label is None:
            return None
        if label not in labels:
            raise ValueError(f"select returned {label!r}, which is not among its options")
        return one_step_answers.reply_with_rows(state, [labels.index(label)], "enter")

    def _many(self, ask: OpenAsk, canvas: Canvas, state: State) -> State | None:
        rows = []
        for row in state.rows:
            wanted = _reply_to(
                ask, self._confirm, _title(canvas, state), host_dialog_text.message(canvas, state, row)
            )
            if wanted is None:
                return None
            if not isinstance(wanted, bool):
                raise ValueError(f"confirm returned {wanted!r}, not True, False or None")
            rows += [row] if wanted else []
        return one_step_answers.reply_with_rows(state, rows, "enter")

    def _text(self, ask: OpenAsk, canvas: Canvas, state: State) -> State | None:
        dialog, title = self._input, _title(canvas, state)
        if state.question.secret and self._secret:
            dialog = self._secret
        elif state.question.secret:
            title += f"\n{canvas.say('dialog_unmasked')}"
        text = _reply_to(ask, dialog, title, host_dialog_text.placeholder(state))
        return None if text is None else one_step_answers.reply_with_text(state, text)


def _title(canvas: Canvas, state: State, *, with_details: bool = False) -> str:
    title = host_dialog_text.title(canvas, state, with_details=with_details)
    return f"{title}\n{state.current.problem}" if state.current.problem and not state.confirming else title


def _reply_to(ask: OpenAsk, dialog: Callable[..., _T | Awaitable[_T]], *arguments: object) -> _T | None:
    if ask.is_cancelled:
        return None
    reply = ask.awaited(dialog(*arguments))
    ask.deadline.stop()
    return reply
