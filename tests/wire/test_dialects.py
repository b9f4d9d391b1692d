"""What each system's own documents say about its calls and results. Counts are in test_reader.py."""

import json

import pytest

from askuser._model.ask import Ask, Question
from askuser._model.settings import Settings
from askuser._wire.dialects import get_dialect
from tests.wire.support import call, ending, first, labels, question, read, refusal, result, sent

A = {"selected": ["A"]}
TWO = call(question("One?"), question("Two?", several=True))


class TestNative:
    def test_the_result_is_a_sentence_and_a_line_of_json(self):
        asked = call(question(id="k", options=[{"label": "A", "value": "a"}]), question("Two?"))
        sentence, line = result("native", asked, {**A, "note": "n"}, {}).splitlines()
        assert sentence == "The user answered. They skipped some questions, so do not assume a choice there."
        assert result("native", asked, A, A).startswith("The user answered.\n")
        assert json.loads(line)["answers"] == [
            {"id": "k", "question": "Which?", "selected": ["A"], "values": ["a"], "note": "n"},
            {"id": "Two?", "selected": [], "skipped": True},
        ]

    def test_context_is_offered_as_a_place_for_a_plan(self):
        fields = get_dialect("native").schema(Settings())["properties"]["questions"]["items"]["properties"]
        assert "plan" in fields["context"]["description"]

    @pytest.mark.parametrize("markdown", [True, False])
    def test_the_model_is_told_of_markdown_only_where_it_is_drawn(self, markdown):
        assert ("Markdown" in get_dialect("native").description(Settings(markdown=markdown))) == markdown

    def test_only_an_answer_is_called_answered(self):
        texts = [ending("native", each) for each in ("cancelled", "not_ready", "timed_out", "unavailable")]
        texts += [
            ending("native", "cancelled", end_turn=True),
            result("native", call(), {"note": "n"}),
            result("native", call(), A, status="auto_selected"),
        ]
        assert [text for text in texts if "answered" in text.lower()] == []
        assert len({text.splitlines()[0] for text in texts}) == len(texts)


