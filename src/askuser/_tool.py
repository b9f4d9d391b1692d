"""`Tool`, the one object that a host needs, and the `ask` functions that make one for a single use."""

import os
import warnings
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from types import MappingProxyType
from typing import Any

import rich
from rich.console import Console, RenderableType
from rich.style import Style

from askuser._control.resume import work_asked_again
from askuser._frontends.callback import CallbackFrontend
from askuser._frontends.contract import Frontend
from askuser._frontends.debug_log import debug
from askuser._frontends.open_ask import AskOptions, CtrlC, OpenAsk
from askuser._frontends.terminal import TerminalFrontend
from askuser._frontends.terminal_loop import HostTerminal
from askuser._model.ask import Ask
from askuser._model.base import public
from askuser._model.errors import Interrupted, Refusal
from askuser._model.outcome import Outcome, check_outcome_fits, unanswered
from askuser._model.record import Record
from askuser._model.result import Result
from askuser._model.revision import changes
from askuser._model.settings import Settings, SettingsError
from askuser._panel.panel import Panel
from askuser._presets import get_preset
from askuser._store.pending import abandoned_asks
from askuser._store.settings import Layers
from askuser._view.scrollback_record import ReadBack
from askuser._wire import wording
from askuser._wire.dialects import get_dialect
from askuser._wire.providers import definition
from askuser._wire.stream import StreamFilter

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
        frontend: Callable[[Ask], Outcome | Awaitable[Outcome]] | None = None,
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
        self._on_outcome = on_outcome
        self._on_progress = on_progress
        design = chosen.design.customised(keymap=keymap, styles=styles, words=words)
        behaviour = design.behaviour._replace(shares_choices=self._dialect.shares_choices)
        self._design = design._replace(behaviour=behaviour)
        if frontend is None:
            frontend = TerminalFrontend(HostTerminal(console or rich.get_console(), prompt, read_key, notify))
        self._frontend = frontend if isinstance(frontend, Frontend) else CallbackFrontend(frontend)
        self._open_asks: list[OpenAsk] = []
        # The last ask and its outcome, if the person left it half answered and no ask has begun since.
        self._just_left: tuple[Ask, Outcome] | None = None
        # The records that `pending` last returned.
        self._listed: list[Record] = []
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
        settings = self._reload()
        description = self._description or self._dialect.description(settings)
        defined = definition(provider, self._name, description, self._dialect.schema(settings), strict=strict)
        return [defined] if self._dialect.is_tool and self._is_offered() else []

    def instructions(self) -> str:
        """System-prompt text for a model with no tool calling. Empty when the tool is not on offer."""
        settings = self._reload()
        return self._dialect.instructions(settings, self._description) if self._is_offered() else ""

    def stream_filter(self) -> StreamFilter:
        """A new filter, for one reply of a model that was given `instructions()`."""
        return StreamFilter(self._dialect.markup)

    def handle(
        self, arguments: object, *, call_id: str | None = None, asker: str | None = None, images: bool = True
    ) -> Result:
        """Read a model's call, ask the person, and word the result.

        A bad call is a result too. Only ctrl+c raises, as `Interrupted`. Pass `images=False` if the result
        cannot carry an image: a person who pastes one is then told so.
        """
        self._reload()
        try:
            call = self._read(arguments, call_id, asker)
        except Refusal as refusal:
            return refusal.result
        return self._result(call, self._ask(call, images=images))

    async def handle_async(
        self, arguments: object, *, call_id: str | None = None, asker: str | None = None, images: bool = True
    ) -> Result:
        """As `handle`, while the event loop runs on. Cancelling the task closes the panel."""
        self._reload()
        try:
            call = self._read(arguments, call_id, asker)
        except Refusal as refusal:
            return refusal.result
        return self._result(call, await self._ask_async(call, images=images))

    def read(self, arguments: object, *, call_id: str | None = None, asker: str | None = None) -> Ask:
        """Read a call from a dict, JSON text or bytes, with no I/O. Raises `Refusal`."""
        return self._read(arguments, call_id, asker)

    def ask(self, call: Ask, *, images: bool = True, resume: Outcome | None = None) -> Outcome:
        """Put a call that has been read to the person, and record it in the transcript.

        With `resume`, the panel opens with that outcome's progress, or its answers, in place.
        """
        self._reload()
        return self._ask(self._parse(call), images=images, resume=_checked_resume(resume))

    async def ask_async(self, call: Ask, *, images: bool = True, resume: Outcome | None = None) -> Outcome:
        """As `ask`, while the event loop runs on. Cancelling the task closes the panel."""
        self._reload()
        return await self._ask_async(self._parse(call), images=images, resume=_checked_resume(resume))

    def revise(self, call: Ask, outcome: Outcome, *, images: bool = True) -> Result:
        """Let the person change the answers in `outcome`, which is an earlier outcome of `call`.

        The result's `text` tells the model what changed, and is empty if nothing did. `messages` makes it a
        user's message. Raises `ValueError` if `outcome` has no answers or is another call's.
        """
        self._reload()
        call = self._revisable(call, outcome)
        return self._result(call, self._ask(call, images=images, replaces=outcome), outcome)

    async def revise_async(self, call: Ask, outcome: Outcome, *, images: bool = True) -> Result:
        """As `revise`, while the event loop runs on. Cancelling the task closes the panel."""
        self._reload()
        call = self._revisable(call, outcome)
        return self._result(call, await self._ask_async(call, images=images, replaces=outcome), outcome)

    def pending(self) -> list[Record]:
        """The asks that were open when their process died, oldest first. Needs the `transcript` setting.

        To resume one, ask its `call` again. What the person had chosen and typed is restored.
        """
        transcript = self._reload().transcript
        self._listed = abandoned_asks(transcript) if transcript else []
        return self._listed.copy()

    def result(self, call: Ask, outcome: Outcome) -> Result:
        """Word an outcome for the model, with no I/O. Raises `ValueError` if it is another call's."""
        return self._result(self._parse(call), outcome)

    def panel(self, call: object, *, resume: Outcome | None = None) -> Panel:
        """A panel for a loop of your own, from an `Ask` or anything that `read` takes. Raises `Refusal`.

        In a frontend, pass the `Ask` that it was given. The panel's keys then stop the timeout, and its
        progress is kept and restored as the terminal's is.
        """
        resume = _checked_resume(resume)
        if opened := self._open_ask_of(call):
            return opened.panel("host", resume)
        settings = self._reload()
        return Panel(self._parse(call), settings, self._design, typist="host", resume=resume)

    def stop_timeout(self, call: Ask) -> None:
        """Stop the timeout of `call`.

        A host's frontend calls this, with its `Ask`, when the person presses a key.
        """
        if opened := self._open_ask_of(call):
            opened.stop_timeout()

    def read_back(self, call: Ask, outcome: Outcome, *, replaces: Outcome | None = None) -> RenderableType:
        """The summary that the panel leaves in the scrollback, to draw again when a conversation is resumed.

        For the outcome of a revision, `replaces` is the earlier outcome, whose answers are shown too.
        """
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

    def _read(self, arguments: object, call_id: str | None, asker: str | None) -> Ask:
        if reason := self._why_withheld():
            raise Refusal(
                reason, self._reply(reason, call_id, unanswered("unavailable"), is_error=reason != _OFF)
            )
        try:
            return self._parse(arguments, call_id, asker)
        except Refusal as refusal:
            debug("ask.flow.error", error="Refusal")
            refusal.result = self._reply(str(refusal), call_id, None, is_error=True)
            raise

    def _parse(self, arguments: object, call_id: str | None = None, asker: str | None = None) -> Ask:
        """Read a call even if the tool is disabled or denied, which refuses only a model's calls."""
        call = arguments if isinstance(arguments, Ask) else self._dialect.read(arguments, self._settings)
        return call.model_copy(update={"id": call_id or call.id, "asker": asker or call.asker})

    def _revisable(self, call: Ask, outcome: Outcome) -> Ask:
        call = self._parse(call)
        if not outcome.answers:
            raise ValueError(
                f"an outcome that is {outcome.status!r} has no answers to change: "
                "use ask(call, resume=outcome)"
            )
        check_outcome_fits(call, outcome)
        return call

    def _ask(self, call: Ask, **how: Any) -> Outcome:
        with self._opened(call, **how) as opened:
            return opened.run()

    async def _ask_async(self, call: Ask, **how: Any) -> Outcome:
        with self._opened(call, **how) as opened:
            return await opened.run_async()

    @contextmanager
    def _opened(
        self, call: Ask, *, images: bool, resume: Outcome | None = None, replaces: Outcome | None = None
    ) -> Iterator[OpenAsk]:
        one_call = _one_call.get()
        one_call = one_call if one_call and one_call.is_under_way else None
        settings = self._settings._replace(**one_call.settings) if one_call else self._settings
        settings = settings if images else settings._replace(max_image_bytes=0)
        just_left, self._just_left = self._just_left, None
        design = self._design
        if replaces:
            # The model learns of changed answers only if the person sends them. So they are never chosen
            # automatically, and the panel does not offer to tell the model the choices so far.
            settings = settings._replace(unattended="unavailable")
            design = design._replace(behaviour=design.behaviour._replace(shares_choices=False))
        options = AskOptions(
            settings,
            design,
            partial(self._text, call, replaces=replaces, masked=True),
            self._on_outcome,
            self._on_progress,
            resume=resume or replaces,
            left_work=work_asked_again(call, *just_left) if just_left else None,
            replaces=replaces,
            listed=self._listed,
        )
        opened = OpenAsk(call, self._frontend, options)
        if one_call:
            one_call.opened = opened
        self._open_asks.append(opened)
        # If a frontend or a callback starts another ask meanwhile, it must not get `for_one_call`'s settings.
        _one_call.set(None)
        try:
            yield opened
        except CtrlC as pressed:
            raise Interrupted(pressed.outcome, self._result(call, pressed.outcome, replaces)) from None
        finally:
            _one_call.set(one_call)
            self._open_asks.remove(opened)
            if opened.outcome and not replaces:
                self._note_ended(call, opened.outcome)

    def _note_ended(self, call: Ask, outcome: Outcome) -> None:
        just_left = self._just_left
        if outcome.progress:
            self._just_left = call, outcome
        elif outcome.answers and just_left and work_asked_again(call, *just_left):
            # Two asks were open at once, and this one answered what the person had left in the other.
            self._just_left = None

    def _open_ask_of(self, call: object) -> OpenAsk | None:
        return next((each for each in self._open_asks.copy() if each.call is call), None)

    def _result(self, call: Ask, outcome: Outcome, replaces: Outcome | None = None) -> Result:
        check_outcome_fits(call, outcome)
        result = self._reply(self._text(call, outcome, replaces=replaces), call.id, outcome)
        return result.model_copy(update={"is_revision": True}) if replaces else result

    def _text(self, call: Ask, outcome: Outcome, *, replaces: Outcome | None, masked: bool = False) -> str:
        """What the model is told. With `masked`, the same text for a record, with no secret in it."""
        if replaces:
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
        return self._settings.unattended != "withhold" or self._frontend.is_attended()

    def _reply(
        self, text: str, call_id: str | None, outcome: Outcome | None, *, is_error: bool = False
    ) -> Result:
        return Result.model_construct(
            text=text,
            is_error=is_error,
            end_turn=outcome is not None and outcome.end_turn,
            outcome=outcome,
            call_id=call_id,
            name=self._name,
        )


