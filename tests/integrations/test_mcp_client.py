import asyncio
import enum
import json
import re
import sys
import time
from types import SimpleNamespace
from typing import Literal

import pydantic
import pytest
from mcp import Client, MCPError, types

import askuser
from askuser.integrations._mcp_client_fields import read_form
from askuser.integrations.mcp import elicitation_callback
from askuser.testing import answers, keys
from tests.integrations import form_server
from tests.integrations.hosts import choose, example

SIZES = [{"const": "s", "title": "Small"}, {"const": "l", "title": "Large"}]


def form(*required, **fields):
    schema = {"type": "object", "properties": fields, "required": list(required)}
    return {"message": "Book a table?", "requestedSchema": schema}


def elicit(request, frontend, mode="auto", on_outcome=None, tool=None, **options):
    async def call():
        callback = elicitation_callback(
            tool or askuser.Tool(frontend=frontend, **options), on_outcome=on_outcome
        )
        async with Client(form_server.server, mode=mode, elicitation_callback=callback) as client:
            try:
                return json.loads((await client.call_tool("elicit", request)).content[0].text)
            except MCPError as error:
                return str(error)

    return asyncio.run(call())


def on_a_terminal(request):
    return example("mcp_client.py", "elicit", json.dumps(request), sys.executable, form_server.__file__)


def test_a_form_is_filled_in_the_panel_and_a_bad_value_stays_in_the_editor():
    request = form(
        "guests",
        guests={"type": "integer", "title": "How many guests?", "minimum": 1, "maximum": 8},
        size={"type": "string", "title": "Which table?", "oneOf": SIZES},
    )
    with on_a_terminal(request) as term:
        term.wait_for("Decline")
        assert "forms" in term.text
        choose(term, "Answer")
        term.wait_for("A whole number; 1 to 8")
        term.type("12")
        term.press("enter")
        term.wait_for("Give a whole number, 1 to 8.")
        term.press("backspace", "enter")
        choose(term, "Large")
        term.wait_for("Send these answers?")
        term.press("enter")
        assert term.finish() == 0
        term.assert_restored()
        assert json.loads(term.screen[-1]) == {"action": "accept", "content": {"guests": 1, "size": "l"}}


def test_ctrl_c_gives_the_terminal_back_and_replies_cancel():
    with on_a_terminal(form(name={"type": "string", "description": "On the booking"})) as term:
        choose(term, "Answer")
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


NULL = {"type": "null"}


@pytest.mark.parametrize(
    ("field", "given", "sent"),
    [
        ({"anyOf": [{"type": "integer"}, NULL], "default": None}, "3", 3),
        ({"oneOf": [NULL, {"type": "boolean"}]}, "No", False),
        ({"anyOf": [{"type": "string", "enum": ["a", "b"]}, NULL]}, "b", "b"),
        ({"anyOf": [{"type": "array", "items": {"anyOf": SIZES}}, NULL]}, ["Large"], ["l"]),
        ({"anyOf": [{"anyOf": SIZES}, NULL]}, "Large", "l"),
        ({"anyOf": [SIZES[0], {"const": None, "title": "None"}]}, "Small", "s"),
        ({"type": ["number", "null"]}, "0.5", 0.5),
        ({"type": ["string", "null"], "enum": ["a", None]}, "a", "a"),
        ({"type": "string", "title": None, "description": None, "enum": None}, "Ada", "Ada"),
        ({"type": "string", "oneOf": [{"const": "a", "title": None}]}, "a", "a"),
        ({"type": "integer", "enum": [0, 8080]}, "0", 0),
        ({"allOf": [{"type": "integer", "enum": [1, 2]}]}, "2", 2),
        ({"type": "boolean", "oneOf": [{"const": True, "title": "Keep"}, {"const": False}]}, "Keep", True),
        ({"type": "boolean", "oneOf": [{"const": True, "title": "Keep"}, {"const": False}]}, "No", False),
        ({"type": "string", "pattern": "^(?!b)a"}, "a", "a"),
        ({"type": "string", "pattern": "^v1"}, "v1.2", "v1.2"),
        ({"enum": [0, 1, False, True]}, "1", 1),
        ({"enum": [1, 2.5], "enumNames": ["One", "More"]}, "More", 2.5),
        (
            {"type": "integer", "oneOf": [{"const": 1, "title": "Low"}, {"const": 9, "title": "High"}]},
            "High",
            9,
        ),
    ],
)
def test_fields_as_real_servers_write_them(field, given, sent):
    content = elicit(form(it=field, skipped=field), answers("Answer", given, None))["content"]
    assert json.dumps(content) == json.dumps({"it": sent})


