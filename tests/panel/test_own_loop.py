import pytest

from tests.hosts import host
from tests.samples import samples

pytestmark = pytest.mark.pty


def test_the_manuals_own_loop_runs_on_a_pty(tmp_path):
    (source,) = [each for each in samples(calling_a_model=False).values() if "readchar.readkey()" in each]
    with host(tmp_path, source) as term:
        term.wait_for("› 1. Postgres")
        for key, shows in [("down", "› 2. SQLite"), ("enter", "● Questions for you")]:
            # readkey drops whatever comes before it is called.
            term.idle(1)
            term.press(key)
            term.wait_for(shows)
        assert term.finish() == 0
        assert [line.strip() for line in term.scrollback[1:]] == ["└ Which database?", "SQLite"]
