"""Reads a decoded call by a dialect's rules, and gives its questions or its faults."""

import re
from typing import Any

from askuser._model.ask import (
    ActionType,
    Option,
    Question,
    derived_header,
    with_unique_ids,
    without_recommended,
)
from askuser._model.settings import Settings
from askuser._wire.catch_all import invites_typing
from askuser._wire.fields import (
    FORM_SPELLINGS,
    HEADER_AS_QUESTION,
    OPTION_FALLBACKS,
    QUESTION_FALLBACKS,
    Fields,
    Mend,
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
from askuser._wire.limits import MAX_ITEMS, MAX_MENDED, MAX_OPTIONS, MAX_VALUES, TOO_MANY_VALUES
from askuser._wire.quoting import excerpt
from askuser._wire.rules import Rules

_CALL_SPELLINGS: Spellings = {"questions": ("questions",)}
# What a question's `type` may say, once it is folded. In English, "multiple choice" means one of several.
_MULTI_SELECT_TYPE = "multi(?!line|plechoice)|checkbox|checklist|many|several"
_SECRET_TYPE = "password|passphrase|secret|masked|sensitive"
_YES_NO_TYPES = ("yesno", "yes/no", "confirm", "confirmation", "boolean", "bool")
_JSON_START = r"\s*[\[{]"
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

    `sent` is the call in its full form, `{"questions": [...]}`, whatever form it came in. `ignored` has the
    path of each default and check that was not used, because only a host's form may set it.
    """

    def __init__(self, call: object, rules: Rules, settings: Settings, *, is_form: bool = False) -> None:
        self._rules = rules
        self._is_form = is_form
        self._settings = settings
        self.faults: list[str] = []
        self.sent: dict[str, Any] = {}
        self.questions: list[Question] = []
        self.ignored: list[str] = []
        self._lacks_options = False
        self._option_count = self._inner_value_count = 0
        # In a larger call, escapes are shown as they were written, since judging each one takes time.
        self._undoes_escapes = len(repr(call)) <= MAX_MENDED
        call = self._with_leaked_fields(unwrapped(call))
        if isinstance(call, list):
            # Strings in a bare list could as well be options, so only objects are questions there.
            self._read_list({"questions": call}, strings_are_questions=False)
        elif not isinstance(call, dict):
            self.faults.append(f'the call is {excerpt(call)}; it must be an object with "questions"')
        elif self._is_bare_question(call):
            self.sent = {"questions": [call]}
            self._count_inner_values(call)
            self._read_question(call, "")
        else:
            self._read_list(call, strings_are_questions=True)
        self.questions = with_unique_ids(self.questions)

    def _with_leaked_fields(self, sent: Any) -> Any:
        if not isinstance(sent, dict) or not any(
            isinstance(each, str) and ("</" in each or "<parameter" in each) for each in sent.values()
        ):
            return sent
        from askuser._wire.parameters import with_leaked_fields

        names = [key for keys in self._rules.question_spellings.values() for key in keys]
        return with_leaked_fields(sent, ["questions", *_INTRODUCTION_KEYS, *names])

    def _is_bare_question(self, call: dict[str, Any]) -> bool:
        if "questions" in call:
            return "question" in call and is_empty(call["questions"])
        return any(key in call for key in self._question_spellings(call)["question"])

    def _question_spellings(self, sent: dict[str, Any]) -> Spellings:
        known = {**self._rules.question_spellings, **(FORM_SPELLINGS if self._is_form else {})}
        spellings = self._spellings(sent, known, QUESTION_FALLBACKS)
        has_text = any(key in sent for key in spellings["question"])
        return spellings if has_text else self._spellings(sent, spellings, HEADER_AS_QUESTION)

    def _spellings(self, sent: dict[str, Any], spellings: Spellings, fallbacks: Spellings) -> Spellings:
        if self._rules.is_strict:
            return spellings
        return with_fallbacks(sent, with_case_styles(sent, spellings), fallbacks)

    def _fields(self, sent: dict[str, Any], path: str, spellings: Spellings, mend: Mend) -> Fields:
        fields = Fields(sent, path, spellings, self.faults, self._rules.max_bytes, mend)
        if self._rules.is_strict:
            fields.refuse_unknown()
        elif spellings is not _CALL_SPELLINGS:
            fields.refuse_misspelt()
        return fields

    def _read_list(self, call: dict[str, Any], *, strings_are_questions: bool) -> None:
        introduction = [call[key] for key in _INTRODUCTION_KEYS if isinstance(call.get(key), str)]
        mend = self._mender(introduction)
        fields = self._fields(call, "", _CALL_SPELLINGS, mend)
        items = fields.items("questions")
        limit = self._rules.question_limit(self._settings, self._rules.extra_questions)
        if not 1 <= len(items) <= limit:
            sent = f"has {len(items)} items" if "questions" in call else "is missing"
            fields.fault("questions", f"{sent}; it takes {span(1, limit)}")
        self.sent = {**call, "questions": []}
        for index, item in enumerate(items[:limit]):
            path = f"questions[{index}]"
            self._count_inner_values(item)
            if isinstance(item, str) and item.lstrip().startswith("{"):
                try:
                    item = decode(item)
                except Unreadable as unreadable:
                    self.faults.append(f"{path} must be an object, but is a string that {unreadable}")
                    continue
            elif isinstance(item, str) and strings_are_questions:
                item = {"question": item}
            if isinstance(item, dict):
                item = self._with_leaked_fields(item)
                self.sent["questions"].append(item)
                self._read_question(self._with_options_of(call, item) if len(items) == 1 else item, path)
            else:
                self.faults.append(f'{path} is {excerpt(item)}; it must be an object with "question"')
            if self._option_count > MAX_OPTIONS:
                fields.fault("questions", f"has too many options; at most {MAX_OPTIONS} in all")
                break
        if self._lacks_options:
            self._refuse_lists(fields)
        if self.questions and introduction:
            first = self.questions[0]
            texts = [*map(mend, introduction), first.context or ""]
            context = "\n\n".join(text for text in texts if text.strip() and text != first.question)
            self.questions[0] = first.model_copy(update={"context": context or None})

    def _count_inner_values(self, question: object) -> None:
        """JSON that was sent inside a string is decoded apart, so the call's own count left it out."""
        fields = question if isinstance(question, dict) else {"": question}
        values = (each for key, each in fields.items() if key not in ("question", "context"))
        texts = [each for each in values if isinstance(each, str) and re.match(_JSON_START, each)]
        self._inner_value_count += sum(text.count(mark) for text in texts for mark in "[{,")
        if self._inner_value_count > MAX_VALUES:
            raise Unreadable(TOO_MANY_VALUES)

    def _mender(self, sent: object) -> Mend:
        """What mends the texts in `sent`. Most have no backslash or carriage return, and need nothing."""
        if not re.search(r"\\[\\r]", repr(sent)):
            return str
        from askuser._wire.escapes import TextMender, without_returns

        return TextMender(sent) if self._undoes_escapes else without_returns

    def _with_options_of(self, call: dict[str, Any], question: dict[str, Any]) -> dict[str, Any]:
        """A call's only question, with the options that were put beside it if it has none of its own."""
        spellings = self._spellings({**call, **question}, self._rules.question_spellings, {})
        keys = [key for key in spellings["options"] if holds_list(call.get(key))]
        if not keys or not all(is_empty(question.get(key)) for key in spellings["options"]):
            return question
        beside = (*spellings["multi_select"], *spellings.get("default", ()))
        flags = {key: call[key] for key in beside if key in call}
        return {**flags, **question, **{key: call[key] for key in keys}}

    def _refuse_lists(self, fields: Fields) -> None:
        if not self._rules.is_strict:
            key = self._rules.question_spellings["options"][0]
            fields.refuse_unknown_lists(f'put options in each question\'s "{key}", or leave the list out')

    def _read_question(self, sent: dict[str, Any], path: str) -> None:
        rules, mend = self._rules, self._mender(sent)
        fields = self._fields(sent, path, self._question_spellings(sent), mend)
        given_id = fields.verbatim("id")
        if given_id and given_id.isspace():
            given_id = None
        header = fields.text("header", required=rules.is_strict)
        text = fields.text("question", required=True) or ""
        if text and rules.refuses_repeated_question and any(text == each.question for each in self.questions):
            fields.fault("question", f"is {excerpt(text)} again; ask each question once")

        kind = next((folded(scalar_text(sent[key]) or "") for key in fields.given("type")), "")
        options, flagged = self._read_options(fields, kind, mend)
        if not options:
            self._lacks_options = True
            self._refuse_lists(fields)
        is_yes_no = kind in _YES_NO_TYPES and not options
        if is_yes_no:
            options = [Option.model_construct(label=label, value=label) for label in ("Yes", "No")]
        multi_select = fields.flag("multi_select", default=bool(re.search(_MULTI_SELECT_TYPE, kind)))
        other = self._takes_text(fields, options, default=rules.yes_no_has_other or not is_yes_no)
        if other:
            options = [each for each in options if each.action or not rules.stands_for_other(each.label)]

        question = Question.model_construct(
            id=given_id or text,
            header=header or derived_header(given_id, text)[: rules.derived_header_length].rstrip(),
            question=text,
            context=fields.text("context"),
            multi_select=multi_select and not is_yes_no,
            other=other or not options,
            secret=fields.flag("secret") or bool(re.search(_SECRET_TYPE, kind)),
            placeholder=fields.text("placeholder") or (_range(sent) if kind == "number" else None),
            options=options,
        )
        default = fields.raw("default") if fields.given("default") else flagged
        if default != [] or fields.given("checks"):
            question = self._with_default(question, default, fields)
        self.questions.append(question)

    def _with_default(self, question: Question, given: object, fields: Fields) -> Question:
        from askuser._wire.form_fields import named_defaults, with_form_fields

        default = named_defaults(given, question.options)
        if self._is_form:
            return question if self.faults else with_form_fields(question, default, fields)
        self.ignored += [fields.path("checks")] if fields.given("checks") else []
        if not question.multi_select and any(default == [each.label] for each in question.options):
            return question.model_copy(update={"default": default[0]})
        self.ignored += [fields.path("default")] if default else []
        return question

    def _takes_text(self, question: Fields, options: list[Option], *, default: bool) -> bool:
        """Whether the question offers a row for a typed answer beside its options."""
        is_wanted = not self._rules.model_sets_other or (
            question.flag("other", default=default) and not question.flag("hide_other")
        )
        if self._settings.other != "agent":
            return self._settings.other == "always"
        # A model that turns typed answers off, yet offers "Other (please specify)", still expects typed text.
        return is_wanted or any(invites_typing(each.label) and not each.action for each in options)

    def _read_options(self, question: Fields, kind: str, mend: Mend) -> tuple[list[Option], list[str]]:
        """The options, and the labels of those that say that they are the default."""
        rules = self._rules
        least, most = rules.min_options, rules.max_options
        items = question.items("options")
        by_label: dict[str, Option] = {}
        flagged: list[str] = []
        count = len(items)
        self._option_count += count
        list_path = question.path("options")
        for index, item in enumerate(items if count <= MAX_ITEMS else ()):
            path = f"{list_path}[{index}]"
            option = self._read_option(item, path, mend, flagged)
            if option is None:
                continue
            if index and option.recommended and rules.is_strict:
                self.faults.append(f"{path} is recommended; only one may be, and it must come first")
            earlier = by_label.setdefault(option.label.strip(), option)
            if earlier is option:
                continue
            if earlier == option and not rules.is_strict:
                count -= 1
            else:
                self.faults.append(f"{path} is called {excerpt(option.label)} too; each needs its own name")

        # No options means a typed answer. That is refused for type "choice" if the dialect needs two options.
        may_have_none = kind in rules.text_types or (
            rules.text_questions and (kind != "choice" or least <= 1)
        )
        if not least <= count <= most and (count or not may_have_none):
            different = "" if count == len(items) else " different"
            noun = "item" if count == 1 else "items"
            question.fault("options", f"has {count}{different} {noun}; it takes {span(least, most)}")
        return list(by_label.values()), flagged

    def _read_option(self, item: object, path: str, mend: Mend, flagged: list[str]) -> Option | None:
        spellings = self._rules.option_spellings
        label_key = spellings["label"][0]
        if not isinstance(item, dict):
            if not (scalar_text(item) or "").strip():
                self.faults.append(f'{path} is {excerpt(item)}; it must be an object with "{label_key}"')
                return None
            item = {label_key: item}
        fields = self._fields(item, path, self._spellings(item, spellings, OPTION_FALLBACKS), mend)
        label = fields.text("label", required=True) or ""
        name = without_recommended(label)
        recommended = fields.flag("recommended") or name != label
        if not self._rules.labels_as_written:
            label = name
        flagged += [label] if any(item[key] is True for key in fields.given("is_default")) else []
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


def _range(sent: dict[str, Any]) -> str | None:
    """A number's range and unit, such as `1 … 10 slides`. It is only a hint, since a model sets no checks."""
    least, most, unit = (scalar_text(sent.get(key)) or "" for key in ("min", "max", "unit"))
    return f"{least}{' … ' if least or most else ''}{most} {unit}".strip() or None
