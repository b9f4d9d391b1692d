"""Promises 1 and 2: no key is lost or invented, and typing ahead never answers."""

import pytest

from tests.hosts import asking, host
from tests.person import DATABASE, NAME, TARGETS

pytestmark = pytest.mark.pty

LONG_SETTLE = 20_000


def test_a_burst_and_keys_a_millisecond_apart_arrive_whole(tmp_path):
    burst, spaced = "burst é漢 " * 3000, "0123456789" * 20
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.type(burst)
        for character in spaced:
            term.send(character)
            term.idle(0.001)
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == burst + spaced


def test_a_megabyte_paste_arrives_whole_in_a_few_frames(tmp_path):
    pasted = "line é 1?\x1b[A and more words to fill it\r" * 27_000
    assert len(pasted.encode()) > 1_000_000
    with asking(tmp_path, {**NAME, "secret": True}) as term:
        term.wait_for("What is it called?")
        term.paste(pasted)
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == pasted.replace("\r", "\n")
        assert term.raw.count(b"\x1b[?2026h") < 6


@pytest.mark.parametrize("key", ["enter", "ctrl+c"])
def test_a_megabyte_of_tab_separated_text_with_no_brackets_arrives_whole(tmp_path, key):
    pasted = "1\tcafé\t2\tmore words\r" * 48_000 + "the end"
    assert len(pasted.encode()) > 1_000_000
    with asking(tmp_path, DATABASE) as term:
        term.wait_for("Which database?")
        term.paste(pasted, brackets=False)
        term.wait_for("the end")
        term.press(key)
        term.stop_emulating()
        outcome, whole = term.outcome(), [pasted.replace("\r", "\n")]
        kept = [each["text"] for each in outcome["answers"]], outcome["unsent"], term.finish()
        assert kept == ((whole, [], 0) if key == "enter" else ([], whole, 130))


def test_sequences_and_characters_split_across_reads(tmp_path):
    with asking(tmp_path, DATABASE, "--set", "esc_ms=5000") as term:
        term.wait_for("Which database?")
        term.get_ready()
        for byte in "\x1b[B\x1bOBé😀\x1b[D\x1b[200~漢\r\x1b[201~".encode():
            term.send(bytes([byte]))
            term.idle(0.01)
        term.press("enter")
        assert term.outcome()["answers"][0]["text"] == "é漢\n😀"


@pytest.mark.parametrize("enter", ["\r", "\n", "\r\n"])
def test_each_form_of_enter_is_one_enter(tmp_path, enter):
    # With the guards on, a second enter so soon would count as held, and so would go unnoticed here.
    with asking(tmp_path, [DATABASE, {**DATABASE, "question": "And then?"}], settle_ms=0) as term:
        term.wait_for("Which database?")
        term.press(enter)
        term.wait_for("And then?")
        term.press("2", enter)
        term.wait_for("Send these answers?")
        term.press(enter)
        assert [answer["selected"] for answer in term.outcome()["answers"]] == [["Postgres"], ["SQLite"]]


def test_reports_do_nothing_and_a_lone_esc_is_the_key(tmp_path):
    with asking(tmp_path, DATABASE) as term:
        term.wait_for("Which database?")
        term.send(
            "\x1b[I\x1b[1;2R\x1b[?1;2c\x1b]11;rgb:1111/2222/1111\x07\x1b[<0;1;2M\x1b[M 12\x1b[999~\x1b[B"
        )
        term.wait_for("› 2. SQLite")
        term.press("esc")
        assert (term.outcome()["status"], term.finish()) == ("cancelled", 1)


def test_readchars_own_reader_is_a_working_source(tmp_path):
    source = "import readchar; report(askuser.ask(DATABASE, read_key=readchar.readkey).answers[0].text)"
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        term.get_ready()
        for keys, shows in [("down", "› 2."), ("é", "> é")]:
            term.press(keys)
            term.wait_for(shows)
        # readkey returns ctrl+← in three pieces.
        term.type("\x1b[1;5Dx")
        term.wait_for("xé")
        term.press("enter")
        assert term.report() == "xé"
        term.assert_restored()


def test_keys_that_were_waiting_are_for_the_prompt(tmp_path):
    with asking(tmp_path, DATABASE, before="1 next\r\x1b[B2") as term:
        term.wait_for("1. Postgres")
        assert "›" not in term.text
        term.press("down", "2", "enter")
        outcome = term.outcome()
        assert (outcome["answers"][0]["selected"], outcome["typed_ahead"]) == (["SQLite"], "1 next\n2")


