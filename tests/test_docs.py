import re
import runpy

import pytest

from tests.samples import PAGES, ROOT, samples

# The one that reads keys itself runs on a pty, in `tests/panel/`.
SAMPLES = {name: each for name, each in samples(calling_a_model=False).items() if "readkey()" not in each}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_runs(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sample.py").write_text(SAMPLES[name], "utf-8")
    runpy.run_path("sample.py", run_name="__main__")
    assert "Traceback" not in capsys.readouterr().err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci/run").read_text("utf-8")


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []
