"""What differs between a single choice, a multiple choice and a question that takes only text."""

from askuser._control.state import QuestionState
from askuser._control.text_and_cursor import with_end_cursor
from askuser._model.ask import Question, default_of


class SingleChoice:
    """One option, or typed text in its place."""

    # Whether the options have checkboxes, so that choosing one does not go on to the next question.
    has_ticks = False
    keeps_editor_open = False

    def start(self, question: Question) -> QuestionState:
        rows, texts = default_of(question)
        if texts:
            return QuestionState(
                "answer",
                len(question.options),
                answer=with_end_cursor(texts[0]),
                has_unconfirmed_default=True,
            )
        return QuestionState(mark=rows[0] if rows else 0)

    def choose(self, progress: QuestionState) -> frozenset[int]:
        """The indexes of the chosen options, after the option under the pointer has been picked."""
        return frozenset([progress.mark])

    def beside_text(self, progress: QuestionState) -> frozenset[int]:
        """The indexes of the options that stay chosen when the person accepts a typed answer."""
        return frozenset()

    def sends_text(self, progress: QuestionState) -> bool:
        return not progress.answer.is_blank and not progress.chosen


class MultipleChoice(SingleChoice):
    """Any of the options, and typed text beside them."""

    has_ticks = True

    def start(self, question: Question) -> QuestionState:
        rows, texts = default_of(question)
        return QuestionState(
            chosen=frozenset(rows),
            answer=with_end_cursor("".join(texts)),
            has_unconfirmed_default=bool(rows or texts),
        )

    def choose(self, progress: QuestionState) -> frozenset[int]:
        return progress.chosen ^ {progress.mark}

    def beside_text(self, progress: QuestionState) -> frozenset[int]:
        return progress.chosen

    def sends_text(self, progress: QuestionState) -> bool:
        return not progress.answer.is_blank


class TextOnly(SingleChoice):
    """A question with no options, whose inline text field is open from the start."""

    keeps_editor_open = True

    def start(self, question: Question) -> QuestionState:
        return super().start(question)._replace(mode="answer")


_SINGLE, _MULTIPLE, _TEXT = SingleChoice(), MultipleChoice(), TextOnly()


def kind_of(question: Question) -> SingleChoice:
    if not question.options:
        return _TEXT
    return _MULTIPLE if question.multi_select else _SINGLE
