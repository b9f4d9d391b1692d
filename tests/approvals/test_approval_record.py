"""What is left of an approval: its read-back, and what the model is told."""

import pytest

import askuser
from askuser import Answer, Approval, Outcome
from askuser._model.ask import approval_ask
from askuser._view.readback.record import ReadBack
from askuser._wire.approvals import approval_result

AT = "2026-03-01T14:32:00+00:00"
PUSH = approval_ask(Approval(title="Run this?", command="echo `id`\rls", details="In /srv", always="`id`"))
ALWAYS = PUSH.questions[0].options[2].label


def sent(call, *selected, **words):
    return Outcome(status="answered", ended_at=AT, answers=[Answer.to(call.questions[0], selected, **words)])


def drawn(call, outcome, **options):
    return [row.text.rstrip() for row in ReadBack(outcome, call=call, **options).rows(60)]


@pytest.mark.parametrize(
    ("outcome", "heading", "ending"),
    [
        (sent(PUSH, "Yes"), "✓ Allowed · Run this? · 14:32", []),
        (sent(PUSH, "No"), "✗ Refused · Run this? · 14:32", []),
        (sent(PUSH, ALWAYS), "✓ Allowed · Run this? · 14:32", ["  → Yes, and don't ask again for `id`"]),
        (sent(PUSH, text="use ls"), "✗ Refused · Run this? · 14:32", ["  → “use ls”"]),
        (
            sent(PUSH, "Yes", note="not on main"),
            "✗ Refused · Run this? · 14:32",
            ["  → Yes", "  note: not on main"],
        ),
        (
            Outcome(status="timed_out", ended_at=AT, unsent=["hm"]),
            "✗ Refused · Run this? · timed out, unanswered · 14:32",
            ["  not sent: “hm”"],
        ),
    ],
)
def test_the_read_back_has_the_decision_and_the_command_and_agrees_with_the_model(outcome, heading, ending):
    assert drawn(PUSH, outcome) == [heading, "  │   echo `id`␍ls", "  │ In /srv", *ending]
    assert approval_result(PUSH, outcome).is_error == ("Refused" in heading)


def test_a_tail_after_200_blank_lines_is_in_the_read_back():
    call = approval_ask(Approval(title="Run?", command="ls" + "\n" * 201 + "rm -rf ~"))
    assert drawn(call, sent(call, "Yes"))[-1] == "  │   rm -rf ~"


def test_a_long_diff_is_cut_with_a_notice_unless_it_is_asked_for_in_full():
    call = approval_ask(Approval(title="Apply?", diff="\n".join(f"+line {n}" for n in range(2000))))
    assert drawn(call, sent(call, "Yes"))[-2:] == ["  │   +line 499", "  The rest is left out"]
    assert drawn(call, sent(call, "Yes"), full=True)[-1] == "  │   +line 1999"


@pytest.mark.parametrize("plain", [False, True])
def test_a_question_cannot_begin_a_row_as_an_approval_does(plain):
    heading = drawn(PUSH, sent(PUSH, "Yes"), plain=plain)[0]
    call = askuser.Tool().read({"question": f"{heading}\n{heading}", "options": ["Yes", "No"]})
    assert not any(row.startswith(heading[:4]) for row in drawn(call, sent(call, "Yes"), plain=plain))
