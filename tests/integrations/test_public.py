from importlib import import_module
from pkgutil import iter_modules

import askuser.integrations
from tests.public import check_pinned


def test_names_and_signatures_are_as_pinned_and_have_docstrings():
    names = sorted(each.name for each in iter_modules(askuser.integrations.__path__) if each.name[0] != "_")
    check_pinned(
        "public-integrations.txt", *(import_module(f"askuser.integrations.{name}") for name in names)
    )
