"""`askuser schema`: print the tool's definition for a provider."""

from argparse import Namespace

from askuser._cli.calls import print_json, print_text
from askuser._cli.common import UsageError, tool_for
from askuser._wire.providers import PROVIDERS


def run(args: Namespace) -> int:
    if args.provider not in (*PROVIDERS, "prompt"):
        raise UsageError(f"--for takes {', '.join(PROVIDERS)} or prompt, not {args.provider!r}")
    with tool_for(args) as tool:
        # The definition is for another program, so it is printed even if the tool is switched off here.
        tool.configure(enabled=True, unattended="unavailable")
        if args.provider == "prompt":
            print_text(tool.instructions())
            return 0
        try:
            definitions = tool.definitions(args.provider, strict=args.strict)
        except ValueError as error:
            raise UsageError(str(error)) from None
    if not definitions:
        raise UsageError("this dialect has no tool, as its call is written in the reply: use --for prompt")
    print_json(definitions[0], indent=2)
    return 0
