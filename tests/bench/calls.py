"""The calls that only askuser is given, each with what must be on the screen when it has been drawn."""

import json
import re
from typing import NamedTuple

from askuser._wire.limits import MAX_ITEMS
from tests.bench.programs.question import OPTIONS, QUESTION, call

_CODE = '''def {name}_step_{number}(rows, limit=50):
    """Copy one batch."""
    for row in rows[:limit]:  # oldest first
        yield {{"id": row.id, "n": {number}}}
'''
_PLAN = """## Step {number} of the {name} plan

Move the **orders** table, and keep `orders_{number}` until *both* agree.

1. Copy the rows in batches of 500
2. Compare the counts with `check.py`

- Undo it with one command
- It takes about an hour
"""


class Call(NamedTuple):
    arguments: dict | str
    options: dict = OPTIONS
    # Drawn whichever option is marked.
    texts: tuple = (QUESTION,)
    # For each option, a word that is drawn in colour while it is marked.
    coloured: tuple = ()


def plain():
    return Call(call())


def code_spans():
    """The usual call, with the first word of each description in backticks."""
    options = {label: re.sub(r"^\w+", r"`\g<0>`", about) for label, about in OPTIONS.items()}
    return Call(call(options), options)


def slowest():
    """The slowest question within the limits that is known, made of the slowest parts to read and to draw.

    Its plan loads six large lexers, gives one its worst input, and goes on in dense emphasis. It has
    1,000 options that fill its megabyte, and a trailing comma so that it is parsed twice.
    """
    lexers = "".join(f"```{each}\na\n```\n" for each in ("ts", "kotlin", "css", "sql", "python", "html"))
    slow_code = "```ts\n" + ("a." * 190 + "\n") * 40 + "```\n"
    arguments = call(context=lexers + slow_code + ("- " + "*a* " * 6 + "\n") * 1000)
    options = arguments["questions"][0]["options"]
    options += [{"Label": f"Row {number}", "unknown": "a" * 950} for number in range(len(options), MAX_ITEMS)]
    return Call(json.dumps(arguments).removesuffix("}") + ",}")


def long_list():
    options = {f"Server {number:04}": f"Rack {number % 37}, shelf {number % 11}" for number in range(1000)}
    return Call(call(options), options)


def previews(lines, name):
    """Each option has a Python preview of its own."""
    arguments = call()
    names = [f"{name}_{letter}" for letter in "abcd"]
    for option, each in zip(arguments["questions"][0]["options"], names, strict=True):
        option["preview"] = f"```python\n{_repeated(_CODE, lines, each)}```"
    return Call(arguments, coloured=tuple(f"{each}_step_1" for each in names))


def plan(lines, name):
    # The double stars are gone only if it was drawn as Markdown.
    texts = (QUESTION, f"Step 1 of the {name} plan", "Move the orders table, and keep `orders_1` until")
    return Call(call(context=_repeated(_PLAN, lines, name)), texts=texts)


def long_question(lines):
    """With no header and no id, so that both are made from it. A call holds at most 1 MiB."""
    return Call(call(question=QUESTION + "\nok" * (lines - 1)))


def _repeated(template, lines, name):
    times = lines // (template.count("\n") + 1)
    return "\n".join(template.format(name=name, number=number) for number in range(1, times + 1))
