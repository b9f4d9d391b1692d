import base64
import copy
import json
import re

import pytest
from jsonschema import Draft202012Validator

from askuser._model.outcome import Attachment, Outcome
from askuser._model.result import Result
from askuser._model.settings import Settings
from askuser._wire.dialects import DIALECT_NAMES, get_dialect
from askuser._wire.providers import PROVIDERS, definition, messages
from tests.wire.support import FIXTURES, call, fixture_json, read
from tests.wire.support import sent as sent_outcome

every_dialect = pytest.mark.parametrize("name", DIALECT_NAMES)
# The keywords that OpenAI's strict mode documents for objects, arrays and strings, less the references.
OPENAI_STRICT = {"type", "description", "enum", "properties", "required", "additionalProperties"}
OPENAI_STRICT |= {"items", "minItems", "maxItems", "pattern", "format", "anyOf"}
# The fields of Gemini's Schema, a subset of OpenAPI 3.0, that its oldest models take too.
GEMINI = {"type", "format", "description", "nullable", "enum", "items", "minItems", "maxItems"}
GEMINI |= {"properties", "required"}


def defined(provider, name, **options):
    dialect = get_dialect(name)
    description, schema = dialect.description(Settings()), dialect.schema(Settings())
    return json.loads(json.dumps(definition(provider, dialect.tool_name, description, schema, **options)))


def nodes(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        yield from nodes(child)


def check_function(function, schema_key, *other_keys):
    assert set(function) == {"name", "description", schema_key, *other_keys}
    assert re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,63}", function["name"])
    assert 0 < len(function["description"]) <= 1024
    schema = function[schema_key]
    Draft202012Validator.check_schema(schema)
    assert schema["type"] == "object"
    for node in nodes(schema):
        assert not {"$ref", "$defs", "maxLength", "minLength", "oneOf", "allOf", "anyOf"} & set(node)
        assert set(node.get("required", ())) <= set(node.get("properties", ()))
    return schema


@every_dialect
@pytest.mark.parametrize("strict", [False, True])
def test_openai(name, strict):
    chat = defined("openai", name, strict=strict)
    assert chat == {"type": "function", "function": chat["function"]}
    assert defined("openai-responses", name, strict=strict) == {"type": "function", **chat["function"]}
    assert chat["function"]["strict"] is strict
    check_function(chat["function"], "parameters", "strict")


@every_dialect
def test_strict_mode_requires_every_field_and_makes_just_the_optional_ones_nullable(name):
    loose, strict = (defined("openai-responses", name, strict=each)["parameters"] for each in (False, True))
    for before, after in zip(nodes(loose), nodes(strict), strict=True):
        assert set(after) <= OPENAI_STRICT
        if "properties" in after:
            assert (after["required"], after["additionalProperties"]) == (list(after["properties"]), False)
            nullable = {
                key for key, each in after["properties"].items() if Draft202012Validator(each).is_valid(None)
            }
            assert nullable == set(before["properties"]) - set(before["required"])


@every_dialect
def test_the_least_call_that_strict_mode_allows_is_read(name):
    def least(schema, at=0):
        if "null" in schema["type"] and "properties" not in schema.get("items", {}):
            return None
        if "properties" in schema:
            return {key: least(each, at) for key, each in schema["properties"].items()}
        if "items" in schema:
            return [least(schema["items"], at) for at in range(2)]
        return False if schema["type"] == "boolean" else schema.get("enum", [f"Text {at}"])[0]

    schema = defined("openai-responses", name, strict=True)["parameters"]
    Draft202012Validator(schema).validate(least(schema))
    assert [len(each.options) for each in read(least(schema), name).questions] == [2, 2]


@every_dialect
def test_anthropic_and_mcp(name):
    schema = get_dialect(name).schema(Settings())
    assert check_function(defined("anthropic", name), "input_schema") == schema
    assert check_function(defined("mcp", name, strict=True), "inputSchema", "annotations") == schema
    assert defined("mcp", name)["annotations"] == {"readOnlyHint": True}


