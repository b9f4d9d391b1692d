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
from textual.containers import VerticalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, Static, TextArea

import askuser
from askuser.integrations.textual import panel_in
from tests.integrations.hosts import CACHE, DATABASE, EXAMPLES, PNG, choice
from tests.rig import PATIENCE, Terminal

NO_FOCUS = "The keyboard is elsewhere"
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
        self.conversation, self.prompt = VerticalScroll(), Input()
        self.tool = askuser.Tool(
            frontend=self.frontend(),
            settings=settings,
            styles=styles,
            on_outcome=self.outcomes.append,
        )

    def frontend(self):
        return panel_in(self.conversation)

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
        return self.focused in self.query("AskUserPanel")

    def where(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.text.split("\n")) if text in line)

    def style_of(self, text):
        return next(segment.style for strip in self.strips for segment in strip if text in segment.text)

    def start(self, call, *, thread=False):
        work = functools.partial(self.tool.handle if thread else self.tool.handle_async, call)
        return self.run_worker(work, thread=thread)

    async def ask(self, call, **options):
        worker = self.start(call, **options)
        await self.settled()
        return worker

    async def settled(self):
        """Wait as a person does who reads the question before answering it."""
        await until(lambda: self.has_panel_in_focus and self.focused.panel.due is None)

    async def shows(self, text):
        await until(lambda: text in self.text)

    def burst(self, *keys):
        """Keys that are all pressed before any is handled."""
        for key in keys:
            self.post_message(events.Key(key, None))


class ClingingInput(TextArea):
    def on_blur(self):
        self.call_after_refresh(self.focus)


class ChatWithDialogs(Chat):
    """Its dialogs stand under the conversation, and its input takes the focus back whenever it loses it."""

    AUTO_FOCUS = "TextArea"
    CSS = "TextArea { height: 3; }"

    def __init__(self, *, hides_input=True, keeps_record=True):
        self.bottom, self.editor = VerticalGroup(), ClingingInput()
        self.input_box = VerticalGroup(self.editor)
        self.hides_input, self.keeps_record = hides_input, keeps_record
        super().__init__()

    def frontend(self):
        return panel_in(
            self.bottom,
            read_back_in=self.conversation if self.keeps_record else None,
            in_place_of=self.input_box if self.hides_input else None,
        )

    def compose(self):
        yield self.conversation
        with self.bottom:
            yield self.input_box
        yield from (Static("status\nbar"), Footer())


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


@in_a_loop
async def test_the_next_key_continues_a_half_typed_line_although_an_input_selects_on_focus():
    async with (app := Chat()).run_test() as pilot:
        await pilot.press(*"half")
        worker = await app.ask(DATABASE)
        await pilot.press("down", "enter")
        await worker.wait()
        await until(lambda: app.prompt.has_focus)
        await pilot.press(*"way")
        assert (app.prompt.value, app.prompt.select_on_focus) == ("halfway", True)


@pytest.mark.parametrize("thread", [False, True])
@in_a_loop
async def test_an_answer_leaves_its_read_back_and_gives_the_focus_back(thread):
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(DATABASE, thread=thread)
        await pilot.press("down", "enter")
        assert (await worker.wait()).outcome.answers[0].selected == ["SQLite"]
        await until(lambda: "╭" not in app.text and "SQLite" in app.text)
        await until(lambda: [each.classes for each in app.query("AskUserPanel")] == [{"-ended"}])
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
        await pilot.press(*"[/i] É", "enter")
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
        await app.shows("╯")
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
        await app.ask(choice("Which database?", "Postgres", "SQLite (Recommended)"))
        for app.theme in ("textual-light", "nord"):
            variables = app.current_theme.to_color_system().generate()
            primary, success = (Color.parse(variables[name]).rgb for name in ("text-primary", "text-success"))
            await until(lambda primary=primary: app.style_of("Postgres").color.triplet == primary)
            assert app.style_of("ecommended").color.triplet == success
            assert app.style_of("Which database?").color.name == "#123456"


@in_a_loop
async def test_a_resize_keeps_the_whole_panel_in_view_under_a_long_conversation():
    async with (app := Chat()).run_test(size=(100, 40)) as pilot:
        await app.conversation.mount(Static("earlier\n" * 80))
        worker = await app.ask(choice("Which one?", *(f"Option {number}" for number in range(8))))
        await pilot.resize_terminal(44, 14)
        await until(lambda: all(part in app.text for part in ("╭", "╮", "Which one?", "╯", "more")))
        await pilot.resize_terminal(28, 30)
        await until(lambda: "╭" not in app.text and "Option 7" in app.text)
        await pilot.press("2", "enter")
        assert (await worker.wait()).outcome.answers[0].selected == ["Option 1"]


@in_a_loop
async def test_the_panel_fills_a_wide_container():
    async with (app := Chat()).run_test(size=(160, 24)):
        await app.ask(DATABASE)
        assert (app.where("╭")[0], app.where("╮")[0]) == (0, 159)


