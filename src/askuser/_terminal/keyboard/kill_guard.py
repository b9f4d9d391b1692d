"""A small process that restores the terminal if this process is killed.

Nothing inside a process can act on SIGKILL, or on SIGTERM without a handler, which only the main thread can
install. So a `sh` waits on a pipe that closes with us.
"""

import os
import subprocess
from collections.abc import Sequence

from askuser._desktop.editor_terminal import by_its_own_name
from askuser._terminal.keyboard import parent_only

# An interactive shell sets the mode and bracketed paste for its own prompt, so the script touches those only
# if the mode is still the panel's. The rest, such as mouse reports and the alternate screen, no shell resets.
_SCRIPT = r"""
exec 3>&1
raw=$(stty -g <&3)
read -r line
printf %s "$1"
shift
if [ "$(stty -g <&3)" = "$raw" ]; then printf '\033[?2004l'; stty "$@" <&3; fi
"""


class KillGuard:
    """A child process that writes `text` to the terminal and turns on its `flags`, if this one is killed.

    The `inherited` descriptors stay open in the child, so a lock on one lasts until it has written.
    """

    def __init__(self, text: str, flags: Sequence[str], terminal: int, inherited: Sequence[int]) -> None:
        read_end, write_end = os.pipe()
        self._write_end = parent_only.add(write_end)
        try:
            # In a session of its own, the guard survives a kill of our whole process group. But macOS lets
            # no process write through `/dev/tty` once it has left the terminal's session.
            with by_its_own_name(terminal) as named:
                self._process = subprocess.Popen(
                    ["/bin/sh", "-c", _SCRIPT, "askuser-guard", text, *flags],
                    stdin=read_end,
                    stdout=named,
                    stderr=subprocess.DEVNULL,
                    pass_fds=inherited,
                    start_new_session=True,
                )
        except OSError:
            parent_only.close(write_end)
            raise
        finally:
            os.close(read_end)

    def dismiss(self) -> None:
        """End the guard without letting it write."""
        self._process.kill()
        self._process.wait()
        parent_only.close(self._write_end)
