"""How an ask ended, and what the person gave."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from pydantic import AwareDatetime, Field, field_serializer

from askuser._model.ask import ActionType, Ask, Question
from askuser._model.base import Extended, Frozen, public

if TYPE_CHECKING:
    from rich.console import RenderableType

Status = Literal["answered", "skipped", "cancelled", "not_ready", "timed_out", "unavailable", "auto_selected"]
Launch = Literal["compact", "direct"]

# Every secret is masked with the same number of stars, so that a record does not reveal its length.
MASK = "********"

_IMAGE_TOKEN = re.compile(r"\[Image #\d+\] ?")


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def _words(text: str | None) -> str | None:
    """`text`, or `None` if it is blank. A lone surrogate, which JSON cannot hold, becomes an escape."""
    return text.encode(errors="backslashreplace").decode() if text and not text.isspace() else None


@public
class Answer(Frozen):
    """What was sent for one question: chosen labels with their values, typed text, and a note."""

    id: str
    header: str
    question: str
    selected: list[str] = Field(default=[])
    values: list[str] = Field(default=[])
    text: str | None = None
    note: str | None = None
    skipped: bool = False
    secret: bool = False

    @classmethod
    def to(
        cls,
        question: Question,
        selected: Iterable[str] = (),
        *,
        text: str | None = None,
        note: str | None = None,
    ) -> "Answer":
        """Answer `question` with labels, text or both; with neither, it is skipped.

        Raises `ValueError` for an answer that the question does not allow.
        """
        labels = {selected} if isinstance(selected, str) else set(selected)
        chosen = [option for option in question.options if option.label in labels]
        text = _words(text)
        if unknown := labels.difference(option.label for option in chosen):
            raise ValueError(f"{min(unknown)!r} is not an option of {question.question!r}")
        if text and not question.takes_text:
            raise ValueError(f"{question.question!r} takes no typed answer")
        if not question.multi_select and len(chosen) + bool(text) > 1:
            raise ValueError(f"{question.question!r} takes one answer")
        return cls.model_construct(
            id=question.id,
            header=question.header,
            question=question.question,
            selected=[option.label for option in chosen],
            values=[option.value for option in chosen],
            text=text,
            note=_words(note),
            skipped=not chosen and not text,
            secret=question.secret,
        )

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        # `repr`, `str` and Rich's pretty printer all use this, so none of them shows a secret.
        yield from Frozen.__repr_args__(masked_answer(self))


@public
class Attachment(Frozen):
    """An image or a file that `token` stands for in typed text. An image's `data` is base64."""

    token: str
    kind: Literal["image", "file"]
    path: str | None = None
    media_type: str | None = None
    data: str | None = Field(default=None, repr=False)


@public
class Action(Frozen):
    """What a chosen option asks of the host. For a new session, `launch` is how to run `prefill`."""

    type: ActionType
    prefill: str | None = None
    launch: Launch | None = None


@public
class Outcome(Extended):
    """How an ask ended. It survives JSON, and prints on a Rich console as the read-back.

    `answers` has an entry for each question when something was sent, and is empty otherwise.
    `unsent` and `typed_ahead` are the person's words for the host, and never reach the model.
    `unsent_secrets` holds the positions in `unsent` of secrets, which are masked in JSON. `erased` is how
    many characters the person deleted from the end of the line that a live prompt held.

    When nothing was sent, `progress` has an answer for each question as it stood, without any secret. It is
    empty if nothing was chosen or typed. `open_question` is the id of the question that the person was on,
    if they left some progress or wanted to talk first. `cleared` has the ids of the questions whose default
    they had unticked or erased.

    `via` names where the outcome came from, if `Asking.answer` was told.
    """

    _later_fields = ("unsent_secrets", "erased", "progress", "open_question", "via", "cleared")

    status: Status
    ended_at: AwareDatetime = Field(default_factory=now)
    answers: list[Answer] = Field(default=[])
    end_turn: bool = False
    action: Action | None = None
    attachments: list[Attachment] = Field(default=[])
    unsent: list[str] = Field(default=[])
    typed_ahead: str = ""
    unsent_secrets: list[int] = Field(default=[])
    erased: int = Field(default=0, ge=0)
    progress: list[Answer] = Field(default=[])
    open_question: str | None = None
    via: str | None = None
    cleared: list[str] = Field(default=[])

    @classmethod
    def sent(cls, call: Ask, answers: Sequence[Answer], *, launch: Launch | None = None) -> "Outcome":
        """The outcome of sending `answers`, one for each question of `call`.

        The first chosen option that has an action gives `action`. `launch` is how the person
        wants a new session to start.
        """
        questions = call.questions
        _check_answers_fit(questions, answers)
        actions = (
            Action.model_construct(type=option.action, prefill=option.prefill, launch=launch)
            for question, answer in zip(questions, answers, strict=True)
            for option in question.options
            if option.action and option.label in answer.selected
        )
        action = next(actions, None)
        return cls.model_construct(
            status="skipped" if all(answer.skipped for answer in answers) else "answered",
            answers=list(answers),
            end_turn=action is not None,
            action=action,
        )

    @property
    def draft(self) -> str:
        """Text to prefill the host's next prompt with: `unsent` without secrets, then `typed_ahead`."""
        return " ".join([*self._unsent_words(), self.typed_ahead]).strip("\n ")

    def draft_after(self, line: str) -> str:
        """The new text for a host's prompt that stayed open during the ask, and now contains `line`.

        It applies `erased` and `typed_ahead`, and adds `unsent` without secrets.
        """
        line = line[: max(0, len(line) - self.erased)] + self.typed_ahead
        return " ".join(filter(None, [line.strip("\n"), *self._unsent_words()]))

    def _unsent_words(self) -> list[str]:
        return [text for index, text in enumerate(self.unsent) if index not in self.unsent_secrets]

    def _masked_unsent(self) -> list[str]:
        return [MASK if index in self.unsent_secrets else text for index, text in enumerate(self.unsent)]

    def masked(self) -> "Outcome":
        """A copy that is safe to store: no secret, no typed-ahead keys and no image bytes."""
        return self.model_copy(
            update={
                "answers": [masked_answer(answer) for answer in self.answers],
                "attachments": [each.model_copy(update={"data": None}) for each in self.attachments],
                "progress": [without_secret(answer) for answer in self.progress],
                "unsent": self._masked_unsent(),
                "typed_ahead": "",
                "erased": 0,
            }
        )

    @field_serializer("unsent")
    def _dump_unsent(self, unsent: list[str]) -> list[str]:
        return self._masked_unsent()

    @field_serializer("progress")
    def _dump_progress(self, progress: list[Answer]) -> list[Answer]:
        return [without_secret(answer) for answer in progress]

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        for name, value in super().__repr_args__():
            yield name, self._masked_unsent() if name == "unsent" else value

    def __rich__(self) -> "RenderableType":
        from askuser._view.readback.record import ReadBack

        return ReadBack(self)


