"""A real panel on a terminal, raced against `Asking.answer`."""

import pytest

from tests.hosts import host

pytestmark = pytest.mark.pty

# The program plays the person too, on a terminal of its own, so that a race takes milliseconds.
RACES = """
    import random, re, termios
    keys, screen = os.openpty()
    os.dup2(screen, 0)
    shown, heard, was_first = bytearray(), [], []
    panel_is_up = threading.Event()

    def watch():
        while chunk := os.read(keys, 1 << 16):
            shown.extend(chunk)
            if "╰".encode() in chunk:
                panel_is_up.set()

    def press():
        if panel_is_up.wait(0.05):
            time.sleep(key_delay)
            os.write(keys, b"\\r")

    def answer(asking):
        if not is_early:
            panel_is_up.wait(5)
        time.sleep(answer_delay)
        chosen = askuser.Answer.to(asking.call.questions[0], "SQLite")
        was_first.append(asking.answer(askuser.Outcome.sent(asking.call, [chosen]), via="phone"))

    def on_open(asking):
        racers[:] = threading.Thread(target=press), threading.Thread(target=answer, args=[asking])
        for racer in racers:
            racer.start()

    tool = askuser.Tool(
        console=Console(file=open(screen, "w", encoding="utf-8")),
        settings={"transcript": "asked.jsonl", "settle_ms": 0},
        on_open=on_open,
        on_outcome=heard.append,
    )
    ways = [
        tool.handle,
        lambda call: asyncio.run(tool.handle_async(call)),
        lambda call: tool.result(call, tool.open(call).wait()),
    ]
    threading.Thread(target=watch, daemon=True).start()
    results, racers = [], []
    for seed in range(500):
        chance = random.Random(seed)
        is_early = chance.random() < 0.2
        key_delay, answer_delay = chance.uniform(0, 0.003), chance.uniform(0, 0.005)
        results.append(chance.choice(ways)(tool.read({**DATABASE, "question": f"Race {seed}?"})))
        for racer in racers:
            racer.join()
        os.write(screen, f"<end {seed}>\\n".encode())
        while f"<end {seed}>".encode() not in shown[-200:]:
            time.sleep(0.0005)
        termios.tcflush(screen, termios.TCIFLUSH)
        panel_is_up.clear()

    text = re.sub(r"\\x1b\\[[0-9;?]*[a-zA-Z]", "", shown.decode())
    records = list(askuser.history("asked.jsonl"))
    said = lambda outcome: [outcome.answers[0].selected[0], outcome.via]
    report({
        "was_first": was_first,
        "model": [re.findall("Postgres|SQLite", each.text)[0] for each in results],
        "result": [said(each.outcome) for each in results],
        "transcript": [said(each.outcome) for each in records],
        "on_outcome": list(map(said, heard)),
        "read_back": [
            [label, "phone" if "via phone" in heading else None]
            for heading, label in re.findall(r"● Race (.*)\\r*\\n +→ (\\w+)", text)
        ],
        "left": [name for name in os.listdir() if "pending" in name] + tool.waiting,
    })
"""


def test_every_race_has_one_outcome_on_which_all_agree(tmp_path):
    with host(tmp_path, RACES) as term:
        while term.process.poll() is None:
            term.idle(0.1)
        report = term.report()
    won = [["SQLite", "phone"] if first else ["Postgres", None] for first in report["was_first"]]
    assert (len(won), report["left"]) == (500, [])
    assert 20 < sum(report["was_first"]) < 480
    assert report["model"] == [label for label, _ in won]
    for name in ("result", "transcript", "on_outcome", "read_back"):
        assert report[name] == won, name


QUEUE = """
    tool = askuser.Tool(settings={"timeout": 60})
    token = askuser.Ask(questions=[askuser.Question(question="Token?", secret=True)])
    first = tool.open(token if os.environ["SECRET"] else NAME)
    second, third = tool.open(DATABASE), tool.open({"question": "Why?"})
    for name, asking in (("third", third), ("first", first)):
        when_exists(name)
        answer = askuser.Answer.to(asking.call.questions[0], text="from afar")
        asking.answer(askuser.Outcome.sent(asking.call, [answer]), via="phone")
    report([[each.status, each.unsent, each.typed_ahead] for each in (first.wait(), second.wait())])
"""


@pytest.mark.parametrize("secret", ["", "yes"])
def test_the_keys_of_someone_whose_panel_lost_do_not_answer_the_next(tmp_path, secret):
    with host(tmp_path, QUEUE, env={"SECRET": secret}) as term:
        term.wait_for("2 more waiting")
        (tmp_path / "third").touch()
        term.wait_for("1 more waiting")
        assert "Why? · answered elsewhere · via phone" in term.text
        term.type("room ")
        term.idle(0.1)
        (tmp_path / "first").touch()
        term.wait_for("This is a new question")
        term.idle(0.6)
        term.type("2")
        term.press("enter", "enter", "esc")
        first, second = term.report()
        assert term.text.count("answered elsewhere") == 2
    assert first == ["answered", ["room "], ""]
    assert second == (["cancelled", ["2\n"], ""] if secret else ["cancelled", [], "2\n"])


LONE_SECRET = """
    asking = askuser.Tool().open(askuser.Ask(questions=[askuser.Question(question="Token?", secret=True)]))
    when_exists("answer")
    asking.answer(askuser.Outcome.sent(asking.call, [askuser.Answer.to(asking.call.questions[0], text="t")]))
    open("answered", "w").close()
    asking.wait()
    report(input("you> "))
"""


def test_the_rest_of_a_secret_whose_panel_lost_does_not_reach_the_prompt(tmp_path):
    with host(tmp_path, LONE_SECRET) as term:
        term.wait_for("Token?")
        term.type("hunt")
        (tmp_path / "answer").touch()
        # The person types on, unaware.
        while not (tmp_path / "answered").exists():
            term.send("e")
            term.idle(0.02)
        term.send("rTAIL\r")
        term.wait_for("you>")
        term.send("hello\r")
        assert (term.report(), "TAIL" in term.text) == ("hello", False)
