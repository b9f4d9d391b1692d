"""`askuser approve`: ask leave to run something, and answer by the exit status."""

from argparse import Namespace

from askuser._cli.calls import controlling_terminal, ended_by, print_text, report_typed_ahead
from askuser._cli.common import UsageError, tool_for


def run(args: Namespace) -> int:
    # A script's variable that is unset comes out blank, and the person would then approve nothing in sight.
    for name, text in {"TITLE": args.title, "--command": args.to_run, "--diff": args.diff}.items():
        if text is not None and not text.strip():
            raise UsageError(f"{name} must not be blank")
    subject = {"command": args.to_run, "diff": args.diff, "details": args.details}
    with controlling_terminal() as console, tool_for(args, console=console) as tool:
        result, status = ended_by(lambda: tool.approve(args.title, **subject).result)
    if result.is_error:
        print_text(result.text)
    report_typed_ahead(result)
    return status or int(result.is_error)
