"""Draws an MCP server's forms in the panel: `Client(server, elicitation_callback=elicitation_callback())`."""

from typing import Any, Literal

from rich.style import Style
from rich.text import Text

from askuser._model.ask import Ask, Option, Question
from askuser._model.errors import Interrupted, Refusal
from askuser._model.outcome import Outcome
from askuser._panel.keymap import NATIVE
from askuser._tool import Tool, console_of, for_integration
from askuser.integrations._calls import OnOutcome
from askuser.integrations._extras import needs_extra
from askuser.integrations._mcp_client_fields import FormField, Value, read_form
from askuser.integrations._mcp_client_url import Address

with needs_extra("mcp"):
    from mcp.client.session import ElicitationFnT
    from mcp.types import INVALID_PARAMS, ElicitRequestParams, ElicitResult, ErrorData

__all__ = ["elicitation_callback"]

_DECLINE = Option(label="Decline")
# A form's reply has no place for a note.
_NO_NOTES = {mode: {key: None for key in keys if keys[key] == "note"} for mode, keys in NATIVE.items()}
_Reply = Literal["accept", "decline", "cancel"]


def elicitation_callback(
    tool: Tool | None = None, *, on_outcome: OnOutcome | None = None, asker: str | None = None
) -> ElicitationFnT:
    """A client's callback, which asks whether to answer a server and then asks its form's fields.

    Each field opens on its default and is checked in the panel, and the form ends on the review. Leaving
    the panel, ctrl+c included, replies `cancel`. A form cannot carry an image, and a person who pastes
    one is told so.

    Args:
        tool: The `askuser.Tool` that asks. A default one if left out.
        on_outcome: Called with the `Outcome` of each panel, even one that the server withdraws.
            After ctrl+c, its `end_turn` is true. A form has no place for a note, so notes are added to its
            `unsent`.
        asker: The server's name, as the panel shows it. It defaults to the name that the server gave,
            which mcp 1.x does not keep.
    """
    asking = tool or Tool(keymap=_NO_NOTES)

    async def callback(context: Any, params: ElicitRequestParams) -> ElicitResult | ErrorData:
        # mcp 1.x and 2.x spell the attribute differently, but agree on its JSON name.
        schema = params.model_dump(by_alias=True).get("requestedSchema", {})
        try:
            fields = read_form(schema) if params.mode == "form" else []
            address = Address(params.url) if params.mode == "url" else None
        except ValueError as error:
            return ErrorData(code=INVALID_PARAMS, message=f"The form cannot be shown: {error}")
        elicitation = _Elicitation(asking, asker or _server_name(context.session), on_outcome)
        message = params.message.strip() or "Your input is needed."
        if address:
            return ElicitResult(action=await elicitation.consent_to_open(message, address))
        if (action := await elicitation.consent_to_fill(message, fields)) != "accept":
            return ElicitResult(action=action)
        content = await elicitation.fill(params.message, fields)
        return ElicitResult(action="cancel" if content is None else "accept", content=content)

    return callback


def _server_name(session: object) -> str:
    server = getattr(session, "server_info", None)
    return str(server.title or server.name) if server else "An MCP server"


class _Elicitation:
    """One request from a server, put to the person in one or more panels."""

    def __init__(self, tool: Tool, asker: str, on_outcome: OnOutcome | None) -> None:
        self._tool, self._asker, self._on_outcome = tool, asker, on_outcome

    async def consent_to_fill(self, message: str, fields: list[FormField]) -> _Reply:
        # MCP has two refusals. Leaving the panel replies `cancel`, so `decline` needs an option of its own.
        titles = ", ".join(field.title for field in fields)
        accept = Option(label="Answer", description=titles) if fields else Option(label="Accept")
        question = Question(header="Request", question=message, other=False, options=[accept, _DECLINE])
        return _reply(await self._ask([question]))

    async def consent_to_open(self, message: str, address: Address) -> _Reply:
        markdown = address.is_web and self._tool.settings["markdown"]
        question = address.question(message, _DECLINE, markdown=markdown)
        reply = _reply(await self._ask([question], markdown=markdown))
        if reply == "accept" and (console := console_of(self._tool)):
            # The panel puts line breaks in a long address. Printed again with soft wrapping, it can be copied
            # in one piece.
            link = Style(link=address.text if markdown else None)
            console.print(Text(address.text, style=link), soft_wrap=True)
        return reply

    async def fill(self, message: str, fields: list[FormField]) -> dict[str, Value | None] | None:
        content: dict[str, Value | None] = {}
        pending = [(field, message if field is fields[0] else "") for field in fields]
        while pending:
            outcome = await self._ask([field.question(notice) for field, notice in pending], review="always")
            if outcome is None:
                return None
            asked, pending = pending, []
            for (field, _), answer in zip(asked, outcome.answers, strict=True):
                try:
                    if (value := field.value(answer, outcome.attachments)) is not None:
                        content[field.name] = value
                except ValueError as fault:
                    given = "" if answer.secret else answer.text or ", ".join(answer.selected)
                    pending.append((field, f"Not sent. {fault}" + (f" You gave: {given}" if given else "")))
        return content

    async def _ask(self, questions: list[Question], **overrides: object) -> Outcome | None:
        """Show one panel. Returns its outcome if the person sent it, and otherwise `None`."""
        # Markdown is off because it would turn a server's text into links.
        overrides = {"markdown": False, **overrides}
        if self._tool.settings["escape"] == "send":
            # MCP requires that a form can be reviewed before it is sent, and `esc` would skip the review.
            overrides["escape"] = "leave"
        tool = for_integration(self._tool, self._report, max_image_bytes=0, **overrides)
        try:
            outcome = await tool.ask_async(tool.read(Ask(questions=questions), asker=self._asker))
        except Refusal:
            return None
        except Interrupted as interrupted:
            outcome = interrupted.outcome
        return outcome if outcome.status in ("answered", "skipped") else None

    def _report(self, outcome: Outcome) -> object:
        return self._on_outcome(_with_notes_unsent(outcome)) if self._on_outcome else None


def _with_notes_unsent(outcome: Outcome) -> Outcome:
    noted = [answer for answer in outcome.answers if answer.note]
    secrets = [index for index, answer in enumerate(noted, len(outcome.unsent)) if answer.secret]
    unsent = [*outcome.unsent, *(answer.note for answer in noted)]
    return outcome.model_copy(update={"unsent": unsent, "unsent_secrets": outcome.unsent_secrets + secrets})


def _reply(outcome: Outcome | None) -> _Reply:
    selected = outcome.answers[0].selected if outcome else []
    if not selected:
        return "cancel"
    return "decline" if selected == [_DECLINE.label] else "accept"