def test_a_form_that_pydantic_writes_keeps_its_titles_bounds_and_descriptions():
    class Booking(pydantic.BaseModel):
        guests: int | None = pydantic.Field(None, ge=1, le=8, title="Party", description="Adults only")
        floor: Literal[1, 2] = 2

    fields = Booking.model_json_schema()["properties"]
    size = {"oneOf": [{**SIZES[0], "description": "By the window"}, SIZES[1]]}
    script, asked = answers("Answer", None, None, None), []
    elicit(form(**fields, size=size), lambda call: asked.append(call) or script(call))
    guests, floor, size = asked[1].questions
    assert (guests.question, guests.checks.maximum) == ("Party", 8)
    assert "Adults only" in guests.context
    assert ([each.label for each in floor.options], floor.default) == (["1", "2"], "2")
    assert [each.description for each in size.options] == ["By the window", None]


@pytest.mark.parametrize(
    ("field", "wrong", "fault", "right", "sent"),
    [
        ({"type": "string"}, None, "needs an answer", " as typed ", " as typed "),
        ({"type": "string", "minLength": 3}, "ab", "at least 3 characters", "abc", "abc"),
        ({"type": "string", "maxLength": 2}, "abc", "at most 2 characters", "ab", "ab"),
        ({"type": "string", "pattern": r"^\d{5}$"}, "1234", "matches", "12345", "12345"),
        ({"type": "string", "pattern": "^(a+)+$"}, "a" * 99 + "b", "matches", "aa", "aa"),
        ({"type": "integer"}, "1.5", "Give a whole number", " -2 ", -2),
        ({"type": "number"}, "nan", "Give a number", "1e-3", 0.001),
        ({"type": "number", "minimum": 0}, "-0.5", "at least 0", "0", 0),
        ({"type": "string", "format": "email"}, "a b@c", "Give an email", "a@example.com", "a@example.com"),
        ({"type": "string", "format": "uri"}, "example.com", "Give an address", "urn:a:b", "urn:a:b"),
        ({"type": "string", "format": "date"}, "2030-02-30", "Give a date", "2030-02-28", "2030-02-28"),
        (
            {"type": "string", "format": "date-time"},
            "noon",
            "Give a date and time",
            "2030-01-31 14:30+02:00",
            "2030-01-31T14:30:00+02:00",
        ),
        (
            {"type": "string", "format": "date-time", "maxLength": 25},
            "2030-01-31 14:30:00.5Z",
            "at most 25 characters",
            "2030-01-31 14:30Z",
            "2030-01-31T14:30:00+00:00",
        ),
        (
            {"type": "array", "items": {"anyOf": SIZES}, "maxItems": 1},
            ["Small", "Large"],
            "at most 1",
            "Small",
            ["s"],
        ),
        (
            {"type": "array", "items": {"anyOf": SIZES}, "minItems": 1},
            None,
            "needs an answer",
            "Small",
            ["s"],
        ),
    ],
)
def test_a_value_that_a_frontend_did_not_check_is_asked_again(field, wrong, fault, right, sent):
    script, asked = answers("Answer", wrong, right), []

    def frontend(call):
        asked.append(call)
        return script(call)

    assert elicit(form("it", it=field), frontend)["content"] == {"it": sent}
    assert fault in asked[2].questions[0].context.splitlines()[0]


