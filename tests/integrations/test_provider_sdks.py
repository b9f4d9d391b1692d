"""Definitions and messages against each provider's own types. No client is made, and nothing is sent."""

import base64
import json
from collections.abc import Iterator

import anthropic
import mcp.types
import ollama
import pytest
from botocore.loaders import Loader
from botocore.model import ServiceModel
from botocore.validate import validate_parameters
from google.genai import types as genai
from openai.types import chat, responses
from pydantic import TypeAdapter

import askuser
from askuser._wire.dialects import DIALECT_NAMES
from tests.clipboard_rig import png

IMAGE = png()
DATA = base64.b64encode(IMAGE).decode()
ATTACHMENT = askuser.Attachment(token="[Image #1]", kind="image", media_type="image/png", data=DATA)
OUTCOME = askuser.Outcome(status="answered", attachments=[ATTACHMENT])
BATCH = [
    askuser.Result(text="see [Image #1]", call_id="call_1", outcome=OUTCOME),
    askuser.Result(text="Correct the call.", call_id="call_2", is_error=True),
]


@pytest.fixture(scope="module", params=[False, True], ids=["loose", "strict"])
def definitions(request):
    """Every dialect's tool for a provider."""
    tools = [askuser.Tool(dialect=name, variables=False) for name in DIALECT_NAMES]
    return lambda provider: [
        each for tool in tools for each in tool.definitions(provider, strict=request.param)
    ]


def unrolled(value):
    """A field typed `Iterable` is validated only as it is read."""
    if isinstance(value, dict):
        return {key: unrolled(each) for key, each in value.items()}
    return [unrolled(each) for each in value] if isinstance(value, list | Iterator) else value


def check_typed_dicts(kind, values):
    """Validation drops a key that the type lacks, so equality shows that there is none."""
    adapter = TypeAdapter(kind)
    assert values
    assert [unrolled(adapter.validate_python(each)) for each in values] == values


def test_openai(definitions):
    check_typed_dicts(chat.ChatCompletionFunctionToolParam, definitions("openai"))
    check_typed_dicts(responses.FunctionToolParam, definitions("openai-responses"))
    for provider, kind in [
        ("openai", chat.ChatCompletionMessageParam),
        ("prompt", chat.ChatCompletionMessageParam),
        ("openai-responses", responses.response_input_param.FunctionCallOutput),
    ]:
        sent = askuser.messages(provider, BATCH)
        check_typed_dicts(kind, sent)
        assert DATA in json.dumps(sent)


def test_anthropic(definitions):
    check_typed_dicts(anthropic.types.ToolParam, definitions("anthropic"))
    (message,) = askuser.messages("anthropic", BATCH)
    check_typed_dicts(anthropic.types.MessageParam, [message])
    check_typed_dicts(anthropic.types.ToolResultBlockParam, message["content"])
    assert message["content"][0]["content"][1]["source"]["data"] == DATA


@pytest.mark.parametrize("name", [name for name in DIALECT_NAMES if name != "marker"])
def test_anthropics_own_transform_finds_nothing_to_change_in_a_strict_schema(name):
    def without_types_of_enums(node):
        return {key: each for key, each in node.items() if key != "type" or "enum" not in node}

    (tool,) = askuser.Tool(dialect=name).definitions("anthropic", strict=True)
    schema = json.loads(json.dumps(tool["input_schema"]), object_hook=without_types_of_enums)
    assert (tool["strict"], anthropic.transform_schema(tool["input_schema"])) == (True, schema)


@pytest.mark.parametrize("gemini", ["gemini-2.5-flash", "gemini-3-pro-preview"])
def test_gemini(definitions, gemini):
    declared = genai.Tool(function_declarations=definitions("gemini")).function_declarations
    assert {each.parameters.properties["questions"].type for each in declared} == {genai.Type.ARRAY}
    (content,) = map(genai.Content.model_validate, askuser.messages("gemini", BATCH, model=gemini))
    holder = content.parts[0].function_response.parts[0] if "-3-" in gemini else content.parts[2]
    assert (holder.inline_data.mime_type, holder.inline_data.data) == ("image/png", IMAGE)


def test_a_hosts_own_gemini_objects_are_merged_as_they_are():
    own, aside = genai.Part.from_function_response(name="ls", response={}), genai.Part(text="aside")
    for hosts in ([aside, own], [genai.Content(role="user", parts=[aside, own])], [{"parts": [aside, own]}]):
        (message,) = askuser.messages("gemini", [*hosts, BATCH[1]])
        assert message["parts"][0] is own and message["parts"][2] is aside
        assert genai.Content.model_validate(message).parts[1].function_response.id == "call_2"
    assert askuser.messages("gemini", own) == [{"role": "user", "parts": [own]}]


def test_bedrock(definitions):
    service = ServiceModel(Loader().load_service_model("bedrock-runtime", "service-2"))
    sent = askuser.messages("bedrock", BATCH)
    request = {
        "modelId": "amazon.nova-pro-v1:0",
        "messages": sent,
        "toolConfig": {"tools": definitions("bedrock")},
    }
    validate_parameters(request, service.operation_model("Converse").input_shape)
    # The validator leaves enums to the server.
    pictured, refused = (block["toolResult"] for block in sent[0]["content"])
    image = pictured["content"][1]["image"]
    assert image["format"] in service.shape_for("ImageFormat").enum
    assert refused["status"] in service.shape_for("ToolResultStatus").enum
    assert image["source"]["bytes"] == IMAGE


def test_ollama(definitions):
    for tool in definitions("ollama"):
        kept = ollama.Tool.model_validate(tool).model_dump(exclude_none=True)["function"]
        questions = tool["function"]["parameters"]["properties"]["questions"]
        assert kept.keys() == tool["function"].keys()
        assert kept["parameters"]["properties"]["questions"]["items"] == questions["items"]
    own = ollama.Message(role="tool", tool_name="ls", content="two")
    *results, pictures = askuser.messages("ollama", [own, *BATCH])
    assert results.pop(0) is own
    assert [ollama.Message(**each).model_dump(exclude_none=True) for each in results] == results
    # The client wraps each image in this way.
    wrapped = {**pictures, "images": [ollama.Image(value=each) for each in pictures["images"]]}
    assert ollama.Message(**wrapped).model_dump(exclude_none=True) == {**pictures, "images": [DATA]}


def test_mcp(definitions):
    for kind, values in [
        (mcp.types.Tool, definitions("mcp")),
        (mcp.types.CallToolResult, askuser.messages("mcp", BATCH)),
    ]:
        assert [
            kind.model_validate(each).model_dump(by_alias=True, exclude_unset=True) for each in values
        ] == values
