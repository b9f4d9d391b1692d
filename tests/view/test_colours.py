import io

import pytest
from rich.console import Console

import askuser

CALL = {"question": "Which?", "options": [{"label": "Redis", "recommended": True}, "Postgres"]}


@pytest.mark.parametrize(("colours", "code"), [("256", "38;5;28"), ("standard", "94")])
def test_the_terminals_own_green_is_never_used_since_it_is_faint_on_white(colours, code):
    console = Console(file=io.StringIO(), force_terminal=True, color_system=colours, no_color=False, width=80)
    console.print(askuser.Tool().panel(CALL))
    assert f"\x1b[{code}m(Recommended)" in console.file.getvalue()
