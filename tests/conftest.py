import os
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
