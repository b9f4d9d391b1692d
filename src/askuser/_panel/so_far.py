"""A snapshot of the person's work, cheap enough to take at every key."""

from askuser._control.outcome import outcome_of
from askuser._control.state import State
from askuser._model.outcome import Outcome


class SoFar:
    """Two snapshots are equal if the same was chosen and typed, wherever the mark and the cursor were."""

    def __init__(self, state: State, typed_ahead: str, secret: str, erased: int) -> None:
        self._state = state
        self._for_prompt = typed_ahead, secret, erased

    def outcome(self) -> Outcome:
        """The outcome that leaving now would give. It never holds answers."""
        return outcome_of(self._state._replace(ending=None), *self._for_prompt)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SoFar) and self.work == other.work

    @property
    def work(self) -> object:
        questions = [
            (each.chosen, each.answer.text, each.note.text, each.entry.text, each.filter, each.has_unconfirmed_default)
            for each in self._state.question_states
        ]
        return questions, self._for_prompt
