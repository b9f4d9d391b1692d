import json
import subprocess
import sys

import pytest

from askuser import Ask, Outcome, Question, Tool
from askuser._model.settings import Settings
from askuser._wire.dialects import DIALECT_NAMES, get_dialect
from askuser.testing import keys
from tests.wire.support import call, first, labels, question, read, refusal


def numbered(count):
    return {"questions": [question(f"Question {at}?") for at in range(count)]}


def options(count):
    return call(question(options=[f"Option {at}" for at in range(count)]))


@pytest.mark.parametrize(
    ("dialect", "name", "most_questions", "least_options", "most_options"),
    [
        ("native", "ask_user", 6, 0, 1000),
        ("crucible", "ask_user", 4, 2, 8),
        ("unipi", "ask_user", 4, 0, 1000),
        ("marker", "ask_user", 1000, 0, 1000),
        ("chatcli", "ask_user", 6, 1, 8),
        ("pi", "ask_user_question", 4, 2, 4),
        ("claude", "AskUserQuestion", 8, 2, 4),
        ("codex", "request_user_input", 1000, 0, 1000),
        ("gemini", "ask_user", 4, 0, 4),
        ("opencode", "question", 1000, 0, 1000),
    ],
)
def test_names_and_counts(dialect, name, most_questions, least_options, most_options):
    assert get_dialect(dialect).tool_name == name
    assert get_dialect(dialect).is_tool == (dialect != "marker")
    assert len(read(numbered(most_questions), dialect).questions) == most_questions
    for count in (0, most_questions + 1):
        assert f"questions has {count} items; it takes 1 to {most_questions}" in refusal(
            numbered(count), dialect
        )
    for count in (least_options, most_options):
        assert len(labels(options(count), dialect)) == count
    for count in (*range(least_options), most_options + 1):
        assert f"questions[0].answers has {count} item" in refusal(options(count), dialect)


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_max_questions_lowers_the_limit_everywhere_and_never_raises_it(name):
    dialect, two = get_dialect(name), Settings(max_questions=2)
    assert "has 3 items; it takes 1 to 2" in refusal(numbered(3), name, max_questions=2)
    assert "1 to 2 questions" in dialect.description(two)
    assert "1 to 2 questions" in dialect.instructions(two)
    assert dialect.schema(two)["properties"]["questions"]["maxItems"] == 2
    assert "exactly 1 question." in dialect.description(Settings(max_questions=1))
    assert dialect.schema(Settings(max_questions=5000)) == dialect.schema(Settings())
    assert "has 1001 items" in refusal(numbered(1001), name, max_questions=5000)


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_other_never_takes_the_row_away_and_says_so(name):
    asked = first(question(options=["A", "Other"]), name, other="never")
    assert (asked.takes_text, len(asked.options)) == (False, 2)
    assert "cannot type" in get_dialect(name).description(Settings(other="never"))
    assert "is added" in get_dialect(name).description(Settings())


@pytest.mark.parametrize("name", ["native", "unipi"])
def test_the_model_decides_on_other_unless_the_setting_does(name):
    def offered(other):
        return (
            "other"
            in get_dialect(name).schema(Settings(other=other))["properties"]["questions"]["items"][
                "properties"
            ]
        )

    assert first(question(), name).other
    assert not first(question(other=False), name).other
    assert first(question(other=False), name, other="always").other
    assert not first(question(other=True), name, other="never").other
    assert first(question(options=[]), name, other="never").takes_text
    assert [offered(each) for each in ("agent", "always", "never")] == [True, False, False]


@pytest.mark.parametrize(
    ("field", "keys", "value"),
    [
        (
            "multi_select",
            "multiSelect multi_select several allowMultiple allow_multiple multiple multi multiselect",
            True,
        ),
        ("other", "other allowFreeform allow_freeform allow_other isOther custom", False),
        ("secret", "secret isSecret password is_password sensitive masked", True),
        ("header", "header heading", "Head"),
        ("context", "context", "Two writers."),
        ("placeholder", "placeholder", "a name"),
    ],
)
def test_native_reads_every_spelling(field, keys, value):
    for key in keys.split():
        assert getattr(first({"question": "Which?", "options": ["A"], key: value}), field) == value


def test_a_fields_name_may_be_in_any_case_style():
    asked = first(
        call({"Question": "Which?", "Multi-Select": True, "OPTIONS": [{"Label": "A", "Description": "a"}]})
    )
    assert (asked.question, asked.multi_select, asked.options[0].description) == ("Which?", True, "a")
    assert "differs from" in refusal(question(multiSelect=True, MultiSelect=False))


