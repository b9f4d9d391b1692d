"""`nox` runs what CI runs after the README's test command. The other sessions run only when named."""

import sys
from concurrent.futures import ThreadPoolExecutor

import nox

PYTHONS = ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
# CI has just run the whole suite on the Python that runs nox.
OTHER_PYTHONS = [each for each in PYTHONS if each != "{}.{}".format(*sys.version_info)]
# Each quick run takes a different one of this many shares of the pty tests.
PTY_SHARES = 12
FRAMEWORKS = [".[test,claude,langchain,mcp-server,openai-agents,pydantic-ai]", "langchain-openai", "openai"]
FRAMEWORKS += ["langgraph-checkpoint-sqlite", "pydantic-ai-slim[openai,cli]", "llm", "smolagents", "textual"]
FRAMEWORKS += ["anthropic", "botocore", "google-genai", "ollama"]
# The extras whose floors can share one environment, and the tests that each framework's floor must pass.
FLOOR_EXTRAS = ["claude", "langchain", "mcp", "openai-agents", "pydantic-ai", "textual"]
FLOOR_TESTS = ["claude_agent_sdk", "langchain", "langgraph", "llm", "malformed_calls", "mcp_session"]
FLOOR_TESTS += ["approvals", "on_outcome", "openai_agents", "pydantic_ai", "textual"]
PEERS = ["beaupy", "inquirer", "InquirerPy", "questionary", "textual"]

nox.options.default_venv_backend = "uv|virtualenv"
# Whichever are present run, and the summary names those that were skipped.
nox.options.error_on_missing_interpreters = False
nox.options.download_python = "never"


@nox.session(python=PYTHONS, default=False)
def tests(session):
    """The whole suite."""
    session.install(".[test]")
    session.run("pytest", "-q", "-n", "auto", *session.posargs)


@nox.session(python=OTHER_PYTHONS)
def quick(session):
    """The tests that need no pty, and a sample of those that do."""
    session.install(".[test]")
    _run_quick_tests(session, share=PYTHONS.index(session.python) + 1)


def _run_quick_tests(session, *, share):
    session.run("pytest", "-q", "-n", "auto", f"--pty-sample={share}/{PTY_SHARES}", *session.posargs)


@nox.session(python=PYTHONS[0])
def lowest(session):
    """The oldest version of each dependency and each framework that pyproject.toml allows."""
    project = nox.project.load_toml("pyproject.toml")["project"]
    session.install(".[test]", *_floors(project["dependencies"]))
    _run_quick_tests(session, share=PTY_SHARES)
    # A host's own Rich displays are where versions of Rich differ most, so all of these tests run.
    beside_rich = ["tests/promises/test_sharing.py", "tests/promises/test_streamed_reply.py"]
    session.run("pytest", "-q", "-n", "auto", *beside_rich)

    # The frameworks come second, because some of them need a newer pydantic than askuser does.
    extras = [each for extra in FLOOR_EXTRAS for each in project["optional-dependencies"][extra]]
    helpers = ["langchain-openai", "langgraph-checkpoint-sqlite", "pydantic-ai-slim[openai]"]
    session.install(*_floors(extras), *helpers, "llm==0.26")
    session.run("pytest", "-q", "-n", "auto", *(f"tests/integrations/test_{each}.py" for each in FLOOR_TESTS))

    # llm 0.25 has no tools, and must still start with the plugin installed.
    session.install("llm==0.25")
    session.run("pytest", "-q", "tests/integrations/test_llm.py")


def _floors(requirements):
    return [each.replace(">=", "==") for each in requirements]


@nox.session
def lint(session):
    session.install("-e", ".", "ruff", "import-linter>=2.18")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session):
    session.install(*FRAMEWORKS, "mypy")

    def check(platform):
        session.run("mypy", f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}")

    # Each check reads every framework, which takes a minute on one core.
    with ThreadPoolExecutor() as pool:
        list(pool.map(check, {sys.platform, "win32"}))


@nox.session
def integrations(session):
    """Each framework's own run loop, with the panel on a pty."""
    session.install(*FRAMEWORKS)
    session.run("pytest", "-q", "-n", "auto", "tests/integrations", *session.posargs)


@nox.session
def installing(session):
    """The wheel and a git URL, each in an empty environment."""
    session.install(".[test]", "build")
    session.run("pytest", "-q", "-n", "2", "tests/installing")


@nox.session(default=False)
def bench(session):
    session.install(".[test]", *PEERS)
    session.run("python", "-m", "tests.bench", *session.posargs)


@nox.session(default=False)
def model(session):
    """The chat example against a real model. It needs `llama-server` on PATH, and downloads 700 MB."""
    session.install(".[test]", "openai", "gguf", "huggingface-hub", "ml-dtypes", "safetensors")
    session.run("pytest", "-q", "-rP", "tests/real_model", *session.posargs)


@nox.session(default=False)
def fuzz(session):
    session.install(".[test]", "atheris")
    session.run("python", "-m", "tests.fuzz", *session.posargs)


@nox.session(default=False)
def pictures(session):
    """Draw the manual's pictures from the real views."""
    session.install(".[test]")
    session.run("python", "-m", "tests.pictures")


@nox.session(default=False)
def recording(session):
    """Record `askuser demo` as the README's moving picture."""
    # matplotlib is here for the font that it ships.
    session.install(".[test]", "pillow>=10.1", "matplotlib")
    session.run("python", "-m", "tests.recording", *session.posargs)
