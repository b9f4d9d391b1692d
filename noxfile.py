"""`nox` runs what CI runs. `bench`, `fuzz`, `pictures` and `recording` run only when named."""

import nox

PYTHONS = ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
FRAMEWORKS = [".[test,claude,langchain,mcp,openai-agents,pydantic-ai]", "langchain-openai", "openai"]
FRAMEWORKS += ["langgraph-checkpoint-sqlite", "pydantic-ai-slim[openai,cli]", "llm", "textual"]
FRAMEWORKS += ["anthropic", "botocore", "google-genai", "ollama"]
PEERS = ["beaupy", "inquirer", "InquirerPy", "questionary", "textual"]

nox.options.default_venv_backend = "uv|virtualenv"
# Whichever are present run, and the summary names those that were skipped.
nox.options.error_on_missing_interpreters = False
nox.options.download_python = "never"


@nox.session(python=PYTHONS)
def tests(session):
    session.install(".[test]")
    session.run("pytest", "-q", "-n", "auto", *session.posargs)


@nox.session(python=PYTHONS[0])
def lowest(session):
    """The oldest version of each dependency that pyproject.toml allows."""
    dependencies = nox.project.load_toml("pyproject.toml")["project"]["dependencies"]
    session.install(".[test]", *(each.replace(">=", "==") for each in dependencies))
    session.run("pytest", "-q", "-n", "auto", *session.posargs)


@nox.session
def lint(session):
    session.install("-e", ".", "ruff", "import-linter>=2.18")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session):
    session.install(*FRAMEWORKS, "mypy")
    session.run("mypy")
    session.run("mypy", "--platform", "win32")


@nox.session
def integrations(session):
    """Each framework's own run loop, with the panel on a pty."""
    session.install(*FRAMEWORKS)
    session.run("pytest", "-q", "-n", "auto", "tests/integrations", *session.posargs)


@nox.session
def installing(session):
    """The wheel and a git URL, each in an empty environment."""
    session.install(".[test]", "build")
    session.run("pytest", "-q", "tests/installing")


@nox.session(default=False)
def bench(session):
    session.install(".[test]", "matplotlib", *PEERS)
    session.run("python", "-m", "tests.bench", *session.posargs)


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