@every_dialect
def test_anthropics_strict_mode_closes_each_object_and_moves_the_counts_into_words(name):
    tool = defined("anthropic", name, strict=True)
    assert tool["strict"] is True
    for before, after in zip(
        nodes(get_dialect(name).schema(Settings())), nodes(tool["input_schema"]), strict=True
    ):
        assert "maxItems" not in after and after.get("minItems", 0) <= 1
        assert after.get("required") == before.get("required")
        assert after.get("additionalProperties") is (False if "properties" in after else None)
        if "maxItems" in before:
            assert f"to {before['maxItems']} items" in after["description"]
    specification = defined("bedrock", name, strict=True)["toolSpec"]
    assert (specification["strict"], specification["inputSchema"]) == (True, {"json": tool["input_schema"]})


@every_dialect
def test_bedrock_and_ollama(name):
    schema = get_dialect(name).schema(Settings())
    specification = defined("bedrock", name)["toolSpec"]
    assert (set(specification), specification["inputSchema"]) == (
        {"name", "description", "inputSchema"},
        {"json": schema},
    )
    assert check_function(defined("ollama", name, strict=True)["function"], "parameters") == schema


@every_dialect
def test_gemini(name):
    for node in nodes(check_function(defined("gemini", name), "parameters")):
        assert set(node) <= GEMINI
        assert node["type"] in ("object", "array", "string", "boolean")
        assert node["type"] != "object" or node["properties"]


@pytest.mark.parametrize("case", fixture_json("reference-calls.json"), ids=lambda case: case["name"])
def test_each_systems_own_examples_fit_its_schema(case):
    schema = get_dialect(case["dialect"]).schema(Settings())
    for node in nodes(schema):
        node["additionalProperties"] = False  # So that a field which the schema lacks is noticed.
    Draft202012Validator(schema).validate(case["call"])
    assert len(read(case["call"], case["dialect"]).questions) == len(case["call"]["questions"])


def test_changing_a_schema_does_not_change_the_next():
    before = json.dumps(get_dialect("native").schema(Settings()))
    for node in nodes(get_dialect("native").schema(Settings())):
        node["description"] = "changed"
    assert json.dumps(get_dialect("native").schema(Settings())) == before


def test_wrong_use_names_its_cause():
    with pytest.raises(
        ValueError, match=r"'cohere'.*openai, openai-responses, anthropic, gemini, bedrock, ollama, mcp$"
    ):
        definition("cohere", "ask", "", {})
    with pytest.raises(ValueError, match=r"'cohere'.*mcp, prompt$"):
        messages("cohere", [])
    with pytest.raises(TypeError, match="not str"):
        messages("openai", ["text"])
    for provider in PROVIDERS:
        with pytest.raises(ValueError, match="'ask user'"):
            definition(provider, "ask user", "", {})
    for provider in ("openai", "openai-responses", "anthropic", "bedrock"):
        with pytest.raises(ValueError, match="call_id"):
            messages(provider, [Result(text="x")])


IMAGE = Attachment(token="[Image #1]", kind="image", media_type="image/png", data="QUJD")
FILE = Attachment(token="[File #1]", kind="file", path="/a")
PICTURED = Result(text="one", call_id="a", outcome=Outcome(status="answered", attachments=[FILE, IMAGE]))
REFUSED = Result(text="bad", call_id="c", is_error=True)
URL = "data:image/png;base64,QUJD"
CHAT_IMAGE = [
    {"type": "text", "text": "[Image #1] of call a:"},
    {"type": "image_url", "image_url": {"url": URL}},
]


def batch(provider, *hosts):
    before = copy.deepcopy(hosts)
    sent = messages(provider, iter([PICTURED, *hosts, REFUSED]))
    assert hosts == before
    return sent


