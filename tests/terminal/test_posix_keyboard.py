import os
import sys
import time
from pathlib import Path

import pytest

from askuser._keys.decoder import NEXT_READ_OF_A_PASTE, Decoder
from askuser._panel.events import Key, Paste

termios = pytest.importorskip("termios")


@pytest.mark.pty
@pytest.mark.parametrize("translation", ["ICRNL", "INLCR", "IGNCR"])
def test_the_terminals_mode_never_turns_return_into_a_line_feed(translation):
    from askuser._terminal.keyboard.posix import Tty

    master, slave = os.openpty()
    mode = termios.tcgetattr(slave)
    mode[0] = getattr(termios, translation)
    termios.tcsetattr(slave, termios.TCSANOW, mode)
    keyboard = Tty(slave, Decoder(), enter_as_line_feed=False)
    try:
        keyboard.enter_raw_mode()
        for byte, name in ((b"\n", "ctrl+j"), (b"\r", "enter")):
            os.write(master, byte)
            assert keyboard.read(30) == [Key(name)]
    finally:
        keyboard.close()
        os.close(master)


@pytest.mark.pty
def test_the_end_of_a_paste_that_waited_while_its_start_was_drawn_presses_no_enter():
    from askuser._terminal.keyboard.posix import Tty

    master, slave = os.openpty()
    keyboard = Tty(slave, Decoder(), enter_as_line_feed=False)
    try:
        keyboard.enter_raw_mode()
        os.write(master, b"one\rtw")
        assert keyboard.read(30) == [Paste("one\ntw")]
        os.write(master, b"o\r")
        time.sleep(2 * NEXT_READ_OF_A_PASTE)
        assert keyboard.read(30) == [Paste("o\n")]
    finally:
        keyboard.close()
        os.close(master)


@pytest.mark.pty
def test_the_mode_is_recovered_after_a_kill_though_the_system_cleared_a_flag():
    from askuser._terminal.keyboard.posix import Tty

    def set_flags(change):
        mode = termios.tcgetattr(slave)
        mode[3] = change(mode[3])
        termios.tcsetattr(slave, termios.TCSANOW, mode)

    master, slave = os.openpty()
    set_flags(lambda flags: flags | termios.PENDIN)
    keyboard = Tty(slave, Decoder(), enter_as_line_feed=False)
    try:
        keyboard.wait_for_other_processes(bool)
        keyboard.enter_raw_mode()
        set_flags(lambda flags: flags & ~termios.PENDIN)
        # The lock file now holds what a killed panel would have left in it.
        assert keyboard.recover_from_a_kill()
        assert termios.tcgetattr(slave)[3] & termios.ICANON
    finally:
        keyboard.close()
        os.close(master)


@pytest.mark.pty
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("redirections", ["", "</dev/null >/dev/null 2>&1"])
def test_the_kill_guard_has_the_terminal_by_its_own_name(redirections):
    from tests.rig import Terminal

    program = """
import os, time
from askuser._terminal.keyboard.kill_guard import KillGuard
terminal = os.open("/dev/tty", os.O_RDWR)
guard = KillGuard("", ["echo"], terminal, [])
os.write(terminal, b"%d ready" % guard._process.pid)
time.sleep(60)
"""
    with Terminal(["sh", "-c", f'exec "$0" -c "$1" {redirections}', sys.executable, program]) as term:
        term.wait_for("ready")
        assert str(Path(f"/proc/{term.text.split()[0]}/fd/1").readlink()) == os.ttyname(term.slave)
