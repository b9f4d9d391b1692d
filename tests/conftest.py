import os
import sys
import uuid

import pytest
from hypothesis import HealthCheck, settings

# Hundreds of tests start a process, and each would compile askuser anew if no bytecode were kept.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_addoption(parser):
    parser.addoption(
        "--pty-sample", metavar="K/N", help="a quick run that also has the Kth of every N pty tests"
    )


def pytest_configure(config):
    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        max_examples=20 if _is_quick(config) else 100,
    )
    settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A pty test mostly waits, so `-n auto` starts more workers than there are cores."""
    if config.option.markexpr == "not pty" or "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ:
        return None
    cores = os.cpu_count() or 1
    return cores + (1 if _is_quick(config) else 3)


def _is_quick(config):
    """A quick run tries a fifth as many examples of each property."""
    return config.option.markexpr == "not pty" or config.getoption("--pty-sample", None)


def pytest_ignore_collect(collection_path):
    if sys.platform == "win32" and collection_path.suffix == ".py":
        source = collection_path.read_text(encoding="utf-8")
        return any(f"tests.{rig} import" in source for rig in ("rig", "tmux", "hosts")) or None
    return None


def pytest_collection_modifyitems(config, items):
    if sample := config.getoption("--pty-sample"):
        position, step = map(int, sample.split("/"))
        on_a_pty = [item for item in items if item.get_closest_marker("pty")]
        left_out = set(on_a_pty) - set(on_a_pty[position - 1 :: step])
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def pytest_runtest_setup(item):
    """The rig refuses an unmarked test, so that `-m "not pty"` stays quick."""
    runs_apart = item.path.parent.name in item.config.getini("norecursedirs")
    if runs_apart or item.get_closest_marker("pty"):
        os.environ.pop("TEST_LACKS_PTY_MARKER", None)
    else:
        os.environ["TEST_LACKS_PTY_MARKER"] = "1"


@pytest.fixture(autouse=True)
def _no_settings_of_the_developer(monkeypatch, tmp_path_factory):
    for name in [name for name in os.environ if name.startswith(("ASKUSER_", "CHATCLI_"))]:
        monkeypatch.delenv(name)
    # The folder is only named, because making a `tmp_path` for each of thousands of tests takes seconds.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / f"config-{uuid.uuid4()}"))
