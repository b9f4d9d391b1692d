"""Reads a decoded call by a dialect's rules, and gives its questions or its faults."""

from typing import Any

from askuser._model.ask import (
    RECOMMENDED_SUFFIX,
    ActionType,
    Option,
    Question,
    derived_header,
    made_unique,
)
from askuser._model.settings import Settings
from askuser._wire.catch_all import invites_typing
from askuser._wire.escapes import TextMender
from askuser._wire.fields import (
    QUESTION_FALLBACKS,
    Fields,
    Spellings,
    folded,
    holds_list,
    is_empty,
    scalar_text,
    unwrapped,
    with_case_styles,
    with_fallbacks,
)
from askuser._wire.lenient_json import Unreadable, decode
from askuser._wire.limits import MAX_ITEMS
from askuser._wire.quoting import excerpt
from askuser._wire.rules import Rules

_CALL_SPELLINGS: Spellings = {"questions": ("questions",)}
_MULTI_SELECT_TYPES = ("multiselect", "multi", "checkbox", "checkboxes")
# Text that a call may have beside its questions. It becomes the start of the first question's context.
_INTRODUCTION_KEYS = ("title", "context", "footer_note")
# "select" is UniPi's name for an option that does nothing more.
_ACTIONS: dict[str, ActionType | None] = {
    "end_turn": "end_turn",
    "new_session": "new_session",
    "select": None,
}


def span(least: int, most: int) -> str:
    return f"exactly {most}" if least == most else f"{least} to {most}"


