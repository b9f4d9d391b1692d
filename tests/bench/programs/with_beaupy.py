import beaupy
from question import OPTIONS, QUESTION


def prepare():
    # beaupy has no place for a description but the option's name.
    choices = [f"{label} - {about}" for label, about in OPTIONS.items()]
    return lambda: beaupy.select(choices, title=QUESTION)


if __name__ == "__main__":
    prepare()()
