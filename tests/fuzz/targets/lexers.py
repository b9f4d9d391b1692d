"""Every lexer that askuser uses, on input that makes regular expressions backtrack.

Such input is one short unit repeated many times. In a fuzzed input, the first byte picks the language,
and the rest is what comes before the repeats, a NUL, and the unit.
"""

import time
from functools import cache, partial

from askuser._view.content.code import code_lines
from askuser._view.content.fences import HIGHLIGHTED, Part
from askuser._view.content.languages import LEXERS
from askuser._view.rows import text_of
from tests.view.texts import AWKWARD_CODE, repeated_code

LANGUAGES = sorted(set(LEXERS.values()))
SEEDS = [bytes([index]) + "\0".join(each).encode() for index, each in enumerate(AWKWARD_CODE)]
WORDS = [unit for _, unit in AWKWARD_CODE]
WORDS += ["class ", "def ", "import ", "fun ", "public ", "function ", "FROM ", "RUN ", "<script>", "#if "]
SIZE = HIGHLIGHTED // 10
MOST_SECONDS = 1


def fenced(code, language):
    return Part(code, language, highlighted=HIGHLIGHTED)


def run(part):
    return "\n".join(map(text_of, code_lines(part))) == part.text


def seconds(part):
    started = time.process_time()
    assert run(part), "highlighting changed the text"
    return time.process_time() - started


def check(data):
    before, _, unit = data[1:40].decode(errors="replace").rpartition("\0")
    language = LANGUAGES[sum(data[:1]) % len(LANGUAGES)]
    part = fenced(repeated_code(before, unit or "a", SIZE), language)
    # The first run may include loading the lexer.
    assert seconds(part) < MOST_SECONDS / 5 or seconds(part) < MOST_SECONDS / 5, language


@cache
def slowest_unit(language):
    run(fenced("a", language))
    return max(AWKWARD_CODE, key=lambda each: seconds(fenced(repeated_code(*each, SIZE), language)))


def slowest_input(language, size):
    return fenced(repeated_code(*slowest_unit(language), size), language)


SHAPES = {f"{each}, on its slowest input": partial(slowest_input, each) for each in LANGUAGES}
PAST_LIMITS = {}
