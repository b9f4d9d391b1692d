"""What every program asks. It is plain Python, so that reading it costs nobody an import."""

READY = "One thing first."
QUESTION = "Which database should the service use?"
OPTIONS = {
    "Postgres": "Relational, with a server to run",
    "SQLite": "One file, and nothing to operate",
    "MongoDB": "Documents with no fixed schema",
    "Redis": "In memory, for data that can be lost",
}


def call(options=OPTIONS, **fields):
    listed = [{"label": label, "description": about} for label, about in options.items()]
    return {"questions": [{"question": QUESTION, "options": listed, **fields}]}
