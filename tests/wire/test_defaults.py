"""A default and checks, in a model's call and in a host's own form."""

import json

import pytest

import askuser
from askuser import Checks, Option, Outcome, Question, Refusal, Tool
from askuser.testing import keys
from tests.wire.support import first, question, read

DELETE = {"question": "Delete it?", "options": ["Yes", "No"], "default": "No"}


def as_a_form(form, **options):
    shown = []
    askuser.ask(form, frontend=lambda ask: shown.append(ask) or Outcome(status="cancelled"), **options)
    return shown[0].questions[0]


def test_enter_sends_the_default_whoever_wrote_it():
    assert askuser.ask(DELETE, frontend=keys("enter")).answers[0].selected == ["No"]
    assert Tool(frontend=keys("enter")).handle(DELETE).outcome.answers[0].selected == ["No"]


@pytest.mark.parametrize("reading", [first, as_a_form])
@pytest.mark.parametrize(
    "fields",
    [
        {"default": " no"},
        {"default": ["No"]},
        {"default": False},
        {"default": None, "default_value": "No"},
        {"default": "keep", "options": ["Yes", {"label": "No", "value": "keep"}]},
        {"default": "No (Recommended)", "options": ["Yes", "No (Recommended)"]},
        {"default": "No", "options": [{"label": "Yes", "value": "No"}, "no", "No"]},
        {"default": None, "options": ["Yes", {"label": "No", "default": True}]},
        {"type": "yesno", "options": []},
        {"questions": [{"question": "Delete it?"}]},
    ],
    ids=str,
)
def test_the_ways_to_name_an_option(reading, fields):
    assert reading(DELETE | fields).default == "No"


@pytest.mark.parametrize(
    "fields",
    [
        {"default": "A", "multiSelect": True},
        {"default": ["A", "B"]},
        {"default": "rm -rf"},
        {"default": 1},
        {"default": "rm -rf", "answers": []},
        {"checks": {"max_length": 1}},
    ],
    ids=str,
)
def test_a_model_cannot_tick_prefill_or_set_checks(fields):
    ask = read(question() | fields)
    assert (ask.questions[0].default, ask.questions[0].checks) == (None, None)
    assert ask.wire["ignored"] == [next(iter(fields))]


@pytest.mark.parametrize("form", [Question.model_dump, Question.model_dump_json, lambda each: [each]])
def test_a_form_takes_every_field_of_a_question(form):
    asked = Question(
        id="parts",
        header="Parts",
        question="Which parts?",
        context="Two are usual.",
        multi_select=True,
        placeholder="another",
        options=[Option(label="A", description="a", value="1", recommended=True, preview="x"), "B", "C"],
        default=["A", "C", "typed"],
        checks=Checks(required=True, min_ticked=2),
    )
    assert as_a_form(form(asked)) == asked


def test_a_forms_default_may_be_a_number_and_works_in_a_strict_dialect():
    assert as_a_form({"question": "Port?", "default": 8080}).default == "8080"
    assert as_a_form(question(default="B"), dialect="crucible").default == "B"


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"default": "Maybe", "other": False}, "default is wrong: the default 'Maybe' is not an option"),
        ({"default": {"a": 1}}, 'default is {"a":1}; it must be a string'),
        ({"checks": {"max_lenght": 1}}, "checks is wrong: max_lenght: Extra inputs"),
        ({"checks": {"min_ticked": 1}}, "checks is wrong: min_ticked and max_ticked are for a multiple"),
    ],
)
def test_a_form_that_does_not_fit_is_refused(fields, fault):
    with pytest.raises(Refusal) as refused:
        as_a_form(json.dumps(DELETE | fields))
    assert f"- {fault}" in str(refused.value)
