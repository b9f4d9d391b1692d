"""Draws an MCP server's forms in the panel: `Client(server, elicitation_callback=elicitation_callback())`."""

from typing import Literal

from askuser._model.ask import Ask, Option, Question
from askuser._model.errors import Interrupted, Refusal
from askuser._model.outcome import Outcome
from askuser._tool import Tool
from askuser.integrations._calls import OnOutcome
from askuser.integrations._extras import needs_extra
from askuser.integrations._mcp_fields import FormField, Value, read_form

with needs_extra("mcp"):
    from mcp.client.context import ClientRequestContext
    from mcp.client.session import ElicitationFnT
    from mcp.types import INVALID_PARAMS, ElicitRequestParams, ElicitResult, ErrorData

__all__ = ["elicitation_callback"]

_DECLINE = "Decline"


def elicitation_callback(tool: Tool | None = None, *, on_outcome: OnOutcome | None = None) -> ElicitationFnT:
    """A client's callback, which asks whether to answer a server and then asks its form's fields.

    A value that fails the form's checks is asked for again. Leaving the panel, ctrl+c included,
    replies `cancel`. A form cannot carry an image, and the person is told so at the paste.

    Args:
        tool: The `askuser.Tool` that asks. A default one if left out.
        on_outcome: Called with the `Outcome` of each panel. After ctrl+c, its `end_turn` is true.
            A form has no place for a note, so notes are added to its `unsent`.
    """
    asking = tool or Tool(keymap={"list": {"n": None}})

    async def callback(
        context: ClientRequestContext, params: ElicitRequestParams
    ) -> ElicitResult | ErrorData:
        try:
            fields = read_form(params.requested_schema) if params.mode == "form" else []
        except ValueError as error:
            return ErrorData(code=INVALID_PARAMS, message=f"The form cannot be shown: {error}")
        server = context.session.server_info
        panel = _Panel(asking, (server.title or server.name) if server else "An MCP server", on_outcome)
        action = await panel.consent(params, fields)
        if action != "accept" or params.mode == "url":
            return ElicitResult(action=action)
        content = await panel.fill(params.message, fields)
        return (
            ElicitResult(action="cancel") if content is None else ElicitResult(action=action, content=content)
        )

    return callback


class _Panel:
    def __init__(self, tool: Tool, asker: str, on_outcome: OnOutcome | None) -> None:
        self._tool, self._asker, self._on_outcome = tool, asker, on_outcome

    async def consent(
        self, params: ElicitRequestParams, fields: list[FormField]
    ) -> Literal["accept", "decline", "cancel"]:
        # A panel can only be sent or left, so declining needs a question of its own.
        text = params.message.strip() or "Your input is needed."
        if params.mode == "url":
            # As part of the question, the address stays in the read-back for the person to open.
            text, accept = f"{text}\n{params.url}", Option(label="I will open this address")
        elif fields:
            accept = Option(label="Answer", description=", ".join(field.title for field in fields))
        else:
            accept = Option(label="Accept")
        options = [accept, Option(label=_DECLINE)]
        question = Question(header="Request", question=text, multi_select=False, other=False, options=options)
        outcome = await self._ask([question])
        selected = outcome.answers[0].selected if outcome else []
        if not selected:
            return "cancel"
        return "decline" if selected == [_DECLINE] else "accept"

    async def fill(self, message: str, fields: list[FormField]) -> dict[str, Value | None] | None:
        content: dict[str, Value | None] = {}
        pending = [(field, message if field is fields[0] else "") for field in fields]
        while pending:
            outcome = await self._ask([field.question(notice) for field, notice in pending])
            if outcome is None:
                return None
            asked, pending = pending, []
            for (field, _), answer in zip(asked, outcome.answers, strict=True):
                try:
                    if (value := field.value(answer, outcome.attachments)) is not None:
                        content[field.name] = value
                except ValueError as fault:
                    given = answer.text or ", ".join(answer.selected)
                    pending.append((field, f"Not sent: {fault}." + (f" You gave: {given}" if given else "")))
        return content

    async def _ask(self, questions: list[Question]) -> Outcome | None:
        """The outcome, if the person sent it."""
        try:
            outcome = await self._tool.ask_async(
                self._tool.read(Ask(questions=questions), asker=self._asker), images=False
            )
        except Refusal:
            return None
        except Interrupted as interrupted:
            outcome = interrupted.outcome
        if self._on_outcome:
            notes = [answer.note for answer in outcome.answers if answer.note]
            self._on_outcome(outcome.model_copy(update={"unsent": [*outcome.unsent, *notes]}))
        return outcome if outcome.status in ("answered", "skipped") else None
