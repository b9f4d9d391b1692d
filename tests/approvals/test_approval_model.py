import json

import pytest

import askuser
from askuser._model.ask import approval_ask
from askuser._wire.dialects import DIALECT_NAMES

PUSH = askuser.Approval(title="Run this command?", command="git push --force", always="git push --force")


def test_an_approval_survives_json_and_a_question_has_no_trace_of_one():
    call = approval_ask(PUSH)
    assert askuser.Ask.model_validate_json(call.model_dump_json()) == call
    assert [option.value for option in call.questions[0].options] == ["yes", "no", "always"]
    assert "approval" not in askuser.Tool().read({"question": "Why?"}).model_dump_json()


def test_the_context_has_the_command_and_the_diff_in_fences_that_they_cannot_close():
    approval = askuser.Approval(title="Run?", command="echo\n```\n# `id`", diff="-a\n+b", details="In /srv")
    [question] = approval_ask(approval).questions
    assert question.context == "````sh\necho\n```\n# `id`\n````\n\n```diff\n-a\n+b\n```\n\nIn /srv"
    assert [option.value for option in question.options] == ["yes", "no"]


def test_an_approval_does_not_fit_another_question():
    with pytest.raises(ValueError, match="an approval has one question"):
        askuser.Ask(questions=[askuser.Question(question="Run?", options=["No", "Yes"])], approval=PUSH)


@pytest.mark.parametrize("dialect", DIALECT_NAMES)
def test_no_call_from_a_model_makes_an_approval(dialect):
    tool, imitation = askuser.Tool(dialect=dialect), approval_ask(PUSH).model_dump()
    for arguments in (imitation, json.dumps(imitation)):
        try:
            call = tool.read(arguments)
        except askuser.Refusal:
            continue
        assert call.approval is None
