"""Where keys come from."""

from collections.abc import Callable

from askuser._panel.events import Input


class Keyboard:
    """A keyboard with no terminal behind it. Each platform overrides what it can do."""

    # Whether to turn on the terminal's bracketed paste and mouse reports, which this keyboard can decode.
    decodes_reports = False
    # The terminal's file descriptor, for an external editor. With `None`, that inherits our streams.
    descriptor: int | None = None
    # Whether a thread is blocked in the host's `read_key`, which nothing can interrupt.
    is_in_key_function = False

    def wait_for_other_processes(self, is_cancelled: Callable[[], bool]) -> None:
        """Wait until no other process has a panel on this terminal, and keep others out until `close`."""

    def recover_from_a_kill(self) -> bool:
        """If a killed panel left the terminal raw, restore the mode from before it, and return true."""
        return False

    def write_if_killed(self, text: str) -> None:
        """If this process is killed, have `text` written and the mode restored. No text cancels that."""

    def enter_raw_mode(self) -> None:
        """Turn off line editing and echo, without discarding the keys that are already waiting."""

    def restore_mode(self) -> None:
        """Give the terminal its mode back. Any thread may call this, and a second call does nothing."""

    def close(self) -> None: ...

    def size(self) -> tuple[int, int]:
        """Columns and rows, from the terminal itself: Rich trusts `COLUMNS`, which goes stale."""
        import shutil

        columns, rows = shutil.get_terminal_size()
        return columns, rows

    def read(self, timeout: float | None) -> list[Input]:
        """Wait for keys. Empty after `timeout` or `wake`; raises `EOFError` if none can ever come."""
        raise EOFError

    def drain(self) -> list[Input]:
        """The keys that are waiting now."""
        return []

    def wake(self) -> None:
        """End a `read`, from another thread or a signal handler."""

    def suspend(self) -> None:
        """Suspend the job as ctrl+z does, and return when it is resumed."""
