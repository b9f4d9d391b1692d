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
    ("preset", "keys", "sent"),
    [("native", [*"1 x", "enter"], [[], "1 x"]), ("pi", ["2"], [["SQLite"], None])],
)
def test_readchars_own_key_source_is_known_to_be_a_person(tmp_path, preset, keys, sent):
    source = f"""
    import readchar
    answer = askuser.ask(DATABASE, preset={preset!r}, read_key=readchar.readkey).answers[0]
    report([answer.selected, answer.text])
    """
    with host(tmp_path, source) as term:
        answer_slowly(term, keys)
        assert term.report() == sent
