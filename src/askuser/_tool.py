"""`Tool`, the one object that a host needs, and the `ask` functions that make one for a single use.

What a plain question does not need is imported where it is used. Annotations name such a class through
`askuser`, which loads it on first use, so that `typing.get_type_hints` still finds it.
"""

import copy
import os
import warnings
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any

import rich
from rich.console import Console, RenderableType
from rich.style import Style

import askuser
from askuser._asking import host_callbacks
from askuser._asking.asking import Asking
from askuser._asking.debug_log import debug
from askuser._asking.flag import Flag
from askuser._asking.frontend import Frontend, FunctionFrontend
from askuser._asking.open_ask import OpenAsk, Terms
from askuser._asking.restoring import Memory, opening_work
from askuser._asking.waiting import Running
from askuser._frontends.terminal import TerminalFrontend
from askuser._frontends.terminal_loop import HostTerminal
from askuser._model.approval import Approval
from askuser._model.ask import Ask, approval_ask
from askuser._model.base import public
from askuser._model.errors import Refusal
from askuser._model.outcome import Outcome, check_outcome_fits, unanswered
from askuser._model.result import Result
from askuser._model.settings import Settings, SettingsError
from askuser._presets import get_preset
from askuser._public_panel import Panel, open_panel
from askuser._store.settings import Layers
from askuser._wire import wording
from askuser._wire.dialects import get_dialect
from askuser._wire.sent import as_form

_OFF = "The question tool is switched off, so nothing was shown. Ask your question in your reply instead."
_DENIED = "A rule denies {name}, so nothing was shown. Do not call it again: ask in your reply instead."
_SUBAGENT = (
    "A subagent cannot ask the user, so nothing was shown. "
    "Give the question and its options to your lead, who can ask."
)