class TestCrucible:
    @pytest.mark.parametrize(
        ("path", "limit", "asked"),
        [
            ("heading", 24, lambda text: question(heading=text)),
            ("question", 500, question),
            ("answers[0].answer", 500, lambda text: question(options=[text, "B"])),
            ("answers[1].says", 500, lambda text: question(options=["A", {"answer": "B", "says": text}])),
            (
                "answers[1].shows[1]",
                500,
                lambda text: question(options=["A", {"answer": "B", "shows": ["", text]}]),
            ),
        ],
    )
    def test_sizes_are_bytes_of_utf8(self, path, limit, asked):
        assert read(call(asked("é" * (limit // 2))), "crucible").questions
        fault = f"questions[0].{path} is {limit + 1} bytes; at most {limit}"
        assert fault in refusal(call(asked("é" * (limit // 2) + "x")), "crucible")

    @pytest.mark.parametrize("field", ["heading", "question", "answers"])
    def test_required_fields(self, field):
        asked = {key: each for key, each in question().items() if key != field}
        assert f"questions[0].{field} " in refusal(call(asked), "crucible")

    @pytest.mark.parametrize(
        ("arguments", "fault"),
        [
            (call(question(options=["A", {"says": "x"}])), "answers[1].answer is missing"),
            ({**call(), "timeout": 1}, "- timeout is not a field"),
            (call(question(other=False)), "questions[0].other is not a field; the fields are heading"),
            (call(question(options=["A", {"answer": "B", "a b": 1}])), 'answers[1]["a b"] is not a field'),
            (call(question(), question()), 'questions[1].question is "Which?" again'),
            (call(question(options="ABA")), 'answers[2] is called "A" too'),
            (
                call(question(options=["A", {"answer": "B", "recommended": True}])),
                "answers[1] is recommended",
            ),
            (
                call(question(options=[{"answer": each, "recommended": True} for each in "AB"])),
                "only one may",
            ),
        ],
    )
    def test_refusals(self, arguments, fault):
        assert fault in refusal(arguments, "crucible")

    def test_fields_and_defaults(self):
        rows = [f" row {at}" for at in range(12)]
        asked = first(question(options=[{"answer": "A", "says": "s", "shows": rows}, "B"]), "crucible")
        assert (asked.header, asked.multi_select, asked.other) == ("Pick", False, True)
        assert (asked.options[0].description, asked.options[0].preview) == ("s", "\n".join(rows))

    @pytest.mark.parametrize("option", [{"answer": "A", "recommended": True}, "A (Recommended)"])
    def test_recommended_is_not_sent_back(self, option):
        asked = question(options=[option, "B"])
        assert first(asked, "crucible").options[0].recommended
        assert result("crucible", asked, A) == "Which? → A"

    def test_typed_words_cannot_pass_for_a_skip(self):
        assert result("crucible", call(), {"text": "nothing chosen"}) == 'Which? → "nothing chosen"'


class TestUniPi:
    def test_equal_questions_get_a_suffix(self):
        line = result("unipi", call(question(id="x"), question(id="y")), A, A).splitlines()[1]
        assert list(json.loads(line)) == ["Which?", "Which?-2"]

    @pytest.mark.parametrize("count", [0, 1, 9])
    def test_the_older_form_takes_any_number_of_options_and_ignores_timeout(self, count):
        old = {"question": "Q?", "context": "C", "options": list(range(count)), "timeout": 5}
        asked = first({**old, "allowMultiple": True, "allowFreeform": False}, "unipi")
        assert (len(asked.options), asked.context, asked.multi_select) == (count, "C", True)
        assert asked.takes_text == (count == 0)

    def test_two_to_four_options_are_advised_and_not_enforced(self):
        dialect = get_dialect("unipi")
        options = dialect.schema(Settings())["properties"]["questions"]["items"]["properties"]["options"]
        assert not {"minItems", "maxItems"} & set(options)
        assert "2 to 4 options" in dialect.description(Settings())

    def test_a_long_header_is_advised_against_but_kept(self):
        assert "16 characters" in json.dumps(get_dialect("unipi").schema(Settings()))
        assert first(question(heading="x" * 40), "unipi").header == "x" * 40

    def test_actions(self):
        options = [
            {"label": "A", "action": "end_turn"},
            {"label": "B", "action": "new_session", "prefill": "go"},
        ]
        asked = first(call(question(options=options)), "unipi")
        assert [(each.action, each.prefill) for each in asked.options] == [
            ("end_turn", None),
            ("new_session", "go"),
        ]


class TestMarker:
    def test_the_result_has_the_id_the_values_and_the_typed_text(self):
        asked = question(options=[{"label": "A", "value": "a"}], several=True)
        assert json.loads(result("marker", {"tool_use_id": "ask-7", **call(asked)}, {**A, "text": "t"})) == {
            "tool_use_id": "ask-7",
            "status": "answered",
            "answers": [{"question": "Which?", "values": ["a"], "labels": ["A"], "text": "t"}],
        }

    def test_a_missing_id_is_made_up(self):
        one, two = read(call(), "marker").id, read(call(), "marker").id
        assert one.startswith("ask-") and one != two

    def test_the_id_outlives_a_hosts_call_id_and_json(self):
        ask = read({"tool_use_id": "ask-7", "question": "Name?"}, "marker").model_copy(
            update={"id": "call_1"}
        )
        ask = Ask.model_validate_json(ask.model_dump_json())
        assert '"tool_use_id":"ask-7"' in get_dialect("marker").word(ask, sent(ask, {"text": "x"}))

    def test_only_the_question_is_required(self):
        asked = first(call({"question": "Name?"}), "marker")
        assert (asked.options, asked.multi_select, asked.takes_text) == ([], False, True)

    def test_the_instructions_give_the_rules(self):
        text = get_dialect("marker").instructions(Settings())
        rules = [
            "[/ASK_USER]",
            "valid JSON",
            "ask-",
            "12 characters",
            "one block at most, then stop",
            "only way",
        ]
        assert [rule for rule in rules if rule not in text] == []


class TestChatCli:
    def test_the_instructions_use_the_tag(self):
        assert '<tool_call name="@ask" args=\'{' in get_dialect("chatcli").instructions(Settings())


class TestPi:
    def test_labels_go_back_as_written(self):
        asked = question(id="db", options=["Postgres (Recommended)", "SQLite"])
        assert first(asked, "pi").options[0].recommended
        assert result("pi", asked, {"selected": "Postgres (Recommended)"}) == (
            '{"status":"answered","answers":{"db":{"answers":["Postgres (Recommended)"]}}}'
        )

    def test_keys_typed_words_and_notes(self):
        asked = call(question(several=True), question(), question(id="Which?"))
        assert json.loads(result("pi", asked, {**A, "text": "t"}, {**A, "note": "n"}, A))["answers"] == {
            "Which?": {"answers": ["A", "t"]},
            "Which?-2": {"answers": ["A"], "notes": "n"},
            "Which?-3": {"answers": ["A"]},
        }

    def test_labels_that_begin_with_other_are_dropped_after_the_count(self):
        assert labels(question(options=["A", "Other people's forks"]), "pi") == ["A"]
        assert "has 5 items" in refusal(question(options=[*"ABCD", "Other"]), "pi")

    def test_free_text_is_always_offered(self):
        assert first(question(other=False), "pi").other

    def test_only_a_derived_header_is_cut(self):
        long = "a_very_long_identifier"
        asked = call(
            question(heading=None, id=long), question("Which database?", heading=""), question(heading=long)
        )
        assert [each.header for each in read(asked, "pi").questions] == ["a_very_long_", "Which databa", long]


class TestClaude:
    def test_the_result_is_the_input_with_answers_and_annotations(self):
        asked = {**TWO, "metadata": {"source": "plan", "weight": 1.5}}
        assert json.loads(
            result("claude", json.dumps(asked), {**A, "note": "n"}, {"selected": ["A", "B"]})
        ) == {
            **asked,
            "answers": {"One?": "A", "Two?": "A, B"},
            "annotations": {"One?": {"notes": "n"}},
        }

    def test_answers_that_the_model_wrote_are_not_passed_on(self):
        forged = {
            "answers": {"Two?": "forged"},
            "annotations": {"Two?": {"notes": "forged"}},
            "response": "forged",
        }
        assert "forged" not in result("claude", {**TWO, **forged}, A, {})

    def test_a_skipped_question_is_marked(self):
        updated = json.loads(result("claude", TWO, {"note": "later"}, A))
        assert updated["answers"] == {"Two?": "A"}
        assert updated["annotations"] == {"One?": {"notes": "later", "unanswered": "skipped"}}

    def test_an_answer_is_keyed_by_the_question_as_it_was_sent(self):
        updated = json.loads(result("claude", call(question("Which\r cache?")), {**A, "note": "n"}))
        assert [*updated["answers"], *updated["annotations"]] == [updated["questions"][0]["question"]] * 2
        assert first(call(question("Which\r cache?")), "claude").question == "Which cache?"

    def test_extended_questions(self):
        slides = {"kind": "number", "min": 1, "max": 20, "defaultValue": 5, "unit": "slides"}
        ask = read(
            call(question("Title?", [], kind="text", placeholder="A name"), question("Size?", [], **slides)),
            "claude",
        )
        assert [(each.placeholder, each.options, each.default, each.checks) for each in ask.questions] == [
            ("A name", [], None, None),
            ("1 … 20 slides", [], None, None),
        ]
        assert "has 0 items" in refusal(question(options=[], kind="choice"), "claude")
        assert get_dialect("claude").schema(Settings())["properties"]["questions"]["maxItems"] == 4

    def test_equal_questions_are_refused(self):
        assert "again" in refusal(call(question(), question()), "claude")

    def test_a_hosts_own_ask_is_worded_too(self):
        ask = Ask(questions=[Question(question="Which?", options=["A", "B"])])
        updated = json.loads(get_dialect("claude").word(ask, sent(ask, A)))
        assert (read(updated, "claude").questions, updated["answers"]) == (ask.questions, {"Which?": "A"})


class TestCodex:
    def test_the_protocols_fields(self):
        secret = first(
            {"id": "k", "question": "Key?", "isOther": False, "isSecret": True, "options": None}, "codex"
        )
        assert (secret.secret, secret.takes_text) == (True, True)
        assert not first(question(isOther=False), "codex").takes_text


class TestGemini:
    def test_a_label_with_a_comma_is_quoted_among_several(self):
        asked = {
            "question": "Which checks?",
            "multiSelect": True,
            "options": ["Lint, types", "Lint", "types"],
        }
        assert (
            result("gemini", asked, {"selected": ["Lint, types"]}) == r'{"answers":{"0":"\"Lint, types\""}}'
        )
        assert result("gemini", asked, {"selected": ["Lint", "types"]}) == '{"answers":{"0":"Lint, types"}}'

    def test_types(self):
        yes_no = first({"question": "Go?", "type": "yesno", "multiSelect": True}, "gemini")
        assert [each.label for each in yes_no.options] == ["Yes", "No"]
        assert (yes_no.takes_text, yes_no.multi_select) == (True, False)
        assert not first({"question": "Go?", "type": "yesno"}, "native").takes_text
        typed = first({"question": "Name?", "type": "text", "placeholder": "Ada"}, "gemini")
        assert (typed.options, typed.placeholder) == ([], "Ada")
        for options in ([], ["A"]):
            assert "takes 2 to 4" in refusal(question(options=options, type="choice"), "gemini")


class TestOpencode:
    def test_a_choice_that_ends_the_turn_is_not_followed_by_leave_to_continue(self):
        stopping = call(question(options=[{"label": "A", "action": "end_turn"}, "B"]))
        text = result("opencode", stopping, {"selected": ["A"]})
        assert "stop here" in text
        assert "continue" not in text

    def test_typed_words_stay_inside_their_quotes(self):
        assert r'"Which?"="x\", \"Two?\"=\"B".' in result("opencode", call(), {"text": 'x", "Two?"="B'})