@in_a_loop
async def test_calls_wait_their_turn_in_order():
    async with (app := Chat()).run_test() as pilot:
        workers = [app.start(choice(f"Number {number}?", "Yes", "No")) for number in range(4)]
        await app.shows("Number 0?")
        workers.pop(2).cancel()
        for number, worker in zip((0, 1, 3), workers, strict=True):
            await app.settled()
            assert app.text.count("╭") == 1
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
        worker = app.start(DATABASE)
        await until(lambda: app.has_panel_in_focus)
        await pilot.press("1", "enter", "ctrl+c")
        outcome = (await worker.wait()).outcome
        assert (outcome.status, outcome.draft) == ("cancelled", "1")


@in_a_loop
async def test_a_half_typed_line_stays_the_prompts_after_a_pause():
    async with (app := Chat()).run_test() as pilot:
        await pilot.press(*"use")
        worker = await app.ask(DATABASE)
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
        assert (outcome.status, app.prompt.value, "hunter" in repr(outcome)) == (
            "cancelled",
            "hunter2",
            False,
        )


@in_a_loop
async def test_a_key_pressed_before_a_question_was_painted_does_not_answer_it():
    async with (app := Chat()).run_test():
        worker = await app.ask(BOTH)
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
async def test_a_line_that_was_left_for_another_window_is_still_the_prompts():
    async with (app := Chat()).run_test() as pilot:
        await pilot.press(*"use ")
        app.post_message(events.AppBlur())
        await until(lambda: app.focused is None)
        worker = app.start(DATABASE)
        await app.shows(NO_FOCUS)
        app.post_message(events.AppFocus())
        await app.settled()
        await pilot.press("1", "enter", "down", "enter")
        assert (await worker.wait()).outcome.draft_after(app.prompt.value) == "use 1"
        assert app.focused is app.prompt


@in_a_loop
async def test_a_panel_without_the_focus_says_so_and_marks_no_row():
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(DATABASE)
        await pilot.press("2")
        app.prompt.focus()
        await app.shows(NO_FOCUS)
        assert "›" not in app.text
        await pilot.press("shift+tab")
        await app.shows("› 2. SQLite")
        assert NO_FOCUS not in app.text
        await pilot.press("enter")
        assert (await worker.wait()).outcome.answers[0].selected == ["SQLite"]


@in_a_loop
async def test_beside_an_input_that_takes_the_focus_back_the_mouse_still_answers():
    async with (app := ChatWithDialogs(hides_input=False)).run_test() as pilot:
        worker = app.start(DATABASE)
        await app.shows(NO_FOCUS)
        await until(lambda: app.focused is app.editor)
        assert "›" not in app.text
        await until(lambda: app.query_one("AskUserPanel").panel.due is None)
        for _ in range(2):
            await until(lambda: app.focused is app.editor and NO_FOCUS in app.text)
            await pilot.click(offset=app.where("SQLite"))
        assert (await worker.wait()).outcome.answers[0].selected == ["SQLite"]


@pytest.mark.parametrize("is_hidden_by_host", [False, True])
@in_a_loop
async def test_a_hidden_inputs_line_is_handed_over(is_hidden_by_host):
    async with (app := ChatWithDialogs()).run_test() as pilot:
        await pilot.press(*"set it to ")
        app.input_box.display, app.input_box.disabled = not is_hidden_by_host, is_hidden_by_host
        worker = await app.ask(DATABASE)
        assert not app.input_box.display
        await pilot.press("1")
        await app.shows("set it to 1")
        await pilot.press("enter", "enter")
        await pilot.press("up", "home", "down", "enter")
        outcome = (await worker.wait()).outcome
        assert (outcome.answers[0].selected, outcome.draft_after(app.editor.text)) == (
            ["SQLite"],
            "set it to 1",
        )
        assert (app.input_box.display, app.input_box.disabled) == (not is_hidden_by_host, is_hidden_by_host)
        assert (app.focused is app.editor) is not is_hidden_by_host


@in_a_loop
async def test_an_input_that_the_hosts_css_hides_is_still_ruled_by_that_css():
    class Hiding(ChatWithDialogs):
        CSS = ChatWithDialogs.CSS + "\n.busy { display: none; }"

    async with (app := Hiding()).run_test() as pilot:
        for is_busy in (True, False):
            app.input_box.set_class(is_busy, "busy")
            await pilot.pause()
            worker = await app.ask(DATABASE)
            await pilot.press("2", "enter")
            await worker.wait()
            app.input_box.set_class(not is_busy, "busy")
            await pilot.pause()
            assert app.input_box.display is is_busy


@in_a_loop
async def test_an_input_that_the_host_enables_during_the_ask_stays_enabled():
    async with (app := ChatWithDialogs()).run_test() as pilot:
        app.input_box.display, app.input_box.disabled = False, True
        worker = await app.ask(DATABASE)
        app.input_box.display, app.input_box.disabled = True, False
        await pilot.press("2", "enter")
        await worker.wait()
        assert (app.input_box.display, app.input_box.disabled) == (True, False)


