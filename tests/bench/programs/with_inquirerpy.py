from InquirerPy import inquirer
from question import OPTIONS, QUESTION

# It has no place for a description but the option's name.
inquirer.select(QUESTION, [f"{label} - {about}" for label, about in OPTIONS.items()]).execute()
