import codecs
import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix

from askuser._model.settings import Settings, SettingsError
from askuser._presets import PRESETS, get_preset
from askuser._store.settings import Flags, Layers, default_settings_file

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "fixtures" / "config.toml").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("ASKUSER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    return tmp_path / "config.toml"


def layers(file=None, *, preset=None, variables=True, aliases=None, overrides=None):
    return Layers(
        preset=preset or {},
        file=file,
        variables=variables,
        variable_aliases=aliases or {},
        overrides=overrides or {},
    )


def message(*arguments, **options):
    with pytest.raises(SettingsError) as raised:
        layers(*arguments, **options).resolve()
    return str(raised.value)


def test_with_no_sources_or_no_file_the_defaults_hold(file):
    assert layers().resolve() == layers(file).resolve() == layers(os.devnull).resolve() == Settings()


def test_every_default_can_be_given_back_typed_or_as_text():
    defaults = Settings()._asdict()
    assert layers(overrides=defaults).resolve() == Settings()
    assert layers(overrides={key: str(value) for key, value in defaults.items()}).resolve() == Settings()


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_settings_are_valid(name):
    preset = get_preset(name).settings
    assert layers(preset=preset).resolve() == layers(overrides=preset).resolve()


def test_later_layers_win(file, monkeypatch):
    file.write_text("timeout = 2\nsettle_ms = 2\n\nesc_ms = 2\n")
    monkeypatch.setenv("ASKUSER_TIMEOUT", "3")
    monkeypatch.setenv("ASKUSER_SETTLE_MS", "3")
    preset = dict.fromkeys(["timeout", "settle_ms", "esc_ms", "max_questions"], 1)
    explained = layers(file, preset=preset, overrides=Flags(timeout="4")).explain()
    assert [explained[key] for key in [*preset, "plain"]] == [
        (4, "--set"),
        (3, "variable ASKUSER_SETTLE_MS"),
        (2, f"{file}, line 4"),
        (1, "preset"),
        (False, "default"),
    ]


def test_changes_are_seen_even_with_the_same_size_and_time(file, monkeypatch):
    live = layers(file)
    file.write_text("timeout = 1")
    assert live.resolve().timeout == 1
    before = file.stat()
    file.write_text("timeout = 2")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    monkeypatch.setenv("ASKUSER_PLAIN", "yes")
    assert live.resolve() == Settings(timeout=2, plain=True)
    file.unlink()
    assert live.resolve() == Settings(plain=True)


def test_a_bad_file_is_reported_until_it_is_mended(file):
    live = layers(file)
    file.write_text("timeout = 'x'")
    for _ in range(2):
        with pytest.raises(SettingsError):
            live.resolve()
    file.write_text("timeout = 5")
    assert live.resolve().timeout == 5


@pytest.mark.parametrize(
    ("name", "given", "key", "value"),
    [
        ("notifyOnAsk", "ON", "notify_on_ask", True),
        ("digit-advance", 0, "digit_advance", False),
        ("ENABLED", " no ", "enabled", False),
        ("maxQuestions", 3.0, "max_questions", 3),
        ("escape", "Stop", "escape", "stop"),
        ("timeout", "1.5", "timeout", 1.5),
        ("max_image_bytes", "3.75 MB", "max_image_bytes", 3_750_000),
        ("max_image_bytes", "2KiB", "max_image_bytes", 2048),
        ("max_image_bytes", "2_000", "max_image_bytes", 2000),
        ("max_image_bytes", "off", "max_image_bytes", 0),
        ("settle_ms", "0.25s", "settle_ms", 250),
        ("esc_ms", "30 ms", "esc_ms", 30),
        ("timeout", "30s", "timeout", 30),
        ("timeout", "5m", "timeout", 300),
        ("timeout", "1 Hour 30 min", "timeout", 5400),
        ("timeout", "500ms", "timeout", 0.5),
        *[("timeout", word, "timeout", 0) for word in ("off", "never", None)],
        *[("transcript", word, "transcript", None) for word in ("off", "Never", "disabled", "null", False)],
        ("transcript", os.devnull, "transcript", None),
    ],
)
def test_spellings(name, given, key, value):
    found = getattr(layers(overrides={name: given}).resolve(), key)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("plain", value) for value in (2, "", None, [])],
        *[("timeout", value) for value in (-1, "nan", "inf", True, "1,5", 10**400, "1h30", "2 months")],
        *[("max_questions", value) for value in (0, 1.5, True)],
        *[("transcript", value) for value in (True, "on", "toggle", 3, "C:\temp\new", "a\0")],
        *[("max_image_bytes", value) for value in ("-1 MB", "2,5 MB", "MB", "2 GB", "inf MB")],
        ("settle_ms", "toggle"),
        ("other", True),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_wrong_values(key, value):
    assert message(overrides={key: value}).startswith(f"code: {key} must be ")


