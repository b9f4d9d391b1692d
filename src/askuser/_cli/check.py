"""`askuser check`: print a call as it was read, or why it is refused."""

from argparse import Namespace

from askuser._cli.calls import REFUSED, print_json, print_text, read_call, taken_as
from askuser._cli.common import tool_for
from askuser._model.errors import Refusal


def run(args: Namespace) -> int:
    with tool_for(args) as tool:
        # Whether a call can be read does not depend on the tool being switched on.
        tool.configure(enabled=True)
        try:
            call = tool.read(taken_as(args, tool, read_call(args.file)))
        except Refusal as refusal:
            print_text(refusal.result.text)
            return REFUSED
    native = call.model_dump(mode="json", by_alias=True, exclude_none=True, include={"questions"})
    for question in native["questions"]:
        if not question["secret"]:
            del question["secret"]
    print_json(native, indent=2)
    return 0
