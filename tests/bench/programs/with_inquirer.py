import inquirer
from inquirer.render.console import ConsoleRender
from question import OPTIONS, QUESTION

questions = [inquirer.List("database", QUESTION, choices=list(OPTIONS), hints=OPTIONS)]
render = ConsoleRender()


def ask():
    inquirer.prompt(questions, render)


if __name__ == "__main__":
    ask()
