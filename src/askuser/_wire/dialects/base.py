"""The base of every dialect. Each other file here sets its class variables, and formats its answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import deepcopy
from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.errors import Refusal
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._wire import wording
from askuser._wire.instructions import instructions
from askuser._wire.lenient_json import Unreadable, as_text, decode
from askuser._wire.limits import MAX_ITEMS
from askuser._wire.markup import MARKER, Block, Markup
from askuser._wire.reader import Reader, span
from askuser._wire.rules import Rules
from askuser._wire.schema import Schema, array, record
from askuser._wire.stream import StreamFilter

Properties = Mapping[str, Schema]
Sentences = Mapping[str, str]

_WHEN_TO_ASK = (
    "Ask the user and wait for the answer. Do so when the next step hangs on a decision or a fact that "
    "only they can give, and a wrong guess would waste the work. Do not ask what you can look up or what "
    "they have already told you, or merely for leave to go on. Put related questions together."
)
_ROW_IS_ADDED = 'A row for typing an answer is added under the options for you, so write no "Other" option.'
_ROW_IS_ABSENT = "The user cannot type an answer beside the options, so the options must cover every case."


class Dialect(ABC):
    """One agent program's format for the tool: the schema of a call, and the text of a result."""

    tool_name: ClassVar[str] = "ask_user"
    is_tool: ClassVar[bool] = True
    markup: ClassVar[Markup] = MARKER
    rules: ClassVar[Rules] = Rules()

    # The tool's definition. `advice` is the end of its description. `required` names the required
    # properties of the call, of a question and of an option, all in one list.
    advice: ClassVar[str] = ""
    call_properties: ClassVar[Properties] = {}
    question_properties: ClassVar[Properties]
    option_properties: ClassVar[Properties]
    required: ClassVar[tuple[str, ...]]

    # A result is an opening sentence for its status, and then the answers. These sentences override those in
    # `wording.SENTENCES`, and an empty one leaves the sentence out.
    sentences: ClassVar[Sentences] = {}
    # What follows the opening sentence in a result that has no answers.
    empty_result: ClassVar[str] = ""
    # Whether the result's format has a field for a note, and can say that every question was skipped.
    has_notes: ClassVar[bool] = False
    has_skips: ClassVar[bool] = False
    # Remarks are extra sentences for what the result's format has no field for. They normally go before its
    # last line, so that a result that ends with JSON still does.
    remarks_come_last: ClassVar[bool] = False
    # Whether the model is told the options chosen so far, if the person leaves to discuss the question.
    shares_choices: ClassVar[bool] = False

    @abstractmethod
    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        """The answers, formatted for the model.

        They may be auto-selected or, with `has_skips`, all skipped.
        """

    def word_nothing(self, ask: Ask, outcome: Outcome) -> str:
        """What follows the opening sentence in a result that has no answers."""
        return self.empty_result

    def build(self, reader: Reader) -> Ask:
        """The `Ask` for a valid call. A subclass adds whatever it will need later to write the result."""
        return Ask.model_construct(questions=reader.questions)

    def description(self, settings: Settings) -> str:
        """What the tool is for, and its limits under these settings."""
        rules, limit = self.rules, self.rules.question_limit(settings)
        parts = [_WHEN_TO_ASK]
        if limit < MAX_ITEMS:
            parts.append(f"A call takes {span(1, limit)} question{'s' * (limit > 1)}.")
        if rules.max_options < MAX_ITEMS:
            parts.append(f"A choice has {span(rules.min_options, rules.max_options)} options.")
        parts += [_ROW_IS_ABSENT if settings.other == "never" else _ROW_IS_ADDED, self.advice]
        return " ".join(parts).rstrip()

    def schema(self, settings: Settings) -> Schema:
        """The JSON Schema of a call: a new one each time, which the caller may change."""
        rules, closed = self.rules, self.rules.refuses_unknown_fields
        overridden = () if settings.other == "agent" else rules.question_spellings.get("other", ())
        properties = {key: each for key, each in self.question_properties.items() if key not in overridden}
        properties[rules.question_spellings["options"][0]] = array(
            "The options, best first.",
            record(self.option_properties, self.required, closed=closed),
            0 if rules.text_questions else rules.min_options,
            rules.max_options,
        )
        questions = array(
            "The questions, in the order in which to answer them.",
            record(properties, self.required, closed=closed),
            1,
            rules.question_limit(settings),
        )
        call = {**self.call_properties, "questions": questions}
        return deepcopy(record(call, ("questions", *self.required), closed=closed))

    def instructions(self, settings: Settings, description: str | None = None) -> str:
        """System-prompt text that has a model write its call in the reply.

        `description` is the host's, in place of the dialect's own.
        """
        return instructions(self.markup, description or self.description(settings), self.schema(settings))

    def read(self, arguments: object, settings: Settings) -> Ask:
        """Read a dict, JSON text, bytes or a stream filter's call. Raises `Refusal`, and nothing else."""
        later_blocks = 0
        try:
            arguments = self._unwrapped(arguments)
            if isinstance(arguments, Block):
                arguments, fault, later_blocks = arguments
                if fault:
                    raise Unreadable(fault)
            reader = Reader(decode(arguments), self.rules, settings)
            faults = reader.faults
        except Unreadable as unreadable:
            faults = [f"the call {unreadable}"]
        if faults:
            raise Refusal("\n".join([wording.refusal(faults), *wording.later_block_remarks(later_blocks)]))
        ask = self.build(reader)
        return (
            ask.model_copy(update={"wire": {**ask.wire, "later_blocks": later_blocks}})
            if later_blocks
            else ask
        )

    def word(self, ask: Ask, outcome: Outcome) -> str:
        """The text of the tool's result, which tells the model the outcome."""
        ending = wording.ending(outcome)
        has_answers = ending in ("answered", "auto_selected") or (ending == "skipped" and self.has_skips)
        form = self.word_answers(ask, outcome) if has_answers else self.word_nothing(ask, outcome)
        remarks = [] if has_answers and self.has_notes else wording.note_remarks(outcome)
        remarks += self.remarks(ask, outcome)
        *summary, last_line = form.split("\n")
        rest = [form, *remarks] if self.remarks_come_last else [*summary, *remarks, last_line]
        sentence = self.sentences.get(ending, wording.SENTENCES[ending])
        if ending == "auto_selected" and any(question.default for question in ask.questions):
            sentence = wording.DEFAULTS_SELECTED
        return "\n".join(filter(None, [sentence, *rest]))

    def remarks(self, ask: Ask, outcome: Outcome) -> list[str]:
        """Extra sentences for the model, about things that no format has a field for, such as attachments."""
        is_not_ready = outcome.status == "not_ready"
        return [
            *(wording.open_question_remarks(ask, outcome) if is_not_ready else []),
            *(wording.choices_so_far_remarks(outcome) if is_not_ready and self.shares_choices else []),
            *map(wording.attachment_remark, outcome.attachments),
            *([wording.action_remark(outcome.action)] if outcome.action else []),
            *wording.later_block_remarks(ask.wire.get("later_blocks", 0)),
        ]

    def _unwrapped(self, arguments: object) -> object:
        """If a call is still inside markup such as `[ASK_USER]`, take it out as the stream filter does."""
        if not isinstance(arguments, str | bytes):
            return arguments
        text = as_text(arguments)
        if not self.markup.may_open(text):
            return text
        stream = StreamFilter(self.markup)
        stream.feed(text)
        stream.close()
        return stream.call or text
