import subprocess
import sys

# The libraries are imported first, on the real platform: only askuser is told that this is Windows.
AS_ON_WINDOWS = """
import ctypes, importlib, pkgutil, sys
from unittest.mock import MagicMock
import askuser

names = [each.name for each in pkgutil.walk_packages(askuser.__path__, "askuser.")]
apart = ("askuser.__main__", "askuser.integrations.", "askuser._cli.mcp", "askuser._terminal.keyboard.posix")
apart += ("askuser._terminal.keyboard.job_lock", "askuser._terminal.hosts.toolkit_pr")
names = [name for name in names if not name.startswith(apart)]
for name in names:
    if sys.platform == "win32" or not name.startswith("askuser._terminal.keyboard.win"):
        importlib.import_module(name)

if sys.platform != "win32":
    import os, select, signal

    for name in [name for name in sys.modules if name.split(".")[0] == "askuser"]:
        del sys.modules[name]
    sys.modules.update(dict.fromkeys(["termios", "tty", "pty", "fcntl", "pwd", "grp", "resource"]))
    for module, missing in [
        (signal, "SIGHUP SIGWINCH SIGTSTP SIGCONT SIGKILL SIGPIPE SIGALRM"),
        (os, "fork killpg getuid getpgrp tcgetpgrp fchmod O_NONBLOCK O_NOCTTY O_CLOEXEC"),
        (select, "poll"),
    ]:
        for name in missing.split():
            vars(module).pop(name, None)
    sys.modules["msvcrt"] = MagicMock()
    ctypes.WinDLL = MagicMock(**{"return_value.CreateEventW.return_value": 1})
    sys.platform = "win32"
    for name in names:
        importlib.import_module(name)

from askuser._terminal.keyboard.opening import open_keyboard

assert open_keyboard(None, 0) is None
print(*[name for name in sys.modules if name.startswith("askuser.")])
"""


def test_nothing_that_only_posix_has_is_imported_on_windows():
    run = subprocess.run([sys.executable, "-c", AS_ON_WINDOWS], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    imported = run.stdout.split()
    assert {"askuser._terminal.keyboard.windows", "askuser._store.lock", "askuser._cli.ask"} <= set(imported)
    assert "askuser._terminal.keyboard.posix" not in imported