def ask(call: object, *, asker: str | None = None, resume: Outcome | None = None, **options: Any) -> Outcome:
    """Ask the host's own questions: an `Ask`, or a call as a dict, JSON text or bytes.

    `resume` is an outcome whose work the panel opens with. `options` are `Tool`'s arguments.
    Raises `Refusal` on a bad call, and `Interrupted` on ctrl+c.
    """
    with _for_the_host(options) as tool:
        return tool.ask(tool.read(call, asker=asker), resume=resume)


async def ask_async(
    call: object, *, asker: str | None = None, resume: Outcome | None = None, **options: Any
) -> Outcome:
    """As `ask`, while the event loop runs on. Cancelling the task closes the panel."""
    with _for_the_host(options) as tool:
        return await tool.ask_async(tool.read(call, asker=asker), resume=resume)


def _checked_resume(resume: object) -> Outcome | None:
    if resume is not None and not isinstance(resume, Outcome):
        raise TypeError(f"resume takes an askuser.Outcome, not {type(resume).__name__}")
    # Nobody chose the answers that were selected automatically, so they are not work to restore.
    return None if resume is None or resume.status == "auto_selected" else resume


def _for_the_host(options: Mapping[str, Any]) -> Tool:
    """A `Tool` that is enabled and not denied, since those limits are on the model and not on the host."""
    settings = {**(options.get("settings") or {}), "enabled": True}
    return Tool(**{**options, "settings": settings, "denied": False, "subagent": False})


class OneCall:
    """An integration's use of a host's tool for one call. `for_one_call` makes one."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.settings = settings
        # The ask that was opened for this call. It has its outcome even if the task was cancelled.
        self.opened: OpenAsk | None = None
        # A task that is started during the call inherits `_one_call`, and may outlive the call.
        self.is_under_way = True


_one_call: ContextVar[OneCall | None] = ContextVar("askuser_one_call", default=None)


@contextmanager
def for_one_call(*, images: bool, **settings: object) -> Iterator[OneCall]:
    """Ask with other settings inside the block, without changing them for other threads and tasks.

    The settings cannot be arguments of `handle` or `ask`, because the tool may be a host's subclass or
    wrapper whose signatures lack them. So they reach the real tool in a context variable.
    """
    one_call = OneCall(settings if images else {**settings, "max_image_bytes": 0})
    outer_call = _one_call.get()
    _one_call.set(one_call)
    try:
        yield one_call
    finally:
        one_call.is_under_way = False
        _one_call.set(outer_call)
