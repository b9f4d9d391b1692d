"""All that askuser must load in the end: Rich's Live and the pydantic model classes, then a bare echo."""

for module in ("rich.live", "askuser._model.result", "echo"):
    __import__(module)