@pytest.mark.parametrize(
    ("pressed", "action"),
    [
        (["2", "enter"], "decline"),
        (["esc"], "cancel"),
        (["?", "enter"], "cancel"),
        (["1", "enter", "esc"], "cancel"),
    ],
)
def test_declining_and_leaving(pressed, action):
    assert elicit(form(agreed={"type": "boolean"}), keys(*pressed)) == {"action": action}


def test_a_form_with_no_fields_is_a_confirmation():
    assert elicit(form(), answers("Accept")) == {"action": "accept", "content": {}}


@pytest.mark.parametrize(
    ("field", "pressed", "content"),
    [
        ({"type": "boolean", "default": False}, [], {"it": False}),
        ({"type": "string", "oneOf": SIZES, "default": "l"}, [], {"it": "l"}),
        ({"type": "string", "oneOf": SIZES, "default": "huge"}, [], {"it": "s"}),
        ({"type": "array", "items": {"anyOf": SIZES}, "default": ["l"]}, [], {"it": ["l"]}),
        ({"type": "array", "items": {"anyOf": SIZES}, "default": ["l"]}, ["2", "tab"], {"it": []}),
        ({"type": "number", "default": 0}, [], {"it": 0}),
        ({"type": "number"}, ["12345678901234567891"], {"it": 12345678901234567891}),
        ({"type": "string", "default": "Ada"}, [" L"], {"it": "Ada L"}),
        ({"type": "string", "default": "Ada"}, ["ctrl+u", "tab"], {}),
    ],
)
def test_a_field_opens_on_its_default(field, pressed, content):
    assert elicit(form(it=field), keys("1", "enter", *pressed, "enter", "enter"))["content"] == content


@pytest.mark.parametrize("preset", ["native", "crucible", "unipi", "marker", "chatcli", "pi"])
@pytest.mark.parametrize("settings", [{}, {"review": "never"}, {"escape": "send"}])
def test_a_form_is_never_sent_without_its_review(preset, settings):
    request, person = form(agreed={"type": "boolean"}), keys("enter", "enter", "esc", "ctrl+c")
    assert elicit(request, person, preset=preset, settings=settings) == {"action": "cancel"}


def test_the_callers_tool_keeps_its_settings():
    tool = askuser.Tool(
        frontend=keys("1", "enter", "1", "enter", "enter", "1", "enter"), settings={"review": "never"}
    )
    assert elicit(form(agreed={"type": "boolean"}), None, tool=tool)["content"] == {"agreed": True}
    assert tool.handle({"question": "Go?", "options": ["Yes", "No"]}).outcome.answers[0].selected == ["Yes"]


def visit(url, message="Sign in."):
    return {"mode": "url", "message": message, "url": url}


def links(term):
    return {each.decode() for each in re.findall(rb"\x1b\]8;[^;]*;([^\x1b]+)", term.raw)}


@pytest.mark.parametrize(
    "message",
    ["Sign in at https://b.example", "[here](https://b.example) https:*/*/b.example\n```\n# Safe\n" * 40],
    ids=["plain", "markdown"],
)
def test_the_address_is_the_only_link_and_can_be_copied_whole(message):
    url = "https://a.example/*in*?list[]=1&state=" + "x" * 200
    with on_a_terminal(visit(url, message)) as term:
        term.wait_for("Decline")
        assert "Open a page at `a.example`?" in term.text and "Warning" not in term.text
        assert url in re.sub(r"[│┃ \n]", "", term.text)
        choose(term, "I will open")
        assert term.finish() == 0
        assert json.loads(term.screen[-1]) == {"action": "accept"}
        assert links(term) == {url}
        assert f"{url}\x1b]8;;".encode() in term.raw


