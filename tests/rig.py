"""Runs a program on a real pty, and reads its screen through a terminal emulator."""

import codecs
import fcntl
import os
import re
import resource
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

import pyte

from tests.pace import Pace

ROOT = Path(__file__).parent.parent
ASKUSER = str(Path(sys.executable).with_name("askuser"))
PATIENCE = int(os.environ.get("TEST_PATIENCE", "30"))

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pgup": "\x1b[5~",
    "pgdn": "\x1b[6~",
    "delete": "\x1b[3~",
    "shift+tab": "\x1b[Z",
    "alt+enter": "\x1b\r",
    "enter": "\r",
    "tab": "\t",
    "esc": "\x1b",
    "space": " ",
    "backspace": "\x7f",
    **{f"ctrl+{chr(code + 96)}": chr(code) for code in range(1, 27)},
}
# Paste marks, the mouse, the alternate screen and synchronized output: all off once a program ends.
_MODES_TO_RESET = (2004, 1000, 1006, 1049, 2026)


def environment(home, **extra):
    """A program's variables, without the developer's own settings. A value of `None` removes one."""
    ours = (
        "ASKUSER_",
        "CHATCLI_",
        "TMUX",
        "LC_",
        "NO_COLOR",
        "FORCE_COLOR",
        "COLUMNS",
        "LINES",
        "VISUAL",
        "EDITOR",
        "PYTHONDONTWRITEBYTECODE",
        "PYTHONUNBUFFERED",
    )
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    fixed = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "XDG_CONFIG_HOME": str(home)}
    return {name: value for name, value in {**inherited, **fixed, **extra}.items() if value is not None}


def require_pty_marker():
    # conftest.py sets this variable.
    assert "TEST_LACKS_PTY_MARKER" not in os.environ, "this test uses a terminal: add @pytest.mark.pty"


class Screen(pyte.Screen):
    """Keeps the lines that scroll off the top."""

    def __init__(self, columns, lines):
        self.history = []
        super().__init__(columns, lines)

    def index(self):
        if self.cursor.y == self.lines - 1:
            self.history.append(self.line(0))
        super().index()

    def line(self, row):
        return "".join(self.buffer[row][column].data for column in range(self.columns)).rstrip()


