"""Two seeded people: one types a sentence and never looks, and one means each key.

`python -m tests.panel.typists 10000` prints the counts for that many of each.
"""

import random
import re
import sys
from collections import Counter
from itertools import accumulate

from askuser._presets import PRESETS
from tests.panel.timed import TimedPerson, key_of

FIRST_WORDS = [
    "use",
    "keep",
    "just",
    "no",
    "not",
    "never",
    "neither",
    "nginx",
    "k8s",
    "know",
    "1500",
    "2",
    "12",
    "3",
    "1st",
    "2nd",
    "4k",
    "8080",
    "?",
    "/tmp",
    "drop",
    "I",
    "ok",
    "漢字",
]
LATER_WORDS = [
    "mysql",
    "8",
    "it",
    "the",
    "2",
    "1",
    "but",
    "later",
    "and",
    "no",
    "just",
    "80",
    "k",
    "or",
    "3",
    "?",
    "please",
    "next",
    "/",
    "12",
]


def any_call(rng):
    def question(number):
        count = rng.choice([0, 2, 3, 3, 3, 4, 14])
        return {
            "question": f"Question {number}?",
            "options": [f"Option {row}" for row in range(count)],
            "multiSelect": rng.random() < 0.25,
            "other": rng.random() < 0.8,
        }

    return [question(number) for number in range(rng.choice([1, 1, 1, 2, 3]))]


def type_a_sentence(seed):
    """What went wrong, if anything; and which limit in `docs/limits.md` the sentence runs into, if any."""
    rng = random.Random(seed)
    sentence = " ".join([rng.choice(FIRST_WORDS), *rng.choices(LATER_WORDS, k=rng.randint(1, 5))]) + "\n"
    pace = rng.uniform(0.07, 0.22)
    gaps = [pace * rng.lognormvariate(0, 0.4) for _ in sentence]
    for at in range(1, len(sentence)):
        # People pause between words, on either side of the space.
        if (sentence[at - 1] == " " and rng.random() < 0.2) or (
            sentence[at] in " \n" and rng.random() < 0.08
        ):
            gaps[at] += rng.uniform(0.3, 3)
    begins = rng.choice(["before", "at", "after", "after"])
    gaps[0] = {"before": -rng.uniform(0, sum(gaps[1:])), "at": rng.uniform(0, 0.39), "after": 2}[begins]
    times = list(accumulate(gaps))
    early = sum(time < 0 for time in times)
    person = TimedPerson(
        any_call(rng), rng.choice(list(PRESETS)), before=sentence[:early], plain=rng.random() < 0.15
    )
    if begins == "after" and not person.state.plain and person.state.question.options:
        person.wait().press(*["down"] * rng.choice(person.state.rows))
    start = person.now
    limit = limit_of(person.state, sentence, gaps, early if begins != "after" else None)
    for character, time in zip(sentence[early:], times[early:], strict=True):
        person.wait(start + time - person.now).do(key_of(character))
    outcome = person.wait().panel.cancel()
    kept = [outcome.typed_ahead, *outcome.unsent]
    kept += [text for answer in outcome.answers for text in (answer.text, answer.note) if text]
    if any(person.chosen):
        return "took an option", limit
    return None if any(sentence.strip() in text for text in kept) else "lost characters", limit


def limit_of(state, sentence, gaps, early):
    """Judged from the sentence and its timing alone, never from what the panel did."""
    if early is not None:
        lone = (found.start() for found in re.finditer("[1-9]", sentence) if found.start() >= max(1, early))
        return (
            "a digit between two pauses"
            if any(gaps[at] >= 0.4 and gaps[at + 1] >= 0.7 for at in lone)
            else None
        )
    if not state.question.options and sentence[0] != "?":
        return None
    keys = re.match(r"[1-9jkn?/ ]*", sentence).end()
    if sentence[keys:] == "\n":
        return "nothing but keys"
    if any(gap >= 0.3 for gap in gaps[1 : keys + 1]):
        return "a pause after a key"
    if sentence[0] == "/" and len(state.question.options) > 9:
        return "the filter's key"
    return "a key and then a word" if re.match("nginx|4k", sentence) and gaps[1] >= 0.12 else None


def mean_each_key(seed):
    """What a person chose, with keys at least 150 ms apart; and what was sent."""
    rng = random.Random(seed)
    preset, pace = rng.choice(list(PRESETS)), rng.choice([0.15, 0.15, 0.3, 0.6, 1.5])
    person = TimedPerson(any_call(rng), preset).wait(rng.uniform(0.45, 3))

    def press(*keys):
        for key in keys:
            person.press(key, gap=pace if pace == 0.15 else pace * rng.uniform(0.6, 1.4))

    def move_to(row):
        # Letters are text in an editor, and unipi opens one as soon as the mark is on its row.
        down, up = rng.choice([("down", "up"), ("j", "k"), ("ctrl+n", "ctrl+p")])
        press(*[down] * (row - person.state.mark), *[up] * (person.state.mark - row))

    def press_number(row, count):
        if count > 9:
            # One number is kept apart from the last by a pause, or 1 and 2 would be 12.
            person.wait(1).type(str(row + 1), gap=min(pace, 0.6))
        else:
            press(str(row + 1))
        if row == 0 and count > 9:
            person.wait(1)

    meant = []
    for question in person.state.ask.questions:
        person.wait(0.12 if pace > 0.15 else 0)
        count = len(question.options)
        if not count or (question.takes_text and rng.random() < 0.25):
            text = rng.choice(["DuckDB", "use mysql 8", "keep 2", "no"])
            if count:
                press(*["down"] * count, *rng.choice([[], [] if preset == "unipi" else ["enter"]]))
            person.type(text, gap=rng.choice([0.15, 0.2]))
            press("enter")
            meant.append([text])
            continue
        rows = sorted(rng.sample(range(count), rng.randint(1, min(3, count)) if question.multi_select else 1))
        by_number = rng.random() < 0.5
        for row in rows:
            if by_number:
                press_number(row, count)
            else:
                move_to(row)
                press(*["space"] * question.multi_select)
        if question.multi_select or not by_number or rows[0] >= 9:
            press("enter")
        meant.append([question.options[row].label for row in rows])
    person.wait(0.12 if pace > 0.15 else 0)
    if person.is_open and person.state.confirming:
        press(rng.choice(["enter", "1"]))
    return meant, None if person.wait().is_open else person.sent


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]))
    for (fault, limit), count in sorted(Counter(map(type_a_sentence, seeds)).items(), key=str):
        print(f"typist: {count:6} {fault or 'whole'}, {limit or 'within no limit'}")
    print(
        "deliberate:",
        sum(meant != sent for meant, sent in map(mean_each_key, seeds)),
        "did not get their choice",
    )
