"""The base of every dialect. Each other file here sets its class variables, and formats its answers."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import ClassVar, Literal

from askuser._model.ask import Ask
from askuser._model.errors import Refusal
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._wire import wording
from askuser._wire.lenient_json import Unreadable, as_text, decode
from askuser._wire.limits import MAX_ITEMS, MAX_VALUES
from askuser._wire.quoting import as_json
from askuser._wire.reader import Reader, span
from askuser._wire.rules import Rules
from askuser._wire.schema import FIELDS, Schema, array, spelled, text
from askuser._wire.sent import Block, HostForm

_WHEN_TO_ASK = (
    "Ask the user and wait for the answer. Do so when the next step hangs on a decision or a fact that "
    "only they can give, and a wrong guess would waste the work. Do not ask what you can look up or what "
    "they have already told you, or merely for leave to go on. Put related questions together."
)
_STARTS_WITH_TAG = r"[<\[][A-Za-z]"
_ROW_IS_ADDED = 'A row for typing an answer is added under the options for you, so write no "Other" option.'
_ROW_IS_ABSENT = "The user cannot type an answer beside the options, so the options must cover every case."


class Dialect(ABC):
    """One agent program's format for the tool: the schema of a call, and the text of a result."""

    tool_name: ClassVar[str] = "ask_user"
    is_tool: ClassVar[bool] = True
    markup: ClassVar[Literal["marker", "chatcli"]] = "marker"
    rules: ClassVar[Rules] = Rules()

    # The tool's definition. `advice` is the end of its description. A field's schema is in `own_fields`, or
    # else in `schema.FIELDS`. `required` is one list for the call, a question and an option.
    advice: ClassVar[str] = ""
    call_fields: ClassVar[tuple[str, ...]] = ()
    question_fields: ClassVar[tuple[str, ...]]
    option_fields: ClassVar[tuple[str, ...]] = ("label", "description")
    own_fields: ClassVar[Mapping[str, Schema]] = {}
    header_length: ClassVar[int] = 12
    required: ClassVar[tuple[str, ...]]

    # A result is an opening sentence for its status, and then the answers. These sentences override those in
    # `wording.SENTENCES`, and an empty one leaves the sentence out. "partly_skipped" may replace "answered".
    sentences: ClassVar[Mapping[str, str]] = {}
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
        rules = self.rules
        overridden = () if settings.other == "agent" else rules.question_spellings.get("other", ())
        options = array(
            "The options, best first.",
            self._record(self.option_fields),
            0 if rules.text_questions else rules.min_options,
            rules.max_options,
        )
        names = [name for name in self.question_fields if name not in overridden]
        questions = array(
            "The questions, in the order in which to answer them.",
            self._record(names, **{rules.question_spellings["options"][0]: options}),
            1,
            rules.question_limit(settings),
        )
        return deepcopy(self._record(self.call_fields, questions=questions))

    def instructions(self, settings: Settings, description: str | None = None) -> str:
        """System-prompt text that has a model write its call in the reply.

        `description` is the host's, in place of the dialect's own.
        """
        from askuser._wire.instructions import instructions

        return instructions(self.markup, description or self.description(settings), self.schema(settings))

    def read(self, arguments: object, settings: Settings) -> Ask:
        """Read a dict, JSON text, bytes or a stream filter's call. Raises `Refusal`, and nothing else."""
        later_blocks, is_form = 0, isinstance(arguments, HostForm)
        try:
            arguments = self._unwrapped(arguments)
            if isinstance(arguments, Block):
                arguments, fault, later_blocks = arguments
                if fault:
                    raise Unreadable(fault)
            reader = Reader(decode(arguments), self.rules, settings, is_form=is_form)
            faults = reader.faults
        except Unreadable as unreadable:
            faults = [f"the call {unreadable}"]
        if faults:
            raise Refusal("\n".join([wording.refusal(faults), *wording.later_block_remarks(later_blocks)]))
        ask = self.build(reader)
        notes = {"later_blocks": later_blocks, "ignored": reader.ignored}
        return ask.model_copy(update={"wire": ask.wire | {key: each for key, each in notes.items() if each}})

    def arguments(self, sent: object) -> str:
        """A call as the text of a valid JSON object: unchanged if it is one, else mended, else empty."""
        if isinstance(sent, Ask):
            return as_json(spelled(sent, self.schema(Settings())))
        try:
            found = self._unwrapped(sent)
            call = decode(found.arguments if isinstance(found, Block) else found)
        except Unreadable:
            return "{}"
        if not isinstance(call, dict):
            return as_json({"questions": call} if isinstance(call, list) else {})
        with suppress(ValueError):
            # Python reads more than other parsers do, such as `NaN`. There `decode` gives another value.
            if isinstance(sent, str) and json.loads(sent) == call:
                return sent
        return as_json(call)

    def word(self, ask: Ask, outcome: Outcome) -> str:
        """The text of the tool's result, which tells the model the outcome."""
        ending = "stopped" if outcome.status == "cancelled" and outcome.end_turn else outcome.status
        has_answers = ending in ("answered", "auto_selected") or (ending == "skipped" and self.has_skips)
        form = self.word_answers(ask, outcome) if has_answers else self.word_nothing(ask, outcome)
        remarks = [] if has_answers and self.has_notes else wording.note_remarks(outcome)
        remarks += self.remarks(ask, outcome)
        *summary, last_line = form.split("\n")
        rest = [form, *remarks] if self.remarks_come_last else [*summary, *remarks, last_line]
        sentence = self.sentences.get(ending, wording.SENTENCES[ending])
        if ending == "answered" and any(answer.skipped for answer in outcome.answers):
            sentence = self.sentences.get("partly_skipped", sentence)
        if ending == "auto_selected" and any(question.default for question in ask.questions):
            sentence = wording.DEFAULTS_SELECTED
        return "\n".join(filter(None, [sentence, *rest]))

    def remarks(self, ask: Ask, outcome: Outcome) -> list[str]:
        """Extra sentences for the model, about things that no format has a field for, such as attachments."""
        not_ready = wording.not_ready_remarks(ask, outcome, shares_choices=self.shares_choices)
        return [
            *(not_ready if outcome.status == "not_ready" else []),
            *map(wording.attachment_remark, outcome.attachments),
            *([wording.action_remark(outcome.action)] if outcome.action else []),
            *wording.later_block_remarks(ask.wire.get("later_blocks", 0)),
        ]

    def _record(self, names: Iterable[str], **lists: Schema) -> Schema:
        """The schema of an object that has the fields in `names`, and then `lists`."""
        header = text(f"A word or two that name the question, {self.header_length} characters or fewer.")
        known = {**FIELDS, "header": header, **self.own_fields}
        properties = {name: known[name] for name in names} | lists
        required = [name for name in ("questions", *self.required) if name in properties]
        closed = {"additionalProperties": False} if self.rules.is_strict else {}
        return {"type": "object", "properties": properties, "required": required, **closed}

    def _unwrapped(self, arguments: object) -> object:
        """If a call is still inside markup such as `[ASK_USER]`, take it out as the stream filter does."""
        if isinstance(arguments, HostForm):
            arguments = arguments.call
        if not isinstance(arguments, str | bytes):
            return arguments
        reply = as_text(arguments)
        if not re.match(_STARTS_WITH_TAG, reply):
            return reply
        # The filter is slow at each of these marks, and in a reply nothing else bounds how many there are.
        if sum(map(reply.count, "[]{}<\"'`\n")) > MAX_VALUES:
            raise Unreadable(f"has too many brackets and quotes; at most {MAX_VALUES}")
        from askuser._wire.stream import StreamFilter

        stream = StreamFilter(self.markup, self.tool_name)
        stream.feed(reply)
        stream.close()
        return stream.call or reply
