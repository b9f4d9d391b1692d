"""The widget under Textual's pilot, and the example on a pty."""

import asyncio
import base64
import functools
import sys
import time
from typing import ClassVar

import pytest
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.color import Color
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

import askuser
from askuser.integrations.textual import panel_in
from tests.integrations.hosts import CACHE, DATABASE, EXAMPLES, PNG, choice
from tests.rig import PATIENCE, Terminal

NAME = {"question": "Which name?"}
BOTH = {"questions": [*DATABASE["questions"], *CACHE["questions"]]}


class Chat(App):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar = [
        Binding(key, f"heard('{key}')", priority=is_first)
        for key, is_first in {"q": True, "ctrl+c": True, "down": True, "escape": False, "f5": False}.items()
    ]

    def __init__(self, styles=None, **settings):
        super().__init__()
        self.heard, self.outcomes = [], []
        self.conversation, self.prompt = VerticalScroll(), Input(select_on_focus=False)
        self.tool = askuser.Tool(
            frontend=panel_in(self.conversation),
            settings={"settle_ms": 0, **settings},
            styles=styles,
            on_outcome=self.outcomes.append,
        )

    def compose(self):
        yield from (self.conversation, self.prompt)

    def action_heard(self, key):
        self.heard.append(key)

    @property
    def strips(self):
        return self.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def has_panel_in_focus(self):
        return type(self.focused).__name__ == "AskUserPanel"

    def where(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.text.split("\n")) if text in line)

    def style_of(self, text):
        return next(segment.style for strip in self.strips for segment in strip if text in segment.text)

    def start(self, call, *, thread=False):
        work = functools.partial(self.tool.handle if thread else self.tool.handle_async, call)
        return self.run_worker(work, thread=thread)

    async def ask(self, call, **options):
        worker = self.start(call, **options)
        await until(lambda: self.has_panel_in_focus)
        return worker

    async def shows(self, text):
        await until(lambda: text in self.text)

    def burst(self, *keys):
        """Keys that are all pressed before any is handled."""
        for key in keys:
            self.post_message(events.Key(key, None))


async def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.01)


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **options):
        asyncio.run(test(*arguments, **options))

    return run


@pytest.mark.parametrize("thread", [False, True])
@in_a_loop
async def test_an_answer_leaves_its_read_back_and_gives_the_focus_back(thread):
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(DATABASE, thread=thread)
        await pilot.press("down", "enter")
        assert (await worker.wait()).outcome.answers[0].selected == ["SQLite"]
        await app.shows("● Questions for you")
        assert "SQLite" in app.text and "Postgres" not in app.text
        assert app.focused is app.prompt
        assert app.screen.focus_chain == [app.conversation, app.prompt]


@in_a_loop
async def test_the_panels_keys_do_not_reach_the_app_and_others_do():
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(BOTH)
        await pilot.press("tab", "shift+tab", "ctrl+p", "ctrl+n", "down", "down", "q", "escape", "f5")
        assert app.has_panel_in_focus
        await pilot.press("ctrl+c")
        result = await worker.wait()
        assert (result.outcome.status, result.end_turn, result.outcome.unsent) == ("cancelled", True, ["q"])
        assert app.heard == ["f5"]
        await pilot.press("ctrl+c")
        assert app.heard == ["f5", "ctrl+c"]


@in_a_loop
async def test_text_is_never_markup():
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(choice("Is [bold]this[/] $x?", "[red]a", "[/b]"))
        assert "[bold]this[/] $x" in app.text and "[/b]" in app.text
        await pilot.press("down", "down", "enter", *"[/i] É", "enter")
        assert (await worker.wait()).outcome.answers[0].text == "[/i] É"
        await app.shows("“[/i] É”")


@in_a_loop
async def test_a_paste_is_text_and_a_dropped_image_is_attached(tmp_path):
    (image := tmp_path / "pixel.png").write_bytes(base64.b64decode(PNG))
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(NAME)
        app.post_message(events.Paste("one\ntwo "))
        app.post_message(events.Paste(str(image)))
        await app.shows("[Image #1]")
        await pilot.press("enter")
        result = await worker.wait()
        assert result.outcome.answers[0].text.startswith("one\ntwo [Image #1]")
        assert [each.data for each in result.images] == [PNG]


@in_a_loop
async def test_the_wheel_moves_the_mark_and_a_second_click_takes_its_row():
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(DATABASE)
        x, y = app.where("Postgres")
        app.post_message(events.MouseScrollDown(None, x, y, 0, 0, 0, False, False, False))
        await app.shows("› 2. SQLite")
        await pilot.click(offset=(x, y))
        await pilot.click(offset=(x, y))
        assert (await worker.wait()).outcome.answers[0].selected == ["Postgres"]


@in_a_loop
async def test_a_row_stays_under_the_pointer_between_two_clicks():
    async with (app := Chat()).run_test() as pilot:
        await app.conversation.mount(Static("earlier\n" * 80))
        worker = await app.ask(DATABASE)
        await app.shows("esc to cancel")
        x, y = app.where("SQLite")
        await pilot.click(offset=(x, y))
        await app.shows("› 2. SQLite")
        await pilot.pause()
        assert app.where("SQLite") == (x, y)
        await pilot.click(offset=(x, y))
        assert (await worker.wait()).outcome.answers[0].selected == ["SQLite"]


