from InquirerPy import inquirer
from question import OPTIONS, QUESTION


def prepare():
    # InquirerPy has no place for a description but the option's name.
    return inquirer.select(QUESTION, [f"{label} - {about}" for label, about in OPTIONS.items()]).execute


if __name__ == "__main__":
    prepare()()
