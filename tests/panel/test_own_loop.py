import pytest

from tests.hosts import host
from tests.samples import samples

pytestmark = pytest.mark.pty


def answer_slowly(term, keys):
    term.wait_for("› 1. Postgres")
    for key in keys:
        # readkey drops whatever comes before it is called.
        term.idle(0.5)
        term.press(key)


@pytest.mark.parametrize(("keys", "answer"), [(["down", "enter"], "SQLite"), ([*"1 x", "enter"], "“1 x”")])
def test_the_manuals_own_loop_runs_on_a_pty(tmp_path, keys, answer):
    (source,) = [each for each in samples(calling_a_model=False).values() if "readchar.readkey()" in each]
    with host(tmp_path, source) as term:
        answer_slowly(term, keys)
        assert term.finish() == 0
        assert (term.scrollback[0][:17], term.scrollback[1:]) == ("● Which database?", [f"  → {answer}"])


@pytest.mark.parametrize(
    ("shortcuts", "keys", "sent"),
    [("enter", [*"1 x", "enter"], [[], "1 x"]), ("pause", ["2"], [["SQLite"], None])],
)
def test_readchars_own_key_source_gets_the_same_rules(tmp_path, shortcuts, keys, sent):
    source = f"""
    import readchar
    settings = dict(shortcuts={shortcuts!r})
    answer = askuser.ask(DATABASE, settings=settings, read_key=readchar.readkey).answers[0]
    report([answer.selected, answer.text])
    """
    with host(tmp_path, source) as term:
        answer_slowly(term, keys)
        assert term.report() == sent
