"""The files in fixtures/images/ were written by Pillow, and are named after their size."""

import re

import pytest

from askuser._wire.image_size import image_size
from tests.wire.support import FIXTURES

pytestmark = pytest.mark.parametrize(
    "path", sorted((FIXTURES / "images").iterdir()), ids=lambda path: path.name
)


def size_in_name(path):
    return tuple(map(int, re.findall(r"\d+", path.name)))


def test_the_size_is_read_from_the_header(path):
    assert image_size(path.read_bytes()) == size_in_name(path)


def test_a_file_that_was_cut_has_its_size_or_none(path):
    content = path.read_bytes()
    assert {image_size(content[:cut]) for cut in range(len(content))} == {None, size_in_name(path)}
