import os

import pytest

from askuser._control.events import Key
from askuser._keys.decoder import Decoder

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
