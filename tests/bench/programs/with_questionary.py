import questionary
from question import OPTIONS, QUESTION

choices = [questionary.Choice(label, description=about) for label, about in OPTIONS.items()]
questionary.select(QUESTION, choices).ask()
