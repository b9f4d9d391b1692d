"""Calls and outcomes for the tests of every dialect."""

import json
from pathlib import Path

import pytest

from askuser._model.errors import Refusal
from askuser._model.outcome import Answer, Outcome
from askuser._model.settings import Settings
from askuser._wire.dialects import get_dialect

FIXTURES = Path(__file__).parents[2] / "fixtures"


def fixture_json(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def question(text="Which?", options=("A", "B"), **fields):
    """A question in crucible's spelling, which every dialect reads."""
    return {"heading": "Pick", "question": text, "answers": list(options), **fields}


def call(*questions):
    return {"questions": list(questions or [question()])}


def read(arguments, dialect="native", **settings):
    return get_dialect(dialect).read(arguments, Settings(**settings))


def first(arguments, dialect="native", **settings):
    return read(arguments, dialect, **settings).questions[0]


def labels(arguments, dialect="native", **settings):
    return [option.label for option in first(arguments, dialect, **settings).options]


def refusal(arguments, dialect="native", **settings):
    with pytest.raises(Refusal) as raised:
        read(arguments, dialect, **settings)
    assert raised.value.result.is_error
    return raised.value.result.text


def sent(ask, *given, **extra):
    """An outcome from the keyword arguments of `Answer.to`, one dict for each question."""
    answers = [Answer.to(asked, **each) for asked, each in zip(ask.questions, given, strict=True)]
    return Outcome.sent(ask, answers).model_copy(update=extra)


def result(dialect, arguments, *given, **extra):
    ask = read(arguments, dialect)
    return get_dialect(dialect).word(ask, sent(ask, *given, **extra))


def ending(dialect, status, arguments=None, **extra):
    return get_dialect(dialect).word(read(arguments or call(), dialect), Outcome(status=status, **extra))
