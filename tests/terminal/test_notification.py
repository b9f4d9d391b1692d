import pytest

import askuser
from askuser._terminal.output.notification import notification


@pytest.mark.parametrize(
    ("variables", "command"),
    [
        ({}, "9;Hi (api): This; or that?"),
        ({"TERM_PROGRAM": "vscode", "VTE_VERSION": "7006"}, "99;;Hi (api): This; or that?"),
        ({"KONSOLE_VERSION": "250400"}, "777;notify;Hi (api);This, or that?"),
        ({"VTE_VERSION": "7006"}, "777;notify;Hi (api);This, or that?"),
        ({"TERM": "rxvt-unicode-256color"}, "777;notify;Hi (api);This, or that?"),
        ({"TERM_PROGRAM": "WezTerm", "VTE_VERSION": "7006"}, "9;Hi (api): This; or that?"),
    ],
)
def test_each_terminal_gets_one_notification_that_it_reads(monkeypatch, variables, command):
    monkeypatch.setattr("os.environ", variables)
    read = askuser.Tool().read
    assert notification("Hi", read({"question": "This; or that?"}), "/src/api") == f"\x1b]{command}\a\a"
    hostile = notification("Hi", read({"question": "a\x07\x1b]0;b\x9c\nc"}))
    assert hostile[1:-2].isprintable()


def test_a_notification_names_the_asker_the_project_and_the_question(monkeypatch, tmp_path):
    monkeypatch.setattr("os.environ", {})
    (project := tmp_path / "shop\x1b").mkdir()
    monkeypatch.chdir(project)
    call = askuser.Tool().read({"question": "Ship it?"}, asker="reviewer " * 50)
    assert notification("Hi", call) == "\x1b]9;Hi (reviewer reviewer revie…, shop␛): Ship it?\a\a"
    project.rmdir()
    assert "Ship it?" in notification("Hi", call)