@pytest.mark.parametrize("key", ["type", "kind", "questionType"])
def test_a_type_may_be_in_any_case_style_and_may_ask_for_several_or_a_secret(key):
    def having(field, kinds):
        return [kind for kind in kinds if getattr(first(question(**{key: kind})), field)]

    several = ["multiple", "multi_select", "Multi-Choice", "checkboxes", "select_many", "select_multiple"]
    secret = ["password", "Secret", "masked_text"]
    kinds = [*several, *secret, "single_select", "multiple_choice", "multiline", "text", 5]
    assert (having("multi_select", kinds), having("secret", kinds)) == (several, secret)
    for kind in ("Yes_No", "confirm", "boolean"):
        assert labels({"question": "Go?", key: kind}) == ["Yes", "No"]


def test_a_password_stays_secret_even_if_a_flag_says_otherwise():
    assert first({"question": "Token?", "type": "password", "secret": False}).secret


def test_a_flag_may_be_a_word():
    words = ["yes", "Y", "on", "True", 1, "no", "N", "off", "false", 0]
    assert [first(question(multiSelect=word)).multi_select for word in words] == [True] * 5 + [False] * 5


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"multiselct": True}, 'multiselct is not a field; did you mean "multiSelect"?'),
        ({"mutliSelect": True}, 'mutliSelect is not a field; did you mean "multiSelect"?'),
        ({"secrat": True}, 'secrat is not a field; did you mean "secret"?'),
        ({"answers": [{"label": "A", "descripton": "a"}]}, 'descripton is not a field; did you mean "desc'),
    ],
)
def test_a_misspelt_field_is_refused_by_its_name(fields, fault):
    assert fault in refusal(question() | fields)


def test_a_name_that_is_no_slip_or_loses_nothing_is_ignored():
    extra = {"multiline": True, "order": 1, "optional": True, "questions_": 2, "secrat": None}
    assert first(question(**extra)) == first(question())


@pytest.mark.parametrize("name", [each for each in DIALECT_NAMES if each != "crucible"])
def test_a_value_stands_for_a_missing_label_and_a_header_for_a_missing_question(name):
    bare = {"header": "Database", "options": [{"value": "pg"}, {"Value": 5, "description": "Five"}]}
    for arguments in (bare, call(bare)):
        assert (first(arguments, name).question, labels(arguments, name)) == ("Database", ["pg", "5"])


@pytest.mark.parametrize(
    "leak",
    [
        '</question>\n<parameter name="options">["Tag", "Wait"]',
        '</parameter>\n<parameter name="options">["Tag", "Wait"]</parameter>\n</invoke>',
        '\n</parameter>\n<parameter=choices>\n["Tag", "Wait"]\n</parameter>\n</function>\n</tool_call>',
        '\n<parameter name="options">["Tag", "Wait"]',
        '</question><header>Tag</header><options>[{"label": "Tag"}, {"label": "Wait"}]</options>',
        '</arg_value><arg_key>options</arg_key><arg_value>["Tag", "Wait"]</arg_value>',
    ],
)
def test_fields_that_leaked_into_a_text_as_tags_are_read(leak):
    bare = {"question": f"Tag it?{leak}"}
    for arguments in (bare, call(bare)):
        assert (first(arguments).question, labels(arguments)) == ("Tag it?", ["Tag", "Wait"])


def test_a_leak_may_be_in_any_field_or_be_broken_or_be_only_the_end():
    assert first(question(context='Two.</context><parameter name="multiSelect">true')).multi_select
    assert "- options must be a list" in refusal({"question": 'A?</question><parameter name="options">["Ta'})
    assert first({"question": "Name?</question>\n</invoke>"}).question == "Name?"


@pytest.mark.parametrize(
    "text",
    [
        'Is `</question><parameter name="options">` valid?',
        "Keep <question>Why?</question><options>a</options>?",
        "Does it end with </question>",
        "Is </question><b>this</b> valid?",
    ],
)
def test_a_question_about_such_tags_stays_as_it_is(text):
    assert (first({"question": text}).question, labels({"question": text})) == (text, [])


def test_json_inside_strings_counts_towards_the_limit_on_values():
    inner = json.dumps([{"label": "A", "preview": [0] * 15_000}])
    assert labels(call({"question": "A?", "options": inner})) == ["A"]
    assert "too many JSON values" in refusal(call(*[{"question": "A?", "options": inner}] * 2))


