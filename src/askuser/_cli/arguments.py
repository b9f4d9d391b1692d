"""The `askuser` command's subcommands and flags, declared for argparse."""

import argparse
from collections.abc import Sequence
from functools import partial

_STATUS = (
    "Exit status: 0 answered or chosen automatically, 1 any other ending, "
    "2 a refused call or wrong use, 130 ctrl+c."
)
# With no width given, argparse imports `shutil` and its compression libraries on every run.
_HELP = partial(argparse.HelpFormatter, width=78)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *args: object, **named: object) -> None:
        from importlib.metadata import version

        print(f"askuser {version('askuser-panel')}")
        parser.exit()


def _name(text: str) -> str:
    """A name in the form that askuser knows it by, so that "OpenAI Responses" is "openai-responses"."""
    return "-".join(text.lower().replace("_", " ").split())


def _words(text: str) -> str:
    """Typed words. In an ASCII locale Python leaves the bytes of other characters undecoded."""
    return text.encode(errors="surrogateescape").decode(errors="surrogateescape")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="askuser",
        description="Put an LLM agent's multiple-choice questions to a person.",
        epilog=_STATUS,
        formatter_class=_HELP,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *, takes_call: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=summary.capitalize() + ".", formatter_class=_HELP
        )
        if takes_call:
            added.add_argument(
                "file", nargs="?", metavar="FILE", help="the call; standard input if - or left out"
            )
            added.add_argument(
                "--form", action="store_true", help="your own call, with any default and checks"
            )
        added.add_argument(
            "--preset",
            default="native",
            type=_name,
            metavar="NAME",
            help="native, crucible, unipi, marker, chatcli or pi",
        )
        added.add_argument(
            "--dialect", type=_name, metavar="NAME", help="a wire format in place of the preset's"
        )
        added.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting")
        return added

    ask = command("ask", "ask a call's questions, and print the model's result", takes_call=True)
    ask.add_argument("--json", action="store_true", help="print the outcome in place of the result")
    ask.add_argument("--rpc", action="store_true", help="ask through JSON lines on standard input and output")
    approve = command("approve", "ask leave to run something: exit with 0 if allowed, and 1 if refused")
    approve.add_argument("title", metavar="TITLE", help="the question, such as 'Run this command?'")
    approve.add_argument(
        "--command", dest="to_run", metavar="TEXT", help="the command to show; it is not run"
    )
    approve.add_argument("--diff", metavar="TEXT", help="a unified diff to show")
    approve.add_argument("--details", metavar="TEXT", help="anything else that the person should know")
    command("check", "print a call as it was read, or its refusal", takes_call=True)
    schema = command("schema", "print the tool's definition")
    schema.add_argument(
        "--for",
        dest="provider",
        type=_name,
        required=True,
        metavar="PROVIDER",
        help="openai, openai-responses, anthropic, gemini, bedrock, ollama, mcp, or prompt (no tools)",
    )
    schema.add_argument("--strict", action="store_true", help="for the provider's strict mode")
    command("filter", "copy a model's reply without its markup, ask, and print the result")
    history = command("history", "draw past read-backs again")
    history.add_argument(
        "file", nargs="*", metavar="FILE", help="a transcript; the `transcript` setting by default"
    )
    history.add_argument(
        "--search", type=_words, metavar="WORDS", help="only asks with all these words, in any order"
    )
    history.add_argument(
        "--chosen",
        nargs="?",
        const="",
        type=_words,
        metavar="WORDS",
        help="only asks with these words in the person's answers; with none, the words of --search",
    )
    history.add_argument(
        "--since", metavar="DATE", help="only asks from then on: 2030-01-31, '2030-01-31 9:30', yesterday, 7d"
    )
    history.add_argument("--until", metavar="DATE", help="only asks up to the end of that day or minute")
    history.add_argument("--here", action="store_true", help="only asks made in this directory or under it")
    history.add_argument("--last", type=int, metavar="N", help="only the newest N of the asks that are kept")
    history.add_argument("--full", action="store_true", help="with every option, description and preview")
    history.add_argument("--json", action="store_true", help="print a line of JSON for each")
    config = command("config", "show the settings and where they came from, or store one")
    config.add_argument("key", nargs="?", metavar="KEY")
    config.add_argument("value", nargs="?", metavar="VALUE", help="the new value, toggle or unset")
    inbox = command("inbox", "answer the questions that are waiting in other processes")
    inbox.add_argument("--list", action="store_true", help="print a line for each, and exit")
    inbox.add_argument("--json", action="store_true", help="the same, as a line of JSON for each")
    command("demo", "show the panel in a short scripted chat")
    command("mcp", "serve the tool over MCP on standard input and output")
    return parser.parse_args(argv)