@in_a_loop
async def test_the_input_comes_back_when_the_host_removes_the_panel():
    async with (app := ChatWithDialogs()).run_test():
        worker = await app.ask(DATABASE)
        await app.focused.remove()
        assert (await worker.wait()).end_turn
        assert app.input_box.display and app.focused is app.editor


@pytest.mark.parametrize("keeps_record", [True, False])
@in_a_loop
async def test_the_read_back_goes_where_the_host_says(keeps_record):
    async with (app := ChatWithDialogs(keeps_record=keeps_record)).run_test() as pilot:
        await app.conversation.mount(Static("earlier\n" * 80))
        await app.ask(DATABASE)
        await pilot.press("2", "enter")
        await until(lambda: list(app.bottom.children) == [app.input_box])
        await until(lambda: "╭" not in app.text and ("SQLite" in app.text) is keeps_record)
        assert len(app.conversation.query("AskUserPanel.-ended")) == keeps_record


@in_a_loop
async def test_a_tall_panel_under_the_conversation_leaves_the_status_bar_in_view():
    async with (app := ChatWithDialogs()).run_test(size=(80, 20)) as pilot:
        await app.ask(choice("Which one?", *(f"Option {number}" for number in range(30))))
        for height in (20, 28, 16):
            await pilot.resize_terminal(80, height)
            await until(lambda: "╭" in app.strips[1].text and "bar" in app.strips[-2].text)
            assert app.screen.max_scroll_y == 0


@pytest.mark.parametrize(
    ("places", "message"),
    [({"container": "#log"}, "container must be"), ({"read_back_in": "#log"}, "read_back_in must be")],
)
def test_a_selector_in_place_of_a_widget_is_an_error(places, message):
    with pytest.raises(TypeError, match=message):
        panel_in(**{"container": VerticalScroll(), **places})


@in_a_loop
async def test_hiding_the_panels_own_container_is_an_error():
    async with (app := Chat()).run_test():
        tool = askuser.Tool(frontend=panel_in(app.conversation, in_place_of=app.conversation))
        with pytest.raises(ValueError, match="would hide the panel"):
            await tool.handle_async(DATABASE)


@in_a_loop
async def test_textuals_names_for_undo_and_for_cutting_a_word_are_known():
    async with (app := Chat()).run_test() as pilot:
        worker = await app.ask(NAME)
        await pilot.press(*"a b c", "ctrl+u", "ctrl+underscore", "ctrl+backspace", "d", "enter")
        assert (await worker.wait()).outcome.answers[0].text == "a b d"


def test_the_example_on_a_pty(tmp_path):
    (editor := tmp_path / "editor.py").write_text("import sys; open(sys.argv[1], 'a').write(' edited')")

    def open_panel(term, line):
        term.wait_for("Say anything")
        term.type(line)
        term.wait_for(line)
        term.press("enter")
        term.wait_for("something else")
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


@in_a_loop
async def test_approvals_need_a_yes_and_leave_their_command_in_the_conversation():
    async with (app := Chat()).run_test(size=(80, 40)) as pilot:
        asked = [app.tool.approve_async("Run?", command=f"rm `{each}`", always=each) for each in "aab"]
        workers = [app.run_worker(each) for each in asked]
        await app.settled()
        assert "╔" in app.text and "rm `a`" in app.text
        await pilot.press("enter")
        assert app.outcomes == []
        await pilot.press("3", "enter")
        await app.shows("rm `b`")
        await app.settled()
        await pilot.press("ctrl+c")
        decisions = [await worker.wait() for worker in workers]
        assert [(each.allowed, each.end_turn) for each in decisions] == [(True, False)] * 2 + [(False, True)]
        await until(lambda: app.text.count("✓ Allowed") == 2 and "✗ Refused" in app.text)
        assert app.text.count("│   rm `") == 3


@pytest.mark.parametrize("on_the_apps_thread", [True, False])
@in_a_loop
async def test_asks_that_are_answered_elsewhere_close_and_keep_what_was_typed(on_the_apps_thread):
    async def answer(asking):
        given = askuser.Outcome.sent(asking.call, [askuser.Answer.to(asking.call.questions[0], text="Ada")])
        send = functools.partial(asking.answer, given, via="phone")
        assert send() if on_the_apps_thread else await asyncio.to_thread(send)

    async with (app := Chat()).run_test() as pilot:
        shown = app.tool.open(NAME)
        await app.settled()
        queued = app.tool.open({"question": "Whose?"})
        await app.shows("1 more waiting")
        await pilot.press(*"Bob")
        await answer(queued)
        await answer(shown)
        assert [(await each).unsent for each in (shown, queued)] == [["Bob"], []]
        await until(lambda: app.text.count("answered elsewhere · via phone") == 2 and "╰" not in app.text)
        assert (len(app.outcomes), app.focused) == (2, app.prompt)