def test_a_whole_call_has_a_limit_on_its_options():
    def of_questions(count):
        return call(*(question(f"{at}?", range(1000)) for at in range(count)))

    assert len(read(of_questions(2), "codex").questions) == 2
    assert "at most 2000 in all" in refusal(of_questions(3), "codex")


def test_a_field_with_two_uses_fills_what_is_missing():
    options = [
        {"label": "A", "text": "Fast", "markdown": " x\n"},
        {"title": "B", "text": "Safe", "markdown": True},
    ]
    asked = first({"title": "Cache", "prompt": "Which?", "description": "Two writers.", "options": options})
    assert (asked.header, asked.question, asked.context) == ("Cache", "Which?", "Two writers.")
    assert [(each.label, each.description, each.preview) for each in asked.options] == [
        ("A", "Fast", " x\n"),
        ("B", "Safe", None),
    ]


def test_a_calls_own_title_and_context_stand_before_the_first_question():
    ask = read({"title": "Setup", "context": "Two writers.", **call(question(context="One disk."), "Name?")})
    assert [each.context for each in ask.questions] == ["Setup\n\nTwo writers.\n\nOne disk.", None]


def test_a_title_is_no_question_where_the_questions_are_missing():
    assert "questions has 0 items" in refusal({"title": "Setup", "questions": []})


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_a_list_may_be_wrapped_as_xml_converters_do(name):
    plain = question(options=[{"answer": "A", "shows": ["a", "b"]}, "B"])
    wrapped = {**plain, "answers": {"item": [{"answer": "A", "shows": {"item": ["a", "b"]}}, "B"]}}
    for arguments in (
        {"questions": {"item": [wrapped]}},
        {"questions": {"item": wrapped}},
        {"item": [wrapped]},
    ):
        assert first(arguments, name) == first(plain, name)


@pytest.mark.parametrize("value", [["A", "B"], '["A", "B"]', {"item": ["A", "B"]}, {"choices": ["A", "B"]}])
@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_options_under_an_unknown_name_are_refused_by_that_name(name, value):
    bare = {"heading": "Pick", "question": "Which?"}
    assert "- questions[0].picks " in refusal(call({**bare, "picks": value}), name)
    assert "- picks " in refusal({**call(bare), "picks": value}, name)


def test_options_beside_several_questions_are_refused():
    assert "- options holds a list" in refusal({"questions": ["One?", "Two?"], "options": ["A", "B"]})


def test_an_unknown_list_that_hides_no_options_is_ignored():
    assert labels({**call(question(tags=["x"])), "tags": ["x"]}) == ["A", "B"]
    assert first({"question": "Name?", "tags": [], "hint": "[optional]", "meta": {"a": [1]}}).takes_text


def test_two_spellings_that_disagree_are_refused():
    assert "multiSelect differs from several" in refusal(question(multiSelect=True, several=False))
    assert first(question(multiSelect=None, several=True)).multi_select


CATCH_ALLS = ["Other", "other…", "Other...", " Other (please say) ", "Other [type]…", "Something else"]
CATCH_ALLS += ["Something else (I'll type it)", "Type your own answer", "Type something.", "Other:"]
CATCH_ALLS += ["其他", "其他（请说明）", "その他", "その他（自由入力）", "기타", "Autre…"]


@pytest.mark.parametrize("label", CATCH_ALLS)
def test_the_models_own_other_is_dropped_only_where_the_row_is_offered(label):
    assert labels(question(options=["A", label])) == ["A"]
    assert [each.label for each in first(question(options=["A", label]), other="never").options] == [
        "A",
        label,
    ]


@pytest.mark.parametrize("label", CATCH_ALLS)
@pytest.mark.parametrize("turned_off", [{"other": False}, {"hide_other": True}])
def test_an_option_that_asks_for_words_brings_the_row_back_and_a_bare_category_does_not(label, turned_off):
    is_category = label in ("Other", "Something else", "其他", "その他", "기타")
    asked = first(question(options=["A", label], **turned_off))
    assert (asked.takes_text, len(asked.options)) == ((False, 2) if is_category else (True, 1))


@pytest.mark.parametrize("label", ["Other (BSD, Solaris)", "Other (Recommended)", "其他(海外)"])
def test_a_category_with_a_remark_stays_an_option_where_typing_is_off(label):
    asked = first(question(options=["A", label], other=False))
    assert (asked.takes_text, len(asked.options)) == (False, 2)


@pytest.mark.parametrize("label", ["Other, please specify", "Other - describe it", "Other: please specify"])
def test_a_request_for_words_needs_no_brackets(label):
    assert first(question(options=["A", label], other=False)).takes_text
    assert not first(question(options=["A", label], other=False), other="never").takes_text


