import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from askuser._model.ask import Ask, Option, Question, made_unique


def test_a_repeat_takes_the_next_suffix_that_no_key_has():
    assert made_unique(["a", "a", "a-2", "a", "b"]) == ["a", "a-3", "a-2", "a-4", "b"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(["a", "a-2", "a-3", "a-2-2", "b"])))
def test_keys_end_up_different_and_the_first_of_each_is_kept(keys):
    unique = made_unique(keys)
    assert len(set(unique)) == len(keys)
    assert all(unique[keys.index(key)] == key for key in keys)
    assert made_unique(unique) == unique


def test_defaults_are_filled_in():
    ask = Ask(questions=[{"question": "Which\none?", "options": ["A"]}, {"question": "Which\none?"}])
    assert [(each.id, each.header) for each in ask.questions] == [
        ("Which\none?", "Which one?"),
        ("Which\none?-2", "Which one?"),
    ]
    assert ask.questions[0].options == [Option(label="A", value="A")]


@pytest.mark.parametrize(("words", "kept"), [(999, 999), (1001, 1000), (300_000, 1000)])
def test_a_derived_header_is_at_most_the_first_thousand_words(words, kept):
    assert Question(question="\n word" * words).header == " ".join(["word"] * kept)


def test_a_question_with_no_options_always_takes_text():
    assert Question(question="Q", other=False).takes_text
    assert not Question(question="Q", other=False, options=["A"]).takes_text


@pytest.mark.parametrize(
    ("questions", "cause"),
    [
        ([], "at least 1"),
        ([{"question": " "}], "blank"),
        ([{"question": "Q", "options": [""]}], "blank"),
        ([{"question": "Q", "options": ["A", "A"]}], "two options"),
        ([{"question": "Q", "multiselect": True}], "multiselect"),
        ([{"question": "Q", "options": [{"label": "A", "action": "quit"}]}], "end_turn"),
    ],
)
def test_a_bad_ask_names_its_cause(questions, cause):
    with pytest.raises(ValidationError, match=cause):
        Ask(questions=questions)


@pytest.mark.parametrize("by_alias", [False, True])
def test_an_ask_survives_json(by_alias):
    asked = Question(question="Q", multi_select=True, options=[Option(label="A", preview=" x\n")])
    ask = Ask(questions=[asked, asked], id="1", asker="lead", wire={"k": [1]})
    assert Ask.model_validate_json(ask.model_dump_json(by_alias=by_alias)) == ask


def test_models_are_frozen():
    with pytest.raises(ValidationError, match="frozen"):
        Option(label="A").label = "B"