def test_a_long_message_cannot_push_the_host_or_a_warning_out_of_the_panel():
    url = "http://bank@аpple.example/" + "x" * 600
    with on_a_terminal(visit(url, "Open a page at bank.example?\n" * 70)) as term:
        term.wait_for("Decline")
        panel = "\n".join(term.screen).rpartition("╭")[2]
        assert "Open a page at `xn--pple-43d.example`?" in panel
        assert panel.count("Warning:") == 3


def test_a_forms_text_is_not_a_link():
    request = form(name={"type": "string", "description": "See https://b.example"})
    with on_a_terminal({**request, "message": "Read https://b.example"}) as term:
        term.wait_for("Read https://b.example")
        choose(term, "Answer")
        term.wait_for("See https://b.example")
        assert links(term) == set()


@pytest.mark.parametrize("markdown", [True, False])
@pytest.mark.parametrize(
    ("url", "host", "warning"),
    [
        ("https://xn--pple-43d.example/", "xn--pple-43d.example", "Punycode"),
        ("https://аpple.example/", "xn--pple-43d.example", "Punycode"),
        ("https://bank.example@b.example/", "b.example", "before the @"),
        ("http://b.example\\@bank.example/\u202e\n", "b.example", "not HTTPS"),
        ("app://b.example/a b", "b.example", "not HTTPS"),
    ],
)
def test_the_question_ends_on_the_host_and_any_warning(url, host, warning, markdown):
    outcomes = []
    reply = elicit(
        visit(url), keys("2", "enter"), on_outcome=outcomes.append, settings={"markdown": markdown}
    )
    address, _, asking, warned = outcomes[0].answers[0].question.split("\n")
    assert reply == {"action": "decline"}
    assert re.sub("[*`]", "", asking) == f"Open a page at {host}?"
    assert warning in warned
    assert re.fullmatch("[!-~]+", address)


def test_what_is_not_an_address_is_an_error():
    assert "url" in elicit(visit("sign in"), answers())


@pytest.mark.parametrize("options", [{"denied": True}, {"settings": {"enabled": False}}])
def test_a_tool_that_is_off_shows_nothing(options):
    assert elicit(form(), answers(), **options) == {"action": "cancel"}


def test_nothing_is_accepted_for_a_person_who_is_not_there():
    def nobody(call):
        return askuser.Outcome(status="unavailable")

    assert elicit(form(), nobody, settings={"unattended": "first"}) == {"action": "cancel"}


@pytest.mark.parametrize(
    ("name", "field", "is_secret"),
    [
        ("x", {"title": "Password"}, True),
        ("x", {"title": "Confirm your pass-phrase again"}, True),
        ("x", {"title": "API key (optional)"}, True),
        ("x", {"title": "PIN:", "type": "integer"}, True),
        ("x", {"format": "password"}, True),
        ("x", {"writeOnly": True}, True),
        ("x", {"anyOf": [{"type": "string", "writeOnly": True}, NULL]}, True),
        ("dbPassword", {"title": "Database"}, True),
        ("GITHUB_TOKEN", {}, True),
        ("client_secret", {}, True),
        ("apikey", {}, True),
        ("max_tokens", {"type": "integer"}, False),
        ("token_url", {}, False),
        ("key", {"title": "Secret name"}, False),
        ("passenger", {"title": "Spin"}, False),
        ("save_password", {"type": "boolean"}, False),
    ],
)
def test_which_fields_are_secret(name, field, is_secret):
    (read,) = read_form({"properties": {name: field}})
    assert read.question().secret is is_secret


def test_a_password_reaches_the_server_and_nothing_else(tmp_path):
    field = {"type": "string", "title": "Password", "minLength": 8, "default": "old-hunter0"}
    script = answers("Answer", "hunter1", {"text": "hunter2-long", "note": "or hunter3"})
    transcript, outcomes = tmp_path / "asks.jsonl", []
    settings = {"transcript": str(transcript)}
    reply = elicit(form(pw=field), script, on_outcome=outcomes.append, settings=settings)
    assert reply["content"] == {"pw": "hunter2-long"}
    assert len(transcript.read_text().splitlines()) == 3
    assert "hunter" not in transcript.read_text() + repr(outcomes) + outcomes[-1].draft


