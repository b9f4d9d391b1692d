import os
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "pty: runs a program on a terminal, and so takes a second or more")


def pytest_runtest_setup(item):
    """The rig refuses an unmarked test, so that `-m "not pty"` stays quick."""
    runs_apart = item.path.parent.name in item.config.getini("norecursedirs")
    if runs_apart or item.get_closest_marker("pty"):
        os.environ.pop("TEST_LACKS_PTY_MARKER", None)
    else:
        os.environ["TEST_LACKS_PTY_MARKER"] = "1"


def pytest_ignore_collect(collection_path):
    if sys.platform == "win32" and collection_path.suffix == ".py":
        source = collection_path.read_text(encoding="utf-8")
        return any(f"tests.{rig} import" in source for rig in ("rig", "tmux", "hosts")) or None
    return None


@pytest.fixture(autouse=True)
def _no_settings_of_the_developer(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("ASKUSER_", "CHATCLI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config-home"))
