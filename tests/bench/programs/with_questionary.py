import questionary
from question import OPTIONS, QUESTION

choices = [questionary.Choice(label, description=about) for label, about in OPTIONS.items()]
prompt = questionary.select(QUESTION, choices)


def ask():
    prompt.ask()


if __name__ == "__main__":
    ask()