class Terminal:
    """A program that runs with the settings that a person has.

    `press`, `type`, `paste` and `click` act as a person who has read the screen (see `pace.py`), so wait
    for the panel first. `send` writes its bytes at once, for input that comes too early or too fast.

    `stdout=subprocess.PIPE` catches standard output in `output`. `before` is typed before the start.
    With `replies`, the terminal answers when it is asked where its cursor is.
    """

    def __init__(
        self,
        command,
        *,
        cols=80,
        rows=24,
        env=None,
        cwd=None,
        stdout=None,
        before="",
        replies=False,
        settle_ms=None,
    ):
        require_pty_marker()
        env = {"ASKUSER_SETTLE_MS": None if settle_ms is None else str(settle_ms), **(env or {})}
        self.raw = b""
        self.output = None
        self.emulator = Screen(cols, rows)
        if replies:
            self.emulator.write_process_input = lambda reply: os.write(self.master, reply.encode())
        self._stream = pyte.Stream(self.emulator)
        self._characters = codecs.getincrementaldecoder("utf-8")("replace")
        self._home = tempfile.TemporaryDirectory()
        self._captured = tempfile.TemporaryFile() if stdout else None  # noqa: SIM115
        self.master, self.slave = os.openpty()
        os.set_blocking(self.master, False)
        self._set_size(cols, rows)
        self.first_mode = termios.tcgetattr(self.slave)
        self.send(before)
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave,
            stdout=self._captured or self.slave,
            stderr=self.slave,
            cwd=cwd,
            env=environment(self._home.name, **env),
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )
        # A panel turns paste marks on as it opens.
        self._pace = Pace(self.process.pid, self.idle, self._is_quiet, lambda: self.raw.count(b"\x1b[?2004h"))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        # The pty is closed before the wait, since on macOS a process cannot exit while its output is unread.
        self.hang_up()
        self.process.wait()
        for left_by_the_kill in self.lock_files():
            left_by_the_kill.unlink(missing_ok=True)
        self._home.cleanup()
        if self._captured:
            self._captured.close()

    @property
    def screen(self):
        return _without_last_blanks([self.emulator.line(row) for row in range(self.emulator.lines)])

    @property
    def scrollback(self):
        """Every line, those on the screen too."""
        return _without_last_blanks(self.emulator.history + self.screen)

    @property
    def text(self):
        return "\n".join(self.scrollback)

    def lock_files(self):
        return list(Path("/tmp").glob(f"askuser-{os.geteuid()}-*-job{self.process.pid}.lock"))

    def send(self, data):
        data = memoryview(data.encode() if isinstance(data, str) else data)
        while data:
            readable, writable, _ = select.select([self.master], [self.master], [], PATIENCE)
            assert readable or writable, "the program has stopped reading"
            if readable:
                self.pump(0)
            if writable:
                data = data[os.write(self.master, data[:4096]) :]

    def press(self, *keys):
        """Each of `keys` is a name in `KEYS`, or text that arrives in one burst."""
        for key in keys:
            self._act(key, KEYS.get(key, key))

    def type(self, text):
        """Each carriage return in `text` is a press of enter."""
        for part in filter(None, re.split("(\r)", text)):
            self._act("enter" if part == "\r" else "text", part)

    def paste(self, text, *, brackets=True):
        self._act("paste", f"\x1b[200~{text}\x1b[201~" if brackets else text)

    def click(self, text, *, offset=0):
        self.get_ready("click")
        row = next(index for index, line in enumerate(self.screen) if text in line)
        where = f"0;{self.screen[row].index(text) + offset + 1};{row + 1}"
        self.send(f"\x1b[<{where}M\x1b[<{where}m")

    def get_ready(self, key="text"):
        """Wait as a person would before `key`. What is given to `send` next is then meant for the panel."""
        self._pace.before(key)

    def resize(self, cols, rows):
        self.emulator.resize(rows, cols)
        self._set_size(cols, rows)

    def resize_panel(self, cols, rows):
        """Resize, and wait until the panel has been drawn anew."""
        drawn = len(self.raw)
        self.resize(cols, rows)
        self.wait_until(lambda: "╰".encode() in self.raw[drawn:], "the panel drawn anew")

    def stop_emulating(self):
        """Leave the screen as it is from now on. The emulator takes many seconds over a megabyte."""
        self._stream = None

    def hang_up(self):
        for descriptor in (self.master, self.slave):
            if descriptor is not None:
                os.close(descriptor)
        self.master = self.slave = None

    def pump(self, timeout):
        """Feed the emulator what has been written. False if nothing came within `timeout`."""
        if self.master is None:
            time.sleep(timeout)
            return False
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:
            return False
        self.raw += data
        if self._stream:
            self._stream.feed(self._characters.decode(data))
        return bool(data)

    def idle(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.pump(left)

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not (self._is_between_frames() and condition()):
            ended = self.process.poll() is not None
            if not self.pump(0.02):
                assert not ended or condition(), f"the program ended before {what}:\n{self.text}"
                if ended:
                    return
            assert time.monotonic() < deadline, f"never saw {what}:\n{self.text}"

    def wait_for(self, text):
        """Wait until `text` is on the screen."""
        self.wait_until(lambda: any(text in line for line in self.screen), repr(text))

    def finish(self):
        """Wait for the program to end, and return its exit status."""
        self.wait_until(lambda: self.process.poll() is not None, "the end")
        while self.pump(0.01):
            pass
        if self._captured:
            self._captured.seek(0)
            self.output = self._captured.read().decode()
        return self.process.returncode

    def assert_restored(self):
        now = termios.tcgetattr(self.master)
        # macOS sets PENDIN by itself on the return to line mode.
        now[3] &= ~termios.PENDIN
        assert now == self.first_mode, "the terminal's mode was not restored"
        assert not self.emulator.cursor.hidden, "the cursor was left hidden"
        assert pyte.modes.DECAWM in self.emulator.mode, "wrapping was left off"
        for mode in _MODES_TO_RESET:
            assert re.findall(rb"\x1b\[\?%d([hl])" % mode, self.raw)[-1:] != [b"h"], (
                f"mode {mode} was left on"
            )

    def _is_between_frames(self):
        return self.raw.rfind(b"\x1b[?2026h") <= self.raw.rfind(b"\x1b[?2026l")

    def _act(self, key, data):
        self.get_ready(key)
        self.send(data)

    def _is_quiet(self):
        return self.process.poll() is not None or not select.select([self.master, self.slave], [], [], 0)[0]

    def _set_size(self, cols, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))


def _take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A test runner that was started in the background ignores these signals, and its children inherit that.
    for name in ("INT", "QUIT", "HUP", "TSTP", "TTOU", "TTIN"):
        signal.signal(getattr(signal, f"SIG{name}"), signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _without_last_blanks(lines):
    while lines and not lines[-1]:
        lines.pop()
    return lines
