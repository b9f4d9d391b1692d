"""A real tmux, for what an emulator does not do: reflow on a resize, and job control in a shell."""

import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.pace import Pace
from tests.rig import PATIENCE, environment, require_pty_marker


class Tmux:
    """`run` gives the shell a command. `press` and `type` act as a person, and keys have tmux's names."""

    def __init__(self, folder, cols, rows):
        require_pty_marker()
        if not shutil.which("tmux"):
            pytest.skip("needs tmux")
        # A socket's path must be short.
        self._home = tempfile.TemporaryDirectory(prefix="tmux")
        self._env = environment(self._home.name, PS1="$ ", HISTFILE="/dev/null")
        self._tmux("new", "-d", "-x", cols, "-y", rows, "-c", folder, "env PS1='$ ' bash --norc --noprofile")
        self.wait_for("$")
        server, device = self._tmux("display", "-p", "#{pid} #{pane_tty}").split()
        self._pane = os.open(device, os.O_RDONLY | os.O_NOCTTY)
        self._commands = 0
        self._pace = Pace(server, time.sleep, self._is_quiet, lambda: self._commands)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        os.close(self._pane)
        self._tmux("kill-server")
        self._home.cleanup()

    @property
    def screen(self):
        return self._tmux("capture-pane", "-p")

    @property
    def columns(self):
        """The width that a program in the pane is told, which lags a resize."""
        return os.get_terminal_size(self._pane).columns

    @property
    def scrollback(self):
        lines = [line.rstrip() for line in self._tmux("capture-pane", "-p", "-J", "-S", "-").split("\n")]
        return "\n".join(lines).rstrip().split("\n")

    def press(self, *keys):
        for key in keys:
            self._pace.before("esc" if key == "Escape" else key.lower())
            self._tmux("send-keys", key)

    def type(self, text):
        self._pace.before("text")
        self._tmux("send-keys", "-l", text)

    def run(self, command):
        self._commands += 1
        self._tmux("send-keys", "-l", command + "\r")

    def resize(self, cols, rows):
        self._tmux("resize-window", "-x", cols, "-y", rows)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.screen, repr(text))

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"never saw {what}:\n{self.screen}"
            time.sleep(0.03)

    def _is_quiet(self):
        return not select.select([self._pane], [], [], 0)[0]

    def _tmux(self, *words):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", Path(self._home.name, "s"), *words]
        return subprocess.run(
            list(map(str, command)), env=self._env, check=True, capture_output=True, encoding="utf-8"
        ).stdout
