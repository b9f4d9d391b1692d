import beaupy
from question import OPTIONS, QUESTION

# It has no place for a description but the option's name.
choices = [f"{label} - {about}" for label, about in OPTIONS.items()]


def ask():
    beaupy.select(choices, title=QUESTION)


if __name__ == "__main__":
    ask()