@public
class Tool:
    """The question tool: its definition for the model, and the handling of the model's calls.

    Args:
        console: The Rich console that the host prints on. Rich's global one by default.
        preset: The keys, look, dialect and default settings of `native`, `crucible`, `unipi`,
            `marker`, `chatcli` or `pi`.
        dialect: A wire format in place of the preset's.
        settings: Settings that win over the file and the variables.
        settings_file: A TOML file of settings. It need not exist.
        variables: Whether `ASKUSER_<KEY>` variables are read.
        prompt: A renderable to stand under the panel. A string is plain text, not markup.
        frontend: What puts an `Ask` to the person in place of the terminal. It returns the
            `Outcome`, and may be a coroutine function if only the async methods are used.
        name: The tool's name in place of the dialect's.
        description: The tool's description in place of the dialect's.
        denied: Refuse every call. A function is asked at each use, with the tool's name.
        subagent: Refuse every call, and tell the model to hand its question to its lead.
        read_key: A blocking source of `readchar.key` values, such as `readchar.readkey`.
        keymap: Keys to add, rebind or (with `None`) remove: `{"list": {"q": "leave"}}`.
        styles: Rich styles in place of the panel's, by name.
        words: Replacements for the panel's own text, by name.
        notify: Called with the `Ask` in place of the terminal's notification.
        on_open: Called with each `Asking` before it is shown. It must not block. If it raises, that costs
            only a warning.
        on_outcome: Called once with each ask's `Outcome`, even if its task is cancelled or the ask raises.
            It may be a coroutine function. If it raises, that costs only a warning.
        on_progress: Called with the `Ask`, and the `Outcome` that leaving now would give, when the
            person's work changes. It runs on a thread of its own, and may be a coroutine function.
    """

    def __init__(
        self,
        *,
        console: Console | None = None,
        preset: str = "native",
        dialect: str | None = None,
        settings: Mapping[str, object] | None = None,
        settings_file: str | os.PathLike[str] | None = None,
        variables: bool = True,
        prompt: RenderableType | None = None,
        frontend: Callable[[Ask], Outcome | Awaitable[Outcome]] | Frontend | None = None,
        name: str | None = None,
        description: str | None = None,
        denied: bool | Callable[[str], bool] = False,
        subagent: bool = False,
        read_key: Callable[[], str] | None = None,
        keymap: Mapping[str, Mapping[str, str | None]] | None = None,
        styles: Mapping[str, str | Style] | None = None,
        words: Mapping[str, str] | None = None,
        notify: Callable[[Ask], object] | None = None,
        on_outcome: Callable[[Outcome], object] | None = None,
        on_progress: Callable[[Ask, Outcome], object] | None = None,
        on_open: Callable[[Asking], object] | None = None,
    ) -> None:
        chosen = get_preset(preset)
        self._dialect = get_dialect(dialect or chosen.dialect)
        self._layers = Layers(
            preset=chosen.settings,
            file=settings_file,
            variables=variables,
            variable_aliases=chosen.variable_aliases,
            overrides=settings or {},
        )
        self._settings = self._layers.resolve()
        self._name = name or self._dialect.tool_name
        self._description = description
        self._denied = denied
        self._subagent = subagent
        self._on_open = on_open
        self._on_outcome = [on_outcome] if on_outcome else []
        self._on_progress = on_progress
        design = chosen.design.customised(keymap=keymap, styles=styles, words=words)
        behaviour = design.behaviour._replace(shares_choices=self._dialect.shares_choices)
        self._design = design._replace(behaviour=behaviour)
        if frontend is None:
            frontend = TerminalFrontend(HostTerminal(console or rich.get_console(), prompt, read_key, notify))
        self._frontend = frontend if isinstance(frontend, Frontend) else FunctionFrontend(frontend)
        self._running: list[Running] = []
        self._memory = Memory()
        # Each `always` of an approval, with whether the person has granted it.
        self._grants: dict[str, Flag] = {}
        # Settings for the asks of an integration. `for_integration` gives them to a copy of the tool.
        self._overrides: Mapping[str, Any] = {}
        self._closed = False
        debug("session.start")

    @property
    def name(self) -> str:
        """The name by which the model calls the tool."""
        return self._name

    @property
    def settings(self) -> Mapping[str, Any]:
        """The settings in force, read-only."""
        return MappingProxyType(self._reload()._asdict())

    @property
    def waiting(self) -> list[Asking]:
        """The open asks, oldest first."""
        return [running for running in self._running.copy() if running.outcome is None]

    def configure(self, **settings: object) -> None:
        """Change settings from the next question on. A boolean one also takes "on", "off" or "toggle".

        Raises `SettingsError`, and changes nothing, if a key or value is wrong.
        """
        self._settings = self._layers.override(settings)

    def definitions(self, provider: str, *, strict: bool = False) -> list[Any]:
        """The tool in a list, in a provider's form: empty when the tool is not on offer.

        The providers are `openai`, `openai-responses`, `anthropic`, `gemini`, `bedrock`, `ollama` and
        `mcp`. `strict` is the strict mode of those that have one. The item is a dict, typed `Any` so
        that it fits each SDK's own types.
        """
        from askuser._wire.providers import definition

        settings = self._reload()
        description = self._description or self._dialect.description(settings)
        defined = definition(provider, self._name, description, self._dialect.schema(settings), strict=strict)
        return [defined] if self._dialect.is_tool and self._is_offered() else []

    def instructions(self) -> str:
        """System-prompt text for a model with no tool calling. Empty when the tool is not on offer."""
        settings = self._reload()
        return self._dialect.instructions(settings, self._description) if self._is_offered() else ""

    def stream_filter(self) -> "askuser.StreamFilter":
        """A new filter, for one reply of a model that was given `instructions()`."""
        return askuser.StreamFilter(self._dialect.markup, self._name)

    def handle(
        self, arguments: object, *, call_id: str | None = None, asker: str | None = None, images: bool = True
    ) -> Result:
        """Read a model's call, ask the person, and word the result.

        A bad call is a result too. Only ctrl+c raises, as `Interrupted`. Pass `images=False` if the result
        cannot carry an image: a person who pastes one is then told so.
        """
        self._reload()
        try:
            call = self.read(arguments, call_id=call_id, asker=asker)
        except Refusal as refusal:
            return refusal.result
        return self._result(call, self._prepare(call, images=images, sent=arguments).run(), sent=arguments)

    async def handle_async(
        self, arguments: object, *, call_id: str | None = None, asker: str | None = None, images: bool = True
    ) -> Result:
        """As `handle`, while the event loop runs on. Cancelling the task closes the panel."""
        self._reload()
        try:
            call = self.read(arguments, call_id=call_id, asker=asker)
        except Refusal as refusal:
            return refusal.result
        outcome = await self._prepare(call, images=images, sent=arguments).run_async()
        return self._result(call, outcome, sent=arguments)

    def read(self, arguments: object, *, call_id: str | None = None, asker: str | None = None) -> Ask:
        """Read a call from a dict, JSON text or bytes, with no I/O. Raises `Refusal`."""
        if reason := self._why_withheld():
            outcome = unanswered("unavailable")
            raise Refusal(reason, self._reply(reason, arguments, call_id, outcome, is_error=reason != _OFF))
        try:
            return self._parse(arguments, call_id, asker)
        except Refusal as refusal:
            debug("ask.flow.error", error="Refusal")
            refusal.result = self._reply(str(refusal), arguments, call_id, None, is_error=True)
            raise

    def ask(self, call: Ask, *, images: bool = True, resume: Outcome | None = None) -> Outcome:
        """Put a call that has been read to the person, and record it in the transcript.

        With `resume`, the panel opens with that outcome's progress, or its answers, in place.
        """
        self._reload()
        return self._prepare(self._parse(call), images=images, resume=resume).run()

    async def ask_async(self, call: Ask, *, images: bool = True, resume: Outcome | None = None) -> Outcome:
        """As `ask`, while the event loop runs on. Cancelling the task closes the panel."""
        self._reload()
        return await self._prepare(self._parse(call), images=images, resume=resume).run_async()

    def open(self, call: object, resume: Outcome | None = None, *, images: bool = True) -> Asking:
        """Start an ask on a thread of its own, and return at once.

        `call` is an `Ask`, or anything that `read` takes. Raises `Refusal` if it is malformed.
        """
        self._reload()
        running = self._prepare(self._parse(call), images=images, resume=resume)
        running.start()
        return running

    def approve(
        self,
        title: str,
        *,
        command: str | None = None,
        diff: str | None = None,
        details: str | None = None,
        always: str | None = None,
        asker: str | None = None,
        call_id: str | None = None,
        tool_name: str | None = None,
    ) -> "askuser.Decision":
        """Ask whether something may run. Only a deliberate yes allows it. Raises `Interrupted` on ctrl+c.

        Args:
            title: The question, such as "Run this command?".
            command: What will run. It is drawn character for character.
            diff: What will change, as a unified diff. It is drawn in the same way.
            details: Plain text to show under them.
            always: Offers "don't ask again". If the person takes that, this tool allows every approval
                with exactly the same string, so the string must name all that it covers.
            asker: The agent that asks.
            call_id: The id of the model's call, for the decision's `result`.
            tool_name: The name of the tool that the model called, for the decision's `result`.
        """
        approval = Approval(title=title, command=command, diff=diff, details=details, always=always)
        running = self._prepare_approval(approval, asker, call_id, tool_name)
        return _decision(running._ask.terms.result(running.run()))

    async def approve_async(
        self,
        title: str,
        *,
        command: str | None = None,
        diff: str | None = None,
        details: str | None = None,
        always: str | None = None,
        asker: str | None = None,
        call_id: str | None = None,
        tool_name: str | None = None,
    ) -> "askuser.Decision":
        """As `approve`, while the event loop runs on. Cancelling the task closes the panel."""
        approval = Approval(title=title, command=command, diff=diff, details=details, always=always)
        running = self._prepare_approval(approval, asker, call_id, tool_name)
        return _decision(running._ask.terms.result(await running.run_async()))

    def revise(self, call: Ask, outcome: Outcome, *, images: bool = True) -> Result:
        """Let the person change the answers in `outcome`, which is an earlier outcome of `call`.

        The result's `text` tells the model what changed, and is empty if nothing did. `messages` makes it a
        user's message. Raises `ValueError` if `outcome` has no answers or is another call's.
        """
        self._reload()
        running = self._prepare_revision(call, outcome, images=images)
        return running._ask.terms.result(running.run())

    async def revise_async(self, call: Ask, outcome: Outcome, *, images: bool = True) -> Result:
        """As `revise`, while the event loop runs on. Cancelling the task closes the panel."""
        self._reload()
        running = self._prepare_revision(call, outcome, images=images)
        return running._ask.terms.result(await running.run_async())

    def pending(self, *, all_directories: bool = False) -> list["askuser.Record"]:
        """The asks that were open when their process died, oldest first. Needs the `transcript` setting.

        They are those of the working directory, or with `all_directories` of all that share the transcript.
        To resume one, ask its `call` again. What the person had chosen and typed is restored.
        """
        from askuser._store.pending import abandoned_asks

        transcript = self._reload().transcript
        records = abandoned_asks(transcript, all_directories=all_directories) if transcript else []
        self._memory.listed = [record.call for record in records] if all_directories else []
        return records

    def result(self, call: Ask, outcome: Outcome) -> Result:
        """Word an outcome for the model, with no I/O. Raises `ValueError` if it is another call's."""
        call = self._parse(call)
        check_outcome_fits(call, outcome)
        return self._result(call, outcome)

    def panel(self, call: object, *, resume: Outcome | None = None) -> Panel:
        """A panel for a loop of your own, from an `Ask` or anything that `read` takes. Raises `Refusal`.

        In a frontend, pass the `Ask` that it was given. The panel's keys then stop the timeout, and its
        progress is kept and restored as the terminal's is.
        """
        _check_resume(resume)
        if isinstance(self._frontend, FunctionFrontend) and (opened := self._open_ask_of(call)):
            return opened.panel(resume)
        settings = self._reload()
        return open_panel(self._parse(call), settings, self._design, opening_work(resume, None))

    def stop_timeout(self, call: Ask) -> None:
        """Stop the timeout of `call`.

        A host's frontend calls this, with its `Ask`, when the person presses a key.
        """
        if opened := self._open_ask_of(call):
            opened.deadline.stop()

    def read_back(self, call: Ask, outcome: Outcome, *, replaces: Outcome | None = None) -> RenderableType:
        """The summary that the panel leaves in the scrollback, to draw again when a conversation is resumed.

        For the outcome of a revision, `replaces` is the earlier outcome, whose answers are shown too.
        """
        from askuser._view.readback.record import ReadBack

        settings = self._settings
        return ReadBack(
            outcome,
            call=call,
            design=self._design,
            ascii=settings.ascii,
            markdown=settings.markdown,
            plain=settings.plain,
            replaces=replaces,
        )

    def close(self) -> None:
        """Log the end of the session at debug level. A `with` block does this too."""
        if not self._closed:
            self._closed = True
            debug("session.shutdown")

    def __enter__(self) -> "Tool":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _parse(self, arguments: object, call_id: str | None = None, asker: str | None = None) -> Ask:
        """Read a call even if the tool is disabled or denied, which refuses only a model's calls."""
        call = arguments if isinstance(arguments, Ask) else self._dialect.read(arguments, self._settings)
        return call.model_copy(update={"id": call_id or call.id, "asker": asker or call.asker})

    def _prepare_approval(
        self, approval: Approval, asker: str | None, call_id: str | None, tool_name: str | None
    ) -> Running:
        from askuser._asking.grants import follow_grant
        from askuser._view.approval import always_label
        from askuser._wire.approvals import TOOL_NAME

        self._reload()
        call = approval_ask(approval, self._design.words, always_label)
        call = call.model_copy(update={"id": call_id, "asker": asker, "wire": {TOOL_NAME: tool_name}})
        # A refusal is an error result, and some providers take no image in one.
        running = self._prepare(call, images=False)
        # Only these approvals share grants. One that is relayed from another process must not.
        if approval.always:
            granted = self._grants.setdefault(approval.always, Flag())
            running.on_open.insert(0, partial(follow_grant, granted, running._ask))
        return running

    def _prepare_revision(self, call: Ask, outcome: Outcome, *, images: bool) -> Running:
        call = self._parse(call)
        if call.approval:
            raise ValueError("an approval cannot be revised, as it has been acted on: call approve again")
        if not outcome.answers:
            raise ValueError(
                f"an outcome that is {outcome.status!r} has no answers to change: "
                "use ask(call, resume=outcome)"
            )
        check_outcome_fits(call, outcome)
        standing = self._memory.standing(call, outcome)
        if self._settings.transcript:
            from askuser._store.revisions import standing_in

            standing = standing_in(self._settings.transcript, call, standing)
        return self._prepare(call, images=images, resume=outcome, replaces=standing)

    def _prepare(
        self,
        call: Ask,
        *,
        images: bool,
        resume: Outcome | None = None,
        replaces: Outcome | None = None,
        sent: object = None,
    ) -> Running:
        """Every ask is made here. `sent` is the call's arguments as the model gave them."""
        _check_resume(resume)
        settings, design = self._settings._replace(**self._overrides), self._design
        settings = settings if images else settings._replace(max_image_bytes=0)
        if replaces:
            # The model learns of changed answers only if the person sends them. So they are never chosen
            # automatically, and the panel does not offer to tell the model the choices so far.
            # They are changed where they were given, since an inbox's panel would open without them.
            settings = settings._replace(unattended="unavailable", inbox=False)
            design = design._replace(behaviour=design.behaviour._replace(shares_choices=False))
        terms = Terms(
            settings,
            design,
            self._memory,
            partial(self._result, call, replaces=replaces, sent=sent),
            partial(self._text, call, replaces=replaces, masked=True),
            self._on_outcome,
            self._on_progress,
            resume,
            replaces,
        )
        ask = OpenAsk(call, terms, self._frontend._queue, withdraws=self._frontend._withdraws)
        running = Running(ask, self._frontend)
        running.on_open.append(partial(self._announce, running))
        if settings.inbox or settings.unattended == "inbox":
            from askuser._inbox.offer import offer

            running.on_open.append(partial(offer, ask))
        return running

    def _announce(self, running: Running) -> None:
        self._running.append(running)
        running._ask.closed.when_set(partial(self._running.remove, running))
        host_callbacks.call("on_open", self._on_open, running)

    def _open_ask_of(self, call: object) -> OpenAsk | None:
        """The open ask of `call`, which may be a copy. Of equal calls, the very same object is preferred."""
        equal = [running._ask for running in self._running.copy() if running.call == call]
        return min(equal, key=lambda ask: ask.call is not call, default=None)

    def _result(
        self, call: Ask, outcome: Outcome, *, replaces: Outcome | None = None, sent: object = None
    ) -> Result:
        if call.approval:
            from askuser._wire.approvals import approval_result

            return approval_result(call, outcome)
        result = self._reply(self._text(call, outcome, replaces=replaces), sent or call, call.id, outcome)
        return result.model_copy(update={"is_revision": True}) if replaces else result

    def _text(self, call: Ask, outcome: Outcome, *, replaces: Outcome | None, masked: bool = False) -> str:
        """What the model is told. With `masked`, the text is for a record, and has no secret in it."""
        if call.approval:
            from askuser._wire.approvals import approval_text

            return approval_text(outcome)
        if replaces:
            from askuser._model.revision import changes

            return wording.revision(changes(replaces, outcome), outcome, masked=masked)
        return self._dialect.word(call, outcome.masked() if masked else outcome)

    def _reload(self) -> Settings:
        try:
            self._settings = self._layers.resolve()
        except SettingsError as error:
            # A mistake that is made in the settings file while the host runs must not stop an ask.
            warnings.warn(f"askuser keeps its earlier settings: {error}", stacklevel=3)
        return self._settings

    def _why_withheld(self) -> str | None:
        if self._denied(self._name) if callable(self._denied) else self._denied:
            return _DENIED.format(name=self._name)
        if self._subagent:
            return _SUBAGENT
        return None if self._settings.enabled else _OFF

    def _is_offered(self) -> bool:
        if self._why_withheld():
            return False
        return self._settings.unattended != "withhold" or self._frontend._is_attended(self._settings)

    def _reply(
        self, text: str, sent: object, call_id: str | None, outcome: Outcome | None, *, is_error: bool = False
    ) -> Result:
        return Result.model_construct(
            text=text,
            is_error=is_error,
            end_turn=outcome is not None and outcome.end_turn,
            outcome=outcome,
            call_id=call_id,
            name=self._name,
            arguments=self._dialect.arguments(sent),
        )