def test_a_message_names_the_source_and_the_nearest_right_one(file, monkeypatch):
    assert message(overrides=Flags(escape="sned")) == (
        "--set: escape must be leave, stop, send or back, not 'sned'. Did you mean 'send'?"
    )
    assert "The settings are enabled, max_questions" in message(overrides={"zzz": 1})
    file.write_text("# helpLin = true\nplain = true\nhelpLin = true\n")
    assert message(file) == f"{file}, line 3: 'helpLin' is not a setting. Did you mean 'help_line'?"
    monkeypatch.setenv("ASKUSER_PLAIN", "ture")
    assert message().startswith("variable ASKUSER_PLAIN: plain must be true or false")
    assert message().endswith("Did you mean 'true'?")


def test_override_is_all_or_nothing(file):
    live = layers(file)
    with pytest.raises(SettingsError):
        live.override({"plain": True, "escape": "x"})
    file.write_text("not toml")
    with pytest.raises(SettingsError):
        live.override({"plain": True})
    file.unlink()
    assert live.resolve() == Settings()


def test_toggle_flips_what_is_in_force_once(file):
    file.write_text("enabled = false")
    live = layers(file, overrides=Flags(plain="toggle"))
    assert live.override({"enabled": "toggle"}) == live.resolve() == Settings(plain=True)
    assert live.override({"enabled": "toggle"}) == Settings(plain=True, enabled=False)


def test_aliases_lose_to_our_own_variables_and_all_can_be_switched_off(monkeypatch):
    aliases = {"CHATCLI_CHAT_ASK": "enabled"}
    monkeypatch.setenv("CHATCLI_CHAT_ASK", "false")
    monkeypatch.setenv("ASKUSER_ENABLED", "")
    assert not layers(aliases=aliases).resolve().enabled
    assert layers(aliases=aliases, variables=False).resolve().enabled
    monkeypatch.setenv("ASKUSER_ENABLED", "1")
    assert layers(aliases=aliases).resolve().enabled


@pytest.mark.parametrize("name", ["FOO", "", "API_KEY", "TRANSCRIPT_DIR", "TIMEOUT_MS", "DEBUG", "PRESET"])
def test_a_hosts_own_variable_is_left_alone(monkeypatch, name):
    monkeypatch.setenv(f"ASKUSER_{name}", "x")
    assert layers().resolve() == Settings()


