from InquirerPy import inquirer
from prompt_toolkit.application import get_app_session
from question import OPTIONS, QUESTION


def set_up():
    """prompt_toolkit makes its input and output on first use, and keeps them."""
    return get_app_session().input, get_app_session().output


def prepare():
    # InquirerPy has no place for a description but the option's name.
    return inquirer.select(QUESTION, [f"{label} - {about}" for label, about in OPTIONS.items()]).execute


if __name__ == "__main__":
    prepare()()