@pytest.mark.parametrize("provider", [*PROVIDERS, "prompt"])
def test_an_empty_batch_sends_nothing(provider):
    assert messages(provider, []) == []


def test_chat_images_come_after_all_tool_messages():
    own, aside = {"role": "tool", "tool_call_id": "b", "content": "two"}, {"role": "user", "content": "aside"}
    assert batch("openai", aside, own) == [
        {"role": "tool", "tool_call_id": "a", "content": "one"},
        own,
        {"role": "tool", "tool_call_id": "c", "content": "bad"},
        aside,
        {"role": "user", "content": CHAT_IMAGE},
    ]
    assert len(messages("openai", [REFUSED])) == 1


def test_responses_images_are_inside_the_output():
    own = {"type": "function_call_output", "call_id": "b", "output": "two"}
    output = [{"type": "input_text", "text": "one"}, {"type": "input_image", "image_url": URL}]
    assert batch("openai-responses", own) == [
        {"type": "function_call_output", "call_id": "a", "output": output},
        own,
        {"type": "function_call_output", "call_id": "c", "output": "bad"},
    ]


def test_anthropic_gets_one_message_with_the_results_first():
    own, aside = (
        {"type": "tool_result", "tool_use_id": "b", "content": "two"},
        {"type": "text", "text": "aside"},
    )
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "QUJD"}}
    content = [
        {
            "type": "tool_result",
            "tool_use_id": "a",
            "content": [{"type": "text", "text": "one"}, image],
            "is_error": False,
        },
        own,
        {"type": "tool_result", "tool_use_id": "c", "content": "bad", "is_error": True},
        aside,
    ]
    for hosts in (
        [aside, own],
        [{"role": "user", "content": [own, aside]}],
        [{"role": "user", "content": "aside"}, own],
    ):
        assert batch("anthropic", *hosts) == [{"role": "user", "content": content}]


def test_gemini_gets_one_content_with_the_responses_first():
    own = {"function_response": {"name": "ls", "response": {}}}
    parts = [
        {"functionResponse": {"id": "a", "name": "ask_user", "response": {"output": "one"}}},
        own,
        {"functionResponse": {"id": "c", "name": "ask_user", "response": {"error": "bad"}}},
        {"inlineData": {"mimeType": "image/png", "data": "QUJD"}},
    ]
    for host in (own, {"role": "user", "parts": [own]}):
        assert batch("gemini", host) == [{"role": "user", "parts": parts}]
    assert "id" not in messages("gemini", [Result(text="x")])[0]["parts"][0]["functionResponse"]


@pytest.mark.parametrize(
    ("model", "is_inside"),
    [
        ("gemini-3-pro-preview", True),
        ("models/gemini-3.1-flash-lite", True),
        ("publishers/google/models/Gemini-10-pro", True),
        ("gemini-flash-latest", True),
        ("gemini-2.5-flash", False),
        ("gemini-1.5-pro-latest", False),
        ("gemini-live-2.5-flash", False),
        ("gemini-exp-1206", False),
        ("gemma-3-27b-it", False),
        (None, False),
    ],
)
def test_gemini_3_takes_an_image_inside_the_response_and_earlier_models_beside_it(model, is_inside):
    response = {"name": "ask_user", "response": {"output": "one"}}
    image = {"inlineData": {"mimeType": "image/png", "data": "QUJD"}}
    inside, beside = (
        [{"functionResponse": {**response, "parts": [image]}}],
        [{"functionResponse": response}, image],
    )
    pictured = PICTURED.model_copy(update={"call_id": None})
    assert messages("gemini", [pictured], model=model)[0]["parts"] == (inside if is_inside else beside)
    assert "parts" not in messages("gemini", [REFUSED], model=model)[0]["parts"][0]["functionResponse"]


