import re
import subprocess
import sys
from pathlib import Path

import tomlkit

from askuser.integrations._extras import REQUIREMENTS

ROOT = Path(__file__).parents[1]
FRAMEWORKS = ("agents", "claude_agent_sdk", "langchain", "langchain_core", "langgraph", "mcp", "pydantic_ai")
FRAMEWORKS += ("llm", "textual")
EXTRAS = {
    "claude_agent_sdk": "claude",
    "langchain": "langchain",
    "langgraph": "langchain",
    "mcp": "mcp",
    "openai_agents": "openai-agents",
    "pydantic_ai": "pydantic-ai",
    "textual": "textual",
}
# Python refuses to import a name that is None here, whether or not it is installed.
UNINSTALL = f"import sys; sys.modules.update(dict.fromkeys({FRAMEWORKS}))\n"


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, input="", **options)


def test_the_package_loads_no_framework(tmp_path):
    # Empty packages of the same names show an import even where the frameworks are not installed.
    for name in FRAMEWORKS:
        (tmp_path / f"{name}.py").touch()
    ran = python(
        "import sys, askuser, askuser.integrations, askuser.testing, askuser._cli.mcp\n"
        "[getattr(askuser, name) for name in askuser.__all__]\n"
        "askuser.Tool().definitions('mcp')\n"
        f"print(sorted(set({FRAMEWORKS}) & set(sys.modules)))",
        cwd=tmp_path,
    )
    assert (ran.stdout, ran.stderr) == ("[]\n", "")


def test_every_integration_has_an_extra():
    public = (ROOT / "src/askuser/integrations").glob("[!_]*.py")
    assert {path.stem for path in public} == set(EXTRAS)


def test_a_missing_extra_says_what_to_install():
    ran = python(
        f"{UNINSTALL}for name in {list(EXTRAS)}:\n"
        "    try: __import__(f'askuser.integrations.{name}')\n"
        "    except ImportError as error: print(error, end='\\0')"
    )
    for extra, said in zip(EXTRAS.values(), ran.stdout.split("\0")[:-1], strict=True):
        assert f"askuser-panel[{extra}]" in said
        assert re.findall('"(.*?)"', said.partition("pip install")[2]) == REQUIREMENTS[extra]


def test_the_mcp_command_says_what_to_install():
    ran = python(f"{UNINSTALL}sys.argv[1:] = ['mcp']\nfrom askuser._cli import main\nsys.exit(main())")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert 'pip install "mcp>=2.' in ran.stderr
    assert "Traceback" not in ran.stderr


def test_the_messages_name_the_packages_of_the_extras():
    extras = tomlkit.parse((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert {extra: extras[extra] for extra in [*EXTRAS.values(), "mcp-server"]} == REQUIREMENTS
