import questionary
from prompt_toolkit.application import get_app_session
from question import OPTIONS, QUESTION


def set_up():
    """prompt_toolkit makes its input and output on first use, and keeps them."""
    return get_app_session().input, get_app_session().output


def prepare():
    choices = [questionary.Choice(label, description=about) for label, about in OPTIONS.items()]
    return questionary.select(QUESTION, choices).ask


if __name__ == "__main__":
    prepare()()