@pytest.mark.parametrize(
    ("model", "has_id"),
    [
        (None, True),
        ("gemini-3.5-flash", True),
        ("gemini-flash-latest", True),
        ("gemini-live-2.5-flash", True),
        ("gemini-2.5-flash-native-audio-preview", True),
        ("publishers/google/models/gemini-2.5-pro", False),
        ("gemini-1.5-pro-latest", False),
    ],
)
def test_a_response_has_no_id_for_a_gemini_whose_calls_have_none(model, has_id):
    assert ("id" in messages("gemini", [PICTURED], model=model)[0]["parts"][0]["functionResponse"]) is has_id


@pytest.mark.parametrize(
    ("model", "batch", "roles"),
    [
        ("mistralai/Pixtral-Large", [PICTURED], ["tool", "assistant", "user"]),
        ("mistral-large-latest", [REFUSED], ["tool"]),
        (
            "mistral-large-latest",
            [PICTURED, {"role": "user", "content": "x"}],
            ["tool", "assistant", "user", "user"],
        ),
        ("gpt-5.5", [PICTURED], ["tool", "user"]),
    ],
)
def test_mistral_gets_no_users_message_straight_after_a_tools(model, batch, roles):
    assert [message["role"] for message in messages("openai", batch, model=model)] == roles


def test_bedrock_gets_one_message_with_the_results_first():
    own, aside = {"toolResult": {"toolUseId": "b", "content": [{"json": {}}]}}, {"text": "aside"}
    image = {"image": {"format": "png", "source": {"bytes": b"ABC"}}}
    content = [
        {"toolResult": {"toolUseId": "a", "content": [{"text": "one"}, image]}},
        own,
        {"toolResult": {"toolUseId": "c", "content": [{"text": "bad"}], "status": "error"}},
        aside,
    ]
    for hosts in ([aside, own], [{"role": "user", "content": [own, aside]}]):
        assert batch("bedrock", *hosts) == [{"role": "user", "content": content}]


@pytest.mark.parametrize(
    ("model", "takes_both"),
    [
        ("us.anthropic.claude-sonnet-4-20250514-v1:0", True),
        ("amazon.nova-pro-v1:0", True),
        ("arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2c3", True),
        ("meta.llama3-1-70b-instruct-v1:0", False),
    ],
)
def test_on_bedrock_only_claude_and_nova_take_an_image_or_a_status(model, takes_both):
    pictured, refused = (
        each["toolResult"] for each in messages("bedrock", [PICTURED, REFUSED], model=model)[0]["content"]
    )
    assert (len(pictured["content"]) == 2, "status" in refused) == (takes_both, takes_both)
    assert ("left out" in pictured["content"][0]["text"]) != takes_both


def test_ollamas_images_come_after_all_tool_messages():
    own = {"role": "tool", "tool_name": "ls", "content": "two"}
    assert batch("ollama", own) == [
        {"role": "tool", "tool_name": "ask_user", "content": "one"},
        own,
        {"role": "tool", "tool_name": "ask_user", "content": "bad"},
        {"role": "user", "content": "[Image #1] of call a:", "images": ["QUJD"]},
    ]


def pictured(*images, dialect="native"):
    """A result with these images, each a file's name or a media type and its bytes."""
    kinds = {"png": "image/png", "gif": "image/gif"}
    pairs = [
        (kinds[each[-3:]], (FIXTURES / "images" / each).read_bytes()) if isinstance(each, str) else each
        for each in images
    ]
    attachments = [
        Attachment(
            token=f"[Image #{at}]",
            kind="image",
            path="/a b",
            media_type=kind,
            data=base64.b64encode(content).decode(),
        )
        for at, (kind, content) in enumerate(pairs, 1)
    ]
    ask = read(call(), dialect)
    outcome = sent_outcome(ask, {"text": "see these"}, attachments=attachments)
    return Result(text=get_dialect(dialect).word(ask, outcome), call_id="a", outcome=outcome)


