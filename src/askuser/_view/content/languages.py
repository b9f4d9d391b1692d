"""The language names that are recognised after a code fence's backticks."""

# A lexer's regular expressions can take exponential time, and nothing can interrupt them on the drawing
# thread. So only these lexers are used. Run `nox -s fuzz -- lexers` after adding one.
_OTHER_NAMES = {
    "bash": "sh shell zsh",
    "c": "h",
    "cpp": "c++",
    "css": "",
    "docker": "dockerfile",
    "go": "golang",
    "html": "",
    "ini": "",
    "java": "",
    "javascript": "js jsx",
    "json": "jsonc jsonl",
    "kotlin": "kt",
    "make": "makefile",
    "php": "",
    "powershell": "ps1 pwsh",
    "python": "py python3",
    "ruby": "rb",
    "rust": "rs",
    "sql": "mysql postgres postgresql sqlite",
    "swift": "",
    "toml": "",
    "typescript": "ts tsx",
    "xml": "",
    "yaml": "yml",
}
# The name of the Pygments lexer for each language name or alias.
LEXERS = {word: lexer for lexer, others in _OTHER_NAMES.items() for word in (lexer, *others.split())}
DIFFS = ("diff", "patch", "udiff")
# These are drawn plain. The C# lexer can be too slow, and the Markdown lexer may call any other lexer.
_PLAIN = ("", "text", "txt", "plain", "plaintext", "console", "markdown", "md", "csharp", "cs", "c#")


def is_language(word: str) -> bool:
    """Whether `word` is surely a language's name, so that nothing is hidden if it is not drawn."""
    return word in LEXERS or word in DIFFS or word in _PLAIN
