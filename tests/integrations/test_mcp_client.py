import asyncio
import json
import sys

import pytest
from mcp import Client, MCPError

import askuser
from askuser.integrations.mcp import elicitation_callback
from askuser.testing import answers, keys
from tests.integrations import form_server
from tests.integrations.hosts import example

SIZES = [{"const": "s", "title": "Small"}, {"const": "l", "title": "Large"}]


def form(*required, **fields):
    schema = {"type": "object", "properties": fields, "required": list(required)}
    return {"message": "Book a table?", "requestedSchema": schema}


def elicit(request, frontend, mode="auto", on_outcome=None, **options):
    async def call():
        callback = elicitation_callback(askuser.Tool(frontend=frontend, **options), on_outcome=on_outcome)
        async with Client(form_server.server, mode=mode, elicitation_callback=callback) as client:
            try:
                return json.loads((await client.call_tool("elicit", request)).content[0].text)
            except MCPError as error:
                return str(error)

    return asyncio.run(call())


def on_a_terminal(request):
    return example("mcp_client.py", "elicit", json.dumps(request), sys.executable, form_server.__file__)


def test_a_form_is_filled_in_the_panel_and_a_bad_value_is_asked_again():
    request = form(
        "guests",
        guests={"type": "integer", "title": "How many guests?", "minimum": 1, "maximum": 8},
        size={"type": "string", "title": "Which table?", "oneOf": SIZES},
    )
    with on_a_terminal(request) as term:
        term.wait_for("2. Decline")
        assert "Asked by forms" in term.text
        term.press("1")
        term.wait_for("A whole number; 1 to 8")
        term.type("12")
        term.press("enter", "2")
        term.wait_for("Send them?")
        term.press("enter")
        term.wait_for("Not sent: it must be 1 to 8. You gave: 12")
        term.type("4")
        term.press("enter")
        assert term.finish() == 0
        term.assert_restored()
        assert json.loads(term.screen[-1]) == {"action": "accept", "content": {"guests": 4, "size": "l"}}


def test_ctrl_c_gives_the_terminal_back_and_replies_cancel():
    with on_a_terminal(form(name={"type": "string", "description": "On the booking"})) as term:
        term.wait_for("2. Decline")
        term.press("1")
        term.wait_for("On the booking")
        term.type("Ada")
        term.press("ctrl+c")
        assert term.finish() == 0
        term.assert_restored()
        assert json.loads(term.screen[-1]) == {"action": "cancel"}
        assert "Ada" in term.text


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_each_kind_of_field(mode):
    request = form(
        "none",
        plain={"type": "string", "enum": ["red", "green"]},
        named={"type": "string", "enum": ["r", "g"], "enumNames": ["Red", "Green"]},
        twins={"type": "string", "oneOf": [{"const": "a", "title": "Same"}, {"const": "b", "title": "Same"}]},
        several={"type": "array", "items": {"type": "string", "enum": ["a", "b", "c"]}},
        titled={"type": "array", "items": {"anyOf": SIZES}},
        none={"type": "array", "items": {"anyOf": SIZES}},
        agreed={"type": "boolean"},
        left={"type": "string", "default": "not mine"},
    )
    given = answers("Answer", "green", "Green", "Same-2", ["c", "a"], ["Large"], None, "No", None)
    assert elicit(request, given, mode)["content"] == {
        "plain": "green",
        "named": "g",
        "twins": "b",
        "several": ["a", "c"],
        "titled": ["l"],
        "none": [],
        "agreed": False,
    }


@pytest.mark.parametrize(
    ("field", "wrong", "fault", "right", "sent"),
    [
        ({"type": "string"}, None, "an answer is required", " as typed ", " as typed "),
        ({"type": "string", "minLength": 3}, "ab", "at least 3 characters", "abc", "abc"),
        ({"type": "string", "maxLength": 2}, "abc", "at most 2 characters", "ab", "ab"),
        ({"type": "integer"}, "1.5", "not a whole number", " -2 ", -2),
        ({"type": "number"}, "nan", "not a number", "1e-3", 0.001),
        ({"type": "number", "minimum": 0}, "-0.5", "at least 0", "0", 0),
        ({"type": "string", "format": "email"}, "a b@c", "not an email", "a@example.com", "a@example.com"),
        ({"type": "string", "format": "uri"}, "example.com", "not an address", "urn:a:b", "urn:a:b"),
        ({"type": "string", "format": "date"}, "2030-02-30", "not a date", "2030-02-28", "2030-02-28"),
        (
            {"type": "string", "format": "date-time"},
            "noon",
            "not a date and time",
            "2030-01-31 14:30+02:00",
            "2030-01-31T14:30:00+02:00",
        ),
        (
            {"type": "array", "items": {"anyOf": SIZES}, "maxItems": 1},
            ["Small", "Large"],
            "at most 1",
            "Small",
            ["s"],
        ),
        ({"type": "array", "items": {"anyOf": SIZES}, "minItems": 1}, None, "at least 1", "Small", ["s"]),
    ],
)
def test_a_value_is_checked(field, wrong, fault, right, sent):
    script, asked = answers("Answer", wrong, right), []

    def frontend(call):
        asked.append(call)
        return script(call)

    assert elicit(form("it", it=field), frontend)["content"] == {"it": sent}
    assert fault in asked[2].questions[0].context.splitlines()[0]


@pytest.mark.parametrize(
    ("pressed", "action"),
    [(["2"], "decline"), (["esc"], "cancel"), (["?"], "cancel"), (["1", "esc"], "cancel")],
)
def test_declining_and_leaving(pressed, action):
    assert elicit(form(agreed={"type": "boolean"}), keys(*pressed)) == {"action": action}


def test_a_form_with_no_fields_is_a_confirmation():
    assert elicit(form(), answers("Accept")) == {"action": "accept", "content": {}}


def test_an_address_is_shown_whole():
    outcomes = []
    request = {"mode": "url", "message": "Sign in.", "url": "https://example.com/a?b=c"}
    assert elicit(request, keys("1"), on_outcome=outcomes.append) == {"action": "accept"}
    assert outcomes[0].answers[0].question == "Sign in.\nhttps://example.com/a?b=c"


@pytest.mark.parametrize("options", [{"denied": True}, {"settings": {"enabled": False}}])
def test_a_tool_that_is_off_shows_nothing(options):
    assert elicit(form(), answers(), **options) == {"action": "cancel"}


def test_nothing_is_accepted_for_a_person_who_is_not_there():
    def nobody(call):
        return askuser.Outcome(status="unavailable")

    assert elicit(form(), nobody, settings={"unattended": "first"}) == {"action": "cancel"}


def test_a_dropped_file_goes_as_its_path_and_a_note_goes_to_the_host():
    script, outcomes = answers("Answer", {"text": "[File #1]", "note": "the new one"}), []
    file = askuser.Attachment(token="[File #1]", kind="file", path="/srv/menu.pdf")

    def frontend(call):
        return script(call).model_copy(update={"attachments": [file]})

    reply = elicit(form(menu={"type": "string"}), frontend, on_outcome=outcomes.append)
    assert reply["content"] == {"menu": "/srv/menu.pdf"}
    assert outcomes[-1].unsent == ["the new one"]


@pytest.mark.parametrize("field", [{"type": "object"}, {"type": "array"}, {"enum": [1]}, "text"])
def test_a_field_that_mcp_does_not_allow_is_named(field):
    assert "properties.odd" in elicit(form(odd=field), answers())