def is_sent(image, sent):
    return image.data in repr(sent) or repr(base64.b64decode(image.data)) in repr(sent)


@pytest.mark.parametrize(
    ("image", "reason", "refusing"),
    [
        ("8001x3.png", "8001 by 3 pixels", {"anthropic", "bedrock"}),
        ("2x8000.gif", "image/gif", {"gemini", "ollama"}),
        (("image/png", b"x" * 4_000_000), "4000000 bytes", {"anthropic", "bedrock"}),
        (("image/bmp", b"BM"), "image/bmp", set(PROVIDERS) - {"mcp"}),
    ],
    ids=["wide", "gif", "heavy", "bmp"],
)
@pytest.mark.parametrize("provider", [*PROVIDERS, "prompt"])
def test_an_image_that_the_provider_would_refuse_is_left_out_and_the_text_says_so(
    provider, image, reason, refusing
):
    result = pictured(image, "2x8000.png")
    sent = messages(provider, [result])
    is_refused = provider in refusing
    assert [is_sent(each, sent) for each in result.images] == [not is_refused, True]
    assert (reason in repr(sent) and "left out" in repr(sent)) == is_refused
    assert repr(sent).count("sent with this result") == 2 - is_refused


@pytest.mark.parametrize(
    ("model", "kept"),
    [
        ("gemini/gemini-3-pro", [False, True]),
        ("vertex_ai/gemini-2.5-flash", [False, True]),
        ("ollama_chat/qwen3-vl", [False, True]),
        ("anthropic/claude-sonnet-5", [True, False]),
        ("bedrock/us.amazon.nova-pro-v1:0", [True, False]),
        ("gpt-5.5", [True, True]),
    ],
)
@pytest.mark.parametrize("provider", ["openai", "openai-responses", "prompt"])
def test_behind_a_gateway_the_models_own_limits_apply(provider, model, kept):
    result = pictured("2x8000.gif", "8001x3.png")
    sent = messages(provider, [result], model=model)
    assert [is_sent(each, sent) for each in result.images] == kept
    assert repr(sent).count("left out") == kept.count(False)


def test_a_caption_has_only_the_start_of_a_long_id():
    call_id = "call_1__thought__" + "x" * 3000
    tool, user = messages("openai", [PICTURED.model_copy(update={"call_id": call_id})])
    assert (tool["tool_call_id"], user["content"][0]["text"]) == (
        call_id,
        f"[Image #1] of call {call_id[:40]}:",
    )


@every_dialect
def test_saying_that_an_image_is_left_out_keeps_the_dialects_form(name):
    result = pictured("2x8000.gif", dialect=name)
    text = messages("ollama", [result])[0]["content"]
    assert "left out" in text and "/a b" in text and "sent with this result" not in text
    assert len(text.splitlines()) == len(result.text.splitlines())
    if result.text.endswith("}"):
        assert json.loads(text.splitlines()[-1]).keys() == json.loads(result.text.splitlines()[-1]).keys()


def test_bedrock_takes_twenty_images_in_a_message():
    results = messages("bedrock", [pictured(*["2x8000.png"] * 11)] * 2)[0]["content"]
    contents = [each["toolResult"]["content"] for each in results]
    assert [(len(each) - 1, each[0]["text"].count("left out")) for each in contents] == [(11, 0), (9, 2)]


def test_mcp_gets_call_tool_results():
    image = {"type": "image", "data": "QUJD", "mimeType": "image/png"}
    assert batch("mcp", {"content": []}) == [
        {"content": [{"type": "text", "text": "one"}, image], "isError": False},
        {"content": []},
        {"content": [{"type": "text", "text": "bad"}], "isError": True},
    ]


def test_a_model_with_no_tools_gets_user_messages():
    assert batch("prompt") == [
        {"role": "user", "content": [{"type": "text", "text": "one"}, *CHAT_IMAGE]},
        {"role": "user", "content": "bad"},
    ]
