import tracemalloc

from askuser._panel.events import Paste
from tests.person import NAME, Person


def test_small_edits_after_a_large_paste_keep_no_copies_of_it():
    size = 1_000_000
    person = Person(NAME)
    person.deliver(Paste("word " * (size // 5)))
    tracemalloc.start()
    try:
        for _ in range(25):
            for key in ("x", "y", "backspace"):
                person.panel.press(key)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (len(person.state.edits), kept < 2 * size) == (51, True)
