from functools import cache

import inquirer
from inquirer.render.console import ConsoleRender
from question import OPTIONS, QUESTION

# `inquirer.prompt` makes a renderer unless it is given one. Like askuser's `Tool`, it can be made ahead.
set_up = cache(ConsoleRender)


def prepare():
    questions = [inquirer.List("database", QUESTION, choices=list(OPTIONS), hints=OPTIONS)]
    return lambda: inquirer.prompt(questions, set_up())


if __name__ == "__main__":
    prepare()()
