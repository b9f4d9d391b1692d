"""Promises 1 and 2: no key is lost or invented, and typing ahead never answers."""

import pytest

from tests.hosts import asking, host
from tests.person import DATABASE, NAME, TARGETS

pytestmark = pytest.mark.pty

LONG_SETTLE = {"ASKUSER_SETTLE_MS": "20000"}


def test_a_burst_and_keys_a_millisecond_apart_arrive_whole(tmp_path):
    burst, spaced = "burst é漢 " * 3000, "0123456789" * 20
    with asking(tmp_path, NAME) as term:
        term.wait_for("What is it called?")
        term.type(burst)
        for character in spaced:
            term.type(character)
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


def test_sequences_and_characters_split_across_reads(tmp_path):
    with asking(tmp_path, DATABASE, "--set", "esc_ms=5000") as term:
        term.wait_for("Which database?")
        for byte in "\x1b[B\x1bOB\ré😀\x1b[D\x1b[200~漢\r\x1b[201~\r".encode():
            term.send(bytes([byte]))
            term.idle(0.01)
        assert term.outcome()["answers"][0]["text"] == "é漢\n😀"


@pytest.mark.parametrize("enter", ["\r", "\n", "\r\n"])
def test_each_form_of_enter_is_one_enter(tmp_path, enter):
    with asking(tmp_path, [DATABASE, {**DATABASE, "question": "And then?"}]) as term:
        term.wait_for("Which database?")
        term.send(enter + "2" + enter)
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
        term.idle(1.5)
        for keys, shows in [("down", "› 2."), ("3", "when done"), ("é", "é")]:
            # readkey drops whatever comes before it is called.
            term.idle(0.5)
            term.press(keys)
            term.wait_for(shows)
        term.idle(0.5)
        # It gives ctrl+← in three pieces.
        term.type("\x1b[1;5Dx")
        term.wait_for("xé")
        term.idle(0.5)
        term.press("enter")
        assert term.report() == "xé"
        term.assert_restored()


def test_keys_that_were_waiting_are_for_the_prompt(tmp_path):
    with asking(tmp_path, DATABASE, before="1 next\r\x1b[B2") as term:
        term.wait_for("› 1. Postgres")
        term.press("2")
        outcome = term.outcome()
        assert (outcome["answers"][0]["selected"], outcome["typed_ahead"]) == (["SQLite"], "1 next\n2")


def test_keys_before_the_keyboard_is_quiet_are_for_the_prompt_until_an_arrow(tmp_path):
    with asking(tmp_path, DATABASE, env=LONG_SETTLE) as term:
        term.wait_for("Which database?")
        term.type("1 or?x\x7f\r")
        term.wait_for("kept for the prompt")
        term.press("down", "enter")
        outcome = term.outcome()
        assert (outcome["answers"][0]["selected"], outcome["typed_ahead"]) == (["SQLite"], "1 or?\n")


def test_a_secret_typed_too_soon_never_reaches_the_prompt(tmp_path):
    with asking(tmp_path, {**NAME, "secret": True}, env=LONG_SETTLE) as term:
        term.wait_for("What is it called?")
        term.type("hunter2")
        term.wait_for("not taken as your answer")
        term.press("ctrl+c")
        outcome = term.outcome()
        assert (outcome["typed_ahead"], outcome["unsent"], outcome["unsent_secrets"]) == (
            "",
            ["hunter2"],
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
        term.type("go\r")
        term.wait_for("kept for the prompt")
        term.press("down", "enter")
        assert term.report() == [["SQLite"], "go\n"]


def test_what_follows_a_secret_stays_secret(tmp_path):
    with asking(tmp_path, {**NAME, "secret": True}) as term:
        term.wait_for("What is it called?")
        term.type("BEGIN\rbody")
        assert (term.outcome()["typed_ahead"], term.outcome()["unsent_secrets"]) == ("", [0])


def test_ctrl_c_after_the_key_that_sends_still_interrupts(tmp_path):
    with asking(tmp_path, DATABASE) as term:
        term.wait_for("Which database?")
        term.send("\r\x03")
        assert (term.outcome()["status"], term.outcome()["end_turn"], term.finish()) == (
            "answered",
            True,
            130,
        )


def test_quiet_ends_the_wait(tmp_path):
    with asking(tmp_path, DATABASE, env={"ASKUSER_SETTLE_MS": None}) as term:
        term.wait_for("Which database?")
        term.idle(1.5)
        term.press("1")
        assert term.outcome()["status"] == "answered"


@pytest.mark.parametrize(("key", "status"), [("esc", 1), ("ctrl+c", 130)])
def test_esc_and_ctrl_c_act_during_the_wait(tmp_path, key, status):
    with asking(tmp_path, DATABASE, env=LONG_SETTLE) as term:
        term.wait_for("Which database?")
        term.press("a", key)
        assert (term.outcome()["typed_ahead"], term.finish()) == ("a", status)


def test_what_follows_the_key_that_sends_is_for_the_prompt(tmp_path):
    with asking(tmp_path, DATABASE) as term:
        term.wait_for("Which database?")
        term.type("2thanks\rmore")
        assert term.outcome()["typed_ahead"] == "thanks\nmore"


def test_a_paste_in_the_list_presses_nothing(tmp_path):
    with asking(tmp_path, TARGETS) as term:
        term.wait_for("Where?")
        term.paste("1\r\r")
        term.wait_for("kept for the prompt")
        term.type("2\r\r")
        outcome = term.outcome()
        assert (outcome["answers"][0]["selected"], outcome["typed_ahead"]) == (["staging"], "1\n\n")
