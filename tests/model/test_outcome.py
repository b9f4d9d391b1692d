import json
import pickle

import pytest

from askuser._model.ask import Ask, Option, Question
from askuser._model.errors import Interrupted, Refusal
from askuser._model.outcome import MASK, Action, Answer, Attachment, Outcome, unanswered
from askuser._model.result import Result

ONE = Question(question="One?", other=False, options=[Option(label="A", value="a"), "B"])
MANY = Question(question="Many?", multi_select=True, options=["A", "B"])
SECRET = Question(question="Key?", secret=True)
IMAGE = Attachment(token="[Image #1]", kind="image", media_type="image/png", data="QUJD")


def test_an_answer_has_labels_in_the_order_offered_with_their_values():
    assert Answer.to(MANY, ["B", "A"], text="x").selected == ["A", "B"]
    assert Answer.to(ONE, "A").values == ["a"]


def test_blank_text_and_a_note_alone_are_no_answer():
    answer = Answer.to(MANY, text=" \n", note="later")
    assert (answer.skipped, answer.text, answer.note) == (True, None, "later")


@pytest.mark.parametrize(
    ("selected", "text", "cause"),
    [(["C"], None, "not an option"), (["A", "B"], None, "one answer"), ([], "x", "no typed answer")],
)
def test_an_answer_that_the_question_does_not_allow(selected, text, cause):
    with pytest.raises(ValueError, match=cause):
        Answer.to(ONE, selected, text=text)


def test_it_is_answered_only_if_something_was():
    ask = Ask(questions=[ONE, MANY])
    assert Outcome.sent(ask, [Answer.to(ONE), Answer.to(MANY)]).status == "skipped"
    assert Outcome.sent(ask, [Answer.to(ONE), Answer.to(MANY, "A")]).status == "answered"


def test_answers_must_be_to_the_calls_questions():
    with pytest.raises(ValueError, match="the call asked"):
        Outcome.sent(Ask(questions=[ONE, MANY]), [Answer.to(MANY), Answer.to(ONE)])


def test_the_first_chosen_action_wins():
    options = [
        Option(label="New", action="new_session", prefill="go"),
        Option(label="End", action="end_turn"),
        "On",
    ]
    asked = Question(question="Next?", multi_select=True, options=options)

    def choosing(*labels, **launch):
        outcome = Outcome.sent(Ask(questions=[asked]), [Answer.to(asked, labels)], **launch)
        return outcome.action, outcome.end_turn

    new_session = Action(type="new_session", prefill="go", launch="direct")
    assert choosing("End", "New", launch="direct") == (new_session, True)
    assert choosing("End") == (Action(type="end_turn"), True)
    assert choosing("On") == (None, False)


def private():
    return Outcome(
        status="answered",
        answers=[Answer.to(SECRET, text="hunter2"), Answer.to(MANY, text="open")],
        attachments=[IMAGE],
        unsent=["a draft", "hunter3"],
        unsent_secrets=[1],
        typed_ahead="keys",
    )


def test_masking_survives_json_and_leaves_the_rest():
    masked = Outcome.model_validate_json(private().model_dump_json()).masked()
    assert [answer.text for answer in masked.answers] == [MASK, "open"]
    assert (masked.unsent, masked.typed_ahead, masked.attachments[0].data) == (["a draft", MASK], "", None)


def test_the_json_has_the_documented_keys():
    outcome = unanswered("timed_out")
    keys = "status ended_at answers end_turn action attachments unsent typed_ahead"
    assert set(json.loads(outcome.model_dump_json())) == set(keys.split())
    assert Outcome.model_validate_json(outcome.model_dump_json()) == outcome


def test_a_result_has_only_the_images_that_have_bytes():
    assert Result(text="", outcome=private()).images == [IMAGE]
    assert Result(text="", outcome=private().masked()).images == Result(text="").images == []


def test_the_exceptions_cross_processes_with_their_results():
    outcome, result = unanswered("cancelled"), Result(text="left", call_id="1")
    interrupted = pickle.loads(pickle.dumps(Interrupted(outcome, result)))
    assert (interrupted.outcome, interrupted.result) == (outcome, result)
    refusal = pickle.loads(pickle.dumps(Refusal("bad", result)))
    assert (str(refusal), refusal.result) == ("bad", result)