@in_a_loop
async def test_the_terminals_cursor_is_where_the_person_types():
    async with (app := Chat()).run_test() as pilot:
        await app.ask(NAME)
        await pilot.press(*"Ada")
        await app.shows("Ada")
        x, y = app.where("Ada")
        assert app.cursor_position == (x + 3, y)
        assert next(iter(app.strips[y].crop(x + 3, x + 4))).style.reverse


@in_a_loop
async def test_colours_follow_the_theme_but_for_the_hosts_own():
    async with (app := Chat(styles={"question": "#123456"})).run_test():
        await app.ask(DATABASE)
        for app.theme in ("textual-light", "nord"):
            primary = Color.parse(app.current_theme.to_color_system().generate()["text-primary"]).rgb
            await until(lambda primary=primary: app.style_of("Postgres").color.triplet == primary)
            assert app.style_of("Which database?").color.name == "#123456"


@in_a_loop
async def test_a_resize_keeps_the_whole_panel_in_view_under_a_long_conversation():
    async with (app := Chat()).run_test(size=(100, 40)) as pilot:
        await app.conversation.mount(Static("earlier\n" * 80))
        worker = await app.ask(choice("Which one?", *(f"Option {number}" for number in range(8))))
        await pilot.resize_terminal(44, 16)
        await until(lambda: all(part in app.text for part in ("╭", "╮", "Which one?", "╯", "more")))
        await pilot.resize_terminal(28, 30)
        await until(lambda: "╭" not in app.text and "Option 7" in app.text)
        await pilot.press("2", "enter")
        assert (await worker.wait()).outcome.answers[0].selected == ["Option 1"]


@in_a_loop
async def test_calls_wait_their_turn_in_order():
    async with (app := Chat()).run_test() as pilot:
        workers = [app.start(choice(f"Number {number}?", "Yes", "No")) for number in range(4)]
        await app.shows("Number 0?")
        workers.pop(2).cancel()
        for number, worker in zip((0, 1, 3), workers, strict=True):
            await until(lambda: app.has_panel_in_focus and app.text.count("╭") == 1)
            await pilot.press("enter")
            assert (await worker.wait()).outcome.answers[0].question == f"Number {number}?"
        assert app.focused is app.prompt


@in_a_loop
async def test_ctrl_c_ends_the_calls_that_wait_too():
    async with (app := Chat()).run_test() as pilot:
        workers = [app.start(DATABASE), app.start(CACHE)]
        await until(lambda: app.has_panel_in_focus)
        await pilot.press("ctrl+c")
        assert [(await each.wait()).end_turn for each in workers] == [True, True]
        assert "Which cache?" not in app.text


@in_a_loop
async def test_cancelling_the_task_closes_the_panel_and_keeps_the_words():
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(NAME)
        await pilot.press(*"Ada")
        worker.cancel()
        await app.shows("not sent: “Ada”")
        assert [(each.status, each.draft, each.end_turn) for each in app.outcomes] == [
            ("cancelled", "Ada", False)
        ]
        assert app.focused is app.prompt


@pytest.mark.parametrize("thread", [False, True])
@in_a_loop
async def test_quitting_the_app_keeps_the_words_and_ends_every_call(thread):
    async with (app := Chat()).run_test() as pilot:
        await app.ask(NAME, thread=thread)
        app.start(CACHE, thread=thread)
        await pilot.press(*"Ada", "ctrl+q")
    await until(lambda: len(app.outcomes) == 2)
    assert sorted((each.status, each.draft) for each in app.outcomes) == [
        ("cancelled", ""),
        ("cancelled", "Ada"),
    ]


@in_a_loop
async def test_clearing_the_conversation_ends_the_turn():
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(NAME)
        await pilot.press(*"Ada")
        await app.conversation.remove_children()
        result = await worker.wait()
        assert (result.end_turn, result.outcome.draft) == (True, "Ada")
        assert app.focused is app.prompt


def test_with_no_app_running_nobody_is_there():
    assert Chat().tool.handle(DATABASE).outcome.status == "unavailable"


@in_a_loop
async def test_blocking_the_apps_thread_is_an_error():
    async with (app := Chat()).run_test():
        with pytest.raises(RuntimeError, match="Ask from a worker"):
            app.tool.handle(DATABASE)
        await app.ask(CACHE)
        assert "Which database?" not in app.text


@in_a_loop
async def test_waiting_in_a_message_handler_is_an_error():
    errors = []

    async def handler():
        # In a task of its own, as agent frameworks run their tools.
        errors.extend(await asyncio.gather(app.tool.handle_async(DATABASE), return_exceptions=True))

    async with (app := Chat()).run_test():
        app.call_later(handler)
        await until(lambda: errors)
        assert "Ask from a worker" in str(errors[0])
        await app.ask(CACHE)
        assert "Which database?" not in app.text


