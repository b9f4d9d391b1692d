import os
import sys
import tempfile

import pytest

from askuser._desktop import editor_program
from askuser._desktop.editor_program import edited

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in editors are shell scripts")


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))

    def install(name, command, body='for file; do :; done; printf %s "$*" | sed "s| *$file||" > "$file"'):
        """By default the editor saves its own arguments."""
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("VISUAL", command)

    return install


@pytest.mark.parametrize(
    ("name", "command", "arguments"),
    [
        ("x", "~/x -u ~/rc", "-u {}/rc"),
        ("x", "$HOME/x ./a", "./a"),
        ("my x", '"${HOME}/my x" -n', "-n"),
        ("code", "~/code -n", "-n --wait"),
        ("code", "~/code --wait", "--wait"),
        ("subl", "~/subl -w", "-w"),
    ],
)
def test_the_command_that_is_run(install, tmp_path, name, command, arguments):
    install(name, command)
    assert edited("draft", None, bool, "") == arguments.format(tmp_path)


@pytest.mark.parametrize("command", ["~nobody-has-this-name/x", "'x"])
def test_a_command_that_cannot_be_read_is_a_failed_editor(install, command):
    install("x", command)
    assert edited("draft", None, bool, "") is None


@pytest.mark.parametrize(
    ("body", "waits"),
    [("", True), ("exit 1", False), ('echo new > "$1"', False), ('touch -t 200001010000 "$1"', False)],
)
def test_only_an_editor_that_succeeds_without_saving_is_waited_for(install, monkeypatch, body, waits):
    waited = []
    monkeypatch.setattr(editor_program, "_AT_ONCE", 60)
    monkeypatch.setattr(editor_program, "wait_for_enter", lambda message, *_: waited.append(message))
    install("x", "~/x", body)
    edited("draft", None, bool, "Save it.")
    assert waited == ["Save it."] * waits


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_text_as_an_editor_saves_it(install, tmp_path, encoding):
    (tmp_path / "saved").write_bytes("a\0café\r\n日本\r\n".encode(encoding))
    install("x", "~/x", 'cp ~/saved "$1"')
    assert edited("draft", None, bool, "") == "a\0café\n日本"


def test_a_swap_file_that_cannot_be_deleted_costs_no_text(install, tmp_path, monkeypatch):
    def unlink(path, unlink=os.unlink, **options):
        if str(path).endswith(".swp"):
            raise PermissionError(13, "The file is being used by another process")
        unlink(path, **options)

    install("x", "~/x", 'echo saved > "$1"; touch "$1.swp"')
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "unlink", unlink)
    assert edited("draft", None, bool, "") == "saved"
    assert [path.name for path in tmp_path.glob("askuser-*/*")] == ["answer.txt.swp"]
