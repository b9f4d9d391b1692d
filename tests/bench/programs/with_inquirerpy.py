from InquirerPy import inquirer
from question import OPTIONS, QUESTION

# It has no place for a description but the option's name.
prompt = inquirer.select(QUESTION, [f"{label} - {about}" for label, about in OPTIONS.items()])


def ask():
    prompt.execute()


if __name__ == "__main__":
    ask()
