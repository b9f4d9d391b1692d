from question import call

import askuser

tool = askuser.Tool()


def ask(arguments=None):
    tool.handle(arguments or call())


if __name__ == "__main__":
    ask()