@pytest.mark.parametrize(("typed", "meant"), [("ENABLE", "ENABLED"), ("PLIAN", "PLAIN"), ("ESC_M", "ESC_MS")])
def test_a_mistyped_variable_is_reported(monkeypatch, typed, meant):
    monkeypatch.setenv(f"ASKUSER_{typed}", "1")
    assert message() == f"variable ASKUSER_{typed}: this is not a setting. Did you mean ASKUSER_{meant}?"


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("utf-32", "\n")],
)
def test_the_file_as_people_save_it(file, encoding, newline):
    file.write_bytes(SAMPLE.replace("\n", newline).encode(encoding))
    assert layers(file).resolve() == Settings(
        escape="send",
        max_questions=3,
        help_line=True,
        timeout=90.5,
        max_image_bytes=1_000_000,
        transcript=str(file.parent / "home" / "asks" / "café.jsonl"),
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\nescape = stop\n", "this is not TOML: Unexpected character: 's' at line 2"),
        (rb'transcript = "C:\temp\new"', "line 1: transcript must be none or the path of a file, with /"),
        ('transcript = "café"'.encode("cp1252"), "line 1: the value of 'transcript' is not UTF-8"),
        (codecs.BOM_UTF16_LE + b"a", "utf-16"),
        (b"\n[askuser]\nplain = true", "line 2: settings stand at the top level"),
        (b"help_line = true\nhelpLine = false", "line 2: 'helpLine' sets help_line again"),
        (b"plain = true\nplain = false\n", '"plain" already exists'),
        (b"plain = 'toggle'", "line 1: plain must be true or false"),
        (b"plain = " + b"[" * 5000, "not TOML"),
        (b"#" * 2_000_000, "over 1 MiB"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_its_cause(file, content, words):
    file.write_bytes(content)
    assert message(file).startswith(str(file))
    assert words in message(file)


def test_a_legacy_code_page_is_harmless_in_a_comment(file):
    file.write_bytes("# café\nplain = true\n".encode("cp1252"))
    assert layers(file).resolve().plain


def test_a_folder_or_a_pipe_is_not_read(file):
    assert "ordinary file" in message(file.parent)
    if hasattr(os, "mkfifo"):
        os.mkfifo(file)
        assert "ordinary file" in message(file)


def test_relative_paths_stay_put_when_the_host_changes_folder(file, monkeypatch):
    file.write_text("transcript = 'a.jsonl'")
    monkeypatch.chdir(file.parent)
    from_file, from_code = layers(file.name), layers(overrides={"transcript": Path("a.jsonl")})
    monkeypatch.chdir(file.parent.parent)
    assert from_file.resolve() == from_code.resolve() == Settings(transcript=str(file.parent / "a.jsonl"))


@pytest.mark.parametrize("written", ["$HOME/asks.jsonl", "${HOME}/asks.jsonl", "~/asks.jsonl"])
def test_a_path_is_expanded(file, written):
    file.write_text(f"transcript = '{written}'")
    expected = Settings(transcript=str(file.parent / "home" / "asks.jsonl"))
    assert layers(file).resolve() == layers(overrides={"transcript": written}).resolve() == expected


def test_a_variable_that_is_not_set_never_names_a_new_folder(file):
    assert "$NO_SUCH, which is not set" in message(overrides={"transcript": "~/$NO_SUCH/a"})
    file.write_text("plain = true\ntranscript = '$NO_SUCH/a'")
    with pytest.warns(RuntimeWarning, match="line 2: .* so nothing is recorded"):
        assert layers(file).resolve() == Settings(plain=True)
    # 0.1.0 recorded into a folder of that very name.
    (file.parent / "$NO_SUCH").mkdir()
    (file.parent / "$NO_SUCH" / "a").touch()
    assert layers(file).resolve().transcript == str(file.parent / "$NO_SUCH" / "a")


def test_former_values_of_shortcuts_are_migrated(file, monkeypatch):
    preset = {"shortcuts": "pause"}
    file.write_text("shortcuts = 'auto'\nplain = true")
    assert layers(file).resolve() == Settings(plain=True)
    assert layers(file, preset=preset).explain()["shortcuts"] == ("pause", "preset")
    file.write_text("Shortcuts = 'Instant'")
    monkeypatch.setenv("ASKUSER_SHORTCUTS", "auto")
    assert layers(file).explain()["shortcuts"] == ("pause", f"{file}, line 1")


@pytest.mark.parametrize(
    ("platform", "folder"),
    [("linux", "home/.config"), ("darwin", "home/Library/Application Support"), ("win32", "local")],
)
def test_the_default_file(tmp_path, monkeypatch, platform, folder):
    if platform != "win32":
        if sys.platform == "win32":
            pytest.skip("needs POSIX paths")
        directories = {"linux": Unix, "darwin": MacOS}[platform]
        monkeypatch.setattr(platformdirs, "PlatformDirs", directories)
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    monkeypatch.setenv("XDG_CONFIG_HOME", "relative")
    assert default_settings_file() == tmp_path / folder / "askuser" / "config.toml"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert default_settings_file() == tmp_path / "askuser" / "config.toml"


def test_an_ask_with_no_settings_file_loads_no_parser_and_no_transcript(file):
    script = """
import sys, askuser, askuser.testing
tool = askuser.Tool(settings_file=sys.argv[1], frontend=askuser.testing.answers("because"))
assert "because" in tool.handle({"question": "Why?"}).text
print(*(name for name in sys.modules if name.startswith(("tomlkit", "platformdirs", "askuser._store."))))
"""
    loaded = subprocess.check_output([sys.executable, "-c", script, file], text=True)
    assert loaded.split() == ["askuser._store.settings"]


def test_the_manual_has_every_setting():
    manual = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [key for key in Settings._fields if f"| `{key}` |" not in manual] == []
