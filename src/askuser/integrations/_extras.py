"""Says what to install when a framework is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

# The extras of pyproject.toml. A test keeps the two the same.
REQUIREMENTS = {
    "claude": ["claude-agent-sdk>=0.2.82"],
    "langchain": ["langchain>=1.2.18", "langgraph>=1.1.10"],
    "mcp": ["mcp>=1.24.0"],
    "mcp-server": ["mcp>=2.4.0"],
    "openai-agents": ["openai-agents>=0.22.3"],
    "pydantic-ai": ["pydantic-ai-slim>=2.51.0"],
    "textual": ["textual>=1.0.0"],
}


class MissingExtra(ImportError):
    """A framework is not installed, or is too old."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn an `ImportError` inside the block into a `MissingExtra` that says what to install."""
    try:
        yield
    except ImportError as error:
        # The packages are named, so that the command works however askuser was installed.
        packages = " ".join(f'"{requirement}"' for requirement in REQUIREMENTS[extra])
        message = f"{error}. This needs the extra askuser-panel[{extra}]: pip install {packages}"
        raise MissingExtra(message, name=error.name) from error
