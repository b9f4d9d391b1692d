"""The floor of askuser's design: Rich's Live and the pydantic model classes, then a bare echo."""

for module in ("rich.live", "askuser._model.result", "echo"):
    __import__(module)
