"""The questions of a call, and their options."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from pydantic import ConfigDict, Field, field_validator, model_validator

from askuser._model.approval import LABELS, Approval
from askuser._model.base import Extended, Frozen, not_blank, public
from askuser._model.checks import Checks

ActionType = Literal["end_turn", "new_session"]
RECOMMENDED_SUFFIX = "(recommended)"
# A header is made from at most this many words. A question may be a whole document, and splitting all of it
# into words would take many times its size in memory.
_MOST_HEADER_WORDS = 1000


def made_unique(keys: Iterable[str]) -> list[str]:
    """Give each repeat of a key the next free suffix: `-2`, `-3`."""
    wanted = list(keys)
    taken = set(wanted)
    repeats: dict[str, int] = {}
    unique = []
    for key in wanted:
        if key not in repeats:
            repeats[key] = 1
            unique.append(key)
            continue
        while (suffixed := f"{key}-{repeats[key] + 1}") in taken:
            repeats[key] += 1
        taken.add(suffixed)
        unique.append(suffixed)
    return unique


def derived_header(question_id: str | None, question: str) -> str:
    """The header of a question that came without one. The view shortens it to fit."""
    words = (question_id or question).split(maxsplit=_MOST_HEADER_WORDS)
    return " ".join(words[:_MOST_HEADER_WORDS])


def without_recommended(label: str) -> str:
    trimmed, length = label.rstrip(), len(RECOMMENDED_SUFFIX)
    if trimmed[-length:].lower() != RECOMMENDED_SUFFIX:
        return label
    return trimmed[:-length].rstrip() or label


@public
class Option(Frozen):
    """One answer on offer. `value` is the label unless it is given."""

    model_config = ConfigDict(extra="forbid")

    label: str
    description: str | None = None
    value: str = ""
    recommended: bool = False
    preview: str | None = None
    action: ActionType | None = None
    prefill: str | None = None

    _check_label = field_validator("label")(not_blank)

    @model_validator(mode="before")
    @classmethod
    def _fill_value(cls, given: Any) -> Any:
        if isinstance(given, str):
            given = {"label": given}
        if isinstance(given, dict) and not given.get("value"):
            return {**given, "value": given.get("label", "")}
        return given


@public
class Question(Extended):
    """One question. With no options it takes typed text; `other` offers typed text beside options.

    `default` is what the question opens with: a label, labels to tick, or text. The person still sends it.
    """

    model_config = ConfigDict(extra="forbid")
    _later_fields = ("default", "checks")

    id: str = ""
    header: str = ""
    question: str
    context: str | None = None
    multi_select: bool = Field(
        default=False, validation_alias="multiSelect", serialization_alias="multiSelect"
    )
    other: bool = True
    secret: bool = False
    placeholder: str | None = None
    options: list[Option] = Field(default=[])
    default: str | list[str] | None = None
    checks: Checks | None = None

    _check_question = field_validator("question")(not_blank)

    @model_validator(mode="before")
    @classmethod
    def _fill_id_and_header(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(given.get("question"), str):
            return given
        question_id = given.get("id") or given["question"]
        header = given.get("header") or derived_header(str(question_id), given["question"])
        return {**given, "id": question_id, "header": header}

    @field_validator("options")
    @classmethod
    def _check_labels_differ(cls, options: list[Option]) -> list[Option]:
        seen = set()
        for option in options:
            if option.label in seen:
                raise ValueError(f"two options have the label {option.label!r}")
            seen.add(option.label)
        return options

    @model_validator(mode="after")
    def _check_default_and_checks_fit(self) -> "Question":
        rows, texts = default_of(self)
        if texts and self.secret:
            raise ValueError("a secret takes no default text, since calls are recorded")
        if len(texts) > self.takes_text:
            raise ValueError(f"the default {texts[-1]!r} is not an option")
        if len(rows) + len(texts) > 1 and not self.multi_select:
            raise ValueError("only a multiple choice takes several defaults")
        if self.checks and (self.checks.min_ticked, self.checks.max_ticked) != (None, None):
            if not (self.multi_select and self.options):
                raise ValueError("min_ticked and max_ticked are for a multiple choice")
            if (self.checks.min_ticked or 0) > len(self.options) + self.takes_text:
                raise ValueError("min_ticked is more than can be ticked")
        return self

    @property
    def takes_text(self) -> bool:
        """Whether the person may type an answer."""
        return self.other or not self.options


def default_of(question: Question) -> tuple[list[int], list[str]]:
    """The question's default, split into the indexes of the options that it names, and any other text."""
    if not question.default:
        return [], []
    given = [question.default] if isinstance(question.default, str) else question.default
    rows = {option.label: row for row, option in enumerate(question.options)}
    return [rows[each] for each in given if each in rows], [each for each in given if each not in rows]


def with_unique_ids(questions: list[Question]) -> list[Question]:
    ids = made_unique(question.id for question in questions)
    return [each.model_copy(update={"id": unique}) for each, unique in zip(questions, ids, strict=True)]


@public
class Ask(Extended):
    """The questions of one call. It round-trips through JSON, so another process can answer it.

    `id` is the call's id, `asker` names the agent that asks, and `wire` holds whatever the dialect
    needs again to word the result. `approval` is `None` unless the host asks leave to do something.
    """

    model_config = ConfigDict(extra="forbid")
    _later_fields = ("approval",)

    questions: list[Question] = Field(min_length=1)
    id: str | None = None
    asker: str | None = None
    wire: dict[str, Any] = Field(default={})
    approval: Approval | None = None

    _make_ids_unique = field_validator("questions")(with_unique_ids)

    @model_validator(mode="after")
    def _check_approval_fits(self) -> "Ask":
        offered = ([option.value for option in question.options] for question in self.questions)
        if self.approval and list(offered) != [self.approval.values]:
            raise ValueError(f"an approval has one question, with the values {self.approval.values}")
        return self


def approval_ask(
    approval: Approval, labels: Mapping[str, str] = LABELS, spell: Callable[[str], str] = str
) -> Ask:
    """The ask that puts `approval` to the person.

    `labels` has each option's label by its value, and `spell` writes the `always` string for its label.
    """
    always = spell(approval.always or "")
    question = Question(
        id="approval",
        header="Approve",
        question=approval.title,
        context=approval.context,
        options=[
            Option(label=labels[value].replace("{always}", always), value=value) for value in approval.values
        ],
    )
    return Ask.model_construct(questions=[question], approval=approval)
