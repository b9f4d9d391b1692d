import inquirer
from inquirer.render.console import ConsoleRender
from question import OPTIONS, QUESTION

# The renderer does not depend on the question, so a host can always make it ahead, like askuser's `Tool`.
render = ConsoleRender()


def prepare():
    questions = [inquirer.List("database", QUESTION, choices=list(OPTIONS), hints=OPTIONS)]
    return lambda: inquirer.prompt(questions, render)


if __name__ == "__main__":
    prepare()()