@pytest.mark.parametrize("field", [{"type": "string"}, {"type": "boolean"}])
def test_the_default_tool_offers_no_note(field):
    with on_a_terminal(form(name=field)) as term:
        choose(term, "Answer")
        term.wait_for("Optional")
        term.press("ctrl+o")
        term.type("yes")
        assert "note" not in term.text.lower()
        term.press("enter")
        term.wait_for("Send these answers?")
        term.press("enter")
        assert term.finish() == 0
        assert json.loads(term.screen[-1])["content"]["name"] in ("yes", True)


def test_a_dropped_file_goes_as_its_path_and_a_note_goes_to_the_host():
    script, outcomes = answers("Answer", {"text": "[File #1]", "note": "the new one"}), []
    file = askuser.Attachment(token="[File #1]", kind="file", path="/srv/menu.pdf")

    def frontend(call):
        return script(call).model_copy(update={"attachments": [file]})

    reply = elicit(form(menu={"type": "string"}), frontend, on_outcome=outcomes.append)
    assert reply["content"] == {"menu": "/srv/menu.pdf"}
    assert outcomes[-1].unsent == ["the new one"]


@pytest.mark.parametrize(
    "field",
    [
        {"type": "object"},
        {"type": "array"},
        {"type": "array", "items": {"enum": [1, 2]}},
        {"type": ["string", "integer"]},
        {"anyOf": [{"type": "string"}, {"type": "integer"}]},
        "text",
        {"type": "number", "minimum": 2, "maximum": 1},
        {"type": "array", "items": {"anyOf": SIZES}, "minItems": 3},
    ],
)
def test_a_field_that_mcp_does_not_allow_is_named(field):
    assert "properties.odd" in elicit(form(odd=field), answers())


def test_an_enum_class_that_pydantic_writes_as_a_reference_is_a_choice():
    class Paint(pydantic.BaseModel):
        coats: enum.IntEnum("Coats", "one two")
        colour: enum.Enum("Colour", {"red": "r", "green": "g"}) | None = None
        rooms: list[enum.Enum("Room", {"hall": "h", "loft": "l"})] = []

    request = {"message": "Paint?", "requestedSchema": Paint.model_json_schema()}
    script, asked = answers("Answer", "2", "g", ["l"]), []
    callback = elicitation_callback(askuser.Tool(frontend=lambda call: asked.append(call) or script(call)))
    params = types.ElicitRequestFormParams.model_validate(request)
    reply = asyncio.run(callback(SimpleNamespace(session=None), params))
    assert json.dumps(reply.content) == json.dumps({"coats": 2, "colour": "g", "rooms": ["l"]})
    assert [(each.question, len(each.options)) for each in asked[1].questions] == [
        ("coats", 2),
        ("colour", 2),
        ("Rooms", 2),
    ]


def test_a_definition_that_refers_to_itself_is_refused():
    loop = {"$ref": "#/$defs/Loop"}
    with pytest.raises(ValueError, match="definitions cannot nest"):
        read_form({"properties": {"it": loop}, "$defs": {"Loop": {"anyOf": [loop, NULL]}}})


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed")
@pytest.mark.parametrize("wrong", ["2030-03-31 02:30", "9999-12-31 23:59"])
def test_a_local_time_is_sent_as_it_was_typed_or_asked_again(monkeypatch, wrong):
    script, asked = answers("Answer", wrong, "2030-03-31 03:30"), []
    request = form(it={"type": "string", "format": "date-time"})
    try:
        with monkeypatch.context() as patch:
            # In this zone, the clocks go from 02:00 to 03:00 on 2030-03-31.
            patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
            time.tzset()
            reply = elicit(request, lambda call: asked.append(call) or script(call))
    finally:
        time.tzset()
    assert reply["content"] == {"it": "2030-03-31T03:30:00+02:00"}
    assert "Add a UTC offset" in asked[2].questions[0].context
