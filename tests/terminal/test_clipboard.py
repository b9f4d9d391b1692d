import base64
import os
import sys
from unittest.mock import Mock, call

import pytest

from askuser._desktop import clipboard as module
from askuser._desktop.clipboard import read_image
from askuser._desktop.effects import run_desktop_effect
from askuser._desktop.images import AttachError
from askuser._panel.effect import Effect
from tests.clipboard_rig import clipboard, png  # noqa: F401

LIMIT = 3_750_000
JPEG = b"\xff\xd8\xff\xe0" + bytes(range(256))


def reason(limit=LIMIT):
    with pytest.raises(AttachError) as raised:
        read_image(limit)
    return raised.value.reason


def content(limit=LIMIT):
    return base64.b64decode(read_image(limit).data)


class TestRealClipboard:
    @pytest.fixture
    def board(self, request):
        return request.getfixturevalue("clipboard")

    @pytest.mark.parametrize("side", [8, 1100])
    def test_the_bytes_arrive_identical(self, board, side):
        board.put(png(side))
        image = read_image(LIMIT)
        assert (image.token, image.kind, image.media_type, image.path) == ("", "image", "image/png", None)
        assert base64.b64decode(image.data) == png(side)

    def test_the_limit_is_exact_and_the_clipboard_survives_a_refusal(self, board):
        image = png(700)
        board.put(image)
        assert reason(100) == "image_too_large"
        assert reason(len(image) - 1) == "image_too_large"
        assert content(len(image)) == image

    def test_the_bytes_decide_the_type(self, board):
        board.put(JPEG, "image/png")
        assert read_image(LIMIT).media_type == "image/jpeg"

    def test_what_is_no_usable_image(self, board):
        assert reason() == "no_image"
        board.put(b"words", "text/plain")
        assert reason() == "no_image"
        board.put(b"BM" + bytes(50), "image/bmp")
        assert reason() == "image_format"
        board.put(b"words", "image/png")
        assert reason() == "image_format"

    def test_images_off(self, board):
        board.put(png())
        assert reason(0) == "images_off"


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are scripts")
class TestStandInPrograms:
    @pytest.fixture
    def install(self, tmp_path, monkeypatch):
        monkeypatch.setenv("PATH", str(tmp_path))
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"):
            monkeypatch.delenv(name, raising=False)

        def install(name, body, variable=None):
            program = tmp_path / name
            start = f"#!{sys.executable} -S\nimport os, sys, time\nout = sys.stdout.buffer.write\n"
            program.write_text(start + body, encoding="utf-8")
            program.chmod(0o755)
            if variable:
                monkeypatch.setenv(variable, "stand-in")

        return install

    @staticmethod
    def offering(fetch):
        return (
            "if {'--list-types', 'TARGETS'} & set(sys.argv): out(b'text/html\\nimage/bmp\\nimage/png\\n')\n"
            f"elif sys.argv[-1] == 'image/png':\n  {fetch}"
        )

    def test_no_display_or_no_program(self, install, monkeypatch):
        assert reason() == "no_clipboard"
        monkeypatch.setenv("DISPLAY", "stand-in")
        assert reason() == "no_clipboard"

    def test_wayland(self, install):
        fetch = f"out({png()!r} + (b'' if '--no-newline' in sys.argv else b'\\n'))"
        install("wl-paste", self.offering(fetch), "WAYLAND_DISPLAY")
        assert content() == png()

    def test_a_wayland_server_that_is_gone_gives_way_to_x(self, install):
        install("wl-paste", "sys.exit('Failed to connect to a Wayland server')", "WAYLAND_DISPLAY")
        assert reason() == "no_clipboard"
        install("xclip", self.offering(f"out({png()!r})"), "DISPLAY")
        assert content() == png()

    def test_half_an_image_is_not_attached(self, install):
        install("xclip", self.offering(f"out({png()[:40]!r}); sys.exit(1)"), "DISPLAY")
        assert reason() == "no_image"

    def test_endless_output_is_cut_short(self, install):
        install("xclip", self.offering("while True: out(bytes(65536))"), "DISPLAY")
        assert reason() == "image_too_large"

    def test_a_program_that_hangs_is_ended_with_its_child(self, install, monkeypatch):
        monkeypatch.setattr(module, "_TIME_LIMIT", 0.5)
        install("wl-paste", "os.fork(); time.sleep(600)", "WAYLAND_DISPLAY")
        assert reason() == "no_clipboard"

    def test_the_program_is_kept_from_the_terminal(self, install, capfd):
        fetch = (
            f"assert os.getsid(0) != {os.getsid(0)} and os.path.samestat(os.fstat(0), os.stat(os.devnull)); "
            f"print('noise', file=sys.stderr); out({png()!r})"
        )
        install("xclip", self.offering(fetch), "DISPLAY")
        assert content() == png()
        assert capfd.readouterr() == ("", "")

    def test_macos(self, install, monkeypatch):
        monkeypatch.setattr(sys, "platform", "darwin")
        install("osascript", f"out('«data PNGf{png().hex().upper()}»\\n'.encode())")
        assert content(len(png())) == png()
        assert reason(len(png()) - 1) == reason(20) == "image_too_large"
        install("osascript", "sys.exit('execution error: (-1700)')")
        assert reason() == "no_image"

    def test_a_file_copied_in_finder_is_pasted_in_place_of_its_icon(self, install, monkeypatch):
        monkeypatch.setattr(sys, "platform", "darwin")
        reply = "out(({!r} if 'furl' in sys.argv[-1] else '«data PNGf" + png().hex() + "»\\n').encode())"
        install("osascript", reply.format("/Users/me/café 1.png\n"))
        panel = Mock()
        run_desktop_effect(panel, Effect("read_clipboard"), LIMIT)
        install("osascript", reply.format(""))
        run_desktop_effect(panel, Effect("read_clipboard"), LIMIT)
        assert panel.finish_effect.mock_calls == [
            call("/Users/me/café 1.png"),
            call(attachments=[read_image(LIMIT)]),
        ]

    def test_powershell(self, install):
        install("powershell.exe", f"out({base64.b64encode(png())!r})", "WSL_DISTRO_NAME")
        assert content(len(png())) == png()
        assert reason(len(png()) - 1) == reason(20) == "image_too_large"
        install("powershell.exe", "")
        assert reason() == "no_image"
        install("powershell.exe", "sys.exit(1)")
        assert reason() == "no_clipboard"
