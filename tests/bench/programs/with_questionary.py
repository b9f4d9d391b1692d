import questionary
from question import OPTIONS, QUESTION


def prepare():
    choices = [questionary.Choice(label, description=about) for label, about in OPTIONS.items()]
    return questionary.select(QUESTION, choices).ask


if __name__ == "__main__":
    prepare()()