def masked_answer(answer: Answer) -> Answer:
    if not answer.secret:
        return answer
    # The note is masked too, since the secret may have been typed into it.
    return answer.model_copy(update={"text": answer.text and MASK, "note": answer.note and MASK})


def without_words(answer: Answer) -> Answer:
    """`answer` with only its chosen options: no typed text and no note."""
    return answer.model_copy(update={"text": None, "note": None, "skipped": not answer.selected})


def without_secret(answer: Answer) -> Answer:
    return without_words(answer) if answer.secret else answer


def with_paths(text: str, attachments: Iterable[Attachment]) -> str:
    """`text`, with the token of each attachment that came from a file replaced by that file's path."""
    for attachment in attachments:
        if attachment.path:
            text = text.replace(attachment.token, attachment.path)
    return text


def answer_with_paths(answer: Answer, attachments: Sequence[Attachment]) -> Answer:
    texts = {"text": answer.text, "note": answer.note}
    return answer.model_copy(
        update={key: with_paths(text, attachments) for key, text in texts.items() if text}
    )


def restorable(answer: Answer, attachments: Sequence[Attachment]) -> Answer:
    """`answer` without the token of any image whose bytes are gone. One from a file gives its path."""
    held = {each.token for each in attachments if each.data}
    answer = answer_with_paths(
        answer, [each for each in attachments if each.kind == "image" and not each.data]
    )

    def cleaned(text: str | None) -> str | None:
        kept = text and _IMAGE_TOKEN.sub(lambda found: found[0] if found[0].strip() in held else "", text)
        return kept if kept == text else _words(kept and kept.rstrip(" "))

    text = cleaned(answer.text)
    update = {"text": text, "note": cleaned(answer.note), "skipped": not (answer.selected or text)}
    return answer.model_copy(update=update)


def has_content(answer: Answer) -> bool:
    """Whether anything was chosen or typed. A skipped answer may still have a note."""
    return bool(answer.note) or not answer.skipped


def unanswered(status: Status, *, end_turn: bool = False) -> Outcome:
    return Outcome.model_construct(status=status, end_turn=end_turn)


def check_outcome_fits(call: Ask, outcome: Outcome) -> None:
    """Raise `ValueError` unless `outcome` is one that a person could have given to this call."""
    status, answers = outcome.status, outcome.answers
    if status not in ("answered", "skipped", "auto_selected"):
        if answers:
            raise ValueError(f"an outcome that is {status!r} sent nothing, and cannot have answers")
        if outcome.progress:
            _check_answers_fit(call.questions, outcome.progress)
        if outcome.open_question not in (None, *(question.id for question in call.questions)):
            raise ValueError(f"the open question {outcome.open_question!r} is not the id of a question")
        return
    _check_answers_fit(call.questions, answers)
    if (status == "skipped") != all(answer.skipped for answer in answers):
        raise ValueError(f"an outcome is 'skipped' exactly when every answer is, and this one is {status!r}")


def _check_answers_fit(questions: Sequence[Question], answers: Sequence[Answer]) -> None:
    asked = [(question.id, question.question) for question in questions]
    answered = [(answer.id, answer.question) for answer in answers]
    if asked != answered:
        raise ValueError(f"the answers are to {answered}, but the call asked {asked}")
    for question, answer in zip(questions, answers, strict=True):
        right = Answer.to(question, answer.selected, text=answer.text)
        for field in ("selected", "values", "skipped", "secret"):
            if getattr(answer, field) != getattr(right, field):
                raise ValueError(
                    f"the answer to {question.question!r} has {field}={getattr(answer, field)!r} where "
                    f"{getattr(right, field)!r} belongs: make it with Answer.to"
                )
