"""The least that a prompt on Rich and pydantic loads: `Live` and one model class. Then a bare echo."""

from echo import ask
from pydantic import BaseModel, Field
from rich.live import Live


class Call(BaseModel, defer_build=True):
    questions: list[str] = Field(min_length=1)


live = Live()

if __name__ == "__main__":
    ask()
