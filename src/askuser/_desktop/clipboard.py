"""The clipboard's image or text, through the system's own programs."""

import base64
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from askuser._desktop.images import AttachError, image_attachment
from askuser._model.outcome import Attachment

_TIME_LIMIT = 5.0
# AppleScript would turn any text into a file's path, so the script first checks that a file was copied.
_APPLESCRIPT_FILE = (
    "if (clipboard info for «class furl») is not {} then POSIX path of (the clipboard as «class furl»)"
)
_LONGEST_LISTING = 64 * 1024
_LONGEST_TEXT = 16 * 1024 * 1024
_TEXT_TYPES = ("text/plain;charset=utf-8", "UTF8_STRING", "text/plain")
_PREFERRED = ("image/png", "image/jpeg", "image/jpg", "image/webp", "image/gif")
# xclip and wl-paste also exit with 1 for an empty clipboard. Only these messages mean "no display server".
_NO_SERVER = ("Can't open display", "Failed to connect to a Wayland server")

_POWERSHELL_FLAGS = ("-NoProfile", "-NonInteractive", "-STA", "-Command")
# Browsers and the snipping tool offer PNG bytes, which keep transparency. Others offer a bitmap.
_POWERSHELL_IMAGE = (
    "$ErrorActionPreference = 'Stop'; "
    "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; "
    "$png = [System.Windows.Forms.Clipboard]::GetData('PNG'); "
    "if ($png -isnot [System.IO.MemoryStream]) { "
    "$image = [System.Windows.Forms.Clipboard]::GetImage(); "
    "if ($null -eq $image) { exit 0 }; "
    "$png = New-Object System.IO.MemoryStream; "
    "$image.Save($png, [System.Drawing.Imaging.ImageFormat]::Png) }; "
    "[Console]::Out.Write([Convert]::ToBase64String($png.ToArray()))"
)
_POWERSHELL_TEXT = (
    "Add-Type -AssemblyName System.Windows.Forms; "
    "$text = [System.Text.Encoding]::UTF8.GetBytes([System.Windows.Forms.Clipboard]::GetText()); "
    "[Console]::Out.Write([Convert]::ToBase64String($text))"
)


def read_image(max_bytes: int) -> Attachment:
    """The clipboard's image, as an attachment with no `token` yet. Raises `AttachError`."""
    if max_bytes <= 0:
        raise AttachError("images_off")
    return image_attachment(_read(max_bytes, text=False), max_bytes)


def copied_file() -> str:
    """The path of the file that was copied in macOS's Finder. It is empty if there is none."""
    if sys.platform == "darwin":
        with suppress(AttachError):
            reply = _run(["osascript", "-e", _APPLESCRIPT_FILE], _LONGEST_LISTING)
            if not reply.returncode:
                return reply.stdout.decode(errors="replace").removesuffix("\n")
    return ""


def read_text() -> str:
    """The clipboard's text, which is empty if it has none or cannot be read."""
    try:
        return _read(_LONGEST_TEXT, text=True).decode(errors="replace")
    except AttachError:
        return ""


def _read(max_bytes: int, *, text: bool) -> bytes:
    for read in _readers(sys.platform):
        try:
            return read(max_bytes, text)
        except AttachError as error:
            if error.reason != "no_clipboard":
                raise
    raise AttachError("no_clipboard")


def _readers(platform: str) -> Iterator[Callable[[int, bool], bytes]]:
    if platform == "win32":
        # PowerShell is run by its full path, because Windows would look in the working directory first.
        windows = os.environ.get("SYSTEMROOT", r"C:\Windows")
        yield partial(_from_powershell, rf"{windows}\System32\WindowsPowerShell\v1.0\powershell.exe")
        return
    if platform == "darwin":
        yield _from_macos
    # Under WSL PowerShell is tried first, because WSL's Wayland server offers Windows' images only as BMP.
    if os.environ.get("WSL_DISTRO_NAME"):
        yield partial(_from_powershell, "powershell.exe")
    if os.environ.get("WAYLAND_DISPLAY"):
        yield partial(_by_type, ["wl-paste", "--list-types"], ["wl-paste", "--no-newline", "--type"])
    if os.environ.get("DISPLAY"):
        xclip = ["xclip", "-selection", "clipboard", "-out", "-target"]
        yield partial(_by_type, [*xclip, "TARGETS"], xclip)


def _by_type(list_types: list[str], fetch: list[str], max_bytes: int, text: bool) -> bytes:
    listing = _run(list_types, _LONGEST_LISTING, errors=subprocess.STDOUT).stdout.decode(errors="replace")
    if any(complaint in listing for complaint in _NO_SERVER):
        raise AttachError("no_clipboard")
    offered = listing.split()
    for kind in _TEXT_TYPES if text else _PREFERRED:
        if kind in offered:
            fetched = _run([*fetch, kind], max_bytes)
            return b"" if fetched.returncode else fetched.stdout
    raise AttachError("image_format" if any(kind.startswith("image/") for kind in offered) else "no_image")


def _from_macos(max_bytes: int, text: bool) -> bytes:
    if text:
        # Without a locale, pbpaste writes Mac Roman.
        return _run(["env", "LC_ALL=en_US.UTF-8", "pbpaste"], max_bytes).stdout
    # The reply is «data PNGf89504E47…», or an error if the clipboard cannot be made a PNG.
    reply = _run(["osascript", "-e", "get the clipboard as «class PNGf»"], 2 * max_bytes + 32)
    digits = re.search(rb"data PNGf([0-9A-Fa-f]+)", reply.stdout)
    if reply.returncode or not digits or len(digits[1]) % 2:
        raise AttachError("no_image")
    return bytes.fromhex(digits[1].decode())


def _from_powershell(program: str, max_bytes: int, text: bool) -> bytes:
    script = _POWERSHELL_TEXT if text else _POWERSHELL_IMAGE
    reply = _run([program, *_POWERSHELL_FLAGS, script], max_bytes * 4 // 3 + 32)
    if not reply.returncode:
        with suppress(ValueError):
            return base64.b64decode(reply.stdout)
    raise AttachError("no_clipboard")


def _run(
    command: list[str], most: int, errors: int = subprocess.DEVNULL
) -> subprocess.CompletedProcess[bytes]:
    """Run a program with no terminal. Raises `AttachError` if it is slow, or prints over `most` bytes."""
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError:
        raise AttachError("no_clipboard") from None
    deadline = time.monotonic() + _TIME_LIMIT
    timer = threading.Timer(_TIME_LIMIT, _kill, [process])
    with process:
        assert process.stdout is not None
        try:
            timer.start()
            output = process.stdout.read(most + 1)
            if len(output) > most:
                raise AttachError("image_too_large")
            process.wait()
        finally:
            timer.cancel()
            _kill(process)
    if time.monotonic() >= deadline:
        raise AttachError("no_clipboard")
    return subprocess.CompletedProcess(command, process.returncode, output)


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is not None:
        return
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            # The whole process group is killed, because wl-paste's child would keep the pipe open.
            os.killpg(process.pid, signal.SIGKILL)
