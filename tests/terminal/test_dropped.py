import base64
import os
import re
import shlex
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askuser._desktop import dropped_files as dropped
from askuser._desktop.dropped_files import Dropped, find_dropped, windows_path
from tests.clipboard_rig import png
from tests.examples import examples
from tests.wire.support import FIXTURES

LIMIT = 10_000
TEXT = Dropped([], None)
posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX names and files")


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))

    def make(name, content=b"words"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return path

    return make


def paths(text):
    return [Path(each.path) for each in find_dropped(text, LIMIT).attachments]


FORMS = {
    "bare": str,
    "padded": lambda path: f" {path} \r\n",
    "double quotes": lambda path: f'"{path}"',
    "PowerShell": lambda path: "& '" + str(path).replace("'", "''") + "'",
    "url": Path.as_uri,
    "url with a host": lambda path: path.as_uri().replace("file://", "file://localhost"),
    "home": lambda path: f"~/{path.name}",
    "relative": lambda path: f"./{path.name}",
    "up and down": lambda path: f"../{path.parent.name}/{path.name}",
}
NAMES = ["a.txt", "my notes (1).txt", "it's 100% #1 & $HOME.txt", "Shot 9.41\u202fAM 日本.txt"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", FORMS)
def test_each_way_of_writing_a_path(make, form, name):
    path = make(name)
    (file,) = find_dropped(FORMS[form](path), LIMIT).attachments
    assert (file.token, file.kind, file.path, file.data) == ("", "file", str(path), None)


@posix
@pytest.mark.parametrize("between", [" ", "\n", "\r", "\r\n"])
@pytest.mark.parametrize("write", [shlex.quote, lambda path: re.sub(r"([ ()'#&$])", r"\\\1", path)])
def test_several_files_as_a_shell_takes_them(make, write, between):
    files = [make(name) for name in NAMES]
    assert paths(between.join(write(str(file)) for file in files) + " ") == files


@posix
@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("a b", "'{}/a b'"),
        ("it's", r"'{}/it\'s'"),
        ("it's", r"'{}/it'\''s'"),
        ("\"it's", r"""$'{}/"it\'s'"""),
    ],
)
def test_a_file_as_vs_code_quotes_it(make, name, written):
    path = make(name)
    assert paths(written.format(path.parent)) == [path]


def test_several_files_as_windows_quotes_them(make):
    first, second = make("a b.txt"), make("c.txt")
    assert paths(f'"{first}" {second}') == [first, second]


def test_anything_else_in_the_paste_keeps_it_text(make):
    path = make("README")
    for text in [
        "README",
        "'README'",
        f"see {path}",
        f"{path} {path}x",
        f"{path}\nand more",
        str(path.parent),
    ]:
        assert find_dropped(text, LIMIT) == TEXT
    assert find_dropped(path.as_uri().replace("file://", "file://elsewhere"), LIMIT) == TEXT


@pytest.mark.parametrize(
    "text",
    ["", " \n", "''", "/a\0b", "/" + "x" * 5000, "'/a", "/a\\", "~/\ud800", "file:///%ff", "file:///%00"],
)
def test_odd_text_is_text(text):
    assert find_dropped(text, LIMIT) == TEXT


@pytest.mark.parametrize(
    ("content", "media_type"),
    [
        (png(), "image/png"),
        (b"\xff\xd8\xff\xe0" + bytes(30), "image/jpeg"),
        (b"GIF89a" + bytes(30), "image/gif"),
        (b"RIFF\x20\0\0\0WEBPVP8 " + bytes(30), "image/webp"),
    ],
    ids=["png", "jpeg", "gif", "webp"],
)
def test_an_image_is_known_by_its_bytes(make, content, media_type):
    path = make("picture.dat", content)
    (image,), reason = find_dropped(str(path), len(content))
    assert (image.kind, image.media_type, image.path, reason) == ("image", media_type, str(path), None)
    assert base64.b64decode(image.data) == content


@pytest.mark.parametrize(
    ("name", "content", "limit", "reason"),
    [
        ("a.png", png(), len(png()) - 1, "image_too_large"),
        ("a.png", png(), 0, "images_off"),
        ("a.BMP", b"BM" + bytes(30), LIMIT, "image_format"),
        ("a.png", b"<html>", LIMIT, "image_format"),
        ("a.wav", b"RIFF\0\0\0\0WAVE", LIMIT, None),
        ("a.txt", b"words", 0, None),
        ("empty.png", b"", LIMIT, None),
    ],
    ids=range(7),
)
def test_what_cannot_go_as_an_image_goes_as_a_file(make, name, content, limit, reason):
    path = make(name, content)
    (file,), why = find_dropped(str(path), limit)
    assert (file.kind, file.path, file.data, why) == ("file", str(path), None, reason)


@pytest.mark.parametrize("path", sorted((FIXTURES / "images").iterdir()), ids=lambda path: path.name)
def test_an_image_with_a_side_past_8000_pixels_goes_as_a_file(path):
    (attachment,), reason = find_dropped(str(path), LIMIT)
    assert (attachment.kind, reason) == (
        ("file", "image_too_large") if "8001" in path.name else ("image", None)
    )


def test_an_unreadable_file_goes_as_its_path(make, monkeypatch):
    path = make("a.png", png())

    def refuse(*_):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        (file,), _ = find_dropped(str(path), LIMIT)
    assert (file.kind, file.path) == ("file", str(path))


@posix
def test_only_regular_files_count(make, tmp_path):
    os.mkfifo("pipe.png")
    Path("loop").symlink_to("loop")
    Path("link").symlink_to(make("a.txt"))
    assert paths("./pipe.png") == paths("./loop") == paths("/dev/zero") == []
    assert paths("./link") == [tmp_path / "link"]


def test_a_long_paste_is_never_looked_up(make, monkeypatch):
    path = make("a")
    assert len(paths("./a " * 64)) == 64
    assert paths("./a " * 65) == []
    monkeypatch.setattr(dropped, "_existing_file", pytest.fail)
    assert paths(f"{path}\n" * 50_000) == []


@pytest.mark.parametrize(
    ("word", "opened"),
    [
        (r"C:\Users\me\a b.png", r"C:\Users\me\a b.png"),
        ("/C:/Users/me/a.png", r"C:\Users\me\a.png"),
        ("/c/Users/me/a.png", r"C:\Users\me\a.png"),
        ("/cygdrive/d/a.png", r"D:\a.png"),
        ("/code/a.png", r"\code\a.png"),
        ("c:/Users/me/a.png", r"c:\Users\me\a.png"),
        (r"\\?\C:\a.png", r"C:\a.png"),
        (r"\\wsl.localhost\Ubuntu\a.png", r"\\wsl.localhost\Ubuntu\a.png"),
        (r"\\server\share\a.png", None),
        ("//a/comment", None),
        (r"\\.\pipe\a", None),
    ],
)
def test_windows_paths(word, opened):
    assert windows_path(word) == opened


@posix
def test_a_windows_path_dropped_on_wsl(monkeypatch):
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    monkeypatch.setattr(Path, "is_file", lambda path: str(path) == "/mnt/c/My Files/a.txt")
    assert paths(r'"C:\My Files\a.txt"') == [Path("/mnt/c/My Files/a.txt")]


def test_any_paste_gives_text_or_existing_files(make):
    path = make("a b")
    pieces = st.sampled_from([str(path), "./a\\ b", "file://", "~/", "& ", *"'\"\\ \n\0%/.\ud800"])

    @examples(300)
    @given(st.lists(pieces, max_size=6).map("".join))
    def check(text):
        assert all(found.samefile(path) for found in paths(text))

    check()