class Reader:
    """Reads one call. `questions` is valid only if `faults` is empty.

    `sent` is the call in its full form, `{"questions": [...]}`, whatever form it came in.
    """

    def __init__(self, call: object, rules: Rules, settings: Settings) -> None:
        self._rules = rules
        self._settings = settings
        self.faults: list[str] = []
        self.sent: dict[str, Any] = {}
        self.questions: list[Question] = []
        self._lacks_options = False
        call = unwrapped(call)
        if isinstance(call, list):
            # Strings in a bare list could as well be options, so only objects are questions there.
            self._read_list({"questions": call}, strings_are_questions=False)
        elif not isinstance(call, dict):
            self.faults.append(f'the call is {excerpt(call)}; it must be an object with "questions"')
        elif self._is_bare_question(call):
            self.sent = {"questions": [call]}
            self._read_question(call, "")
        else:
            self._read_list(call, strings_are_questions=True)
        ids = made_unique(question.id for question in self.questions)
        self.questions = [
            question if question.id == unique else question.model_copy(update={"id": unique})
            for question, unique in zip(self.questions, ids, strict=True)
        ]

    def _is_bare_question(self, call: dict[str, Any]) -> bool:
        if "questions" in call:
            return "question" in call and is_empty(call["questions"])
        spellings = self._spellings(call, self._rules.question_spellings, QUESTION_FALLBACKS)
        return any(key in call for key in spellings["question"])

    def _spellings(self, sent: dict[str, Any], spellings: Spellings, fallbacks: Spellings) -> Spellings:
        if self._rules.refuses_unknown_fields:
            return spellings
        return with_fallbacks(sent, with_case_styles(sent, spellings), fallbacks)

    def _fields(self, sent: dict[str, Any], path: str, spellings: Spellings, mend: TextMender) -> Fields:
        fields = Fields(sent, path, spellings, self.faults, self._rules.max_bytes, mend)
        if self._rules.refuses_unknown_fields:
            fields.refuse_unknown()
        return fields

    def _read_list(self, call: dict[str, Any], *, strings_are_questions: bool) -> None:
        introduction = [call[key] for key in _INTRODUCTION_KEYS if isinstance(call.get(key), str)]
        mend = TextMender(introduction)
        fields = self._fields(call, "", _CALL_SPELLINGS, mend)
        items = fields.items("questions")
        limit = self._rules.question_limit(self._settings)
        if not 1 <= len(items) <= limit:
            sent = f"has {len(items)} items" if "questions" in call else "is missing"
            fields.fault("questions", f"{sent}; it takes {span(1, limit)}")
        self.sent = {**call, "questions": []}
        for index, item in enumerate(items[:limit]):
            path = f"questions[{index}]"
            if isinstance(item, str) and item.lstrip().startswith("{"):
                try:
                    item = decode(item)
                except Unreadable as unreadable:
                    self.faults.append(f"{path} must be an object, but is a string that {unreadable}")
                    continue
            elif isinstance(item, str) and strings_are_questions:
                item = {"question": item}
            if isinstance(item, dict):
                self.sent["questions"].append(item)
                self._read_question(self._with_options_of(call, item) if len(items) == 1 else item, path)
            else:
                self.faults.append(f'{path} is {excerpt(item)}; it must be an object with "question"')
        if self._lacks_options:
            self._refuse_lists(fields)
        if self.questions and introduction:
            first = self.questions[0]
            texts = [*map(mend, introduction), first.context or ""]
            context = "\n\n".join(text for text in texts if text.strip() and text != first.question)
            self.questions[0] = first.model_copy(update={"context": context or None})

    def _with_options_of(self, call: dict[str, Any], question: dict[str, Any]) -> dict[str, Any]:
        """A call's only question, with the options that were put beside it if it has none of its own."""
        if len(call) == 1:
            return question
        spellings = self._spellings({**call, **question}, self._rules.question_spellings, {})
        keys = [key for key in spellings["options"] if holds_list(call.get(key))]
        if not keys or not all(is_empty(question.get(key)) for key in spellings["options"]):
            return question
        flags = {key: call[key] for key in spellings["multi_select"] if key in call}
        return {**flags, **question, **{key: call[key] for key in keys}}

    def _refuse_lists(self, fields: Fields) -> None:
        if not self._rules.refuses_unknown_fields:
            key = self._rules.question_spellings["options"][0]
            fields.refuse_unknown_lists(f'put options in each question\'s "{key}", or leave the list out')

    def _read_question(self, sent: dict[str, Any], path: str) -> None:
        rules, mend = self._rules, TextMender(sent)
        spellings = self._spellings(sent, rules.question_spellings, QUESTION_FALLBACKS)
        fields = self._fields(sent, path, spellings, mend)
        given_id = fields.verbatim("id")
        if given_id and given_id.isspace():
            given_id = None
        header = fields.text("header", required=rules.refuses_missing_header)
        text = fields.text("question", required=True) or ""
        if text and rules.refuses_repeated_question and any(text == each.question for each in self.questions):
            fields.fault("question", f"is {excerpt(text)} again; ask each question once")

        kind = folded(scalar_text(fields.raw("type")) or "")
        options = self._read_options(fields, kind, mend)
        if not options:
            self._lacks_options = True
            self._refuse_lists(fields)
        is_yes_no = kind == "yesno" and not options
        if is_yes_no:
            options = [Option.model_construct(label=label, value=label) for label in ("Yes", "No")]
        multi_select = fields.flag("multi_select", default=kind in _MULTI_SELECT_TYPES)
        other = self._takes_text(fields, options, default=rules.yes_no_has_other or not is_yes_no)
        if other:
            options = [each for each in options if each.action or not rules.stands_for_other(each.label)]

        self.questions.append(
            Question.model_construct(
                id=given_id or text,
                header=header or derived_header(given_id, text)[: rules.derived_header_length].rstrip(),
                question=text,
                context=fields.text("context"),
                multi_select=multi_select and not is_yes_no,
                other=other or not options,
                secret=fields.flag("secret"),
                placeholder=fields.text("placeholder"),
                options=options,
            )
        )

    def _takes_text(self, question: Fields, options: list[Option], *, default: bool) -> bool:
        """Whether the question offers a row for a typed answer beside its options."""
        is_wanted = not self._rules.model_sets_other or (
            question.flag("other", default=default) and not question.flag("hide_other")
        )
        if self._settings.other != "agent":
            return self._settings.other == "always"
        # A model that turns typed answers off, yet offers "Other (please specify)", still expects typed text.
        return is_wanted or any(invites_typing(each.label) and not each.action for each in options)

    def _read_options(self, question: Fields, kind: str, mend: TextMender) -> list[Option]:
        rules = self._rules
        least, most = rules.min_options, rules.max_options
        items = question.items("options")
        by_label: dict[str, Option] = {}
        count = len(items)
        list_path = question.path("options")
        for index, item in enumerate(items if count <= MAX_ITEMS else ()):
            path = f"{list_path}[{index}]"
            option = self._read_option(item, path, mend)
            if option is None:
                continue
            if index and option.recommended and rules.refuses_later_recommended:
                self.faults.append(f"{path} is recommended; only one may be, and it must come first")
            earlier = by_label.setdefault(option.label.strip(), option)
            if earlier is option:
                continue
            if earlier == option and not rules.refuses_repeated_option:
                count -= 1
            else:
                self.faults.append(f"{path} is called {excerpt(option.label)} too; each needs its own name")

        # No options means a typed answer. That is refused for type "choice" if the dialect needs two options.
        may_have_none = rules.text_questions and (kind != "choice" or least <= 1)
        if not least <= count <= most and (count or not may_have_none):
            different = "" if count == len(items) else " different"
            noun = "item" if count == 1 else "items"
            question.fault("options", f"has {count}{different} {noun}; it takes {span(least, most)}")
        return list(by_label.values())

    def _read_option(self, item: object, path: str, mend: TextMender) -> Option | None:
        spellings = self._rules.option_spellings
        label_key = spellings["label"][0]
        if not isinstance(item, dict):
            if not (scalar_text(item) or "").strip():
                self.faults.append(f'{path} is {excerpt(item)}; it must be an object with "{label_key}"')
                return None
            item = {label_key: item}
        fields = self._fields(
            item, path, self._spellings(item, spellings, self._rules.option_fallbacks), mend
        )
        label = fields.text("label", required=True) or ""
        name = _without_recommended(label)
        recommended = fields.flag("recommended") or name != label
        if not self._rules.labels_as_written:
            label = name
        action = fields.text("action") or "select"
        if action not in _ACTIONS:
            fields.fault("action", f'is {excerpt(action)}; it must be "end_turn" or "new_session"')
        option = Option.model_construct(
            label=label,
            description=fields.text("description"),
            value=fields.verbatim("value") or label,
            recommended=recommended,
            preview=fields.rows("preview"),
            action=_ACTIONS.get(action),
            prefill=fields.text("prefill"),
        )
        return option if label else None


def _without_recommended(label: str) -> str:
    trimmed, length = label.rstrip(), len(RECOMMENDED_SUFFIX)
    if trimmed[-length:].lower() != RECOMMENDED_SUFFIX:
        return label
    return trimmed[:-length].rstrip() or label
