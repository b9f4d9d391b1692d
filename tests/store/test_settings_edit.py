import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import tomlkit

from askuser._model.settings import SettingsError
from askuser._store import settings_edit
from askuser._store.settings_edit import store_setting, unset_setting

SAMPLE = (Path(__file__).parents[2] / "fixtures" / "config.toml").read_text(encoding="utf-8")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config.toml"


def store(file, key, value, **preset):
    if value is None:
        unset_setting(file, key)
    else:
        store_setting(file, key, value, preset=preset)


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r\n")],
)
def test_nothing_but_the_value_changes(file, encoding, newline):
    file.write_bytes(SAMPLE.replace("\n", newline).encode(encoding))
    store(file, "escape", "back")
    store(file, "max_questions", "2")
    store(file, "notifyOnAsk", "on")
    expected = SAMPLE.replace('"send"', '"back"').replace("= 3", "= 2") + "notify_on_ask = true\n"
    assert file.read_bytes() == expected.replace("\n", newline).encode(encoding)


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("# only", "plain", "on", "# only\nplain = true\n"),
        ("ascii = true # why", "plain", "on", "ascii = true # why\nplain = true\n"),
        ('escape = "x" # why\n', "escape", "stop", 'escape = "stop" # why\n'),
        ("", "timeout", "5m", "timeout = 300\n"),
        ("", "transcript", "$HOME/a", 'transcript = "$HOME/a"\n'),
        ("timeout = 'x'\n", "plain", "on", "timeout = 'x'\nplain = true\n"),
        ("helpLine = 1\nhelp_line = 0 # why\n", "help_line", "off", "helpLine = false\n# why\n"),
        ("  'plain'  =  true\n", "plain", "toggle", "  'plain'  =  false\n"),
        ("timeout = 'x'\nplain = 'on'\n", "plain", "toggle", "timeout = 'x'\nplain = false\n"),
        ("", "max_questions", "none", 'max_questions = "none"\n'),
        ("", "transcript", '~/a "b"\\c', 'transcript = "~/a \\"b\\"\\\\c"\n'),
        ("# a\nplain = true # b\nascii = true\n", "plain", None, "# a\n# b\nascii = true\n"),
        ("plian = true\nascii = true\n", "plian", None, "ascii = true\n"),
        ("ascii = true\n", "plain", None, "ascii = true\n"),
    ],
)
def test_edits(file, before, key, value, after):
    file.write_bytes(before.encode())
    store(file, key, value)
    assert file.read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("before", "key", "value"),
    [
        ("plain = true\n", "plian", "on"),
        ("plain = true\n", "plian", None),
        ("plain = true\n", "escape", "toggle"),
        ("plain = 'x'\n", "plain", "toggle"),
        ("not toml\n", "plain", "on"),
        ("escape = stop\n", "plain", "on"),
        ("[plain]\n# why\na = 1\n", "plain", "on"),
        ("plain.a = 1\nascii = true\nplain.b = 1\n", "plain", "on"),
        ("plain = [\n # why\n]\n", "plain", "on"),
        ("", "transcript", "~/\udcff"),
    ],
    ids=ascii,
)
def test_a_refused_edit_leaves_the_file_alone(file, before, key, value):
    file.write_text(before)
    with pytest.raises(SettingsError):
        store(file, key, value)
    assert file.read_text() == before


@pytest.mark.parametrize("old", ["'a'", '"a"', "'''a'''", "3"])
@pytest.mark.parametrize("path", ["~/it's", '~/"a"\\new', "~/#日本"])
def test_a_stored_path_reads_back_whatever_quotes_the_old_one_had(file, old, path):
    file.write_text(f"transcript = {old}")
    store(file, "transcript", path)
    assert tomlkit.parse(file.read_bytes()) == {"transcript": path}


def test_toggle_starts_from_the_preset_and_folders_are_made(tmp_path):
    file = tmp_path / "a" / "b" / "config.toml"
    store(file, "enabled", "toggle", enabled=False)
    store(file, "digit_advance", "toggle")
    assert file.read_text() == "enabled = true\ndigit_advance = false\n"


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX links and modes")
def test_a_symlink_and_the_mode_are_kept(file, tmp_path):
    target = tmp_path / "dotfiles" / "askuser.toml"
    target.parent.mkdir()
    target.write_text("")
    target.chmod(0o640)
    file.symlink_to(target)
    store(file, "plain", "on")
    assert file.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("plain = true\n", 0o640)
    assert list(target.parent.iterdir()) == [target]


def test_a_full_disk_leaves_the_old_file_and_no_draft(file, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    file.write_text("plain = false\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        store(file, "plain", "on")
    assert file.read_text() == "plain = false\n"
    assert {each.name for each in file.parent.iterdir()} == {"config.toml", ".config.toml.lock"}


def test_a_writer_that_never_finishes_gets_a_message(file, monkeypatch):
    monkeypatch.setattr(settings_edit, "_LOCK_WAIT_SECONDS", 0.05)
    with settings_edit._sole_writer(file), pytest.raises(SettingsError, match="another process"):
        store(file, "plain", "on")


def test_a_reader_that_has_the_file_open_only_delays_the_change(file):
    file.touch()
    closing = threading.Timer(0.2, file.open("rb").close)
    closing.start()
    store(file, "plain", "on")
    closing.join()
    assert file.read_text() == "plain = true\n"


def test_processes_at_once_lose_no_change(file):
    script = """
import sys; from pathlib import Path; from askuser._store.settings_edit import _sole_writer, store_setting
file, key = Path(sys.argv[1]), sys.argv[2]
print(flush=True); sys.stdin.read()
for number in range(1, 26):
    store_setting(file, key, str(number), preset={})
    with _sole_writer(file):
        assert f"{key} = {number}\\n" in file.read_text()
"""
    keys = ["timeout", "settle_ms", "esc_ms", "max_questions"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", script, file, key], **pipes) for key in keys]
    for writer in writers:
        with writer.stdout:
            writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 4
    assert set(file.read_text().splitlines()) == {f"{key} = 25" for key in keys}