def ask(call: object, *, asker: str | None = None, resume: Outcome | None = None, **options: Any) -> Outcome:
    """Ask the host's own questions: an `Ask`, or a call as a dict, JSON text or bytes.

    Unlike a model's call, it may have every field of `Question`.

    `resume` is an outcome whose work the panel opens with. `options` are `Tool`'s arguments.
    Raises `Refusal` on a bad call, and `Interrupted` on ctrl+c.
    """
    with _for_the_host(options) as tool:
        return tool.ask(tool.read(as_form(call), asker=asker), resume=resume)


async def ask_async(
    call: object, *, asker: str | None = None, resume: Outcome | None = None, **options: Any
) -> Outcome:
    """As `ask`, while the event loop runs on. Cancelling the task closes the panel."""
    with _for_the_host(options) as tool:
        return await tool.ask_async(tool.read(as_form(call), asker=asker), resume=resume)


def _decision(result: Result) -> "askuser.Decision":
    from askuser._model.decision import decision_of

    return decision_of(result)


def _check_resume(resume: object) -> None:
    if resume is not None and not isinstance(resume, Outcome):
        raise TypeError(f"resume takes an askuser.Outcome, not {type(resume).__name__}")


def _for_the_host(options: Mapping[str, Any]) -> Tool:
    """A `Tool` that is enabled and not denied, since those limits are on the model and not on the host."""
    settings = {**(options.get("settings") or {}), "enabled": True}
    return Tool(**{**options, "settings": settings, "denied": False, "subagent": False})


def for_integration(tool: Tool, on_outcome: Callable[[Outcome], object] | None, **settings: object) -> Tool:
    """A copy that shares the state of `tool`, but asks with other `settings` and one more `on_outcome`."""
    tool = copy.copy(tool)
    tool._overrides = settings
    tool._on_outcome = [*tool._on_outcome, *filter(None, [on_outcome])]
    return tool


def read_anyway(tool: Tool, arguments: object, call_id: str | None, asker: str | None) -> Ask | None:
    """The call, even if `tool` is off or now allows fewer questions. `None` if it is malformed."""
    try:
        call = tool._dialect.read(arguments, tool._settings._replace(max_questions=None))
    except Refusal:
        return None
    return tool._parse(call, call_id, asker)


def console_of(tool: Tool) -> Console | None:
    """The console that `tool` draws on, or `None` with any frontend but the terminal."""
    return tool._frontend.console if isinstance(tool._frontend, TerminalFrontend) else None