@in_a_loop
async def test_keys_typed_as_the_panel_opens_are_the_prompts():
    async with (app := Chat(settle_ms=60_000)).run_test() as pilot:
        worker = await app.ask(DATABASE)
        await pilot.press("1", "enter", "ctrl+c")
        outcome = (await worker.wait()).outcome
        assert (outcome.status, outcome.draft) == ("cancelled", "1")


@in_a_loop
async def test_a_half_typed_line_stays_the_prompts_after_a_pause():
    async with (app := Chat(settle_ms=1)).run_test() as pilot:
        await pilot.press(*"use")
        worker = await app.ask(DATABASE)
        await until(lambda: app.focused.panel.due is None)
        await pilot.press(*" it", "enter", "ctrl+c")
        outcome = (await worker.wait()).outcome
        assert (outcome.status, outcome.typed_ahead, app.prompt.value) == ("cancelled", " it\n", "use")


@in_a_loop
async def test_a_password_begun_after_the_panel_opened_is_not_shown_or_sent():
    async with (app := Chat()).run_test() as pilot:
        app.prompt.password = True
        worker = await app.ask(DATABASE)
        await pilot.press(*"hunter2")
        assert "hunter" not in app.text
        await pilot.press("enter", "ctrl+c")
        outcome = (await worker.wait()).outcome
        assert (outcome.status, outcome.typed_ahead) == ("cancelled", "hunter2\n")


@in_a_loop
async def test_a_key_pressed_before_a_question_was_painted_does_not_answer_it():
    async with (app := Chat(settle_ms=1)).run_test():
        worker = await app.ask(BOTH)
        await until(lambda: app.focused.panel.due is None)
        early = events.Key("enter", None)
        app.burst("tab")
        await app.shows("Which cache?")
        app.post_message(early)
        app.burst("down")
        await app.shows("› 2. Memcached")
        assert not worker.is_finished


@in_a_loop
async def test_keys_that_follow_the_answer_are_kept():
    async with (app := Chat()).run_test():
        worker = await app.ask(DATABASE)
        app.burst("enter", "o", "k")
        assert (await worker.wait()).outcome.typed_ahead == "ok"


@in_a_loop
async def test_a_panel_that_cannot_be_seen_takes_no_keys():
    async with (app := Chat()).run_test() as pilot:
        app.conversation.display = False
        app.start(DATABASE)
        await until(lambda: app.conversation.children)
        await pilot.press("1")
        assert app.prompt.value == "1"
        await app.push_screen(ModalScreen())
        app.conversation.display = True
        await pilot.press("enter")
        await app.pop_screen()
        await until(lambda: app.has_panel_in_focus)
        assert app.outcomes == []


@pytest.mark.parametrize("is_shown", [True, False])
@in_a_loop
async def test_the_time_runs_out(is_shown):
    async with (app := Chat(timeout=0.2)).run_test():
        app.conversation.display = is_shown
        assert (await app.start(DATABASE).wait()).outcome.status == "timed_out"


@in_a_loop
async def test_the_focus_goes_back_though_the_window_had_none():
    async with (app := Chat()).run_test() as pilot:
        app.post_message(events.AppBlur())
        await until(lambda: app.focused is None)
        worker = await app.ask(DATABASE)
        await pilot.press("enter")
        await worker.wait()
        assert app.focused is app.prompt


def test_the_example_on_a_pty(tmp_path):
    (editor := tmp_path / "editor.py").write_text("import sys; open(sys.argv[1], 'a').write(' edited')")

    def open_panel(term, line):
        term.wait_for("Say anything")
        term.type(line)
        term.wait_for(line)
        term.press("enter")
        term.wait_for("3. Something else")
        # The footer drops the palette's key once the panel has taken it.
        term.wait_until(lambda: "palette" not in term.text)

    command = [sys.executable, EXAMPLES / "textual_chat.py"]
    with Terminal(command, rows=40, env={"EDITOR": f"{sys.executable} {editor}"}) as term:
        open_panel(term, "first")
        term.press("down", "enter")
        term.wait_for("The model was told")
        assert "SQLite" in term.text and "Postgres" not in term.text
        open_panel(term, "second")
        term.press("down", "down")
        term.paste("Duck DB")
        term.wait_for("Duck DB")
        term.press("ctrl+g")
        term.wait_for("Duck DB edited")
        term.press("ctrl+c")
        term.wait_until(lambda: term.text.count("Duck DB edited") == 2 and "not sent" in term.text)
        term.press("ctrl+q")
        assert term.finish() == 0
        term.assert_restored()


@pytest.mark.parametrize(("edited", "expected"), [("hello", "hell"), ("run the tests", "run the tests")])
@in_a_loop
async def test_what_was_erased_counts_only_while_the_input_is_as_it_was(edited, expected):
    async with (app := Chat()).run_test() as pilot:
        app.prompt.value = "hello"
        worker = await app.ask(DATABASE)
        await pilot.press("backspace")
        await app.shows("> hell ")
        app.prompt.value = edited
        await pilot.press("down", "enter")
        assert (await worker.wait()).outcome.draft_after(edited) == expected
