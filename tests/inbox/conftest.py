import tempfile
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def box(monkeypatch, _no_settings_of_the_developer):
    """The inbox's folder. A `tmp_path` could be too long for the address of a socket."""
    with tempfile.TemporaryDirectory() as parent:
        monkeypatch.setenv("ASKUSER_INBOX_FOLDER", str(Path(parent, "box")))
        yield Path(parent, "box")