def test_keys_before_the_keyboard_is_quiet_are_for_the_prompt_until_an_arrow(tmp_path):
    with asking(tmp_path, DATABASE, settle_ms=LONG_SETTLE) as term:
        term.wait_for("Which database?")
        term.send("1 or?x\x7f\r")
        term.wait_for("kept for the prompt")
        term.press("down", "down", "enter")
        outcome = term.outcome()
        assert (outcome["answers"][0]["selected"], outcome["typed_ahead"]) == (["SQLite"], "1 or?\n")


def test_a_secret_typed_too_soon_never_reaches_the_prompt(tmp_path):
    with asking(tmp_path, {**NAME, "secret": True}, settle_ms=LONG_SETTLE) as term:
        term.wait_for("What is it called?")
        term.send("hunter2")
        term.wait_for("not taken as your answer")
        term.press("ctrl+c")
        outcome = term.outcome()
        assert (outcome["typed_ahead"], outcome["unsent"], outcome["unsent_secrets"]) == (
            "",
            ["********"],
            [0],
        )
        assert b"hunter" not in term.raw


def test_a_host_that_stalls_the_panel_does_not_count_as_quiet(tmp_path):
    source = """
        import ctypes
        def stall():
            when_exists("stall")
            print("stalling")
            ctypes.PyDLL(None).sleep(3)  # With the interpreter's lock held.
        threading.Thread(target=stall).start()
        outcome = askuser.ask(DATABASE, settings={"settle_ms": 2000})
        report([outcome.answers[0].selected, outcome.typed_ahead])
    """
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        (tmp_path / "stall").touch()
        term.wait_for("stalling")
        term.send("go\r")
        term.wait_for("kept for the prompt")
        term.press("down", "down", "enter")
        assert term.report() == [["SQLite"], "go\n"]


def test_a_secret_of_two_lines_with_no_brackets_stays_whole_and_secret(tmp_path):
    with asking(tmp_path, {**NAME, "secret": True}) as term:
        term.wait_for("What is it called?")
        term.paste("BEGIN\rbody", brackets=False)
        term.wait_for("••••")
        term.press("enter")
        assert (term.outcome()["answers"][0]["text"], term.outcome()["typed_ahead"]) == ("BEGIN\nbody", "")
        assert b"body" not in term.raw


def test_ctrl_c_after_the_key_that_sends_still_interrupts(tmp_path):
    with asking(tmp_path, DATABASE) as term:
        term.wait_for("Which database?")
        term.get_ready()
        term.send("\r\x03")
        assert (term.outcome()["status"], term.outcome()["end_turn"], term.finish()) == (
            "answered",
            True,
            130,
        )


@pytest.mark.parametrize(("key", "status"), [("esc", 1), ("ctrl+c", 130)])
def test_esc_and_ctrl_c_act_during_the_wait(tmp_path, key, status):
    with asking(tmp_path, DATABASE, settle_ms=LONG_SETTLE) as term:
        term.wait_for("Which database?")
        term.send("a")
        term.press(key)
        assert (term.outcome()["typed_ahead"], term.finish()) == ("a", status)


def test_what_follows_the_key_that_sends_is_for_the_prompt(tmp_path):
    source = """
        import select
        from askuser._public_panel import Panel
        cancel = Panel.cancel
        def slow_to_close(panel):
            Panel.cancel = cancel
            print("closing")
            select.select([0], [], [])
            return cancel(panel)
        Panel.cancel = slow_to_close
        outcome = askuser.ask(DATABASE)
        report([outcome.answers[0].selected, outcome.typed_ahead])
    """
    with host(tmp_path, source) as term:
        term.wait_for("Which database?")
        term.press("2", "enter")
        term.wait_for("closing")
        term.send("thanks\rmore")
        assert term.report() == [["SQLite"], "thanks\nmore"]


def test_a_paste_in_the_list_is_the_persons_own_answer(tmp_path):
    with asking(tmp_path, DATABASE) as term:
        term.wait_for("Which database?")
        term.paste("1\r\r2")
        term.press("enter")
        (answer,) = term.outcome()["answers"]
        assert (answer["selected"], answer["text"]) == ([], "1\n\n2")


def test_a_paste_where_no_text_is_taken_presses_nothing(tmp_path):
    with asking(tmp_path, {**TARGETS, "other": False}) as term:
        term.wait_for("Where?")
        term.paste("1\r\r")
        term.press("enter", "2", "enter", "enter", "enter")
        outcome = term.outcome()
        assert (outcome["answers"][0]["selected"], outcome["unsent"]) == (["staging"], ["1\n\n"])