def test_the_person_can_specify_where_the_model_says_please_specify():
    sent = {
        "question": "Which format?",
        "custom": False,
        "options": ["CSV", "JSON", "Other (please specify)"],
    }
    result = Tool(frontend=keys("XML", "enter")).handle(sent)
    assert (result.outcome.answers[0].selected, result.outcome.answers[0].text) == ([], "XML")


def test_vibes_fields():
    assert first(question(hide_other=False)).takes_text
    assert not first(question(hideOther="true")).takes_text
    assert first(question(hide_other=True), other="always").takes_text
    assert first({"questions": [question()], "footer_note": "See plan.md"}).context == "See plan.md"


def test_a_hosts_own_ask_keeps_every_option_and_its_text():
    built = Ask(questions=[Question(question="Plan:\\n\\n- go", options=CATCH_ALLS)])
    shown = []
    Tool(frontend=lambda ask: shown.append(ask) or Outcome(status="cancelled")).handle(built)
    assert shown == [built]


REAL_OPTIONS = ["Others", "Otherwise", "Other (a) and (b)", "Other: Postgres", "Another", "None of these"]
REAL_OPTIONS += ["Something else entirely: Redis", "Type your own answer key", "其他数据库", "その他の設定"]


@pytest.mark.parametrize("label", REAL_OPTIONS)
def test_a_real_option_is_kept(label):
    assert labels(question(options=["A", label])) == ["A", label]


def test_recommended_is_taken_from_the_label():
    asked = first(question(options=["A (recommended) ", "(Recommended)", "B (Recommended) once"]))
    assert [(each.label, each.value, each.recommended) for each in asked.options] == [
        ("A", "A", True),
        ("(Recommended)", "(Recommended)", False),
        ("B (Recommended) once", "B (Recommended) once", False),
    ]


def test_the_very_same_option_counts_once():
    assert labels(call(question(options=[*"ABCD", {"label": "A"}])), "pi") == [*"ABCD"]
    assert "has 1 different item" in refusal(call(question(options="AA")), "pi")
    assert "too" in refusal(question(options=["A", {"label": "A ", "value": "other"}]))


def test_ids_and_headers_are_filled_in():
    ask = read(
        call({"question": "A\n b?"}, {"id": "x", "question": "C?"}, {"id": "x", "question": "D?"}, "E?")
    )
    assert [(each.id, each.header) for each in ask.questions] == [
        ("A\n b?", "A b?"),
        ("x", "x"),
        ("x-2", "x"),
        ("E?", "E?"),
    ]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"several": "maybe"}, 'questions[0].several is "maybe"; it must be true or false'),
        ({"question": {"a": 1}}, 'questions[0].question is {"a":1}; it must be a string'),
        ({"answers": 5}, "questions[0].answers is 5; it must be a list"),
        ({"answers": [None]}, 'questions[0].answers[0] is null; it must be an object with "label"'),
        ({"answers": [{"says": "a"}]}, "questions[0].answers[0].label is missing; it needs some text"),
        (
            {"answers": [{"label": "A", "action": "quit"}]},
            'questions[0].answers[0].action is "quit"; it must be "end_turn" or "new_session"',
        ),
    ],
)
def test_a_fault_gives_its_path_what_was_sent_and_what_is_allowed(fields, fault):
    assert refusal(call(question() | fields)).splitlines()[1:] == [f"- {fault}"]


def test_a_refusal_lists_ten_faults_and_stays_short():
    lines = refusal(question(options=[["\x1b\n" * 1000]] * 25)).splitlines()
    assert (len(lines), lines[-1]) == (12, "And 15 more.")
    assert all(line.isprintable() and len(line) < 200 for line in lines)


def test_an_unknown_dialect_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'__init__'.*native, crucible"):
        get_dialect("__init__")


def test_reading_and_wording_build_no_schema():
    script = """
from askuser._model.ask import Ask, Option, Question
from askuser._model.outcome import Answer, Outcome
from askuser._model.settings import Settings
from askuser._wire.dialects import get_dialect
dialect = get_dialect("native")
ask = dialect.read('[{"question": "Q", "options": ["A"]}, {"question": "Q"},]', Settings())
dialect.word(ask, Outcome.sent(ask, [Answer.to(each) for each in ask.questions]))
print([model for model in (Ask, Option, Question, Answer, Outcome) if model.__pydantic_complete__])
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout.splitlines() == ["[]"]
